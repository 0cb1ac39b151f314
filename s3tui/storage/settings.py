"""The player's preferences."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.storage.files import read_or_default, write_stored


class Settings(Struct, frozen=True, kw_only=True):
    theme: Literal["dark", "light"] = "dark"
    ascii: bool = False
    animation: bool = True
    auto_defence: bool = False
    real_coins: bool = False
    opponent: str = DEFAULT_POLICY
    ally: str = DEFAULT_POLICY
    """The policy that plays handed-over heroes, and defends for auto-defence."""
    keys: dict[str, str] = {}
    """The keys that were rebound, by action."""
    tutorial_seen: bool = False


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings(warn: Callable[[str], object] = lambda _: None) -> Settings:
    """Never fails: if the file cannot be used, `warn` is told why and the defaults apply."""
    return read_or_default(settings_path(), "settings", Settings, warn)


def save_settings(settings: Settings) -> str | None:
    """Gives a warning to show if they could not be kept."""
    try:
        write_stored(settings_path(), "settings", settings)
    except BadInput as error:
        return f"The settings hold only until you quit: {error}."
    return None
