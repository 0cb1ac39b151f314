"""The part of a policy's view that fights and races share."""

from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from s3tui.engine.view import Fighter
from s3tui.systems.shock.body import FATAL_WOUNDS, Body
from s3tui.systems.shock.characters import SKILLS
from s3tui.systems.shock.setting import Setting


def fighter_view(setting: Setting[Any, Any], who: int, body: Body) -> Fighter:
    """Returns a character as a policy sees them, with the Wounds left before death as
    fortitude, and Endurance less Shock as breath."""
    sheet = setting.sheets[who]
    conditions = {name.lower() for name in body.conditions}
    if body.bleeding:
        conditions.add("bleeding")
    return replace(
        setting.named(who),
        status="up" if body.able else "down",
        fortitude=FATAL_WOUNDS - body.wounds,
        max_fortitude=FATAL_WOUNDS,
        breath=max(0, body.endurance - body.shock),
        armor=sheet.toughness - sheet.endurance,
        skills=MappingProxyType({skill: getattr(sheet, skill) for skill in SKILLS}),
        conditions=frozenset(conditions),
    )
