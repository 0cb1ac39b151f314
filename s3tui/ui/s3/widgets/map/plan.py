"""Where each box and each link lies. A plan rests on nothing that changes in a fight."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from statistics import fmean
from typing import NamedTuple

from textual.geometry import Region

from s3tui.systems.s3.combat.field import Field
from s3tui.ui.layout.grid import Cell, GroundShape, Site, arrange_zones
from s3tui.ui.layout.routes import Box, LinkRoute, route_links
from s3tui.ui.s3.widgets.terrain import heading
from s3tui.ui.widgets.frames import shares

_NARROWEST, _WIDEST, _LOWEST, _TALLEST = 14, 100, 3, 20
"""The limits of a box's width and height, with its borders."""
_GRIDS = 4
"""How many of the roomiest grids are tried."""


class MapLayout(NamedTuple):
    """The box of each zone and the route of each link, for one size of map."""

    height: int
    boxes: tuple[Region, ...]
    routes: dict[tuple[int, int], LinkRoute]
    unrouted: tuple[tuple[int, int], ...]
    """Links with no room for a line. They are named on the boxes."""


def shape_of(field: Field) -> GroundShape:
    """The facts about a fight's zones and links that decide its layout."""
    zones = list(field.scenario.zones) or list(field.zones(field.start()).values())
    ids = [zone.id for zone in zones]
    homes = [spot.zone for spot in field.start().spots]
    party = field.sides["heroes"]
    sites = []
    for zone in zones:
        here = (field.sheets[who] for who, home in enumerate(homes) if home == zone.id)
        kinds = {id(sheet.role) for sheet in here if sheet.side == "foes"}
        load = min(len(party), 4) + max(1, len(kinds))
        if homes[party[0]] == zone.id:
            load += 2
        if len(field.links[zone.id]) > 2:
            load += 2
        sites.append(Site(zone.height, heading(zone).cell_length, load, zone.column, zone.row))
    pairs = {(ids.index(a), ids.index(b)) for a in ids for b in field.links[a]}
    links = tuple(sorted((a, b) for a, b in pairs if a < b))
    flows = frozenset(
        (start, ids.index(path.to))
        for start, zone in enumerate(zones)
        for path in zone.links
        if path.one_way
    )
    return GroundShape(tuple(sites), links, ids.index(homes[party[0]]), flows)


@lru_cache(maxsize=32)
def planned(shape: GroundShape, width: int, height: int) -> MapLayout | None:
    """The best layout found for this size, or None if there is no room for boxes."""
    tries = []
    for columns, rows in _grids(shape, width, height):
        strain, cells = arrange_zones(shape, columns, rows)
        boxes = _boxes(shape, cells, width, height)
        each = list(map(_comfort, shape.sites, boxes))
        # The fight is mostly where the fighters start, but it may go anywhere.
        comfort = 0.6 * fmean(each, [site.load**2 for site in shape.sites]) + 0.4 * min(each)
        # Heights read best as steps in one row.
        if rows == 1 and len({site.height for site in shape.sites}) > 1:
            comfort += 0.2
        tries.append((strain / (8 + 3 * len(shape.links)) - comfort, cells))
    if not tries:
        return None
    cells, plans = min(tries)[1], []
    links = [(a, b, shape.sites[a].height == shape.sites[b].height) for a, b in shape.links]
    # A lane under the boxes costs a line, and may be what a long link needs.
    for lane in (0, 1):
        if height - lane >= _LOWEST * len({y for _, y in cells}):
            boxes = _boxes(shape, cells, width, height - lane)
            tall = min(height, max(box.bottom for box in boxes) + 1)
            routes = route_links([Box(*box) for box in boxes], links, width, tall)
            plans.append(MapLayout(tall, boxes, routes, tuple(sorted({*shape.links} - {*routes}))))
            if not plans[-1].unrouted:
                break
    return min(plans, key=lambda plan: len(plan.unrouted))


def _grids(shape: GroundShape, width: int, height: int) -> list[Cell]:
    """The roomiest grids that fit, each as its numbers of columns and rows."""
    count, sites = len(shape.sites), shape.sites
    hinted = len({s.column for s in sites} - {None}), len({s.row for s in sites} - {None})
    fitting = [
        (columns, rows)
        for columns in range(1, min(count, (width + 1) // (_NARROWEST + 1)) + 1)
        for rows in range(ceil(count / columns), min(count, height // _LOWEST) + 1)
    ]

    def roominess(grid: Cell) -> float:
        box = Region(0, 0, width // grid[0] - 2, height // grid[1])
        return sum(_comfort(site, box) for site in sites) + (count if grid == hinted else 0)

    snug = [(c, r) for c, r in fitting if r <= ceil(count / c) + 1 or (c, r) == hinted]
    return sorted(snug, key=roominess, reverse=True)[:_GRIDS]


def _comfort(site: Site, box: Region) -> float:
    """A score for a box's size: about 1 if everyone in it has a line, and more if it is larger."""
    wide, tall = box.width - 2, box.height - 2
    breadth = min(1, wide / 22) ** 1.3 + min(max(0, wide - 22), 14) / 80
    depth = min(1, tall / site.load) ** 0.8 + min(max(0, tall - site.load), 10) / 16
    return float(breadth * depth)


def _boxes(
    shape: GroundShape, cells: Sequence[Cell], width: int, height: int
) -> tuple[Region, ...]:
    """The box of each zone, given its cell in the grid."""
    used = [sorted({cell[axis] for cell in cells}) for axis in (0, 1)]
    cells = [(used[0].index(x), used[1].index(y)) for x, y in cells]
    spans = list(_column_spans(shape, cells, width))
    bands = list(_row_spans(shape, cells, height))
    boxes = []
    for site, (column, row) in zip(shape.sites, cells, strict=True):
        levels = sorted({s.height for s, c in zip(shape.sites, cells, strict=True) if c[1] == row})
        (top, tall), steps = bands[row], len(levels) - 1
        # Within a row, each level stands a step above the last.
        step = min(4, max(1, tall * 2 // 5 // steps), max(0, tall - 4) // steps) if steps else 0
        rank = levels.index(site.height)
        tall -= rank * step
        load = max(s.load for s in shape.sites if s.height == site.height)
        sunk = min((steps - rank) * step, max(tall - 2 * load - 5, tall >= 8))
        boxes.append(Region(spans[column][0], top + sunk, spans[column][1], tall - sunk))
    for zone in sorted(range(len(boxes)), key=lambda zone: -shape.sites[zone].load):
        boxes[zone] = _grow_box(shape, boxes, zone)
    return tuple(boxes)


def _column_spans(
    shape: GroundShape, cells: Sequence[Cell], width: int
) -> Iterator[tuple[int, int]]:
    """The left edge and the width of each column of the grid."""
    count = max(x for x, _ in cells) + 1
    share = width // count
    if share < 17:
        gap = 1
    elif share < 22:
        gap = 2
    elif share < 36:
        gap = 3
    else:
        gap = 5
    gaps = [gap] * (count - 1)
    for a, b in shape.links:
        if shape.sites[a].height != shape.sites[b].height and abs(cells[a][0] - cells[b][0]) == 1:
            # Room for a ladder, and for its label.
            left = min(cells[a][0], cells[b][0])
            if share >= 36:
                gaps[left] = 10
            elif share > 17:
                gaps[left] = 3
    room = min(width - sum(gaps) - (2 if share >= 36 else 0), count * _WIDEST)
    titles = [
        max(s.title for s, cell in zip(shape.sites, cells, strict=True) if cell[0] == column)
        for column in range(count)
    ]
    weights = [min(max(title, 12), 22) if share < 28 else 1 for title in titles]
    widths = [_NARROWEST + more for more in shares(weights, room - count * _NARROWEST)]
    x = (width - room - sum(gaps)) // 2
    for wide, after in zip(widths, [*gaps, 0], strict=True):
        yield x, wide
        x += wide + after


def _row_spans(shape: GroundShape, cells: Sequence[Cell], height: int) -> Iterator[tuple[int, int]]:
    """The top edge and the height of each row of the grid."""
    count = max(y for _, y in cells) + 1
    share = height // count
    gap, margin = (share >= 6) + (share >= 11), int(share >= 12)
    room = min(height - gap * (count - 1) - 2 * margin, count * _TALLEST)
    loads = [
        max(s.load for s, cell in zip(shape.sites, cells, strict=True) if cell[1] == row)
        for row in range(count)
    ]
    y = margin
    for more in shares([load + 3 for load in loads], room - count * _LOWEST):
        yield y, _LOWEST + more
        y += _LOWEST + more + gap


def _grow_box(shape: GroundShape, boxes: Sequence[Region], zone: int) -> Region:
    """The zone's box, extended into empty space above or below as far as the heights allow."""
    box, site = boxes[zone], shape.sites[zone]
    wanted, step = 2 * site.load + 4, 3 if box.height > 5 else 1
    stack = [other for other in boxes if other.x == box.x and other != box]
    pairs = list(zip(shape.sites, boxes, strict=True))
    lowest = min(
        max(other.bottom for other in boxes),
        *(other.y - 1 for other in stack if other.y > box.y),
        *(other.bottom - step for s, other in pairs if s.height < site.height),
        box.y + wanted,
    )
    highest = max(
        min(other.y for other in boxes),
        *(other.bottom + 1 for other in stack if other.y < box.y),
        *(other.y + 1 for s, other in pairs if s.height > site.height),
        max(box.bottom, lowest) - wanted,
    )
    top, bottom = min(box.y, highest), max(box.bottom, lowest)
    return Region(box.x, top, box.width, bottom - top)
