"""What a throw's events mean to one side, for previews."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.systems.s3.combat.events import (
    Affected,
    Afflicted,
    Attacked,
    Contested,
    Held,
    Hurt,
    Left,
)
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.verb import WonOrLost
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.phrases import lowered
from s3tui.systems.s3.throws import GRADES

FOE_FALLS, HURT, YOU_FALL = "foe falls", "you are hurt", "you fall"
_NOTED = {
    "disarmed": "{} dropped",
    "broken": "{} broken",
    "gained": "{}",
    "warned": "{}",
    "lost": "{} ends",
}
_ATTACKING = ("Critical", "Hit", "Partial", "Countered")
_DEFENDING = ("You counter", "Partial", "You are hit", "Critical hit")


def stakes(field: Field, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    for event in events:
        if isinstance(event, Round):
            return
        if isinstance(event, Afflicted) and field.sheets[event.who].side == side:
            yield Stake(HURT)
        if isinstance(event, Held) and event.kind == "drag":
            yield Stake(YOU_FALL if field.sheets[event.victim].side == side else FOE_FALLS)
        if isinstance(event, Affected) and event.how in _NOTED:
            yield Stake(_NOTED[event.how].format(lowered(event.what)))
        if not isinstance(event, Attacked | Contested | Hurt | Left):
            continue
        ours = field.sheets[event.who].side == side
        if isinstance(event, Attacked):
            rank = GRADES.index(event.grade)
            scale = _ATTACKING if ours else _DEFENDING
            yield Stake(scale[rank if ours else 3 - rank], scale)
        elif isinstance(event, Contested):
            rule = CONTESTS[event.purpose]
            assert isinstance(rule, WonOrLost)
            results = rule.results if ours or rule.mutual else rule.results[::-1]
            yield Stake(results[event.won != ours], results)
        elif isinstance(event, Left):
            if event.how in ("edge", "dismounted"):
                yield Stake(YOU_FALL if ours else FOE_FALLS)
        elif event.who in field.bystanders:
            yield Stake("bystander hit")
        elif event.cause == "shield" and ours:
            yield Stake("ally hit")
        else:
            if ours and event.severity != "scratch":
                yield Stake(HURT)
            if event.severity == "knockout":
                yield Stake(YOU_FALL if ours else FOE_FALLS)
