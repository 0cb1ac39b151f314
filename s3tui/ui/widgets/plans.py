"""The decision panel of a fight or a chase: whole plans side by side, and a row for the wager."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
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
from s3tui.ui.widgets.plan_text import cell_texts, fitting_form, remark_lines, vital_height

MOST_ROWS = 8
_LEAST_ROWS = 3
"""The panel grows to keep this many rows beside long remarks. Failing that, it has one fewer."""
_COLUMNS = {
    2: ((23, 22), (17, 16)),
    3: ((23, 23, 26), (16, 16, 24), (11, 11, 17)),
}
"""The widths that two or three columns of figures can take, the widest first. In each set, the
gain and the risk both have room for their unit, or neither has."""
_LONG_LABEL = 46
"""The columns do not narrow for more of a label than this."""
_MOST_WORDS = 76
"""On a very wide screen, the figures start no further than this from the left."""
_TONES = {1: JADE, 0: FAINT, -1: CINNABAR}
_Spot = tuple[range, Callable[[], object]]


class PlanPanel(DecisionPanel):
    """Shows a planner's list. Without one, it shows a draft's steps as any decision panel does."""

    HELP = """
    ## Your plan
    Each row is a whole plan: who acts, where they go and what they do. The order is by kind, and
    says nothing about which is best: answers to the announced turn, attacks, other actions, moves,
    teamwork, and then variations on those.
    Nothing happens until you confirm, and until then you can take it back.

    **You get** is the chance to put the foe out, or else the Fortitude that they should lose,
    as in `foe −1`. It also gives stacks that are stripped or added, and a mark that is laid.
    **You risk** is the same for your own side, as from a counter. It names any mark that is about
    to strike where the plan ends. If the foes have announced a turn, the last column says whether
    the plan stops it, spoils it, draws it or leaves it.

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
    extra_lines = 0
    """The lines taken for long remarks. They are kept for the decision, so the list stays still."""
    _outlook: Outlook | None = None
    _remarks: tuple[Remark, ...] = ()
    _window = range(0)
    _first_row = _longest_label = 0
    _controls: Sequence[_Spot] = ()
    _height = 7
    _odds_remarks: tuple[Remark, ...] = ()

    def offer_plans(
        self, planner: Planner, outlook: Outlook, height: int, spare: int, name_side: bool
    ) -> None:
        """Shows the plans in `height` lines, and asks for the figures of those in view.

        The panel takes up to `spare` more lines if the vital remarks need them.
        """
        draft = planner.draft
        if planner is not self.planner:
            self._window, self.extra_lines = range(0), 0
            self._longest_label = max(cell_len(plan.labels[0]) for plan in planner.plans)
        self._name_side(draft.side if name_side else None)
        self.planner, self.draft, self._outlook, self._height = planner, draft, outlook, height
        self._odds_remarks = self._known_odds_remarks()
        self._remarks = (*self._odds_remarks, *planner.describer.remarks())
        self._button = "Pick"
        if draft.last:
            self._button = "Throw" if draft.throw and not draft.asked_again else "Confirm"
        self._title = planner.describer.title()
        # The panel is about to span the screen, whatever its width is now.
        width = self.app.size.width - 4
        headings = self._heading_lines(self._full_title(), width)
        needed = (
            headings + min(_LEAST_ROWS, len(planner.plans)) + vital_height(self._remarks, width)
        )
        self.extra_lines = min(spare, max(self.extra_lines, needed - height))
        self._arrange()

    def _known_odds_remarks(self) -> tuple[Remark, ...]:
        """Returns the remarks on the chosen plan's figures, once those have been worked out."""
        assert self.planner and self._outlook
        (figures,) = self.planner.known_figures([self.planner.index], self._outlook.results)
        return tuple(self.planner.describer.odds_remarks(figures)) if figures else ()

    @property
    def has_new_remarks(self) -> bool:
        """Whether figures that came after the plans were offered have changed the remarks."""
        return self.planner is not None and self._known_odds_remarks() != self._odds_remarks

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

    def _full_title(self) -> Content:
        """Returns the title, with the chosen plan's place in a long list."""
        planner = self.planner
        assert planner
        title = self._badge() + plain(self._title)
        if len(planner.plans) > _LEAST_ROWS:
            title += plain(f" · {planner.index + 1} of {len(planner.plans)}", f"not bold {FAINT}")
        return title

    def _heading_lines(self, title: Content, width: int) -> int:
        """Returns 0 if the title leaves the headings room in the border, and otherwise 1."""
        return 0 if title.cell_length + 3 <= self._widths(width)[0] else 1

    def _arrange(self) -> None:
        """Chooses the rows in view, asks for their figures, and draws both borders."""
        planner, width = self.planner, self.size.width or 76
        assert planner and self._outlook
        title = self._full_title()
        self._first_row = self._heading_lines(title, width)
        # Most plans leave the same lines for remarks, so that the list stays still.
        room, vital = self._height - self._first_row, vital_height(self._remarks, width)
        rows = room - max(1, min(3, (self._height - 3) // 2))
        rows = min(rows, max(_LEAST_ROWS, room + self.extra_lines - vital))
        rows = max(1, min(MOST_ROWS, len(planner.plans), rows))
        self._window = _scrolled(self._window.start, planner.index, rows, len(planner.plans))
        following = range(self._window.stop, min(len(planner.plans), self._window.stop + 1))
        self._outlook.want_jobs(planner.jobs([*self._window, *following]))
        self.border_title = title if self._first_row else self._headed(title, width)
        self.border_subtitle = self._bottom(width - 2)
        self.redraw()

    def _widths(self, width: int) -> list[int]:
        """Returns the width of the plan's words, and then of each column of figures."""
        assert self.planner
        label = min(self._longest_label, _LONG_LABEL) + self._name_width() + 4
        choices = _COLUMNS[len(self.planner.heads)]
        columns = next((each for each in choices if label + sum(each) < width), choices[-1])
        return [min(width - 1 - sum(columns), _MOST_WORDS), *columns]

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
            self._row(index, index == chosen, cells, widths)
            for index, cells in zip(self._window, table, strict=True)
        ]
        if self._first_row:
            heads = (fit((h, FAINT), w) for h, w in zip(planner.heads, widths[1:], strict=True))
            drawn.insert(0, line(" " * widths[0], *heads))
        caveat = next((each.caveat for each in figures if each and each.caveat), "")
        remarks = list(self._remarks)
        if cell_len(planner.plan.labels[-1]) > self._label_room(widths):
            remarks.append(Remark(f"{planner.plan.labels[0]}."))
        if caveat:
            remarks.append(Remark(caveat, "?"))
        said = remark_lines(tuple(remarks), width, height - len(drawn), self._key("explain"))
        if len(drawn) + len(said) < height:
            drawn.append(Content())
        return [*drawn, *said]

    def _row(
        self,
        index: int,
        chosen: bool,
        cells: Sequence[tuple[str, int]],
        widths: list[int],
    ) -> Content:
        """Draws one plan: who, what, the figures, and a mark if the list goes on past it."""
        planner = self.planner
        assert planner
        plan, name_width = planner.plans[index], self._name_width()
        name = planner.names[plan.actor]
        repeated = index > self._window.start and planner.plans[index - 1].actor == plan.actor
        room = self._label_room(widths)
        more = " "
        if index == self._window.start > 0:
            more = "▲"
        elif index == self._window.stop - 1 < len(planner.plans) - 1:
            more = "▼"
        who = name, FAINT if repeated else "bold"
        label = fitting_form(plan.labels, room)
        return _drawn_row(who, label, tuple(cells), (name_width, room, *widths[1:]), more, chosen)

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


@lru_cache(maxsize=256)
def _drawn_row(
    who: tuple[str, str],
    label: str,
    cells: tuple[tuple[str, int], ...],
    widths: tuple[int, ...],
    more: str,
    chosen: bool,
) -> Content:
    """Returns a row of the list. `widths` are those of the name, the label and each cell."""
    name_width, room, *columns = widths
    end = 3 + name_width + room + sum(columns)
    # A long label takes the room that this row's figures do not need, and pushes them along.
    spare = sum(columns) + 1 - sum(cell_len(text) + 2 for text, _ in cells)
    name = fit(clip(who, name_width - 1), name_width)
    row = line("▶ " if chosen else "  ", name, clip(label, room + max(0, spare)))
    start, gap = end - sum(columns), 1
    for (text, tone), column in zip(cells, columns, strict=True):
        row = fit(row, max(start, row.cell_length + gap)) + clip((text, _TONES[tone]), column - 1)
        start, gap = start + column, 2 if spare > 0 else 1
    row = line(fit(row, end), (more, BRASS))
    return plain(row.plain, LIT) if chosen else row


def _scrolled(top: int, cursor: int, rows: int, count: int) -> range:
    """Returns the rows in view, moved no further from `top` than it takes to show the cursor."""
    top = max(0, min(max(top, cursor - rows + 1), cursor, count - rows))
    return range(top, top + rows)
