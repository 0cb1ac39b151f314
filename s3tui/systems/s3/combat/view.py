"""A fight as a policy is shown it."""

from types import MappingProxyType

from msgspec.structs import replace

from s3tui.engine import view
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import soak
from s3tui.systems.s3.effects import Moment, Source, Trait
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.view import declared_view, fighter_view

CHOSEN_AT: tuple[Moment, ...] = ("move", "action", "attack", "defend", "hit")
_GAPS = ("close", "medium", "long", "unseen")


def fight_view(field: Field, state: FightState, actor: int) -> view.View:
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
        fighters=tuple(_fighter(field, state, who, actor) for who in range(len(field.sheets))),
        round=state.round,
        zones=view.by_id(_zone(zone, ground) for zone in ground.zones.values()),
        objective=view.Objective(
            kind=goal.kind, rounds=goal.rounds, zone=goal.zone, fighters=field.wards + field.wanted
        ),
        events=tuple(view.Event(round=round, text=text) for round, text in coming(field, state)),
        declared=declared_view((contest.first, contest.second) if contest else ()),
        opening=view.Opening(target=opening.target, blow=opening.blow, counter=opening.counter)
        if opening
        else None,
    )


def coming(field: Field, state: FightState) -> list[tuple[int, str]]:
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
    """Whether or not they can be used just now."""
    return [p for when in CHOSEN_AT for p in field.powers.of(state, who, when) if p.chosen]


def _fighter(field: Field, state: FightState, who: int, actor: int) -> view.Fighter:
    sheet, spot, mount = field.sheets[who], state.spots[who], field.mount(state, who)
    tricks = (*sheet.tricks, *field.zone(state, who).tricks, *(mount.tricks if mount else ()))
    plain = fighter_view(who, sheet, state.bodies[who], tricks)
    stance = spot.stance if spot.stance and spot.stance.kind not in ("spent", "resting") else None
    standing = {
        "hidden": spot.hidden,
        "held": state.held(who),
        "holding": state.holding(who),
        "acted": who in state.acted,
    }
    conditions = [name for name, holds in standing.items() if holds]
    chosen = (
        replace(_ability(power.source), when=power.effect.when, breath=power.breath)
        for power in choosable(field, state, who)
    )
    return replace(
        plain,
        status=spot.status,
        armor=soak(field, state, who, "plain").armor,
        weapons=view.by_id(_weapon(sheet, each) for each in field.arsenal(state, who).values()),
        talents=view.by_id([*map(_ability, sheet.fighter.usable_talents), *chosen]),
        items=view.by_id(map(_ability, sheet.fighter.items)),
        traits=view.by_id(_ability(field.powers.traits[mark.id]) for mark in spot.traits),
        conditions=plain.conditions.union(conditions, [stance.kind] if stance else []),
        helping=stance.ally if stance else None,
        zone=spot.zone,
        gap=_GAPS[field.gap(state, actor, who)],
        mount=mount.id if mount else "",
    )


def _ability(source: Source) -> view.Ability:
    threat = isinstance(source, Trait) and source.threat
    return view.Ability(id=source.id, name=source.name, text=source_text(source), threat=threat)


def _weapon(sheet: Sheet, weapon: Weapon) -> view.Weapon:
    shared = ("id", "name", "skill", "range", "offense", "defense", "damage", "element", "lethal")
    figures = {key: getattr(weapon, key) for key in shared}
    return view.Weapon(pool=sheet.pool(weapon.skill), text=source_text(weapon), **figures)


def _zone(zone: Zone, ground: Ground) -> view.Zone:
    return view.Zone(
        id=zone.id,
        name=zone.name,
        ways=MappingProxyType(ground.ways[zone.id]),
        distances=MappingProxyType({to: ground.distance[zone.id, to] for to in ground.zones}),
        height=zone.height,
        cover=zone.cover,
        water=zone.water,
        edge=bool(zone.edge),
        hazard=zone.hazard.damage if zone.hazard else 0,
        exit=zone.exit,
        text=source_text(zone),
    )
