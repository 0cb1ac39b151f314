"""Adds, removes, enables and disables the packs in the user's folder.

Each function raises `BadInput` if it cannot be done. A `Library` made afterwards sees the change.
"""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from s3tui.engine.errors import BadInput
from s3tui.engine.text import suggestion
from s3tui.packs.copying import move_to_removed, put_in_place, staged
from s3tui.packs.finding import SUFFIXES, is_main_file
from s3tui.packs.folders import (
    built_in_sources,
    disabled_among,
    disabled_marker,
    shown_id,
    sources_in,
    stated_id,
    user_folder,
)
from s3tui.packs.library import Library
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource
from s3tui.packs.words import fold, listed, quoted


class AlreadyAdded(BadInput):
    """The user's folder has a pack with this ID, and replacing it was not asked for."""


class PackChange(Struct, frozen=True):
    """What was done to one pack."""

    id: str
    path: Path
    """Where the pack is now."""
    message: str
    """A sentence that tells the user what happened."""
    warnings: tuple[str, ...] = ()
    """What else follows from it, such as another pack that no longer loads."""
    replaced: tuple[Path, ...] = ()
    """Where the packs that it replaced are now."""


def is_users(path: Path) -> bool:
    """Whether the pack at a path is in the user's folder, and so can be removed or disabled."""
    return path.parent == user_folder()


def add_packs(paths: Sequence[Path], replace: bool = False) -> list[PackChange]:
    """Checks packs together with those installed, and copies them into the user's folder.

    Unless all of them load, none is added. With `replace`, a pack that has the ID of one of them
    is moved to the folder of removed packs. Without it, that raises `AlreadyAdded`.
    """
    new = [_source_to_add(path) for path in paths]
    installed = sources_in(user_folder())
    old = {source: _with_id(stated_id(source), installed) for source in new}
    left_out = {*disabled_among(installed), *(one for same in old.values() for one in same)}
    trial = Library(own=[*(one for one in installed if one not in left_out), *new])
    for source in new:
        _check_new(source, trial, new)
        if old[source] and not replace:
            there = f"a pack `{stated_id(source)}` is already at `{old[source][0].path}`"
            raise AlreadyAdded(f"{there}; give --replace to replace it")
    before = _loading_now()
    changes = []
    with _writing(), ExitStack() as drafts:
        copies = [drafts.enter_context(staged(source)) for source in new]
        for source, draft in zip(new, copies, strict=True):
            name = stated_id(source)
            replaced = tuple(move_to_removed(one.path) for one in old[source])
            path = put_in_place(draft, name)
            disabled_marker(name).unlink(missing_ok=True)
            message = f"Added `{name}` as {path}."
            message += "".join(f" The one that it replaces is now at {one}." for one in replaced)
            warnings = [*map(str, source.skipped), *_shared_ids(trial.pack(name), trial)]
            if source is new[-1]:
                warnings += _broken_among(before, trial)
            changes.append(PackChange(name, path, message, tuple(warnings), replaced))
    return changes


def remove_pack(name: str) -> PackChange:
    """Moves the pack with this ID or file name to the folder of removed packs."""
    source, *others = _installed(name, "removed")
    if others:
        files = listed(one.path.name for one in (source, *others))
        raise BadInput(f"more than one pack has the ID {quoted(name)}; write {files}")
    name, id = shown_id(source), stated_id(source)
    before = _loading_now()
    with _writing():
        path = move_to_removed(source.path)
        if not _with_id(id, sources_in(user_folder())):
            disabled_marker(id).unlink(missing_ok=True)
    warnings = _broken_among(before, Library())
    return PackChange(name, path, f"Removed `{name}`. It is now at {path}.", warnings)


def disable_pack(name: str) -> PackChange:
    """Stops the pack with this ID or file name from loading. Its files stay as they are."""
    source = _installed(name, "disabled")[0]
    name = shown_id(source)
    before = _loading_now()
    marker = disabled_marker(stated_id(source))
    with _writing():
        marker.parent.mkdir(exist_ok=True)
        marker.touch()
    return PackChange(name, source.path, f"`{name}` is disabled.", _broken_among(before, Library()))


def enable_pack(name: str) -> PackChange:
    """Lets the pack with this ID or file name load again."""
    source = _installed(name, "enabled")[0]
    name = shown_id(source)
    before = _loading_now()
    with _writing():
        disabled_marker(stated_id(source)).unlink(missing_ok=True)
    warnings = _broken_among({*before, source.path}, Library())
    return PackChange(name, source.path, f"`{name}` is enabled.", warnings)


def _source_to_add(path: Path) -> PackSource:
    """The source at a path, if that can be a whole pack from outside the user's folder."""
    if not os.path.exists(path):
        raise BadInput(f"no file or folder `{path}`")
    if not (path.is_file() or path.is_dir()):
        raise BadInput(f"`{path}` is not a file or a folder; save the pack as a file first")
    if path.absolute().parent.resolve() == user_folder().resolve():
        raise BadInput(f"`{path}` is in your folder already; `s3tui pack list` shows its state")
    if is_main_file(path):
        beside = (other for other in path.parent.rglob("*") if other != path)
        if any(other.suffix.lower() in SUFFIXES for other in beside):
            fix = f"add `{path.absolute().parent}`, or rename the file if it is the whole pack"
            raise BadInput(f"`{path}` may be only a part of its pack; {fix}")
    return PackSource(path)


def _check_new(source: PackSource, trial: Library, new: Sequence[PackSource]) -> None:
    """Raises `BadInput` unless a pack that is to be added loads, under an ID of its own."""
    name = stated_id(source)
    if _is_built_in(name):
        raise BadInput(f"not added: `{name}` is the ID of a built-in pack; change its `id`")
    if len(_with_id(name, new)) > 1:
        raise BadInput(f"not added: two of these packs have the ID `{name}`; give only one")
    if isinstance(pack := trial.load(source), Broken):
        wanted = source.data.get("depends")
        present = {fold(one) for one in (*trial.ids, *(other.id for other in trial.disabled))}
        for needed in map(str, wanted if isinstance(wanted, list) else ()):
            if fold(needed) not in present:
                fix = suggestion(needed[:200], trial.ids) or "; add that first, or both together"
                missing = f"`{name}` depends on {quoted(needed)}, which is not installed"
                raise BadInput(f"not added: {missing}{fix}")
        raise BadInput(f"not added: {pack.error()}")


def _installed(name: str, done: str) -> list[PackSource]:
    """The user's packs with this file name, or else this ID, or else this name before its suffix.

    `done` words the refusal.
    """
    # A folder that cannot be read stands for itself among the sources.
    sources = [source for source in sources_in(user_folder()) if is_users(source.path)]
    if found := [one for one in sources if one.path.name == name] or _with_id(name, sources):
        return found
    if _is_built_in(name):
        raise BadInput(f"{quoted(name)} is built in and always loads, so it cannot be {done}")
    found = [one for one in sources if one.path.stem.casefold() == name.casefold()]
    if len(found) > 1:
        files = listed(one.path.name for one in found)
        raise BadInput(f"more than one file is called {quoted(name)}; write {files}")
    if found:
        return found
    known = [word for source in sources for word in (shown_id(source), source.path.name)]
    fix = suggestion(name[:200], known) or "; `s3tui pack list` shows them all"
    raise BadInput(f"no pack {quoted(name)} in {user_folder()}{fix}")


def _with_id(name: str, sources: Sequence[PackSource]) -> list[PackSource]:
    """The sources whose packs have this ID, in any spelling."""
    return [source for source in sources if fold(stated_id(source)) == fold(name)]


def _is_built_in(name: str) -> bool:
    """Whether a pack with this ID comes with s3tui."""
    return any(fold(source.path.stem) == fold(name) for source in built_in_sources())


def _loading_now() -> set[Path]:
    """The paths of the user's packs that load."""
    return {pack.path for pack in Library().own if isinstance(pack, Pack)}


def _broken_among(paths: Collection[Path], library: Library) -> tuple[str, ...]:
    """A warning for each of the user's packs at these paths that does not load in a library."""
    broken = (pack for pack in library.own if isinstance(pack, Broken) and pack.path in paths)
    return tuple(f"`{pack.path.name}` does not load now: {pack.reason}" for pack in broken)


def _shared_ids(pack: Pack, library: Library) -> Iterator[str]:
    """Yields a warning for each other pack that has a scenario with the ID of one in `pack`."""
    for other, names in library.scenario_ids().items() if pack.listed else ():
        shared = [scenario.id for scenario in pack.playables if fold(scenario.id) in names]
        if shared and other != pack.id:
            ids = listed(shared[:3], "and") + (", among others" if len(shared) > 3 else "")
            yield f"`{other}` also has {ids}; to play this one, write `{pack.id}/{shared[0]}`"


@contextmanager
def _writing() -> Iterator[None]:
    """Turns a failure of the disk into `BadInput`."""
    try:
        yield
    except OSError as error:
        place = error.filename or user_folder()
        raise BadInput(f"cannot use `{place}`: {error.strerror or error}") from error
