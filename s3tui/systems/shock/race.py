"""A race as an activity: its phases, and how it is shown and told."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Option, Outcome, Stage, Toss
from s3tui.systems.cast import favouring, with_dice
from s3tui.systems.shock.body import BEST_PUSH, push, standing
from s3tui.systems.shock.company import body_notes, shock_track
from s3tui.systems.shock.dice import FAILURE, rating
from s3tui.systems.shock.events import Hurdled, Lunged, Pushed, Ran, Strain, Worsened
from s3tui.systems.shock.pushes import Field, Pushes
from s3tui.systems.shock.sheets import Course


def _gain(level: int) -> str:
    return f"×{push(level).of(1):g}" + " and a bit" * (level >= BEST_PUSH)


def _grade(level: int, extra: int) -> str:
    gain = "Fails" if level == FAILURE else f"×{push(level).of(1):g}"
    return f"{gain}, {push(level).shock + extra} Shock"


_EPILOGUES = {
    "won": "The heroes are first over the line.",
    "lost": "The other side is first over the line.",
    "dead_heat": "Nobody can put a hair between them: it is a dead heat.",
    "round_limit": "Time is called before anyone finishes.",
}


class Race(Pushes):
    flow = Flow(
        "shock race",
        {
            "round": {"open": "turn", "finish": "line", "end": "over"},
            "turn": {"act": "pace", "close": "round"},
            "pace": {"roll": "push", "again": "pace", "done": "turn"},
            "push": {"rated": "rating"},
            "rating": {"done": "turn"},
            "line": {"compete": "lunge", "end": "over"},
            "lunge": {"timed": "line"},
            "over": {},
        },
    )
    stages: ClassVar[dict[str, Stage]] = {
        "round": Auto(Pushes.next_round),
        "turn": Auto(Pushes.next_turn),
        "pace": Choice(Pushes.offer_pace, Pushes.take_pace),
        "push": Toss(Pushes.declare_push, Pushes.resolve_push),
        "rating": Choice(Pushes.offer_rating, Pushes.take_rating),
        "line": Auto(Pushes.next_lunge),
        "lunge": Toss(Pushes.declare_lunge, Pushes.resolve_lunge),
        "over": End(Pushes.outcome),
    }
    scenario_type = Course
    state_type = Field

    def prompt(self, state: Field, ask: Ask) -> str:
        name = self.names[ask.actor]
        if ask.kind == "rating":
            return f"{name} may take a lesser result"
        if hurdle := self.barrier(state.runner):
            return f"{name} at {hurdle.name}, {hurdle.weight} kg"
        return f"{name}: {self.scenario.distance - state.runner.at} m to go"

    def label(self, state: Field, ask: Ask, option: Option) -> str:
        hurdle = self.barrier(state.runner)
        match option.verb:
            case "take" | "push":
                result, body = push(option.count), state.runner.engine
                normal = self.sheets[ask.actor].max_carry if hurdle else self.speed(state)
                gain = f"{int(result.of(normal))} {'kg' if hurdle else 'm'}"
                how = (
                    f"Take rating {option.count}"
                    if option.verb == "take"
                    else "Push without a roll"
                )
                return f"{how}: {gain}, {body.shocked(result.shock).shock - body.shock} Shock"
            case "roll" if hurdle:
                return f"Roll to lift (Max Carry {self.sheets[ask.actor].max_carry:g} kg)"
            case "roll":
                return f"Roll a Push (Skill {self.skill(state)})"
            case "detour" if hurdle:
                return f"Go round: {hurdle.detour} m further"
            case "dismount":
                return f"Go on afoot, at {self.sheets[ask.actor].speed} m a round"
            case "drop":
                return "Stop and drop the load"
        return f"Keep pace: {self.speed(state)} m, no Shock"

    def unavailable(self, state: Field, ask: Ask) -> list[str]:
        if ask.kind != "pace" or Option("push") in ask.options:
            return []
        if not state.runner.able:
            return ["The Incapacitated cannot Push."]
        if Option("roll") not in ask.options and state.runner.mount:
            return ["Nobody can lift it while mounted."]
        if Option("roll") not in ask.options:
            return ["Too heavy to lift, even with a Push."]
        if self.training(state):
            return ["Too heavy to lift without a roll."]
        return ["The untrained must roll to Push."]

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        beats = [beat for event in events for beat in self._beats(event)]
        return with_dice(beats, events, self.names)

    def _beats(self, event: Event) -> Iterator[Beat]:
        match event:
            case Pushed(who, level) if level == FAILURE:
                yield Beat(f"{self.names[who]} Pushes, and finds nothing more.")
            case Pushed(who, level):
                name = self.names[who]
                tail = f"(rating {level}, {_gain(level)})"
                yield Beat(
                    f"{name} Pushes.", keys=("shock_push",), words={"actor": name}, tail=tail
                )
            case Ran(who, metres, left):
                rest = f", with {left} m to go." if left else " and reaches the line."
                yield Beat(f"{self.names[who]} covers {metres} m{rest}")
            case Hurdled(who, index, how):
                verb = {"lifted": "lifts", "stuck": "cannot shift", "detour": "goes round"}[how]
                text = f"{self.names[who]} {verb} {self.scenario.hurdles[index].name}."
                yield Beat(text, favouring(self.sides[who], how == "lifted"))
            case Lunged(who, total):
                worth = standing(rating(total))
                yield Beat(f"{self.names[who]} finishes with a total of {total}, like {worth}.")
            case _:
                yield from self.common_beats(event)

    def stakes(self, events: Sequence[Event], side: Side) -> Iterator[Stake]:
        level = FAILURE
        for event in events:
            match event:
                case Strain(cause="ebb"):
                    return
                case Pushed():
                    level = event.rating
                case Lunged():
                    level = rating(event.total)
                case Strain(who, "push", shock):
                    extra = shock - push(level).shock  # for being Encumbered
                    scale = tuple(_grade(each, extra) for each in (3, 2, 1, 0, FAILURE))
                    yield self.graded(who, _grade(level, extra), scale, side)
                case Hurdled(_, _, "lifted"):
                    yield Stake("lifts it")
                case Ran(left=0):
                    yield Stake("reaches the line")
                case Worsened():
                    yield self.condition_stake(event)

    def epilogue(self, outcome: Outcome) -> str:
        return _EPILOGUES[outcome.ending]

    def board(self, state: Field) -> Board:
        sides = (("Heroes", self.heroes), ("Rivals", self.foes))
        panels = [Panel(title, tuple(self._card(state, w) for w in side)) for title, side in sides]
        hurdles = [f"{h.name} at {h.at} m ({h.weight} kg)" for h in self.scenario.hurdles]
        prose = f"On the way: {'; '.join(hurdles)}." if hurdles else ""
        return Board(f"Round {state.round} · {self.scenario.distance} m", tuple(panels), prose)

    def _card(self, state: Field, who: int) -> Card:
        runner, mount = state.runners[who], self.sheets[who].mount
        tracks = (Track("Metres", runner.at, self.scenario.distance), shock_track(runner.engine))
        notes = [f"on the {mount.name}"] if mount and runner.mount else []
        notes += body_notes(runner.engine)
        notes += [f"Impaired above {runner.engine.endurance}"] * (not runner.engine.conditions)
        return Card(self.names[who], tracks, tuple(notes), self.sides[who], who)
