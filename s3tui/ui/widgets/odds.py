"""The exact odds and stakes of the throw that a draft leads to."""

import re
from collections.abc import Sequence
from functools import partial
from math import prod

from rich.cells import cell_len
from textual import work
from textual.content import Content

from s3tui.engine.text import percent
from s3tui.play.position import Position
from s3tui.play.preview import Preview, preview
from s3tui.ui.background import in_background
from s3tui.ui.draft import Draft
from s3tui.ui.text import CINNABAR, EMBER, FAINT, JADE, bar, fit, line, plain, spread
from s3tui.ui.widgets.drawing import Drawing
from s3tui.ui.widgets.frames import packed

QUICK = 500
"""A throw with more results than this is weighed in the background."""


def reply_in_brief(labels: Sequence[str], width: int) -> str:
    """The other side's assumed choices. Remarks, then middle choices, give way to the rest."""
    if not labels:
        return ""
    bare = [re.sub(r" \(.*?\)", "", label) for label in labels]
    ends = [label.partition(",")[0] for label in (bare[0], *bare[1:][-1:])]
    forms = [f"reply: {', '.join(parts)}" for parts in (labels, bare, ends)]
    return next((form for form in forms if cell_len(form) <= width), ", ".join(ends))


class OddsPanel(Drawing):
    odds: Preview | None = None
    weighing = False
    _end: Position
    _working = False

    def __init__(self, classes: str) -> None:
        super().__init__(classes=classes)
        self._known: dict[tuple[str, object], Preview | None] = {}

    def weigh(self, draft: Draft) -> Position | None:
        """Shows the draft's odds, now or soon. Gives the throw that it leads to, if any."""
        throw = draft.throw
        self._end = end = draft.end
        key = (end.phase, end.state)
        if key not in self._known:
            if throw and prod(len(die.odds()) for die in throw.dice) > QUICK:
                self._show(None, weighing=True)
                if not self._working:
                    self._working = True
                    self._weigh_slowly()
                return throw
            self._known[key] = preview(end, "heroes") if throw else None
        self._show(self._known[key])
        return throw if self.odds else None

    def forget(self) -> None:
        self._known.clear()
        self.weighing = False

    @work
    async def _weigh_slowly(self) -> None:
        """One throw at a time, however fast the keys come: always the latest one asked for."""
        while self.weighing:
            end = self._end
            key = (end.phase, end.state)
            odds = self._known[key] = await in_background(partial(preview, end, "heroes"))
            if end is self._end:
                self._show(odds)
        self._working = False

    def _show(self, odds: Preview | None, weighing: bool = False) -> None:
        self.odds, self.weighing = odds, weighing
        plainly = odds and odds.assumed
        self.border_title = plain("Odds against a plain reply" if plainly else "Exact odds")
        self._name_reply()
        self.redraw()

    def on_resize(self) -> None:
        self._name_reply()

    def _name_reply(self) -> None:
        assumed = self.odds.assumed if self.odds else ()
        self.border_subtitle = plain(reply_in_brief(assumed, self.size.width - 2))

    def lines(self, width: int, height: int) -> list[Content]:
        if self.odds is None:
            return [plain("Counting every way it can fall…", FAINT)] if self.weighing else []
        grades = self.odds.grades
        indent = min(width // 2, max((len(label) for label, _ in grades), default=0) + 1)
        drawn = []
        for rank, (label, chance) in enumerate(grades):
            middle = (len(grades) - 1) / 2
            style = JADE if rank < middle else CINNABAR if rank == len(grades) - 1 else EMBER
            gauge = bar(chance, 1, width - indent - 5, style)
            drawn.append(line(fit(label, indent), gauge, (f"{percent(chance):>5}", "bold")))
        effects = sorted(self.odds.effects, key=lambda effect: -effect[1])
        room = height - len(drawn)
        if len(effects) <= room:
            gap = [Content()] * (0 < len(effects) < room and bool(drawn))
            rows = [spread((label, FAINT), percent(chance), width) for label, chance in effects]
            return drawn + gap + rows
        terms = [line((f"{label} ", FAINT), percent(chance)) for label, chance in effects]
        return drawn + packed(terms, width)
