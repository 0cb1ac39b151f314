"""Decides which packs' patches come into force, and which packs are refused for theirs."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from s3tui.engine.entries import Fault
from s3tui.packs.clashes import clashes
from s3tui.packs.pack import Pack, playable_ids
from s3tui.packs.patches import PATCHES, PATCHES_WITHIN, Patch, in_order
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource
from s3tui.packs.words import fold

Loader = Callable[[PackSource, Sequence[Patch]], Pack | Broken]
"""Loads a pack with just these patches in force."""


def may_patch_others(source: PackSource) -> bool:
    """Whether a pack has patches that reach beyond its own scenarios. Few packs are parsed."""
    if not source.mentions(PATCHES):
        return False
    confined = source.data.get(PATCHES_WITHIN)
    own = playable_ids(source)
    within_others = isinstance(confined, dict) and any(fold(name) not in own for name in confined)
    return PATCHES in source.data or within_others


class Precedence:
    """Weighs the patches of some packs against each other, and against the packs that they reach.

    `sources` holds every pack by folded ID. Of two `patchers` that clash, the later is refused.
    """

    def __init__(
        self, sources: Mapping[str, PackSource], patchers: Sequence[PackSource], load: Loader
    ) -> None:
        self.refused: dict[PackSource, Broken] = {}
        self._sources = sources
        self._load = load
        self._ancestors = {source: self._ancestors_of(source) for source in sources.values()}
        self._accepted: dict[PackSource, list[Patch]] = {}
        """The patches of each pack that is still in the running, after those it depends on."""
        for patcher in patchers:
            needed = [one for one in patchers if one in self._ancestors[patcher]]
            for source in (*sorted(needed, key=lambda one: len(self._ancestors[one])), patcher):
                self._read(source)
        while refusal := self._first_clash() or self._first_breakage():
            self._refuse(*refusal)

    @property
    def patches(self) -> tuple[Patch, ...]:
        """The patches that come into force, in order."""
        return self._patches_of(self._accepted)

    def _ancestors_of(self, source: PackSource) -> set[PackSource]:
        """The sources of all the packs that this one says it depends on, however indirectly."""
        found: set[PackSource] = set()
        waiting = [source]
        while waiting:
            names = waiting.pop().data.get("depends")
            for name in names if isinstance(names, list) else ():
                dependency = self._sources.get(fold(str(name)))
                if dependency and dependency not in found:
                    found.add(dependency)
                    waiting.append(dependency)
        return found

    def _patches_of(self, sources: Iterable[PackSource]) -> tuple[Patch, ...]:
        """The patches of those of these packs that are still accepted, in order."""
        return in_order(patch for source in sources for patch in self._accepted.get(source, ()))

    def _load_alone(self, source: PackSource) -> Pack | Broken:
        """A pack as its author has it: with the patches of its dependencies, and no others."""
        return self._load(source, self._patches_of(self._ancestors[source]))

    def _read(self, source: PackSource) -> None:
        """Reads a pack's patches once, or refuses it if it does not load."""
        if source in self._accepted or source in self.refused:
            return
        pack = self._load_alone(source)
        if isinstance(pack, Broken):
            self.refused[source] = pack
        else:
            self._accepted[source] = [patch for patch in pack.patches if not patch.is_private]

    def _first_clash(self) -> tuple[PackSource, list[Fault]] | None:
        """The first pack that clashes with an earlier one, and its faults."""
        everyone = self.patches
        earlier: list[Patch] = []
        for source, patches in self._accepted.items():
            if faults := list(clashes(patches, earlier, everyone)):
                return source, faults
            earlier += patches
        return None

    def _first_breakage(self) -> tuple[PackSource, list[Fault]] | None:
        """The first pack whose patches keep a pack from loading, and that fault."""
        patches = self.patches
        changed = {self._sources[fold(patch.owner)] for patch in patches}
        # A broken pack takes those that depend on it along, so the one at the root is named.
        for source in sorted(self._ancestors, key=lambda one: len(self._ancestors[one])):
            lineage = {source, *self._ancestors[source]}
            if not lineage & changed or lineage & self.refused.keys():
                continue
            if isinstance(broken := self._load(source, patches), Broken) and (
                refusal := self._blame(source, broken)
            ):
                return refusal
        return None

    def _blame(self, victim: PackSource, broken: Broken) -> tuple[PackSource, list[Fault]] | None:
        """The last pack before whose patches `victim` still loads, if they are what broke it."""
        unaided = (self._load(victim, ()), self._load_alone(victim))
        if all(isinstance(pack, Broken) for pack in unaided):
            return None
        suspects = list(self._accepted)
        while suspects:
            culprit = suspects.pop()
            pack = self._load(victim, self._patches_of(suspects))
            if isinstance(pack, Pack):
                cause = f"with these, the pack `{pack.id}` does not load: {broken.faults[0]}"
                table = PATCHES if PATCHES in culprit.data else PATCHES_WITHIN
                return culprit, [Fault((table,), cause)]
            broken = pack
        return None

    def _refuse(self, source: PackSource, faults: list[Fault]) -> None:
        """Refuses a pack whole, and drops the patches of those that depend on it."""
        self.refused[source] = Broken(source.path, tuple(source.locate(faults)))
        self._accepted = {
            other: patches
            for other, patches in self._accepted.items()
            if other is not source and source not in self._ancestors[other]
        }
