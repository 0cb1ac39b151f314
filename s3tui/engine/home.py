"""Where the user's own data lives."""

import os
from pathlib import Path


def home() -> Path:
    """`$S3TUI_HOME`, or the platform's data folder. It may not exist yet."""
    if chosen := os.environ.get("S3TUI_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("s3tui", appauthor=False)
