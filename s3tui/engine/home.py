"""Where the user's own data lives."""

import os
from pathlib import Path


def user_path(typed: str) -> Path:
    """A path as a user gives it. A shell leaves the `~` of `--csv=~/out.csv` to us."""
    return Path(os.path.expanduser(typed))


def home() -> Path:
    """`$S3TUI_HOME`, or the platform's data folder. It may not exist yet."""
    if chosen := os.environ.get("S3TUI_HOME"):
        return user_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("s3tui", appauthor=False)
