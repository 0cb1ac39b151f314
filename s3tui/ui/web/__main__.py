"""One tab's app. Its arguments are the paths of packs, and it talks over pipes, not a terminal."""

import sys
from pathlib import Path

from textual.events import AppBlur

from s3tui.packs.library import Library
from s3tui.ui.app import S3App


class TabApp(S3App):
    def on_app_blur(self, event: AppBlur) -> None:
        """A tab opens blurred, which would leave the first screen with nothing to take its keys."""
        event.prevent_default()


if __name__ == "__main__":
    TabApp(Library([Path(pack) for pack in sys.argv[1:]])).run()
