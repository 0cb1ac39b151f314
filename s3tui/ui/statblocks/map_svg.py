"""A stat block's map as inline SVG. The handout's style sheet gives it its look."""

from collections.abc import Iterator
from html import escape

from rich.cells import cell_len

from s3tui.engine.blocks import Map
from s3tui.engine.text import single_spaced
from s3tui.ui.layout.routes import Box, Point
from s3tui.ui.statblocks.map_plan import Caption, Path, plan_map

_COLUMNS = 104
_CELL_WIDTH, _CELL_HEIGHT = 7, 15
_BASELINE = 4
"""How far below the middle of a cell its text stands."""
_CAPITAL = 3
"""How much wider than a cell a capital letter is taken to be."""
_ARROW = 9


def map_html(ground: Map) -> str:
    """Returns a figure that holds the drawing and its key."""
    plan = plan_map(ground, _COLUMNS)
    shapes = [shape for path in plan.paths for shape in _path(path)]
    for box, captions in zip(plan.boxes, plan.captions, strict=True):
        shapes += _box(box, captions)
    width, height = plan.width * _CELL_WIDTH, plan.height * _CELL_HEIGHT
    size = f'viewBox="0 0 {width} {height}" style="width:{plan.width / _COLUMNS:.0%}"'
    svg = f'<svg role="img" aria-label="Map" {size}>{"".join(shapes)}</svg>'
    key = "<br>".join(escape(single_spaced(note)) for note in plan.notes)
    return f"<figure>{svg}<figcaption>{key}</figcaption></figure>"


def _centre(cell: Point) -> tuple[float, float]:
    """Returns the middle of a cell in the drawing's units."""
    return (cell[0] + 0.5) * _CELL_WIDTH, (cell[1] + 0.5) * _CELL_HEIGHT


def _box(box: Box, captions: list[Caption]) -> Iterator[str]:
    """Yields a place's outline and its lines of text, which are squeezed if they may not fit."""
    left, top = _centre((box.x, box.y))
    size = f'width="{(box.width - 1) * _CELL_WIDTH}" height="{(box.height - 1) * _CELL_HEIGHT}"'
    yield f'<rect x="{left}" y="{top}" {size} rx="7"/>'
    for row, caption in enumerate(captions, box.y + 1):
        x, y = _centre((box.x + 1, row))
        text = caption.text
        if caption.kind == "occupant":
            yield f'<text class="mark" x="{x + 6}" y="{y + _BASELINE}">{text[0]}</text>'
            x, text = x + 2 * _CELL_WIDTH, text[2:]
        place = f'x="{x + 2}" y="{y + _BASELINE}"'
        room = left + (box.width - 2) * _CELL_WIDTH - x
        if cell_len(text) * _CELL_WIDTH + sum(map(str.isupper, text)) * _CAPITAL > room:
            place += f' textLength="{room}" lengthAdjust="spacingAndGlyphs"'
        yield f'<text class="{caption.kind}" {place}>{escape(text)}</text>'


def _path(path: Path) -> Iterator[str]:
    """Yields a link's line, its arrow if it is one-way, and its label."""
    link, corners = path.link, list(map(_centre, path.route))
    points = " ".join(f"{x},{y}" for x, y in corners)
    if link.closed:
        yield f'<polyline class="closed" points="{points}"/>'
    else:
        # A white line within a black one makes a road.
        yield f'<polyline points="{points}"/><polyline class="road" points="{points}"/>'
    if link.one_way:
        (x, y), (before, last) = corners[-1], path.route[-2:]
        dx, dy = (last[0] - before[0]) * _ARROW, (last[1] - before[1]) * _ARROW
        back_x, back_y = x - 1.5 * dx, y - 1.5 * dy
        wings = f"{back_x + dy},{back_y + dx} {back_x - dy},{back_y - dx}"
        yield f'<polygon points="{x},{y} {wings}"/>'
    if path.label_at:
        x, y = _centre(path.label_at)
        x += (cell_len(link.label) - 1) * _CELL_WIDTH / 2
        yield f'<text class="label" x="{x}" y="{y + _BASELINE}">{escape(link.label)}</text>'
