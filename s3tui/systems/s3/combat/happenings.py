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
    """The length of a fight's history when each event first happened, or trait was gained."""

    events: dict[int, int]
    traits: dict[str, int]


def happenings(game: RecordedGame) -> Happenings:
    """Returns what has happened in a game of a fight. Raises `ValueError` if it has no history."""
    if not game.history:
        raise ValueError("this game has no history; play it without a `graph`")
    fight = game.history[0].after.activity
    found = Happenings({}, {})
    for steps, entry in enumerate(game.history, 1):
        for event in entry.events if entry.after.activity is fight else ():
            if isinstance(event, Twisted) and event.number is not None:
                found.events.setdefault(event.number, steps)
            elif trait := trait_gained(event):
                found.traits.setdefault(Mark(trait).pack_id, steps)
    return found


def trait_gained(event: Event) -> str:
    """Returns the fight's ID for the trait that the event gives a fighter or a zone, or ""."""
    match event:
        case Affected(how="gained" | "warned") | Marked(how="laid" | "spread"):
            return event.trait
    return ""
