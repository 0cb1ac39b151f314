"""Where the fighters of a scenario can ever get to, if every effect goes their way."""

from collections.abc import Collection

from s3tui.engine.entries import Side
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FieldChange
from s3tui.systems.s3.combat.words.moving import Leap, Swap
from s3tui.systems.s3.combat.words.people import Convert, Summon
from s3tui.systems.s3.combat.words.scenery import ChangeZone, SetLink
from s3tui.systems.s3.scenes.faults import steps_from


class ReachableZones:
    """The zones that each side can reach. It overestimates, so what it rules out is impossible."""

    def __init__(self, fight: Skirmish) -> None:
        self._fight = fight
        self._parts = [part for _, part in fight.parts()]
        opened = [
            FieldChange(part.link[0], link=part.link[1], open=True)
            for part in self._parts
            if isinstance(part, SetLink) and part.open
        ]
        self._ground = Ground(fight, 0, opened)
        sides: tuple[Side | None, ...] = ("heroes", "foes", None)
        self._zones = {side: self._reachable(side) for side in sides}

    def zones(self, side: Side | None = None) -> set[str]:
        """The IDs of the zones that a side can stand in, or by default that anybody can."""
        return self._zones[side]

    def _reachable(self, side: Side | None) -> set[str]:
        """The zones linked to where a side starts or can leap, with every link opened."""
        ids = list(self._ground.zones)
        leaps = {part.leap for part in self._parts if isinstance(part, Leap)}
        anywhere = any(isinstance(part, Swap | Convert) for part in self._parts)
        starts = [
            role.zone or ids[0 if own_side == "heroes" else -1]
            for _, role, own_side in self._fight.roles()
            if side in (None, own_side) or "there" in leaps or anywhere
        ]
        starts += [p.at for p in self._parts if isinstance(p, Summon) and p.at in ids]
        return set(steps_from([*starts, *leaps.intersection(ids)], self._ground.ways))

    def has(self, feature: str, zones: Collection[str], values: Collection[object] = ()) -> bool:
        """Whether one of the zones ever has the feature, with one of the `values` if given."""
        changes = [
            part
            for part in self._parts
            if isinstance(part, ChangeZone) and part.change in (*zones, "here", "there")
        ]
        events = [event for event in self._fight.events if event.zone in zones]
        tables = (*(self._ground.zones[zone] for zone in zones), *changes, *events)
        found = [getattr(table, feature, None) for table in tables]
        return any(value in values for value in found) if values else any(found)

    def can_leave(self, side: Side) -> bool:
        """Whether the side can reach an exit that it may use."""
        return self.has("exit", self.zones(side), (side, "both"))
