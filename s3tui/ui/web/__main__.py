"""One tab's app. Its arguments are the paths of packs, and it talks over pipes, not a terminal."""

import sys
from pathlib import Path

from s3tui.packs.library import Library
from s3tui.ui.app import S3App

if __name__ == "__main__":
    S3App(Library([Path(pack) for pack in sys.argv[1:]])).run()
