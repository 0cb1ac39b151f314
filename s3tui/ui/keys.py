"""The keys that a player can rebind. Their names are stored in the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding
from textual.keys import format_key


class Key(NamedTuple):
    default: str
    label: str
    """A word for the key bar."""
    purpose: str


KEYS = {
    "commit": Key("enter", "go", "Take what is highlighted"),
    "up": Key("up", "row", "Go to the row above"),
    "down": Key("down", "row", "Go to the row below"),
    "left": Key("left", "change", "Change to the option before"),
    "right": Key("right", "change", "Change to the next option"),
    "list": Key("space", "list", "List all of a row's options"),
    "back": Key("escape", "back", "Take back, or leave"),
    "hint": Key("h", "hint", "Ask the coach for a hint"),
    "log": Key("l", "log", "Read the log and its arithmetic"),
    "survey": Key("i", "inspect", "Inspect the fighters and the ground"),
    "delegate": Key("d", "hand over", "Hand heroes to a policy"),
    "save": Key("s", "save as", "Save under a name"),
    "rules": Key("question_mark", "rules", "Read the rules"),
    "help": Key("f1", "help", "Get help with what has focus"),
    "palette": Key("ctrl+p", "commands", "Open the command palette"),
}
RESERVED = {"tab", "shift+tab", "pageup", "pagedown", "ctrl+q", "ctrl+c", *"0123456789"}
_NAMES = {"enter": "Enter", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


def bind(name: str, action: str = "", *, label: str = "", show: bool = True) -> Binding:
    """A binding that follows the player's choice of key."""
    key = KEYS[name]
    return Binding(
        key.default, action or name, label or key.label, show=show, tooltip=key.purpose, id=name
    )


def keymap(chosen: Mapping[str, str]) -> dict[str, str]:
    """The key of every action. If a hand-edited file gives two actions one key, the defaults."""
    keys = {name: chosen.get(name) or key.default for name, key in KEYS.items()}
    sound = all(key not in RESERVED and not set(key) & set(", ") for key in keys.values())
    return keys if sound and len(set(keys.values())) == len(keys) else keymap({})


def key_name(key: str) -> str:
    """As a keyboard has it: "Enter", "Ctrl+P", "?"."""
    *held, last = key.split("+")
    name = _NAMES.get(last) or format_key(last)
    if held or len(name) > 1:
        name = name[:1].upper() + name[1:]
    return "+".join([*map(str.title, held), name])
