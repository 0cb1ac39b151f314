"""Unfinished games and named saves: open one, or delete it."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.text import counted
from s3tui.storage.files import folder_fault, sweep
from s3tui.storage.saves import reopen
from s3tui.storage.slots import RECENT, Slot, old_autosaves, saves_folder, slots
from s3tui.ui.keys import bind
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.list_page import Line, ListPage, heading
from s3tui.ui.text import CINNABAR, FAINT, fit, line


def clock(moment: datetime) -> str:
    """In local time, where the platform can work that out."""
    with suppress(OverflowError, OSError, ValueError):
        moment = moment.astimezone()
    return f"{moment:%Y-%m-%d %H:%M}"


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

    def on_mount(self) -> None:
        sweep(home())

    def lines(self) -> list[Line]:
        found, self.sub_title = slots(), ""
        rows: list[tuple[Slot | None, Line]] = []
        for title, automatic in (("Named saves", False), ("Unfinished games", True)):
            if group := [slot for slot in found if slot.automatic == automatic]:
                rows += [(None, heading(title)), *((slot, self._line(slot)) for slot in group)]
        if old := old_autosaves():
            text = f"Clear {counted(len(old), 'old autosave')}"
            about = f"The newest {RECENT}, any gauntlet and all named saves stay."
            clear = partial(self._confirm, f"{text}?", about, "them", old)
            rows += [(None, heading("Tidy up")), (None, Line(line("  ", text), [about], clear))]
            self.sub_title = f"{len(old)} old; the last row clears them"
        if fault := folder_fault(saves_folder()):
            text = "The saves cannot be reached"
            rows = [
                (
                    None,
                    Line(
                        line((text, CINNABAR)),
                        [f"{fault}.", "Choose this to try again."],
                        self.relist,
                    ),
                )
            ]
        self._slots = tuple(slot for slot, _ in rows)
        return [row for _, row in rows]

    def _line(self, slot: Slot) -> Line:
        choose = partial(self._open, slot)
        try:
            label = slot.label()
        except BadInput as error:
            text = line("  ", (f"Cannot be read: {slot.path.name}", CINNABAR))
            return Line(text, [f"{error}.", "Choosing it tries the last good save."], choose)
        progress = counted(label.decisions, "decision")
        name = fit(label.name or label.title, 36)
        text = line("  ", name, " ", fit(progress, 16), (clock(label.when), FAINT))
        kept = "It moves on as you play." if slot.automatic else "It stays as it is when you play."
        about = filter(None, [label.sides, f"Saved after {progress}. {kept}"])
        return Line(text, [(label.title, "bold"), *about], choose)

    def _open(self, slot: Slot) -> None:
        try:
            self.s3.resume(reopen(slot))
        finally:
            self.relist()

    def action_delete(self) -> None:
        at = self.choices.highlighted
        if at is None or not self.is_active or not (slot := self._slots[at]):
            return
        try:
            label = slot.label()
            name, about = label.name or label.title, f"It was saved at {clock(label.when)}."
        except BadInput:
            name, about = slot.path.name, "It cannot be read."
        self._confirm(f"Delete “{name}”?", about, "it", [slot])

    def _confirm(self, question: str, about: str, them: str, doomed: list[Slot]) -> None:
        def answered(index: int | None) -> None:
            if index:
                for slot in doomed:
                    self.s3.attempt(slot.delete)
                self.relist()

        answers = [f"Keep {them}", f"Delete {them} for good"]
        details = [about] * len(answers)
        self.app.push_screen(Pick(question, answers, details=details), answered)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete" or any(self._slots)
