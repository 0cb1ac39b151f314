"""Changes to a fight. Each function returns a new document.

Changing anything within a core entry first makes it one of the fight's own. An ID follows its
name, mentions follow the ID, and an entry that nothing uses any more is dropped.
"""

from collections.abc import Collection
from itertools import count
from typing import Any

from msgspec.structs import replace

from s3tui.engine.entries import Entry
from s3tui.engine.errors import BadInput
from s3tui.modes.editing.document import TABLE_NAMES, Data, Document, Node
from s3tui.packs.pack import Pack
from s3tui.packs.shapes import Fixed, Many, Text
from s3tui.packs.words import KeyPath, fold, id_fault, slug
from s3tui.packs.writing import entry_reference, table_data, value_data
from s3tui.systems.s3.combat.spec import Path, Skirmish
from s3tui.systems.s3.fighters import Role

_LONGEST_STEM = 60


def document_of(fight: Skirmish, core: Pack) -> Document:
    """Returns a copy of any fight, in which all that core lacks is the copy's own."""
    shelf = _Shelf(core, {})
    data = table_data(fight, shelf.adopt)
    data.pop("id", None)
    return Document(core, {"name": fight.name, "kind": fight.kind} | data, shelf.entries)


def edited(document: Document, path: KeyPath, value: Any) -> Document:
    """Sets the value at a path, or removes it if `value` is None. Raises `BadInput`.

    The value is pack data, in which loaded entries may stand. One without an ID is a new entry. A
    path may end one past the end of a list.
    """
    after = _with_value(document, path, value)
    if path[-1] == "name" and after.is_own(entry := after.at(path[:-1])):
        after = _with_id_of_name(after, entry)
    after = _with_mentions_moved(document, after)
    zones = after.fight.get("zones", ())
    if len(after.names["zones"]) < len(zones):
        raise BadInput("two zones cannot have the same name")
    return _without_unused(after)


def moved(document: Document, path: KeyPath, to: int) -> Document:
    """Moves the item of a list at `path` to another index."""
    items = list(document.at(path[:-1]).raw)
    items.insert(to, items.pop(int(path[-1])))
    return edited(document, path[:-1], items)


def free_id(name: str, taken: Collection[str], otherwise: str) -> str:
    """The ID that a name suggests, with a number after it if it is `taken`."""
    stem = slug(name)[:_LONGEST_STEM].strip("-")
    stem = otherwise if id_fault(stem) else stem
    folded = set(map(fold, taken))
    numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(candidate for candidate in numbered if fold(candidate) not in folded)


class _Shelf:
    """A fight's own entries while an edit is made to a copy of them."""

    def __init__(self, core: Pack, entries: dict[str, dict[str, Data]]) -> None:
        self.core = core
        self.entries = {table: dict(held) for table, held in entries.items()}

    def adopt(self, entry: Entry) -> str | None:
        """Returns the reference to a loaded entry, first adding it if core does not have it."""
        if reference := entry_reference(self.core, entry):
            return reference
        if (table := TABLE_NAMES.get(type(entry))) is None:
            return None
        if not entry.id:
            taken = [*self.entries.get(table, ()), *self.core.shelf[table]]
            entry = replace(entry, id=free_id(entry.name, taken, table))
        data = _as_own(table_data(entry, self.adopt))
        held = self.entries.setdefault(table, {})
        namesake = next((name for name in held if fold(name) == fold(entry.id)), None)
        if namesake is None and not id_fault(entry.id):
            held[entry.id] = data
        # Of two different entries with one ID, the second is written inline.
        return entry.id if held.get(entry.id) == data else None

    def store(self, document: Document, node: Node, value: Any) -> Any:
        """Returns what stands at a node for `value`. A changed entry is stored and referred to."""
        table = TABLE_NAMES.get(document.spec(node) or Entry)
        if table is None or not isinstance(value, dict) or not isinstance(node.raw, str):
            return value
        held = self.entries.setdefault(table, {})
        name = document.entry_id(node)
        if not document.is_own(node):
            value = _as_own(value)
            name = name if held.get(name) == value else free_id(name, held, table)
        held[name] = value
        return name


def _as_own(entry: Data) -> Data:
    """The table of a copied entry. A copy of a hero is not one more ready hero for the menus."""
    return {key: value for key, value in entry.items() if key not in ("id", "hero")}


def _with_value(document: Document, path: KeyPath, value: Any) -> Document:
    """Sets one value, and rebuilds the tables and lists that contain it."""
    shelf = _Shelf(document.core, document.entries)
    value = value_data(value, shelf.adopt)
    parent = document.at(path[:-1])
    if (node := document.children(parent).get(path[-1])) is not None:
        value = shelf.store(document, node, value)
    for depth in reversed(range(len(path))):
        parent = document.at(path[:depth])
        value = shelf.store(document, parent, _with_child(document, parent, path[depth], value))
        if parent.path and value == parent.raw:
            return Document(document.core, document.fight, shelf.entries)
    return Document(document.core, value, shelf.entries)


def _with_child(document: Document, parent: Node, step: str | int, value: Any) -> Any:
    """Returns the data of `parent` with one child set, or left out if it is None or the default."""
    if isinstance(parent.shape, Many | Fixed):
        items = list(parent.raw or ())
        items[int(step) : int(step) + 1] = [] if value is None else [value]
        return items
    spec = document.spec(parent)
    before = document.table(parent)
    table = {**before, str(step): value}
    key = document.children(parent)[step].key if spec else None
    if value is None or (key and not key.required and value in (key.default, [], {})):
        del table[str(step)]
    if table == before and parent.raw is not None:
        return parent.raw
    if step == "name":
        table.pop("id", None)
    shorthand = getattr(spec, "shorthand", "")
    is_short = list(table) == [shorthand] and isinstance(table[shorthand], str)
    return table[shorthand] if is_short else table


def _with_id_of_name(document: Document, entry: Node) -> Document:
    """Moves one of the fight's own entries to the ID of its name, with each reference to it."""
    table = TABLE_NAMES[document.spec(entry) or Entry]
    held = document.entries[table]
    others = [*document.core.shelf[table], *(other for other in held if other != entry.raw)]
    new_id = free_id(document.table(entry)["name"], others, table)
    references = [n.path for n in document.nodes if (n.shape, n.raw) == (entry.shape, entry.raw)]
    entries = {**document.entries, table: {**held, new_id: held[entry.raw]}}
    document = Document(document.core, document.fight, entries)
    for path in references:
        document = _with_value(document, path, new_id)
    return document


def _with_mentions_moved(before: Document, after: Document) -> Document:
    """Points mentions at what has taken the place of a zone, fighter or trait.

    Links and starting places in a zone that is simply gone are removed. Its other mentions are left
    as faults, since removing one would change what an effect does.
    """
    for kind, names in before.names.items():
        gone = names.keys() - after.names[kind].keys()
        come = after.names[kind].keys() - names.keys()
        mentions = [
            node
            for node in after.own_fight_nodes
            if isinstance(node.shape, Text) and node.shape.names == kind and node.raw in gone
        ]
        # From the end, so that removing a link leaves the paths of the others as they were.
        for node in reversed(mentions):
            if len(gone) == len(come) == 1:
                after = _with_value(after, node.path, next(iter(come)))
            elif node.owner is Path:
                after = _with_value(after, node.path[:-1], None)
            elif node.owner is Role:
                after = _with_value(after, node.path, None)
    return after


def _without_unused(document: Document) -> Document:
    """Drops the entries that the fight does not use, and lists the rest in the order of use."""
    entries: dict[str, dict[str, Data]] = {}
    for node in filter(document.is_own, document.nodes):
        table = TABLE_NAMES[document.spec(node) or Entry]
        entries.setdefault(table, {})[node.raw] = document.table(node)
    return Document(document.core, document.fight, entries)
