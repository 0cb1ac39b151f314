"""One card of a board as lines of text, in more detail or in less."""

from enum import IntEnum

from rich.cells import cell_len
from textual.content import Content

from s3tui.engine.display import Card, Track
from s3tui.ui import text
from s3tui.ui.text import BRASS, FAINT, SIDE_MARKS, SIDE_STYLES, joined, line, wrapped

_GAUGE = 10
"""The most cells in a track's bar."""


class Detail(IntEnum):
    """How much of a card is drawn. Each level takes no fewer lines than the one before."""

    NAMES = 0
    """Only what fits beside the name."""
    STATE = 1
    """The notes too, and every track that is not at zero."""
    SHEET = 2
    """Everything, packed closely."""
    BARS = 3
    """Everything, with a bar for each track."""
    ROOMY = 4
    """Each track and note on a line of its own."""


def card_lines(card: Card, acting: bool, width: int, detail: Detail) -> list[Content]:
    """Returns a card's lines at this width and level of detail."""
    rows = [_title(card, acting)]

    def append_if_it_fits(part: Content) -> bool:
        fits = detail < Detail.ROOMY and rows[-1].cell_length + 2 + part.cell_length <= width
        if fits and part:
            rows[-1] = joined("  ", [rows[-1], part])
        return fits

    for track in card.tracks:
        colour = SIDE_STYLES[card.side] or BRASS
        drawn = _track(track, colour, with_bar=detail >= Detail.BARS)
        if drawn.cell_length > width - 2:
            drawn = _track(track, colour, with_bar=False)
        needed_from = Detail.STATE if track.value else Detail.SHEET
        if not append_if_it_fits(drawn) and detail >= needed_from:
            rows.append(line("  ", drawn))
    for notes, style, needed_from in (
        (card.notes, "", Detail.STATE),
        (card.sheet, FAINT, Detail.SHEET),
    ):
        if detail < needed_from:
            append_if_it_fits(line((_first_few(notes, width - rows[-1].cell_length - 2), style)))
            continue
        for note in notes if detail is Detail.ROOMY else _packed(notes, width - 2):
            if not append_if_it_fits(line((note, style))):
                rows += [line("  ", row) for row in wrapped(note, width - 2, style)]
    return rows


def _first_few(notes: tuple[str, ...], width: int) -> str:
    """Returns as many of the first notes as fit the width, with "…" if some are left out."""
    whole = " · ".join(notes)
    if cell_len(whole) <= width:
        return whole
    start = f"{_packed(notes, width - 2)[0]} …" if notes else ""
    return start if cell_len(start) <= width else ""


def _packed(notes: tuple[str, ...], width: int) -> list[str]:
    """Returns the notes joined into as few lines of this width as will hold them."""
    lines: list[str] = []
    for note in notes:
        if lines and cell_len(both := f"{lines[-1]} · {note}") <= width:
            lines[-1] = both
        else:
            lines.append(note)
    return lines


def _track(track: Track, style: str, with_bar: bool) -> Content:
    """Returns a track's label and value, perhaps with a bar between them."""
    figure = f"{track.value}/{track.most}" if track.most else str(track.value)
    bar = text.bar(track.value, track.most, min(_GAUGE, track.most), style) + " "
    return line((f"{track.label} ", FAINT), bar if track.most > 1 and with_bar else "", figure)


def _title(card: Card, acting: bool) -> Content:
    """Returns a card's title, marked with its side or as acting, and struck through if out."""
    style = f"strike {FAINT}" if card.out else f"bold {SIDE_STYLES[card.side]}"
    if acting:
        mark = ("▶", f"bold {BRASS}")
    elif card.actor is None and card.side != "foes":
        mark = ("•", FAINT)
    else:
        mark = (SIDE_MARKS[card.side], SIDE_STYLES[card.side])
    return line(mark, " ", (card.title, style), (" (out)" if card.out else "", FAINT))
