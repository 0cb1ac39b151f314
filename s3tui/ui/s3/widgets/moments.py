"""What the map shows of things as they happen."""

from collections.abc import Iterable
from typing import NamedTuple

from s3tui.engine.events import Event
from s3tui.systems.s3.combat.events import Affected, Attacked, Hurled, Hurt, Left
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState

_EXITS = {"edge": "Over the edge", "dismounted": "Unseated", "stranded": "Left behind"}


class ShownMoment(NamedTuple):
    """A banner for something that has just happened to a fighter."""

    weight: int
    """The priority among one fighter's moments. A moment of weight 0 does not pause play."""
    words: str


def moments_in(field: Field, state: FightState, events: Iterable[Event]) -> dict[int, ShownMoment]:
    """The weightiest moment for each fighter in the events. `state` is the state after them."""
    found: dict[int, ShownMoment] = {}
    critical = set()

    def note(who: int, weight: int, words: str) -> None:
        found[who] = max(ShownMoment(weight, words), found.get(who, ShownMoment(0, "")))

    for event in events:
        match event:
            case Attacked(grade="critical_success"):
                critical.add(event.target)
                note(event.target, 1, "Critical")
            case Hurt() if state.bodies[event.who].down:
                lead = "Critical: " if event.who in critical else ""
                if event.cause == "fall":
                    lead += "Fall: "
                note(event.who, 4, f"{lead}knockout" if lead else "Knockout")
            case Hurt(cause="fall"):
                note(event.who, 2, f"Fall −{event.damage}")
            case Hurt() if event.damage > 0:
                lead = "Critical " if event.who in critical else ""
                note(event.who, 1 if lead else 0, f"{lead}−{event.damage}")
            case Hurled():
                note(event.who, 1, "Thrown")
            case Left() if event.how in _EXITS:
                note(event.who, 5, _EXITS[event.how])
            case Affected(how="yielded"):
                note(event.who, 3, "Surrenders")
            case Affected(how="warned"):
                note(event.who, 2, event.what)
            case Affected(how="gained") if _is_phase(field, state, event):
                note(event.who, 3, event.what)
    return found


def _is_phase(field: Field, state: FightState, event: Affected) -> bool:
    """Whether the trait that was gained has no time limit."""
    marks = state.spots[event.who].traits
    return any(field.powers.traits[m.id].name == event.what and not m.rounds for m in marks)
