"""The app: the ways into each screen. Screens are imported when first opened."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import SystemCommand
from textual.binding import BindingType
from textual.driver import Driver
from textual.events import Event, Key, MouseDown
from textual.screen import Screen
from textual.widgets import Input, TextArea

from s3tui.analysis.priority import claim
from s3tui.engine.entries import Scenario, Side
from s3tui.play.seeds import fresh_seed
from s3tui.storage.settings import Settings
from s3tui.ui import registry
from s3tui.ui.background import tune_interpreter
from s3tui.ui.base_app import BaseApp, Sequel
from s3tui.ui.keys import bind, keymap, latin
from s3tui.ui.repeats import Repeats
from s3tui.ui.screens.menu import MenuScreen
from s3tui.ui.streams import private_streams
from s3tui.ui.widgets.bars import too_small

if TYPE_CHECKING:
    from s3tui.packs.library import Library
    from s3tui.storage.saves import SavedGame

_QUITS = ("ctrl+q", "ctrl+c")


class S3App(BaseApp):
    """The app, which opens on the menu. `opening` is then called with it, to go elsewhere."""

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
        side: Side = "heroes",
    ) -> None:
        super().__init__(library, settings=settings, opponent=opponent, seed=seed, side=side)
        self._opening = opening
        self._repeats = Repeats()

    def get_driver_class(self) -> type[Driver]:
        """Returns the driver that exits on a signal or hang-up, or Textual's own off POSIX."""
        if os.name != "posix":
            return super().get_driver_class()
        from s3tui.ui.terminal import TerminalDriver

        return TerminalDriver

    def play(self) -> int:
        """Runs the app, and gives its exit status."""
        tune_interpreter()
        with private_streams():
            self.run()
        return self.return_code or 0

    def get_default_screen(self) -> Screen[None]:
        """Returns the main menu, which lies under every other screen."""
        return MenuScreen()

    def on_mount(self) -> None:
        """Applies the settings, shows the start-up warnings and calls `opening`."""
        self._apply_settings()
        for warning in self._warnings:
            self.warn(warning)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh(layout=True))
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
        side: Side = "heroes",
    ) -> "SavedGame":
        """Starts a new game of the scenario on the play screen, and returns it."""
        from s3tui.modes.campaigns import with_openings
        from s3tui.play.game import Game
        from s3tui.play.seats import Seats, check_seats
        from s3tui.storage.saves import SavedGame
        from s3tui.ui.base_session import opening_credit, with_chosen_rules

        check_seats(scenario, Seats(side, opponent or self.opponent))
        scenario = with_openings(scenario, seed is not None or self.seed is not None)
        if seed is None:
            seed, self.seed = fresh_seed() if self.seed is None else self.seed, None
        scenario = with_chosen_rules(scenario, self.settings)
        saved = SavedGame(
            Game(scenario, seed, carried=carried),
            opponent or self.opponent,
            set(delegated),
            self.library.narration(scenario),
            extra or {},
            side=side,
            credit=opening_credit(scenario, self.library, self.settings),
        )
        self._play(saved, then, told=0)
        return saved

    def resume(self, saved: "SavedGame", then: Sequel | None = None) -> None:
        """Goes on with a saved game, on the play screen or in the endless mode it is part of."""
        notice, saved.notice = saved.notice, None
        self.warn(notice)
        if saved.extra and then is None:
            registry.load(registry.RESUME_ENDLESS)(self, saved)
        else:
            self._play(saved, then, told=len(saved.game.history))

    def show_replay(self, path: Path) -> None:
        """Opens a replay by itself: leaving it quits."""
        from s3tui.ui.screens.replay import ReplayScreen

        class Alone(ReplayScreen):
            def on_unmount(self) -> None:
                self.app.exit()

        self.push_screen(Alone(path))

    def _play(self, saved: "SavedGame", then: Sequel | None, told: int) -> None:
        """Opens a game's screen, with the first `told` history entries already in the log."""
        from s3tui.ui.screens.activities import screen_for
        from s3tui.ui.session import Session

        self.push_screen(screen_for(Session(self, saved, then, told)))
        if saved.game.scenario.pack == "tutorial":
            self.change_settings(tutorial_seen=True)

    async def on_event(self, event: Event) -> None:
        """Passes an event on, dropping stray repeats and mapping keys to their Latin names."""
        if isinstance(event, Key | MouseDown) and not event.is_forwarded:
            if not self.screen_stack:
                return
            if self.real_time:
                claim()
                if self._repeats.stray(event, self.screen):
                    return
            if isinstance(event, Key):
                if not (key := self._key_to_handle(event)):
                    return
                event = key
        await super().on_event(event)

    def _key_to_handle(self, event: Key) -> Key | None:
        """The key to act on. None if it has been dealt with here."""
        keys, typing = (
            keymap(self.settings.keys).values(),
            isinstance(self.focused, Input | TextArea),
        )
        if event.key not in keys and not (typing and event.is_printable):
            name = latin(event.character if event.character and event.is_printable else event.key)
            if name == "ctrl+z":
                self.action_suspend_process()
                return None
            if name == "ctrl+v" and typing and not self.clipboard:
                self._notify_once("Paste with the terminal's own key, such as Ctrl+Shift+V.")
                return None
            if name != event.key and name in (*keys, *_QUITS):
                event = Key(name, None)
            elif name.isalpha() and not name.isascii():
                self._notify_once("Letter keys need a Latin or Russian keyboard layout.")
        # Nothing is decided on a screen that cannot be seen.
        return None if too_small(self.size) and event.key not in _QUITS else event

    def _notify_once(self, advice: str) -> None:
        """Shows a notification, unless the same one is already on screen."""
        if all(shown.message != advice for shown in self._notifications):
            self.notify(advice)

    def action_help_quit(self) -> None:
        """Ctrl+C quits without asking, since a game is always saved."""
        self.exit()

    def action_command_palette(self) -> None:
        """Opens the command palette, unless it is already open."""
        from s3tui.ui.palette import Palette

        # Textual looks only at the top screen, and fails if one is open lower down or closing.
        if not any(node.has_class("--textual-command-palette") for node in self._nodes):
            self.push_screen(Palette(id="--command-palette"))

    def action_rules(self) -> None:
        """Opens the rules of the current screen's game system, unless they are already open."""
        from s3tui.ui.screens.rules import RulesScreen

        if not any(isinstance(screen, RulesScreen) for screen in self.screen_stack):
            self.push_screen(RulesScreen(getattr(self.screen, "system_id", "s3")))

    def action_help(self) -> None:
        """Opens the help for the current screen."""
        from s3tui.ui.screens.help import HelpScreen

        if not isinstance(self.screen, HelpScreen):
            self.push_screen(HelpScreen(self.screen))

    def action_settings(self) -> None:
        """Opens the settings screen, unless it is already open."""
        from s3tui.ui.screens.settings import SettingsScreen

        if not any(isinstance(screen, SettingsScreen) for screen in self.screen_stack):
            self.push_screen(SettingsScreen())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Yields the commands that the palette offers on this screen."""
        from s3tui.ui.palette import commands

        for title, note, action in commands(self, screen):
            yield SystemCommand(title, note, partial(self.call_later, action))
