"""The decision panel of a fight or a chase: whole plans side by side, and a row for the wager."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Click

from s3tui.ui.keys import bind, key_name, keymap
from s3tui.ui.outlook import Outlook
from s3tui.ui.planner import Planner
from s3tui.ui.plans import Remark
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    FAINT,
    JADE,
    LIT,
    RULE,
    STEAM,
    clip,
    fit,
    line,
    plain,
)
from s3tui.ui.widgets.decision import DecisionPanel
from s3tui.ui.widgets.plan_text import cell_texts, fitting_form, remark_lines

MOST_ROWS = 8
_WIDE = 100
"""The width from which columns take their longer forms."""
_NARROW_COLUMNS = {2: (17, 17), 3: (11, 11, 17)}
"""The least width of each column of figures, by how many there are."""
_WIDE_COLUMNS = {2: (21, 21), 3: (21, 16, 26)}
_MOST_COLUMN = 34
_TONES = {1: JADE, 0: FAINT, -1: CINNABAR}
_Spot = tuple[range, Callable[[], object]]


class PlanPanel(DecisionPanel):
    """Shows a planner's list. Without one, it shows a draft's steps as any decision panel does."""

    HELP = """
    ## Your plan
    Each row is a whole plan: who acts, where they go and what they do. The order says nothing
    about which is best. Nothing happens until you confirm, and until then you can take it back.

    **You get** is the chance to put the foe out, or else the Fortitude that they should lose.
    **You risk** is the same for your own side, as from a counter. If the foes have announced a
    turn, the last column says whether the plan stops it, spoils it, draws it or leaves it.

    Up and down choose the plan, and Tab the fighter. Left and right change the wager: fewer coins
    have the same average and a wider swing. A number key sets that many coins. The bottom line
    has the keys for a talent and a stunt. The key for **details** shows every part of the turn,
    with every count of coins and the chance of each grade.

    With the mouse, click a plan, and click it again to confirm. The wheel moves through the list,
    and everything on the bottom line can be clicked.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("commit", "screen.commit"),
        bind("up", "plan(-1)", purpose="Go to the plan above", show=False),
        bind("down", "plan(1)", purpose="Go to the plan below", show=False),
        Binding("tab", "actor(1)", "who", tooltip="Have the next fighter act"),
        # With one fighter, Tab would otherwise move the focus and hide the map.
        Binding("tab", "plan(0)", show=False),
        Binding("shift+tab", "actor(-1)", show=False),
        bind("list", "details", label="details", purpose="Show every count of coins, and its odds"),
        bind("left", "wager(-1)", purpose="Change to a steadier wager", show=False),
        bind("right", "wager(1)", purpose="Change to a bolder wager", show=False),
        bind("talent", "extra('talent')", show=False),
        bind("stunt", "extra('stunt')", show=False),
    ]

    planner: Planner | None = None
    keys: Mapping[str, str] = keymap({})
    """The player's key for each action."""
    _outlook: Outlook | None = None
    _remarks: Sequence[Remark] = ()
    _window = range(0)
    _first_row = _longest_label = 0
    _controls: Sequence[_Spot] = ()
    _height = 7

    def offer_plans(self, planner: Planner, outlook: Outlook, height: int, name_side: bool) -> None:
        """Shows the plans in `height` lines, and asks for the figures of those in view."""
        draft = planner.draft
        if planner is not self.planner:
            self._window = range(0)
            self._longest_label = max(cell_len(plan.labels[0]) for plan in planner.plans)
        self._name_side(draft.side if name_side else None)
        self.planner, self.draft, self._outlook, self._height = planner, draft, outlook, height
        self._remarks = planner.describer.remarks()
        self._button = "Pick"
        if draft.last:
            self._button = "Throw" if draft.throw and not draft.asked_again else "Confirm"
        self._title = planner.describer.title()
        self._arrange()

    def drop_plans(self) -> None:
        """Stops showing plans, and stops the work on their figures."""
        if self._outlook:
            self._outlook.want_jobs({})
        self.planner = self._outlook = None

    def wait(self, title: str, notice: str = "", button: str = "") -> None:
        """Shows a notice, and perhaps a button, in place of the plans."""
        self.drop_plans()
        super().wait(title, notice, button)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leaves the keys to the screen unless plans are shown, and Tab unless several can act."""
        return self.planner is not None and (action != "actor" or len(self.planner.actors) > 1)

    async def action_plan(self, by: int) -> None:
        """Selects the plan above or below."""
        await self.screen.run_action(f"edit('move', {by})")

    async def action_wager(self, by: int) -> None:
        """Sets the next or previous named wager."""
        await self.screen.run_action(f"edit('shift', {by})")

    async def action_details(self) -> None:
        """Swaps the plans for the steps of the chosen one."""
        await self.screen.run_action("list")

    def action_actor(self, by: int) -> None:
        """Has the next or previous fighter act."""
        assert self.planner
        self.planner.change_actor(by)
        self.post_message(self.Changed())

    def action_extra(self, kind: str) -> None:
        """Changes the plan's talent or stunt, if it can have one."""
        assert self.planner
        self.planner.cycle(kind)
        self.post_message(self.Changed())

    def on_resize(self) -> None:
        """Fits the plans to the panel's new size."""
        if self.planner:
            self._arrange()

    def _set_title(self, title: str) -> None:
        """Sets the title, unless plans are shown, whose title shares its line with the headings."""
        if self.planner is None:
            super()._set_title(title)

    def _arrange(self) -> None:
        """Chooses the rows in view, asks for their figures, and draws both borders."""
        planner, width = self.planner, self.size.width or 76
        assert planner and self._outlook
        title = self._badge() + plain(self._title)
        indent = self._widths(width)[0]
        # The headings go in the border if the title leaves them room.
        self._first_row = 0 if title.cell_length + 3 <= indent else 1
        # The same lines are kept for remarks on every plan, so that the list stays still.
        remarks = max(1, min(3, (self._height - 3) // 2))
        rows = max(1, min(MOST_ROWS, len(planner.plans), self._height - self._first_row - remarks))
        self._window = _scrolled(self._window.start, planner.index, rows, len(planner.plans))
        following = range(self._window.stop, min(len(planner.plans), self._window.stop + 1))
        self._outlook.want_jobs(planner.jobs([*self._window, *following]))
        self.border_title = title if self._first_row else self._headed(title, width)
        self.border_subtitle = self._bottom(width - 2)
        self.redraw()

    def _widths(self, width: int) -> list[int]:
        """Returns the width of the plan's words, and then of each column of figures."""
        assert self.planner
        least = (_WIDE_COLUMNS if width >= _WIDE else _NARROW_COLUMNS)[len(self.planner.heads)]
        wanted = max(
            self._longest_label + self._name_width() + 4, min(cell_len(self._title) + 4, width // 2)
        )
        spare = max(0, width - 1 - wanted - sum(least)) // (len(least) + 1)
        columns = [min(_MOST_COLUMN, column + spare) for column in least]
        return [min(wanted + spare, width - 1 - sum(columns)), *columns]

    def _name_width(self) -> int:
        """Returns the width of the column that says who acts, or 0 if only one fighter can."""
        assert self.planner
        names = self.planner.names
        return min(12, max(map(cell_len, names.values()))) + 2 if len(names) > 1 else 0

    def _label_room(self, widths: Sequence[int]) -> int:
        """Returns the cells that a plan's label has, after the cursor and the fighter's name."""
        return widths[0] - self._name_width() - 3

    def _key(self, action: str) -> str:
        """Returns the name of the key that the player has for an action."""
        return key_name(self.keys[action])

    @property
    def _rule(self) -> str:
        """The character that the border is drawn with."""
        return "━" if self._named_side else "─"

    def _headed(self, title: Content, width: int) -> Content:
        """Returns the top border's text: the title, and then each heading over its column."""
        assert self.planner
        start, *columns = self._widths(width)
        top, column_start = title, start - 1
        for head, column in zip(self.planner.heads, columns, strict=True):
            rule = self._rule * max(0, column_start - top.cell_length - 2)
            top += line(" ", (rule, "not bold"), " ", clip((head, f"not bold {FAINT}"), column - 1))
            column_start += column
        return top

    def _bottom(self, width: int) -> Content:
        """Returns the bottom border's text: the wager, the extras and the button."""
        button = plain(f" {self._button} ", LIT)
        room = width - button.cell_length - 2
        for brevity in range(3):
            controls, self._controls = self._control_row(brevity)
            if controls.cell_length <= room:
                break
        if not controls:
            return button
        controls = clip(controls, room)
        return line(controls, " ", (self._rule * (room - controls.cell_length), BRASS), " ", button)

    def _control_row(self, brevity: int) -> tuple[Content, list[_Spot]]:
        """Returns the wager and the extras, and what a click on each part does."""
        planner = self.planner
        assert planner
        parts: list[tuple[Content, Callable[[], object] | None]] = []
        if step := planner.wager_step:
            wagers, before, after = (
                planner.wagers,
                *(partial(planner.shift_wager, by) for by in (-1, 1)),
            )
            arrow = f"bold {BRASS}" if len(wagers) > 1 else RULE
            parts += [
                (line("Wager " if brevity < 2 else "", ("◀ ", arrow)), before),
                (line((wagers[step.option], "bold $foreground"), (" ▶", arrow)), after),
            ]
        for kind, value in planner.extras:
            name = kind.capitalize()
            text = line(f"{name}: none" if not brevity else name)
            if value:
                text = line(f"{name}: " if not brevity else "", (value, f"bold {STEAM}"))
            key = (f"{self._key(kind)} ", f"bold {BRASS}")
            parts += [(plain(" · "), None)] if parts else []
            parts.append((line(key, text), partial(planner.cycle, kind)))
        row, spots = Content(), []
        for text, action in parts:
            if action:
                spots.append((range(row.cell_length, row.cell_length + text.cell_length), action))
            row += text
        return row, spots

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the plans in view with their figures, and then the remarks on the chosen one."""
        planner = self.planner
        if planner is None or self._outlook is None:
            return super().lines(width, height)
        widths, chosen = self._widths(width), planner.index
        figures = planner.known_figures(self._window, self._outlook.results)
        table = cell_texts(figures, widths[1:], chosen - self._window.start)
        drawn = [
            self._row(index, index == chosen, cells, widths, width)
            for index, cells in zip(self._window, table, strict=True)
        ]
        if self._first_row:
            heads = (fit((h, FAINT), w) for h, w in zip(planner.heads, widths[1:], strict=True))
            drawn.insert(0, line(" " * widths[0], *heads))
        caveat = next((each.caveat for each in figures if each and each.caveat), "")
        remarks = [*self._remarks, Remark(caveat, "?")] if caveat else list(self._remarks)
        if cell_len(planner.plan.labels[-1]) > self._label_room(widths):
            remarks.insert(0, Remark(f"{planner.plan.labels[0]}."))
        said = remark_lines(remarks, width, height - len(drawn), self._key("explain"))
        if len(drawn) + len(said) < height or (len(said) > 3 and height > 8):
            drawn.append(self._divider(width))
            said = remark_lines(remarks, width, height - len(drawn), self._key("explain"))
        return drawn + said

    def _divider(self, width: int) -> Content:
        """Returns the line under the list, which counts the plans that are further down."""
        assert self.planner
        below = len(self.planner.plans) - self._window.stop
        more = f" {below} more below " if below else ""
        return line(("┈" * (width - len(more)), RULE), (more, FAINT)) if more else Content()

    def _row(
        self,
        index: int,
        chosen: bool,
        cells: Sequence[tuple[str, int]],
        widths: list[int],
        width: int,
    ) -> Content:
        """Draws one plan: who, what, the figures, and a mark if the list goes on past it."""
        planner = self.planner
        assert planner
        plan, name_width = planner.plans[index], self._name_width()
        name = planner.names[plan.actor]
        repeated = index > self._window.start and planner.plans[index - 1].actor == plan.actor
        room = self._label_room(widths)
        parts = [
            plain("▶ " if chosen else "  "),
            fit(clip((name, FAINT if repeated else "bold"), name_width - 1), name_width),
            fit(clip(fitting_form(plan.labels, room), room), room + 1),
        ]
        for (text, tone), column in zip(cells, widths[1:], strict=True):
            parts.append(fit(clip((text, _TONES[tone]), column - 1), column))
        more = " "
        if index == self._window.start > 0:
            more = "▲"
        elif index == self._window.stop - 1 < len(planner.plans) - 1:
            more = "▼"
        row = line(fit(line(*parts), width - 1), (more, BRASS))
        return plain(row.plain, LIT) if chosen else row

    def _click_contents(self, event: Click) -> None:
        """Selects the clicked plan or confirms it, or works the clicked control."""
        planner, spot = self.planner, event.get_content_offset(self)
        if planner is None:
            super()._click_contents(event)
        elif event.y == self.outer_size.height - 1:
            for cells, action in self._controls:
                if event.x - 3 in cells:
                    action()
                    self.post_message(self.Changed())
        elif spot is not None and 0 <= spot.y - self._first_row < len(self._window):
            index = self._window[spot.y - self._first_row]
            if index == planner.index:
                self._clicked = None
                self.post_message(self.Confirmed())
            else:
                planner.select(index)
                self.post_message(self.Changed())

    def _wheel(self, by: int) -> None:
        """Moves through the plans, stopping at either end."""
        if self.planner is None:
            super()._wheel(by)
        else:
            self.planner.move(by, wrap=False)
            self.post_message(self.Changed())


def _scrolled(top: int, cursor: int, rows: int, count: int) -> range:
    """Returns the rows in view, moved no further from `top` than it takes to show the cursor."""
    top = max(0, min(max(top, cursor - rows + 1), cursor, count - rows))
    return range(top, top + rows)
