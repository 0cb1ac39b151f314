"""Every pack within reach: those given by path, the built-in ones and the user's own."""

import warnings
from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path
from typing import Any, TypeVar

from s3tui.engine.entries import Fault, Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.sandbox import current_sandbox
from s3tui.engine.text import suggestion
from s3tui.packs.folders import (
    Disabled,
    built_in_sources,
    disabled_among,
    sources_in,
    stated_id,
    user_folder,
)
from s3tui.packs.guests import as_guest
from s3tui.packs.narration import Narration
from s3tui.packs.pack import CORE, Pack, load_pack, playable_ids
from s3tui.packs.patches import Patch, PatchSummary, in_order
from s3tui.packs.precedence import Precedence, may_patch_others
from s3tui.packs.problems import Broken
from s3tui.packs.shapes import tables_within
from s3tui.packs.source import PackSource
from s3tui.packs.words import MOST_DEPTH, fold, listed, one_line, quoted

__all__ = ["Library", "user_folder"]

_GIVE_PATH = "; installed packs are not read here, so give the pack's path in `packs`"
T = TypeVar("T")
_UNPATCHED: dict[PackSource, Pack] = {}
"""The built-in packs depend only on each other, so all libraries without patches share them."""


class Library:
    """Finds and loads packs, parsing each only when it is needed.

    The packs in `extra` were asked for by name, so a fault in one raises `BadInput` at once. Any
    other broken pack is listed in `broken`, and blocks only those that depend on it. `checking` is
    one more pack, whose faults the caller wants from `load`. The patches of every sound pack apply
    to all that the library gives. `own` stands in for the enabled packs of the user's folder, to
    try a change to that folder before it is made.
    """

    def __init__(
        self,
        extra: Sequence[Path] = (),
        checking: PackSource | None = None,
        own: Sequence[PackSource] | None = None,
    ) -> None:
        self.extra = tuple(extra)
        in_folder = sources_in(user_folder())
        self._disabled = disabled_among(in_folder)
        enabled = [source for source in in_folder if source not in self._disabled]
        self._in_user_folder = enabled if own is None else own
        self._given = [PackSource(Path(path)) for path in extra]
        self._loaded: dict[PackSource, Pack | Broken] = {}
        self._loading: list[PackSource] = []
        if checking:
            self._given.append(checking)
        self._patches: Sequence[Patch] = ()
        self._views: dict[frozenset[str], Library] = {}
        """The libraries of these packs with other patches, by the packs that make those."""
        self._apply_patches()
        for source in self._given[: len(extra)]:
            self._require(source)

    def find(self, name: str) -> Scenario:
        """The scenario, adventure or campaign named `id` or `pack/id`. Raises `BadInput`."""
        owner, _, bare = name.strip().rpartition("/")
        if owner:
            pack = self.pack(owner)
            if scenario := pack.playable(bare):
                return scenario
            known = [f"{pack.id}/{s.id}" for s in pack.playables]
        else:
            for sources in (self._given, self._installed):
                if scenario := self._find_among(sources, bare):
                    return scenario
            for source, disabled in self._disabled.items():
                if _offers(source, bare):
                    raise BadInput(f"cannot play {quoted(name)}: {_how_to_enable(disabled)}")
            known = [scenario.id for pack in self.listed for scenario in pack.playables]
        fix = _fix(name, known, "; `s3tui pack list` shows them all")
        raise BadInput(f"no scenario or adventure {quoted(name)}{fix}")

    def pack(self, name: str) -> Pack:
        """The pack with this ID. Raises `BadInput` if it is missing, disabled or broken."""
        source = self._source_with_id(fold(name))
        if source is None:
            for disabled in self.disabled:
                if fold(disabled.id) == fold(name):
                    raise BadInput(_how_to_enable(disabled))
            loading = {self._id(source) for source in self._loading}
            known = [one for one in self.ids if fold(one) not in loading]
            install = f"; give it with --pack or put it in {user_folder()}"
            fix = _fix(name, known, install)
            raise BadInput(f"no pack {quoted(name)}{fix}")
        return self._require(source)

    def holders(self, name: str) -> list[Pack | Broken]:
        """The packs that have an entry with this ID in any table. Only those are loaded."""
        return [self.load(source) for source in self._sources() if _holds(source, name)]

    @property
    def ids(self) -> list[str]:
        """The ID of every pack, including the broken ones."""
        return [name.replace("_", "-") for name in map(self._id, self._sources()) if name]

    @property
    def packs(self) -> list[Pack]:
        """Every pack that loads: the core pack, the other S3 packs, and then the rest."""
        loaded = [self.load(source) for source in (*self._installed, *self._given)]
        packs = {pack.id: pack for pack in loaded if isinstance(pack, Pack)}
        return sorted(packs.values(), key=lambda pack: (pack.system != "s3", pack.id != CORE))

    @property
    def listed(self) -> list[Pack]:
        """The packs whose scenarios and fighters the menus offer."""
        return [pack for pack in self.packs if pack.listed]

    @property
    def broken(self) -> list[Broken]:
        """The packs that failed to load. Reading this loads every pack."""
        return [pack for pack in map(self.load, self._sources()) if isinstance(pack, Broken)]

    @property
    def own(self) -> list[Pack | Broken]:
        """The enabled packs of the user's folder. Only what they depend on is loaded besides."""
        return [self.load(source) for source in self._in_user_folder]

    def scenario_ids(self) -> dict[str, set[str]]:
        """The folded IDs of what each listed pack has to play, by pack. None is loaded for it."""
        sources = (one for one in self._sources() if one.data.get("listed") is not False)
        return {stated_id(source): playable_ids(source) for source in sources}

    @property
    def disabled(self) -> list[Disabled]:
        """The packs in the user's folder that are switched off."""
        return sorted(self._disabled.values(), key=lambda pack: pack.path)

    @property
    def patches(self) -> tuple[PatchSummary, ...]:
        """The patches that are in force everywhere, in the order in which they apply."""
        return tuple(patch.summary for patch in self._patches if not patch.within)

    @property
    def is_patched(self) -> bool:
        """Whether any pack changes another, everywhere or within one of its scenarios."""
        return bool(self._patches)

    def patches_within(self, scenario: Scenario) -> tuple[PatchSummary, ...]:
        """The patches that are confined to one of the library's scenarios, or to one inside it."""
        pack = self._pack_of(scenario)
        confined = [patch for patch in pack.in_force if patch.within] if pack else []
        if not (pack and confined) or pack.playable(scenario.id) != scenario:
            return ()
        lines: set[str] = set()
        for part in tables_within(scenario):
            if isinstance(part, Scenario) and (owner := self._pack_of(part)):
                lines.update(owner.raw_pack.line_of(part.id))
        return tuple(patch.summary for patch in confined if patch.within in lines)

    def as_guests(self, entries: Sequence[T], scenario: Scenario) -> list[T]:
        """Entries that a player brings to a scenario, such as heroes, with its patches applied.

        Raises `BadInput` if the patches make one invalid.
        """
        pack = self._pack_of(scenario)
        if pack is None or not (scope := pack.scope_of(scenario)).within:
            return list(entries)
        packs = [other for other in self.packs if other.system == pack.system]
        return [as_guest(entry, scope, packs) for entry in entries]

    def warn_of_lost_patches(self, warn: Callable[[str], None] = warnings.warn) -> None:
        """Names each broken pack in the user's folder that has patches, or may have.

        Other broken packs are reported when something in them is asked for, which a patch never is.
        """
        suspects = (one for one in self._in_user_folder if one.mentions("patches") or one.problems)
        for pack in map(self.load, suspects):
            if isinstance(pack, Broken):
                warn(f"not loaded, so no patch in it applies: {pack.error()}")

    def unpatched(self) -> "Library":
        """A library of the same packs, in which none patches another."""
        return self._view(()) if self._patches else self

    @property
    def scenarios(self) -> list[Scenario]:
        """The scenarios of the packs that the menus offer."""
        return [scenario for pack in self.listed for scenario in pack.scenarios]

    @property
    def adventures(self) -> list[Scenario]:
        """The adventures of the packs that the menus offer."""
        return [adventure for pack in self.listed for adventure in pack.adventures]

    @property
    def campaigns(self) -> list[Scenario]:
        """The campaigns of the packs that the menus offer."""
        return [campaign for pack in self.listed for campaign in pack.campaigns]

    def entries(self, table: str, system: str = "s3") -> list[Any]:
        """The entries of one table, from all the listed packs of one system."""
        packs = (pack for pack in self.listed if pack.system == system)
        return [entry for pack in packs for entry in pack.entries(table)]

    def narrowed_to(self, scenario: Scenario) -> "Library":
        """A library that is given the installed packs which the scenario needs, and has no others.

        It keeps the built-in and the given packs. No file is parsed again.
        """
        wanted = [*map(self._require, self._given), self.pack(scenario.pack)]
        seen: set[str] = set()
        needed = {pack.path for one in wanted for pack in one.lineage(seen)}
        narrow = copy(self)
        narrow._given = [*self._given, *(s for s in self._in_user_folder if s.path in needed)]
        narrow.extra = tuple(source.path for source in narrow._given)
        narrow._in_user_folder, narrow._disabled, narrow._views = [], {}, {}
        if self._patches:
            # Some of the patches may come from packs that are now left out.
            narrow._patches, narrow._loaded = (), {}
            narrow._apply_patches()
        return narrow

    def narration(self, scenario: Scenario) -> Narration:
        """A scenario's narration, merged from its pack, its dependencies and S3's core pack.

        For each key, the nearest pack that has sentences wins.
        """
        narration: Narration = {}
        seen: set[str] = set()
        for name in (CORE, scenario.pack) if scenario.system == "s3" else (scenario.pack,):
            # A saved game outlives its pack, and then falls back on the plain telling.
            source = self._source_with_id(fold(name)) if name else None
            if source and isinstance(pack := self.load(source), Pack):
                for ancestor in pack.lineage(seen):
                    narration |= ancestor.narration
        return narration

    @property
    def _built_in(self) -> Sequence[PackSource]:
        """The sources of the packs that come with s3tui."""
        return built_in_sources()

    @property
    def _installed(self) -> list[PackSource]:
        """The sources of the built-in packs, followed by those in the user's folder."""
        return [*self._built_in, *self._in_user_folder]

    def _sources(self) -> list[PackSource]:
        """Every source in order of priority: of two with one ID, the earlier keeps it."""
        return [*self._built_in, *self._given, *self._in_user_folder]

    def _id(self, source: PackSource) -> str:
        """The folded ID of a source's pack, or an empty string if it has none."""
        # Built-in packs are named for their IDs, which saves parsing them.
        name = source.path.stem if source in self._built_in else source.data.get("id")
        return fold(name) if isinstance(name, str) else ""

    def _source_with_id(self, name: str) -> PackSource | None:
        """The source of highest priority whose folded ID is `name`, if any."""
        sources = self._sources() if name else []
        return next((source for source in sources if self._id(source) == name), None)

    def _pack_of(self, scenario: Scenario) -> Pack | None:
        """The pack that a scenario comes from, if it is here and loads."""
        source = self._source_with_id(fold(scenario.pack))
        pack = self.load(source) if source else None
        return pack if isinstance(pack, Pack) else None

    def _find_among(self, sources: Sequence[PackSource], name: str) -> Scenario | None:
        """The scenario, adventure or campaign with this ID in one of `sources`, if any.

        Raises `BadInput` if several packs have it, or only a broken one does.
        """
        loaded = [self.load(source) for source in sources if _offers(source, name)]
        packs = {pack.id: pack for pack in loaded if isinstance(pack, Pack)}
        if len(packs) > 1:
            choices = listed(f"{owner}/{one_line(name)}" for owner in packs)
            raise BadInput(f"more than one pack has {quoted(name)}; write {choices}")
        for pack in packs.values():
            return pack.playable(name)
        for broken in loaded:
            assert isinstance(broken, Broken)
            raise broken.error()
        return None

    def _require(self, source: PackSource) -> Pack:
        """Loads a source's pack, and raises `BadInput` if it is broken."""
        pack = self.load(source)
        if isinstance(pack, Broken):
            raise pack.error()
        return pack

    def load(self, source: PackSource) -> Pack | Broken:
        """A source's pack or its faults, loaded once. An ID that is taken is a fault."""
        if source not in self._loaded:
            holder = self._source_with_id(self._id(source)) or source
            if holder is source:
                self._loaded[source] = self._read(source)
            elif [file.text for file in holder.files] == [file.text for file in source.files]:
                self._loaded[source] = self.load(holder)
            else:
                clash = f"this ID clashes with that of the pack at {holder.path}; change one"
                self._loaded[source] = Broken(
                    source.path, (*source.locate([Fault(("id",), clash)]),)
                )
        return self._loaded[source]

    def _read(self, source: PackSource) -> Pack | Broken:
        """Builds a source's pack with the patches in force, reusing unpatched built-in ones."""
        shared = not self._patches and source in self._built_in
        if shared and source in _UNPATCHED:
            return _UNPATCHED[source]
        self._loading.append(source)
        try:
            pack = load_pack(source, self._dependency, self._patches)
        finally:
            self._loading.pop()
        if isinstance(pack, Pack) and pack.unverified:
            # An edit is a fault only if it misses for its author, who has just these patches.
            ancestors = list(pack.lineage(set()))[:-1]
            patches = (patch for one in ancestors for patch in one.patches if not patch.is_private)
            if isinstance(alone := self._view(in_order(patches)).load(source), Broken):
                return alone
        if shared and isinstance(pack, Pack):
            _UNPATCHED[source] = pack
        return pack

    def _view(self, patches: Sequence[Patch]) -> "Library":
        """A library of the same packs with the patches of just some of them, made once."""
        patchers = frozenset(patch.by for patch in patches)
        if patchers not in self._views:
            view = self._views[patchers] = copy(self)
            view._patches, view._loaded = patches, {}
        return self._views[patchers]

    def _apply_patches(self) -> None:
        """Puts the packs' patches in force, and refuses those packs whose patches cannot be."""
        patchers = list(filter(may_patch_others, (*self._in_user_folder, *self._given)))
        if not patchers:
            return
        holders = {self._id(source): source for source in reversed(self._sources())}
        holders.pop("", None)
        # A copy of a pack, or one whose ID is taken, has no say.
        patchers = [source for source in patchers if holders.get(self._id(source)) is source]
        outcome = Precedence(holders, patchers, lambda one, some: self._view(some).load(one))
        self._patches = outcome.patches
        self._loaded = {**outcome.refused} or self._view(self._patches)._loaded
        self._views.clear()

    def _dependency(self, name: str) -> Pack:
        """Loads a pack that the one being loaded depends on. Raises `BadInput`."""
        source = self._source_with_id(fold(name))
        if source in self._loading:
            loop = [*self._loading[self._loading.index(source) :], source]
            steps = " -> ".join(quoted(str(step.data.get("id"))) for step in loop)
            raise BadInput(f"these packs depend on each other in a cycle: {steps}")
        if len(self._loading) > MOST_DEPTH:
            raise BadInput(f"packs depend on each other too deeply; the limit is {MOST_DEPTH}")
        if source and isinstance(pack := self.load(source), Broken):
            raise BadInput(f"the pack {quoted(name)} did not load: {pack.faults[0]}")
        return self.pack(name)


def _fix(name: str, known: Sequence[str], otherwise: str) -> str:
    """The end of the message for an ID that is not found. A sandbox always says what it lacks."""
    guess = suggestion(name[:200], known)
    return _GIVE_PATH + guess if current_sandbox() else guess or otherwise


def _how_to_enable(pack: Disabled) -> str:
    """The message for a disabled pack that is needed."""
    typed = pack.id.replace(" ", "-")
    return f"the pack `{pack.id}` is disabled; enable it with `s3tui pack enable {typed}`"


def _holds(source: PackSource, name: str) -> bool:
    """Whether a source has an entry with this ID in any table."""
    tables = source.data.values() if source.mentions(name) else ()
    return any(fold(name) in map(fold, table) for table in tables if isinstance(table, dict))


def _offers(source: PackSource, name: str) -> bool:
    """Whether a source is listed and has a scenario, adventure or campaign with this ID."""
    if not source.mentions(name) or source.data.get("listed") is False:
        return False
    return fold(name) in playable_ids(source)
