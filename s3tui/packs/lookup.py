"""Finds a pack, or an entry of any table, by what a user types."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from s3tui.engine.entries import Entry
from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion
from s3tui.packs.folders import built_in_sources
from s3tui.packs.library import Library
from s3tui.packs.linker import PLAYABLE
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Broken
from s3tui.packs.words import fold, quoted

_FIRST_TABLES = (*PLAYABLE, "fighters", "characters")


class Found(NamedTuple):
    """An entry and where it is, or else a whole pack."""

    pack: Pack
    table: str = ""
    """It is empty for a whole pack, and for an entry that is written inside another."""
    entry: Entry | None = None

    @property
    def name(self) -> str:
        """What players call the entry or the pack."""
        return (self.entry or self.pack).name

    @property
    def address(self) -> str:
        """The name that finds this and nothing else, such as `core/fighters/tough`."""
        steps = self.pack.id, self.table, self.entry.id if self.entry else ""
        return "/".join(filter(None, steps))


def tables_in_order(pack: Pack) -> list[str]:
    """Returns the pack's tables that have entries, with what is played and who plays it first."""
    return [
        table for table in dict.fromkeys((*_FIRST_TABLES, *pack.shelf)) if pack.shelf.get(table)
    ]


def look_up(library: Library, name: str) -> list[Found]:
    """Returns all that `[pack/][table/]id` or a pack's ID names, with the likeliest first.

    A pack comes before an entry, a user's entry before a built-in one, and a scenario before a
    fighter. Raises `BadInput` if the name finds nothing.
    """
    *scope, bare = name.strip().removesuffix("/").split("/")
    if len(scope) > 2 or not bare:
        raise BadInput(f"{quoted(name)} is not an ID; write `id`, `pack/id` or `pack/table/id`")
    if len(scope) == 2 or (scope and _is_pack(library, scope[0])):
        packs, table = [library.pack(scope[0])], "".join(scope[1:])
        found = list(_entries(packs, table, bare))
    else:
        table = "".join(scope)
        found = [Found(library.pack(bare))] if not scope and _is_pack(library, bare) else []
        found = [one for one in found if not _is_one_fight(one.pack)]
        holders = library.holders(bare)
        found += _entries(_ranked(library, holders), table, bare)
        _refuse_broken(holders if not found else ())
        packs = [] if found else _ranked(library, library.packs)
    found = found or ([] if table else list(_inline_entries(packs, bare)))
    if not found:
        raise BadInput(_not_found(library, packs, scope, table, bare))
    return found


def _is_pack(library: Library, name: str) -> bool:
    """Whether any pack has this ID, even one that is broken or disabled."""
    return fold(name) in map(fold, (*library.ids, *(pack.id for pack in library.disabled)))


def _is_one_fight(pack: Pack) -> bool:
    """Whether a pack's only scenario has its ID, so that the ID is better taken to mean that."""
    return [fold(scenario.id) for scenario in pack.scenarios] == [fold(pack.id)]


def _refuse_broken(packs: Sequence[Pack | Broken]) -> None:
    """Raises the error of the first broken pack, if there is one."""
    for pack in packs:
        if isinstance(pack, Broken):
            raise pack.error()


def _ranked(library: Library, loaded: Sequence[Pack | Broken]) -> list[Pack]:
    """Returns the sound packs, once each: those given by path, the user's, and the built-in."""
    built_in = {source.path for source in built_in_sources()}

    def rank(pack: Pack) -> tuple[bool, ...]:
        given = pack.path in library.extra
        return (
            not given,
            pack.path in built_in,
            not pack.listed,
            pack.system != "s3",
            bool(pack.depends),
        )

    return sorted({pack.id: pack for pack in loaded if isinstance(pack, Pack)}.values(), key=rank)


def _entries(packs: Sequence[Pack], table: str, name: str) -> Iterator[Found]:
    """Yields the packs' entries with this ID, from one table or else from all."""
    for pack in packs:
        for each in tables_in_order(pack):
            built = pack.shelf[each].get(fold(name))
            if built and fold(table) in ("", each):
                yield Found(pack, each, built.value)


def _inline_entries(packs: Sequence[Pack], name: str) -> Iterator[Found]:
    """Yields each pack's first entry with this ID that is written inside another."""
    for pack in packs:
        written = (table for _, table in pack.written if isinstance(table, Entry))
        if entry := next((entry for entry in written if fold(entry.id) == fold(name)), None):
            yield Found(pack, entry=entry)


def _not_found(
    library: Library, packs: Sequence[Pack], scope: Sequence[str], table: str, name: str
) -> str:
    """Returns the message for a name that finds nothing, with the likeliest fix."""
    tables = list(dict.fromkeys(each for pack in packs for each in pack.shelf))
    if table and fold(table) not in tables:
        kind, known = ("table", tables) if scope[1:] else ("pack or table", library.ids + tables)
        fix = suggestion(table[:200], known) or "; `s3tui pack list` shows the packs"
        return f"no {kind} {quoted(table)}{fix}"
    ids = [
        entry.id
        for pack in packs
        for each in pack.shelf
        for entry in pack.entries(each)
        if fold(table) in ("", each)
    ]
    ids += [] if scope else library.ids
    # A typed word is more often a part of a long ID than a misspelling of a short one.
    containing = (f"; did you mean `{id}`?" for id in ids if fold(name) in fold(id).split("_"))
    owner = packs[0].id if len(packs) == 1 else "PACK"
    fix = next(containing, "") or suggestion(name[:200], ids)
    fix = fix or f"; `s3tui pack show {owner}` lists a pack's entries"
    place = f" in {quoted('/'.join(scope))}" if scope else ""
    unread = library.broken or library.disabled
    caveat = " (some packs are not loaded; see `s3tui pack list`)" if unread and not scope else ""
    return f"nothing{place} has the ID {quoted(name)}{caveat}{fix}"
