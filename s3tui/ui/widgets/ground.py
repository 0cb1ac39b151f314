"""The ground: a box for each zone, joined where they link, in as much detail as fits."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from s3tui.rules.combat.field import Field
from s3tui.rules.combat.state import FightState
from s3tui.ui.text import BRASS, FAINT, RULE, fit, joined, line, plain, wrap
from s3tui.ui.widgets.crowd import Crowd, Detail, Focus
from s3tui.ui.widgets.frames import abreast, edge, shares, shortened
from s3tui.ui.widgets.sketch import Scenery
from s3tui.ui.widgets.terrain import Feature, features, heading, link_sign, standings

_COLUMN = 21
_EMPTY = 13
"""The least width inside a box: for a column of fighters, and where nobody stands."""


class FightView(Scenery):
    """What the ground and the road have in common."""

    crowd: Crowd | None = None

    def show(self, field: Field, state: FightState, focus: Focus) -> None:
        if self.crowd is None or self.crowd.state is not state or self.crowd.focus != focus:
            self.crowd = Crowd(field, state, focus)
            self.redraw()

    def picture(
        self, crowd: Crowd, width: int, height: int, detail: Detail
    ) -> list[Content] | None:
        """None if it does not fit. With the least detail, it must be made to."""
        raise NotImplementedError

    def lines(self, width: int, height: int) -> list[Content]:
        crowd = self.crowd
        if crowd is None:
            return []
        top = [standings(crowd.field, crowd.state, width)] * (height > 4)
        for detail in reversed(Detail):
            lit = crowd.spotlight(width) if detail < Detail.CARDS and height > 7 else []
            picture = self.picture(crowd, width, height - len(top) - len(lit), detail)
            if picture is not None:
                break
        return [*top, *(picture or []), *lit]


def tour(links: Mapping[str, Mapping[str, int]]) -> list[str]:
    """The zones in an order that puts as many linked ones side by side as a greedy walk can."""

    def walk(start: str) -> list[str]:
        path = [start]
        while left := [zone for zone in links if zone not in path]:
            near = [zone for zone in left if zone in links[path[-1]]] or left
            path.append(min(near, key=lambda zone: sum(to in left for to in links[zone])))
        return path

    def joins(path: list[str]) -> int:
        return sum(b in links[a] for a, b in pairwise(path))

    return max(map(walk, links), key=joins)


def packed(found: Sequence[Feature], width: int) -> list[list[Feature]]:
    rows: list[list[Feature]] = []
    for feature in found:
        if rows and sum(cell_len(word) + 3 for word, _ in rows[-1]) + cell_len(feature[0]) <= width:
            rows[-1].append(feature)
        else:
            rows.append([feature])
    return rows


class Plot(NamedTuple):
    zone: str
    width: int
    columns: int

    @property
    def column(self) -> int:
        return (self.width - 2) // self.columns - 1


class Map:
    """One try at laying out the zones with a given detail."""

    def __init__(self, crowd: Crowd, detail: Detail, width: int) -> None:
        self.crowd, self.detail, self.width = crowd, detail, width
        self.links = crowd.field.links
        self.zones = crowd.field.zones(crowd.state)
        spots = crowd.state.spots
        self.figures = {
            zone: crowd.figures([who for who in crowd.standing if spots[who].zone == zone], detail)
            for zone in self.zones
        }

    def scenery(self, zone: str, width: int) -> list[list[Feature]]:
        rows = packed(features(self.zones[zone], self.detail < Detail.KINDS), width)
        if self.detail == Detail.CARDS and (words := self.zones[zone].description):
            rows += [[(row, f"italic {FAINT}")] for row in wrap(words, width)[:3]]
        return rows

    def need(self, zone: str, width: int) -> int:
        heights = (self.crowd.height(figure, self.detail, width) for figure in self.figures[zone])
        return max(1, sum(heights) + len(self.scenery(zone, width)))

    def shelve(self, zones: Sequence[str], height: int) -> list[Plot] | None:
        """Widths for a row of boxes with so many lines inside, or None if there are none."""
        room = self.width - len(zones) + 1
        even = room // len(zones) - 3
        columns = [ceil(self.need(zone, even) / height) for zone in zones]
        widest = _COLUMN + 6 * (self.detail == Detail.CARDS)
        least = [
            2 + count * (1 + (widest if self.figures[zone] else _EMPTY))
            for zone, count in zip(zones, columns, strict=True)
        ]
        if sum(least) > room:
            return None
        level = max(columns) == 1 and max(least) <= even + 3
        plots = list(map(Plot, zones, shares([1] * len(zones) if level else least, room), columns))
        fits = all(self.need(plot.zone, plot.column) <= height * plot.columns for plot in plots)
        return plots if fits else None

    def heights(self, zones: Sequence[str], most: int) -> Iterator[tuple[int, list[Plot]]]:
        """The ways to draw a row of boxes, from one column each down to the flattest."""
        even = (self.width + 1) // len(zones) - 4
        if even >= _EMPTY:
            tallest = max(self.need(zone, min(even, _COLUMN)) for zone in zones)
            for height in range(min(tallest, most), 0, -1):
                if plots := self.shelve(zones, height):
                    yield height, plots

    def lay_out(self, order: list[str], height: int) -> list[Content] | None:
        for count in range(1, min(len(order), height // 3) + 1):
            sizes = sorted(shares([1] * count, len(order)), reverse=True)
            rows = [order[sum(sizes[:row]) : sum(sizes[: row + 1])] for row in range(count)]
            ways = [list(self.heights(row, height - 3 * count + 1)) for row in rows]
            if not all(ways):
                continue
            while sum(way[0][0] + 2 for way in ways) > height and any(way[1:] for way in ways):
                max((way for way in ways if way[1:]), key=lambda way: way[0][0]).pop(0)
            if sum(way[0][0] + 2 for way in ways) <= height:
                return [row for way in ways for row in self._shelf(*way[0])]
        return None

    def _shelf(self, height: int, plots: list[Plot]) -> list[Content]:
        contents = [self._contents(plot) for plot in plots]
        height = max(1, *(ceil(len(c) / p.columns) for c, p in zip(contents, plots, strict=True)))
        zones = ["", *(plot.zone for plot in plots), ""]
        blocks = []
        for index, plot in enumerate(plots):
            left, right = zones[index], zones[index + 2]
            blocks.append(self._box(plot, contents[index], height, left, right))
            if right:
                rise = self.links[plot.zone].get(right)
                joint = " " if rise is None else "╱" if rise > 0 else "╲" if rise < 0 else "═"
                blocks.append([plain(joint if y == 1 else " ", BRASS) for y in range(height + 2)])
        return abreast(blocks, "")

    def _contents(self, plot: Plot) -> list[Content]:
        width = plot.column
        rows = [r for f in self.figures[plot.zone] for r in self.crowd.draw(f, self.detail, width)]
        return rows + [joined((" · ", FAINT), row) for row in self.scenery(plot.zone, width)]

    def _box(
        self, plot: Plot, rows: list[Content], height: int, left: str, right: str
    ) -> list[Content]:
        zone, links, focus = self.zones[plot.zone], self.links[plot.zone], self.crowd.focus
        bound = focus.goal == zone.id
        here = focus.actor is not None and self.crowd.state.spots[focus.actor].zone == zone.id
        style = BRASS if bound or (here and focus.goal not in self.zones) else RULE
        far = [to for to in links if to not in (left, right)]
        share = max(4, (plot.width - 3) // max(1, len(far)) - 1)
        ways = [fit(link_sign(links[to]) + self.zones[to].name, share).rstrip() for to in far]
        title = line(("» " * bound, f"bold {BRASS}"), heading(zone))
        area = zone.area if cell_len(zone.area) + title.cell_length + 7 <= plot.width else ""
        drawn = [edge("╭╮", title, (area, FAINT), plot.width, style)]
        for y in range(height):
            cells = joined(" ", [fit(row, plot.column) for row in rows[y::height]])
            start = "╡" if y == 0 and left in links else "│"
            end = "╞" if y == 0 and right in links else "│"
            drawn.append(line((start, style), fit(cells, plot.width - 2), (end, style)))
        return [*drawn, edge("╰╯", joined(" ", ways).stylize(FAINT), "", plot.width, style)]

    def listed(self, order: list[str], height: int) -> list[Content]:
        """With no room for boxes: a numbered line for each zone."""
        columns = 1 if len(order) <= height else 2
        width = self.width // columns
        rows = []
        for number, name in enumerate(order, 1):
            zone, links = self.zones[name], self.links[name]
            ways = "".join(f"{link_sign(rise)}{order.index(to) + 1}" for to, rise in links.items())
            title = line(("»" if self.crowd.focus.goal == name else " ", BRASS), f"{number:>2} ")
            tags = [self.crowd.tag(figure) for figure in self.figures[name]]
            place = fit(title + heading(zone), 22 if columns == 1 else 14)
            parts = [place, plain(ways, FAINT), *tags, *features(zone, terse=True)]
            rows.append(fit(joined(" ", parts), width))
        rows = shortened(rows, max(1, height) * columns)
        tall = ceil(len(rows) / columns)
        return [joined("", rows[y::tall]) for y in range(tall)]


class Ground(FightView):
    _order: list[str] | None = None

    def picture(
        self, crowd: Crowd, width: int, height: int, detail: Detail
    ) -> list[Content] | None:
        self._order = self._order or tour(crowd.field.links)
        plan = Map(crowd, detail, width)
        boxes = plan.lay_out(self._order, height)
        return (
            plan.listed(self._order, height) if boxes is None and detail == min(Detail) else boxes
        )
