"""What the systems' warnings about packs have in common."""

from collections.abc import Iterable, Iterator

from msgspec import NODEFAULT
from msgspec.structs import fields

from s3tui.engine.entries import Fault, Spec

KeyPath = tuple[str | int, ...]


def ignored(table: Spec, keys: Iterable[str], where: str) -> Iterator[Fault]:
    """Warns of each of the keys that is not at its default. `where` ends the warning."""
    known = {key.name: key for key in fields(table)}
    for key in map(known.__getitem__, keys):
        default = key.default if key.default_factory is NODEFAULT else key.default_factory()
        if getattr(table, key.name) != default:
            name = key.encode_name
            yield Fault((name,), f"`{name}` is ignored {where}; remove it")


def under(path: KeyPath, faults: Iterable[Fault]) -> Iterator[Fault]:
    """Prefixes the paths of an inner table's faults with the `path` of that table."""
    return (Fault((*path, *fault.path), fault.message) for fault in faults)
