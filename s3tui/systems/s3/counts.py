"""Amounts that count, as pack data: the `each` of a word."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from s3tui.engine.entries import MOST_POOL, Fault, Pool, Spec
from s3tui.systems.s3.mentions import TraitId

Counted = Literal[
    "heads",
    "coins",
    "tricks",
    "allies",
    "enemies",
    "fallen",
    "fortitude_lost",
    "adrenaline",
    "breath",
    "breath_spent",
    "armor",
    "stacks",
    "round",
]
OF_A_THROW: tuple[Counted, ...] = ("heads", "coins", "tricks")
"""What can be counted only in a throw."""


class Count(Spec, frozen=True, kw_only=True):
    """What a word's amount is multiplied by. With a count of 0, the word does nothing."""

    shorthand: ClassVar[str] = "of"

    of: Counted
    """What is counted. `allies` and `enemies` are those in the same zone."""
    trait: TraitId = ""
    """The ID of the trait whose `stacks` are counted. A trait's own effects may leave it out."""
    who: Literal["self", "other", "target"] = "self"
    """Whose they are. `target` is each fighter whom the word reaches."""
    per: Pool = 1
    """How many it takes to count as one, rounded down."""
    most: Pool | None = None
    """The most times that the amount counts."""

    def times(self, number: int) -> int:
        """Returns how many times the amount counts, given the `number` that there are."""
        return min(number // self.per, self.most or MOST_POOL)

    @property
    def of_own_trait(self) -> bool:
        """Whether it counts the stacks of the trait that has the effect."""
        return self.of == "stacks" and not self.trait

    def mentions(self) -> Iterator[tuple[str, str, str]]:
        """The key, table and ID of the trait whose stacks are counted."""
        if self.trait:
            yield "trait", "traits", self.trait

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for a `trait` or a `who` that does not suit what is counted."""
        if self.trait and self.of != "stacks":
            yield Fault(("trait",), '`trait` goes with `of = "stacks"`')
        if self.who == "target" and self.of in OF_A_THROW:
            yield Fault(("who",), f"only `self` and `other` have `{self.of}` to count")
        if self.who != "self" and self.of == "round":
            yield Fault(("who",), "the round is the same for everyone; remove `who`")
