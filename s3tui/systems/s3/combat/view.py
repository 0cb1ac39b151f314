"""A fight as a policy is shown it."""

from collections.abc import Mapping
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine import view
from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.announcing import as_rehearsed
from s3tui.systems.s3.combat.effect_text import mark_text, source_text
from s3tui.systems.s3.combat.events import Hurt
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.ground import NO_WAY, Ground
from s3tui.systems.s3.combat.kit import Kit
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import announcement_status
from s3tui.systems.s3.combat.terms import soak
from s3tui.systems.s3.combat.turns import begin_round, end_round
from s3tui.systems.s3.effects import Moment, Source, Trait
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.view import declared_view, fighter_view

CHOSEN_AT: tuple[Moment, ...] = ("move", "action", "attack", "defend", "hit")
_GAPS = ("close", "medium", "long", "unseen")
_MEMORY = 10_000


@owned_cache(maxsize=1024)
def fight_view(field: Field, state: FightState, actor: int) -> view.View:
    """Returns the fight as the policy that decides for `actor` sees it.

    A foe who announces a move or an action is shown the fight as if that turn were under way.
    """
    state = as_rehearsed(field, state)
    scenario, ground, contest, opening = (
        field.scenario,
        field.ground(state),
        state.contest,
        state.opening,
    )
    goal = ground.objective
    return view.View(
        system=scenario.system,
        kind=scenario.kind,
        actor=actor,
        fighters=_fighters(field, replace(state, contest=None, opening=None, clash=None), actor),
        round=state.round,
        zones=_marked_zones(field, state) if field.powers.lays else _zones(ground),
        objective=view.Objective(
            kind=goal.kind, rounds=goal.rounds, zone=goal.zone, fighters=field.wards + field.wanted
        ),
        events=tuple(
            view.Event(round=round, text=text) for round, text in scheduled_events(field, state)
        ),
        declared=declared_view((contest.first, contest.second) if contest else ()),
        opening=view.Opening(target=opening.target, blow=opening.blow, counter=opening.counter)
        if opening
        else None,
        next_turn=_next_turn(field, state),
    )


def _next_turn(field: Field, state: FightState) -> view.NextTurn | None:
    """Returns the view of the foes' announced turn, or None if there is none."""
    plan, status = state.announced, announcement_status(field, state)
    if plan is None or status is None:
        return None
    return view.NextTurn(
        actor=plan.actor,
        verb=plan.action.verb,
        target=status.target if status.kind == "drawn" else plan.action.target,
        spoiled=status.kind in ("stopped", "spoiled"),
    )


def scheduled_events(field: Field, state: FightState) -> list[tuple[int, str]]:
    """The next round and the text of each event that only the clock decides, the soonest first."""
    found = []
    for twist in field.scenario.events:
        if twist.round and twist.when == "round" and not (twist.who or twist.awaited):
            late = state.round - twist.round
            if late < 0:
                found.append((twist.round, twist.text))
            elif twist.every:
                found.append((state.round + twist.every - late % twist.every, twist.text))
    return sorted(found)


def choosable(field: Field, state: FightState, who: int) -> list[Power]:
    """Returns the fighter's chosen effects, whether or not they can be used just now."""
    return [p for when in CHOSEN_AT for p in field.powers.of(state, who, when) if p.chosen]


class _Standing(NamedTuple):
    """What a fighter's view depends on besides their own body and spot."""

    held: str
    """The kind of hold, if any."""
    holding: bool
    acted: bool
    armor: int
    gap: int
    looming: int


@owned_cache()
def _fighter_views(field: Field) -> dict[object, view.Fighter]:
    """Returns the fight's cache of fighters' views. Most are the same across a turn's outcomes."""
    return {}


@owned_cache(maxsize=1024)
def _fighters(field: Field, state: FightState, actor: int) -> tuple[view.Fighter, ...]:
    """Returns every fighter's view, with ranges from `actor`, reusing unchanged views.

    The state has no throw in hand, so that all the steps of one attack share the result.
    """
    drawn = _fighter_views(field)
    if len(drawn) > _MEMORY:
        drawn.clear()
    held, holding = {h.victim: h.kind for h in state.holds}, {h.holder for h in state.holds}
    looming, fighters = _looming(field, state), []
    for who, (body, spot) in enumerate(zip(state.bodies, state.spots, strict=True)):
        armor, gap = soak(field, state, who).armor, field.gap(state, actor, who)
        standing = held.get(who, ""), who in holding, who in state.acted, armor, gap, looming[who]
        key = who, body, spot, standing
        fighter = drawn.get(key)
        if fighter is None:
            fighter = drawn[key] = _fighter(field, state, who, _Standing(*standing))
        fighters.append(fighter)
    return tuple(fighters)


def _looming(field: Field, state: FightState) -> list[int]:
    """Returns the damage that each fighter would take if the round ended now and the next began."""
    log: Log = []
    timed = field.scenario.events or not field.powers.moments.isdisjoint(("ends", "round"))
    if timed and not state.ending:
        between = replace(state, actor=None)
        trigger, between = end_round(field, between, log)
        if trigger == "again":
            begin_round(field, between, log)
    damage = [0] * len(state.spots)
    for event in log:
        if type(event) is Hurt:
            damage[event.who] += max(0, event.damage)
    return damage


def _fighter(field: Field, state: FightState, who: int, standing: _Standing) -> view.Fighter:
    """Builds the view of one fighter: their body, gear, conditions and position."""
    sheet, spot, mount = field.sheets[who], state.spots[who], field.mount(state, who)
    tricks = (*sheet.tricks, *field.zone(state, who).tricks, *(mount.tricks if mount else ()))
    plain = fighter_view(who, sheet, state.bodies[who], tricks)
    stance = spot.stance if spot.stance and spot.stance.kind not in ("spent", "resting") else None
    flags = {
        "hidden": spot.hidden,
        "held": standing.held,
        "strangled": standing.held == "strangle",
        "holding": standing.holding,
        "acted": standing.acted,
    }
    conditions = [name for name, holds in flags.items() if holds]
    return replace(
        plain,
        status=spot.status,
        armor=standing.armor,
        looming=standing.looming,
        weapons=_weapons(field.kit(state, who)),
        talents=_talents(sheet, tuple(choosable(field, state, who))),
        items=view.by_id(map(ability_view, sheet.fighter.items)),
        traits=view.by_id(ability_view(field.powers.traits[mark.id]) for mark in spot.traits),
        conditions=plain.conditions.union(conditions, [stance.kind] if stance else []),
        helping=stance.ally if stance else None,
        zone=spot.zone,
        gap=_GAPS[standing.gap],
        mount=mount.id if mount else "",
    )


@owned_cache(maxsize=512)
def _talents(sheet: Sheet, powers: tuple[Power, ...]) -> Mapping[str, view.Ability]:
    """Returns views of the fighter's talents by ID, with the timing and cost of `powers`."""
    chosen = (replace(ability_view(p.source), when=p.effect.when, breath=p.breath) for p in powers)
    return view.by_id([*map(ability_view, sheet.fighter.usable_talents), *chosen])


@owned_cache()
def _weapons(kit: Kit) -> Mapping[str, view.Weapon]:
    """Returns views of the kit's weapons by ID."""
    return view.by_id(weapon_view(kit.sheet, weapon) for weapon in kit.weapons.values())


@owned_cache()
def _zones(ground: Ground) -> Mapping[str, view.Zone]:
    """Returns views of the ground's zones by ID."""
    return view.by_id(_zone(zone, ground) for zone in ground.zones.values())


def _marked_zones(field: Field, state: FightState) -> Mapping[str, view.Zone]:
    """Returns views of the zones by ID, each with the rules of its marks added to its text."""
    zones = []
    for zone in _zones(field.ground(state)).values():
        traits = [field.powers.traits[mark.trait.id] for mark in state.marks_on(zone.id)]
        texts = [zone.text, *(f"{trait.name}: {_mark_rule(trait)}" for trait in traits)]
        zones.append(replace(zone, text=" ".join(filter(None, texts))))
    return view.by_id(zones)


@owned_cache()
def _mark_rule(trait: Trait) -> str:
    """Returns what the trait does as a mark on the ground."""
    return mark_text(trait)


@owned_cache()
def ability_view(source: Source) -> view.Ability:
    """Returns the view of a talent, item or trait: its ID, name and rule text."""
    threat = isinstance(source, Trait) and source.threat
    return view.Ability(id=source.id, name=source.name, text=source_text(source), threat=threat)


def weapon_view(sheet: Sheet, weapon: Weapon) -> view.Weapon:
    """Returns the view of a weapon, with the fighter's pool for its skill."""
    shared = ("id", "name", "skill", "range", "offense", "defense", "damage", "element", "lethal")
    figures = {key: getattr(weapon, key) for key in shared}
    return view.Weapon(pool=sheet.pool(weapon.skill), text=source_text(weapon), **figures)


def _zone(zone: Zone, ground: Ground) -> view.Zone:
    """Builds the view of a zone: its features, its links and its distance to every zone."""
    far = {to: ground.distance[zone.id, to] for to in ground.zones}
    return view.Zone(
        id=zone.id,
        name=zone.name,
        ways=MappingProxyType(ground.ways[zone.id]),
        distances=MappingProxyType({to: n if n < NO_WAY else inf for to, n in far.items()}),
        height=zone.height,
        cover=zone.cover,
        water=zone.water,
        edge=bool(zone.edge),
        hazard=zone.hazard.damage if zone.hazard else 0,
        exit=zone.exit,
        text=source_text(zone),
    )
