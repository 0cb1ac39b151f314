"""The keys that a player can rebind. Their names are stored in the settings."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.binding import Binding
from textual.keys import format_key


class KeyBinding(NamedTuple):
    default: str
    label: str
    """A word for the key bar."""
    purpose: str


KEYS = {
    "commit": KeyBinding("enter", "go", "Take what is highlighted"),
    "up": KeyBinding("up", "row", "Go to the row above"),
    "down": KeyBinding("down", "row", "Go to the row below"),
    "left": KeyBinding("left", "change", "Change to the option before"),
    "right": KeyBinding("right", "change", "Change to the next option"),
    "list": KeyBinding("space", "list", "List all of a row's options"),
    "talent": KeyBinding("t", "talent", "Add a talent to the plan, or change it"),
    "stunt": KeyBinding("u", "stunt", "Add or change a stunt, or undo an edit"),
    "back": KeyBinding("escape", "back", "Take back, or leave"),
    "hint": KeyBinding("h", "hint", "Ask the coach for a hint"),
    "log": KeyBinding("l", "log", "Read the log and its arithmetic"),
    "survey": KeyBinding("i", "inspect", "Inspect the fighters and the ground"),
    "explain": KeyBinding("g", "words", "Explain the words on the screen"),
    "delegate": KeyBinding("d", "hand over", "Hand fighters to a policy"),
    "save": KeyBinding("s", "save as", "Save under a name"),
    "cast": KeyBinding("c", "heroes", "Choose your heroes"),
    "side": KeyBinding("f", "side", "Change sides"),
    "watch": KeyBinding("w", "watch", "Watch two policies play"),
    "others": KeyBinding("o", "more", "List more, or give standing orders"),
    "add": KeyBinding("a", "add", "Add a character, or tick all"),
    "remove": KeyBinding("x", "remove", "Remove a character or a save"),
    "play": KeyBinding("p", "play", "Play the fight that is being edited"),
    "raise": KeyBinding("plus", "more", "Raise a track"),
    "lower": KeyBinding("minus", "less", "Lower a track"),
    "reopen": KeyBinding("r", "replay", "Replay a game, reload packs, or redo"),
    "export": KeyBinding("e", "export", "Export a story or a report"),
    "journal": KeyBinding("j", "journal", "Read a campaign's journal"),
    "retreat": KeyBinding("z", "retreat", "Give up a fight or a chase, at a price"),
    "ruling": KeyBinding("n", "ruling", "Make a ruling on a fighter, or add one"),
    "rules": KeyBinding("question_mark", "rules", "Read the rules"),
    "help": KeyBinding("f1", "help", "Get help with what has focus"),
    "palette": KeyBinding("ctrl+p", "commands", "Open the command palette"),
}
RESERVED = {"tab", "shift+tab", "pageup", "pagedown", "home", "end", "ctrl+q", "ctrl+c"}
RESERVED |= set("0123456789")
_RUSSIAN = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")
_NAMES = {"enter": "Enter", "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


def bind(
    name: str, action: str = "", *, label: str = "", purpose: str = "", show: bool = True
) -> Binding:
    """A binding that follows the player's choice of key."""
    key = KEYS[name]
    label, purpose = label or key.label, purpose or key.purpose
    return Binding(key.default, action or name, label, show=show, tooltip=purpose, id=name)


def keymap(chosen: Mapping[str, str]) -> dict[str, str]:
    """The key of every action. No two share one, whatever a hand-edited file says."""
    keys = {name: key.default for name, key in KEYS.items()}
    for name, key in chosen.items():
        if name in keys and key and key not in RESERVED and not set(key) & set(", "):
            keys = swapped(keys, name, key)
    return keys


def swapped(keys: Mapping[str, str], name: str, key: str) -> dict[str, str]:
    """The keys after `name` takes `key`. The action that held it takes the one left free."""
    return {other: keys[name] if held == key else held for other, held in keys.items()} | {
        name: key
    }


def latin(key: str) -> str:
    """The key as it would be without Caps Lock or a Russian layout."""
    return key.lower().translate(_RUSSIAN)


def key_name(key: str) -> str:
    """A key's name as a keyboard shows it: "Enter", "Ctrl+P", "?"."""
    *held, last = key.split("+")
    name = _NAMES.get(last) or format_key(last)
    if held or len(name) > 1:
        name = name[:1].upper() + name[1:]
    return "+".join([*map(str.title, held), name])
