"""A conflict as an activity: its phases, and its board."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import ClassVar

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Option, Outcome, Stage, Toss
from s3tui.engine.text import counted
from s3tui.systems.cast import with_dice
from s3tui.systems.steamfunk import actions, checks, exchanges, results, story, wording
from s3tui.systems.steamfunk.scene import Scene
from s3tui.systems.steamfunk.state import Tussle
from s3tui.systems.steamfunk.troupe import Troupe

_EPILOGUES = {
    "accomplished": "The work is done, whatever was thrown at those who did it.",
    "prevailed": "The last of the opposition is out of the conflict.",
    "overcome": "The last of the heroes is out of the conflict.",
    "too_late": "Time runs out with the work unfinished.",
    "round_limit": "Both sides draw off, with nothing settled.",
}


class Conflict(Troupe):
    flow = Flow(
        "steamfunk conflict",
        {
            "exchange": {"declare": "foes_stance", "end": "payout"},
            "foes_stance": {"guard": "foes_stance", "ready": "heroes_stance"},
            "heroes_stance": {"guard": "heroes_stance", "ready": "turn"},
            "turn": {
                "act": "action",
                "close": "exchange",
                "interlude": "training",
                "end": "payout",
            },
            "action": {"step": "action", "check": "muster", "done": "turn"},
            "muster": {"again": "muster", "ready": "defence"},
            "defence": {"again": "defence", "ready": "roll", "concede": "turn"},
            "roll": {"landed": "review"},
            "review": {"again": "review", "reroll": "reroll", "stand": "result", "fold": "turn"},
            "reroll": {"landed": "review"},
            "result": {"done": "turn"},
            "training": {"again": "training", "on": "exchange"},
            "payout": {"paid": "over"},
            "over": {},
        },
    )
    stages: ClassVar[dict[str, Stage]] = {
        "exchange": Auto(exchanges.open_exchange),
        "foes_stance": Choice(partial(exchanges.offer_stance, "foes"), exchanges.take_stance),
        "heroes_stance": Choice(partial(exchanges.offer_stance, "heroes"), exchanges.take_stance),
        "turn": Auto(exchanges.next_turn),
        "action": Choice(actions.offer_action, actions.take_action),
        "muster": Choice(checks.offer_muster, checks.take_muster),
        "defence": Choice(checks.offer_defence, checks.take_defence),
        "roll": Toss(checks.declare_roll, checks.resolve_roll),
        "review": Choice(checks.offer_review, checks.take_review),
        "reroll": Toss(checks.declare_reroll, checks.resolve_reroll),
        "result": Auto(results.resolve),
        "training": Choice(exchanges.offer_training, exchanges.take_training),
        "payout": Auto(exchanges.settle_up),
        "over": End(exchanges.outcome),
    }
    scenario_type = Scene
    state_type = Tussle

    def prompt(self, state: Tussle, ask: Ask) -> str:
        return wording.prompt(self, state, ask)

    def label(self, state: Tussle, ask: Ask, option: Option) -> str:
        return wording.label(self, state, ask, option)

    def unavailable(self, state: Tussle, ask: Ask) -> list[str]:
        return wording.unavailable(self, state, ask)

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        beats = [beat for event in events for beat in story.beats(self, event)]
        return with_dice(beats, events, self.names)

    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        return story.stakes(self, events, side)

    def epilogue(self, outcome: Outcome) -> str:
        return _EPILOGUES[outcome.ending]

    def board(self, state: Tussle) -> Board:
        scene = self.scenario
        deadline = f" of {scene.rounds}" if scene.tasks else ""
        panels = tuple(self._panel(state, zone) for zone in range(len(scene.zones)))
        ways = [
            f"{zone.obstacle} lies between {before.name} and {zone.name}."
            for before, zone in zip(scene.zones, scene.zones[1:], strict=False)
            if zone.obstacle
        ]
        return Board(f"Exchange {state.round}{deadline}", panels, " ".join(ways))

    def _panel(self, state: Tussle, zone: int) -> Panel:
        present = (*self.heroes, *self.waves[state.second])
        cards = [self._card(state, who) for who in present if state.figures[who].zone == zone]
        cards += [
            Card(task.name, (Track(task.skill.title(), done, task.steps),))
            for task, done in zip(self.scenario.tasks, state.progress, strict=True)
            if self.zone_index[task.zone] == zone
        ]
        cards += [Card(descriptor) for descriptor in self._descriptors(state, "zone", zone)]
        return Panel(self.scenario.zones[zone].name, tuple(cards))

    def _descriptors(self, state: Tussle, kind: str, on: int) -> list[str]:
        return [
            self.ploy(advantage).name + f" ({advantage.free} free)" * bool(advantage.free)
            for _, advantage in self.stuck(state, kind, on)
        ]

    def _card(self, state: Tussle, who: int) -> Card:
        figure, slots = state.figures[who], self.sheets[who].slots
        if figure.out:
            return Card(self.names[who], (), (figure.out,), self.sides[who], who, out=True)
        tracks = [Track("Vigor", figure.vigor)] * bool(self.sheets[who].vigor or figure.vigor)
        if slots and (figure.conditions or not tracks):
            tracks.append(Track("Conditions", len(figure.conditions), slots))
        notes = [story.SEVERITIES[slot - 1] for slot in figure.conditions]
        notes += self._descriptors(state, "self", who) + self._descriptors(state, "foe", who)
        notes += ["Full Defense"] * figure.guarding + ["at work"] * (figure.work is not None)
        notes += [counted(figure.openings, checks.OPENING)] * bool(figure.openings)
        return Card(self.names[who], tuple(tracks), tuple(notes), self.sides[who], who)
