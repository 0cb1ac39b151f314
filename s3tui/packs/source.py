"""The files of one pack: finding, parsing and merging them, and pointing into them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from s3tui.engine.entries import Fault
from s3tui.packs.finding import MOST_BYTES, TOO_LARGE, contents
from s3tui.packs.lines import json_keys, toml_keys
from s3tui.packs.problems import Problem, Unreadable
from s3tui.packs.syntax import decode, is_json, parse
from s3tui.packs.words import KeyPath, dotted, fold, quoted

_HEADER_LINE = r'(?im)^[ \t]*"?(id|system|depends)"?[ \t]*([=:])[ \t]*(\[[^][]*\]|.*)'


def _folded(trail: KeyPath) -> KeyPath:
    """A path with each of its keys folded to one spelling."""
    return tuple(fold(step) if isinstance(step, str) else step for step in trail)


class File:
    """The text of one TOML or JSON file of a pack."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.as_json = is_json(text, path.suffix)

    @cached_property
    def lines(self) -> dict[KeyPath, int]:
        """The line number of each key, by its path both as typed and folded."""
        lines: dict[KeyPath, int] = {}
        places = list((json_keys if self.as_json else toml_keys)(self.text))
        for trail, line in places:
            folded = _folded(trail)
            for end in range(1, len(trail) + 1):
                lines.setdefault(folded[:end], line)
        # Where two keys differ only in spelling, each is found at its own line.
        return lines | dict(reversed(places))


class PackSource:
    """A pack's file, folder or zip. Nothing is read until it is needed."""

    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self.problems: list[Problem] = []
        self.skipped: list[Problem] = []
        """What looks like a part of the pack, but is not read."""
        self._text = text
        self._unparsed: list[str] = []
        self.unread = cache(self._unread)
        self._owners: dict[KeyPath, File] = {}

    @cached_property
    def files(self) -> list[File]:
        """The pack's decoded files. Any that cannot be read is noted in `problems`."""
        if self._text is not None:
            return [File(self.path, self._text)]
        files = []
        room = MOST_BYTES
        try:
            for path, data in contents(self.path, self.skipped):
                room -= len(data)
                if room < 0:
                    raise Unreadable(TOO_LARGE)
                try:
                    files.append(File(path, decode(data)))
                except Unreadable as error:
                    self._note_unreadable(path, error)
                    self._unparsed.append(data.decode(errors="replace").replace("\0", ""))
        except OSError as error:
            cause = Unreadable(f"cannot be read: {error.strerror or error}")
            self._note_unreadable(Path(error.filename or self.path), cause)
            return []
        except Unreadable as error:
            self._note_unreadable(self.path, error)
            return []
        return files

    @cached_property
    def data(self) -> dict[str, Any]:
        """All the files as one table, with its top keys folded."""
        merged: dict[str, Any] = {}
        for file in self.files:
            try:
                data = parse(file.text, file.as_json)
            except Unreadable as error:
                self._note_unreadable(file.path, error)
                self._unparsed.append(file.text)
                continue
            for typed, value in data.items():
                if typed != "$schema":
                    self._merge(merged, file, typed, value)
        return merged

    def mentions(self, name: str) -> bool:
        """Whether the pack's text may hold this ID: a quick test that needs no parsing.

        False is certain, and true is not.
        """
        return any(_may_hold(file.text, name) for file in self.files)

    def _unread(self, name: str) -> bool:
        """Whether an ID or a key may be in a file that did not parse."""
        return any(_may_hold(text, name) for text in self._unparsed)

    def header(self) -> dict[str, Any] | None:
        """The `id`, `system` and `depends` that can be salvaged from files that did not parse.

        They let the rest of the pack be checked. Returns None if the system or the dependencies are
        in doubt.
        """
        header: dict[str, Any] = {}
        for text in self._unparsed:
            top = re.split(r"(?m)^[ \t]*\[", text)[0]
            for line in re.finditer(_HEADER_LINE, top):
                with suppress(Unreadable):
                    written = line[0].strip(" \t,")
                    as_json = line[2] == ":"
                    given = parse("{" + written + "}" if as_json else written, as_json)
                    header = {fold(key): value for key, value in given.items()} | header
            wanted = re.findall(r"(?i)\b(system|depends)\W{0,3}[=:]", top)
            if any(fold(key) not in header for key in wanted):
                return None
        return header

    def locate(self, faults: Iterable[Fault]) -> list[Problem]:
        """The faults with their files and lines, in order and without repeats."""
        problems = [self._problem(self._owner(fault.path), fault) for fault in faults]
        return sorted(dict.fromkeys(problems), key=lambda p: (p.file, p.line or 0))

    def _merge(self, merged: dict[str, Any], file: File, typed: str, value: Any) -> None:
        """Adds one top-level key of a file to `merged`, noting any clash with another file."""
        key = fold(typed)
        if isinstance(value, dict) and isinstance(merged.setdefault(key, {}), dict):
            self._owners.setdefault((key,), file)
            for name, entry in value.items():
                if self._claim(file, (typed, name)):
                    merged[key][name] = entry
        elif (key in merged and merged[key] == value) or self._claim(file, (typed,)):
            merged[key] = value

    def _claim(self, file: File, trail: KeyPath) -> bool:
        """Records that `file` defines a key. If one already does, notes it and returns False."""
        folded = _folded(trail)
        if earlier := self._owners.get(folded):
            place = f"{earlier.path.name}:{earlier.lines.get(folded, 1)}"
            message = f"{quoted(str(trail[-1]))} clashes with the one at {place}; keep one"
            self.problems.append(self._problem(file, Fault(trail, message)))
            return False
        self._owners[folded] = file
        return True

    def _owner(self, trail: KeyPath) -> File:
        """The file that defines the key at this path, or else the pack's first file."""
        folded = _folded(trail[:2])
        return self._owners.get(folded) or self._owners.get(folded[:1]) or self.files[0]

    def _problem(self, file: File, fault: Fault) -> Problem:
        """A fault with the line of its key in `file`, or of the nearest enclosing key."""
        trails = (fault.path[:end] for end in range(len(fault.path), 0, -1))
        lines = (file.lines.get(trail) or file.lines.get(_folded(trail)) for trail in trails)
        line = next(filter(None, lines), 1)
        return Problem(str(file.path), line, dotted(fault.path), fault.message)

    def _note_unreadable(self, path: Path, error: Unreadable) -> None:
        """Adds a file that could not be read or parsed to the pack's problems."""
        self.problems.append(Problem(str(path), error.line, "", str(error)))

    @property
    def legible(self) -> bool:
        """Whether every file parsed."""
        return self.data is not None and all(problem.key for problem in self.problems)


def _may_hold(text: str, name: str) -> bool:
    """Whether text may hold an ID in some spelling. False is certain, and true is not."""
    text = text.casefold()
    return not name.isascii() or all(word in text for word in fold(name).split("_"))
