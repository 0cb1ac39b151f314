"""How two rolls, and the ways that they were made on, move the Lead."""

from s3tui.systems.s3.chase.spec import NOTHING, SHORT_TRACK, Pursuit, Upshot, Way
from s3tui.systems.s3.chase.state import CAUGHT
from s3tui.systems.s3.throws import grade

Taken = tuple[Way | None, Way | None]
"""The quarry's way, and the pursuer's."""


def upshot(way: Way | None, total: int) -> Upshot:
    """What a total brings on a way, by whether it reaches the way's `need`."""
    if way is None:
        return NOTHING
    return way.made if total >= way.need else way.missed


def lead_after(
    lead: int, quarry: int, pursuer: int, ways: Taken = (None, None), gone: int = SHORT_TRACK
) -> int:
    """The Lead after a round in which the quarry and the pursuer threw these totals."""
    lead += upshot(ways[0], quarry).steps - upshot(ways[1], pursuer).steps
    if quarry != pursuer:
        gain = 2 if grade(max(quarry, pursuer), min(quarry, pursuer)) == "critical_success" else 1
        gain += max(way.swing if way else 0 for way in ways)
        lead += gain if quarry > pursuer else -gain
    return min(gone, max(CAUGHT, lead))


def carry_after(quarry: Upshot, pursuer: Upshot) -> tuple[int, int]:
    """What these upshots add to the quarry's next roll, and to the pursuer's."""
    return quarry.carry - pursuer.hinder, pursuer.carry - quarry.hinder


def at_finish(chase: Pursuit, lead: int) -> int:
    """The final Lead at the end of the route: `chase.gone` or `CAUGHT`."""
    return chase.gone if lead >= (chase.finish or chase.gone) else CAUGHT
