"""The line of each key in a file that parses. The parsers keep no positions."""

import json
import re
import tomllib
from collections.abc import Iterator

from s3tui.packs.words import KeyPath

STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+"
)
_TOML_TOKEN = re.compile(STRING_OR_COMMENT.pattern + r"""|[\[\]{}=,.\n]|[^\s\[\]{}=,.#"']+""")
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}:,\n]|[^\s\[\]{}:,"]+')

Places = Iterator[tuple[KeyPath, int]]
"""The path of each key or list item in a file, with its line number."""


class _Tokens:
    """A cursor over the tokens of a TOML or JSON file, which counts lines as it moves."""

    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self._matches = pattern.finditer(text)
        self.line = 1
        self.current = ""
        self.take()

    def take(self) -> str:
        """Returns the current token and moves to the next, skipping comments.

        At the end of the file the token is empty.
        """
        taken = self.current
        self.line += taken.count("\n")
        self.current = next((m[0] for m in self._matches if m[0][0] != "#"), "")
        return taken

    def skip(self, *marks: str) -> None:
        """Moves on for as long as the current token is one of `marks`."""
        while self.current in marks:
            self.take()

    def key(self, as_json: bool) -> KeyPath:
        """Consumes a key and the mark that ends it, and returns the key's dotted parts."""
        steps = []
        while self.current not in ("=", ":", "]", ""):
            token = self.take()
            if token[0] in "\"'":
                steps.append(json.loads(token) if as_json else tomllib.loads(f"k={token}")["k"])
            elif token not in (".", "\n"):
                steps.append(token)
        self.take()
        return tuple(steps)

    def value(self, trail: KeyPath, as_json: bool) -> Places:
        """Consumes the value at `trail`, and yields the path and line of all that is in it."""
        self.skip("\n")
        opener = self.take()
        if opener not in ("[", "{"):
            while self.current not in (",", "]", "}", "\n", ""):
                self.take()
            return
        index = 0
        self.skip("\n")
        while self.current not in ("]", "}", ""):
            line = self.line
            inner = (*trail, index) if opener == "[" else (*trail, *self.key(as_json))
            yield inner, line
            yield from self.value(inner, as_json)
            self.skip(",", "\n")
            index += 1
        self.take()


def json_keys(text: str) -> Places:
    """Yields the path and line of every key and list item in valid JSON."""
    return _Tokens(_JSON_TOKEN, text).value((), as_json=True)


def toml_keys(text: str) -> Places:
    """Yields the path and line of every table, key and list item in valid TOML."""
    tokens = _Tokens(_TOML_TOKEN, text)
    table: KeyPath = ()
    latest: dict[KeyPath, int] = {}  # the last index of each array of tables
    tokens.skip("\n")
    while tokens.current:
        line = tokens.line
        if tokens.current == "[":
            tokens.take()
            appends = tokens.current == "["
            tokens.skip("[")
            *outer, last = tokens.key(as_json=False)
            table = ()
            for step in outer:
                table = (*table, step)
                table = (*table, latest[table]) if table in latest else table
            table = (*table, last)
            if appends:
                latest[table] = latest.get(table, -1) + 1
                table = (*table, latest[table])
            yield table, line
        else:
            trail = (*table, *tokens.key(as_json=False))
            yield trail, line
            yield from tokens.value(trail, as_json=False)
        tokens.skip("\n", "]")
