"""Which packs loaded, which did not, and why."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from s3tui.engine.text import counted
from s3tui.packs.library import Library, user_folder
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Broken, Problem
from s3tui.systems import load_system
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.text import BRASS, CINNABAR, FAINT, Part, fit, joined, line, plain
from s3tui.ui.widgets.choices import Choices
from s3tui.ui.widgets.pane import Pane

_MOST_FAULTS = 50


class PacksScreen(Page):
    TITLE = "Packs"
    HELP = """\
A pack is a file, a folder or a zip of fighters, gear, scenarios and adventures. Those in the folder
named at the foot of this screen load by themselves. One that did not load is marked × and lists its
faults; mend them and reload. Tab moves to the details, to scroll them.

`s3tui pack new PATH` starts a pack of your own.
"""
    DEFAULT_CSS = """
    PacksScreen {
        Horizontal { height: 1fr; }
        Choices.panel { width: 28; height: 100%; }
        #folder { height: auto; padding: 0 1; color: $text-muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("reopen", "reload", label="reload", purpose="Reload the packs"),
        Binding("tab", "app.focus_next", "details"),
    ]

    def body(self) -> ComposeResult:
        """Yields the list of packs, the pane of details, and the path of the user's folder."""
        self.choices = Choices(classes="panel")
        self.details = Static()
        self.pane = Pane(self.details, classes="panel")
        with Horizontal():
            yield self.choices
            yield self.pane
        yield Static(plain(f"Your packs go in {user_folder().as_posix()}"), id="folder")

    def on_mount(self) -> None:
        """Lists the packs that the app has read."""
        self._list()

    def action_reload(self) -> None:
        """Reads every pack from disk again, and refreshes the list."""

        def reload() -> None:
            self.s3.library = Library(self.s3.library.extra)
            self._list()

        self.s3.attempt(reload)

    def on_option_list_option_highlighted(self) -> None:
        """Shows the details of the newly highlighted pack."""
        self._describe()

    def on_option_list_option_selected(self) -> None:
        """Moves the focus to the details, so that they can be scrolled."""
        self.pane.focus()

    def _list(self) -> None:
        """Fills the list with the packs, broken ones first, and describes the first."""
        broken, packs = self.s3.library.broken, self.s3.library.packs
        self.packs: list[Pack | Broken] = [*broken, *packs]
        self.sub_title = f"{len(packs)} loaded" + (f", {len(broken)} broken" if broken else "")
        self.choices.set_options(
            [
                *(plain(f"× {pack.path.name}") for pack in broken),
                *(plain(f"✓ {pack.name}") for pack in packs),
            ]
        )
        self.choices.highlighted = 0 if self.packs else None
        self._describe()

    def _describe(self) -> None:
        """Fills the pane with the highlighted pack's contents, or its faults if it is broken."""
        if (index := self.choices.highlighted) is not None:
            pack = self.packs[index]
            sound = isinstance(pack, Pack)
            self.pane.border_title = plain(pack.name if isinstance(pack, Pack) else pack.path.name)
            self.pane.border_subtitle = "loaded" if sound else "not loaded"
            self.details.update(
                joined("\n", _about(pack) if isinstance(pack, Pack) else _faults(pack))
            )
            self.pane.scroll_home(animate=False)


def _about(pack: Pack) -> Iterator[Part]:
    """Yields the lines that describe a loaded pack: its facts, contents and what was skipped."""
    if pack.description:
        yield from (pack.description, "")
    facts = {
        "ID": pack.id,
        "System": load_system(pack.system).name,
        "Needs": ", ".join(dependency.id for dependency in pack.depends),
    }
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
