"""A board: panels of cards, each with its tracks and notes."""

from rich.cells import cell_len
from textual.content import Content

from s3tui.engine.display import Board, Card, Panel, Track
from s3tui.ui import text
from s3tui.ui.text import BRASS, FAINT, SIDE_MARKS, SIDE_STYLES, joined, line, plain, wrapped
from s3tui.ui.widgets.drawing import Scenery
from s3tui.ui.widgets.frames import abreast, box, edge, shares, shortened

_NARROWEST = 24


def _track(track: Track, style: str, gauge: int) -> Content:
    """Returns a track's label and value, with a bar of up to `gauge` cells between them."""
    figure = f"{track.value}/{track.most}" if track.most else str(track.value)
    drawn = text.bar(track.value, track.most, min(gauge, track.most), style) + " "
    return line((f"{track.label} ", FAINT), drawn if track.most > 1 and gauge else "", figure)


def _title(card: Card, acting: bool) -> Content:
    """Returns a card's title, marked with its side or as acting, and struck through if out."""
    style = f"strike {FAINT}" if card.out else f"bold {SIDE_STYLES[card.side]}"
    mark = ("▶", f"bold {BRASS}") if acting else (SIDE_MARKS[card.side], SIDE_STYLES[card.side])
    return line(mark, " ", (card.title, style), (" (out)" if card.out else "", FAINT))


def _card(card: Card, acting: bool, width: int, detail: int) -> list[Content]:
    """A card's lines. `detail` 3 gives each part a line, less packs them, and 0 drops notes."""
    tracks = [
        _track(t, SIDE_STYLES[card.side] or BRASS, 10 if detail > 1 else 0) for t in card.tracks
    ]
    rows = [_title(card, acting)]
    for track in tracks:
        if detail < 3 and rows[-1].cell_length + 2 + track.cell_length <= width:
            rows[-1] = joined("  ", [rows[-1], track])
        else:
            rows.append(line("  ", track))
    notes: list[str] = []
    for note in card.notes if detail else ():
        if detail < 3 and notes and cell_len(both := f"{notes[-1]} · {note}") <= width - 2:
            notes[-1] = both
        else:
            notes.append(note)
    return rows + [line("  ", row) for note in notes for row in wrapped(note, width - 2, FAINT)]


def board_in_full(board: Board) -> list[Content]:
    """Returns the board's headline, its prose and every panel's cards in full, as lines."""
    rows = [plain(board.headline, "bold"), plain(board.prose)]
    for panel in board.panels:
        rows += [Content(), plain(panel.title, f"bold {BRASS}")]
        rows += [row for card in panel.cards for row in _card(card, False, 66, 3)]
    return rows


class BoardCards(Scenery):
    board = Board("")
    _actor: int | None = None

    def show(self, board: Board, actor: int | None) -> None:
        """Redraws the board if it or the acting character has changed."""
        if (board, actor) != (self.board, self._actor):
            self.board, self._actor = board, actor
            self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns as much of the board's prose as fits, above its panels side by side."""
        prose = wrapped(self.board.prose, width - 2, "italic") if self.board.prose else []
        panels = self.board.panels
        across = max(1, width // _NARROWEST)
        shelves = [panels[start : start + across] for start in range(0, len(panels), across)]
        drawn: list[Content] = []
        for number, shelf in enumerate(shelves):
            room = (height - len(drawn) - bool(prose)) // (len(shelves) - number)
            drawn += self._shelf(shelf, width, max(1, room - 2))
        room = height - len(drawn)
        return [row.pad_left(1) for row in shortened(prose, room) if room > 0] + drawn

    def _shelf(self, panels: tuple[Panel, ...], width: int, height: int) -> list[Content]:
        """Draws panels side by side, in the most detail that fits the height."""
        even = [1] * len(panels)
        crowded = [3 + len(panel.cards) for panel in panels]
        tries = [(2, even), (1, even), (0, even), (0, crowded)]
        if height > 10:
            tries.insert(0, (3, even))
        for detail, weights in tries:
            widths = shares(weights, width)
            contents = [self._panel(p, w - 3, detail) for p, w in zip(panels, widths, strict=True)]
            if max(map(len, contents)) <= height:
                break
        contents = [shortened(rows, height) for rows in contents]
        tallest = max(map(len, contents))
        boxes = [
            box(edge("╭╮", (p.title, f"bold {BRASS}"), "", w), rows, edge("╰╯", "", "", w), tallest)
            for p, rows, w in zip(panels, contents, widths, strict=True)
        ]
        return abreast(boxes, "")

    def _is_acting(self, card: Card) -> bool:
        """Whether this is the card of the character who is deciding now."""
        return self._actor is not None and card.actor == self._actor

    def _panel(self, panel: Panel, width: int, detail: int) -> list[Content]:
        """Returns the lines of all the panel's cards, at this width and level of detail."""
        return [
            row for card in panel.cards for row in _card(card, self._is_acting(card), width, detail)
        ]
