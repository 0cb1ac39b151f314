"""The base types of pack data.

One struct describes both the file and the loaded value. Where a field's type is an `Entry`, a
file may give an ID or an inline table, and the loader puts the entry itself there. So a loaded
scenario is self-contained, and a save can hold exactly the content in use.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from msgspec import Meta, Struct

from s3tui.engine.caches import Caches

MOST_POOL = 100
MOST_FIGHTERS = 200

Side = Literal["heroes", "foes"]
Pool = Annotated[int, Meta(ge=1, le=MOST_POOL)]
Amount = Annotated[int, Meta(ge=0, le=MOST_POOL)]
Bonus = Annotated[int, Meta(ge=-MOST_POOL, le=MOST_POOL)]
Rounds = Annotated[int, Meta(ge=1, le=1000)]
Prose = Annotated[str, Meta(extra={"prose": True})]
"""Text that may run over several lines. Any other string is one line."""


def other(side: Side) -> Side:
    """Returns the opposing side."""
    return "foes" if side == "heroes" else "heroes"


class Fault(NamedTuple):
    """Something wrong in a table, at a path of keys and list indexes below it."""

    path: tuple[str | int, ...]
    message: str


class Spec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A table in a pack. A field's docstring is its help in the schema."""

    shorthand: ClassVar[str] = ""
    """The key that a bare string stands for, if the table may be written as one."""

    @cached_property
    def caches(self) -> Caches:
        """The results cached on this table, which all games that use it share."""
        return Caches()

    def faults(self) -> Iterator[Fault]:
        """Finds errors that types and bounds cannot. The loader calls this on every table."""
        return iter(())

    def doubts(self) -> Iterator[Fault]:
        """Finds what is allowed but is probably a mistake, for `pack check` to warn of."""
        return iter(())


class Entry(Spec, frozen=True, kw_only=True):
    """A table that others can refer to by ID."""

    id: str = ""
    """Filled in from the table's key, or from the name of an inline table."""
    name: str
    """What players see."""
    description: Prose = ""
    """A line or two of colour."""


class Scenario(Entry, frozen=True, kw_only=True):
    """Something to play. A field of this type takes a scenario of any kind."""

    pack: str = ""
    """Filled in by the loader."""
    system: str = "s3"
    """Filled in from the pack."""
    kind: str
    """One of those that its system lists. In S3: `combat` (a skirmish), `mounted` or `chase`."""
    briefing: Prose = ""
    """What the player reads before starting."""
    tips: dict[str, Prose] = {}
    """Advice shown beside the player's decisions, by the kind of decision."""
    plain_tips: dict[str, Prose] = {}
    """What plain play says in place of the `tips` that speak of the screen or its keys."""

    def foes_have_choices(self) -> bool:
        """Whether the foes can ever have a decision here, so that a person could play them."""
        return True

    def outside_budgets(self) -> bool:
        """Whether anybody in it came from a paper sheet, so that a result earns nothing."""
        return False

    def announces_turns(self) -> bool | None:
        """Whether the foes announce their turns, or None if this kind has no such rule."""
        return None

    def unannounced(self) -> Self:
        """Returns the scenario without announced turns. Those that it links to are unchanged."""
        return self

    def __repr__(self) -> str:
        """In full, it would fill many screens of a notebook."""
        return f"<{self.kind} {self.id!r}: {self.name!r}>"


def full_id(scenario: Scenario) -> str:
    """Returns a scenario's ID with its pack's, as `pack/id`. Records and saves know it by this."""
    return f"{scenario.pack}/{scenario.id}"
