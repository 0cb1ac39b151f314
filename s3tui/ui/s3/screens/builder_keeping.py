"""The hero who is open in the builder: opening, drafting, saving, exporting and deleting them."""

from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.home import without_sandbox_path
from s3tui.storage import heroes
from s3tui.systems.s3.heroes.build import Build
from s3tui.ui.base_app import BaseApp
from s3tui.ui.s3.builder_offers import starting_points
from s3tui.ui.s3.campaign_setup import OUTSIDE_BUDGETS
from s3tui.ui.screens.dialogs import Pick, Question, read_name
from s3tui.ui.text import CINNABAR, EMBER, JADE, fit, line, plain

Then = Callable[[], object]


class HeroPage(Protocol):
    """What the keeper needs of the page that shows the hero."""

    @property
    def s3(self) -> BaseApp:
        """The running app."""

    def call_later(self, callback: Callable[..., object], *args: object) -> bool:
        """Calls back once the dialog that is being answered has closed."""

    def show_hero(self) -> None:
        """Shows a newly opened hero."""

    def show_figures(self, notice: tuple[str, str] | None = None) -> None:
        """Redraws the hero, with a message and its style."""

    def leave(self) -> None:
        """Closes the page."""


class HeroKeeper:
    """Holds the open hero, and asks whatever must be asked to store or replace them."""

    def __init__(self, page: HeroPage) -> None:
        self._page = page
        self.build: Build | None = None
        self._opened: Build | None = None
        """The hero as they were when last opened or saved."""
        self.draft = heroes.HeroDraft()
        self._warning: str | None = None

    @property
    def is_saved(self) -> bool:
        """Whether the hero is in storage, just as they are now."""
        return bool(self.build and self.build.id and self.build == self._opened)

    def begin(self) -> None:
        """Recovers unsaved changes to a hero, or else asks which hero to build."""
        self.build = self.draft.recover(self._page.s3.warn)
        if self.build:
            self._page.show_hero()
            self._page.s3.notify(f"Your unsaved changes to {self.build.name} are back.")
        else:
            self._choose_hero()

    def change_to(self, build: Build) -> None:
        """Takes a changed hero, and keeps a draft of them. A lasting failure is told once."""
        self.build = build
        if build == self._opened:
            self.draft.drop()
        elif (warning := self.draft.keep(build)) != self._warning:
            self._warning = warning
            self._page.s3.warn(warning)

    def save(self, then: Then | None = None) -> None:
        """Saves the hero, asking for a name if they are new, and calls `then` on success."""
        if self.build and not self.build.id:
            self._ask_name(then)
        elif self.build:
            self._store(self.build, then)

    def offer_menu(self) -> None:
        """Offers to open, rename, export or delete a hero."""
        if not (build := self.build):
            return
        options: dict[str, Then] = {
            "Open another hero, or start a new one": lambda: self.resolve_unsaved(
                self._choose_hero
            ),
            "Rename and save": self._ask_name,
            "Save and export as a pack": lambda: self.save(self._export),
        }
        if not build.paper:
            options["Copy to a paper sheet, outside the budgets"] = lambda: self.resolve_unsaved(
                lambda: self._open(replace(build.on_paper(), id=""))
            )
        if build.id:
            answers = {
                "Keep": lambda: None,
                "Delete for good": lambda: self._page.s3.attempt(self._delete),
            }
            options["Delete"] = lambda: self._offer(f"Delete {build.name}?", answers)
        self._offer(build.name, options)

    def resolve_unsaved(self, then: Then) -> None:
        """Calls `then` once any changes have been saved or discarded."""
        if self.build == self._opened:
            then()
        else:
            options = {"Save them": lambda: self.save(then), "Discard them": then}
            self._offer("There are unsaved changes", options)

    def _choose_hero(self) -> None:
        """Asks for a saved hero to rebalance or a starting point for a new one, and opens it."""
        page, app = self._page, self._page.s3
        saved, warnings = heroes.saved_builds()
        for warning in warnings:
            app.warn(warning)
        builds = [*saved, *starting_points(app.library)]
        if not builds:
            app.warn("No pack has a starting point for a hero. The Packs screen may say why.")
            page.call_later(page.leave)
            return
        options = [
            line(
                fit(f"{'Rebalance' if b.id else 'New:'} {b.name}", 24),
                " ",
                (f"{OUTSIDE_BUDGETS}  " if b.paper else "", EMBER),
                b.description.split("\n")[0],
            )
            for b in builds
        ]

        def chosen(index: int | None) -> None:
            if index is not None:
                self._open(builds[index])
            elif not self.build:
                page.call_later(page.leave)

        app.push_screen(Pick("Choose a hero, or a starting point", options), chosen)

    def _open(self, build: Build) -> None:
        """Starts editing `build`, and drops the stored draft."""
        self._settle_on(build)
        self._page.show_hero()

    def _settle_on(self, build: Build) -> None:
        """Makes `build` the open hero, with no unsaved changes."""
        self.build = self._opened = build
        self.draft.drop()

    def _offer(self, title: str, options: Mapping[str, Then]) -> None:
        """Opens a menu of labelled actions, and runs the one that is picked."""
        actions = list(options.values())

        def chosen(index: int | None) -> None:
            if index is not None:
                self._page.call_later(actions[index])

        self._page.s3.push_screen(Pick(title, [plain(option) for option in options]), chosen)

    def _ask_name(self, then: Then | None = None) -> None:
        """Asks for the hero's name, saves the hero under it, and then calls `then`."""
        build = self.build
        assert build

        def named(name: str | None) -> None:
            if name:
                self._page.call_later(self._store, replace(build, name=name), then)

        question = Question("Name", read_name, "What is this hero called?", build.name)
        self._page.s3.push_screen(question, named)

    def _store(self, build: Build, then: Then | None) -> None:
        """Writes the hero to storage, and calls `then` on success."""
        app = self._page.s3
        try:
            stored = heroes.save_hero(build, self._opened)
        except BadInput as error:
            app.notify(str(error), severity="error", timeout=10)
            return
        if build.id and stored.id != build.id:
            app.warn("Another running copy has changed this hero too. Both are kept.")
        self._settle_on(stored)
        self._page.show_figures(("Saved. Any skirmish or adventure can now star this hero.", JADE))
        if then:
            app.attempt(then)

    def _export(self) -> None:
        """Writes the hero to a file and says where. In a browser, it also offers the file."""
        assert self.build
        app = self._page.s3
        path = heroes.export_hero(self.build, app.library)
        self._page.show_figures((without_sandbox_path(f"Exported to {path}"), JADE))
        if app.is_web:
            app.exported(path)

    def _delete(self) -> None:
        """Deletes the saved hero, and keeps the build open as a new, unsaved one."""
        assert self.build
        heroes.delete_hero(self.build)
        # The sheet stays open, so saving it again undoes a slip.
        self._settle_on(replace(self.build, id=""))
        self._page.show_figures((f"{self.build.name} is deleted.", CINNABAR))
