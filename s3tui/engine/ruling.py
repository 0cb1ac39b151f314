"""Rulings: changes that a game master makes to a game by decree, and not by playing."""

from abc import abstractmethod
from typing import Any

from msgspec import Struct

from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Log


class Ruling(Struct, frozen=True):
    """One change. It is never among a decision's options, so no policy or search meets one.

    It is made through the trigger `rule`, at a decision for which `Activity.may_rule` is true.
    """

    def amend(self, activity: Any) -> Scenario:
        """Returns the scenario that play goes on in, or raises `BadInput`.

        It is the activity's own, unless the ruling changes the fixed data. An amended scenario must
        keep the meaning of every state of the old one.
        """
        scenario: Scenario = activity.scenario
        return scenario

    @abstractmethod
    def apply(self, activity: Any, state: Any, log: Log) -> Any:
        """Returns the changed state, or raises `BadInput`. `activity` is that of `amend`."""
