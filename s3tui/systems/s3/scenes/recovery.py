"""What becomes of wounds: the end of a scene, Medicine, rest and downtime."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from s3tui.systems.s3.body import Body, Wound, add_wound, apply_wound_effect, fresh_body
from s3tui.systems.s3.fighters import Sheet

Treatment = Literal["healed", "patched", "short", "botched"]
"""`short` becomes `patched` if the patient pays the shortfall in Breath."""
TREATMENTS: tuple[Treatment, ...] = ("healed", "patched", "short", "botched")
SLIP = Wound("light", 2)
"""What a botched treatment leaves."""


def rebuild_body(sheet: Sheet, body: Body, wounds: Iterable[Wound]) -> Body:
    """The body worked out anew from these wounds. Patched ones have no effect."""
    whole = replace(
        fresh_body(sheet),
        breath=min(body.breath, sheet.breath),
        fortune=body.fortune,
        adrenaline=body.adrenaline,
        stunts=body.stunts,
        wounds=tuple(wounds),
    )
    for wound in whole.wounds or ():
        if not wound.patched:
            whole = apply_wound_effect(whole, wound)
    return whole


def reset_after_scene(sheet: Sheet, body: Body) -> Body:
    """The body once a scene ends.

    The fallen get up, and Adrenaline and nonlethal wounds go. Spent Breath stays spent.
    """
    calm = replace(body, adrenaline=sheet.adrenaline, stunts=frozenset())
    return rebuild_body(sheet, calm, (wound for wound in body.wounds or () if wound.lethal))


def untreated(body: Body) -> list[int]:
    """The indexes of the wounds that Medicine can help."""
    return [i for i, wound in enumerate(body.wounds or ()) if wound.lethal and not wound.patched]


def difficulty(wound: Wound, on_oneself: bool) -> int:
    """The target number for treating a wound, which is 1 higher on oneself."""
    return max(1, wound.damage) + (1 if on_oneself else 0)


def treatment(roll: int, against: int) -> Treatment:
    """The result of a Medicine roll. Unlike other throws, it succeeds on a tie."""
    if roll >= against:
        return "healed" if roll >= 2 * against else "patched"
    return "botched" if 2 * roll <= against else "short"


def apply_treatment(sheet: Sheet, body: Body, index: int, result: Treatment) -> Body:
    """The patient after one wound's treatment. A botch is a new wound, so it reopens a patch."""
    wounds = list(body.wounds or ())
    match result:
        case "healed":
            del wounds[index]
        case "patched":
            wounds[index] = replace(wounds[index], patched=True)
        case "botched":
            return add_wound(body, SLIP)
    return rebuild_body(sheet, body, wounds)


def restore_breath(sheet: Sheet, body: Body) -> Body:
    """Returns the body with its Breath back at the sheet's maximum."""
    return replace(body, breath=sheet.breath)


def recover_fully(sheet: Sheet, body: Body) -> Body:
    """The body after downtime spent recovering: unhurt, with the same Fortune."""
    return replace(fresh_body(sheet, lasting=True), fortune=body.fortune)
