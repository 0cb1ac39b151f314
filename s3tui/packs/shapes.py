"""What each field of a `Spec` accepts. The loader, the schema and the reference all read this.

`msgspec.inspect` cannot serve: it refuses unions of untagged structs, and specs have those.
"""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import astuple, fields

from s3tui.packs.words import fold

MOST_NUMBER = 1_000_000_000
MOST_LINE = 1000
MOST_PROSE = 20_000


class Flag(Struct, frozen=True):
    """True or false."""


class Number(Struct, frozen=True):
    """A number from `least` to `most`, which must be an integer if `whole`."""

    whole: bool
    least: float
    most: float


class Text(Struct, frozen=True):
    """Text of `least` to `most` characters. Only `prose` may have several lines."""

    prose: bool = False
    least: int = 0
    most: int = MOST_LINE
    pattern: str | None = None
    names: str = ""
    """What it names in its own scenario, such as `zones`, if it is the ID of something."""
    words: tuple[str, ...] = ()
    """The fixed words that it may be in place of such an ID."""


class OneOf(Struct, frozen=True):
    """One of a few fixed values."""

    values: tuple[Any, ...]
    spellings: Mapping[Any, Any]


class Many(Struct, frozen=True):
    """A list of `least` to `most` items of one shape."""

    item: "Shape"
    least: int = 0
    most: int | None = None
    container: type = tuple


class Fixed(Struct, frozen=True):
    """A list with a meaning for each place."""

    items: tuple["Shape", ...]


class Keyed(Struct, frozen=True):
    """A table whose keys the author chooses."""

    key: "Shape"
    item: "Shape"
    least: int = 0
    most: int | None = None


class Either(Struct, frozen=True):
    """A value of any one of several shapes, or None if `optional`."""

    options: tuple["Shape", ...]
    optional: bool
    words: Mapping[str, type] = {}
    """For a vocabulary: its tables, each by the key that it is known by."""


class Table(Struct, frozen=True):
    """A table whose keys are the fields of the struct `spec`."""

    spec: type


Shape = Flag | Number | Text | OneOf | Many | Fixed | Keyed | Either | Table


class Key(Struct, frozen=True):
    """One field of a struct, as a key of a table."""

    name: str
    """The key as files spell it."""
    attribute: str
    shape: Shape
    default: Any

    @property
    def required(self) -> bool:
        """Whether a pack must give this key, because it has no default."""
        return self.default is NODEFAULT


@cache
def keys_of(spec: type) -> dict[str, Key]:
    """The keys of a struct, by the names that files use."""
    return {
        field.encode_name: Key(
            field.encode_name,
            field.name,
            shape_of(field.type),
            field.default if field.default_factory is NODEFAULT else field.default_factory(),
        )
        for field in fields(spec)
    }


def shape_of(hint: Any, metas: tuple[Meta, ...] = ()) -> Shape:
    """The shape of a type annotation, within the limits that `metas` set."""
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return shape_of(args[0], (*metas, *(arg for arg in args[1:] if isinstance(arg, Meta))))

    def given(name: str, default: Any = None) -> Any:
        """The last value that `metas` give for a constraint, or else `default`."""
        values = [getattr(meta, name) for meta in metas if getattr(meta, name) is not None]
        return values[-1] if values else default

    extra = given("extra", {})
    if origin in (Union, UnionType):
        options = tuple(shape_of(arg, metas) for arg in args if arg is not NoneType)
        return Either(options, NoneType in args)
    if origin is Literal:
        spellings = {fold(arg) if isinstance(arg, str) else arg: arg for arg in args}
        return OneOf(args, spellings | {fold(k): v for k, v in extra.get("aliases", {}).items()})
    if origin is tuple and args[-1] is not ...:
        return Fixed(tuple(shape_of(arg) for arg in args))
    if origin in (tuple, list, frozenset):
        return Many(shape_of(args[0]), given("min_length", 0), given("max_length"), origin)
    if origin in (dict, Mapping):
        key, item = map(shape_of, args)
        return Keyed(key, item, given("min_length", 0), given("max_length"))
    if hint is bool:
        return Flag()
    if hint in (int, float):
        step = 1 if hint is int else 1e-9
        least = given("ge", given("gt", -MOST_NUMBER - step) + step)
        return Number(hint is int, least, given("le", given("lt", MOST_NUMBER + step) - step))
    if hint is str:
        prose = extra.get("prose", False)
        most = given("max_length", MOST_PROSE if prose else MOST_LINE)
        names, words = extra.get("names", ""), extra.get("words", ())
        return Text(prose, given("min_length", 0), most, given("pattern"), names, words)
    if members := vars(hint).get("members") if isinstance(hint, type) else None:
        by_key = {next(f.encode_name for f in fields(m) if f.required): m for m in members}
        return Either(tuple(map(Table, members)), False, by_key)
    if isinstance(hint, type) and issubclass(hint, Struct):
        return Table(hint)
    raise TypeError(f"a pack cannot hold a {hint!r}")


def tables_within(root: Any) -> list[Any]:
    """Every table within a value, once each and in order, and the value itself if it is one."""
    waiting, seen = [root], {}
    while waiting:
        value = waiting.pop()
        if isinstance(value, Struct) and id(value) not in seen:
            seen[id(value)] = value
            waiting += reversed(astuple(value))
        elif isinstance(value, tuple | list | dict):
            waiting += reversed(value.values() if isinstance(value, dict) else value)
    return list(seen.values())


def clears(shape: Shape) -> bool:
    """Whether `""` means None for this shape.

    TOML has no null with which to remove a value that `extends` hands down.
    """
    if isinstance(shape, Table):
        return not getattr(shape.spec, "shorthand", "")
    return not isinstance(shape, Text)


def stand_in(shape: Shape) -> Any:
    """A minimal value of a shape, to take the place of a faulty one while checking goes on."""
    match shape:
        case Table(spec):
            needed = [key for key in keys_of(spec).values() if key.required]
            return spec(**{key.attribute: stand_in(key.shape) for key in needed})
        case Many(item, least, _, container):
            return container(stand_in(item) for _ in range(least))
        case Fixed(items):
            return tuple(map(stand_in, items))
        case Either(options, optional):
            return None if optional else stand_in(options[0])
        case OneOf(values):
            return values[0]
        case Number(_, least, most):
            return min(max(least, 1), most)
        case Keyed():
            return {}
        case Text():
            return ""
    return False
