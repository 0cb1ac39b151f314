"""The apps that are driven by a Pilot, and show the same screens on every run."""

import secrets
import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from textual.app import AutopilotCallbackType
from textual.events import Event, Key
from textual.filter import ANSIToTruecolor
from textual.pilot import Pilot
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, TextArea

from s3tui.engine.entries import Scenario
from s3tui.engine.sandbox import Sandbox, inside
from s3tui.packs.library import Library
from s3tui.play.seeds import stream
from s3tui.storage.database import disconnect
from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.headless.painting import PaintsAtRest
from s3tui.ui.headless.pilot import SettlingPilot

PLAIN_SETTINGS = Settings(
    animation=False, opponent="steady", ally="steady", ask="always", explain_new_words=False
)
"""Every decision is asked, and the policy is a fixed baseline, so keys keep their meaning."""
_A_DAY = 86_400


class SettlingApp(S3App):
    """The app with nothing left to the clock. Its Pilot waits for it after every key and click."""

    real_time = False

    @asynccontextmanager
    async def run_test(self, **options: Any) -> AsyncIterator[Pilot[None]]:
        """Runs the app as Textual does, and gives a `SettlingPilot` once it is at rest."""
        async with super().run_test(**options):
            pilot = SettlingPilot(self)
            await pilot.settle()
            yield pilot

    async def run_async(
        self, *, auto_pilot: "AutopilotCallbackType | None" = None, **options: Any
    ) -> Any:
        """Runs the app as Textual does, but `auto_pilot` is given a `SettlingPilot`.

        This is how `snap_compare` drives an app.
        """

        async def settling(_: Pilot[object]) -> None:
            pilot: Pilot[Any] = SettlingPilot(self)
            await pilot.pause()
            if auto_pilot:
                await auto_pilot(pilot)

        return await super().run_async(auto_pilot=settling if auto_pilot else None, **options)

    def notify(self, message: str, **options: Any) -> None:
        """Shows a notification that does not time out."""
        options["timeout"] = _A_DAY
        super().notify(message, **options)

    def _register(self, parent: Any, *widgets: Widget, **options: Any) -> list[Widget]:
        """Stops each new field's cursor from blinking, and has each new screen paint at rest."""
        for widget in widgets:
            if isinstance(widget, Input | TextArea):
                widget.cursor_blink = False
            elif isinstance(widget, Screen):
                widget._compositor = PaintsAtRest()
        return super()._register(parent, *widgets, **options)


def new_sandbox(seed: int) -> Sandbox:
    """Returns a sandbox whose data folder does not exist until an app runs in it."""
    folder = Path(gettempdir()) / f"s3tui-{secrets.token_hex(12)}"
    return Sandbox(folder, stream(seed, "sandbox"))


class SandboxedApp(SettlingApp):
    """A `SettlingApp` that also has a data folder of its own, which lasts while it runs."""

    def __init__(
        self,
        sandbox: Sandbox,
        library: Library,
        opening: Callable[[S3App], object],
        settings: Settings = PLAIN_SETTINGS,
    ) -> None:
        self._sandbox = sandbox
        with inside(sandbox):
            super().__init__(library, opening, settings=settings)
        # Textual has read these from `NO_COLOR` and `TEXTUAL_FILTERS`.
        self.no_color = False
        self._filters = [one for one in self._filters if isinstance(one, ANSIToTruecolor)]

    @asynccontextmanager
    async def run_test(self, **options: Any) -> AsyncIterator[Pilot[None]]:
        """Runs the app for a test, and then deletes its data."""
        with self._data_folder():
            async with super().run_test(**options) as pilot:
                yield pilot

    async def run_async(self, **options: Any) -> Any:
        """Runs the app until it exits, and then deletes its data."""
        with self._data_folder():
            return await super().run_async(**options)

    @contextmanager
    def _data_folder(self) -> Iterator[None]:
        """Creates the sandbox's data folder for the length of the block."""
        self._sandbox.home.mkdir(mode=0o700)
        try:
            yield
        finally:
            disconnect()
            shutil.rmtree(self._sandbox.home)

    @contextmanager
    def _context(self) -> Iterator[None]:
        """Enters the sandbox wherever Textual makes this the active app."""
        with inside(self._sandbox), super()._context():
            yield

    async def on_event(self, event: Event) -> None:
        """Passes an event on. A key first clears the notifications, since no timer does."""
        if isinstance(event, Key) and not event.is_forwarded and self._notifications:
            self.clear_notifications()
        await super().on_event(event)


def game_app(sandbox: Sandbox, library: Library, scenario: Scenario, seed: int) -> SandboxedApp:
    """Returns a `SandboxedApp` that opens on a new game of the scenario."""
    return SandboxedApp(sandbox, library, lambda opened: opened.start(scenario, seed))
