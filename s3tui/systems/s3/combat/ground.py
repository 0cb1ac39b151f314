"""The ground and the objective as they stand at some point of a fight."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

from msgspec.structs import replace

from s3tui.engine.caches import Caches
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.combat.state import FieldChange

ZoneLinks = dict[str, dict[str, int]]
"""For each zone, its neighbours and how many stories must be climbed to them."""
NO_WAY = 10_000.0
"""The distance to a zone that closed or one-way links put out of reach."""
_FEATURES = ("cover", "water", "hazard", "edge", "exit", "distraction")


class Ground:
    """The zones, links, distances and objective in one round, after the given changes."""

    def __init__(self, scenario: Skirmish, round: int, changes: Sequence[FieldChange]) -> None:
        name = "Road" if scenario.kind == "mounted" else "Open ground"
        zones = {zone.id: zone for zone in scenario.zones or [Zone(id="ground", name=name)]}
        due = [t for t in scenario.events if t.zone and t.round and t.round <= round]
        for twist in sorted(due, key=lambda twist: twist.round or 0):
            zones[twist.zone] = replace(zones[twist.zone], **twist.changes)
        self.objective = scenario.objective
        opened: dict[frozenset[str], bool] = {}
        for change in changes:
            if change.objective:
                self.objective = change.objective
            elif change.link:
                opened[frozenset((change.zone, change.link))] = change.open
            else:
                given = {key: v for key in _FEATURES if (v := getattr(change, key)) is not None}
                zones[change.zone] = replace(zones[change.zone], **given)
        self.zones = zones
        self.caches = Caches()
        self.links: ZoneLinks = {zone: {} for zone in zones}
        """Every link in both directions, usable or not."""
        self.ways: ZoneLinks = {zone: {} for zone in zones}
        """The links that can be taken now."""
        for zone in zones.values():
            for path in zone.links:
                rise = 0 if path.stairs else zones[path.to].height - zone.height
                self.links[zone.id][path.to], self.links[path.to][zone.id] = rise, -rise
                if opened.get(frozenset((zone.id, path.to)), not path.closed):
                    self.ways[zone.id][path.to] = rise
                    if not path.one_way:
                        self.ways[path.to][zone.id] = -rise
        self.distance = _distances(self.ways)

    def way_left(self, zone: str, goal: str) -> float:
        """Returns how far the goal is. If closed links bar the way, it is `NO_WAY` and more.

        So a zone before a closed link is nearer to what lies behind it than the zones further back.
        """
        if self.distance[zone, goal] < NO_WAY:
            return self.distance[zone, goal]
        return NO_WAY + self._distance_if_open[zone, goal]

    @cached_property
    def _distance_if_open(self) -> dict[tuple[str, str], float]:
        """The distances between the zones, if every closed link were open."""
        ways: ZoneLinks = {zone: {} for zone in self.zones}
        for zone in self.zones.values():
            for path in zone.links:
                ways[zone.id][path.to] = self.links[zone.id][path.to]
                if not path.one_way:
                    ways[path.to][zone.id] = self.links[path.to][zone.id]
        return _distances(ways)


def step_cost(rise: int) -> int:
    """How many plain moves a link is worth when finding the way. Climbs fail, and drops hurt."""
    return 1 + (2 * rise * rise if rise > 0 else max(0, -rise - 1))


def _distances(links: ZoneLinks) -> dict[tuple[str, str], float]:
    """Returns the cost of the cheapest route between each pair of zones (Floyd-Warshall)."""
    far = {(a, b): 0 if a == b else NO_WAY for a, b in product(links, repeat=2)}
    for a, neighbours in links.items():
        far.update({(a, b): step_cost(rise) for b, rise in neighbours.items() if a != b})
    for via, a, b in product(links, repeat=3):
        far[a, b] = min(far[a, b], far[a, via] + far[via, b])
    return far
