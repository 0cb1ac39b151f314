"""Tables and plots in characters."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace
from rich.cells import cell_len

from s3tui.arena.report import ArenaReport
from s3tui.arena.views.chapters import chapters
from s3tui.arena.views.figures import MARK, FigureLine, FigureTable
from s3tui.arena.views.highlights import what_stands_out
from s3tui.arena.views.overview import headline, overview
from s3tui.engine.wrapping import wrap

LEAST_PLOT, MOST_PLOT = 11, 41
LEAST_WORDS = 8
"""The narrowest that a column of words is made, so that a table fits."""
_PLAIN = str.maketrans("●━│·█▌═", "o=|.#|=")


def text(report: ArenaReport, width: int = 80, ascii_only: bool = False) -> str:
    """The whole report as text. The overview comes last, where a terminal leaves it in sight."""
    lead = list(what_stands_out(report))
    first, *rest = overview(report)
    lines = []
    for table in (*lead, *chapters(report), replace(first, chapter=headline(report)), *rest):
        if table.chapter:
            lines += ["", *hanging(table.chapter, width, "══ ", "   ")]
        lines += ["", *hanging(table.title, width, "", "  "), *drawn(table, width)]
        for sentence in (*table.sentences, *table.notes):
            lines += hanging(sentence, width, "  ", "    ")
        lines += [f"    {line}" for line in table.listing.splitlines()]
    if any(row.standouts for row in report.pairings):
        lines += ["", "What stands out is at the top of this report."]
    whole = "\n".join(lines[1:])
    return plain(whole) if ascii_only else whole


def plain(text: str) -> str:
    """The text with the glyphs of plots and bars replaced by ASCII."""
    return text.translate(_PLAIN)


def hanging(text: str, width: int, first: str, later: str) -> list[str]:
    """Lines of fewer than `width` cells, which begin with `first` and then with `later`."""
    top, *rest = wrap(text, width - 1 - len(later))
    return [first + top, *(later + line for line in rest)]


def is_marked_row(row: str) -> bool:
    """Whether a line of the text is a row with a figure out of range. No name begins a line."""
    return row.startswith(MARK)


def drawn(table: FigureTable, width: int) -> Iterator[str]:
    """Yields a table's heading and rows as text. The plot takes any room that is left."""
    if not table.lines:
        return
    rows = [table.columns, *(line.cells for line in table.lines)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    available = width - 2 * len(widths) - 1
    widths = _narrowed(widths, table.words, available)
    room = min(MOST_PLOT, available - sum(widths) - 2)
    if room % 2 == 0:
        room -= 1  # so that the middle of the axis is a cell
    plots = [""] * len(rows)
    if table.plot and room >= LEAST_PLOT:
        plots = [_axis(table, room), *(plot(table, line, room) for line in table.lines)]
    margins = ["  ", *(f"{MARK} " if line.marked else "  " for line in table.lines)]
    for row, picture, margin in zip(rows, plots, margins, strict=True):
        top, *rest = _wrapped_row(row, widths, table.words)
        yield f"{margin}{top}  {picture}".rstrip()
        yield from (f"  {line}".rstrip() for line in rest)


def _narrowed(widths: list[int], words: int, most: int) -> list[int]:
    """The widths, with the widest of the first `words` cut until all add up to `most`.

    None is cut below `LEAST_WORDS`, so the total may stay too large.
    """
    cut = list(widths)
    while words and sum(cut) > most and (widest := max(cut[:words])) > LEAST_WORDS:
        cut[cut.index(widest)] -= 1
    return cut


def _wrapped_row(row: tuple[str, ...], widths: list[int], words: int) -> Iterator[str]:
    """Yields the lines of one row. A cell that is too wide goes on below, indented."""
    columns = [
        hanging(cell, wide + 1, "", " ") if cell_len(cell) > wide else [cell]
        for cell, wide in zip(row, widths, strict=True)
    ]
    for parts in zip_longest(*columns, fillvalue=""):
        cells = []
        for index, (part, wide) in enumerate(zip(parts, widths, strict=True)):
            gap = " " * (wide - cell_len(part))
            cells.append(part + gap if index < words else gap + part)
        yield "  ".join(cells)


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
