"""What blows, falls, fire and poison do to someone in a fight."""

from typing import Literal

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.s3.body import (
    Body,
    Dose,
    Wound,
    add_wound,
    knock_out,
    severity,
    take_burn,
    take_damage,
)
from s3tui.systems.s3.combat.counters import absorb, resisted
from s3tui.systems.s3.combat.events import Afflicted, Cause, Doused, Held, Hurt, Released
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Hazard
from s3tui.systems.s3.combat.state import Cue, FightState, Hold, Status
from s3tui.systems.s3.combat.terms import Soak, immune, soak
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.gear import Element, Poison, Weapon, is_lethal

FALL_DAMAGE = 3
"""For each story beyond those dropped safely."""
_WOUND_NAMES = {
    "scratch": "a scratch",
    "light": "a light wound",
    "heavy": "a heavy wound",
    "knockout": "a knockout",
}


def deal_damage(
    state: FightState,
    who: int,
    damage: int,
    log: Log,
    cause: Cause,
    by: int | None = None,
    source: str = "",
    armor: int = 0,
    lethal: bool = True,
) -> FightState:
    """Deals damage from which armor has already been taken."""
    before = state.bodies[who]
    body, severity = take_burn(before) if cause == "burn" else take_damage(before, damage, lethal)
    log.append(Hurt(who, by, cause, source, damage, armor, before.fortitude, severity))
    return _store_wounded_body(state, who, body, log)


def _store_wounded_body(state: FightState, who: int, body: Body, log: Log) -> FightState:
    """Stores a wounded fighter's body, and removes them from the fight if they are down.

    Any wound may reopen a patched arm, which ends the fighter's hold.
    """
    maimed = body.arms > state.bodies[who].arms
    state = state.with_body(who, body)
    if body.down:
        return remove_from_fight(state, who, "down", log)
    return release_hold(state, state.holding(who), log) if maimed else state


def land_blow(
    field: Field,
    state: FightState,
    by: int,
    who: int,
    weapon: Weapon,
    blow: int,
    log: Log,
    cause: Cause = "blow",
) -> FightState:
    """Lands a blow or a counter on `who`, with the weapon's element and poison.

    Armor has already been taken off `blow`.
    """
    clash = state.clash
    if clash and clash.armor and cause != "shield" and clash.of(who).who == who:
        attacker_armor, defender_armor = clash.armor
        armor = attacker_armor if who == clash.sides[0].who else defender_armor
    else:
        pierce = clash.pierce if clash and cause == "blow" else 0
        met = soak(field, state, who, weapon.element, pierce=pierce)
        armor = met.armor if blow < met.cap else 0
    if blow > 0 and "damage" in field.powers.stops:
        state, blow = absorb(field, state, who, blow, log)
        if not blow:
            return state
    state = deal_damage(state, who, blow, log, cause, by, weapon.id, armor, weapon.lethal)
    return (
        sense_attacker(apply_element_and_poison(field, state, who, weapon, log), who, by)
        if blow > 0
        else state
    )


def apply_element_and_poison(
    field: Field, state: FightState, who: int, weapon: Weapon, log: Log
) -> FightState:
    """Applies a weapon's element and poison to a fighter whom it has damaged."""
    state = apply_element(field, state, who, weapon.element, log)
    body = state.bodies[who]
    if weapon.poison is None or body.down or immune(field, state, who, "poison"):
        return state
    if weapon.skill == "toxicology":
        return apply_poison(field, state, who, weapon.poison, log)
    if any(dose.poison == weapon.poison for dose in body.doses):
        return state
    if spared := resisted(field, state, who, log):
        return spared
    log.append(Afflicted(who, "dose"))
    return state.with_body(who, replace(body, doses=(*body.doses, Dose(weapon.poison))))


def apply_poison(field: Field, state: FightState, who: int, poison: Poison, log: Log) -> FightState:
    """Applies each of a poison's effects to which the fighter is not immune."""
    if immune(field, state, who, "poison"):
        return state
    if spared := resisted(field, state, who, log):
        return spared
    for effect in poison.effects:
        body = state.bodies[who]
        if immune(field, state, who, "poison") or immune(field, state, who, effect):
            continue
        if effect == "stun":
            state = _stun(state, who, log)
        elif effect == "breath":
            state = _take_breath(state, who, log)
        elif effect == "burning":
            log.append(Afflicted(who, "poison"))
            state = state.with_body(who, replace(body, burning="poison"))
        elif not getattr(body, effect):
            log.append(Afflicted(who, effect))
            state = state.with_body(who, replace(body, **{effect: True}))
    return state


def inflict_injury(
    field: Field,
    state: FightState,
    who: int,
    injury: Literal["arm", "leg", "blind", "deaf", "stun"],
    weapon: Weapon,
    blow: int,
    log: Log,
) -> FightState:
    """Inflicts an injury or a stun in place of a heavy wound."""
    if spared := resisted(field, state, who, log):
        return spared
    body = state.bodies[who]
    if injury == "stun":
        state = state.with_body(who, replace(body, adrenaline=body.adrenaline + 1))
        return _stun(state, who, log)
    log.append(Afflicted(who, injury))
    return _store_wounded_body(state, who, add_wound(body, Wound(injury, blow, weapon.lethal)), log)


def sense_attacker(state: FightState, who: int, by: int) -> FightState:
    """Lets a blind fighter target their attacker, even one who has only just blinded them."""
    if not state.bodies[who].blind:
        return state
    return state.with_spot(who, felt=state.spots[who].felt | {by})


def deal_fall_damage(state: FightState, who: int, stories: int, log: Log) -> FightState:
    """Deals the damage of a fall. `stories` counts only those beyond a safe drop."""
    return deal_damage(state, who, FALL_DAMAGE * stories, log, "fall") if stories > 0 else state


def expose_to_hazard(
    field: Field, state: FightState, who: int, hazard: Hazard, log: Log
) -> FightState:
    """Deals a hazard's damage and element to the fighter."""
    met = soak(field, state, who, hazard.element)
    return deal_weaponless_damage(
        field, state, who, met, hazard.damage, hazard.element, "hazard", hazard.name, log
    )


def deal_weaponless_damage(
    field: Field,
    state: FightState,
    who: int,
    met: Soak,
    force: int,
    element: Element,
    cause: Cause,
    name: str,
    log: Log,
    lethal: bool = True,
) -> FightState:
    """Deals damage that comes from no weapon, less the soak `met`, and applies its element."""
    damage, lethal = met.of(force), is_lethal(element, lethal)
    if damage > 0 and met.block:
        state, damage = absorb(field, state, who, damage, log)
        if not damage:
            return state
    state = deal_damage(state, who, damage, log, cause, None, name, met.stopped(force), lethal)
    return apply_element(field, state, who, element, log) if damage > 0 else state


def throw_into(
    field: Field, state: FightState, who: int, zone: str, stories: int, log: Log
) -> FightState:
    """Puts a fighter in a zone, and deals the damage of the fall and of the zone's hazard."""
    state = deal_fall_damage(place_in_zone(field, state, who, zone, log), who, stories, log)
    hazard = field.zone(state, who).hazard
    if hazard and not state.bodies[who].down:
        return expose_to_hazard(field, state, who, hazard, log)
    return state


def place_in_zone(field: Field, state: FightState, who: int, zone: str, log: Log) -> FightState:
    """Puts a fighter in a zone, out of any hold."""
    if who == state.actor and zone != state.spots[who].zone:
        state = replace(state, moved=True)
    if "arrives" in field.powers.moments:
        state = add_cue(field, state, Cue("arrives", who))
    return douse_if_in_water(
        field, release_all_holds(state, who, log).with_spot(who, zone=zone), who, log
    )


def add_cue(field: Field, state: FightState, cue: Cue) -> FightState:
    """Notes a moment for effects to answer later, if any effect in the fight waits for it."""
    if cue.moment not in field.powers.moments or cue in state.cues:
        return state
    return replace(state, cues=(*state.cues, cue))


def douse_if_in_water(field: Field, state: FightState, who: int, log: Log) -> FightState:
    """Puts out a fighter who is on fire, if their zone has water."""
    body = state.bodies[who]
    if body.burning == "fire" and field.zone(state, who).water:
        log.append(Doused(who))
        return state.with_body(who, replace(body, burning=""))
    return state


def remove_from_fight(state: FightState, who: int, status: Status, log: Log) -> FightState:
    """Takes a fighter out of the fight."""
    # The victim's own fall says enough; nobody need be told that the hold ended too.
    if state.holds:
        state = replace(state, holds=tuple(hold for hold in state.holds if hold.victim != who))
        state = release_hold(state, state.holding(who), log)
    return state.with_spot(who, status=status, hidden=False, stranded=0)


def stand_up(field: Field, state: FightState, who: int, fortitude: int) -> FightState:
    """Puts a fighter who has left the fight back on their feet, with this much Fortitude."""
    state = state.with_body(who, replace(state.bodies[who], down=False, fortitude=fortitude))
    if state.announced and state.announced.actor == who:
        # Having fallen spoils the turn, even for one who rises with more than they had.
        state = replace(state, announced=replace(state.announced, fortitude=fortitude + 1))
    return state.with_spot(who, status="aside" if who in field.bystanders else "up", stance=None)


def release_all_holds(state: FightState, who: int, log: Log) -> FightState:
    """Ends both the hold on the fighter and the fighter's own hold."""
    if not state.holds:
        return state
    state = release_hold(state, state.held(who), log)
    return release_hold(state, state.holding(who), log)


def release_hold(state: FightState, hold: Hold | None, log: Log) -> FightState:
    """Ends a hold, if there is one. A victim who was being dragged is then out of the fight."""
    if hold is None:
        return state
    log.append(Released(hold.holder, hold.victim))
    state = replace(state, holds=tuple(kept for kept in state.holds if kept != hold))
    return state.with_spot(hold.victim, status="out") if hold.kind == "drag" else state


def apply_element(
    field: Field, state: FightState, who: int, element: Element, log: Log
) -> FightState:
    """Applies an element: electricity costs a Breath, and fire and acid start a burn."""
    body = state.bodies[who]
    if element == "plain" or body.down or immune(field, state, who, element):
        return state
    if element == "electric":
        return _take_breath(state, who, log)
    # Fire never takes the place of acid or poison, or water would cure those too.
    smothered = element == "fire" and (body.burning or field.zone(state, who).water)
    if smothered or body.burning == element:
        return state
    if spared := resisted(field, state, who, log):
        return spared
    log.append(Afflicted(who, element))
    return state.with_body(who, replace(body, burning=element))


def _take_breath(state: FightState, who: int, log: Log) -> FightState:
    """Takes 1 Breath from the fighter and logs it, if they have any."""
    body = state.bodies[who]
    if not body.breath:
        return state
    log.append(Afflicted(who, "breath"))
    return state.with_body(who, replace(body, breath=body.breath - 1))


def _stun(state: FightState, who: int, log: Log) -> FightState:
    """Stuns the fighter, and releases any hold that they have on another."""
    log.append(Afflicted(who, "stun"))
    state = state.with_body(who, replace(state.bodies[who], stunned=True))
    return release_hold(state, state.holding(who), log)


def knock_out_outright(
    state: FightState, who: int, by: Declaration, wound: Wound, cause: Cause, log: Log
) -> FightState:
    """Knocks a fighter out, whatever the damage."""
    body = state.bodies[who]
    log.append(Hurt(who, by.who, cause, by.weapon, 0, 0, body.fortitude, "knockout"))
    return remove_from_fight(state.with_body(who, knock_out(body, wound)), who, "down", log)


def can_grip(field: Field, state: FightState, who: int, victim: int, kind: str) -> bool:
    """Whether the fighter could pin or strangle the victim, weapon and distance aside."""
    able = state.bodies[who].arms < 2 and not state.held(who)
    return able and not immune(field, state, victim, kind)


def can_throw(field: Field, state: FightState, weapon: Weapon) -> bool:
    """Whether the current hit could be used to throw its target."""
    return weapon.allows("throw") and not immune(field, state, state.opened.target, "throw")


def can_suffer(field: Field, state: FightState, who: int, injury: str) -> bool:
    """Whether the fighter is neither immune to the injury nor already as injured as can be."""
    body = state.bodies[who]
    match injury:
        case "arm":
            suffered = body.arms == 2
        case "leg":
            suffered = body.legs == 2
        case "stun":
            suffered = body.stunned
        case _:
            suffered = getattr(body, injury)
    return not suffered and not immune(field, state, who, injury)


def start_hold(state: FightState, hold: Hold, log: Log) -> FightState:
    """Starts a hold. Any hold that the holder or the victim had on somebody ends."""
    earlier = state.holding(hold.holder)
    state = release_hold(state, earlier, [] if earlier and earlier.victim == hold.victim else log)
    log.append(Held(hold.kind, hold.holder, hold.victim))
    if hold.kind == "drag":
        state = remove_from_fight(state, hold.victim, "dragged", log)
    state = release_hold(state, state.holding(hold.victim), log)
    return replace(state, holds=(*state.holds, hold))


def wound_name(state: FightState, who: int, damage: int) -> str:
    """Names the wound that this damage would give the fighter, such as "a light wound"."""
    return _WOUND_NAMES[severity(damage, state.bodies[who].fortitude)]
