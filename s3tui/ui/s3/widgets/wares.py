"""The rewards on offer, a market's goods, or a talent's lessons."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Region

from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.ui.s3.description.wares import Ware, describe_ware
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    EMBER,
    FAINT,
    JADE,
    LIT,
    RULE,
    STEAM,
    fit,
    line,
    reflowed,
    wrapped,
)
from s3tui.ui.widgets.canvas import Hotspot, topmost
from s3tui.ui.widgets.drawing import Clickable
from s3tui.ui.widgets.frames import abreast, box, edge

_STYLES = {"talent": JADE, "gear": STEAM, "keepsake": EMBER, "improve": JADE, "swap": STEAM}
_NARROWEST, _NAME = 24, 25


class Wares(Clickable):
    """The wares on offer, as cards side by side, or as a list where cards do not fit."""

    def __init__(self, route: CampaignActivity, state: RunState) -> None:
        super().__init__()
        self.route = route
        self.state = state
        self.picks: list[tuple[Region, Hotspot]] = []
        self.lit = ""

    def show(self, state: RunState, lit: str) -> None:
        """Redraws the wares of this state, highlighting the one whose key is `lit`."""
        self.state, self.lit = state, lit
        self.redraw()

    def room(self, container: int, screen: int) -> int:
        """Returns the most lines that the wares may take: all but two of the container's."""
        return container - 2

    def pick_at(self, x: int, y: int) -> Hotspot | None:
        """Returns the hotspot of the ware that is drawn at this cell, or None."""
        return topmost(self.picks, x, y)

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the wares in the fullest form that fits: full cards, short cards or a list."""
        wares, across = self.state.wares, max(1, min(3, width // _NARROWEST))
        shelves = [wares[start : start + across] for start in range(0, len(wares), across)]
        for full in (True, False):
            blocks = [self._cards(keys, width // across - 1, full) for keys in shelves]
            if sum(map(len, blocks)) <= height:
                return self._stack_shelves(shelves, blocks, width // across)
        # Each gets a line, and then all that it needs while there is room, the lit one first.
        entries, spare = {}, height - len(wares)
        for key in sorted(wares, key=lambda key: key != self.lit):
            rows = self._entry(key, width)
            if len(rows) - 1 > spare and key != self.lit:
                rows = [self._entry(key, width, brief=True)[0]]
            entries[key], spare = rows, spare - len(rows) + 1
        return self._stack_shelves(
            [(key,) for key in wares], [entries[key] for key in wares], width
        )

    def _stack_shelves(
        self, shelves: Sequence[tuple[str, ...]], blocks: Sequence[list[Content]], pitch: int
    ) -> list[Content]:
        """Joins the blocks that show each shelf of wares, and notes where each ware is drawn."""
        rows: list[Content] = []
        self.picks = []
        for keys, block in zip(shelves, blocks, strict=True):
            for column, key in enumerate(keys):
                area = Region(column * pitch, len(rows), pitch, len(block))
                self.picks.append((area, Hotspot(ware=key)))
            rows += block
        return rows

    def _cards(self, keys: tuple[str, ...], width: int, full: bool) -> list[Content]:
        """One shelf of cards, which include their flavour text if `full`."""
        wares = [describe_ware(self.route, self.state, key) for key in keys]
        bodies = []
        for ware in wares:
            rows = wrapped(ware.rule[:1].upper() + ware.rule[1:], width - 4)
            for note in ware.notes:
                rows += wrapped(note, width - 4, FAINT)
            for note, style in ((ware.combines, JADE), (ware.lacks, CINNABAR)):
                rows += wrapped(note, width - 4, style) if note else []
            if full and ware.description:
                rows += [
                    Content(),
                    *wrapped(reflowed(ware.description), width - 4, f"italic {FAINT}"),
                ]
            bodies.append([row.pad_left(1) for row in rows])
        cards = []
        for key, ware, rows in zip(keys, wares, bodies, strict=True):
            style = BRASS if key == self.lit else RULE
            top = edge("╭╮", (ware.name, LIT if key == self.lit else "bold"), "", width, style)
            bottom = edge("╰╯", _prize_and_price(ware), "", width, style)
            cards.append(box(top, rows, bottom, max(map(len, bodies)), style))
        return abreast(cards)

    def _entry(self, key: str, width: int, brief: bool = False) -> list[Content]:
        """A ware's rows in the list layout. If `brief`, its rule is cut to one line."""
        ware = describe_ware(self.route, self.state, key)
        heads = [line((ware.name, LIT if key == self.lit else "bold")), _prize_and_price(ware)]
        room = width - _NAME
        rule = [fit(ware.rule, room)] if brief else wrapped(ware.rule, room)
        if not brief and (notes := ware.remarks):
            rule += wrapped(". ".join(notes), room, CINNABAR if ware.lacks else FAINT)
        return [
            fit(heads[row] if row < 2 else "", _NAME)
            + (rule[row] if row < len(rule) else Content())
            for row in range(max(2, len(rule)))
        ]


def _prize_and_price(ware: Ware) -> Content:
    """Returns a label with the ware's kind, and its price in Fortune or else its family."""
    price = "" if ware.price is None else f" · {ware.price} Fortune"
    family = f" · {ware.families[0]}" if ware.families and ware.price is None else ""
    return line((ware.kind, _STYLES[ware.prize]), (price, BRASS), (family, FAINT))
