"""A board: the heroes' goal, above panels of cards."""

from textual.content import Content

from s3tui.engine.display import Board, Panel
from s3tui.engine.entries import Side
from s3tui.ui.text import BRASS, FAINT, line, plain, wrapped
from s3tui.ui.widgets.board_cards import Detail, card_lines
from s3tui.ui.widgets.drawing import Scenery
from s3tui.ui.widgets.frames import abreast, box, edge, shares, shortened

_NARROWEST = 24
"""The least width of a panel."""
_GOAL_LINES = 2
_FOR_THE_LOG = 2
"""The extra lines that the board leaves to the log, if that hides only the cards' sheets."""


def board_in_full(board: Board) -> list[Content]:
    """Returns the board's headline, its goal, its prose and every card in full, as lines."""
    rows = [plain(board.headline, "bold"), *map(plain, filter(None, (board.goal, board.prose)))]
    for panel in board.panels:
        rows += [Content(), plain(panel.title, f"bold {BRASS}")]
        rows += [row for card in panel.cards for row in card_lines(card, False, 66, Detail.ROOMY)]
    return rows


def _fullness(panels: list[tuple[Detail, list[Content]]]) -> tuple[Detail, int]:
    """Ranks a layout by its least detail, and then, if it leaves anything out, by its words."""
    least = min(detail for detail, _ in panels)
    words = sum(len(row.plain.split()) for _, rows in panels for row in rows)
    return least, words if least < Detail.SHEET else 0


class BoardCards(Scenery):
    board = Board("")
    _actor: int | None = None
    _viewer: Side = "heroes"

    def show(self, board: Board, actor: int | None, viewer: Side = "heroes") -> None:
        """Redraws the board if it, the acting character or the viewer has changed."""
        if (board, actor, viewer) != (self.board, self._actor, self._viewer):
            self.board, self._actor, self._viewer = board, actor, viewer
            self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the goal and as much of the prose as fits, above the panels side by side."""
        goal = self._goal(width - 2)
        prose = wrapped(self.board.prose, width - 2, "italic") if self.board.prose else []
        panels = self.board.panels
        across = max(1, width // _NARROWEST)
        shelves = [panels[start : start + across] for start in range(0, len(panels), across)]
        drawn: list[Content] = []
        for number, shelf in enumerate(shelves):
            room = (height - len(goal) - len(drawn) - bool(prose)) // (len(shelves) - number)
            drawn += self._shelf(shelf, width, max(1, room - 2))
        room = height - len(goal) - len(drawn)
        above = [*goal, *(shortened(prose, room) if room > 0 else [])]
        return [row.pad_left(1) for row in above] + drawn

    def _goal(self, width: int) -> list[Content]:
        """Returns the lines that state the heroes' goal, with its label picked out."""
        if not self.board.goal:
            return []
        label = "Goal" if self._viewer == "heroes" else "The heroes' goal"
        first, *rest = wrapped(f"{label}: {self.board.goal}", width)[:_GOAL_LINES]
        return [first.stylize(f"bold {BRASS}", 0, len(label) + 1), *rest]

    def _shelf(self, panels: tuple[Panel, ...], width: int, height: int) -> list[Content]:
        """Draws panels side by side. A crowded one is widened if that shows more of them all."""
        even = shares([1] * len(panels), width)
        crowded = shares([3 + len(panel.cards) for panel in panels], width)
        layouts = [
            (widths, [self._panel(p, w - 3, height) for p, w in zip(panels, widths, strict=True)])
            for widths in (even, crowded)
        ]
        widths, drawn = max(layouts, key=lambda layout: _fullness(layout[1]))
        contents = [shortened(rows, height) for _, rows in drawn]
        tallest = max(1, *map(len, contents))
        has_legend = panels[-1] is self.board.panels[-1]
        widest = panels[widths.index(max(widths))] if has_legend else None
        boxes = []
        for panel, rows, wide in zip(panels, contents, widths, strict=True):
            top = edge("╭╮", (panel.title, f"bold {BRASS}"), "", wide)
            bottom = edge("╰╯", "", self._legend() if panel is widest else "", wide)
            boxes.append(box(top, rows, bottom, tallest))
        return abreast(boxes, "")

    def _legend(self) -> Content:
        """Returns the meanings of the marks that the board uses."""
        has_foes = any(card.side == "foes" for each in self.board.panels for card in each.cards)
        marks = ["◆ hero", "× foe", "▶ acts"] if has_foes else ["◆ hero", "▶ acts"]
        return line((" ".join(marks), FAINT))

    def _panel(self, panel: Panel, width: int, height: int) -> tuple[Detail, list[Content]]:
        """Returns the most detail in which a panel's cards fit, and their lines."""
        for detail in (Detail.BARS, Detail.SHEET, Detail.STATE, Detail.NAMES):
            rows = [
                row
                for card in panel.cards
                for row in card_lines(card, self._is_acting(card.actor), width, detail)
            ]
            if len(rows) <= (height - _FOR_THE_LOG if detail > Detail.STATE else height):
                break
        return detail, rows

    def _is_acting(self, actor: int | None) -> bool:
        """Whether this is the character who is deciding now."""
        return actor is not None and actor == self._actor
