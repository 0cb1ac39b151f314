"""The player's preferences. The file may be edited by hand, so each value is judged alone."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, to_builtins

from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.engine.routines import Asking
from s3tui.engine.text import suggestion
from s3tui.packs.scalars import Misread, found, read_scalar
from s3tui.packs.shapes import Keyed, Text, keys_of
from s3tui.packs.words import fold, quoted
from s3tui.play.policies import DEFAULT_POLICY, registered
from s3tui.storage.files import FORMAT, Damaged, read_edited, set_aside, write_document
from s3tui.storage.locks import FileLock

Warn = Callable[[str], object]


class Settings(Struct, frozen=True, kw_only=True):
    """The player's preferences, with their defaults."""

    theme: Literal["dark", "light"] = "dark"
    ascii: bool = False
    animation: bool = True
    auto_defence: bool = False
    ask: Asking = "sometimes"
    """How often routine decisions are asked, where a hero's standing orders do not say."""
    real_coins: bool = False
    book_rule: bool = False
    """Whether new games are played by the book's rule, without announced turns."""
    explain_new_words: bool = True
    """Whether each word of the game is explained at the first decision that brings it up."""
    opponent: str = DEFAULT_POLICY
    ally: str = DEFAULT_POLICY
    """The policy that plays handed-over heroes, and defends for auto-defence."""
    keys: dict[str, str] = {}
    """The keys that were rebound, by action."""
    tutorial_seen: bool = False


def settings_path() -> Path:
    """Returns the path of the settings file in the player's data folder."""
    return home() / "settings.json"


def load_settings(warn: Warn = lambda _: None) -> Settings:
    """Reads the settings. `warn` is told of each unusable value, which takes its default."""
    try:
        document = _document(warn)
    except BadInput as error:
        warn(f"{error}. Going on without it.")
        document = {}
    values = {}
    for name, raw in document.items():
        try:
            values[name] = _value(name, raw, warn)
        except Misread as error:
            warn(refusal(name, str(error)))
    if values.get("auto_defence") is False:
        # Before there were standing orders, that meant being asked for every defence.
        values.setdefault("ask", "always")
    return Settings(**values)


def save_settings(settings: Settings, changed: Collection[str] | None = None) -> str | None:
    """Writes the named settings, or else all, and leaves the rest. Gives a warning, or None.

    So the changes of another running copy stay, and so does a refused value, to be mended.
    """
    notes: list[str] = []
    mine = to_builtins(settings)
    changes = mine if changed is None else {name: mine[name] for name in changed}
    try:
        with FileLock(home() / ".lock"):
            write_document(settings_path(), mine | _document(notes.append) | changes)
    except BadInput as error:
        return f"The settings hold only until you quit: {error}."
    return " ".join(notes) or None


def refusal(name: str, cause: str) -> str:
    """Words the warning that a setting is ignored."""
    return f"{quoted(name)} in `{settings_path()}` is ignored: {cause.removesuffix('.')}"


def _document(warn: Warn) -> dict[str, Any]:
    """Reads the settings file as a table. A damaged file is set aside, and reads as empty."""
    path = settings_path()
    try:
        return _folded(read_edited(path, "settings"), warn) if os.path.exists(path) else {}
    except Damaged as error:
        warn(f"{error}. {set_aside(path)}")
        return {}


def _folded(table: dict[str, Any], warn: Warn) -> dict[str, Any]:
    """Normalizes the spelling of a table's keys, and warns of any that is given twice."""
    folded: dict[str, Any] = {}
    for typed, raw in table.items():
        name = fold(typed).replace("defense", "defence")
        if name in folded:
            warn(refusal(typed, "it is given twice; keep one"))
        else:
            folded[name] = _folded(raw, warn) if isinstance(raw, dict) else raw
    return folded


def _value(name: str, raw: Any, warn: Warn) -> Any:
    """Reads one setting's value, or raises `Misread`."""
    known = keys_of(Settings)
    if name == "format":
        raise Misread(f"expected {FORMAT}, not {found(raw)}")
    if name not in known:
        raise Misread(f"there is no such setting{suggestion(name[:80], known)}")
    shape: Any = known[name].shape
    if isinstance(shape, Keyed):
        return _keys(raw, warn)
    value = read_scalar(shape, raw)
    return _policy(value) if name in ("opponent", "ally") else value


def _keys(raw: Any, warn: Warn) -> dict[str, str]:
    """Reads the table of key bindings, and warns of each binding that cannot be used."""
    if not isinstance(raw, dict):
        raise Misread(f"expected actions and their keys in {{ }}, not {found(raw)}")
    keys = {}
    for action, key in raw.items():
        try:
            keys[action] = read_scalar(Text(least=1), "space" if key == " " else key)
        except Misread as error:
            warn(refusal(f"keys.{action}", str(error)))
    return keys


def _policy(name: str) -> str:
    """Returns the registered spelling of a policy's name, or raises `Misread`."""
    if name == DEFAULT_POLICY or ":" in name:  # a class in a file is checked when it is loaded
        return name
    known = {fold(policy): policy for policy in registered()}
    if fold(name) not in known:
        fix = suggestion(name[:80], known) or "; `s3tui policy list` shows them"
        raise Misread(f"there is no policy {quoted(name)}{fix}")
    return known[fold(name)]
