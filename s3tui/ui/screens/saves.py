"""Unfinished games and named saves: open one, or delete it."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from s3tui.engine.errors import BadInput
from s3tui.engine.text import clock, counted
from s3tui.storage.slots import RECENT, Slot, old_autosaves, slots
from s3tui.ui.keys import bind
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.list_page import LazyLine, ListLine, ListPage, heading
from s3tui.ui.text import CINNABAR, FAINT, Part, fit, line

_MOST_NAMED = 8
"""How many of the saves that are about to be deleted the question names."""


class SavesScreen(ListPage):
    HELP = """
    ## Saves
    Every **unfinished game** saves itself after each decision, and leaves this list when it ends.
    A **named save** is made from within a game. Playing on from it never changes it.
    Either way the coins to come are the same each time you load.
    """
    TITLE = "Saves"
    EMPTY = "Nothing is saved yet. A game saves itself after every decision."
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("remove", "delete", label="delete", purpose="Delete the save")
    ]

    _slots: tuple[Slot | None, ...] = ()
    """The slot of each line."""

    def lines(self) -> list[ListLine | LazyLine]:
        """Returns rows for named saves, unfinished games and tidying up, and notes their slots."""
        self._slots, self.sub_title = (None,), ""
        try:
            found = slots()
        except BadInput as error:
            text = line(("The saves cannot be reached", CINNABAR))
            return [ListLine(text, [f"{error}.", "Choose this to try again."], self.relist)]
        rows: list[tuple[Slot | None, ListLine | LazyLine]] = []
        for title, automatic in (("Named saves", False), ("Unfinished games", True)):
            if group := [slot for slot in found if slot.automatic == automatic]:
                rows += [(None, heading(title)), *((slot, self._line(slot)) for slot in group)]
        if old := old_autosaves(found):
            rows += [(None, heading("Tidy up")), (None, self._tidying_line(old))]
            self.sub_title = f"{len(old)} old; the last row clears them"
        self._slots = tuple(slot for slot, _ in rows)
        return [row for _, row in rows]

    def _line(self, slot: Slot) -> LazyLine:
        """Returns the row that describes a save, and opens it when chosen."""
        return LazyLine(partial(_row, slot), partial(_detail, slot), partial(self._open, slot))

    def _tidying_line(self, old: list[Slot]) -> ListLine:
        """Returns the row that offers to delete these old autosaves."""
        text = f"Clear {counted(len(old), 'old autosave')}"
        names = [slot.title for slot in old[:_MOST_NAMED]]
        if more := old[_MOST_NAMED:]:
            names.append(f"{len(more)} more single fights")
        about = (
            f"These go: {', '.join(names)}. Campaigns, adventures, gauntlets, named saves "
            f"and the newest {RECENT} stay."
        )
        return ListLine(
            line("  ", text), [about], partial(self._confirm, f"{text}?", about, "them", old)
        )

    def _open(self, slot: Slot) -> None:
        """Resumes the game in a slot, and refreshes the list even if that fails."""
        from s3tui.storage.saves import reopen  # it loads the rules, which a list does not need

        try:
            self.s3.resume(reopen(slot))
        finally:
            self.relist()

    def action_delete(self) -> None:
        """Asks whether to delete the highlighted save, and deletes it if so."""
        at = self.choices.highlighted
        if at is not None and self.is_active and (slot := self._slots[at]):
            about = f"It was saved at {clock(slot.label.when)}."
            self._confirm(f"Delete “{slot.title}”?", about, "it", [slot])

    def _confirm(self, question: str, about: str, them: str, doomed: list[Slot]) -> None:
        """Asks before deleting saves. `them` is the pronoun that the answers use."""

        def answered(index: int | None) -> None:
            if index:
                for slot in doomed:
                    self.s3.attempt(slot.delete)
                self.relist()

        answers = [f"Keep {them}", f"Delete {them} for good"]
        self.app.push_screen(Pick(question, answers, note=about), answered)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Disables the delete key while there are no saves."""
        return action != "delete" or any(self._slots)


def _row(slot: Slot) -> Content:
    """Returns a save's line in the list: its title, seed, number of decisions and time."""
    label = slot.label
    facts = f"{label.seed_words[:15]:15} {counted(label.decisions, 'decision'):14}"
    return line("  ", fit(slot.title, 24), " ", facts, (clock(label.when), FAINT))


def _detail(slot: Slot) -> list[Part]:
    """Returns the lines about a save: its game, its sides, and whether playing changes it."""
    label = slot.label
    kept = "It moves on as you play." if slot.automatic else "It stays as it is when you play."
    title = line((label.title, "bold"), (f"  {label.seed_words}", FAINT))
    return [title, label.sides, f"Saved after {counted(label.decisions, 'decision')}. {kept}"]
