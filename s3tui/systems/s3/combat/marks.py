"""Marks on the ground: traits that are laid on zones, spread and run out."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Marked
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FieldChange, FightState, GroundMark


def lay_mark(state: FightState, zone: str, mark: GroundMark) -> FightState:
    """Lays a mark on a zone, in place of any like it that would not last longer."""
    like = _like(state, zone, mark)
    if like and like.trait.outlasts(mark.trait):
        return state
    kept = [change for change in state.changes if change != FieldChange(zone, mark=like)]
    return replace(state, changes=(*kept, FieldChange(zone, mark=mark)))


def standing_on(field: Field, state: FightState, zone: str, mark: GroundMark) -> list[int]:
    """Returns those who stand in the zone, and whom the mark does not spare."""
    return [
        who
        for who, spot in enumerate(state.spots)
        if spot.zone == zone
        and spot.status in ("up", "aside")
        and field.sheets[who].side != mark.spares
    ]


def age_marks(
    field: Field, state: FightState, log: Log
) -> tuple[FightState, list[tuple[str, GroundMark]]]:
    """Takes a round off each mark, and spreads those that spread.

    Returns the state, and the marks that have run out with their zones.
    """
    changes, expired = [], []
    for change in state.changes:
        mark = change.mark
        if mark is None or not mark.trait.rounds:
            changes.append(change)
        elif mark.trait.rounds == 1:
            expired.append((change.zone, mark))
        else:
            older = replace(mark, trait=replace(mark.trait, rounds=mark.trait.rounds - 1))
            changes.append(replace(change, mark=older))
    state = replace(state, changes=tuple(changes))
    for change in changes:
        if change.mark and getattr(field.powers.words[change.mark.word], "creeps", False):
            state = _spread(field, state, change.zone, change.mark, log)
    return state, expired


def _spread(field: Field, state: FightState, zone: str, mark: GroundMark, log: Log) -> FightState:
    """Copies a mark to each dry zone that is one move from its own and does not have it."""
    ground = field.ground(state)
    for to in ground.ways[zone]:
        if not (ground.zones[to].water or _like(state, to, mark)):
            log.append(Marked(to, "spread", mark.trait.id))
            state = lay_mark(state, to, mark)
    return state


def _like(state: FightState, zone: str, mark: GroundMark) -> GroundMark | None:
    """Returns the zone's mark of the same trait that spares the same side, if it has one."""
    for laid in state.marks_on(zone):
        if (laid.trait.id, laid.spares) == (mark.trait.id, mark.spares):
            return laid
    return None
