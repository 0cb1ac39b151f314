"""The app: settings, themes, and the way into a game. Screens are imported when first opened."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec.structs import replace
from textual.app import App, SystemCommand
from textual.binding import BindingType
from textual.events import Event, Key
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import ModalScreen, Screen

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable
from s3tui.play.seeds import fresh_seed
from s3tui.storage.settings import Settings, load_settings, save_settings
from s3tui.ui.ascii import AsciiFilter
from s3tui.ui.keys import bind, keymap
from s3tui.ui.screens.menu import MenuScreen
from s3tui.ui.themes import THEMES
from s3tui.ui.widgets.bars import too_small
from s3tui.ui.widgets.sketch import Sketch

if TYPE_CHECKING:
    from s3tui.packs.library import Library
    from s3tui.storage.saves import SavedGame

Sequel = Callable[["SavedGame"], object]
"""What follows a game's result, in place of a rematch."""

_QUITS = ("ctrl+q", "ctrl+c")


class S3App(App[None]):
    """Opens on the menu. `opening` is then called with the app, to go somewhere else at once."""

    TITLE = "Silk, Steam, and Steel"
    CSS_PATH = Path(__file__).with_name("s3.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("rules"),
        bind("help"),
        bind("palette", "command_palette"),
    ]

    def __init__(
        self,
        library: "Library | None" = None,
        opening: "Callable[[S3App], object] | None" = None,
        *,
        settings: Settings | None = None,
        opponent: str | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
        self._library = library
        self._opening = opening
        self._warnings: list[str] = []
        self.settings = settings or load_settings(self._warnings.append)
        self.opponent = opponent or self.settings.opponent
        """Who plays the foes in the next game."""
        self.seed = seed
        """The seed of the next game, if the player gave one."""
        self._ascii = AsciiFilter()
        self._unicode = "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES[self.settings.theme].name

    @property
    def library(self) -> "Library":
        if self._library is None:
            from s3tui.packs.library import Library

            self._library = Library()
        return self._library

    @library.setter
    def library(self, library: "Library") -> None:
        self._library = library

    @property
    def ascii(self) -> bool:
        """Whether only ASCII is drawn: by choice, or because the terminal takes nothing else."""
        return self.settings.ascii or not (self._unicode or self.is_headless)

    def get_default_screen(self) -> Screen[None]:
        return MenuScreen()

    def on_mount(self) -> None:
        self._apply_settings()
        for warning in self._warnings:
            self.warn(warning)
        if self._opening:
            self._opening(self)

    def start(
        self,
        scenario: Scenario,
        seed: int | None = None,
        opponent: str | None = None,
        carried: Any = None,
        extra: dict[str, Any] | None = None,
        then: Sequel | None = None,
        delegated: Iterable[str] = (),
    ) -> "SavedGame":
        """Opens a new game over the current screen, which comes back when the game is left."""
        from s3tui.play.game import Game
        from s3tui.storage.saves import SavedGame

        if seed is None:
            seed, self.seed = fresh_seed() if self.seed is None else self.seed, None
        saved = SavedGame(
            Game(scenario, seed, carried=carried),
            opponent or self.opponent,
            set(delegated),
            self.library.narration(scenario),
            extra or {},
        )
        self._play(saved, then, told=0)
        return saved

    def resume(self, saved: "SavedGame", then: Sequel | None = None) -> None:
        """Reopens a game where it was left. One that belongs to endless play goes back to it."""
        notice, saved.notice = saved.notice, None
        self.warn(notice)
        if saved.extra and then is None:
            from s3tui.ui.screens.endless.menu import resume_endless

            resume_endless(self, saved)
        else:
            self._play(saved, then, told=len(saved.game.history))

    def _play(self, saved: "SavedGame", then: Sequel | None, told: int) -> None:
        from s3tui.ui.screens.activities import screen_for
        from s3tui.ui.session import Session

        self.push_screen(screen_for(Session(self, saved, then, told)))

    def attempt(self, action: Callable[[], object]) -> None:
        """Does something that users' files could spoil. If they do, it says how."""
        try:
            action()
        except BadInput as error:
            self.notify(str(error), severity="error", timeout=10)

    def warn(self, warning: str | None) -> None:
        if warning:
            self.notify(warning, severity="warning", timeout=10)

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages often hold users' words, so they are never markup."""
        super().notify(
            printable(message), title=title, severity=severity, timeout=timeout, markup=False
        )

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.opponent = changes.get("opponent", self.opponent)
        self.warn(save_settings(self.settings))
        self._apply_settings()
        for screen in self.screen_stack:
            for widget in screen.query():
                (widget.redraw if isinstance(widget, Sketch) else widget.refresh)()

    def _apply_settings(self) -> None:
        self.theme = THEMES[self.settings.theme].name
        self.animation_level = "basic" if self.settings.animation else "none"
        self.set_keymap(keymap(self.settings.keys))

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.ascii else filters

    async def on_event(self, event: Event) -> None:
        # Nothing is decided on a screen that cannot be seen.
        blind = isinstance(event, Key) and event.key not in _QUITS and too_small(self.size)
        closed = isinstance(event, Key) and not self.screen_stack
        if not (blind or closed):
            await super().on_event(event)

    def action_help_quit(self) -> None:
        """Ctrl+C quits without asking, since a game is always saved."""
        self.exit()

    def action_command_palette(self) -> None:
        from s3tui.ui.palette import Palette

        # Textual looks only at the top screen, and fails if one is open lower down or closing.
        if not any(node.has_class("--textual-command-palette") for node in self._nodes):
            self.push_screen(Palette(id="--command-palette"))

    def action_rules(self) -> None:
        from s3tui.ui.screens.rules import RulesScreen

        if not any(isinstance(screen, RulesScreen) for screen in self.screen_stack):
            self.push_screen(RulesScreen(getattr(self.screen, "system_id", "s3")))

    def action_help(self) -> None:
        from s3tui.ui.screens.help import HelpScreen

        if not isinstance(self.screen, ModalScreen):
            self.push_screen(HelpScreen(self.screen))

    def action_settings(self) -> None:
        from s3tui.ui.screens.settings import SettingsScreen

        if not any(isinstance(screen, SettingsScreen) for screen in self.screen_stack):
            self.push_screen(SettingsScreen())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        from s3tui.ui.palette import commands

        for title, note, action in commands(self, screen):
            yield SystemCommand(title, note, partial(self.call_later, action))
