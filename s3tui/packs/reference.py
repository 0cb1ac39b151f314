"""The reference pages for pack authors, made from the types that the loader reads."""

import json
from collections.abc import Iterator, Mapping

from msgspec import Struct

from s3tui.engine.entries import Entry, Scenario
from s3tui.engine.system import System
from s3tui.packs.explanations import (
    EXTENDS,
    NARRATION,
    PATCHES,
    PATCHES_WITHIN,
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
    OneOf,
    Shape,
    Table,
    Text,
    keys_of,
)
from s3tui.packs.words import listed, noun
from s3tui.systems import load_system, system_ids

_OPENING = """\
# Pack reference

These pages list every table and key of pack format 1. [Writing packs](../packs.md) is the guide.
This page has the keys that all systems share, and each system has a page for its own tables:
"""
_HOW_TO_READ = """\
A key with no default is required. Where a key takes something that has a table of its own, such
as a weapon, give either its ID or an inline table. In a patch, or with `extends`, a list may be
`{ add = [...], remove = [...] }`, and any table may list keys to drop under `remove`.
"""
_COLUMNS = ["| Key | Takes | Default | Meaning |", "|---|---|---|---|"]
_LONGEST_WORD_LIST = 10
_FEWEST_SHARED_KEYS = 5
"""A base type with fewer keys than this is repeated in each table, which saves following a link."""


def shared_reference() -> str:
    """Return the reference's first page: the keys that every system has, and links to the rest."""
    systems = [load_system(name) for name in system_ids()]
    page = _Page(systems[0])
    lines = [_OPENING]
    lines += [f"- [{system.name}]({system.id}.md)" for system in systems]
    lines += ["", _HOW_TO_READ]
    lines += ["## The top of a pack", "", *_COLUMNS, *page.rows(Header)]
    lines += [f"| `narration` | table of lists of text | none | {NARRATION} |"]
    lines += [f"| `patches` | table of tables of entries | none | {PATCHES} |"]
    lines += [f"| `patches_within` | table of tables of patches | none | {PATCHES_WITHIN} |", ""]
    lines += ["## Keys of every entry", "", *_COLUMNS, *page.rows(Entry)]
    lines += [f"| `extends` | ID | none | {EXTENDS} |", ""]
    lines += ["## Keys of every scenario", "", "A scenario has these besides an entry's keys.", ""]
    lines += [*_COLUMNS, *page.rows(Scenario, Entry), ""]
    lines += ["## Puzzles", "", f"`[puzzles.ID]`, in any system. {explain_table(Puzzle)}", ""]
    lines += [*_COLUMNS, *page.rows(Puzzle, Entry), ""]
    return "\n".join(lines)


def system_reference(system_id: str) -> str:
    """Return the reference's page for the tables of one rule system."""
    return "\n".join(_Page(load_system(system_id)).lines())


def _common_base(spec: type) -> type | None:
    """Return `Scenario` or `Entry` if `spec` is one. Their keys are on the first page."""
    return next((base for base in (Scenario, Entry) if issubclass(spec, base)), None)


def _parent_table(spec: type) -> type | None:
    """Return the nearest base of `spec` that has enough keys of its own to be listed apart."""
    common = _common_base(spec)
    common_keys = keys_of(common).keys() if common else set()
    for base in spec.__mro__[1:]:
        if issubclass(base, Struct) and base is not Struct:
            own_keys = keys_of(base).keys() - common_keys
            if len(own_keys) >= _FEWEST_SHARED_KEYS:
                return base
    return None


class _Page:
    """Writes one system's page: its top-level tables, and then every table that they mention."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._places = {spec: f"`[{table}.ID]`" for table, spec in system.tables.items()}
        for kind, activity in system.activities.items():
            usual = f'`[scenarios.ID]` with `kind = "{kind}"`'
            place = f"`[{OWN_TABLES[kind]}.ID]`" if kind in OWN_TABLES else usual
            self._places[activity.scenario_type] = place
        self._queue: list[type] = list(self._places)
        self._words: dict[tuple[str, ...], str] = {}
        self._vocabulary: Mapping[str, type] = {}

    def lines(self) -> Iterator[str]:
        """Yield the page as lines of Markdown."""
        yield from (f"# Pack reference: {self.system.name}", "")
        yield f'These are the tables of a pack with `system = "{self.system.id}"`.'
        yield from ("[The first page](README.md) has the keys that all systems share.", "")
        yield from (f"- {place}: {self._link(spec)}" for spec, place in self._places.items())
        yield ""
        # The queue grows as tables mention others.
        for spec in self._queue:
            yield from self._table_lines(spec)
        yield from self._vocabulary_lines()
        for values, name in self._words.items():
            yield from (f"## {name.capitalize()} words", "", f"{listed(values)}.", "")

    def _table_lines(self, spec: type) -> Iterator[str]:
        """Yield the section for `spec`, with a link in place of the keys that it inherits."""
        common = _common_base(spec)
        rows = list(self.rows(spec, common))
        notes = [explain_table(spec)]
        if parent := _parent_table(spec):
            inherited = set(self.rows(parent, common))
            rows = [row for row in rows if row not in inherited]
            notes.append(f"It has all the keys listed under {self._link(parent)}.")
            if rows:
                notes.append("Those below add to them or replace them.")
        if common:
            name = noun(common)
            notes.append(f"It has the [keys of every {name}](README.md#keys-of-every-{name}).")
        if shorthand := getattr(spec, "shorthand", ""):
            notes.append(f'`"x"` is short for `{{ {shorthand} = "x" }}`.')

        yield from (f"## {noun(spec).capitalize()}", "")
        if note := " ".join(filter(None, notes)):
            yield from (note, "")
        if rows:
            yield from (*_COLUMNS, *rows, "")

    def _vocabulary_lines(self) -> Iterator[str]:
        """Yield the index of effect words, if any table on the page takes them."""
        if self._vocabulary:
            yield from ("## Vocabulary", "")
            yield from (f"{WORDS} [Effects](../effects.md) is the guide.", "")
            yield from ("| Word | Only at | What it does |", "|---|---|---|")
            for word, spec in sorted(self._vocabulary.items()):
                moments = ", ".join(f"`{moment}`" for moment in getattr(spec, "moments", ()))
                link = self._link(spec).replace(noun(spec), f"`{word}`", 1)
                yield f"| {link} | {moments} | {explain_table(spec)} |"
            yield ""

    def rows(self, spec: type, base: type | None = None) -> Iterator[str]:
        """Yield a table row for each key of `spec` that `base` does not have."""
        for key in written_keys(spec):
            if not base or key.name not in keys_of(base):
                takes = self._takes(key.shape, key.name)
                meaning = explain_key(spec, key).replace("|", "\\|")
                yield f"| `{key.name}` | {takes} | {_default(key)} | {meaning} |"

    def _takes(self, shape: Shape, key: str) -> str:
        """Describe the values that a key of this shape accepts."""
        match shape:
            case Number(whole, least, most):
                bounds = f"{least} to {most}" if most < MOST_NUMBER else ""
                return (bounds or "whole number") if whole else f"number {bounds}".strip()
            case Text(prose):
                return "text" if prose else "line"
            case OneOf(values) if len(values) > _LONGEST_WORD_LIST:
                name = self._words.setdefault(values, key.removesuffix("s").replace("_", " "))
                return f"[{name}](#{name.replace(' ', '-')}-words)"
            case OneOf(values):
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
                    self._link(spec)
                return "[word](#vocabulary)"
            case Either(options):
                return " or ".join(self._takes(option, key) for option in options)
            case Table(spec):
                return "scenario" if spec is Scenario else self._link(spec)
        return "true or false"

    def _link(self, spec: type) -> str:
        """Return a link to the section for `spec`, and queue that section if it is new."""
        if spec not in self._queue:
            self._queue.append(spec)
        return f"[{noun(spec)}](#{noun(spec).replace(' ', '-')})"


def _size(least: int, most: int | None) -> str:
    """A note on how many items a list or table may have, such as " (1 to 4)", or nothing."""
    if most is None:
        return f" (at least {least})" if least else ""
    return f" ({least} to {most})" if least < most else f" (exactly {most})"


def _default(key: Key) -> str:
    """The text of a key's Default cell, which is empty if the key is required."""
    if key.required:
        return ""
    if isinstance(key.default, Struct):
        return "its defaults"
    return "none" if key.default in (None, "", (), {}) else f"`{json.dumps(key.default)}`"
