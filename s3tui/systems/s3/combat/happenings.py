"""Which of a fight's events happened in one game, and which traits were gained.

The answer is read from the game's history, so play the game without a shared `graph`:

    game = Game(scenario, seed)
    game.play(policies)
    events, traits = happenings(game)

`events` has indexes into `scenario.events`. `traits` has the pack's ID of each trait that a fighter
gained or that was laid on a zone. A trait that a fighter starts with is not gained. Only the game's
own fight is read, and not one that follows from its chase.
"""

from typing import Any, NamedTuple, Protocol

from s3tui.engine.events import Event
from s3tui.systems.s3.combat.events import Affected, Marked, Twisted
from s3tui.systems.s3.combat.state import Mark


class RecordedGame(Protocol):
    """A `Game`, which the rules cannot import."""

    history: list[Any]


class Happenings(NamedTuple):
    """The indexes of the events that happened in a fight, and the IDs of the traits gained."""

    events: frozenset[int]
    traits: frozenset[str]


def happenings(game: RecordedGame) -> Happenings:
    """Returns what has happened in a game of a fight. Raises `ValueError` if it has no history."""
    if not game.history:
        raise ValueError("this game has no history; play it without a `graph`")
    fight = game.history[0].after.activity
    log = [event for step in game.history if step.after.activity is fight for event in step.events]
    numbers = [event.number for event in log if isinstance(event, Twisted)]
    return Happenings(
        frozenset(number for number in numbers if number is not None),
        frozenset(Mark(trait).pack_id for trait in map(trait_gained, log) if trait),
    )


def trait_gained(event: Event) -> str:
    """Returns the fight's ID for the trait that the event gives a fighter or a zone, or ""."""
    match event:
        case Affected(how="gained" | "warned") | Marked(how="laid" | "spread"):
            return event.trait
    return ""
