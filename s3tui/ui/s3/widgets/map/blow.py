"""The announced blow, drawn as an arrow from the foe, along its move, to its target."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush

from textual.geometry import Region

from s3tui.systems.s3.combat.road import DIRECTIONS
from s3tui.ui.layout.routes import LinkRoute, Point, direction
from s3tui.ui.s3.description.next_turn import NextTurn
from s3tui.ui.text import CINNABAR
from s3tui.ui.widgets.canvas import Canvas

_STYLE = f"bold {CINNABAR}"
_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
_HEADS = {_LEFT: "◀", _RIGHT: "▶", _UP: "▲", _DOWN: "▼"}
_JOINTS = {
    frozenset({_LEFT, _RIGHT}): "━",
    frozenset({_UP, _DOWN}): "┃",
    frozenset({_RIGHT, _DOWN}): "┏",
    frozenset({_LEFT, _DOWN}): "┓",
    frozenset({_RIGHT, _UP}): "┗",
    frozenset({_LEFT, _UP}): "┛",
}
_BEND = 3
"""What a corner costs a line, in cells of length."""
_BEHIND = 20
"""What it costs a line to pass behind one cell of a word or a figure."""
_HEAD_EVERY = 8
"""A long line repeats its head this often, so that it reads as an arrow without colour."""

_End = tuple[Point, Point]
"""A cell at which a line may end, and the cell next to it that the line points at."""


def paint_blow(canvas: Canvas, turn: NextTurn, way: LinkRoute = ()) -> None:
    """Draws the arrow of an announced turn. `way` is the drawn link that its move follows."""
    if turn.actor not in canvas.captions:
        return
    starts = _beside(canvas.captions[turn.actor])
    aimed = turn.target in canvas.captions and turn.target != turn.actor
    ends = _beside(canvas.captions[turn.target]) if aimed else ()
    figures = (area for area, pick in canvas.picks if pick.fighters or pick.exit)
    obstacles, size = (*canvas.written, *figures), (canvas.width, canvas.height)
    if turn.destination in DIRECTIONS and not (way or ends):
        # An arrow would seem to be aimed at the next rider on the road.
        ahead = DIRECTIONS[turn.destination] > 0
        canvas.put(*starts[0 if ahead else 1][0], "»" if ahead else "«", _STYLE)
        return
    if not way:
        cells = _route(starts, ends, obstacles, size)
    else:
        to_door = _route(starts, ((way[0], way[1]),), obstacles, size)
        onward = _route(((way[-1], way[-2]),), ends, obstacles, size)
        cells = (*(to_door or way[:2]), *way[2:], *onward[2:])
        if not onward:
            cells += (_beyond(way[-2], way[-1]),)
    _paint_line(canvas, cells, _cells_of(obstacles))


def _beside(caption: Region) -> tuple[_End, ...]:
    """Returns the cells to the right and the left of a fighter's name, as ends of a line."""
    x, right, y = caption.x, caption.right, caption.y
    return ((right, y), (right - 1, y)), ((x - 1, y), (x, y))


@lru_cache(maxsize=8)
def _cells_of(areas: tuple[Region, ...]) -> frozenset[Point]:
    """Returns every cell of the areas."""
    return frozenset((x, y) for area in areas for y in area.line_range for x in area.column_range)


def _beyond(start: Point, end: Point) -> Point:
    """Returns the cell that follows `end` in a straight line from `start`."""
    return 2 * end[0] - start[0], 2 * end[1] - start[1]


def _paint_line(canvas: Canvas, cells: Sequence[Point], taken: frozenset[Point]) -> None:
    """Paints an arrow behind the taken cells. Its first and last cells only give a direction."""
    last = len(cells) - 2
    for index in range(1, last + 1):
        if (cell := cells[index]) in taken:
            continue
        back, on = direction(cell, cells[index - 1]), direction(cell, cells[index + 1])
        straight = _beyond(cells[index - 1], cell) == cells[index + 1]
        if index == last or (straight and (last - index) % _HEAD_EVERY == 0) or back == on:
            canvas.put(*cell, _HEADS[on], _STYLE)
        else:
            canvas.put(*cell, _JOINTS[frozenset({back, on})], _STYLE)


@lru_cache(maxsize=64)
def _route(
    starts: tuple[_End, ...], ends: tuple[_End, ...], obstacles: tuple[Region, ...], size: Point
) -> tuple[Point, ...]:
    """Returns a short line round the obstacles, with the cell that each end points at.

    It passes behind an obstacle only where there is no short way round.
    """
    taken = _cells_of(obstacles)
    goals = dict(ends)
    heap: list[tuple[int, int, Point, Point]] = []
    came: dict[Point, Point] = {}

    def push(cost: int, cell: Point, origin: Point) -> None:
        """Queues a step into the cell, unless that is off the canvas or already reached."""
        x, y = cell
        if 0 <= x < size[0] and 0 <= y < size[1] and cell not in came:
            cost += _BEHIND if cell in taken else 0
            left = min(abs(x - p) + abs(y - q) for p, q in goals)
            heappush(heap, (cost + left, -cost, cell, origin))

    for cell, origin in starts if goals else ():
        push(0, cell, origin)
    while heap:
        _, cost, cell, origin = heappop(heap)
        if cell in came:
            continue
        came[cell] = origin
        if cell in goals:
            line = [goals[cell], cell]
            while (line[-1], came[line[-1]]) not in starts:
                line.append(came[line[-1]])
            return came[line[-1]], *reversed(line)
        for dx, dy in _HEADS:
            ahead = cell[0] + dx, cell[1] + dy
            price = 1 if ahead == _beyond(origin, cell) else 1 + _BEND
            # A head reads best at the end of a straight piece.
            if ahead in goals and goals[ahead] != _beyond(cell, ahead):
                price += 2 * _BEND
            # A head on the left of a name could be taken for the sign of whoever acts.
            if goals.get(ahead) == (ahead[0] + 1, ahead[1]):
                price += 3 * _BEND
            if ahead != origin:
                push(price - cost, ahead, cell)
    return ()
