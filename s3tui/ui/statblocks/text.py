"""A stat block as lines of a given width, with its map drawn in characters."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from s3tui.engine.blocks import INDENT, Line, Map, StatBlock
from s3tui.engine.text import single_spaced
from s3tui.engine.wrapping import wrap
from s3tui.ui.layout.routes import Point, direction
from s3tui.ui.statblocks.map_plan import Path, plan_map

ASCII = str.maketrans("─│╭╮╰╯├┤┬┴┼┄┆▸◂▾▴▲◆✕×○⚠·—’‘“”", "-|+++++++++.:><v^^@xxo!--''\"\"")
"""Stand-ins for the marks that a block uses, for a terminal that has only ASCII."""
_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
_CORNERS = {(1, 1): "╭", (-1, 1): "╮", (1, -1): "╰", (-1, -1): "╯"}
_DOORS = {_RIGHT: "├", _LEFT: "┤", _DOWN: "┬", _UP: "┴"}
_ARROWS = {_RIGHT: "▸", _LEFT: "◂", _DOWN: "▾", _UP: "▴"}
_MOST_INDENT = 3
"""A line is indented by at most this fraction of the width, so that deep rows stay readable."""
_NESTING = 3 * len(INDENT)
"""The cells that are kept free beside a map, which may be in a nested block."""


class TextRow(NamedTuple):
    """One row of the screen. Its label, text and note can each be given a style."""

    kind: str
    indent: int
    label: str
    text: str
    note: str

    def __str__(self) -> str:
        return f"{' ' * self.indent}{self.label}{self.text}{self.note}".rstrip()


def text_rows(block: StatBlock, width: int) -> list[TextRow]:
    """Returns the block and its map as rows of at most `width` cells."""

    def draw(ground: Map) -> list[str]:
        return ["", *map_lines(ground, width if ground is block.map else width - _NESTING)]

    return [row for line in block.outline(draw) for row in _wrapped(line, width)]


def _wrapped(line: Line, width: int) -> Iterator[TextRow]:
    """Yields the rows of one line. Those after a row's first are indented further."""
    indent = min(len(INDENT) * line.depth, width // _MOST_INDENT)
    if line.kind in ("map", "blank"):
        yield TextRow(line.kind, indent, "", line.text, "")
        return
    tidy = Line(line.kind, 0, *map(single_spaced, (line.label, line.text, line.note)))
    label, text, note = tidy.parts()
    whole, hanging = label + text + note, 0 if line.kind == "prose" else 2 * len(INDENT)
    first = wrap(whole, width - indent)[0]
    rest = whole.strip().removeprefix(first).strip()
    end = 0
    for piece in [first, *(wrap(rest, width - indent - hanging) if rest else ())]:
        start = whole.index(piece, end)
        text_at, note_at = (max(0, at - start) for at in (len(label), len(label + text)))
        parts = piece[:text_at], piece[text_at:note_at], piece[note_at:]
        yield TextRow(line.kind, indent + hanging if end else indent, *parts)
        end = start + len(piece)


def map_lines(ground: Map, width: int) -> list[str]:
    """Returns a map as boxes joined by lines, above its key."""
    plan = plan_map(ground, width)
    cells = [[" "] * plan.width for _ in range(plan.height)]
    for box, captions in zip(plan.boxes, plan.captions, strict=True):
        rule = "─" * (box.width - 2)
        cells[box.y][box.x : box.right] = f"╭{rule}╮"
        cells[box.bottom - 1][box.x : box.right] = f"╰{rule}╯"
        for y in range(box.y + 1, box.bottom - 1):
            cells[y][box.x] = cells[y][box.right - 1] = "│"
        for y, caption in enumerate(captions, box.y + 1):
            _write(cells, (box.x + 2, y), caption.text)
    for path in plan.paths:
        _draw_path(cells, path)
    notes = [text for note in plan.notes for text in wrap(note, width)]
    return [*("".join(row).rstrip() for row in cells), *notes]


def _write(cells: list[list[str]], at: Point, text: str) -> None:
    """Puts text in its first cell and empties the others, as its characters may be wide."""
    (x, y), size = at, max(1, cell_len(text))
    cells[y][x : x + size] = [text or " ", *[""] * (size - 1)]


def _draw_path(cells: list[list[str]], path: Path) -> None:
    """Draws a link, with an arrow if it is one-way and a broken line if it is closed."""
    link, route = path.link, path.route
    across, upright = "┄┆" if link.closed else "─│"
    for (before, (x, y)), (_, after) in pairwise(pairwise(route)):
        back, on = direction((x, y), before), direction((x, y), after)
        glyph = _CORNERS.get((back[0] + on[0], back[1] + on[1]), across if on[0] else upright)
        cells[y][x] = glyph if cells[y][x] == " " else "┼"
    for (x, y), beside in (route[:2], route[:-3:-1]):
        cells[y][x] = _DOORS[direction((x, y), beside)]
    if link.one_way:
        x, y = route[-1]
        cells[y][x] = _ARROWS[direction(route[-2], route[-1])]
    if path.label_at:
        _write(cells, path.label_at, link.label)
