"""Giving each zone a cell of a grid: linked ones together, and high ones above low ones."""

from functools import lru_cache
from itertools import combinations, product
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
    """The width of its heading."""
    load: int
    """How many lines its fighters are likely to need."""
    column: int | None = None
    row: int | None = None


class Shape(NamedTuple):
    """A ground, with its zones known by their order."""

    sites: tuple[Site, ...]
    links: tuple[tuple[int, int], ...]
    start: int = 0
    """Where the heroes begin."""


@lru_cache(maxsize=256)
def arranged(shape: Shape, columns: int, rows: int) -> tuple[float, tuple[Cell, ...]]:
    """How awkward the best arrangement found is, and each zone's cell in it."""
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


def _walk(shape: Shape, rng: Random, start: int) -> list[int]:
    """The zones, depth first."""
    order, stack = [], [*range(len(shape.sites)), start]
    while stack:
        if (zone := stack.pop()) not in order:
            order.append(zone)
            near = [a + b - zone for a, b in shape.links if zone in (a, b)]
            stack += rng.sample(near, len(near))
    return order


def _improve(shape: Shape, cells: list[Cell], rows: int) -> float:
    """Swaps cells for as long as that helps, and gives the cost that is left."""
    sites, count = shape.sites, len(shape.sites)
    linked = {frozenset(link) for link in shape.links}
    ties: list[list[tuple[int, bool]]] = [[] for _ in cells]
    for a, b in product(range(count), repeat=2):
        link = frozenset((a, b)) in linked
        hinted = sites[a][3:] != (None, None) != sites[b][3:]
        if a != b and (link or hinted or sites[a].height != sites[b].height):
            ties[a].append((b, link))

    def strain(zone: int, share: float = 1.0) -> float:
        if zone >= count:
            return 0.0
        (x, y), site = cells[zone], sites[zone]
        pairs = sum(_cost(site, sites[b], cells[zone], cells[b], link) for b, link in ties[zone])
        # The story reads from the left, and what is level lies low.
        return pairs * share + 0.1 * x * (zone == shape.start) + 0.03 * (rows - 1 - y)

    improved = True
    while improved:
        improved = False
        for a, b in combinations(range(len(cells)), 2):
            if a >= count:
                break
            twice = [link for other, link in ties[a] if other == b]
            before = strain(a) + strain(b)
            before -= sum(_cost(sites[a], sites[b], cells[a], cells[b], link) for link in twice)
            cells[a], cells[b] = cells[b], cells[a]
            after = strain(a) + strain(b)
            after -= sum(_cost(sites[a], sites[b], cells[a], cells[b], link) for link in twice)
            if after < before - 1e-9:
                improved = True
            else:
                cells[a], cells[b] = cells[b], cells[a]
    return sum(strain(zone, 0.5) for zone in range(count))


def _cost(a: Site, b: Site, here: Cell, there: Cell, link: bool) -> float:
    across, down, rise = there[0] - here[0], there[1] - here[1], b.height - a.height
    if rise * down > 0:
        return 1e6
    cost = 0.0
    if link:
        far = abs(across) + abs(down) - 1
        diagonal = abs(across) == abs(down) == 1
        cost = (0.4 if rise else 1.5) if diagonal else 2.0 * far
        # A level way up the screen could be taken for a climb.
        cost += 0.2 * (not down) if rise else 0.8 * bool(down)
    if a.column is not None and b.column is not None:
        cost += _HINT * abs(_sign(b.column - a.column) - _sign(across))
    if a.row is not None and b.row is not None:
        cost += _HINT * abs(_sign(b.row - a.row) - _sign(down))
    return cost


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
