"""Which attributes and which class feed each pool, as pack data."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from s3tui.engine.entries import Entry, Fault
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.skills import Skill

Stat = Skill | Literal["fortitude", "breath"]
"""Anything that is figured as a pool."""
SKILLS: tuple[Skill, ...] = get_args(get_args(Skill)[0])
STATS: tuple[Stat, ...] = ("fortitude", "breath", *SKILLS)


class Attribute(Entry, frozen=True, kw_only=True):
    """A hero's nature, ranked from 1 to 3."""

    feeds: tuple[Stat, ...]
    """The pools that its rank is added to. Each pool is fed by two attributes."""


class Class(Entry, frozen=True, kw_only=True):
    """A hero's calling, ranked from 0 to 2."""

    feeds: tuple[Stat, ...]
    """The pools that its rank is added to. Each pool is fed by one class."""
    tricks: Annotated[tuple[Trick, ...], Meta(max_length=2)] = ()
    """The class's tricks. One is learned with each rank, in order."""


class Pairings(Entry, frozen=True, kw_only=True):
    """The attributes and classes that heroes are built from."""

    attributes: Annotated[dict[str, Attribute], Meta(min_length=8, max_length=8)]
    """The eight attributes, by ID."""
    classes: Annotated[dict[str, Class], Meta(min_length=5, max_length=5)]
    """The five classes, by ID."""

    def feeding(self, stat: Stat) -> list[Attribute | Class]:
        """A pool's two attributes, and then its class."""
        sources: list[Attribute | Class] = [*self.attributes.values(), *self.classes.values()]
        return [source for source in sources if stat in source.feeds]

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each pool not fed by exactly two attributes and one class."""
        for key, wanted in (("attributes", 2), ("classes", 1)):
            sources = getattr(self, key).values()
            fed = Counter(stat for source in sources for stat in set(source.feeds))
            for stat in STATS:
                if fed[stat] != wanted:
                    yield Fault((key,), f"{fed[stat]} of these feed `{stat}`; it needs {wanted}")
