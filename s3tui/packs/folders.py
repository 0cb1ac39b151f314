"""Where packs are found: among the built-in content, and in the user's data folder."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from s3tui.engine.home import home
from s3tui.packs.finding import SUFFIXES, is_hidden, skipped
from s3tui.packs.source import PackSource
from s3tui.packs.words import fold, id_fault, one_line, slug


class Disabled(Struct, frozen=True):
    """A pack in the user's folder that is switched off. It is not checked or loaded."""

    id: str
    """Its ID, or its file's name if that cannot be read."""
    name: str
    path: Path


def user_folder() -> Path:
    """Returns the folder whose packs load without being named."""
    return home() / "packs"


def removed_folder() -> Path:
    """Returns the folder that keeps the packs that were removed or replaced."""
    return home() / "removed"


def _marker_folder() -> Path:
    """Returns the folder that holds an empty file for each disabled pack."""
    return home() / "disabled"


def disabled_marker(name: str) -> Path:
    """The empty file whose presence disables the pack with this ID."""
    return _marker_folder() / f"{fold(name)}.disabled"


def disabled_among(sources: list[PackSource]) -> dict[PackSource, Disabled]:
    """Those of the user's packs that are disabled. Only the likely ones are parsed."""
    names = [marker.stem for marker in _marker_folder().glob("*.disabled")]
    return {
        source: Disabled(shown_id(source), _stated_name(source), source.path)
        for name in names
        for source in sources
        if source.mentions(name) or name == fold(slug(source.path.name))
        if fold(stated_id(source)) == name
    }


def stated_id(source: PackSource) -> str:
    """The ID that a pack gives itself, even if it is broken, or else one from its file's name."""
    return _own_id(source) or slug(source.path.name)


def shown_id(source: PackSource) -> str:
    """What to call a pack in a message: its own ID, or its file's name if that cannot be read."""
    return _own_id(source) or one_line(source.path.name)


def _own_id(source: PackSource) -> str:
    """The ID that a pack gives itself, even if it is broken. It is empty if none can be read."""
    name = source.data.get("id") or (source.header() or {}).get("id")
    return name.strip() if isinstance(name, str) and not id_fault(name.strip()) else ""


def _stated_name(source: PackSource) -> str:
    """The name that a pack gives itself, as one printable line, or else its ID."""
    name = source.data.get("name")
    return name[:100] if isinstance(name, str) and name.isprintable() else shown_id(source)


@cache
def built_in_sources() -> tuple[PackSource, ...]:
    """The sources of the built-in packs, which are read once in a process."""
    return tuple(one for one in sources_in(Path(str(files("s3tui_content")))) if not one.problems)


def sources_in(folder: Path) -> list[PackSource]:
    """A source for each file or folder in `folder` that is not hidden."""
    try:
        paths = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
        return [_source_at(path) for path in paths]
    except FileNotFoundError:
        return []
    except OSError:
        # As a source of its own, the folder reports why it cannot be read.
        return [PackSource(folder)]


def _source_at(path: Path) -> PackSource:
    """The source at a path. If no pack can have that suffix, it holds only a problem."""
    if path.is_dir() or path.suffix.lower() in (*SUFFIXES, ".zip"):
        return PackSource(path)
    source = PackSource(path, "")
    source.problems.append(skipped(path))
    return source
