"""One tab's app. Its arguments are the paths of packs, and it talks over pipes, not a terminal."""

import os
import sys
from pathlib import Path

from textual.driver import Driver
from textual.drivers.web_driver import WebDriver
from textual.events import AppBlur

from s3tui.packs.library import Library
from s3tui.play.preload import preload_numpy
from s3tui.ui.app import S3App


class TabDriver(WebDriver):
    def run_input_thread(self) -> None:
        """Reads the browser tab's input, and exits the app when that input ends."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            # The server has gone, and there is nobody to write to.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno)
            self._loop.call_soon_threadsafe(self._app.exit)


class TabApp(S3App):
    def get_driver_class(self) -> type[Driver]:
        """Returns the driver that exits the app when its browser tab closes."""
        return TabDriver

    def on_mount(self) -> None:
        """Makes the web page's colour follow the app's theme."""
        self.watch(self, "theme", self._tint_page)

    def _tint_page(self) -> None:
        """Gives the theme's background to the margin that whole cells leave over."""
        if self._driver:
            self._driver.write(f"\x1b]11;{self.current_theme.background}\x07")

    def on_app_blur(self, event: AppBlur) -> None:
        """A tab opens blurred, which would leave the first screen with nothing to take its keys."""
        event.prevent_default()


if __name__ == "__main__":
    preload_numpy()
    TabApp(Library([Path(pack) for pack in sys.argv[1:]])).play()
