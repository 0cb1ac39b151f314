"""Keys as people write them in `settings.json`."""

import re
from collections.abc import Callable, Mapping
from string import punctuation

from textual.keys import Keys, _character_to_key, key_to_character

from s3tui.engine.text import suggestion
from s3tui.packs.words import quoted
from s3tui.storage.settings import refusal
from s3tui.ui.keys import KEYS, RESERVED

_ALIASES = {
    "esc": "escape",
    "return": "enter",
    "spacebar": "space",
    "del": "delete",
    "ins": "insert",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "←": "left",
    "→": "right",
    "↑": "up",
    "↓": "down",
}
_SIGNS = {_character_to_key(sign) for sign in punctuation}
_HELD = re.compile(r"(ctrl|control|alt|shift|meta|super|hyper) ?[-+] ?(?=.)")


def read_key(typed: str) -> str | None:
    """Textual's name for `Esc`, `H`, `?` or `Ctrl-P`, or None if there is no such key."""
    held = sorted(name.replace("control", "ctrl") for name in _HELD.findall(typed.lower()))
    last = _HELD.sub("", typed.lower())
    word = re.sub("[-_ ]|arrow", "", last)
    if (word := _ALIASES.get(word, word)) in list(Keys):
        last = word
    elif len(last) == 1:
        last = _character_to_key(last)
    elif (last := last.replace(" ", "_")) not in _SIGNS and not key_to_character(last):
        return None
    return "+".join([*held, last])


def read_keys(chosen: Mapping[str, str], warn: Callable[[str], object]) -> dict[str, str]:
    """The bindings that can be used. `warn` is told of each of the rest."""
    keys: dict[str, str] = {}
    for action, typed in chosen.items():
        key = read_key(typed)
        if action not in KEYS:
            cause = f"there is no such action{suggestion(action[:80], KEYS)}"
        elif key is None:
            cause = f"there is no key {quoted(typed)}; write it as `h`, `Enter` or `Ctrl+P`"
        elif key in RESERVED:
            cause = f"{quoted(typed)} has a fixed use"
        elif key in keys.values():
            cause = f"{quoted(typed)} is already given to another action"
        else:
            keys[action] = key
            continue
        warn(refusal(f"keys.{action}", cause))
    return keys
