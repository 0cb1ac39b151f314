"""Traits that stack: changing their stacks, and spending them to stop harm."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState, Mark


def stacked_name(field: Field, mark: Mark) -> str:
    """Returns the trait's name, with its stacks if it can have several: "Venom 3"."""
    trait = field.powers.traits[mark.id]
    return f"{trait.name} {mark.stacks}" if trait.most > 1 else trait.name


def change_stacks(
    field: Field, state: FightState, who: int, mark: Mark, by: int, log: Log
) -> FightState:
    """Changes the stacks of a trait that the fighter has, up to its `most`. At 0 it is lost."""
    trait = field.powers.traits[mark.id]
    changed = replace(mark, stacks=min(trait.most, mark.stacks + by))
    if changed == mark:
        return state
    if changed.stacks > 0:
        log.append(Affected(who, "stacked", stacked_name(field, changed), trait=mark.id))
    else:
        log.append(Affected(who, "lost", trait.name, trait=mark.id))
    marks = [changed if held == mark else held for held in state.spots[who].traits]
    return state.with_spot(who, traits=tuple(held for held in marks if held.stacks > 0))


def stacks_against(field: Field, state: FightState, who: int, harm: str) -> int:
    """Returns how many stacks the fighter has of traits that stop this kind of harm."""
    if harm not in field.powers.stops:
        return 0
    return sum(mark.stacks for mark in _stopping(field, state, who, harm))


def absorb(
    field: Field, state: FightState, who: int, damage: int, log: Log
) -> tuple[FightState, int]:
    """Spends the fighter's stacks that stop damage. Returns the state and the damage left."""
    for mark in _stopping(field, state, who, "damage"):
        if (taken := min(damage, mark.stacks)) > 0:
            what = f"{field.powers.traits[mark.id].name} absorbs {taken} damage"
            log.append(Affected(who, "absorbed", what, trait=mark.id))
            state, damage = change_stacks(field, state, who, mark, -taken, log), damage - taken
    return state, damage


def resisted(field: Field, state: FightState, who: int, log: Log) -> FightState | None:
    """Returns the state with a stack spent to stop an affliction, or None if there is none."""
    for mark in _stopping(field, state, who, "affliction"):
        log.append(Affected(who, "resisted", field.powers.traits[mark.id].name, trait=mark.id))
        return change_stacks(field, state, who, mark, -1, log)
    return None


def _stopping(field: Field, state: FightState, who: int, harm: str) -> list[Mark]:
    """Returns the fighter's traits that stop this kind of harm."""
    if harm not in field.powers.stops:
        return []
    return [mark for mark in state.spots[who].traits if field.powers.traits[mark.id].stops == harm]
