"""The weapons that a fighter has at hand, and how far they reach."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from s3tui.engine.caches import Caches
from s3tui.systems.s3.declaration import mean_roll
from s3tui.systems.s3.fighters import Sheet, unique
from s3tui.systems.s3.gear import BARE_HANDS, Weapon

CLOSE, MEDIUM, LONG, UNSEEN = GAPS = range(4)
REACH = {"close": CLOSE, "medium": MEDIUM, "long": LONG}


class Kit:
    """The weapons that a fighter can use at one moment.

    A fight makes each distinct kit only once, so values derived from one are cached on it.
    """

    __slots__ = ("caches", "reach", "reaching", "sheet", "weapons")

    def __init__(self, sheet: Sheet, weapons: Sequence[Weapon], blind: bool, fast: bool) -> None:
        """`fast` says that the fight uses only fast combat, in which range does not matter."""
        self.sheet = sheet
        self.caches = Caches()
        self.weapons = {weapon.id: weapon for weapon in weapons}
        usable = [weapon for weapon in weapons if weapon.range == "close" or not blind]
        self.reaching = [
            tuple(weapons if fast else [w for w in usable if REACH[w.range] >= gap]) for gap in GAPS
        ]
        """The weapons that can attack across each gap, the best first."""
        self.reach = max((gap for gap in GAPS if self.reaching[gap]), default=-1)


def at_hand(
    sheet: Sheet, arms: int, lying: Sequence[Weapon], dropped: Container[str]
) -> list[Weapon]:
    """The fighter's own weapons and the zone's, as injured arms leave them, the best first."""
    own = sheet.weapons if arms < 2 else sheet.handless
    held = [weapon for weapon in own if weapon.id not in dropped] or [BARE_HANDS]
    local = [w for w in lying if w.skill in sheet.skills and (arms < 2 or w.improvised)]
    weapons = unique(held + local)
    return sorted(
        map(_without_bonuses, weapons) if arms else weapons,
        key=lambda w: -mean_roll(sheet, w.skill, not w.improvised) - w.offense - w.damage,
    )


def _without_bonuses(weapon: Weapon) -> Weapon:
    """Returns the weapon as an injured arm wields it: bonuses go, and penalties stay."""
    figures = ("offense", "defense", "damage")
    return replace(weapon, **{key: min(0, getattr(weapon, key)) for key in figures})
