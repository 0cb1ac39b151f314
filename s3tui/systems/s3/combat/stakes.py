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
from s3tui.systems.s3.phrases import mid_sentence
from s3tui.systems.s3.throws import GRADES

FOE_FALLS, HURT, YOU_FALL = "foe falls", "you are hurt", "you fall"
ALLY_HURT, ALLY_FALLS = "ally is hurt", "ally falls"
_FALLS = (YOU_FALL, ALLY_FALLS, FOE_FALLS)
_FLEES = ("you flee", "ally flees", "foe flees")
_SURRENDERS = ("you surrender", "ally surrenders", "foe surrenders")
_NOTED = {
    "disarmed": "{} dropped",
    "broken": "{} broken",
    "gained": "{}",
    "warned": "{}",
    "lost": "{} ends",
}
_ATTACKING = ("Critical", "Hit", "Partial", "Countered")
_DEFENDING = ("You counter", "Partial", "You are hit", "Critical hit")


def with_heroes_as_enemies(text: str) -> str:
    """Rewrites "foe falls" and its like as "hero falls", for a person who plays the foes.

    The labels themselves call any enemy a foe, since policies look them up on either side.
    """
    for *_, label in (_FALLS, _FLEES, _SURRENDERS):
        text = text.replace(label, label.replace("foe", "hero"))
    return text


def stakes(field: Field, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """Yields what the events mean to `side`, up to the start of the next round."""
    for event in events:
        match event:
            case Round():
                return
            case Attacked() | Contested():
                yield _grade(event, field.sheets[event.who].side == side)
            case Hurt(who=who) | Afflicted(who=who) if who in field.bystanders:
                yield Stake("bystander hit")
            case Hurt(severity="scratch"):
                continue
            case Hurt(who=who) | Afflicted(who=who):
                if field.sheets[who].side == side:
                    yield Stake(HURT, who=who, ally_label=ALLY_HURT)
                if isinstance(event, Hurt) and event.severity == "knockout":
                    yield from _exit(field, who, side, _FALLS)
            case Left(who=who, how="fled"):
                yield from _exit(field, who, side, _FLEES)
            case Left(who=who) | Held(kind="drag", victim=who):
                yield from _exit(field, who, side, _FALLS)
            case Affected(who=who, how="yielded"):
                yield from _exit(field, who, side, _SURRENDERS)
            case Affected(how=how, what=what) if how in _NOTED:
                yield Stake(_NOTED[how].format(mid_sentence(what)))


def _grade(event: Attacked | Contested, ours: bool) -> Stake:
    """Returns a throw's result as a stake. `ours` says that the previewing side made the throw."""
    if isinstance(event, Attacked):
        rank = GRADES.index(event.grade)
        scale = _ATTACKING if ours else _DEFENDING
        return Stake(scale[rank if ours else 3 - rank], scale)
    rule = CONTESTS[event.purpose]
    assert isinstance(rule, WonOrLost)
    results = rule.results if ours or rule.mutual else rule.results[::-1]
    return Stake(results[0] if event.won == ours else results[1], results)


def _exit(field: Field, who: int, side: Side, labels: tuple[str, str, str]) -> Iterator[Stake]:
    """The stake of a fighter's leaving the fight. The labels are for you, an ally and a foe."""
    you, ally, foe = labels
    if who in field.bystanders:
        return
    ours = field.sheets[who].side == side
    yield Stake(you, who=who, ally_label=ally) if ours else Stake(foe)
