"""A fight as a picture sees it: who is there, what sets each apart, and who may share a line."""

from collections.abc import Mapping
from enum import IntEnum
from types import MappingProxyType
from typing import NamedTuple

from s3tui.engine.entries import Side
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.gear import Weapon
from s3tui.ui.s3.description.fight import cast_names
from s3tui.ui.s3.description.next_turn import NextTurn
from s3tui.ui.s3.description.zones import shown_zones
from s3tui.ui.s3.widgets.moments import ShownMoment
from s3tui.ui.s3.words import ON_GROUND, WARNING, conditions


class Detail(IntEnum):
    """How finely fighters are told apart when they are grouped into figures."""

    SIDES = 0
    """A figure for each side."""
    MOB = 1
    """A figure for each hero, and one for the foes."""
    KINDS = 2
    """A figure for each hero, and one for each kind of foe."""
    EACH = 3
    """A figure for each fighter, shared only by foes whom nothing tells apart."""


class Focus(NamedTuple):
    """What the decision in hand is about."""

    actor: int | None = None
    target: int | None = None
    goal: str = ""
    """The zone, or the way on the road, that the actor means to go."""
    mover: int | None = None
    """The fighter who would end up at the goal: the actor, or the one they throw."""
    ways: frozenset[str] = frozenset()
    """The zones, or the ways on the road, that the mover could go."""
    reach: frozenset[int] = frozenset()
    """The enemies whom the actor could attack from the goal."""


class CrowdFigure(NamedTuple):
    """One fighter, or several who share a line on the map."""

    members: list[int]
    name: str
    marks: list[str]
    akin: bool = True
    """Whether all the members are of one kind."""


class Crowd:
    """One state of a fight, with the focus, next turn and moments that its picture shows."""

    def __init__(
        self,
        field: Field,
        state: FightState,
        focus: Focus,
        next_turn: NextTurn | None = None,
        moments: Mapping[int, ShownMoment] = MappingProxyType({}),
        viewer: Side = "heroes",
    ) -> None:
        self.viewer = viewer
        """The side whose view is shown."""
        self.field, self.state, self.focus = field, state, focus
        self.next_turn, self.moments = next_turn, moments
        self.striker = next_turn.actor if next_turn else None
        """The foe who is held to an announced turn."""
        self.struck = next_turn.target if next_turn else None
        """The fighter at whom the announced turn is aimed."""
        self.ground = field.ground(state)
        self.here = "" if focus.actor is None else state.spots[focus.actor].zone
        # Whoever has just fallen stays for as long as the moment does.
        self.present = [
            who
            for who, spot in enumerate(state.spots)
            if spot.status in ON_GROUND or who in moments
        ]
        self.fallen = [
            who
            for who, spot in enumerate(state.spots)
            if spot.status in ("down", "spared", "killed") and who not in moments
        ]
        self.names = cast_names(field)
        self.zones = shown_zones(field, state)
        self.marks = {who: conditions(field, state, who) for who in self.present}

    def short(self, name: str) -> str:
        """The name cut to one word that tells it from the others in this fight."""
        return self.names.short(name)

    def side(self, who: int) -> Side:
        return self.field.sheets[who].side

    def in_blow(self, who: int) -> bool:
        """Whether the fighter is at either end of the announced turn's arrow."""
        return who in (self.striker, self.struck)

    def is_boss(self, who: int) -> bool:
        """Whether the fighter is a boss who still fights."""
        return self.field.sheets[who].fighter.boss and self.state.spots[who].status == "up"

    def weapon(self, who: int) -> Weapon:
        """The first weapon that the fighter can use now."""
        return next(iter(self.field.arsenal(self.state, who).values()))

    def winding_up(self, who: int) -> bool:
        """Whether the fighter has a wind-up under way."""
        return any(mark.startswith(WARNING) for mark in self.marks[who][:1])

    def drawing_order(self, who: int) -> tuple[int, int]:
        """The sort key that orders fighters from left to right: heroes, foes, then onlookers."""
        if self.side(who) != "foes":
            return 0, who
        apart = self.state.spots[who].status in ("aside", "yielded")
        return (2 if apart else 1), who

    def figures(self, members: list[int], detail: Detail) -> list[CrowdFigure]:
        """Groups the fighters into figures at this level of detail, from left to right."""
        groups: dict[object, list[int]] = {}
        for who in sorted(members, key=self.drawing_order):
            groups.setdefault(self._likeness(who, detail), []).append(who)
        return [self._figure(group) for group in groups.values()]

    def _likeness(self, who: int, detail: Detail) -> object:
        """A key that is equal for fighters who share a figure at this level of detail."""
        sheet, marks = self.field.sheets[who], tuple(self.marks[who])
        if who in self.focus[:2] or self.in_blow(who):
            return who
        if who in self.moments and detail > Detail.MOB:
            return who
        kind = sheet.role.name or sheet.fighter.name
        if self.state.spots[who].status != "up":
            return (kind, marks) if detail > Detail.MOB else None
        if detail == Detail.SIDES:
            return sheet.side
        if sheet.side == "heroes" or sheet.role.wanted or self.is_boss(who):
            return who
        if detail == Detail.MOB:
            return sheet.side, self.winding_up(who)
        return (kind, marks, self.state.bodies[who] if detail > Detail.KINDS else None)

    def _figure(self, members: list[int]) -> CrowdFigure:
        """The figure for a group, with its shared conditions."""
        first, sheets = members[0], [self.field.sheets[who] for who in members]
        if len(members) == 1:
            return CrowdFigure(members, sheets[0].name, self.marks[first])
        kinds = {sheet.role.name or sheet.fighter.name for sheet in sheets}
        shared = [m for m in self.marks[first] if all(m in self.marks[w] for w in members)]
        band = sheets[0].side if self.state.spots[first].status == "up" else "others"
        akin = len(kinds) == 1
        return CrowdFigure(members, kinds.pop() if akin else band, shared, akin)
