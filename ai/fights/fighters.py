"""The features of one fighter, whoever they face. None is a name, so they suit any pack."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side, other
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.requirements import has_uses
from s3tui.systems.s3.combat.state import FieldChange, FightState, Mark, Spot
from s3tui.systems.s3.combat.terms import PLAIN, apply_modifiers
from s3tui.systems.s3.declaration import mean_roll, stunt_funds, throw_of
from s3tui.systems.s3.effects import DECLARED, THROWN

from .exchanges import FAR
from .probes import Setting, alone_with, cost_of_fall, setting_of
from .rows import Row, pack, scaled

_CHOSEN_MOMENTS = ("attack", "defend", "hit", "action", "move")
_LATER_MOMENTS = ("bloodied", "alone", "approached", "ends")
_MOST_BREATH = 8


class Figure(Struct, frozen=True, gc=False):
    """One fighter in one condition. The members of a mob share one."""

    setting: Setting
    duellist: Setting
    """The same without what only matters later, so that more exchanges are shared."""
    row: Row
    strength: float
    """A rough measure of what they are worth in a fight."""
    to_goal: float
    """The moves to the objective's zone or an exit, or `2 * FAR` if there is neither."""


@owned_cache(maxsize=8192)
def figure(
    field: Field, kin: int, body: Body, spot: Spot, number: int, changes: tuple[FieldChange, ...]
) -> Figure:
    """Describes a fighter of this role, on the ground as the round and the changes leave it."""
    state = alone_with(field, Setting(kin, body, spot, number, changes))
    setting = setting_of(field, state.with_spot(kin, status=spot.status), kin)
    standing_row, rating, to_goal = _standing(field, setting)
    sheet = field.sheets[kin]
    adrenaline = throw_of(sheet, body, field.rules, "", 1).adrenaline
    fortitude, lift = scaled(field, body.fortitude, adrenaline)
    funds = min(_MOST_BREATH, stunt_funds(body, field.rules))
    tricks = len(field.tricks(state, kin, "attack") + field.tricks(state, kin, "defence"))
    stance = spot.stance.kind if spot.stance else ""
    condition = [
        fortitude,
        2 / (2 + fortitude),
        body.fortitude / max(1, sheet.fortitude),
        lift,
        min(_MOST_BREATH, body.breath),
        min(funds, max(0, 2 * tricks - len(body.stunts))),
        body.legs,
        body.stunned,
        min(2, len(body.doses)),
        stance == "guard",
        stance == "ready",
        stance in ("spent", "resting"),
    ]
    row = pack(condition) + _talents(field, setting, min(3, body.breath)) + standing_row
    strength = (fortitude / 2 + rating + lift) ** 2 / 100
    return Figure(setting, _as_duellist(field, setting), row, strength, to_goal)


@owned_cache(maxsize=4096)
def _as_duellist(field: Field, setting: Setting) -> Setting:
    """Returns the setting without its timers, or the uses of effects that join no attack."""
    state, spot = alone_with(field, setting), setting.spot
    powers = field.powers.of_moments(state, setting.kin, (*DECLARED, *THROWN))
    automatic = [power.key for power in powers if not power.chosen]
    spot = replace(
        spot,
        status="up",
        traits=tuple([Mark(mark.id, stacks=mark.stacks) for mark in spot.traits]),
        dropped=tuple([Mark(mark.id) for mark in spot.dropped]),
        used=tuple([key for key in spot.used if key in automatic]),
    )
    return replace(setting, spot=spot)


@owned_cache(maxsize=4096)
def _standing(field: Field, setting: Setting) -> tuple[Row, float, float]:
    """Returns the features that blows do not change, the best attack's mean, and `to_goal`."""
    state, who = alone_with(field, setting), setting.kin
    sheet, body, spot = field.sheets[who], setting.body, setting.spot
    zone, mount = field.zone(state, who), field.mount(state, who)
    weapon = next(iter(field.arsenal(state, who).values()))
    tricks = [field.tricks(state, who, use) for use in ("attack", "defence")]
    amounts = scaled(
        field,
        mean_roll(sheet, weapon.skill) + (weapon.offense + weapon.damage) / 2,
        *(max([sheet.pool(trick.skill) for trick in usable], default=0) for usable in tricks),
        mean_roll(sheet, mount.skill) + mount.speed if mount else mean_roll(sheet, "athletics"),
        mean_roll(sheet, "acrobatics"),
        mean_roll(sheet, "stealth"),
        zone.cover,
        zone.hazard.damage if zone.hazard else 0,
    )
    to_goal = _moves_to_goal(field, state, who, sheet.side)
    features = [
        *amounts,
        sheet.side == "heroes",
        sheet.role.ward,
        sheet.role.wanted,
        *cost_of_fall(field, who),
        body.arms,
        body.blind,
        bool(body.burning),
        spot.status == "waiting",
        spot.hidden,
        bool(spot.dropped),
        bool(spot.stranded),
        any(mark.rounds for mark in spot.traits),
        bool(zone.edge),
        zone.water,
        to_goal,
        1 / (1 + to_goal),
        1 / (1 + _moves_to_goal(field, state, who, other(sheet.side))),
    ]
    return pack(features), amounts[0], to_goal


def _moves_to_goal(field: Field, state: FightState, who: int, side: Side) -> float:
    """Returns the fighter's moves to a side's objective zone, or else to its nearest exit."""
    ground, usable = field.ground(state), (side, "both")
    goals = [zone.id for zone in ground.zones.values() if zone.exit in usable]
    goals += [event.zone for event in field.scenario.events if event.exit in usable]
    if ground.objective.zone and side == "heroes":
        goals = [ground.objective.zone]
    return min([2 * FAR, *(ground.distance[state.spots[who].zone, goal] for goal in goals)])


@owned_cache(maxsize=4096)
def _talents(field: Field, setting: Setting, breath: int) -> Row:
    """Counts by moment the effects that the fighter has yet to use, and sums up the best."""
    state, who = alone_with(field, setting), setting.kin
    state = state.with_body(who, replace(setting.body, breath=breath))
    counts = dict.fromkeys((*_CHOSEN_MOMENTS, *_LATER_MOMENTS), 0)
    best = {"attack": 0, "defend": 0}
    free = 0
    for moment in field.powers.moments:
        for power in field.powers.of(state, who, moment):
            spent = power.once_key in setting.spot.used or not has_uses(state, power, who)
            if spent or power.breath > breath or not (power.chosen or moment in _LATER_MOMENTS):
                continue
            counts[moment] = min(3, counts[moment] + 1)
            free += power.chosen and not power.breath
            if moment in best:
                terms = apply_modifiers(power, PLAIN)
                gain = terms.bonus + terms.power + terms.pierce + terms.armor
                best[moment] = max(best[moment], gain)
    return pack([*counts.values(), min(3, free), *scaled(field, *best.values())])
