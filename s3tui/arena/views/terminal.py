"""Tables and plots in characters."""

from collections.abc import Iterator
from textwrap import wrap

from msgspec.structs import replace
from rich.cells import cell_len

from s3tui.arena.report import ArenaReport
from s3tui.arena.views.chapters import chapters
from s3tui.arena.views.figures import FigureLine, FigureTable
from s3tui.arena.views.overview import headline, overview

LEAST_PLOT, MOST_PLOT = 11, 41
_PLAIN = str.maketrans("●━│·█▌═", "o=|.#|=")


def text(report: ArenaReport, width: int = 80, ascii_only: bool = False) -> str:
    """The whole report as text. The overview comes last, where a terminal leaves it in sight."""
    first, *rest = overview(report)
    lines = []
    for table in (*chapters(report), replace(first, chapter=headline(report)), *rest):
        if table.chapter:
            lines += ["", f"══ {table.chapter}"]
        lines += ["", table.title, *drawn(table, width)]
        for note in table.notes:
            lines += wrap(note, width - 1, initial_indent="  ", subsequent_indent="    ")
        lines += [f"    {line}" for line in table.listing.splitlines()]
    whole = "\n".join(lines[1:])
    return plain(whole) if ascii_only else whole


def plain(text: str) -> str:
    """The text with the glyphs of plots and bars replaced by ASCII."""
    return text.translate(_PLAIN)


def drawn(table: FigureTable, width: int) -> Iterator[str]:
    """Yields a table's heading and rows as text. The plot takes any room that is left."""
    if not table.lines:
        return
    rows = [table.columns, *(line.cells for line in table.lines)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    room = min(MOST_PLOT, width - sum(widths) - 2 * len(widths) - 3)
    if room % 2 == 0:
        room -= 1  # so that the middle of the axis is a cell
    plots = [""] * len(rows)
    if table.plot and room >= LEAST_PLOT:
        plots = [_axis(table, room), *(plot(table, line, room) for line in table.lines)]
    for row, picture in zip(rows, plots, strict=True):
        cells = []
        for index, (cell, wide) in enumerate(zip(row, widths, strict=True)):
            gap = " " * (wide - cell_len(cell))
            cells.append(cell + gap if index < table.words else gap + cell)
        yield "  ".join(["", *cells, picture]).rstrip()


def plot(table: FigureTable, line: FigureLine, room: int) -> str:
    """One row's bar or interval, drawn in at most `room` characters."""
    if line.value is None:
        return ""
    if table.plot == "bar":
        least = 1 if line.value > 0 else 0
        full, half = divmod(max(least, round(2 * room * line.value / table.axis[1])), 2)
        return "█" * full + ("▌" if half else "")

    def cell(value: float) -> int:
        """The index of the character at which a value lies on the axis."""
        return round(table.place(value) * (room - 1))

    cells = ["·"] * room
    cells[room // 2] = "│"
    if line.ci95:
        for index in range(cell(line.ci95[0]), cell(line.ci95[1]) + 1):
            cells[index] = "━"
    cells[cell(line.value)] = "●"
    return "".join(cells)


def progress_bar(done: int, most: int, room: int) -> str:
    """A bar of `room` characters, filled in the proportion of `done` to `most`."""
    filled = room * done // max(1, most)
    return "█" * filled + "·" * (room - filled)


def _axis(table: FigureTable, room: int) -> str:
    """The labels of a plot's two ends and middle, spread over `room` characters."""
    left, middle, right = table.marks
    centred = middle.center(room)
    return left + centred[len(left) : room - len(right)] + right
