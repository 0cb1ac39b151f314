"""A stat block made from an entry's schema, for the entries that have no particular one."""

from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.blocks import Row, Section, StatBlock, filled, prose_of
from s3tui.engine.entries import Entry, Scenario, full_id
from s3tui.engine.text import single_spaced
from s3tui.packs.explanations import explain_key
from s3tui.packs.puzzle import Puzzle
from s3tui.packs.shapes import Key, keys_of
from s3tui.packs.words import noun


class Worded(NamedTuple):
    """A rule system's own words for a table, and the keys that those words cover."""

    text: str
    keys: Collection[str]


Wording = Callable[[Any], Worded | None]

_HEADING_KEYS = ("id", "name", "description")
SCENARIO_KEYS = ("pack", "system", "kind", "briefing", "tips", "plain_tips")
"""The keys of a scenario that are shown in its heading, or only in play."""
_SAVED_POSITION = ("phase", "state")
_TITLE_KEYS = ("name", "title", "label")
_SHORT = 100
"""The most characters of a table that is put on one line."""


def generic_block(
    entry: Entry, wording: Wording = lambda table: None, without: Collection[str] = ()
) -> StatBlock:
    """Returns a block with a row for each key, and a section for each key that holds tables."""
    hidden = [*_HEADING_KEYS, *without]
    if isinstance(entry, Scenario):
        hidden += SCENARIO_KEYS
    elif isinstance(entry, Puzzle):
        hidden += _SAVED_POSITION
    writer, rows, sections = _RowWriter(wording), [], []
    for key, value in _shown_keys(entry, hidden):
        row = writer.row(label_of(key.name), value)
        if row.rows and not row.text:
            sections.append(Section(row.label, row.rows))
        elif isinstance(value, int | float):
            rows.append(replace(row, note=explanation(entry, key)))
        else:
            rows.append(row)
    return StatBlock(
        title=entry.name,
        kind=entry.kind if isinstance(entry, Scenario) else noun(type(entry)),
        prose=prose_of(entry),
        rows=tuple(rows),
        sections=filled(*sections),
    )


def changed_rows(table: Struct) -> tuple[Row, ...]:
    """Returns an explained row for each key of a table of options that is not at its default."""
    return tuple(
        Row(label_of(key.name), _plain(value), explanation(table, key))
        for key in keys_of(type(table)).values()
        if (value := getattr(table, key.attribute)) != key.default
    )


def explanation(table: Struct, key: Key) -> str:
    """Returns what the pack reference says of a key, without its Markdown."""
    return explain_key(type(table), key).replace("`", "").removesuffix(".")


def label_of(key: str) -> str:
    """Returns a key as a label, such as "Round limit" for `round_limit`."""
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]


def reference(scenario: Scenario) -> str:
    """Returns a scenario's name, with the ID by which it can be looked up."""
    return f"{scenario.name} ({full_id(scenario)})"


class _RowWriter:
    """Turns values into rows. An entry is written out when first met, and named after that."""

    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._written: set[int] = set()

    def row(self, label: str, value: Any) -> Row:
        """Returns the row for a value of any shape."""
        if isinstance(value, Struct):
            return self._table_row(label, value)
        if not _holds_tables(value):
            return Row(label, _plain(value))
        if isinstance(value, dict):
            return Row(label, rows=tuple(self._keyed_row(key, item) for key, item in value.items()))
        return Row(label, rows=tuple(self._item_rows(value)))

    def _keyed_row(self, key: object, item: Any) -> Row:
        """Returns the row for one item of a dict, without a title that only repeats its key."""
        label = label_of(str(key))
        if _title_of(item) == label:
            return self._table_row(label, item, titled=True)
        return self.row(label, item)

    def _item_rows(self, items: Collection[Any]) -> Iterator[Row]:
        """Yields a row for each item of a list. Named items that repeat share a row."""
        for _, run in groupby(enumerate(items, 1), key=itemgetter(1)):
            numbered = list(run)
            item, times = numbered[0][1], f"{len(numbered)}× " if numbered[1:] else ""
            if title := _title_of(item):
                yield self._table_row(times + title, item, titled=True)
            elif member := _leading_entry(item):
                key, entry = member
                row = self._table_row(times + entry.name, entry, titled=True)
                yield replace(row, rows=(*self._rows(item, [key]), *row.rows))
            else:
                yield from (self.row(str(number), item) for number, _ in numbered)

    def _rows(self, table: Struct, hidden: Collection[str]) -> list[Row]:
        """Returns a row for each of the table's keys that is not hidden."""
        return [self.row(label_of(key.name), value) for key, value in _shown_keys(table, hidden)]

    def _table_row(self, label: str, table: Struct, titled: bool = False) -> Row:
        """Returns the row for a table. If `titled`, the label is already the table's name."""
        title = "" if titled else _title_of(table)
        if isinstance(table, Scenario):
            return Row(label, full_id(table) if titled else reference(table))
        if isinstance(table, Entry):
            if id(table) in self._written:
                return Row(label, title)
            self._written.add(id(table))
        worded = self._wording(table) or Worded("", ())
        titles = [key for key in _TITLE_KEYS if isinstance(getattr(table, key, None), str)]
        hidden = [*_HEADING_KEYS, *titles, *worded.keys]
        rows = self._rows(table, hidden)
        note = single_spaced(getattr(table, "description", ""))
        if worded.text:
            return Row(label, _titled(title, worded.text), note, tuple(rows))
        text = "; ".join(f"{row.label.lower()} {row.text}" for row in rows)
        if len(text) > _SHORT or any(row.rows or row.note or row.label == "Text" for row in rows):
            return Row(label, title, note, tuple(rows))
        return Row(label, _titled(title, text), note)


def _shown_keys(table: Struct, hidden: Collection[str]) -> Iterator[tuple[Key, Any]]:
    """Yields each key that says something, with its value.

    An entry's numbers and words are shown even at their defaults, which a reader does not know.
    """
    for key in keys_of(type(table)).values():
        value = getattr(table, key.attribute)
        is_fact = isinstance(table, Entry) and type(value) in (int, float, str) and bool(value)
        if key.name not in hidden and (is_fact or value != key.default):
            yield key, value


def _title_of(value: Any) -> str:
    """Returns a table's name, title or label, or "" if it has none."""
    titles = (getattr(value, key, "") for key in _TITLE_KEYS if isinstance(value, Struct))
    return next((title for title in titles if title and isinstance(title, str)), "")


def _leading_entry(value: Any) -> tuple[str, Entry] | None:
    """Returns a table's first key and its value if that is an entry, as a role's character is."""
    if isinstance(value, Struct):
        key = next(iter(keys_of(type(value)).values()))
        if isinstance(entry := getattr(value, key.attribute), Entry):
            return key.name, entry
    return None


def _titled(title: str, text: str) -> str:
    """Returns the title and the text, or whichever of them there is."""
    return f"{title} — {text}" if title and text else title or text


def _holds_tables(value: Any) -> bool:
    """Whether a list or a dict has a table in it, or text too long to share a line."""
    if isinstance(value, dict | tuple | list | frozenset):
        items = value.values() if isinstance(value, dict) else value
        return any(
            isinstance(item, Struct)
            or (isinstance(item, str) and item.count(" ") > 4)
            or _holds_tables(item)
            for item in items
        )
    return False


def _plain(value: Any, nested: bool = False) -> str:
    """Returns a value that holds no table as a line of text."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        text = ", ".join(f"{_plain(key)} {_plain(item, True)}" for key, item in value.items())
    elif isinstance(value, tuple | list | frozenset):
        items = sorted(value) if isinstance(value, frozenset) else value
        text = ", ".join(_plain(item, True) for item in items)
    elif isinstance(value, str):
        return value.replace("_", " ") if value.isidentifier() else single_spaced(value)
    else:
        return "none" if value is None else str(value)
    return f"({text})" if nested and len(value) > 1 else text or "none"
