"""What a fight's plan does to stacks and marks, which Fortitude does not measure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from s3tui.engine.text import percent
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.words.marking import Lay
from s3tui.systems.s3.combat.words.traits import Gain, Grow
from s3tui.systems.s3.effects import Moment
from s3tui.ui.plans import CERTAIN

_LEAST = 0.05
"""A smaller mean change, or chance, is not worth a place in the row."""
_ATTACKING: tuple[Moment, ...] = ("move", "action", "attack", "hit", "miss", "fells", "throws")
_DEFENDING: tuple[Moment, ...] = ("defend", "struck", "missed")
_Ends = Mapping[FightState, float]


class Change(NamedTuple):
    """One thing that a plan does, for a column of figures."""

    size: float
    forms: tuple[str, ...]
    """The text, the longest form first. The last fits the narrowest column."""


def stripped(
    field: Field, state: FightState, ends: _Ends, fighters: Sequence[int]
) -> Change | None:
    """Returns the mean loss from the fighters' pool of block that loses most, if any does."""
    lost: dict[str, float] = defaultdict(float)
    for who in fighters if "damage" in field.powers.stops else ():
        for mark in state.spots[who].traits:
            trait = field.powers.traits[mark.id]
            for end, chance in ends.items() if trait.stops == "damage" else ():
                left = end.spots[who].stacks(mark.pack_id)
                lost[trait.name] += chance * max(0, mark.stacks - left)
    changes = [Change(mean, _forms(name, "−", mean)) for name, mean in lost.items()]
    return _largest(changes)


def built_up(field: Field, state: FightState, ends: _Ends, actor: int) -> Change | None:
    """Returns the mark that the actor's own effects lay, or else the most stacks that they add.

    What an enemy or an event does meanwhile is no gain of the plan's.
    """
    moments = _DEFENDING if field.defending(state) else _ATTACKING
    effects = [power.effect for power in field.powers.of_moments(state, actor, moments)]
    words = [word for effect in effects for word in (*effect.do, *effect.then)]
    marks = {word.lay.id: word.lay.name for word in words if isinstance(word, Lay)}
    if laid := _largest([_laid(state, ends, key, name) for key, name in marks.items()]):
        return laid
    given = {word.gain.id for word in words if isinstance(word, Gain)}
    given |= {word.grow for word in words if isinstance(word, Grow)}
    changes = []
    for key, trait in field.powers.traits.items():
        if key in given and trait.most > 1:
            mean = sum(chance * _added(state, end, key) for end, chance in ends.items())
            changes.append(Change(mean, _forms(trait.name, "+", mean)))
    return _largest(changes)


def joined(changes: Sequence[Change]) -> tuple[str, ...]:
    """Returns the forms of a cell with the changes, the largest first. Short ones have only it."""
    first, *rest = sorted(changes, key=lambda change: -change.size)
    if not rest:
        return first.forms
    in_full = ", ".join(change.forms[0] for change in (first, *rest))
    in_brief = ", ".join(change.forms[-1] for change in (first, *rest))
    return in_full, in_brief, *first.forms


def _laid(state: FightState, ends: _Ends, trait: str, name: str) -> Change:
    """Returns the chance that some zone gets a mark of the trait that it did not have."""

    def zones(of: FightState) -> set[str]:
        return {one.zone for one in of.changes if one.mark and one.mark.trait.pack_id == trait}

    chance = sum(p for end, p in ends.items() if zones(end) - zones(state))
    if chance >= CERTAIN:
        return Change(chance, (f"lays {name}", name, "a mark"))
    odds = percent(chance)
    return Change(chance, (f"{odds} to lay {name}", f"{odds} {name}", f"{odds} mark"))


def _added(before: FightState, after: FightState, trait: str) -> int:
    """Returns the stacks of a trait that have been gained, by all the fighters together."""
    spots = zip(before.spots, after.spots, strict=True)
    return sum(max(0, now.stacks(trait) - was.stacks(trait)) for was, now in spots)


def _largest(changes: Sequence[Change]) -> Change | None:
    """Returns the largest of the changes that are worth showing."""
    return max((change for change in changes if change.size >= _LEAST), default=None)


def _forms(name: str, sign: str, mean: float) -> tuple[str, ...]:
    """Returns a mean change of stacks, such as "Composure −6.2" and then "Comp. −6"."""
    amount = f"{mean:.1f}".removesuffix(".0")
    rough = f"{mean:.0f}" if mean >= 1 else amount
    room = 7 - len(rough)
    short = name if len(name) <= room else f"{name[: min(4, room - 1)].rstrip()}."
    return f"{name} {sign}{amount}", f"{short} {sign}{rough}"
