"""A conflict as a policy is shown it."""

from types import MappingProxyType
from typing import get_args

from msgspec.structs import replace

from s3tui.engine.view import Fighter, Objective, View, Weapon, Zone, by_id
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import ConflictState

_GAPS = ("close", "medium", "long")


def conflict_view(setting: Setting, state: ConflictState, actor: int) -> View:
    """Returns the conflict as a policy sees it: the characters, zones and any deadline."""
    scene = setting.scenario
    return View(
        system=scene.system,
        kind=scene.kind,
        actor=actor,
        fighters=tuple(_fighter(setting, state, who, actor) for who in range(len(setting.cast))),
        round=state.round,
        zones=by_id(_zone(setting, index) for index in range(len(scene.zones))),
        objective=Objective(kind="defeat", rounds=scene.rounds if scene.tasks else None),
    )


def _fighter(setting: Setting, state: ConflictState, who: int, actor: int) -> Fighter:
    """Returns a character as the actor's policy sees them, with free condition slots as
    fortitude and Vigor as breath."""
    figure, slots = state.figures[who], setting.sheets[who].slots
    pools = {skill: setting.pool(state, who, skill) for skill in get_args(Skill)}
    held = setting.weapon(state, who)
    weapon = Weapon(
        id=held.id,
        name=held.name,
        skill=held.skill,
        pool=pools[held.skill],
        range="medium" if held.range == "short" else held.range,
    )
    flags = {
        "acted": figure.acted,
        "guard": figure.guarding,
        "blind": setting.suffers(state, who, "blinds"),
    }
    return replace(
        setting.named(who),
        status=figure.out or ("waiting" if who in setting.waves[1] and not state.second else "up"),
        fortitude=slots - len(figure.conditions),
        max_fortitude=slots,
        breath=figure.vigor,
        skills=MappingProxyType(pools),
        weapons=by_id([weapon]),
        conditions=frozenset(name for name, holds in flags.items() if holds),
        zone=setting.scenario.zones[figure.zone].id,
        gap=_GAPS[min(2, setting.apart(state, actor, who))],
    )


def _zone(setting: Setting, index: int) -> Zone:
    """Returns a zone as a policy sees it, with its neighbours and its distance to every zone."""
    zones = setting.scenario.zones
    far = {zone.id: abs(other - index) for other, zone in enumerate(zones)}
    return Zone(
        id=zones[index].id,
        name=zones[index].name,
        ways=MappingProxyType({to: 0 for to, steps in far.items() if steps == 1}),
        distances=MappingProxyType(far),
        text=zones[index].obstacle,
    )
