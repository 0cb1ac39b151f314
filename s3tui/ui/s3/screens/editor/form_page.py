"""The page of forms: moving about a fight, and changing what is highlighted."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.events import Key

from s3tui.engine.errors import BadInput
from s3tui.modes.editing.document import Document, Node
from s3tui.modes.editing.edits import edited, moved
from s3tui.modes.editing.rehearsal import Rehearsal
from s3tui.modes.editing.session import Editing
from s3tui.packs.shapes import Flag, Keyed, Many, Number, OneOf
from s3tui.packs.words import KeyPath
from s3tui.systems.s3.combat.spec import Skirmish, Twist, Zone
from s3tui.systems.s3.effects import Effect
from s3tui.ui.keys import bind
from s3tui.ui.s3.screens.editor import forms
from s3tui.ui.s3.screens.editor.questions import Cancelled, Questions
from s3tui.ui.s3.screens.editor.wording import Wording
from s3tui.ui.s3.screens.staging import StagingPage
from s3tui.ui.screens.list_page import LazyLine
from s3tui.ui.screens.search import SearchRow
from s3tui.ui.text import BRASS, FAINT, Part, fit, line, plain

LABEL_WIDTH = 13
Dialogue = Callable[[Questions], Awaitable[object]]
"""Some questions to the user, and the edit that follows from the answers."""


class FormPage(StagingPage):
    """Shows one table of a fight at a time. A subclass adds commands to the fight's own form."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)"),
        bind("right", "step(1)"),
        bind("remove", label="remove", purpose="Remove this, or reset it"),
        bind("stunt", "undo", label="undo", purpose="Undo"),
        bind("reopen", "redo", label="redo", purpose="Redo"),
        bind("others", "arrange", purpose="Replace, copy or move this"),
    ]

    def __init__(self, editing: Editing) -> None:
        super().__init__()
        self.editing = editing
        self.wording = Wording(editing.checked)
        self.rehearsal: Rehearsal | None = None
        self.opponent = ""
        """Who plays the foes in a game of the fight."""
        self.form: KeyPath = ()
        self._rows: list[Node | None] = []
        """The node of each row, or None for a command."""
        self._asking = False
        self._choosing = False
        """Whether the key that chooses has been pressed, but has not been acted on yet."""

    @property
    def document(self) -> Document:
        """The fight as it is now."""
        return self.editing.document

    @property
    def node(self) -> Node | None:
        """The node of the highlighted row, if it has one."""
        at = self.choices.highlighted
        return None if at is None else self._rows[at]

    def commands(self) -> tuple[list[LazyLine], list[LazyLine]]:
        """Returns the rows that go above and below those of the fight's own form."""
        raise NotImplementedError

    def revised(self) -> None:
        """Called when the fight has changed, before the rows are listed again."""
        self.wording = Wording(self.editing.checked)

    def lines(self) -> Sequence[LazyLine]:
        """Returns the rows of the open form."""
        form = self.document.at(self.form)
        nodes = list(forms.form_rows(self.document, form))
        above, below = ([], []) if self.form else self.commands()
        if others := forms.other_keys(self.document, form):
            names = ", ".join(forms.label(node).lower() for node in others)
            choose = partial(self.ask, partial(self._set_other, others))
            text = partial(line, ("  + Other settings…", FAINT))
            below.insert(0, LazyLine(text, lambda: [f"{names.capitalize()}."], choose))
        self._rows = [*[None] * len(above), *nodes, *[None] * len(below)]
        room = self.choices.size.width - 4
        self.choices.border_title = plain(self.wording.title(self.form, room))
        return [*above, *map(self._line, nodes), *below]

    def show(self, path: KeyPath, inside: bool = False) -> None:
        """Highlights the row for a path, or with `inside` opens its form."""
        form = path if inside else forms.form_path(self.document, path)
        is_same, self.form, top = form == self.form, form, self.choices.scroll_y
        self.relist(from_top=not is_same)
        paths = {node.path: row for row, node in enumerate(self._rows) if node}
        prefixes = (path[:end] for end in range(len(path), len(form), -1))
        if (row := next((paths[each] for each in prefixes if each in paths), None)) is not None:
            self.choices.highlighted = row
        if is_same:
            self.choices.scroll_to(y=top, animate=False, immediate=True)
            self.choices.scroll_to_highlight()

    def change(self, document: Document, path: KeyPath) -> None:
        """Makes an edit, and highlights the row for its path."""
        self.s3.warn(self.editing.change(document, path))
        self.revised()
        self.show(path)

    def sound_fight(self) -> Skirmish | None:
        """Returns the loaded fight. If it has a fault, goes there and returns None."""
        checked = self.editing.checked
        if checked.faults:
            self.show(checked.faults[0].path)
            self.notify("Mend this fault first.", severity="warning")
        return checked.fight

    def ask(self, dialogue: Dialogue) -> None:
        """Starts a dialogue, unless one is under way."""
        if not self._asking:
            self._asking = True
            self.run_worker(self._converse(dialogue), group="dialogue")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offers only the keys that do something on the highlighted row."""
        node = self.node
        # A key that comes just before a dialog, or between two, was meant for the dialog.
        if self._asking or (self._choosing and action != "back"):
            return False
        if action == "step":
            return node is not None and _steps(node) is not None
        if action == "remove":
            return node is not None and forms.can_remove(node)
        if action == "arrange":
            return node is not None and bool(self._arrangements(node))
        return {"undo": self.editing.can_undo, "redo": self.editing.can_redo}.get(action, True)

    def on_key(self, event: Key) -> None:
        """Notes the key that chooses, so that text sent straight after it is not taken as edits."""
        active = self.active_bindings.get(event.key)
        if active and active.binding.id == "commit":
            self._choosing = True

    def on_option_list_option_selected(self) -> None:
        """Lets the keys work again. `ListPage` then acts on the row."""
        self._choosing = False
        self.refresh_bindings()

    def on_option_list_option_highlighted(self) -> None:
        """Shows the highlighted row's details, and the keys that work on it."""
        super().on_option_list_option_highlighted()
        self.refresh_bindings()

    def action_back(self) -> None:
        """Goes up to the form that holds this one, or leaves the editor."""
        if self.form:
            self.show(self.form)
        else:
            super().action_back()

    def action_step(self, by: int) -> None:
        """Moves the highlighted number or choice to the next or the previous value."""
        if (node := self.node) and (values := _steps(node)):
            now = node.key.default if node.raw is None and node.key else node.raw
            at = values.index(now) + by if now in values else 0
            if isinstance(values, range):
                at = max(0, min(len(values) - 1, at))
            self._set(node.path, values[at % len(values)])

    def action_remove(self) -> None:
        """Removes the highlighted item, or puts the highlighted key back to its default."""
        if node := self.node:
            self.s3.attempt(lambda: self._set(node.path, None))

    def action_undo(self) -> None:
        """Takes back the last edit, and shows where it was."""
        self._travelled(*self.editing.undo())

    def action_redo(self) -> None:
        """Makes the last undone edit again, and shows where it is."""
        self._travelled(*self.editing.redo())

    def action_arrange(self) -> None:
        """Asks whether to replace, copy or move the highlighted item."""

        async def dialogue(questions: Questions) -> None:
            names = list(options)
            await options[names[await questions.pick("More", [*map(SearchRow, names)])]](questions)

        if node := self.node:
            options = self._arrangements(node)
            self.ask(dialogue)

    async def _converse(self, dialogue: Dialogue) -> None:
        """Runs a dialogue to its end, and reports any bad input."""
        try:
            await dialogue(Questions(self.s3, self.editing))
        except Cancelled:
            pass
        except BadInput as error:
            self.notify(str(error), severity="error", timeout=10)
        self._asking = False
        self.refresh_bindings()

    def _travelled(self, path: KeyPath, warning: str | None) -> None:
        """Shows the fight after an undo or a redo."""
        self.s3.warn(warning)
        self.revised()
        self.show(path)

    def _line(self, node: Node) -> LazyLine:
        """The row of a node."""

        def details() -> list[Part]:
            return list(wording.details(node, self.rehearsal))

        wording = self.wording
        return LazyLine(partial(self._text, wording, node), details, partial(self._choose, node))

    def _text(self, wording: Wording, node: Node) -> Content:
        """The words of a row: a mark for a fault, the key, and the value."""
        mark, name = wording.marks(node), forms.label(node)
        if node.path[: len(self.form)] != self.form:
            return line(mark, "   ", wording.link_from(node))
        if node.is_item:
            key = fit(name, LABEL_WIDTH + 3) if name else ""
            return line(mark, "   ", key, wording.summary(node))
        if forms.is_list(node):
            adds = "+ add" if isinstance(node.shape, Many | Keyed) else ""
            return line(mark, " ", fit((name, f"bold {BRASS}"), LABEL_WIDTH), " ", (adds, FAINT))
        value = wording.summary(node), FAINT if node.raw is None else ""
        return line(mark, " ", fit((name, BRASS), LABEL_WIDTH), " ", value)

    def _choose(self, node: Node) -> None:
        """Opens a row's form, flips its flag, or asks for its value or for one more item."""
        if self._asking:
            return
        if self._opens(node):
            self.show(node.path, inside=True)
        elif isinstance(node.shape, Flag) and node.key and node.key.default is not None:
            self._set(node.path, not (node.key.default if node.raw is None else node.raw))
        else:
            self.ask(partial(self._fill, node))

    def _opens(self, node: Node) -> bool:
        """Whether choosing a node opens its form. A table that is not there is asked for first."""
        is_there = node.raw is not None or (node.key is not None and node.key.default is not None)
        return is_there and forms.has_form(self.document, node)

    async def _set_other(self, others: list[Node], questions: Questions) -> None:
        """Asks which of the keys without a row to give, and then for its value."""
        helps = [forms.key_help(node) for node in others]
        things = [
            SearchRow(forms.label(node), text, partial(list, [text]))
            for node, text in zip(others, helps, strict=True)
        ]
        node = others[await questions.pick("Other settings", things)]
        if self._opens(node):
            self.show(node.path, inside=True)
        else:
            await self._fill(node, questions)

    async def _fill(self, node: Node, questions: Questions) -> None:
        """Asks for one more item of a list, or for a value."""
        if isinstance(node.shape, Many | Keyed):
            step, value = await questions.new_item(node)
            self._put((*node.path, step), value)
        else:
            await self._replace(node, questions)

    async def _replace(self, node: Node, questions: Questions) -> None:
        """Asks for a value in place of the one at a node."""
        self._put(node.path, await questions.value(node))

    def _put(self, path: KeyPath, value: Any) -> None:
        """Sets a value, and opens whatever in it is new and still to be filled in."""
        known = {(node.shape, node.raw) for node in self.document.nodes if _is_reference(node)}
        self._set(path, value)
        document = self.document
        for node in (node for node in document.nodes if node.path[: len(path)] == path):
            is_new = document.is_own(node) and (node.shape, node.raw) not in known
            if is_new and self._is_blank(node):
                form = node.path if forms.has_form(document, node) else node.path[:-1]
                self._begin(form)
                return
        placed = next((node for node in document.nodes if node.path == path), None)
        if placed and forms.has_form(document, placed):
            has_fault = any(fault.path == path for fault in self.editing.checked.faults)
            if has_fault or document.spec(placed) in (Zone, Twist, Effect):
                self._begin(path)

    def _begin(self, form: KeyPath) -> None:
        """Opens the form of something new, on the row that says what it does if it has one."""
        self.show(form, inside=True)
        for row, node in enumerate(self._rows):
            if node and node.path[-1] in ("do", "effects"):
                self.choices.highlighted = row

    def _is_blank(self, node: Node) -> bool:
        """Whether an entry has been made here, and not copied from a pack."""
        table = self.document.table(node)
        return table.keys() <= {"name", "skill", "fortitude", "skills"}

    def _set(self, path: KeyPath, value: Any) -> None:
        """Sets the value at a path, or removes it if `value` is None."""
        self.change(edited(self.document, path, value), path)

    def _arrangements(self, node: Node) -> dict[str, Dialogue]:
        """The less usual things that can be done to a row, by name."""
        options: dict[str, Dialogue] = {}
        if node.raw is not None and forms.has_form(self.document, node):
            options["Replace it"] = partial(self._replace, node)
        holder = self.document.at(node.path[:-1])
        if not isinstance(holder.shape, Many):
            return options
        at = int(node.path[-1])

        async def copy(_: Questions) -> None:
            items = [*holder.raw[: at + 1], *holder.raw[at:]]
            self.change(edited(self.document, holder.path, items), (*holder.path, at + 1))

        async def move(to: int, _: Questions) -> None:
            self.change(moved(self.document, node.path, to), (*holder.path, to))

        if self.document.spec(node) is not Zone:
            options["Copy it"] = copy
        if at:
            options["Move it up"] = partial(move, at - 1)
        if at + 1 < len(holder.raw):
            options["Move it down"] = partial(move, at + 1)
        return options


def _is_reference(node: Node) -> bool:
    """Whether a node may be the ID of an entry."""
    return isinstance(node.raw, str) and not isinstance(node.shape, OneOf)


def _steps(node: Node) -> Sequence[Any] | None:
    """The values through which the arrow keys move a node, if they do."""
    match node.shape:
        case Number(whole=True):
            return range(int(node.shape.least), int(node.shape.most) + 1)
        case OneOf(values):
            return values
        case Flag():
            return False, True
    return None
