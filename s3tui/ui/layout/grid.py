"""Giving each zone a cell of a grid: linked ones together, and high ones above low ones."""

from functools import cache, lru_cache
from itertools import combinations
from random import Random
from typing import NamedTuple

Cell = tuple[int, int]
"""A column, and a row from the top."""
_STARTS = 5
_HINT = 12.0


class Site(NamedTuple):
    """What the layout needs to know of a zone."""

    height: int
    title: int
    """The width of the zone's heading."""
    load: int
    """How many lines the zone's fighters are likely to need."""
    column: int | None = None
    row: int | None = None


class GroundShape(NamedTuple):
    """The zones and links to be laid out. A zone is identified by its index in `sites`."""

    sites: tuple[Site, ...]
    links: tuple[tuple[int, int], ...]
    start: int = 0
    """The zone where the heroes begin."""
    flows: frozenset[tuple[int, int]] = frozenset()
    """The links with no way back, each from its start."""


@lru_cache(maxsize=256)
def arrange_zones(shape: GroundShape, columns: int, rows: int) -> tuple[float, tuple[Cell, ...]]:
    """Searches for a cheap arrangement on the grid, and returns its cost and each zone's cell."""
    count, rng = len(shape.sites), Random(0)
    grid = [(x, y) for y in reversed(range(rows)) for x in range(columns)]
    found = []
    for attempt in range(_STARTS):
        order = _walk(shape, rng, shape.start if attempt == 0 else rng.randrange(count))
        order.sort(key=lambda zone: shape.sites[zone].height)
        # Filling from the bottom keeps the heights in order. The spare cells come last.
        snake = sorted(grid, key=lambda cell: (-cell[1], cell[0] * (-1) ** (rows - 1 - cell[1])))
        if attempt > 1:
            snake = sorted(rng.sample(grid, count), key=snake.index)
            snake += [cell for cell in grid if cell not in snake]
        cells = [snake[order.index(zone)] for zone in range(count)] + snake[count:]
        found.append((_improve(shape, cells, rows), tuple(cells[:count])))
    return min(found)


def _walk(shape: GroundShape, rng: Random, start: int) -> list[int]:
    """The zones in a random depth-first order from `start`."""
    order, stack = [], [*range(len(shape.sites)), start]
    while stack:
        if (zone := stack.pop()) not in order:
            order.append(zone)
            near = [b if a == zone else a for a, b in shape.links if zone in (a, b)]
            stack += rng.sample(near, len(near))
    return order


def _improve(shape: GroundShape, cells: list[Cell], rows: int) -> float:
    """Swaps `cells` in place while that lowers the cost, and returns the final cost."""
    count = len(shape.sites)
    links = {*shape.links, *((b, a) for a, b in shape.links)}

    @cache
    def pair(a: int, b: int, across: int, down: int) -> float:
        """The cost of zone `b` lying at this offset from zone `a`."""
        flow = ((a, b) in shape.flows) - ((b, a) in shape.flows)
        cost = _cost(shape.sites[a], shape.sites[b], across, down, (a, b) in links)
        # What cannot be undone reads best to the right or downward.
        if flow * across < 0:
            cost += 0.5
        if flow * down < 0:
            cost += 1
        return cost

    def strain(*zones: int) -> float:
        """The cost of these zones' positions, and of every pair that includes one of them."""
        total = 0.0
        for a in zones:
            x, y = cells[a]
            # The story reads from the left, and what is level lies low.
            total += (0.1 * x if a == shape.start else 0.0) + 0.03 * (rows - 1 - y)
            for b, (p, q) in enumerate(cells[:count]):
                if b > a or b not in zones:
                    total += pair(a, b, p - x, q - y)
        return total

    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(len(cells)), 2):
            if a >= count:
                break
            moved = (a, b) if b < count else (a,)
            before = strain(*moved)
            cells[a], cells[b] = cells[b], cells[a]
            if strain(*moved) < before - 1e-6:
                improved = True
            else:
                cells[a], cells[b] = cells[b], cells[a]
    return strain(*range(count))


def _cost(a: Site, b: Site, across: int, down: int, link: bool) -> float:
    """The layout cost of placing `b` `across` columns right of `a` and `down` rows below it."""
    rise = b.height - a.height
    if rise * down > 0:
        return 1e6
    # A busy zone does best with a column to itself.
    cost = 0.0 if across else 0.025 * a.load * b.load
    if link and abs(across) == abs(down) == 1:
        cost += 0.4 if rise else 0.9
    elif link:
        cost += 2.0 * (abs(across) + abs(down) - 1)
        # A level way up the screen could be taken for a climb.
        if down and not rise:
            cost += 0.8
        elif rise and not down:
            cost += 0.2
    if a.column is not None and b.column is not None:
        cost += _HINT * abs(_sign(b.column - a.column) - _sign(across))
    if a.row is not None and b.row is not None:
        cost += _HINT * abs(_sign(b.row - a.row) - _sign(down))
    return cost


def _sign(number: int) -> int:
    """Returns 1 for a positive number, -1 for a negative one, and 0 for zero."""
    return (number > 0) - (number < 0)
