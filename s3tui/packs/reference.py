"""The reference page for pack authors, made from the types that the loader reads."""

import json
from collections.abc import Iterator, Mapping

from msgspec import Struct

from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.system import System
from s3tui.packs.explanations import (
    EXTENDS,
    NARRATION,
    PATCHES,
    WORDS,
    explain_key,
    explain_table,
    written_keys,
)
from s3tui.packs.linker import OWN_TABLES
from s3tui.packs.pack import Header
from s3tui.packs.puzzle import Puzzle
from s3tui.packs.shapes import (
    MOST_NUMBER,
    Either,
    Fixed,
    Key,
    Keyed,
    Many,
    Number,
    Shape,
    Table,
    Text,
    Word,
    keys_of,
)
from s3tui.packs.words import listed, noun
from s3tui.systems import load_system, system_ids

_OPENING = """\
# Pack reference

Every table and key of pack format 1. [Writing packs](packs.md) is the guide.

A key with no default is required. Where a key takes something that has a table of its own, such
as a weapon, give either its ID or an inline table.
"""
_COLUMNS = ["| Key | Takes | Default | Meaning |", "|---|---|---|---|"]
_LONGEST_WORD_LIST = 10


def reference() -> str:
    pages = [_Page(load_system(name)) for name in system_ids()]
    shared = _Page(pages[0].system)
    lines = [_OPENING, "Systems: " + ", ".join(page.link for page in pages) + ".", ""]
    lines += ["## The top of a pack", "", *_COLUMNS, *shared.rows(Header)]
    lines += [f"| `narration` | table of lists of text | none | {NARRATION} |"]
    lines += [f"| `patches` | table of tables of entries | none | {PATCHES} |", ""]
    lines += ["## Keys of every entry", "", *_COLUMNS, *shared.rows(Entry)]
    lines += [f"| `extends` | ID | none | {EXTENDS} |", ""]
    lines += ["## Keys of every scenario", "", "Besides those of an entry.", "", *_COLUMNS]
    lines += [*shared.rows(Scenario, Entry), ""]
    lines += ["## Puzzles", "", f"`[puzzles.ID]`, in any system. {explain_table(Puzzle)}", ""]
    lines += [*_COLUMNS, *shared.rows(Puzzle, Entry), ""]
    for page in pages:
        lines += page.lines()
    return "\n".join(lines)


class _Page:
    def __init__(self, system: System) -> None:
        self.system = system
        self.link = f"[{system.name}](#system-{system.id})"
        self._places = {spec: f"`[{table}.ID]`" for table, spec in system.tables.items()}
        for kind, activity in system.activities.items():
            usual = f'`[scenarios.ID]` with `kind = "{kind}"`'
            place = f"`[{OWN_TABLES[kind]}.ID]`" if kind in OWN_TABLES else usual
            self._places[activity.scenario_type] = place
        self._queue: list[type] = list(self._places)
        self._words: dict[tuple[str, ...], str] = {}
        self._vocabulary: Mapping[str, type] = {}

    def lines(self) -> Iterator[str]:
        yield from (f"## System {self.system.id}", "", f"{self.system.name}. Its tables:", "")
        yield from (f"- {place}: {self._named(spec)}" for spec, place in self._places.items())
        yield ""
        # The queue grows as tables mention others.
        for spec in self._queue:
            base = next((base for base in (Scenario, Entry) if issubclass(spec, base)), None)
            notes = [explain_table(spec)]
            if base:
                notes.append(
                    f"It has the [keys of every {noun(base)}](#keys-of-every-{noun(base)})."
                )
            if shorthand := getattr(spec, "shorthand", ""):
                notes.append(f'`"x"` is short for `{{ {shorthand} = "x" }}`.')
            yield from (f"### {self._title(spec)}", "")
            if note := " ".join(filter(None, notes)):
                yield from (note, "")
            if rows := list(self.rows(spec, base)):
                yield from (*_COLUMNS, *rows, "")
        yield from self._vocabulary_lines()
        for values, name in self._words.items():
            yield from (f"### {name.capitalize()} words ({self.system.id})", "")
            yield from (f"{listed(values)}.", "")

    def _vocabulary_lines(self) -> Iterator[str]:
        if self._vocabulary:
            yield from (f"### Vocabulary ({self.system.id})", "")
            yield from (f"{WORDS} [Effects](effects.md) is the guide.", "")
            yield from ("| Word | Only at | What it does |", "|---|---|---|")
            for word, spec in sorted(self._vocabulary.items()):
                moments = ", ".join(f"`{moment}`" for moment in getattr(spec, "moments", ()))
                link = self._named(spec).replace(noun(spec), f"`{word}`", 1)
                yield f"| {link} | {moments} | {explain_table(spec)} |"
            yield ""

    def rows(self, spec: type, base: type | None = None) -> Iterator[str]:
        for key in written_keys(spec):
            if not base or key.name not in keys_of(base):
                takes = self._takes(key.shape, key.name)
                meaning = explain_key(spec, key).replace("|", "\\|")
                yield f"| `{key.name}` | {takes} | {_default(key)} | {meaning} |"

    def _takes(self, shape: Shape, key: str) -> str:
        match shape:
            case Number(whole, least, most):
                bounds = f"{least} to {most}" if most < MOST_NUMBER else ""
                return (bounds or "whole number") if whole else f"number {bounds}".strip()
            case Text(prose):
                return "text" if prose else "line"
            case Word(values) if len(values) > _LONGEST_WORD_LIST:
                name = self._words.setdefault(values, key.removesuffix("s").replace("_", " "))
                return f"[{name}](#{name.replace(' ', '-')}-words-{self.system.id})"
            case Word(values):
                return listed(values)
            case Many(item, least, most):
                return f"list of {self._takes(item, key)}{_size(least, most)}"
            case Fixed(items):
                return f"list: {', '.join(self._takes(item, key) for item in items)}"
            case Keyed(name, item, least, most):
                keys = "ID" if isinstance(name, Text) else self._takes(name, key)
                return f"table of {keys} = {self._takes(item, key)}{_size(least, most)}"
            case Either(words=words) if words:
                self._vocabulary = words
                for _, spec in sorted(words.items()):
                    self._named(spec)
                return f"[word](#vocabulary-{self.system.id})"
            case Either(options):
                return " or ".join(self._takes(option, key) for option in options)
            case Table(spec):
                return "scenario" if spec is Scenario else self._named(spec)
        return "true or false"

    def _title(self, spec: type) -> str:
        return f"{noun(spec).capitalize()} ({self.system.id})"

    def _named(self, spec: type) -> str:
        if spec not in self._queue:
            self._queue.append(spec)
        return f"[{noun(spec)}](#{noun(spec).replace(' ', '-')}-{self.system.id})"


def _size(least: int, most: int | None) -> str:
    if most is None:
        return f" (at least {least})" if least else ""
    return f" ({least} to {most})" if least < most else f" (exactly {most})"


def _default(key: Key) -> str:
    if key.required:
        return ""
    if isinstance(key.default, Struct):
        return "its defaults"
    return "none" if key.default in (None, "", (), {}) else f"`{json.dumps(key.default)}`"
