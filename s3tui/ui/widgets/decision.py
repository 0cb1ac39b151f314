"""The decision panel: a draft as rows to change, or one step of it as a list."""

from collections.abc import Sequence

from textual.content import Content
from textual.events import Click, MouseEvent
from textual.message import Message

from s3tui.ui.draft import Draft, Step
from s3tui.ui.text import BRASS, FAINT, LIT, clip, fit, line, plain, wrapped
from s3tui.ui.widgets.sketch import Sketch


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
    _notice = ""
    _button = ""
    _reasons: Sequence[str] = ()
    _shown = range(0)
    _indent = 0
    _spill = 0
    """The extra lines that the highlighted entry of a list takes up."""

    def offer(self, draft: Draft, throws: bool) -> None:
        self.draft = draft
        steps = [draft.step] if draft.listing else [draft.step, *draft.rows]
        self._reasons = list(dict.fromkeys(reason for step in steps for reason in step.obstacles))
        self.border_title = plain(draft.step.prompt)
        self._label("Pick" if not draft.last else "Throw" if throws else "Confirm")

    @property
    def need(self) -> int:
        """The lines that would show every row or option, and one reason for what is missing."""
        draft = self.draft
        if draft is None:
            return 0
        return len(draft.step.ask.options if draft.listing else draft.rows) + bool(self._reasons)

    def wait(self, title: str, notice: str = "", button: str = "") -> None:
        self.draft, self._notice = None, notice
        self.border_title = plain(title)
        self._label(button)

    def _label(self, button: str) -> None:
        self._button = button
        self.border_subtitle = plain(f" {button} ", LIT) if button else Content()
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        draft = self.draft
        if draft is None:
            return wrapped(self._notice, width, "" if self._button else FAINT)
        drawn = (self._list if draft.listing else self._rows)(draft, width, height)
        notes = [
            row for reason in self._reasons for row in wrapped(reason, width, f"italic {FAINT}")
        ]
        room = height - len(drawn)
        if len(notes) > room > 0:
            notes[room - 1] = clip(notes[room - 1], width - 2) + plain(" …", FAINT)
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
        elif draft and spot:
            if draft.listing:
                self._click_list(draft, spot.y)
            elif spot.y < len(self._shown) and self._shown[spot.y] < len(draft.rows):
                self._click_row(draft, draft.first + self._shown[spot.y], spot.x)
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
