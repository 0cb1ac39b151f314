"""What a throw's events mean to one side, for previews."""

from collections.abc import Iterator, Sequence

from s3tui.engine.display import Stake
from s3tui.engine.entries import Side
from s3tui.engine.events import Event, Round
from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.events import Affected, Attacked, Contested, Hurt, Left
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.verb import WonOrLost
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.phrases import lowered
from s3tui.systems.s3.throws import GRADES

FOE_FALLS, HURT, YOU_FALL = "foe falls", "you are hurt", "you fall"
_OUSTING = ("edge", "dismount")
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
        elif event.severity == "knockout":
            yield Stake(YOU_FALL if ours else FOE_FALLS)


def favoured(field: Field, state: FightState, ask: Ask) -> Option:
    """A foe whom the blow would leave standing is better thrown out, unless wanted alive."""
    plain = ask.options[ask.default]
    if ask.kind != "effect" or state.opened.target in field.wanted or _fells(state):
        return plain
    return next((option for option in ask.options if option.verb in _OUSTING), plain)


def _fells(state: FightState) -> bool:
    opening = state.opened
    return severity(opening.blow, state.bodies[opening.target].fortitude) == "knockout"
