"""What fights and races share: the cast, the order of turns, and harm with its telling."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import TypeVar

from s3tui.engine.display import Beat, Stake, Track
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Log
from s3tui.engine.text import counted
from s3tui.systems.cast import Ensemble, favouring, listed, roll_call
from s3tui.systems.shock.body import DISABLING_WOUNDS, Body
from s3tui.systems.shock.characters import Encounter
from s3tui.systems.shock.events import Acted, Cause, Strain, Worsened

M = TypeVar("M", bound=Encounter)
S = TypeVar("S")

_CAUSES = {
    "mishap": "has a Mishap, and is winded",
    "spell": "pays for the spell",
    "ebb": "is fading",
    "push": "feels the strain",
}
_ACTS = {
    "drop": "shrugs off the load",
    "dismount": "goes on afoot",
    "rest": "binds up and breathes: all Shock clears",
    "wait": "holds back",
}


class Setting(Ensemble[M, S]):
    def __init__(self, scenario: M) -> None:
        super().__init__(scenario, roll_call(scenario.heroes, scenario.opposition))
        self.sheets = scenario.heroes + scenario.opposition
        self.heroes = range(len(scenario.heroes))
        self.foes = range(len(self.heroes), len(self.heroes) + len(scenario.foes))

    def role_name(self, who: int) -> str:
        """Returns the name on the character's sheet."""
        return self.sheets[who].name

    def alternating(self, foes: range) -> tuple[int, ...]:
        """The turn order, in which heroes and foes alternate."""
        return tuple(
            who for pair in zip_longest(self.heroes, foes) for who in pair if who is not None
        )

    def can_drop(self, who: int, body: Body) -> bool:
        """Whether dropping the load would end their Encumbrance."""
        return body.encumbered and not self.sheets[who].cumbered

    def bearer(self, who: int, mount: bool) -> str:
        """The name of whoever takes the harm: the character, or their mount."""
        steed = self.sheets[who].mount
        return f"{self.names[who]}'s {steed.name}" if mount and steed else self.names[who]

    def common_beats(self, event: Event) -> Iterator[Beat]:
        """Yields the narration of an event that fights and races share, such as a new round."""
        match event:
            case Round(number):
                yield Beat(f"Round {number}", "heading")
            case Strain(who, cause, shock, wounds, mount):
                yield Beat(f"{self.bearer(who, mount)} {_CAUSES[cause]}: {toll(shock, wounds)}.")
            case Worsened(who, conditions, mount):
                text = f"{self.bearer(who, mount)} is {listed(conditions)}."
                yield Beat(text, favouring(self.sides[who], False))
            case Acted(who, verb):
                yield Beat(f"{self.names[who]} {_ACTS[verb]}.")

    def condition_stake(self, event: Worsened) -> Stake:
        """Returns a label for the odds preview that names who worsened, and their conditions."""
        return Stake(f"{self.bearer(event.actor, event.mount)} {listed(event.conditions)}")


def toll(shock: int, wounds: int) -> str:
    """Harm in words, such as "1 Wound and 2 Shock"."""
    harms = [counted(wounds, "Wound")] if wounds else []
    if shock:
        harms.append(f"{shock} Shock")
    return listed(harms)


def note_worsening(who: int, old: Body, new: Body, log: Log, mount: bool = False) -> None:
    """Logs a `Worsened` event if the new body's conditions differ from the old one's."""
    if new.conditions != old.conditions:
        log.append(Worsened(who, new.conditions, mount))


def log_strain(who: int, old: Body, new: Body, cause: Cause, log: Log, mount: bool = False) -> Body:
    """Logs the harm that turned the `old` body into the `new`, and returns the new one."""
    if new != old:
        log.append(Strain(who, cause, new.shock - old.shock, new.wounds - old.wounds, mount))
        note_worsening(who, old, new, log, mount)
    return new


def shock_track(body: Body) -> Track:
    """The Shock track, which is full at Incapacitation."""
    return Track("Shock", body.shock, 2 * body.endurance + 1)


def wound_track(body: Body) -> Track:
    """Returns the Wounds track, which is full at Incapacitation."""
    return Track("Wounds", body.wounds, DISABLING_WOUNDS)


def body_notes(body: Body) -> tuple[str, ...]:
    """Returns a card's notes on a body: its conditions, Encumbrance and bleeding."""
    notes = list(body.conditions)
    if body.encumbered:
        notes.append("Encumbered")
    if body.bleeding:
        notes.append("bleeding")
    return tuple(notes)
