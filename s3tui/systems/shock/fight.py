"""A fight as an activity: its phases, and how it is shown and told."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.machine import Flow
from s3tui.engine.stages import Ask, Auto, Choice, End, Option, Outcome, Stage, Toss
from s3tui.systems.cast import favouring, with_dice
from s3tui.systems.shock.blows import Blows, Fray
from s3tui.systems.shock.company import body_notes, shock_track, toll, wound_track
from s3tui.systems.shock.dice import FAILURE
from s3tui.systems.shock.events import Blow, Crawled, Deed, Strain, Swing, Worsened
from s3tui.systems.shock.sheets import Brawl

SCALE = ("Incapacitates", "Hurts", "Shock only", "No harm")
_FATES = {"dead": "kills", "Unconscious": "leaves unconscious"}
_EPILOGUES = {
    "prevailed": "Nobody is left to stand in the heroes' way.",
    "overcome": "None of the heroes can fight on.",
    "all_down": "Nobody on either side can fight on.",
    "alarm": "A hand finds the alarm, and the whole place wakes.",
    "killed": "They were wanted alive, and one of them is dead.",
    "round_limit": "Both sides draw off, with nothing settled.",
}


class Fight(Blows):
    flow = Flow(
        "shock fight",
        {
            "round": {"open": "turn", "end": "over"},
            "turn": {"act": "action", "pass": "turn", "close": "round", "end": "over"},
            "action": {"aim": "attack", "done": "turn"},
            "attack": {"swing": "to_hit"},
            "to_hit": {"hit": "damage", "miss": "turn"},
            "damage": {"done": "turn"},
            "over": {},
        },
    )
    stages: ClassVar[dict[str, Stage]] = {
        "round": Auto(Blows.next_round),
        "turn": Auto(Blows.next_turn),
        "action": Choice(Blows.offer_action, Blows.take_action),
        "attack": Choice(Blows.offer_attack, Blows.take_attack),
        "to_hit": Toss(Blows.declare_hit, Blows.resolve_hit),
        "damage": Toss(Blows.declare_damage, Blows.resolve_damage),
        "over": End(Blows.outcome),
    }
    scenario_type = Brawl
    state_type = Fray

    def prompt(self, state: Fray, ask: Ask) -> str:
        if ask.kind == "attack":
            return f"{self.names[ask.actor]} attacks {self.names[state.target]}"
        return f"What does {self.names[ask.actor]} do?"

    def label(self, state: Fray, ask: Ask, option: Option) -> str:
        if option.target is not None:
            return f"Attack {self.names[option.target]}"
        if ask.kind == "action":
            return "Drop the load: no longer Encumbered" if option.verb == "drop" else "Hold back"
        weapon = self.sheets[ask.actor].weapons[option.count]
        aim = "Knock out" if option.verb == "knockout" else "Wound"
        stymied = ", Stymied" if self.to_hit(state, weapon).stymied else ""
        return f"{aim}: {weapon.name} (damage {weapon.damage}{stymied})"

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        beats = [beat for event in events for beat in self._beats(event)]
        rested = [i for i, e in enumerate(events) if isinstance(e, Deed) and e.verb == "rest"]
        if rested and self.scenario.interlude:
            told = sum(1 for event in events[: rested[0]] for _ in self._beats(event))
            beats.insert(told, Beat(self.scenario.interlude, "prose"))
        return with_dice(beats, events, self.names)

    def _beats(self, event: Event) -> Iterator[Beat]:
        match event:
            case Swing(who, target, weapon, hit):
                words = {"actor": self.names[who], "target": self.names[target], "weapon": weapon}
                verb = "hits" if hit else "misses"
                text = f"{self.names[who]} {verb} {self.names[target]} ({weapon})."
                yield Beat(text, keys=("shock_hit" if hit else "shock_miss",), words=words)
            case Blow(_, target, rating) if rating == FAILURE:
                name = self.names[target]
                yield Beat(
                    f"{name} takes no damage.", keys=("shock_graze",), words={"target": name}
                )
            case Blow(who, target, rating, shock, wounds, bleeder):
                text = f"{self.names[target]} takes {toll(shock, wounds)}"
                text += ", and starts to bleed." if bleeder else "."
                yield Beat(text, favouring(self.sides[who]), (f"Success Rating {rating}",))
            case Crawled(who, left):
                yield Beat(f"{self.names[who]} crawls for the alarm: {left} m to go.", "bad")
            case _:
                yield from self.common_beats(event)

    def stakes(self, events: Sequence[Event], side: Side) -> Iterator[Stake]:
        victim = None
        for event in events:
            match event:
                case Strain(cause="ebb") | Deed():
                    return
                case Swing(who, hit=False):
                    yield self.graded(who, SCALE[-1], SCALE, side)
                case Blow(who, target, rating, felled=felled):
                    victim = target
                    yield self.graded(who, SCALE[0 if felled else 2 - min(rating, 1)], SCALE, side)
                case Strain(cause="mishap"):
                    yield Stake("Mishap")
                case Worsened(who) if who != victim:
                    yield self.condition_stake(event)
                case Worsened(_, (worst, *_)) if worst in _FATES:
                    yield Stake(_FATES[worst])

    def epilogue(self, outcome: Outcome) -> str:
        return _EPILOGUES[outcome.ending]

    def board(self, state: Fray) -> Board:
        sides = (("Heroes", self.heroes), ("Foes", self.present(state)))
        panels = [Panel(title, tuple(self._card(state, w) for w in side)) for title, side in sides]
        aims = [f"Round {state.round}"]
        aims += ["kill nobody"] * self.scenario.alive
        aims += [f"alarm {self.scenario.alarm} m off"] * bool(self.scenario.alarm)
        return Board(" · ".join(aims), tuple(panels))

    def _card(self, state: Fray, who: int) -> Card:
        sheet, body = self.sheets[who], state.body(who)
        if not self.threatens(state, who):
            return Card(self.names[who], (), body.conditions, self.sides[who], who, out=True)
        tracks = [shock_track(body), wound_track(body)]
        if crawled := state.fighters[who].crawled:
            tracks.append(Track("Crawled", crawled, self.scenario.alarm or 0))
        notes = [*body_notes(body), *["surprised"] * self.caught_out(state, who)]
        notes += [f"Defence {sheet.defence}, Toughness {sheet.toughness}"] * body.able
        return Card(self.names[who], tuple(tracks), tuple(notes), self.sides[who], who)
