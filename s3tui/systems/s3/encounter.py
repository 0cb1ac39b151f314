"""What fights and chases have in common as pack data: two sides, and rule options."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from s3tui.engine.entries import MOST_FIGHTERS, Fault, Scenario, Side
from s3tui.systems.s3.fighters import Fighter, Role, recast
from s3tui.systems.s3.variants import Variants


class Encounter(Scenario, frozen=True, kw_only=True):
    heroes: Annotated[tuple[Role, ...], Meta(min_length=1)]
    """The player's side."""
    foes: Annotated[tuple[Role, ...], Meta(min_length=1)]
    """The opponent's side."""
    rules: Variants = Variants()
    """Options that change the rules here."""
    retreat_price: Annotated[str, Meta(max_length=200)] = ""
    """What a retreat costs, in words that are shown with the option. A campaign fills it in."""

    def roles(self) -> Iterator[tuple[tuple[str | int, ...], Role, Side]]:
        """Every role in the order of the cast, with its path in the pack."""
        for index, role in enumerate(self.heroes):
            yield ("heroes", index), role, "heroes"
        for index, role in enumerate(self.foes):
            yield ("foes", index), role, "foes"

    def starring(self, fighters: Sequence[Fighter], side: Side = "heroes") -> Self:
        """The same scenario with other fighters on one side."""
        return replace(self, **{side: recast(getattr(self, side), fighters)})

    def outside_budgets(self) -> bool:
        """Whether a fighter on either side came from a paper sheet."""
        return any(role.fighter.outside_budgets for _, role, _ in self.roles())

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if there are too many fighters, or every hero is a ward."""
        count = sum(role.count for _, role, _ in self.roles())
        if count > MOST_FIGHTERS:
            yield Fault((), f"{count} fighters; the limit is {MOST_FIGHTERS} in a scenario")
        if all(role.ward for role in self.heroes):
            yield Fault(("heroes",), "at least one hero must not be a ward")
