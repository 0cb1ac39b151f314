"""The book's rule for turns, under which the foes act without announcing anything."""

from s3tui.engine.entries import Scenario
from s3tui.packs.overrides import rewrite
from s3tui.packs.shapes import tables_within


def by_the_book(scenario: Scenario) -> Scenario:
    """Returns the scenario with no announced turns in it, or in any fight that it leads to."""
    changed: Scenario = rewrite(scenario, _announces, lambda fight: fight.unannounced())
    return changed


def is_by_the_book(scenario: Scenario) -> bool:
    """Whether the scenario has fights that could announce their turns, and none of them does."""
    parts = (part for part in tables_within(scenario) if isinstance(part, Scenario))
    return {part.announces_turns() for part in parts} - {None} == {False}


def _announces(part: object) -> bool:
    """Whether this part of a scenario is a fight whose foes announce their turns."""
    return isinstance(part, Scenario) and bool(part.announces_turns())
