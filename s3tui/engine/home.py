"""Where the user's own data lives."""

import os
from pathlib import Path

from s3tui.engine.sandbox import current_sandbox


def user_path(typed: str) -> Path:
    """Expands the `~` in a user's path, which a shell leaves in `--csv=~/out.csv`."""
    return Path(os.path.expanduser(typed))


def home() -> Path:
    """Returns `$S3TUI_HOME`, or else the platform's data folder. The folder may not exist yet."""
    if sandbox := current_sandbox():
        return sandbox.home
    if chosen := os.environ.get("S3TUI_HOME"):
        return user_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("s3tui", appauthor=False)


def without_sandbox_path(text: str) -> str:
    """Returns the text with a fixed name for a sandbox's data folder, whose path always differs."""
    if sandbox := current_sandbox():
        for spelling in (str(sandbox.home), sandbox.home.as_posix()):
            text = text.replace(spelling, "$S3TUI_HOME")
    return text
