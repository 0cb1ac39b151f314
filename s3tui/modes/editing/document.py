"""A fight as the editor holds it: plain pack data, read as one tree of values.

A path leads from the fight through every reference, so `foes.0.fighter.traits.1` is a foe's second
trait whether core or the fight's own pack defines the foe.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from s3tui.engine.entries import Entry, Scenario
from s3tui.packs.pack import Pack
from s3tui.packs.shapes import Either, Fixed, Key, Keyed, Many, Shape, Table, keys_of
from s3tui.packs.words import KeyPath, fold, slug
from s3tui.packs.writing import entry_reference, table_data
from s3tui.systems import load_system
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.fighters import Fighter, Role

Data = dict[str, Any]
"""A table of a pack, as TOML gives it."""
S3 = load_system("s3")
TABLE_NAMES: dict[type, str] = {spec: name for name, spec in S3.tables.items()}
_NAMED = {Zone: "zones", Fighter: "fighters", Trait: "traits"}


class Node(NamedTuple):
    """One place in a fight that has a value, or could have one."""

    path: KeyPath
    shape: Shape
    raw: Any
    """The value as the file has it, or None if it is not given."""
    key: Key | None = None
    """The key that holds the value, or that holds the list in which it is."""
    owner: type | None = None
    """The type of the table that has that key."""

    @property
    def is_item(self) -> bool:
        """Whether the value is in a list, or in a table whose keys the author chooses."""
        return self.key is not None and self.path[-1] != self.key.name


def required_shape(shape: Shape) -> Shape:
    """The shape of a value when it is given: `X` for an optional `X`."""
    return shape.options[0] if isinstance(shape, Either) and not shape.words else shape


class Document:
    """A fight and the entries of its own that it uses. It is never changed, only copied."""

    def __init__(self, core: Pack, fight: Data, entries: dict[str, dict[str, Data]]) -> None:
        self.core = core
        """The only other pack that the fight refers to, so that its file can be sent alone."""
        self.fight = fight
        self.entries = entries
        """The fight's own entries, by table and then by ID."""
        self.root = Node((), Table(Skirmish), fight)

    @property
    def name(self) -> str:
        """The fight's name."""
        return str(self.fight["name"])

    def at(self, path: KeyPath) -> Node:
        """Returns the node at a path. Raises `KeyError` if the fight has no such place."""
        node = self.root
        for step in path:
            node = self.children(node)[step]
        return node

    def spec(self, node: Node) -> type | None:
        """The type of the table at a node, or None if it is not a table."""
        match node.shape:
            case Either(words=words):
                return next((words[key] for key in node.raw or () if key in words), None)
            case Table(spec) if issubclass(spec, Scenario) and isinstance(node.raw, dict):
                return S3.activities[node.raw["kind"]].scenario_type
            case Table(spec):
                return spec
        return None

    def table(self, node: Node) -> Data:
        """The keys that are given in the table at a node, with references and shorthand read."""
        spec = self.spec(node)
        if not isinstance(node.raw, str):
            return node.raw or {}
        if shorthand := getattr(spec, "shorthand", ""):
            return {shorthand: node.raw}
        if self.is_own(node):
            return self.entries[TABLE_NAMES[spec or Entry]][node.raw]
        return self._core_table(TABLE_NAMES.get(spec or Entry, "scenarios"), node.raw)

    def is_own(self, node: Node) -> bool:
        """Whether the node refers to one of the fight's own entries."""
        if not isinstance(node.raw, str) or not isinstance(node.shape, Table):
            return False
        return node.raw in self.entries.get(TABLE_NAMES.get(node.shape.spec, ""), ())

    def entry_id(self, node: Node) -> str:
        """The ID of the entry or zone at a node."""
        if isinstance(node.raw, str):
            return node.raw.rpartition("/")[2]
        return str(node.raw.get("id") or slug(node.raw["name"]))

    def children(self, node: Node, only_given: bool = False) -> dict[str | int, Node]:
        """The nodes directly within one: a list's items, or the keys that a table can have."""
        shapes: dict[str | int, tuple[Shape, Any]]
        match node.shape:
            case Many(item):
                shapes = {index: (item, raw) for index, raw in enumerate(node.raw or ())}
            case Fixed(items):
                shapes = dict(enumerate(zip(items, node.raw or (), strict=False)))
            case Keyed(item=item):
                shapes = {name: (item, raw) for name, raw in (node.raw or {}).items()}
            case _:
                return self._keys(node, only_given)
        return {
            step: Node((*node.path, step), required_shape(shape), raw, node.key, node.owner)
            for step, (shape, raw) in shapes.items()
        }

    @cached_property
    def nodes(self) -> list[Node]:
        """Every value that is given, outermost first. An entry's contents are listed only once."""
        return list(self._walk(self.root, set()))

    @cached_property
    def names(self) -> dict[str, dict[str, str]]:
        """The names of the fight's `zones`, `fighters` and `traits`, each by its ID."""
        names: dict[str, dict[str, str]] = {kind: {} for kind in _NAMED.values()}
        for node in self.own_fight_nodes:
            spec = self.spec(node)
            if spec in _NAMED:
                names[_NAMED[spec]][self.entry_id(node)] = self.table(node).get("name", "")
            elif spec is Role and (alias := self.table(node).get("name")):
                names["fighters"][alias] = alias
        return names

    @property
    def own_fight_nodes(self) -> list[Node]:
        """The nodes outside the chase that may follow, which has zones and fighters of its own."""
        return [node for node in self.nodes if node.path[:1] != ("chase",)]

    def _keys(self, node: Node, only_given: bool) -> dict[str | int, Node]:
        """A node for each key of the table at a node."""
        if (spec := self.spec(node)) is None:
            return {}
        table = self.table(node)
        return {
            name: Node((*node.path, name), required_shape(key.shape), table.get(name), key, spec)
            for name, key in keys_of(spec).items()
            if name in table or not only_given
        }

    def _walk(self, node: Node, seen: set[tuple[Shape, str, bool]]) -> Iterator[Node]:
        """Yields a node and those within it, without entering an entry that is in `seen`."""
        yield node
        if isinstance(node.raw, str) and isinstance(node.shape, Table):
            # An entry may contain itself until the author mends that. The chase is told apart so
            # that it hides nothing from the fight.
            visit = node.shape, node.raw, node.path[0] == "chase"
            if issubclass(node.shape.spec, Entry) and visit in seen:
                return
            seen.add(visit)
        for child in self.children(node, only_given=True).values():
            yield from self._walk(child, seen)

    def _core_table(self, table: str, reference: str) -> Data:
        """The keys of the core entry that a reference names. Empty if core has none."""
        built = self.core.shelf[table].get(fold(reference.rpartition("/")[2]))
        if built is None:
            return {}
        data = table_data(built.value, lambda entry: entry_reference(self.core, entry))
        del data["id"]
        return data
