"""The decision panel: a draft as rows to change, or one step of it as a list."""

import re
from collections.abc import Sequence

from textual.content import Content
from textual.events import Click, MouseEvent
from textual.message import Message

from s3tui.flow.position import Position
from s3tui.ui.draft import Draft, Step
from s3tui.ui.text import BRASS, FAINT, LIT, clip, fit, line, plain, wrap, wrapped
from s3tui.ui.widgets.coins import in_hand
from s3tui.ui.widgets.sketch import Sketch

_PHRASE = re.compile(r" (?=(?:with|on|against|from) )|(?<=[:,.]) ")


def parted(title: str, width: int) -> list[str]:
    """A title in lines of that width, broken between phrases if two lines can then hold it."""
    rows = wrap(title, width)
    for gap in reversed(list(_PHRASE.finditer(title))) if rows[1:] else ():
        halves = [*wrap(title[: gap.start()], width), *wrap(title[gap.end() :], width)]
        if len(halves) == 2:
            return halves
    return rows


def window(count: int, cursor: int, height: int) -> range:
    """The lines to show of a longer list, with the cursor near the middle."""
    top = max(0, min(cursor - height // 2, count - height))
    return range(top, min(count, top + height))


class DecisionPanel(Sketch, can_focus=True):
    HELP = """
    ## Your decision
    Each row is one part of your turn, already set to the plain choice. Change any of them and
    watch the odds. Nothing happens until you confirm, and until then you can take it all back.

    A number key sets the coins. Fewer coins are each worth more: the same average, a wider swing.

    With the mouse, click a row for its list or its arrows to step, then the button below.
    """

    class Changed(Message):
        """The mouse changed the draft."""

    class Confirmed(Message):
        pass

    draft: Draft | None = None
    _title = ""
    _run_on: Sequence[Content] = ()
    _notice = ""
    _button = ""
    _reasons: Sequence[str] = ()
    _handfuls: Sequence[Content] = ()
    _shown = range(0)
    _indent = 0
    _spill = 0
    """The extra lines that the highlighted entry of a list takes up."""

    def offer(self, draft: Draft, throw: Position | None) -> None:
        self.draft = draft
        self._handfuls = in_hand(throw.dice, draft.steps[-1].ask.actor) if throw else []
        steps = [draft.step] if draft.listing else [draft.step, draft.steps[-1]]
        self._reasons = list(dict.fromkeys(reason for step in steps for reason in step.obstacles))
        self._entitle(draft.step.prompt)
        self._label("Pick" if not draft.last else "Throw" if throw else "Confirm")

    @property
    def need(self) -> int:
        """The lines that would show every row or option, and one reason for what is missing."""
        draft = self.draft
        if draft is None:
            return 0
        entries = draft.step.ask.options if draft.listing else draft.rows
        return len(self._run_on) + len(entries) + bool(self._reasons)

    def wait(self, title: str, notice: str = "", button: str = "") -> None:
        self.draft, self._notice = None, notice
        self._entitle(title)
        self._label(button)

    def _entitle(self, title: str) -> None:
        """A title too long for the border runs on into the first line."""
        self._title = title
        start, *rest = parted(title, self.size.width - 2 if self.size.width else 99)
        self.border_title = plain(start)
        self._run_on = [plain(" " + " ".join(rest), f"bold {BRASS}")] * bool(rest)

    def on_resize(self) -> None:
        self._entitle(self._title)
        self.redraw()

    def _label(self, button: str) -> None:
        self._button = button
        self.border_subtitle = plain(f" {button} ", LIT) if button else Content()
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        draft = self.draft
        if draft is None:
            return [*self._run_on, *wrapped(self._notice, width, "" if self._button else FAINT)]
        entries = self._list if draft.listing else self._rows
        drawn = [*self._run_on, *entries(draft, width, max(1, height - len(self._run_on)))]
        notes = [
            row for reason in self._reasons for row in wrapped(reason, width, f"italic {FAINT}")
        ]
        if not draft.listing and len(drawn) + len(self._handfuls) + len(notes) <= height:
            drawn += [handful.pad_left(self._indent + 2) for handful in self._handfuls]
        room = height - len(drawn)
        if len(notes) > room > 0:
            notes[room - 1] = clip(notes[room - 1] + plain(" …", FAINT), width)
        return drawn + [Content()] * (0 < len(notes) < room) + notes

    def _rows(self, draft: Draft, width: int, height: int) -> list[Content]:
        rows = draft.rows
        self._shown = window(len(rows), draft.cursor - draft.first, height)
        self._indent = min(12, max(len(step.ask.kind) for step in rows) + 1)
        return [self._row(rows[index], rows[index] is draft.step, width) for index in self._shown]

    def _row(self, step: Step, current: bool, width: int) -> Content:
        name = step.ask.kind.replace("_", " ").capitalize()
        options = step.ask.options
        room = width - self._indent - 4
        value = fit(step.label(), room)
        place = f" {options.index(step.option) + 1}/{len(options)}"
        if current and step.ask.kind != "coins" and value.rstrip().cell_length + len(place) < room:
            value = fit(step.label(), room - len(place)) + place
        if current:
            heading = fit((name, f"bold {BRASS}"), self._indent)
            return heading + line("◀ ", value, " ▶").stylize(LIT)
        return line(fit((name, FAINT), self._indent), "  ", value)

    def _list(self, draft: Draft, width: int, height: int) -> list[Content]:
        step = draft.step
        options = step.ask.options
        cursor = options.index(step.option)
        chosen = wrapped(step.label(), width - 5)[: max(1, height - 1)]
        self._shown = window(len(options), cursor, height - len(chosen) + 1)
        self._spill = len(chosen) - 1
        drawn = []
        for index in self._shown:
            number = f"{index + 1} " if index < 9 else "  "
            above = index == self._shown[0] > 0
            below = index == self._shown[-1] < len(options) - 1
            more = "▲" if above else "▼" if below else " "
            if index == cursor:
                for row, text in enumerate(chosen):
                    mark = "    " if row else f"▶ {number}"
                    drawn.append(line(mark, fit(text, width - 5), more).stylize(LIT))
            else:
                text = fit(step.label(options[index]), width - 5)
                drawn.append(line("  ", (number, FAINT), text, (more, BRASS)))
        return drawn

    def on_click(self, event: Click) -> None:
        draft, spot = self.draft, event.get_content_offset(self)
        if event.y == self.outer_size.height - 1 and self._button:
            event.stop()
            self.post_message(self.Confirmed())
        elif draft and spot is not None and (y := spot.y - len(self._run_on)) >= 0:
            if draft.listing:
                self._click_list(draft, y)
            elif y < len(self._shown) and self._shown[y] < len(draft.rows):
                self._click_row(draft, draft.first + self._shown[y], spot.x)
            self.post_message(self.Changed())

    def _click_row(self, draft: Draft, index: int, x: int) -> None:
        arrows = {self._indent: -1, self._indent + 1: -1}
        arrows |= {self.size.width - 2: 1, self.size.width - 1: 1}
        if index == draft.cursor and x in arrows:
            draft.shift(arrows[x])
        else:
            draft.cursor, draft.opened = index, True

    def _click_list(self, draft: Draft, y: int) -> None:
        options = draft.step.ask.options
        cursor = options.index(draft.step.option)
        index = self._shown.start + y
        if index > cursor:
            index = max(cursor, index - self._spill)
        if index in self._shown and index < len(options):
            draft.pick(options[index])
            # A first click on a lone decision shows its odds, and a second one takes it.
            if draft.opened or index == cursor:
                self.post_message(self.Confirmed())

    def on_mouse_scroll_down(self, event: MouseEvent) -> None:
        self._wheel(1)

    def on_mouse_scroll_up(self, event: MouseEvent) -> None:
        self._wheel(-1)

    def _wheel(self, by: int) -> None:
        if self.draft:
            self.draft.shift(by)
            self.post_message(self.Changed())
