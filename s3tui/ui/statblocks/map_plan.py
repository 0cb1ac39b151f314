"""Where the boxes and links of a stat block's map lie, in cells. Text and SVG both draw this."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil
from typing import Literal, NamedTuple

from rich.cells import cell_len

from s3tui.engine.blocks import Link, Map, Place
from s3tui.engine.wrapping import wrap
from s3tui.ui.layout.grid import Cell, GroundShape, Site, arrange_zones
from s3tui.ui.layout.routes import Box, LinkRoute, Point, route_links

MARKS = {"heroes": "◆", "foes": "✕", None: "○"}
_NAMES = {"heroes": "hero", "foes": "foe", None: "bystander"}
_NARROWEST, _WIDEST = 18, 30
_GAP, _ROW_GAP = 9, 3
"""The cells between boxes, which have room for a link and its label."""
_MOST_OCCUPANTS = 8
_ROW_COST = 0.7


class Caption(NamedTuple):
    """One line of text in a box."""

    kind: Literal["name", "features", "occupant"]
    text: str


class Path(NamedTuple):
    """A link as it is drawn."""

    link: Link
    route: LinkRoute
    label_at: Point | None
    """The first cell of the label, if it has one and there is room."""


class MapPlan(NamedTuple):
    """A map that has been laid out."""

    width: int
    height: int
    boxes: list[Box]
    captions: list[list[Caption]]
    paths: list[Path]
    notes: list[str]
    """The key to the marks, and the links that had no room."""


def plan_map(ground: Map, width: int) -> MapPlan:
    """Lays a map out in at most `width` cells, or in the least that holds one box."""
    cells = _arrange(ground, max(1, (width + _GAP) // (_NARROWEST + _GAP)))
    columns, rows = (sorted({cell[axis] for cell in cells}) for axis in (0, 1))
    cells = [(columns.index(x), rows.index(y)) for x, y in cells]
    # In a single column, a link that skips a box needs a lane beside it.
    room = (width + _GAP) // len(columns) - _GAP if len(columns) > 1 else width - _GAP
    wide = max(_NARROWEST, min(_WIDEST, room))
    captions = [list(_captions(place, wide - 4)) for place in ground.places]
    heights = [
        2 + max(len(lines) for lines, (_, y) in zip(captions, cells, strict=True) if y == row)
        for row in range(len(rows))
    ]
    tops = [0, *accumulate(height + _ROW_GAP for height in heights)]
    boxes = [Box(x * (wide + _GAP), tops[y], wide, heights[y]) for x, y in cells]
    ends = [(link.start, link.end, True) for link in ground.links]
    routes = route_links(boxes, ends, max(width, wide), tops[-1])
    taken = {cell for route in routes.values() for cell in route}
    for box in boxes:
        taken |= {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}
    paths = [
        Path(link, route, _place_label(link.label, route, taken, width))
        for link in ground.links
        if (route := routes.get((link.start, link.end)))
    ]
    right, bottom = (1 + max(cell[axis] for cell in taken) for axis in (0, 1))
    undrawn = [link for link in ground.links if (link.start, link.end) not in routes]
    return MapPlan(right, bottom, boxes, captions, paths, list(_notes(ground, undrawn)))


def _arrange(ground: Map, most_columns: int) -> Sequence[Cell]:
    """Returns each place's column and row, on the best of a few grids."""
    count = len(ground.places)
    homes = (n for n, place in enumerate(ground.places) if "heroes" in dict(place.occupants))
    shape = GroundShape(
        tuple(Site(place.height, 0, 0, place.column, place.row) for place in ground.places),
        tuple((link.start, link.end) for link in ground.links),
        next(homes, 0),
        frozenset((link.start, link.end) for link in ground.links if link.one_way),
    )
    columns = min(count, most_columns)
    least = ceil(count / columns)
    tries = (arrange_zones(shape, columns, rows) for rows in (least, least + 1))
    _, cells = min(tries, key=lambda tried: tried[0] + _ROW_COST * len({y for _, y in tried[1]}))
    return cells


def _captions(place: Place, width: int) -> Iterator[Caption]:
    """Yields the lines of a place's box: its name and height, features and occupants."""
    name = f"▲{place.height} {place.name}" if place.height else place.name
    yield from (Caption("name", text) for text in wrap(name, width))
    together = ", ".join(place.features)
    for feature in [together] if 0 < cell_len(together) <= width else place.features:
        yield from (Caption("features", text) for text in wrap(feature, width))
    for side, who in place.occupants[:_MOST_OCCUPANTS]:
        for number, text in enumerate(wrap(who, width - 2)):
            yield Caption("occupant", f"{' ' if number else MARKS[side]} {text}")
    if place.occupants[_MOST_OCCUPANTS:]:
        yield Caption("features", "and others")


def _place_label(label: str, route: LinkRoute, taken: set[Point], width: int) -> Point | None:
    """Finds free cells for a label near the middle of its route, and adds them to `taken`."""
    size, middle = cell_len(label), len(route) // 2
    for index in sorted(range(1, len(route) - 1) if label else (), key=lambda n: abs(n - middle)):
        x, y = route[index]
        centred = x - size // 2
        for left, top in ((x + 2, y), (x - size - 1, y), (centred, y - 1), (centred, y + 1)):
            cells = {(left + step, top) for step in range(size)}
            if top >= 0 and 0 <= left <= width - size and taken.isdisjoint(cells):
                taken |= cells
                return left, top
    return None


def _notes(ground: Map, undrawn: Sequence[Link]) -> Iterator[str]:
    """Yields the key to the marks that the map uses, and then the links that are not drawn."""
    sides = {side for place in ground.places for side, _ in place.occupants}
    key = [f"{MARKS[side]} {name}" for side, name in _NAMES.items() if side in sides]
    if any(place.height for place in ground.places):
        key.append("▲ stories up")
    yield " · ".join([*key, *ground.key])
    if undrawn:
        names = [place.name for place in ground.places]
        pairs = "; ".join(f"{names[link.start]} to {names[link.end]}" for link in undrawn)
        yield f"Links with no room to be drawn: {pairs}."
