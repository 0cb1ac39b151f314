"""The packs: which loaded, which did not and why, and changes to the user's own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Static

from s3tui.engine.home import without_sandbox_path
from s3tui.engine.text import counted
from s3tui.packs.folders import Disabled
from s3tui.packs.installing import PackChange, disable_pack, enable_pack, is_users
from s3tui.packs.library import user_folder
from s3tui.packs.lookup import Found
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Broken, Problem
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.screens.entries import EntriesScreen, export_handout
from s3tui.ui.screens.pack_changes import ask_to_add, ask_to_remove
from s3tui.ui.statblocks.packs import pack_facts, pages_of
from s3tui.ui.text import BRASS, CINNABAR, FAINT, Part, fit, joined, line, plain, reflowed
from s3tui.ui.widgets.choices import Previews
from s3tui.ui.widgets.pane import Pane

_MOST_FAULTS = 50
_BUTTONS = {
    "open": "Read",
    "export": "Booklet",
    "add": "Add",
    "switch": "Disable",
    "remove": "Remove",
    "reload": "Reload",
}
"""The label of each action's button. The key bar has no room for them all."""
_DISABLED = "This pack is disabled. Nothing in it loads, and none of its patches apply."

Listed = Pack | Broken | Disabled


class PacksScreen(Page):
    TITLE = "Packs"
    HELP = """\
A pack is a file, a folder or a zip of fighters, gear, scenarios and adventures. Choose one to read
its entries as stat blocks, or write a booklet of its scenarios to print.

The packs in the folder named at the foot of this screen load by themselves. Adding a pack copies it
there, and only those packs can be disabled or removed. A disabled pack is marked ○. One that did
not load is marked × and lists its faults; mend them and reload. Tab moves to the details, to scroll
them, and on to the buttons.

`s3tui pack new PATH` starts a pack of your own.
"""
    DEFAULT_CSS = """
    PacksScreen {
        Horizontal { height: 1fr; }
        Choices.panel { width: 28; height: 100%; }
        #actions { height: 1; padding: 0 1; }
        #actions Button { margin-right: 2; min-width: 10; background: $panel; }
        #actions Button:focus { color: $background; background: $primary; }
        #folder { height: auto; padding: 0 1; color: $text-muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("add", purpose="Add a pack to your folder"),
        bind("remove", purpose="Remove the pack from your folder"),
        bind("list", "switch", label="on/off", purpose="Disable the pack, or enable it"),
        bind("export", label="booklet", purpose="Write the pack's scenarios as a handout"),
        bind("reopen", "reload", label="reload", purpose="Reload the packs"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.packs: list[Listed] = []
        self.choices = Previews(classes="panel")
        self.details = Static()
        self.pane = Pane(self.details, classes="panel")

    def body(self) -> ComposeResult:
        """Yields the list of packs, the pane of details, the buttons and the user's folder."""
        with Horizontal():
            yield self.choices
            yield self.pane
        with Horizontal(id="actions"):
            for action, label in _BUTTONS.items():
                yield Button(label, id=action, compact=True, action=f"screen.{action}")
        folder = without_sandbox_path(user_folder().as_posix())
        yield Static(plain(f"Your packs go in {folder}"), id="folder")

    def on_mount(self) -> None:
        """Lists the packs that the app has read."""
        self._list()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Offers only the keys that suit the highlighted pack."""
        pack = self._highlighted
        if action in ("open", "export"):
            return isinstance(pack, Pack)
        # A browser's user must not reach the files of the machine that serves the game.
        if action == "add":
            return not self.app.is_web
        if action in ("remove", "switch"):
            return not self.app.is_web and pack is not None and is_users(pack.path)
        return True

    def action_reload(self) -> None:
        """Reads every pack from disk again, and refreshes the list."""
        self._reload(self._highlighted.path if self._highlighted else None)

    def action_open(self) -> None:
        """Opens the highlighted pack's entries."""
        if self.is_active and isinstance(pack := self._highlighted, Pack):
            self.app.push_screen(EntriesScreen(pack))

    def action_export(self) -> None:
        """Writes the highlighted pack's booklet."""
        if isinstance(pack := self._highlighted, Pack):
            self.s3.clear_notifications()
            export_handout(self.s3, pack.id, pages_of(Found(pack)))

    def action_add(self) -> None:
        """Asks for the path of a pack, and adds it."""
        ask_to_add(self.s3, self._changed)

    def action_remove(self) -> None:
        """Removes the highlighted pack, once the player has confirmed it."""
        if pack := self._highlighted:
            ask_to_remove(self.s3, pack.path, _name(pack), self._changed)

    def action_switch(self) -> None:
        """Enables the highlighted pack if it is disabled, and otherwise disables it."""
        if pack := self._highlighted:
            switch = enable_pack if isinstance(pack, Disabled) else disable_pack
            self.s3.attempt(lambda: self._changed(switch(pack.path.name)))

    def on_option_list_option_highlighted(self) -> None:
        """Shows the details of the newly highlighted pack."""
        self._describe()

    def on_option_list_option_selected(self) -> None:
        """Opens a loaded pack's entries. For any other, it moves the focus to the details."""
        if isinstance(self._highlighted, Pack):
            self.action_open()
        else:
            self.pane.focus()

    @property
    def _highlighted(self) -> Listed | None:
        """The pack in the highlighted row, if there is one."""
        return None if self.choices.highlighted is None else self.packs[self.choices.highlighted]

    def _changed(self, change: PackChange) -> None:
        """Tells the player of a change to their folder, and shows the packs as they now are."""
        self.s3.clear_notifications()
        notice = "\n".join([change.message, *change.warnings])
        self.s3.notify(notice, severity="warning" if change.warnings else "information", timeout=10)
        self._reload(change.path)

    def _reload(self, highlight: Path | None) -> None:
        """Reads every pack again, and highlights the one at this path."""
        self.s3.reload_packs()
        self._list(highlight)
        self.choices.focus()

    def _list(self, highlight: Path | None = None) -> None:
        """Lists the packs, the broken first and the disabled last, and describes one of them."""
        library = self.s3.library
        groups: dict[str, Sequence[Listed]] = {
            "loaded": library.packs,
            "broken": library.broken,
            "disabled": library.disabled,
        }
        self.packs = [*groups["broken"], *groups["loaded"], *groups["disabled"]]
        self.sub_title = ", ".join(f"{len(held)} {word}" for word, held in groups.items() if held)
        self.choices.set_options(map(_row, self.packs))
        paths = [pack.path for pack in self.packs]
        if paths:
            self.choices.highlighted = paths.index(highlight) if highlight in paths else 0
        self._describe()

    def _describe(self) -> None:
        """Fills the pane with the highlighted pack's contents, or with why it is not loaded."""
        pack, lines = self._highlighted, []
        if isinstance(pack, Pack):
            self.pane.border_subtitle, lines = "loaded", list(_about(pack))
        elif isinstance(pack, Broken):
            self.pane.border_subtitle, lines = "not loaded", list(_faults(pack))
        elif pack:
            self.pane.border_subtitle = "disabled"
            lines = [_DISABLED, "", (pack.path.as_posix(), FAINT)]
        self.pane.border_title = plain(_name(pack) if pack else "")
        self.details.update(joined("\n", lines))
        self.pane.scroll_home(animate=False)
        self._offer_actions()

    def _offer_actions(self) -> None:
        """Sets the buttons and the keys to those that suit the highlighted pack."""
        for action in _BUTTONS:
            self.query_one(f"#{action}", Button).disabled = not self.check_action(action, ())
        is_off = isinstance(self._highlighted, Disabled)
        self.query_one("#switch", Button).label = "Enable" if is_off else _BUTTONS["switch"]
        self.refresh_bindings()


def _name(pack: Listed) -> str:
    """Returns a pack's name, or that of its file if it is broken."""
    return pack.path.name if isinstance(pack, Broken) else pack.name


def _row(pack: Listed) -> Content:
    """Returns a pack's row in the list, with the mark of its state."""
    if isinstance(pack, Disabled):
        return plain(f"○ {pack.name}", FAINT)
    return plain(f"{'✓' if isinstance(pack, Pack) else '×'} {_name(pack)}")


def _about(pack: Pack) -> Iterator[Part]:
    """Yields the lines that describe a loaded pack: its facts, contents and what was skipped."""
    if pack.description:
        yield from (reflowed(pack.description), "")
    facts = pack_facts(pack)
    yield from (line(fit((name, BRASS), 8), fact) for name, fact in facts.items() if fact)
    yield from ("", f"It holds {pack.contents}.", "")
    if notes := pack.patch_notes:
        yield from (*notes, "")
    for skipped in pack.skipped:
        yield from ((_within(pack, skipped), CINNABAR), skipped.message, "")
    for scenario in (*pack.campaigns, *pack.adventures, *pack.scenarios) if pack.listed else ():
        yield line(fit((scenario.kind, FAINT), 11), scenario.name)
    yield from ("", (pack.path.as_posix(), FAINT))


def _within(pack: Pack | Broken, problem: Problem) -> str:
    """The path of a problem's file, relative to the folder that holds the pack."""
    return Path(problem.file).as_posix().removeprefix(f"{pack.path.parent.as_posix()}/")


def _faults(pack: Broken) -> Iterator[Part]:
    """Yields the lines that give a broken pack's first faults, each with its place."""
    yield f"{counted(len(pack.faults), 'fault')} kept this pack from loading.", f"bold {CINNABAR}"
    for fault in pack.faults[:_MOST_FAULTS]:
        file = _within(pack, fault)
        place = f"{file}, line {fault.line}" if fault.line else file
        yield from ("", line((place, BRASS), "  ", (fault.key, FAINT)), fault.message)
    if len(pack.faults) > _MOST_FAULTS:
        yield from ("", ("`s3tui pack check` lists the rest.", FAINT))
    yield from ("", (pack.path.as_posix(), FAINT))
