"""Laying out the ground: a box for each zone, joined where they link."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from s3tui.ui.text import BRASS, FAINT, RULE, Part, clip, fit, joined, line, plain, wrap, wrapped
from s3tui.ui.widgets.crowd import Crowd, Detail, Ease
from s3tui.ui.widgets.frames import abreast, edge, packed, shares, shortened
from s3tui.ui.widgets.terrain import features, heading, link_sign

_CARD, _COLUMN, _CRAMPED, _EMPTY = 25, 19, 17, 12
"""Widths inside a box: of a card, of a line, of one whose name may be clipped, and the least."""


def tour(links: Mapping[str, Mapping[str, int]]) -> list[str]:
    """The zones in an order that puts as many linked ones side by side as a greedy walk can."""

    def walk(start: str) -> list[str]:
        path = [start]
        while left := [zone for zone in links if zone not in path]:
            near = [zone for zone in left if zone in links[path[-1]]] or left
            path.append(min(near, key=lambda zone: sum(to in left for to in links[zone])))
        return path

    return max(map(walk, links), key=lambda path: sum(b in links[a] for a, b in pairwise(path)))


class ZoneBox(NamedTuple):
    zone: str
    width: int
    columns: list[list[Content]]


def _tallest(shelf: Sequence[ZoneBox]) -> int:
    return max(1, *(len(column) for plot in shelf for column in plot.columns))


def _hung(feature: str, width: int, style: str) -> list[Content]:
    """What runs over is indented, so that it does not read as another feature."""
    first, *rest = wrap(feature, width)
    more = wrapped(" ".join(rest), width - 2, style) if rest else []
    return [plain(first, style), *(row.pad_left(2) for row in more)]


class Map:
    """One try at drawing the zones with a given detail."""

    def __init__(self, crowd: Crowd, detail: Detail, width: int) -> None:
        self.crowd, self.detail, self.width = crowd, detail, width
        self.links = crowd.field.ground(crowd.state).ways
        self.zones = crowd.field.zones(crowd.state)
        spots = crowd.state.spots
        self.figures = {
            zone: crowd.figures([who for who in crowd.standing if spots[who].zone == zone], detail)
            for zone in self.zones
        }
        self.terse = detail < Detail.KINDS
        """Whether the features of the ground go on the lower border, in short."""
        self.blocks = cache(self._blocks)
        self.breadth = cache(self._breadth)

    def boxes(self, order: list[str], count: int, height: int) -> list[Content] | None:
        """The zones on `count` shelves, or None if they do not fit."""
        sizes = sorted(shares([1] * count, len(order)), reverse=True)
        rows = [order[sum(sizes[:row]) : sum(sizes[: row + 1])] for row in range(count)]
        most = height - 3 * count + 1
        shelves = [shelf for row in rows if most > 0 and (shelf := self._shelve(row, most))]
        if len(shelves) < count:
            return None
        while sum(_tallest(shelf) + 2 for shelf in shelves) > height:
            for index in sorted(range(count), key=lambda index: -_tallest(shelves[index])):
                lower = _tallest(shelves[index]) - 1
                if lower and (flatter := self._shelve(rows[index], lower)):
                    shelves[index] = flatter
                    break
            else:
                return None
        for index, shelf in enumerate(shelves):
            spare = height - sum(_tallest(each) + 2 for each in shelves)
            shelves[index] = [self._eased(plot, _tallest(shelf) + spare) for plot in shelf]
        return [row for shelf in shelves for row in self._draw(shelf)]

    def _eased(self, plot: ZoneBox, height: int) -> ZoneBox:
        """The same box with its names in full, if it has the lines to spare."""
        count = len(plot.columns)
        width = (plot.width - 2) // count - 1
        for ease in (Ease.NAMES, Ease.CONDITIONS):
            if self.blocks(plot.zone, width, ease) == self.blocks(plot.zone, width, Ease.NONE):
                break
            columns = self._columns(plot.zone, width, height, ease)
            if len(columns) <= count and max(map(len, columns)) <= height:
                return plot._replace(columns=columns)
        return plot

    def _breadth(self, zone: str) -> int:
        """The narrowest that a column of this zone may be."""
        if self.detail == Detail.CARDS and self.figures[zone]:
            return _CARD
        figures, sheets = self.figures[zone], self.crowd.field.sheets
        ours = any(sheets[figure.members[0]].side == "heroes" for figure in figures)
        most = _COLUMN if self.detail > Detail.KINDS else _CRAMPED if ours else _EMPTY + 1
        return min(most, max([_EMPTY, *map(self.crowd.breadth, figures)]))

    def _blocks(self, name: str, width: int, ease: Ease) -> list[list[Content]]:
        """What a box holds, in parts that are not split between columns."""
        zone = self.zones[name]
        blocks = [self.crowd.draw(each, self.detail, width, ease) for each in self.figures[name]]
        if not self.terse:
            parts = [row for word, style in features(zone) for row in _hung(word, width, style)]
            blocks += [[row] for row in packed(parts, width)]
        if self.detail == Detail.CARDS and zone.description:
            blocks.append(wrapped(" ".join(zone.description.split()), width, f"italic {FAINT}"))
        return blocks

    def _columns(
        self, zone: str, width: int, height: int, ease: Ease = Ease.NONE
    ) -> list[list[Content]]:
        columns: list[list[Content]] = [[]]
        for block in self.blocks(zone, width, ease):
            if columns[-1] and len(columns[-1]) + len(block) > height:
                columns.append([])
            columns[-1] += block
        return columns

    def _shelve(self, zones: Sequence[str], height: int) -> list[ZoneBox] | None:
        """A row of boxes, equal in width unless one of them needs more than its share."""
        room = self.width - len(zones) + 1
        counts = [1] * len(zones)
        while (
            sum(
                least := [2 + n * (1 + self.breadth(z)) for z, n in zip(zones, counts, strict=True)]
            )
            <= room
        ):
            level = max(least) <= room // len(zones)
            widths = shares([1] * len(zones) if level else least, room)
            plots = [
                ZoneBox(zone, width, self._columns(zone, (width - 2) // count - 1, height))
                for zone, width, count in zip(zones, widths, counts, strict=True)
            ]
            needs = [max(n, len(plot.columns)) for n, plot in zip(counts, plots, strict=True)]
            if needs == counts:
                return plots if _tallest(plots) <= height else None
            counts = needs
        return None

    def _draw(self, shelf: list[ZoneBox]) -> list[Content]:
        height = _tallest(shelf)
        zones = ["", *(plot.zone for plot in shelf), ""]
        blocks = []
        for plot, left, right in zip(shelf, zones, zones[2:], strict=False):
            blocks.append(self._box(plot, height, left, right))
            if right:
                rise = self.links[plot.zone].get(right)
                joint = " " if rise is None else "╱" if rise > 0 else "╲" if rise < 0 else "═"
                blocks.append([plain(joint if y == 1 else " ", BRASS) for y in range(height + 2)])
        return abreast(blocks, "")

    def _box(self, plot: ZoneBox, height: int, left: str, right: str) -> list[Content]:
        zone, links, focus = self.zones[plot.zone], self.links[plot.zone], self.crowd.focus
        bound = focus.goal == zone.id
        here = focus.actor is not None and self.crowd.state.spots[focus.actor].zone == zone.id
        style = BRASS if bound or (here and focus.goal not in self.zones) else RULE
        title = line(("» " * bound, f"bold {BRASS}"), heading(zone))
        area = zone.area if cell_len(zone.area) + title.cell_length + 7 <= plot.width else ""
        drawn = [edge("╭╮", title, (area, FAINT), plot.width, style)]
        inner = plot.width - 2
        for y in range(height):
            cells = [column[y] if y < len(column) else Content() for column in plot.columns]
            row = fit(line(*(fit(cell, inner // len(cells)) for cell in cells)), inner)
            start = "╡" if y == 0 and left in links else "│"
            end = "╞" if y == 0 and right in links else "│"
            drawn.append(line((start, style), row, (end, style)))
        far = [to for to in links if to not in (left, right)]
        traits = joined(" ", features(zone, terse=True) * self.terse)
        share = max(4, (inner - 2 - traits.cell_length) // max(1, len(far)) - bool(far[1:]))
        ways = [clip((link_sign(links[to]) + self.zones[to].name, FAINT), share) for to in far]
        foot = joined(" ", filter(None, [traits, *ways]))
        return [*drawn, edge("╰╯", foot, "", plot.width, style)]

    def listed(self, order: list[str], height: int) -> list[Content]:
        """With no room for boxes: a numbered line for each zone."""
        columns = 1 if len(order) <= height else 2
        rows = []
        for number, name in enumerate(order, 1):
            zone, links = self.zones[name], self.links[name]
            ways = "".join(f"{link_sign(rise)}{order.index(to) + 1}" for to, rise in links.items())
            title = line(("»" if self.crowd.focus.goal == name else " ", BRASS), f"{number:>2} ")
            parts: list[Part] = [fit(title + heading(zone), 22 if columns == 1 else 14)]
            parts += [self.crowd.tag(figure) for figure in self.figures[name]]
            parts += [(ways, FAINT), *features(zone, terse=True)]
            rows.append(fit(joined(" ", parts), self.width // columns))
        rows = shortened(rows, max(1, height) * columns)
        tall = ceil(len(rows) / columns)
        return [joined("", rows[y::tall]) for y in range(tall)]
