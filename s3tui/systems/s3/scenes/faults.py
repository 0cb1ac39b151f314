"""Finding the faults of an adventure that no single table shows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol

from s3tui.engine.entries import Fault, Spec
from s3tui.engine.text import suggestion
from s3tui.systems.s3.scenes import script
from s3tui.systems.s3.scenes.script import RELATIONS, Branch, Condition, Detour, Result, Scene

KeyPath = tuple[str | int, ...]
Demand = tuple[Condition, bool]
"""A condition, and whether it must be true or false."""


class Outline(Protocol):
    """The parts of an adventure that these checks read."""

    @property
    def start(self) -> str: ...
    @property
    def scenes(self) -> Mapping[str, Scene]: ...
    @property
    def endings(self) -> Collection[str]: ...
    @property
    def items(self) -> Collection[str]: ...
    @property
    def people(self) -> Collection[str]: ...


def parts(table: Spec, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Spec]]:
    """A table of the script and all those within it, short of fighters, gear and scenarios."""
    yield path, table
    for key in table.__struct_fields__:
        value = getattr(table, key)
        listed = isinstance(value, tuple)
        for index, inner in enumerate(value if listed else (value,)):
            if type(inner).__module__ == script.__name__:
                yield from parts(inner, (*path, key, index) if listed else (*path, key))


def _all_parts(adventure: Outline) -> Iterator[tuple[KeyPath, Spec]]:
    """Yields every table in every scene, with its key path."""
    for key, scene in adventure.scenes.items():
        yield from parts(scene, ("scenes", key))


def exits(scene: Scene) -> set[str]:
    """The keys of the scenes that a scene can lead to."""
    return {part.to for _, part in parts(scene) if isinstance(part, Result | Detour) and part.to}


def steps_from(origins: Iterable[str], links: Mapping[str, Collection[str]]) -> dict[str, int]:
    """How many links away each scene is, for those that can be reached."""
    steps = dict.fromkeys(origins, 0)
    queue = list(steps)
    for here in queue:
        for there in links.get(here, ()):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def steps_to_an_ending(adventure: Outline) -> dict[str, int]:
    """Returns the fewest steps to an ending from each scene that can reach one."""
    entrances = defaultdict(set)
    for key, scene in adventure.scenes.items():
        for there in exits(scene):
            entrances[there].add(key)
    return steps_from(adventure.endings, entrances)


def broken_links(adventure: Outline) -> Iterator[Fault]:
    """Yields a fault for each `start` or `to` that names no scene."""
    links: list[tuple[KeyPath, str]] = [(("start",), adventure.start)]
    for path, part in _all_parts(adventure):
        if isinstance(part, Detour) or (isinstance(part, Result) and part.to):
            links.append(((*path, "to"), part.to))
    for path, name in links:
        if name not in adventure.scenes:
            yield Fault(path, f"broken link: no scene `{name}`{suggestion(name, adventure.scenes)}")


def stranded_scenes(adventure: Outline) -> Iterator[Fault]:
    """A fault for each scene that cannot be reached, or that leads to no ending."""
    links = {key: exits(scene) for key, scene in adventure.scenes.items()}
    reached = steps_from([adventure.start], links)
    ending = steps_to_an_ending(adventure)
    for key in adventure.scenes:
        if key not in reached:
            yield Fault(("scenes", key), f"unreachable scene: nothing leads to `{key}`")
        elif key not in ending and adventure.scenes[key].choices:
            yield Fault(("scenes", key), f"dead end: no way leads from `{key}` to an ending")


def unknown_names(adventure: Outline, voices: Collection[str] = ()) -> Iterator[Fault]:
    """A fault for each flag, item, person or voice that is named but never defined."""
    tables = list(_all_parts(adventure))
    flags = {flag for _, part in tables if isinstance(part, Result) for flag in part.set}
    for path, part in tables:
        for where, name in _named(part, ("flag",)):
            if name not in flags:
                fix = suggestion(name, flags)
                yield Fault((*path, *where), f"the flag `{name}` is tested but never set{fix}")
        for table, known, keys in (
            ("items", adventure.items, ("item", "gain", "lose")),
            ("people", adventure.people, ("person", "healer", "relations", *RELATIONS)),
            ("voices", voices, ("hero",)),
        ):
            for where, name in _named(part, keys):
                if name not in known:
                    fix = suggestion(name, known)
                    yield Fault((*path, *where), f"no `{name}` in this adventure's `{table}`{fix}")


def _named(part: Spec, keys: Iterable[str]) -> Iterator[tuple[KeyPath, str]]:
    """The names that a table gives under any of these keys."""
    for key in keys:
        value = getattr(part, key, None)
        if isinstance(value, str) and (value or isinstance(part, script.Parley | script.Recipe)):
            yield (key,), value
        elif isinstance(value, tuple):
            yield from (((key, index), name) for index, name in enumerate(value))
        elif isinstance(value, dict):
            yield from (((key, name), name) for name in value)


def closable_scenes(adventure: Outline) -> Iterator[Fault]:
    """A fault for each scene whose choices can all be closed at once."""
    for key, scene in adventure.scenes.items():
        lasting = [_demands(choice) for choice in scene.choices if not choice.once]
        if scene.choices and _can_all_close(lasting):
            yield Fault(
                ("scenes", key, "choices"),
                f"dead end: every choice of `{key}` can be closed; "
                "add one with no condition, cost or `once`",
            )


def _demands(choice: Branch) -> frozenset[Demand]:
    """What must be true, and what false, for a choice to be open."""
    needs = [*choice.when, *(Condition(item=item) for item in choice.lose)]
    if choice.fortune < 0:
        needs.append(Condition(fortune=-choice.fortune))
    if choice.breath < 0:
        # No condition asks about Breath, so this stands for one that nothing can complement.
        needs.append(Condition())
    return frozenset([(need, True) for need in needs] + [(ban, False) for ban in choice.unless])


def _can_all_close(choices: list[frozenset[Demand]]) -> bool:
    """Whether some state of the story fails a demand of every choice."""
    if not all(choices):
        return False
    if not choices:
        return True
    demands = frozenset().union(*choices)
    for condition, wanted in demands:
        if (condition, not wanted) not in demands:
            return _can_all_close([c for c in choices if (condition, wanted) not in c])
    condition, _ = next(iter(demands))
    return any(
        _can_all_close([c - {(condition, fact)} for c in choices if (condition, not fact) not in c])
        for fact in (True, False)
    )
