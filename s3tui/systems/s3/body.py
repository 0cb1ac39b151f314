"""A fighter's condition, and what damage does to it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Poison

Severity = Literal["scratch", "light", "heavy", "knockout"]
Injury = Literal["arm", "leg", "blind", "deaf"]
BURN_DAMAGE = 2
"""What a burn counts as when it is treated."""
_TOLLS = {"light": 1, "heavy": 2}


class Wound(Struct, frozen=True):
    kind: Literal["light", "heavy", "arm", "leg", "blind", "deaf"]
    damage: int
    lethal: bool = True
    patched: bool = False

    @property
    def toll(self) -> int:
        """The Fortitude that the wound costs while it is open."""
        return _TOLLS.get(self.kind, 0)


class Dose(Struct, frozen=True):
    """A poison that has yet to act. It acts at an upkeep, once it is `due` and `waited`."""

    poison: Poison
    due: bool = False
    """The round in which the dose was dealt has ended."""
    waited: bool = False
    """The victim has had one upkeep since the dose was dealt."""


class Body(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """A fighter's current tracks, injuries and conditions."""

    fortitude: int
    breath: int = 0
    fortune: int = 0
    adrenaline: int = 0
    down: bool = False
    arms: int = 0
    legs: int = 0
    blind: bool = False
    deaf: bool = False
    stunned: bool = False
    burning: Literal["", "fire", "acid", "poison"] = ""
    doses: tuple[Dose, ...] = ()
    stunts: frozenset[str] = frozenset()
    """The keys of the stunts already used in this scene."""
    wounds: tuple[Wound, ...] | None = None
    """The wounds, oldest first.

    None where nobody will treat them, which keeps the positions few.
    """
    inert: bool = False
    """The body is a thing's, and so gains no Adrenaline from wounds."""


class Survivor(Struct, frozen=True):
    """What one fighter carries from one activity into the next."""

    side: Side
    fighter: str
    body: Body
    fate: str = ""
    """Empty for one still standing, else `down`, `out`, `fled`, `spared` or `killed`."""


Carried = tuple[Survivor, ...]


def fresh_body(sheet: Sheet, lasting: bool = False) -> Body:
    """An unhurt body for the fighter. With `lasting`, it records each wound."""
    fortune = sheet.fighter.fortune
    wounds = () if lasting else None
    return Body(
        sheet.fortitude,
        sheet.breath,
        fortune,
        sheet.adrenaline,
        wounds=wounds,
        inert=sheet.fighter.thing,
    )


def match_survivors(sheets: Sequence[Sheet], carried: Carried | None) -> list[Survivor | None]:
    """For each fighter in turn, the next survivor of the same side and ID."""
    left: dict[tuple[str, str], list[Survivor]] = {}
    for survivor in reversed(carried or ()):
        left.setdefault((survivor.side, survivor.fighter), []).append(survivor)
    queues = [left.get((sheet.side, sheet.fighter.id)) for sheet in sheets]
    return [queue.pop() if queue else None for queue in queues]


def bodies_of(sheets: Sequence[Sheet], carried: Carried | None) -> tuple[Body, ...]:
    """Each fighter's carried body, or a fresh one if none was carried for them."""
    pairs = zip(sheets, match_survivors(sheets, carried), strict=True)
    return tuple(survivor.body if survivor else fresh_body(sheet) for sheet, survivor in pairs)


def severity(damage: int, fortitude: int) -> Severity:
    """Returns how badly `damage` hurts, from a scratch to a knockout, given `fortitude`."""
    if damage <= 0:
        return "scratch"
    if damage > fortitude:
        return "knockout"
    return "heavy" if 2 * damage >= fortitude else "light"


def take_damage(body: Body, damage: int, lethal: bool = True) -> tuple[Body, Severity]:
    """The body after damage that has passed armor, and how severe that damage was."""
    result = severity(damage, body.fortitude)
    if result == "scratch":
        return body, result
    if result == "knockout":
        return knock_out(body, Wound("heavy", damage, lethal)), result
    return add_wound(body, Wound(result, damage, lethal)), result


def take_burn(body: Body) -> tuple[Body, Severity]:
    """The body after one burn, and its severity: light, or a knockout at 0 Fortitude."""
    wound = Wound("light", BURN_DAMAGE)
    if body.fortitude == 0:
        return knock_out(body, replace(wound, kind="heavy")), "knockout"
    return add_wound(body, wound), "light"


def knock_out(body: Body, wound: Wound) -> Body:
    """The body after a wound that fells it. Burning, poison and stun end."""
    fallen = _record_wound(body, wound)
    return replace(fallen, down=True, burning="", doses=(), stunned=False)


def add_wound(body: Body, wound: Wound) -> Body:
    """The body with one more wound or injury, and the Adrenaline that comes with it."""
    gained = 0 if body.inert else 1
    return replace(_record_wound(body, wound), adrenaline=body.adrenaline + gained)


def apply_wound_effect(body: Body, wound: Wound) -> Body:
    """The body with a wound's injury or loss of Fortitude. The wound itself is not recorded."""
    match wound.kind:
        case "arm":
            return replace(body, arms=min(2, body.arms + 1))
        case "leg":
            return replace(body, legs=min(2, body.legs + 1))
        case "blind":
            return replace(body, blind=True)
        case "deaf":
            return replace(body, deaf=True)
    return replace(body, fortitude=max(0, body.fortitude - wound.toll))


def _record_wound(body: Body, wound: Wound) -> Body:
    """Applies a wound. A body that records wounds also reopens its oldest patched one."""
    body = apply_wound_effect(body, wound)
    if body.wounds is None:
        return body
    wounds = list(body.wounds)
    oldest = next((index for index, old in enumerate(wounds) if old.patched), None)
    if oldest is not None:
        wounds[oldest] = replace(wounds[oldest], patched=False)
        body = apply_wound_effect(body, wounds[oldest])
    return replace(body, wounds=(*wounds, wound))
