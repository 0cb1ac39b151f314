"""Where the user's own data lives."""

import os
from pathlib import Path


def user_path(typed: str) -> Path:
    """Expands the `~` in a user's path, which a shell leaves in `--csv=~/out.csv`."""
    return Path(os.path.expanduser(typed))


def home() -> Path:
    """Returns `$S3TUI_HOME`, or else the platform's data folder. The folder may not exist yet."""
    if chosen := os.environ.get("S3TUI_HOME"):
        return user_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("s3tui", appauthor=False)
