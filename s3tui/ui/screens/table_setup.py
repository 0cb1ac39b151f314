"""The fields in which a roll is typed at the Table, and the rolls kept from visit to visit."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static

from s3tui.engine.errors import BadInput
from s3tui.engine.system import System
from s3tui.modes.table.names import split_sides
from s3tui.storage.remembered import recall, remember
from s3tui.storage.table_state import LAST_SYSTEM, last_roll
from s3tui.ui.keys import bind
from s3tui.ui.text import plain


class LastRolls:
    """The chosen system, and the arguments as last typed in each system."""

    def __init__(self, systems: Mapping[str, System]) -> None:
        self.typed: dict[str, list[str]] = {}
        self.warning = ""
        """Why the last visit's rolls could not be read, if they could not."""
        last = None
        try:
            last = recall(LAST_SYSTEM, str)
            self.typed = {name: recall(last_roll(name), list[str]) or [] for name in systems}
        except BadInput as error:
            self.warning = str(error)
        self.system_id = last if last and last in systems else next(iter(systems))
        self._stored = dict(self.typed)

    def store(self) -> None:
        """Stores the chosen system and each roll that has changed. Raises `BadInput`."""
        remember(LAST_SYSTEM, self.system_id)
        for system, roll in self.typed.items():
            if roll != self._stored.get(system):
                remember(last_roll(system), roll)


class RollField(Input):
    """An input whose keys show in the key bar."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "roll"),
        Binding("f2", "screen.presets", "tasks", tooltip="Pick a task to roll"),
        bind("up", "screen.move(-1)", label="edit"),
        bind("down", "screen.move(1)", label="edit"),
    ]


class RollSetup(Horizontal):
    """A labelled field for each argument of a system's roll."""

    DEFAULT_CSS = """
    RollSetup {
        height: 1;
        .argument { width: auto; padding: 0 1; color: $text-muted; }
        Input { width: 1fr; }
        Input:first-of-type { width: 3fr; }
    }
    """

    def __init__(self, most_arguments: int) -> None:
        super().__init__()
        self.fields = [RollField(compact=True, max_length=200) for _ in range(most_arguments)]
        self._labels = [Static(classes="argument") for _ in range(most_arguments)]

    def compose(self) -> ComposeResult:
        """Yields each field after its label."""
        for label, field in zip(self._labels, self.fields, strict=True):
            yield label
            yield field

    @property
    def typed(self) -> list[str]:
        """The text of each field that the system uses."""
        return [field.value for field in self.fields if field.display]

    @property
    def current(self) -> int:
        """The index of the field that has the focus, or 0 if none has."""
        focused = (n for n, field in enumerate(self.fields) if field.has_focus and field.display)
        return next(focused, 0)

    def show(self, system: System) -> None:
        """Labels a field for each of the system's arguments, and hides the rest."""
        arguments = system.arguments
        for index, (label, field) in enumerate(zip(self._labels, self.fields, strict=True)):
            label.display = field.display = index < len(arguments)
            if field.display:
                label.update(plain(arguments[index].name))
                field.placeholder = "optional" if arguments[index].optional else ""

    def fill(self, typed: Sequence[str]) -> None:
        """Puts a roll in the fields, ready to be typed over."""
        with self.prevent(Input.Changed):
            for index, field in enumerate(self.fields):
                field.value = plain("".join(typed[index : index + 1])).plain
        self.select()

    def select(self) -> None:
        """Focuses the first field and selects its text, so that typing replaces it."""
        self.fields[0].focus().select_all()

    def on_input_changed(self) -> None:
        """Keeps the second side in one field only, if the first field names both sides."""
        first, second = self.fields[:2]
        sides = split_sides(first.value)
        if len(sides) > 1 and second.value:
            with self.prevent(Input.Changed):
                if second.has_focus:
                    first.value = sides[0]
                else:
                    second.value = ""
