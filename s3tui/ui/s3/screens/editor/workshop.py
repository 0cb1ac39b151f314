"""The workshop: the user's own fights, and the tools for authors and game masters."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted
from s3tui.modes.editing.files import editors_files, editors_text, read_fight
from s3tui.modes.editing.session import Editing
from s3tui.modes.editing.shortcuts import copy_of, fights_in
from s3tui.packs.installing import PackChange
from s3tui.packs.pack import CORE, Pack
from s3tui.packs.problems import Broken
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.ui import registry
from s3tui.ui.keys import bind
from s3tui.ui.s3.screens.editor.forms import spoken
from s3tui.ui.s3.screens.editor.opening import new_fight
from s3tui.ui.s3.screens.editor.screen import EditorScreen
from s3tui.ui.s3.screens.editor.wording import block_lines
from s3tui.ui.screens.list_page import LazyLine, ListLine, ListPage, heading
from s3tui.ui.screens.pack_changes import ask_to_remove
from s3tui.ui.screens.search import Search, SearchRow
from s3tui.ui.text import FAINT, Part, fit, line

_NAME_WIDTH = 26
TOOLS = {
    "Packs": (
        "read, add and remove content",
        "Every pack that is installed, with a stat block and a handout for each of its entries.",
        "screens.packs:PacksScreen",
    ),
    "Arena": (
        "pit policies against each other",
        "Policies play in bulk, to show which is better or whether a fight is fair.",
        "screens.arena:ArenaScreen",
    ),
    "Table": (
        "run a game at a real table",
        "Characters' sheets, with odds, throws and tallies.",
        "screens.table:TableScreen",
    ),
}
"""The gist, the details and the screen of each tool."""


class WorkshopScreen(ListPage):
    """The ways to start a fight, the tools, and the fights that were made in the editor."""

    TITLE = "Workshop"
    HELP = """
    ## The workshop
    Make a fight, or start from a copy of any pack's. Each of your fights is a pack of one file, so
    it is also under **Skirmish**, and can be sent to a friend.

    If you change a fight's file by hand, the editor never rewrites it, and opens a copy.
    """
    BINDINGS: ClassVar[list[BindingType]] = [bind("remove", purpose="Remove this fight")]

    _files: dict[int, Path] = {}
    """The file of each row that is a fight."""

    def lines(self) -> Sequence[ListLine | LazyLine]:
        """Returns the ways to start a fight, the tools, and then the user's fights."""
        rows: list[ListLine | LazyLine] = [
            ListLine(
                _row("New fight", "make one in the editor"),
                ["Sides, ground, events and objective, with the win rate shown as you go."],
                lambda: self._edit(new_fight(self.s3)),
            ),
            ListLine(
                _row("Copy a fight", "start from any pack's"),
                ["Any fight, a campaign's bosses too. The original stays as it is."],
                lambda: self._copy_from(self.s3.library.listed),
            ),
        ]
        for name, (gist, details, screen) in TOOLS.items():
            rows.append(ListLine(_row(name, gist), [details], partial(self._open, screen)))
        files = editors_files()
        rows += [heading("Your fights")] if files else []
        self._files = dict(enumerate(files, len(rows)))
        for path in files:
            words, about = partial(self._fight_row, path), partial(self._about, path)
            rows.append(LazyLine(words, about, partial(self._edit_file, path)))
        return rows

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offers the key that removes only on a fight."""
        return action != "remove" or self.choices.highlighted in self._files

    def on_option_list_option_highlighted(self) -> None:
        """Shows the highlighted row's details, and the keys that work on it."""
        super().on_option_list_option_highlighted()
        self.refresh_bindings()

    def action_remove(self) -> None:
        """Moves the highlighted fight to the folder of removed packs, once that is confirmed."""

        def removed(change: PackChange) -> None:
            self.notify(" ".join([change.message, *change.warnings]), timeout=10)
            self.s3.reload_packs()
            self.relist()

        path = self._files[self.choices.highlighted or 0]
        ask_to_remove(self.s3, path, path.name, removed)

    def _fight_row(self, path: Path) -> Content:
        """The row of one of the user's fights."""
        if (text := editors_text(path)) is None:
            return _row(path.name, "changed by hand")
        _, document = read_fight(text, self.s3.library.pack(CORE))
        return _row(document.name, path.name)

    def _about(self, path: Path) -> list[Part]:
        """The details of one of the user's fights: its stat block, or why it has none."""
        if editors_text(path) is None:
            return ["The editor never rewrites a file that was changed by hand. Choose to copy it."]
        checked = self._reopen(path).checked
        if checked.fight is None:
            return [f"It has {counted(len(checked.faults), 'fault')}, so cannot be played yet."]
        return block_lines(checked.fight)

    def _reopen(self, path: Path) -> Editing:
        """Opens one of the user's fights. Raises `BadInput` if its file has been changed."""
        library = self.s3.library
        return Editing.reopen(library, library.pack(CORE), path)

    def _edit(self, editing: Editing) -> None:
        """Opens the editor."""
        self.app.push_screen(EditorScreen(editing))

    def _edit_file(self, path: Path) -> None:
        """Opens a fight of the user's, or a copy if it was changed by hand. Raises `BadInput`."""
        if editors_text(path) is not None:
            self._edit(self._reopen(path))
            return
        self.s3.reload_packs()
        found = [pack for pack in self.s3.library.own if pack.path == path]
        if not found:
            raise BadInput(f"`{path.name}` is disabled or gone. See Packs.")
        if isinstance(found[0], Broken):
            raise found[0].error()
        self._copy_from([found[0]])

    def _open(self, screen: str) -> None:
        """Opens one of the tools."""
        self.app.push_screen(registry.load(screen)())

    def _copy_from(self, packs: Sequence[Pack]) -> None:
        """Opens a copy of one of the packs' fights, after asking which if there are several."""
        library = self.s3.library
        fights = [(fight, pack) for pack in packs for fight in fights_in(pack)]

        def picked(index: int | None) -> None:
            if index is not None:
                fight, pack = fights[index]
                self._edit(Editing(library, copy_of(fight, library.pack(CORE))))
                if pack.narration and pack.id != CORE:
                    self.notify(f"The copy has the usual narration, not that of {pack.name}.")

        if len(fights) == 1:
            picked(0)
        else:
            self.app.push_screen(Search("Copy a fight", [_found(*one) for one in fights]), picked)


def _found(fight: Skirmish, pack: Pack) -> SearchRow:
    """The row of a fight that can be copied, with the words by which it may be looked for."""
    notes = ["boss"] if any(role.fighter.boss for role in fight.foes) else []
    notes += ["mounted"] if fight.kind == "mounted" else []
    notes += [spoken(fight.objective.kind)] if fight.objective.kind != "defeat" else []
    return SearchRow(fight.name, " · ".join([*notes, pack.name]), partial(block_lines, fight))


def _row(name: str, gist: str) -> Content:
    """A row of the list."""
    return line(fit(name, _NAME_WIDTH), " ", (gist, FAINT))
