"""Checks a fight as `pack check` would check its file, and reads its parts for display."""

from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from s3tui.engine.entries import MOST_FIGHTERS, Entry
from s3tui.modes.editing.document import S3, TABLE_NAMES, Data, Document, Node
from s3tui.packs.layout import toml_text
from s3tui.packs.linker import Linker
from s3tui.packs.pack import FORMAT, Pack, load_pack
from s3tui.packs.source import PackSource
from s3tui.packs.walker import FAILED
from s3tui.packs.words import KeyPath, dotted, fold
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.fighters import Fighter, Role


class Finding(NamedTuple):
    """A fault or a warning, at the path of the value that it is about."""

    path: KeyPath
    message: str


class Checked:
    """A fight's text as a pack, with its faults, or with its warnings and the loaded fight."""

    def __init__(self, document: Document, id: str) -> None:
        self.document = document
        self.id = id
        header = {"format": FORMAT, "id": id, "name": document.name, "depends": [document.core.id]}
        self.text = toml_text(header, {"scenarios": {id: document.fight}, **document.entries})
        source = PackSource(Path(f"{id}.toml"), self.text)
        pack = load_pack(source, lambda name: document.core)
        self.fight: Skirmish | None = None
        self.faults: list[Finding] = []
        self.warnings: list[Finding] = []
        if isinstance(pack, Pack):
            (self.fight,) = pack.entries("scenarios")
            self.warnings = [self._finding(dotted(path), text) for path, text in pack.doubts]
        else:
            self.faults = [self._finding(fault.key, fault.message) for fault in pack.faults]

    def value(self, node: Node) -> Any:
        """The loaded value at a node, or None if it is not given or has a fault of its own."""
        if node.raw is None:
            return None
        if not node.path:
            return self.fight
        # A linker reports an entry's faults only the first time that it is used.
        linker = self._new_linker() if self.faults else self._linker
        value = linker.read(node.shape, node.raw, ())
        return None if value is FAILED or linker.faults else value

    @cached_property
    def sketch(self) -> Skirmish | None:
        """The fight to draw. With faults, it has only the zones and who stands in them."""
        if self.fight:
            return self.fight
        zones = [self._bare_zone(node) for node in self._items("zones")]
        ids = [zone.id for zone in zones]
        linked = [replace(z, links=tuple(p for p in z.links if p.to in ids)) for z in zones]
        heroes = tuple(self._bare_role(node, ids) for node in self._items("heroes"))
        foes = tuple(self._bare_role(node, ids) for node in self._items("foes"))
        if not heroes or not foes or sum(r.count for r in heroes + foes) > MOST_FIGHTERS:
            return None
        return Skirmish(name=self.document.name, heroes=heroes, foes=foes, zones=tuple(linked))

    def _items(self, key: str) -> list[Node]:
        """The items of one of the fight's lists."""
        return list(self.document.children(self.document.at((key,))).values())

    def _bare_zone(self, node: Node) -> Zone:
        """A zone without the parts that can have faults."""
        raw = _without(node.raw, "effects", "weapons", "tricks")
        return self.value(node._replace(raw=raw)) or Zone(id=raw["name"], name=raw["name"])

    def _bare_role(self, node: Node, zones: list[str]) -> Role:
        """A role with only its name, number and place, and a fighter who has no effects."""
        role = self.document.table(node)
        held = self.document.at((*node.path, "fighter"))
        figures = _without(self.document.table(held), "items", "talents", "traits", "tricks")
        fighter = self.value(held._replace(raw=figures)) or Fighter(name="?", fortitude=1)
        fighter = replace(
            fighter,
            weapons=tuple(replace(weapon, effects=()) for weapon in fighter.weapons),
            armor=fighter.armor and replace(fighter.armor, effects=()),
        )
        zone = role["zone"] if role.get("zone") in zones else ""
        name, count = role.get("name", ""), role.get("count", 1)
        return Role(fighter=fighter, name=name, count=count, zone=zone)

    @cached_property
    def _linker(self) -> Linker:
        """A linker that builds each entry once, for a fight that has no faults."""
        return self._new_linker()

    def _new_linker(self) -> Linker:
        """A linker that knows core and the fight's own entries."""
        core = self.document.core
        own = {
            table: {fold(name): (name, entry) for name, entry in held.items()}
            for table, held in self.document.entries.items()
        }
        return Linker(S3, self.id, own, {core.id: core.shelf})

    def _finding(self, key: str, message: str) -> Finding:
        """Places a message about a dotted key of the file at the nearest value of the fight."""
        while key and key not in self._paths:
            key = key.rpartition(".")[0]
        return Finding(self._paths.get(key, ()), message)

    @cached_property
    def _paths(self) -> dict[str, KeyPath]:
        """The path of each value in the fight, by its dotted key in the file."""
        document = self.document
        paths: dict[str, KeyPath] = {}
        contents: dict[KeyPath, KeyPath] = {}
        for node in document.nodes:
            trail = ("scenarios", self.id)
            place = (*contents[node.path[:-1]], node.path[-1]) if node.path else trail
            paths[dotted(place)] = node.path
            if document.is_own(node):
                place = TABLE_NAMES[document.spec(node) or Entry], node.raw
                paths.setdefault(dotted(place), node.path)
            contents[node.path] = place
        return paths


def _without(table: Data, *keys: str) -> Data:
    """A copy of a table that lacks these keys."""
    return {key: value for key, value in table.items() if key not in keys}
