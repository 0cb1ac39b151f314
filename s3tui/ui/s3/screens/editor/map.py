"""The editor's map, on which a click opens a zone or a fighter."""

from s3tui.packs.words import KeyPath
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.ui.widgets.canvas import Hotspot


def path_of(fight: Skirmish, spot: Hotspot) -> KeyPath | None:
    """The path of the role or the zone that is drawn at a spot of the map."""
    cast = [path for path, role, _ in fight.roles() for _ in range(role.count)]
    if spot.fighters and spot.fighters[0] < len(cast):
        return cast[spot.fighters[0]]
    zones = [zone.id for zone in fight.zones]
    return ("zones", zones.index(spot.zone)) if spot.zone in zones else None
