"""The decision panel: a draft as rows to change, or one step of it as a list."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content
from textual.events import Click, MouseEvent
from textual.message import Message

from s3tui.engine.entries import Side
from s3tui.engine.stages import Ask
from s3tui.engine.wrapping import wrap
from s3tui.ui.draft import Draft, DraftStep, Forced
from s3tui.ui.text import (
    BRASS,
    FAINT,
    LIT,
    SIDE_MARKS,
    SIDE_STYLES,
    clip,
    fit,
    line,
    plain,
    spread,
    wrapped,
)
from s3tui.ui.widgets.coins import in_hand
from s3tui.ui.widgets.drawing import Drawing
from s3tui.ui.widgets.folding import parted, unfolded, window


class DecisionPanel(Drawing, can_focus=True):
    HELP = """
    ## Your decision
    Each row is one part of your turn, already set to the plain choice. Change any of them and
    watch the odds, where the row's options stand side by side. Nothing happens until you confirm,
    and until then you can take it all back.

    A number key sets the coins. Fewer coins are each worth more: the same average, a wider swing.

    With the mouse, click a row for its list or its arrows to step, then the button below.
    A click on a column of the odds picks that option.
    """

    class Changed(Message):
        """The mouse changed the draft."""

    class Confirmed(Message):
        pass

    draft: Draft | None = None
    _title = ""
    _named_side: Side | None = None
    _run_on: Sequence[Content] = ()
    _notice = ""
    _button = ""
    _reasons: Sequence[str] = ()
    _handfuls: Sequence[Content] = ()
    _owners: Sequence[int] = ()
    """For each line on show, the row or the option that it belongs to."""
    _indent = _top = 0
    _clicked: object = None

    def offer(self, draft: Draft, name_side: bool = False) -> None:
        """Shows a draft. With `name_side`, the frame says which side's decision it is."""
        self._name_side(draft.side if name_side else None)
        self.draft, throw = draft, draft.throw
        self._handfuls = in_hand(throw.dice, draft.steps[-1].ask.actor) if throw else []
        steps = [draft.step] if draft.listing else [draft.step, draft.steps[-1]]
        self._reasons = list(dict.fromkeys(reason for step in steps for reason in step.obstacles))
        self._set_title(steps[-1].prompt)
        throws = throw and not draft.asked_again
        if draft.last:
            self._set_button("Throw" if throws else "Confirm")
        else:
            self._set_button("Pick")

    @property
    def need(self) -> int:
        """The lines that would show every row or option, and one reason for what is missing."""
        draft = self.draft
        if draft is None:
            return 0
        entries = draft.step.ask.options if draft.listing else _slots(draft)
        reason = wrap(self._reasons[0], self.size.width or 99) if self._reasons else []
        return len(self._run_on) + len(entries) + min(2, len(reason))

    def wait(self, title: str, notice: str = "", button: str = "") -> None:
        """Shows a notice, and perhaps a button, in place of a draft."""
        self.draft, self._notice = None, notice
        self._name_side(None)
        self._set_title(title)
        self._set_button(button)

    def _name_side(self, side: Side | None) -> None:
        """Sets the side that the panel names as choosing, and styles the panel for it."""
        self._named_side = side
        self.set_class(side == "heroes", "-heroes")
        self.set_class(side == "foes", "-foes")

    def _badge(self) -> Content:
        """Returns the mark of the side that is choosing, or nothing if no side is named."""
        side = self._named_side
        if side is None:
            return Content()
        return line(
            (f" {SIDE_MARKS[side]} {side.upper()} ", f"bold reverse {SIDE_STYLES[side]}"), " "
        )

    def _set_title(self, title: str) -> None:
        """Sets the title. One too long for the border runs on into the first line."""
        self._title = title
        badge = self._badge()
        room = self.size.width - 2 if self.size.width else 99
        start, *rest = parted(title, max(1, room - badge.cell_length))
        self.border_title = badge + plain(start)
        rest = wrap(" ".join(rest), room) if rest else []
        # The badge takes room from the title, so with it the rest may need a second line.
        more = rest if self._named_side else [" ".join(rest)]
        self._run_on = [plain(f" {text}", f"bold {BRASS}") for text in more if text]

    def on_resize(self) -> None:
        """Fits the title and the contents to the panel's new size."""
        self._set_title(self._title)
        self.redraw()

    def _set_button(self, button: str) -> None:
        """Shows `button` as the button in the bottom border, or none if it is empty."""
        self._button = button
        self.border_subtitle = plain(f" {button} ", LIT) if button else Content()
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the draft's rows or list with its notes, or the notice if there is no draft."""
        draft = self.draft
        if draft is None:
            return [*self._run_on, *wrapped(self._notice, width, "" if self._button else FAINT)]
        entries = self._list if draft.listing else self._rows
        drawn = entries(draft, width, height)
        # The end of a long title repeats a row, so it gives way to them.
        self._top = len(self._run_on) if draft.listing or len(drawn) < height else 0
        if self._top:
            drawn = [*self._run_on, *entries(draft, width, max(1, height - self._top))]
        notes: list[Content] = []
        for reason in self._reasons:
            rows = wrapped(reason, width, f"italic {FAINT}")
            # Only the first is worth showing in part.
            if not notes or len(drawn) + len(notes) + len(rows) <= height:
                notes += rows
        if not draft.listing and len(drawn) + len(self._handfuls) + len(notes) <= height:
            drawn += [
                handful.pad_left(max(0, min(self._indent + 2, width - handful.cell_length)))
                for handful in self._handfuls
            ]
        room = height - len(drawn)
        if len(notes) > room > 0:
            notes[room - 1] = clip(notes[room - 1] + plain(" …", FAINT), width)
        gap = [Content()] if 0 < len(notes) < room else []
        return drawn + gap + notes

    def _rows(self, draft: Draft, width: int, height: int) -> list[Content]:
        """Draws the draft with one step to a row."""
        slots = _slots(draft)
        cursor = slots.index((draft.cursor, draft.step))
        self._indent = min(12, max(len(step.ask.kind) for _, step in slots) + 1)
        room = width - self._indent - 4
        # The row under the cursor is always shown in full, if need be in place of another.
        spill = min(len(parted(draft.step.label(), room)), height) - 1
        shown = window(len(slots), cursor, height - spill)
        texts = [_text(slots[index][1]) for index in shown]
        labels = unfolded(texts, cursor - shown.start, room, height)
        self._owners, drawn = [], []
        for index, label in zip(shown, labels, strict=True):
            owner, step = slots[index]
            self._owners += [owner] * len(label)
            if isinstance(step, DraftStep) and owner == draft.cursor:
                drawn += self._current(step, label, room)
                continue
            # A remark is left out whole, since half of one would be read as a figure.
            first, *rest = label
            first = first if cell_len(first) <= room + 2 else first.partition(" (")[0]
            name = fit((_name(step.ask), FAINT), self._indent + 2)
            style = "" if isinstance(step, DraftStep) else f"italic {FAINT}"
            mark = "forced" if isinstance(step, Forced) and cell_len(first) + 5 <= room else ""
            drawn.append(name + spread((first, style), (mark, FAINT), room + 2))
            drawn += [plain(more, style).pad_left(self._indent + 2) for more in rest]
        return drawn

    def _current(self, step: DraftStep, label: list[str], room: int) -> list[Content]:
        """Draws the highlighted row, between its arrows."""
        name, options = _name(step.ask), step.ask.options
        value, *rest = (fit(text, room) for text in label)
        place = f" {options.index(step.option) + 1}/{len(options)}"
        if not step.wager and cell_len(label[0] + place) < room:
            value = fit(label[0], room - len(place)) + place
        first = fit((name, f"bold {BRASS}"), self._indent) + line("◀ ", value, " ▶").stylize(LIT)
        return [first, *(more.pad(2, 2).stylize(LIT).pad_left(self._indent) for more in rest)]

    def _list(self, draft: Draft, width: int, height: int) -> list[Content]:
        """Draws the options of the step under the cursor as a list."""
        step = draft.step
        options = step.ask.options
        cursor = options.index(step.option)
        # The highlighted option is always shown in full, if need be in place of its neighbours.
        spill = min(len(wrap(step.label(), width - 5)), max(1, height - 1)) - 1
        shown = window(len(options), cursor, height - spill)
        texts = [step.label(options[index]) for index in shown]
        labels = unfolded(texts, cursor - shown.start, width - 5, height)
        if len(labels[cursor - shown.start]) <= spill:
            labels = [[text] for text in texts]
            labels[cursor - shown.start] = wrap(step.label(), width - 5)[: spill + 1]
        self._owners = [index for index, label in zip(shown, labels, strict=True) for _ in label]
        # A choice of coins begins with its own number.
        numbered = 0 if step.wager else 9
        drawn = []
        for index, label in zip(shown, labels, strict=True):
            above = index == shown[0] > 0
            below = index == shown[-1] < len(options) - 1
            if above:
                more = "▲"
            elif below:
                more = "▼"
            else:
                more = " "
            for row, text in enumerate(label):
                number = f"{index + 1} " if index < numbered and not row else "  "
                value = fit(text, width - 5)
                if index == cursor:
                    drawn.append(line("  " if row else "▶ ", number, value, more).stylize(LIT))
                else:
                    drawn.append(line("  ", (number, FAINT), value, (more, BRASS)))
        return drawn

    def on_click(self, event: Click) -> None:
        """Confirms on a click on the button, or changes the draft on a click on a row."""
        # The rest of a double click must not fall on whatever its first click brought up.
        if event.chain > 1 and not (self._clicked and self._clicked == self._showing):
            return
        self._clicked = self._showing
        width, height = self.outer_size
        if event.y == height - 1 and self._button and 3 <= width - event.x <= len(self._button) + 6:
            event.stop()
            self._clicked = None
            self.post_message(self.Confirmed())
        else:
            self._click_contents(event)

    def _click_contents(self, event: Click) -> None:
        """Changes the draft if a row or an option was clicked."""
        draft, spot = self.draft, event.get_content_offset(self)
        if draft and spot is not None and 0 <= (y := spot.y - self._top) < len(self._owners):
            if draft.listing:
                self._click_list(draft, self._owners[y])
            elif draft.first <= self._owners[y] < len(draft.steps):
                self._click_row(draft, self._owners[y], spot.x)
            self.post_message(self.Changed())

    @property
    def _showing(self) -> object:
        """A value that changes whenever the panel shows another draft, step or list."""
        return self.draft and (self.draft, self.draft.first, self.draft.opened)

    def _click_row(self, draft: Draft, index: int, x: int) -> None:
        """Shifts the current row's option if an arrow was clicked, or else opens the row's list."""
        arrows = {self._indent: -1, self._indent + 1: -1}
        arrows |= {self.size.width - 2: 1, self.size.width - 1: 1}
        if index == draft.cursor and x in arrows:
            draft.shift(arrows[x])
        else:
            draft.cursor, draft.opened = index, True

    def _click_list(self, draft: Draft, index: int) -> None:
        """Picks the clicked option, and confirms it if it was current or the list was opened."""
        options = draft.step.ask.options
        cursor = options.index(draft.step.option)
        if index < len(options):
            draft.pick(options[index])
            # A first click on a lone decision shows its odds, and a second one takes it.
            if draft.opened or index == cursor:
                self._clicked = None
                self.post_message(self.Confirmed())

    def on_mouse_scroll_down(self, event: MouseEvent) -> None:
        """Moves the current step on to its next option."""
        self._wheel(1)

    def on_mouse_scroll_up(self, event: MouseEvent) -> None:
        """Moves the current step back to its previous option."""
        self._wheel(-1)

    def _wheel(self, by: int) -> None:
        """Moves the current step `by` options along, stopping at either end."""
        if self.draft:
            self.draft.shift(by, wrap=False)
            self.post_message(self.Changed())


def _slots(draft: Draft) -> list[tuple[int, DraftStep | Forced]]:
    """The rows on show, each with the index of its step. A forced one has -1."""
    slots: list[tuple[int, DraftStep | Forced]] = []
    for index, step in enumerate(draft.rows, draft.first):
        slots.append((index, step))
        if index in draft.forced:
            slots.append((-1, draft.forced[index]))
    return slots


def _text(step: DraftStep | Forced) -> str:
    """Returns the label of a step's chosen option, or of a forced choice."""
    return step.label() if isinstance(step, DraftStep) else step.label


def _name(ask: Ask) -> str:
    """Returns the kind of decision as a capitalized label, with spaces for underscores."""
    return ask.kind.replace("_", " ").capitalize()
