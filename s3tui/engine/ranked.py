"""Scenarios that can be played again at a harder rank, such as campaigns."""

from collections.abc import Collection
from typing import Self

from s3tui.engine.entries import Scenario


class RankedScenario(Scenario, frozen=True, kw_only=True):
    """A scenario with ranks from 0 upward. A win at one rank opens the next."""

    @property
    def current_rank(self) -> int:
        """The rank at which the scenario is set to be played."""
        raise NotImplementedError

    @property
    def highest_rank(self) -> int:
        """The hardest rank that the scenario has."""
        raise NotImplementedError

    def after_deeds(self, done: Collection[str]) -> Self:
        """The same scenario with what the deeds of these IDs open, and nothing that others do."""
        return self

    def at_rank(self, rank: int) -> Self:
        """The same scenario at another rank. Raises `BadInput` if it has no such rank."""
        raise NotImplementedError
