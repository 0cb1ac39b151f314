"""What every screen may ask of the app. It knows no screen, so that all of them can import it."""

import sys
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from textual.app import App
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.reactive import var

from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import BadInput
from s3tui.engine.home import without_sandbox_path
from s3tui.engine.text import printable
from s3tui.play.seats import HUMAN
from s3tui.storage.old_files import prepare_home
from s3tui.storage.settings import Settings, load_settings, save_settings
from s3tui.ui.ascii import AsciiFilter
from s3tui.ui.key_spelling import read_keys
from s3tui.ui.keys import keymap
from s3tui.ui.themes import THEMES
from s3tui.ui.widgets.drawing import Drawing

if TYPE_CHECKING:
    from s3tui.packs.library import Library
    from s3tui.storage.saves import SavedGame

Sequel = Callable[["SavedGame"], object]
"""What follows a game's result, in place of a rematch."""


class BaseApp(App[None]):
    """The settings, library and services that the screens share."""

    unsaved = var("")
    """Why the last autosave failed. Every title bar shows it until one succeeds."""
    real_time = True
    """Whether a person is watching. If not, play never pauses, and no key can come too soon."""

    def __init__(
        self,
        library: "Library | None" = None,
        *,
        settings: Settings | None = None,
        opponent: str | None = None,
        seed: int | None = None,
        side: Side = "heroes",
    ) -> None:
        super().__init__()
        self.HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
        self.VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
        self._library = library
        self._warnings: list[str] = []
        prepare_home(self._warnings.append)
        settings = settings or load_settings(self._warnings.append)
        self.settings = replace(settings, keys=read_keys(settings.keys, self._warnings.append))
        self._stored_keys = load_settings().keys
        """The rebound keys as this copy last saw them in the file."""
        self.opponent = opponent or self.settings.opponent
        """The opponent in the next game: a policy's name, or `human`."""
        self.side = side
        """The side that the player has chosen in the picker."""
        self.seed = seed
        """The seed of the next game, if the player gave one."""
        self.heard: Collection[str] = ()
        self._ascii = AsciiFilter()
        self._unicode = "utf" in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
        for theme in THEMES.values():
            self.register_theme(theme)
        self.theme = THEMES[self.settings.theme].name

    @property
    def library(self) -> "Library":
        """Returns the library of packs, which is loaded on first use."""
        if self._library is None:
            from s3tui.packs.library import Library

            self._library = Library()
        return self._library

    @library.setter
    def library(self, library: "Library") -> None:
        self._library = library

    def reload_packs(self) -> None:
        """Reads the packs from disk again. If a given one is now broken, says so and keeps all."""

        def reload() -> None:
            self.library = type(self.library)(self.library.extra)

        self.attempt(reload)

    @property
    def ascii(self) -> bool:
        """Whether only ASCII is drawn: by choice, or because the terminal takes nothing else."""
        return self.settings.ascii or not (self._unicode or self.is_headless)

    @abstractmethod
    def start(
        self,
        scenario: Scenario,
        seed: int | None = None,
        opponent: str | None = None,
        *,
        delegated: Iterable[str] = (),
        side: Side = "heroes",
    ) -> "SavedGame":
        """Opens a new game over the current screen, which comes back when the game is left."""

    @abstractmethod
    def resume(self, saved: "SavedGame") -> None:
        """Reopens a game where it was left. One that belongs to endless play goes back to it."""

    def take_over(self, saved: "SavedGame", steps: int) -> None:
        """Opens a practice game from after so many entries of another's history."""
        from s3tui.play.seeds import fresh_seed

        self.attempt(lambda: self.resume(saved.taken_over(steps, fresh_seed())))

    @abstractmethod
    def action_settings(self) -> None:
        """Opens the settings screen."""

    def attempt(self, action: Callable[[], object]) -> None:
        """Calls `action`, and shows any `BadInput` that it raises as an error notification."""
        try:
            action()
        except BadInput as error:
            self.notify(str(error), severity="error", timeout=10)

    def autosave(self, saved: "SavedGame") -> None:
        """Saves the game. A lasting failure is announced once, and stays in the title bar."""
        warning = saved.autosave()
        if not saved.unsaved or saved.unsaved != self.unsaved:
            self.warn(warning)
        self.unsaved = saved.unsaved

    def exported(self, path: Path) -> None:
        """Says where a file was written. A browser downloads it too."""
        if self.is_web:
            self.deliver_binary(path)
        self.notify(f"Downloading {path.name}" if self.is_web else f"Wrote {path}", timeout=10)

    def warn(self, warning: str | None) -> None:
        """Shows the warning, if there is one, as a ten-second notification."""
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
        """Shows a notification. It may hold users' words, so it is never read as markup."""
        message = printable(without_sandbox_path(message))
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def change_settings(self, **changes: Any) -> None:
        """Changes the named settings, saves and applies them, and redraws every screen."""
        self.settings = replace(self.settings, **changes)
        self.opponent = changes.get("opponent", self.opponent)
        self.warn(save_settings(self.settings, changes))
        if "keys" in changes:
            self._stored_keys = load_settings().keys
        self._apply_settings()
        for screen in self.screen_stack:
            for widget in screen.query():
                (widget.redraw if isinstance(widget, Drawing) else widget.refresh)()

    def choose_opponent(self, name: str) -> None:
        """Sets the next game's opponent. A policy is kept in the settings, and a person is not."""
        if name == HUMAN:
            self.opponent = name
        elif name != self.opponent:
            self.change_settings(opponent=name)

    def latest_keys(self) -> dict[str, str]:
        """The rebound keys, with any that another running copy has changed since."""
        stored = load_settings().keys
        return self.settings.keys if stored == self._stored_keys else read_keys(stored, self.warn)

    def _apply_settings(self) -> None:
        """Sets the app's theme, animation level and key map from the settings."""
        self.theme = THEMES[self.settings.theme].name
        self.animation_level = "basic" if self.settings.animation else "none"
        self.set_keymap(keymap(self.settings.keys))

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Returns Textual's output filters, and the ASCII filter too in ASCII mode."""
        filters = super().get_line_filters()
        return [*filters, self._ascii] if self.ascii else filters
