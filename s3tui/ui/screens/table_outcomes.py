"""Carries out what follows a roll at the Table, and takes it back."""

from collections.abc import Sequence
from random import Random

from s3tui.modes.table.steps import Action, Fork, Step
from s3tui.storage.table_state import Change, apply_changes
from s3tui.ui.screens.base import Dialog, Page
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.search import Search, SearchRow
from s3tui.ui.screens.table_characters import CharacterRows
from s3tui.ui.text import plain
from s3tui.ui.widgets.table_panels import Landings, beat_text

_MOST_UNDONE = 100
_MOST_NOTED = 2
"""How many of the story's last lines are shown above a choice."""


class Outcomes:
    """Puts a step's choices to the table, and then stores its changes."""

    def __init__(self, screen: Page, landings: Landings, seats: CharacterRows, rng: Random) -> None:
        self._rng = rng
        self._screen, self._landings, self._seats = screen, landings, seats
        self._done: list[tuple[str, Sequence[Change]]] = []

    @property
    def can_undo(self) -> bool:
        """Whether anything has been stored that could be taken back."""
        return bool(self._done)

    def forget(self) -> None:
        """Clears the log, and what could be taken back."""
        self._done = []
        self._landings.clear()

    def act(self, label: str, action: Action) -> None:
        """Does something to the characters that needs no roll."""

        def run() -> None:
            step = action(self._rng)
            self._landings.show_heading(plain(label))
            self.follow(step, label)

        self._screen.s3.attempt(run)

    def follow(self, step: Step, label: str) -> None:
        """Asks for the step's choices, and stores the result. Going back stops where it is."""
        fork = step.fork
        if fork is None:
            self._finish(step, label)
            return

        def chosen(index: int | None) -> None:
            if index is None:
                self._finish(step, label)
            else:
                self._screen.call_later(self.follow, fork.take(index), label)

        self._screen.app.push_screen(self._dialog(step, fork), chosen)

    def _dialog(self, step: Step, fork: Fork) -> Dialog[int]:
        """The dialog for a choice. One among bare figures can be answered by typing."""
        if not fork.details:
            return Search(fork.prompt, [SearchRow(label) for label in fork.labels])
        lines = [self._landings.headings[0].plain, *map(beat_text, step.told[-_MOST_NOTED:])]
        note = "\n".join([*lines, "Go back to rule on it yourself."])
        return Pick(fork.prompt, fork.labels, note=note, details=fork.details)

    def _finish(self, step: Step, label: str) -> None:
        """Tells a step and stores its changes."""
        changes = [change for change in step.changes if change.before != change.after]
        if changes and not self._seats.apply(lambda: apply_changes(changes)):
            return
        self._landings.tell(step.told)
        if changes:
            self._done = [*self._done[-_MOST_UNDONE:], (label, changes)]
            self._screen.refresh_bindings()

    def undo(self) -> None:
        """Takes back the latest step's changes to those who are still at the table."""
        label, changes = self._done.pop()
        present = {character.id for character in self._seats.seats}
        back = [change.reversed() for change in changes if change.after.id in present]
        if self._seats.apply(lambda: apply_changes(back)):
            self._landings.show_heading(plain(f"Undone: {label}"))
        self._screen.refresh_bindings()
