"""The odds and stakes of the options in focus, side by side."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

from rich.cells import cell_len
from textual import work
from textual.content import Content
from textual.events import Click

from s3tui.play.forecast import Forecast
from s3tui.play.intents import Intent
from s3tui.play.position import Position
from s3tui.ui.comparison import MOST_COLUMNS, Column, ComparisonLine, columns_of, fitted, lines_of
from s3tui.ui.draft import Draft
from s3tui.ui.outlook import Outlook, Understudy
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    EMBER,
    FAINT,
    JADE,
    LIT,
    RULE,
    bar,
    clip,
    fit,
    line,
    plain,
)
from s3tui.ui.widgets.decision import DecisionPanel
from s3tui.ui.widgets.drawing import Drawing
from s3tui.ui.widgets.frames import edge

_TONES = {1: JADE, 0: EMBER, -1: CINNABAR}
_NARROWEST, _LEAST_LABEL = 5, 12
_LEAST_START = 3
_SHORTEST_HEAD, _LONGEST_HEAD = 8, 24


def reply_in_brief(labels: Sequence[str], width: int) -> str:
    """The other side's choices in one line, shortened as far as the width needs."""
    bare = [re.sub(r" \(.*?\)|:.*| of \d+$", "", label) for label in labels]
    short = [label.partition(",")[0] for label in bare]
    forms = [f"reply: {', '.join(parts)}" for parts in (labels, bare, short)]
    return next((form for form in forms if cell_len(form) <= width), f"vs {', '.join(short)}")


def label_in_brief(label: str, width: int) -> str:
    """A row's label, cut before its last two words if it is too long. They say what happens."""
    start, *last = label.rsplit(" ", 2)
    end = "".join(f" {word}" for word in last)
    room = width - cell_len(end)
    return clip(start, room).plain + end if room >= _LEAST_START else label


class OddsPanel(Drawing):
    """The table of odds. It draws its own frame, since the headings stand in the top border."""

    draft: Draft | None = None
    outlook: Outlook | None = None
    columns: Sequence[Column] = ()
    """The option in hand comes first."""
    _spots: Sequence[tuple[range, Column]] = ()
    _foe: Understudy | None = None

    def __init__(self, foreseen: Callable[[], object]) -> None:
        """Creates an empty panel. `foreseen` is called as odds and intents come in."""
        super().__init__()
        self._foreseen = foreseen

    def look_ahead(self, draft: Draft, foe: str | None) -> Outlook:
        """Returns the draft's outlook against the policy of that name, and starts it if need be."""
        if self._foe is None or self._foe.name != foe:
            self.forget()
            self._foe = Understudy(draft.start.activity, foe)
        if self.outlook is None:
            self.outlook = Outlook(draft.start, self._foe, self._changed)
            self._work(self.outlook)
        return self.outlook

    def compare(self, draft: Draft, foe: str | None) -> None:
        """Shows the odds of the row in focus, against the policy of that name."""
        outlook = self.look_ahead(draft, foe)
        room = self.app.size.width * 3 // 5 - _LEAST_LABEL - 4
        most = room // (_NARROWEST if draft.step.wager else _SHORTEST_HEAD)
        self.draft, self.columns = draft, columns_of(draft, max(1, min(most, MOST_COLUMNS)))
        ends = [column.end for column in self.columns if column.end]
        outlook.want({end: draft.events_before(end) for end in ends})
        self.redraw()

    def forget(self) -> None:
        """Stops all work on the last draft."""
        if self.outlook:
            self.outlook.close()
        self.draft = self.outlook = None

    @work
    async def _work(self, outlook: Outlook) -> None:
        """Runs the outlook's calculation of odds and intents in a worker."""
        await outlook.run()

    def _changed(self) -> None:
        """Redraws the table and calls `foreseen`, when more odds or intents have come in."""
        self.redraw()
        self._foreseen()

    @property
    def weighing(self) -> bool:
        """Whether odds or intents are still being worked out."""
        return bool(self.outlook and self.outlook.busy)

    @property
    def intents(self) -> Mapping[int, Intent]:
        """Returns the opponents' predicted intents that are known so far, by actor."""
        return self.outlook.intents if self.outlook else {}

    @property
    def odds(self) -> Forecast | None:
        """The odds of the chosen option, as far as they are known."""
        return self._known(self.columns[0].end) if self.columns else None

    @property
    def telling(self) -> bool:
        """Whether the panel has any odds to show, now or soon."""
        ends = [column.end for column in self.columns if column.end]
        return any(self._pending(end) or self._known(end) for end in ends)

    def _pending(self, end: Position | None) -> bool:
        """Whether the exact odds of `end` are still being worked out."""
        return bool(end and self.outlook and end not in self.outlook.odds)

    def _known(self, end: Position | None) -> Forecast | None:
        """Returns the exact odds of `end`, or else its rough ranges, or None if it has neither."""
        if end is None or self.outlook is None:
            return None
        return self.outlook.odds.get(end, self.outlook.ranges.get(end))

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the framed table of odds, with as many rows and columns as fit."""
        if self.draft is None or not self.columns:
            return []
        room = width - 4
        table = fitted(self._table(self.columns), height - 2)
        longest = max([_LEAST_LABEL, *(cell_len(row.label) for row in table)])
        # Labels may have half the room, or all that the columns do not need.
        indent = min(longest, max(room // 2, room - len(self.columns) * (_SHORTEST_HEAD + 2)))
        widths = self._widths(table, room - indent)
        table = fitted(self._table([c for c in self.columns if c in widths]), height - 2)
        gauge = room - indent - sum(widths.values())
        body: list[Content] = []
        for row in table:
            label = label_in_brief(row.label, indent)
            start = fit(label if row.grade else (label, FAINT), indent)
            cells = (self._cell(row, column, cell) for column, cell in widths.items())
            body.append(line(start, self._gauge(row, gauge), *cells))
        grades = sum(row.grade for row in table)
        if grades < len(table) < height - 2:
            body.insert(grades, Content())
        if not body and self._pending(self.columns[0].end):
            body = [plain("Counting every way it can fall…", FAINT)]
        body += [Content()] * (height - 2 - len(body))
        return [
            self._top(widths, indent + gauge),
            *(line(("│ ", RULE), fit(row, room), (" │", RULE)) for row in body),
            edge("╰╯", "", (self._footing(room), FAINT), width),
        ]

    def _table(self, columns: Sequence[Column]) -> list[ComparisonLine]:
        """Returns the table's rows from the columns' known odds, worded for the choosing side."""
        known = ((column.end, self._known(column.end)) for column in columns)
        assert self.draft
        presenter, side = self.draft.start.activity.presenter, self.draft.side
        table = lines_of({end: odds for end, odds in known if end and odds})
        return [row._replace(label=presenter.worded_for(row.label, side)) for row in table]

    def _widths(self, table: Sequence[ComparisonLine], room: int) -> dict[Column, int]:
        """The columns that fit, in the order of the options. Heads are cut before columns go."""
        figures = max([4, *(len(str(span)) for row in table for span in row.cells.values())]) + 1

        def needs(longest: int) -> list[int]:
            return [max(figures, cell_len(column.head(longest)) + 2) for column in self.columns]

        count = max(2, sum(total <= room for total in accumulate(needs(_SHORTEST_HEAD))))
        forms = (needs(longest)[:count] for longest in range(_LONGEST_HEAD, 0, -1))
        best = next((form for form in forms if sum(form) <= room), [figures])
        widths = dict(zip(self.columns, best, strict=False))
        spare = min(2, max(0, room - sum(widths.values()) - 12) // len(widths))
        return {c: widths[c] + spare for c in sorted(widths, key=lambda column: column.place)}

    def _top(self, widths: dict[Column, int], indent: int) -> Content:
        """Draws the top border with the headings, and notes where each can be clicked."""
        assert self.draft
        step = self.draft.step
        name = "Odds" if self.draft.alone else step.ask.kind.replace("_", " ").capitalize()
        more = len(step.ask.options) - len(widths)
        title = line((name, f"bold {BRASS}"), (f" +{more}" if more else "", FAINT))
        title = clip(title, indent - 1).pad(1, 1)
        top = line(("╭", RULE), title, ("─" * (indent + 1 - title.cell_length), RULE))
        spots = []
        for column, width in widths.items():
            head = plain(column.head(width - 2))
            head = line("•", head).stylize(LIT) if column == self.columns[0] else head
            spots.append((range(top.cell_length, top.cell_length + width), column))
            top += head.pad_left(width - head.cell_length)
        self._spots = spots
        return top + line((" ╮", RULE))

    def _gauge(self, row: ComparisonLine, width: int) -> Content:
        """A bar for the chosen option's chance, where the columns leave room."""
        end = self.columns[0].end
        if width < 8 or not row.grade or end is None or end not in row.cells:
            return Content(" " * width)
        return fit(
            bar(row.cells[end].low, 1, min(40, width - 2), _TONES[row.tone]).pad_left(1), width
        )

    def _cell(self, row: ComparisonLine, column: Column, width: int) -> Content:
        """Returns a right-aligned figure, or an ellipsis if it is awaited, or a dash if none."""
        if column.end is None or column.end not in row.cells:
            waiting = self._pending(column.end) and not self._known(column.end)
            return plain(("…" if waiting else "–").rjust(width), FAINT)
        style = _TONES[row.tone] if row.grade else ""
        text = str(row.cells[column.end]).rjust(width)
        return plain(text, f"bold {style}" if column == self.columns[0] else FAINT)

    def _footing(self, width: int) -> str:
        """What the figures rest on."""
        odds, end = self.odds, self.columns[0].end
        if self._pending(end):
            return "range: the reply is being worked out" if odds else ""
        if odds and not odds.complete:
            return "range: too many tables follow"
        if odds and not odds.exact and self.outlook:
            return f"range: {self.outlook.foe.why_a_range}"
        lead = "exact" if odds and odds.grades else "no throw"
        if not (odds and odds.reply):
            return "exact odds" if lead == "exact" else lead
        reply = reply_in_brief(odds.reply, width - len(lead) - 3)
        return f"{lead} · {reply}" if cell_len(lead + reply) + 3 <= width else reply

    def on_click(self, event: Click) -> None:
        """Picks the option whose column was clicked."""
        for cells, column in self._spots:
            if self.draft and event.x in cells and column.option in self.draft.step.ask.options:
                self.draft.pick(column.option)
                self.post_message(DecisionPanel.Changed())
