"""Finding a line for each link, round the boxes and across as few other lines as may be."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

Point = tuple[int, int]
LinkRoute = tuple[Point, ...]
"""The cells of a link's line, from one box's border to the other's."""
_Step = tuple[Point, Point]
"""A cell, and the direction in which it was entered."""

_BEND, _CROSSING, _OFF_FLOOR = 3, 14, 5
_TWO_TOP_DOORS = 18
"""The width from which a second door on top of a box leaves room for its title."""
_DETOUR = 70
"""A line that costs this much more than the straight way would confuse, and is not drawn."""


class Box(NamedTuple):
    """A rectangle of cells, with its border."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column to the right of the box."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first line below the box."""
        return self.y + self.height


def direction(start: Point, end: Point) -> Point:
    """Returns the (x, y) offset from one cell of a route to the next."""
    return end[0] - start[0], end[1] - start[1]


def route_links(
    boxes: Sequence[Box], links: Iterable[tuple[int, int, bool]], width: int, height: int
) -> dict[tuple[int, int], LinkRoute]:
    """Finds a route for each link, and leaves out the links that have no room.

    A link is the indexes of two boxes, and whether they are at the same height.
    """
    free = {(x, y) for x in range(width) for y in range(height)}
    for box in boxes:
        free -= {(x, y) for x in range(box.x, box.right) for y in range(box.y, box.bottom)}
    ports = [_ports(box) for box in boxes]
    lanes: dict[Point, bool] = {}
    """The cells that a line runs straight through, and whether it does so sideways."""
    routes = {}
    for a, b, level in sorted(links, key=lambda link: _distance(boxes[link[0]], boxes[link[1]])):
        limit = _distance(boxes[a], boxes[b]) + _DETOUR
        # A level way is better straight than at floor level.
        most = _OFF_FLOOR * (1 if level else 4)
        ends = [{at: (way, min(c, most)) for at, (way, c) in ports[n].items()} for n in (a, b)]
        if route := _search(ends[0], ends[1], boxes[b], free, lanes, limit):
            routes[a, b] = route
            del ports[a][route[0]], ports[b][route[-1]]
            for (before, cell), (_, after) in pairwise(pairwise(route)):
                if cell in lanes or (before[0] != after[0] and before[1] != after[1]):
                    free.discard(cell)
                lanes[cell] = before[1] == after[1]
    return routes


def _distance(a: Box, b: Box) -> int:
    """The gap between two boxes, as columns plus rows."""
    return max(0, a.x - b.right, b.x - a.right) + max(0, a.y - b.bottom, b.y - a.bottom)


def _ports(box: Box) -> dict[Point, tuple[Point, int]]:
    """The border cells where a line may leave, each with a direction and a cost.

    Doors are cheapest at floor level.
    """
    floor, ports = box.bottom - 1, {}
    for y in range(box.y + 1, floor):
        cost = (floor - 1 - y) * _OFF_FLOOR
        ports[box.x, y], ports[box.right - 1, y] = ((-1, 0), cost), ((1, 0), cost)
    # The left of the top and the bottom is kept for words.
    for cost, x in enumerate((box.right - 3, box.right - 5)):
        ports[x, box.y], ports[x, floor] = ((0, -1), 3 + 2 * cost), ((0, 1), 3 + 2 * cost)
    if box.width < _TWO_TOP_DOORS:
        del ports[box.right - 5, box.y]
    return ports


def _search(
    starts: dict[Point, tuple[Point, int]],
    ends: dict[Point, tuple[Point, int]],
    goal: Box,
    free: set[Point],
    lanes: dict[Point, bool],
    limit: int,
) -> LinkRoute | None:
    """The cheapest route from a start to an end by A*, or None if all cost more than `limit`."""
    heap: list[tuple[int, int, _Step, _Step | None]] = []
    came: dict[_Step, _Step | None] = {}
    left, top, right, bottom = goal.x, goal.y, goal.right - 1, goal.bottom - 1

    def push(cost: int, step: _Step, origin: _Step | None) -> None:
        x, y = step[0]
        guess = cost + max(0, left - x, x - right) + max(0, top - y, y - bottom)
        if guess <= limit and step not in came:
            heappush(heap, (guess, -cost, step, origin))

    for cell, (way, cost) in starts.items():
        push(cost, (cell, way), None)
    while heap:
        _, cost, step, origin = heappop(heap)
        if step in came:
            continue
        came[step] = origin
        cell, (dx, dy) = step
        if cell in ends:
            route = [cell]
            while origin:
                route.append(origin[0])
                origin = came[origin]
            return tuple(reversed(route))
        turns = [] if origin is None or cell in lanes else [(dy, dx), (-dy, -dx)]
        for way in ((dx, dy), *turns):
            ahead = cell[0] + way[0], cell[1] + way[1]
            price = 1 - cost + (0 if way == (dx, dy) else _BEND)
            if ahead in ends and ends[ahead][0] == (-way[0], -way[1]):
                push(price + ends[ahead][1], (ahead, way), step)
            elif ahead in free and lanes.get(ahead) != bool(way[0]):
                push(price + (_CROSSING if ahead in lanes else 0), (ahead, way), step)
    return None
