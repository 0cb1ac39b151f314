"""One observation for every fight, seen from the side that decides."""

from array import array
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side, other
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.declaring import tricks_for
from s3tui.systems.s3.combat.encoding import rows
from s3tui.systems.s3.combat.encoding.slots import FIGHTERS, TALENTS, TRICKS, WEAPONS, ZONES, Slots
from s3tui.systems.s3.combat.field import REACH, Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import soak
from s3tui.systems.s3.combat.view import choosable, scheduled_events
from s3tui.systems.s3.combat.word import UNCAPPED
from s3tui.systems.s3.declaration import mean_roll, skills_thrown
from s3tui.systems.s3.effects import first_key
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.skills import DODGE_SKILLS

KINDS = [
    "who",
    "move",
    "block",
    "action",
    "weapon",
    "skill",
    "talent",
    "stunt",
    "coins",
    "defence",
    "effect",
    "press",
    "mercy",
]
OBJECTIVES = ("defeat", "hold_out", "escape", "protect", "capture", "reach")
BLOCKS: tuple[tuple[str, type[Struct], int], ...] = (
    ("ally", rows.FighterRow, FIGHTERS),
    ("enemy", rows.FighterRow, FIGHTERS),
    ("zone", rows.ZoneRow, ZONES),
    ("weapon", rows.WeaponRow, WEAPONS),
    ("trick", rows.TrickRow, TRICKS),
    ("talent", rows.TalentRow, TALENTS),
)
FEATURES = (
    *(f"kind.{kind}" for kind in KINDS),
    *(f"objective.{kind}" for kind in OBJECTIVES),
    *rows.Situation.__struct_fields__,
    *(
        f"{block}.{slot}.{name}"
        for block, row, count in BLOCKS
        for slot in range(count)
        for name in row.__struct_fields__
    ),
)


def observation(slots: Slots) -> "array[float]":
    """A number for each of the `FEATURES`. An outsize figure may pass 1, for the caller to clip."""
    field, state, ask = slots.field, slots.state, slots.ask
    sheet, objective = field.sheets[ask.actor], field.ground(state).objective.kind
    found = array("f", [kind == ask.kind for kind in KINDS])
    # The encoding is fixed, so an escort shows as the two objectives that it combines.
    shown = ("protect", "reach") if objective == "escort" else (objective,)
    found.extend([kind in shown for kind in OBJECTIVES])
    found.extend(astuple(_situation(slots)))
    filled: tuple[Iterable[Struct], ...] = (
        (_fighter(field, state, who, ask.actor) for who in slots.allies),
        (_fighter(field, state, who, ask.actor) for who in slots.enemies),
        _zones(slots),
        (_weapon(sheet, weapon) for weapon in slots.weapons),
        (
            rows.TrickRow(
                offered=("trick", trick.id) in slots.offered,
                pool=sheet.pool(trick.skill) / 12,
                injures=bool(trick.injuries),
            )
            for trick in slots.tricks
        ),
        (_talent(power, ("talent", power.source.id) in slots.offered) for power in slots.talents),
    )
    for (_, row, count), described in zip(BLOCKS, filled, strict=True):
        end = len(found) + count * len(row.__struct_fields__)
        for each in described:
            found.extend(astuple(each))
        found.frombytes(bytes(found.itemsize * (end - len(found))))
    return found


def _situation(slots: Slots) -> rows.Situation:
    """Encodes the round, the sides' strength and any current contest or hit as one row."""
    field, state, ask = slots.field, slots.state, slots.ask
    last, events = field.ground(state).objective.rounds, scheduled_events(field, state)
    row = rows.Situation(
        heroes=ask.side == "heroes",
        mounted=field.mounted,
        round=state.round / 20,
        deadline=1 / max(1, last - state.round + 1) if last else 0,
        event=1 / (events[0][0] - state.round) if events else 0,
        allies=len(slots.standing[0]) / 16,
        enemies=len(slots.standing[1]) / 16,
        own_strength=_strength(field, state, ask.side),
        their_strength=_strength(field, state, other(ask.side)),
        moved=state.moved,
        teamed=ask.side in state.teamed,
    )
    if contest := state.contest:
        if contest.purpose == "attack":
            row.attacking = contest.first.who == ask.actor
            row.defending = not row.attacking
        for said in (contest.first, contest.second):
            if said and said.skill:
                tricks = tricks_for(field, state, said.who) if said.tricks else ()
                pool = sum(map(field.sheets[said.who].pool, skills_thrown(said, tricks)))
                figures = pool / 24, len(said.tricks) / 3, bool(said.talent)
                if said.who == ask.actor:
                    row.own_pool, row.own_tricks, row.own_talent = figures
                else:
                    row.their_pool, row.their_tricks, row.their_talent = figures
                    row.their_risk = said.coins and 1 / said.coins
    if opening := state.opening:
        mine, theirs = (state.bodies[who].fortitude for who in (ask.actor, opening.target))
        row.blow, row.counter = opening.blow / 12, opening.counter / 12
        row.blow_fells = severity(opening.blow, theirs) == "knockout"
        row.counter_fells = severity(opening.counter, mine) == "knockout"
        row.critical = opening.effects > 1
    return row


def _strength(field: Field, state: FightState, side: Side) -> float:
    """Returns the share of a side's Fortitude that is up or yet to arrive."""
    members = field.sides[side]
    left = (who for who in members if state.spots[who].status in ("up", "waiting"))
    whole = sum(field.sheets[who].fortitude for who in members)
    return sum(state.bodies[who].fortitude for who in left) / max(1, whole)


def _fighter(field: Field, state: FightState, who: int, me: int) -> rows.FighterRow:
    """Returns the row for the fighter `who`, as seen by `me`, who decides."""
    sheet, body, spot = field.sheets[who], state.bodies[who], state.spots[who]
    zone, soaked = field.zone(state, who), soak(field, state, who, "plain")
    best = next(iter(field.arsenal(state, who).values()))
    stance = spot.stance.kind if spot.stance else ""
    return rows.FighterRow(
        present=1,
        fortitude=body.fortitude / 20,
        health=body.fortitude / sheet.fortitude,
        breath=body.breath / 8,
        adrenaline=body.adrenaline / 8,
        armor=soaked.armor / 6,
        capped=soaked.cap != UNCAPPED,
        attack=(mean_roll(sheet, best.skill, not best.improvised) + best.offense) / 10,
        damage=best.damage / 6,
        ranged=best.range != "close",
        dodge=_dodge(sheet) / 10,
        talents=len(choosable(field, state, who)) / 8,
        traits=len(spot.traits) / 4,
        threat=any(field.powers.traits[mark.id].threat for mark in spot.traits),
        arms=body.arms / 2,
        legs=body.legs / 2,
        blind=body.blind,
        stunned=body.stunned,
        suffering=bool(body.burning or body.doses),
        hidden=spot.hidden,
        guard=stance == "guard",
        assist=stance == "assist",
        ready=stance == "ready",
        prized=sheet.role.ward or sheet.role.wanted,
        cover=zone.cover / 4,
        edge=bool(zone.edge),
        gap=field.gap(state, me, who) / 3,
        held=bool(state.held(who)),
        holding=bool(state.holding(who)),
        acted=who in state.acted,
    )


@owned_cache()
def _dodge(sheet: Sheet) -> float:
    """Returns the mean roll of the fighter's best dodge."""
    return max(mean_roll(sheet, skill, geared=False) for skill in DODGE_SKILLS)


def _zones(slots: Slots) -> Iterable[rows.ZoneRow]:
    """Yields a row of scaled features for each zone that has a slot."""
    ground, spots = slots.field.ground(slots.state), slots.state.spots
    here, far = ground.zones[slots.zones[0]], ground.distance
    allies, enemies = ([spots[who].zone for who in side] for side in slots.standing)
    exits = [zone.id for zone in ground.zones.values() if zone.exit in ("heroes", "both")]
    goals = [ground.objective.zone] if ground.objective.zone else exits
    for zone in map(ground.zones.__getitem__, slots.zones):
        yield rows.ZoneRow(
            present=1,
            distance=far[here.id, zone.id] / 6,
            rise=(zone.height - here.height) / 4,
            allies=allies.count(zone.id) / 4,
            enemies=enemies.count(zone.id) / 4,
            cover=zone.cover / 4,
            hazard=zone.hazard.damage / 8 if zone.hazard else 0,
            water=zone.water,
            edge=bool(zone.edge),
            effects=bool(zone.effects),
            goal=1 / (1 + min(far[zone.id, goal] for goal in goals)) if goals else 0,
        )


def _weapon(sheet: Sheet, weapon: Weapon) -> rows.WeaponRow:
    """Encodes a weapon's figures, and the fighter's pool for it, as a row of scaled features."""
    return rows.WeaponRow(
        present=1,
        pool=sheet.pool(weapon.skill) / 12,
        offense=weapon.offense / 4,
        defense=weapon.defense / 4,
        damage=weapon.damage / 6,
        range=REACH[weapon.range] / 2,
        lethal=weapon.lethal,
        elemental=weapon.element != "plain",
        grapples=weapon.allows("pin") or weapon.allows("throw"),
        effects=bool(weapon.effects or weapon.poison),
    )


@owned_cache(maxsize=2)
def _talent(power: Power, offered: bool) -> rows.TalentRow:
    """Encodes a talent's cost, coin limits and kinds of effect as a row of scaled features."""
    effect = power.effect
    words = {first_key(word): word for word in (*effect.do, *effect.then)}

    def amount(*keys: str) -> float:
        return float(sum(getattr(words[key], key) for key in keys if key in words))

    def has(*keys: str) -> bool:
        return not words.keys().isdisjoint(keys)

    return rows.TalentRow(
        present=1,
        offered=offered,
        breath=power.breath / 4,
        min_coins=(effect.own.min_coins or 0) / 8,
        max_coins=(effect.own.max_coins or 0) / 8,
        bonus=amount("bonus") / 6,
        power=amount("power", "pierce") / 6,
        armor=amount("armor") / 6,
        damage=amount("damage") / 6,
        sweeps=has("sweep"),
        hinders=has("afflict", "disarm", "grapple"),
        restores=has("heal", "cure", "breath", "adrenaline"),
        moves=has("shove", "leap", "hide", "flee", "surrender"),
        trait=has("gain"),
    )
