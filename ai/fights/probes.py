"""Trial runs of the rules, which show what effects do without any knowledge of their words.

A probe runs on a state that is built from its arguments alone, so its result can be cached.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.awaited import run_pending_effects
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import bloodied
from s3tui.systems.s3.combat.state import FieldChange, FightState, Spot
from s3tui.systems.s3.combat.triggers import after_round, run_moment
from s3tui.systems.s3.combat.turns import begin_round
from s3tui.systems.s3.effects import Source

from .rows import scaled

PRESENT = ("up", "waiting")
REMOVAL = 20
"""The damage that being taken out of the fight counts as."""
_CLOCK_MOMENTS = ("ends", "round", "turn")
_BODY_TRACKS = ("fortitude", "breath", "fortune", "adrenaline", "down", "stunts", "wounds")
_BODY_CONDITIONS = [name for name in Body.__struct_fields__ if name not in _BODY_TRACKS]
_SPOT_RECORDS = ("status", "felt", "traits", "dropped", "used")
_SPOT_CONDITIONS = [name for name in Spot.__struct_fields__ if name not in _SPOT_RECORDS]


class Setting(Struct, frozen=True, cache_hash=True, gc=False):
    """A fighter as far as a probe needs, without the figures that change with every blow."""

    kin: int
    """The first fighter who has the same role."""
    body: Body
    spot: Spot
    round: int
    """With `changes`, the state of the ground."""
    changes: tuple[FieldChange, ...]


class Change(NamedTuple):
    """What some rules did to one fighter."""

    harm: float = 0.0
    """The damage taken, which is below 0 for healing."""
    conditions: int = 0
    """The number of other things that changed, such as a stun, a move or a new trait."""


def setting_of(field: Field, state: FightState, who: int) -> Setting:
    """Returns the fighter's setting."""
    body, spot = state.bodies[who], state.spots[who]
    fortitude = field.sheets[who].fortitude
    if _minds_wounds(field) and bloodied(field, state, who):
        fortitude //= 2
    plain = Body(fortitude, arms=body.arms, blind=body.blind, burning=body.burning)
    if spot.status in (*PRESENT, "aside"):
        spot = replace(spot, felt=frozenset(), stance=None)
    else:
        plain, spot = Body(0), Spot(spot.zone, spot.status, used=spot.used)
    return Setting(field.kin[who], plain, spot, ground_round(field, state), state.changes)


@owned_cache()
def _minds_wounds(field: Field) -> bool:
    """Whether any effect or event in the fight asks how hurt somebody is."""
    sources = [part for _, part in field.scenario.parts() if isinstance(part, Source)]
    needs = [need for one in sources for e in one.effects for need in e.needs]
    needs += [need for event in field.scenario.events for need in event.own.branches]
    return any(need.bloodied is not None or need.hurt is not None for need in needs)


def ground_round(field: Field, state: FightState) -> int:
    """Returns the earliest round in which the ground is as it is now."""
    return max(1, min(state.round, field.last_change))


def alone_with(field: Field, *settings: Setting) -> FightState:
    """Returns a state in which only these fighters stand, and it is the turn of the first."""
    empty = _empty_state(field)
    bodies, spots = list(empty.bodies), list(empty.spots)
    for setting in settings:
        bodies[setting.kin] = setting.body
        spots[setting.kin] = replace(setting.spot, status="up")
    first = settings[0]
    return FightState(
        tuple(bodies), tuple(spots), first.round, actor=first.kin, changes=first.changes
    )


@owned_cache()
def _empty_state(field: Field) -> FightState:
    """Returns the opening state with everyone out of the fight."""
    start = field.start()
    return replace(start, spots=tuple(replace(spot, status="fled") for spot in start.spots))


def change(field: Field, before: FightState, after: FightState, log: Log, who: int) -> Change:
    """Returns what happened to the fighter between two states, given the events between them."""
    body, spot = before.bodies[who], before.spots[who]
    new_body, new_spot = after.bodies[who], after.spots[who]
    if spot.status != "up" or (body is new_body and spot is new_spot):
        return Change()
    harm = sum(event.damage for event in log if type(event) is Hurt and event.who == who)
    if new_spot.status != "up":
        felled_by_damage = new_spot.status == "down" and harm
        return Change(scaled(field, harm if felled_by_damage else REMOVAL)[0])
    if not harm:
        harm = 2 * (body.fortitude - new_body.fortitude)
    conditions = _differences(body, new_body, _BODY_CONDITIONS)
    conditions += _differences(spot, new_spot, _SPOT_CONDITIONS)
    if new_spot.traits != spot.traits:
        stacks = {mark.id: mark.stacks for mark in spot.traits}
        conditions += sum(mark.stacks > stacks.get(mark.id, 0) for mark in new_spot.traits)
    conditions += after.held(who) != before.held(who)
    return Change(scaled(field, harm)[0], conditions)


def _differences(old: Struct, new: Struct, names: Iterable[str]) -> int:
    """Counts the named fields in which two structs differ."""
    return sum(getattr(old, name) != getattr(new, name) for name in names)


def forecast(field: Field, state: FightState, settings: tuple[Setting, ...]) -> dict[int, Change]:
    """Returns what wind-ups, hazards and events will do to whom as the next round begins.

    `settings` has every fighter's.
    """
    if field.scenario.events:
        return _forecast(field, settings, state.round, state.used)
    if field.powers.moments.isdisjoint(_CLOCK_MOMENTS):
        return {}
    return _forecast(field, settings, state.round if field.powers.clocked else 2, state.used)


@owned_cache(maxsize=4096)
def _forecast(
    field: Field, settings: tuple[Setting, ...], number: int, used: tuple[str, ...]
) -> dict[int, Change]:
    """Does the work of `forecast`, in the round of this number."""
    bodies = tuple([setting.body for setting in settings])
    spots = tuple([setting.spot for setting in settings])
    before = FightState(bodies, spots, number, changes=settings[0].changes, used=used)
    log: Log = []
    after = after_round(field, before, log) if "ends" in field.powers.moments else before
    _, after = begin_round(field, after, log)
    for who in field.powers.bearers["turn"]:
        after = run_moment(field, after, who, "turn", log)
    if after.bodies is bodies and after.spots is spots:
        return {}
    return {who: change(field, before, after, log, who) for who in range(len(settings))}


@owned_cache(maxsize=256)
def cost_of_fall(field: Field, who: int) -> tuple[float, float]:
    """Returns what the fighter's fall would set off, from their own side's point of view.

    The first figure is the harm to allies less that to enemies. The second is 1 if it loses the
    fight, and −1 if it wins it.
    """
    waits_for_falls = any(event.when == "falls" for event in field.scenario.events)
    if not (waits_for_falls or "falls" in field.powers.moments):
        return 0.0, 0.0
    start = run_pending_effects(field, replace(field.start(), round=1), [])
    before = start.with_spot(who, status="down")
    log: Log = []
    after = run_pending_effects(field, before, log)
    side, harm = field.sheets[who].side, 0.0
    for other, sheet in enumerate(field.sheets):
        suffered = change(field, before, after, log, other).harm
        harm += suffered if sheet.side == side else -suffered
    loss = 1 - 2 * after.score
    return max(-2.0, min(4.0, harm / REMOVAL)), loss if side == "heroes" else -loss
