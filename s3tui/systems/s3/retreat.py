"""The `retreat` rule, which fights and chases share."""

from s3tui.engine.events import Event
from s3tui.systems.s3.encounter import Encounter


class Retreated(Event, frozen=True, tag="retreated"):
    """The heroes gave up a fight or a chase."""


def retreat_terms(scenario: Encounter) -> str:
    """Returns what a retreat does, and its price if the scenario names one."""
    terms = f"The {'chase' if scenario.kind == 'chase' else 'fight'} ends at once, and is lost."
    price = " ".join(scenario.retreat_price.split()).removesuffix(".")
    return f"{terms} The price: {price}." if price else terms
