"""What a throw's events mean to one side, for previews."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.systems.s3.combat.events import Attacked, Contested, Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.throws import GRADES

FOE_FALLS = "foe falls"
_ATTACKING = ("Critical", "Hit", "Partial", "Countered")
_DEFENDING = ("You counter", "Partial", "You are hit", "Critical hit")
_RESULTS = {
    "finish": ("Choked out", "Slips free"),
    "wreck": ("Wrecked", "Swerves"),
    "leave": ("Gets away", "Blocked"),
    "climb": ("Reaches it", "Falls short"),
    "drop": ("Lands well", "Lands hard"),
    "escape": ("Breaks free", "Still held"),
    "break": ("Breaks free", "Still held"),
    "douse": ("Put out", "Still burns"),
    "treat": ("Stopped", "Still burns"),
    "hide": ("Hidden", "Seen"),
    "search": ("Found", "Not found"),
    "listen": ("Heard", "Not heard"),
    "reposition": ("Moves", "Matched"),
    "board": ("Aboard", "Shaken off"),
}
"""When the actor wins, and when the actor loses."""


def stakes(field: Field, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    for event in events:
        if isinstance(event, Round):
            return
        if not isinstance(event, Attacked | Contested | Hurt):
            continue
        ours = field.sheets[event.who].side == side
        if isinstance(event, Attacked):
            rank = GRADES.index(event.grade)
            scale = _ATTACKING if ours else _DEFENDING
            yield Stake(scale[rank if ours else 3 - rank], scale)
        elif isinstance(event, Contested):
            pair = _RESULTS.get(event.purpose)
            results = (pair if ours else pair[::-1]) if pair else ("You win", "You lose")
            yield Stake(results[event.won != ours], results)
        elif event.cause == "shield" and ours:
            yield Stake("ally hit")
        elif event.severity == "knockout":
            yield Stake("you fall" if ours else FOE_FALLS)
