"""A fight, drawn in as much detail as fits."""

from collections.abc import Iterator
from math import ceil
from typing import cast

from textual.content import Content

from s3tui.play.game import Game
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.widgets.crowd import Crowd, Detail, Focus
from s3tui.ui.widgets.drawing import Drawing, Scenery
from s3tui.ui.widgets.terrain import standings
from s3tui.ui.widgets.zones import Map, tour

_TRIES = (
    (Detail.CARDS, 0),
    (Detail.EACH, 2),
    (Detail.KINDS, 2),
    (Detail.MOB, 2),
    (Detail.MOB, 1),
    (Detail.SIDES, 1),
)
"""The most detail first, each with the lines that it gives to those in the spotlight."""
_BOX = 19


class FightPicture(Scenery):
    """What the ground and the road have in common."""

    crowd: Crowd | None = None

    def show(self, field: Field, state: FightState, focus: Focus) -> None:
        shown = self.crowd
        if shown is None or shown.state is not state or shown.focus != focus:
            self.crowd = Crowd(field, state, focus)
            self.redraw()

    def pictures(
        self, crowd: Crowd, width: int, height: int, detail: Detail
    ) -> Iterator[list[Content] | None]:
        """Ways to draw it, or None for one that does not fit. The least detail must give one."""
        raise NotImplementedError

    def lines(self, width: int, height: int) -> list[Content]:
        crowd = self.crowd
        if crowd is None:
            return []
        plain_goal = crowd.field.ground(crowd.state).objective.kind == "defeat"
        top = [standings(crowd.field, crowd.state, width)] * (height > (11 if plain_goal else 4))
        spotlight = crowd.spotlight(width) * (height > 6)
        for detail, lit in _TRIES:
            room = height - len(top) - len(spotlight[:lit])
            for picture in filter(None, self.pictures(crowd, width, room, detail)):
                return [*top, *picture, *spotlight[:lit]]
        return top


class Ground(FightPicture):
    _order: list[str] | None = None

    def pictures(
        self, crowd: Crowd, width: int, height: int, detail: Detail
    ) -> Iterator[list[Content] | None]:
        order = self._order = self._order or tour(crowd.field.links)
        plan = Map(crowd, detail, width)
        # Detail gives way before the zones change places, so that the map stays familiar.
        across = width // _BOX if height < 14 else max(4, width // (_BOX + 9))
        shelves = ceil(len(order) / max(1, across))
        yield plan.boxes(order, shelves, height)
        if detail == Detail.SIDES:
            yield plan.listed(order, height)


class GroundPreview(Drawing):
    """A fight's ground and sides before play. It fills the size that it is given."""

    _picture: FightPicture | None = None

    def show(self, scenario: Skirmish | None) -> None:
        self._picture = None
        if scenario:
            position = Game(scenario, 0).position
            self._picture = Ground()
            self._picture.show(cast(Field, position.activity), position.state, Focus())
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        return self._picture.lines(width, height) if self._picture else []
