"""The interface that each kind of throw in an adventure implements."""

from collections.abc import Callable

from msgspec import Struct

from s3tui.engine.stages import Log
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.scenes.events import CheckGraded
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.script import Offer
from s3tui.systems.s3.scenes.state import StoryState, Transition
from s3tui.systems.s3.throws import SUCCESSES, Effort, Grade, grade


class ThrowSetup(Struct, frozen=True):
    """Who may make a throw, with which skills and tricks, and against what."""

    throwers: tuple[int, ...]
    """Who may make the throw."""
    skills: tuple[str, ...]
    against: int | Effort
    """A target number, or the other party's throw."""
    use: str = "any"
    tricks: tuple[Trick, ...] = ()
    bonus: int = 0
    hopeless: Callable[[Plot, StoryState, Log], Transition] | None = None
    """What follows in place of a throw, if this thrower cannot succeed."""
    every_coin: bool = False
    """Every coin is thrown, and nobody is asked how many."""


def beats(total: int, against: int) -> bool:
    """Whether a total is a success against another."""
    return grade(total, against) in SUCCESSES


class AttemptRules(Struct, frozen=True):
    """The functions that set up and resolve one kind of throw."""

    setup: Callable[[Plot, StoryState], ThrowSetup]
    judge: Callable[[Plot, StoryState, Log], Transition]
    """What follows from the totals. The trigger `haggle` puts the prices to the player."""
    prices: Callable[[Plot, StoryState], tuple[Offer, ...]]
    settle: Callable[[Plot, StoryState, bool, Log], Transition]
    """What follows once a price has been paid, or all have been refused."""
    succeeds: Callable[[int, int], bool] = beats
    """Whether a total against another needs no price."""


def grade_of(state: StoryState) -> Grade:
    """The grade of the pending throw, once its totals are known."""
    return grade(state.pending.total, state.pending.against)


def announce(state: StoryState, log: Log) -> Grade:
    """Logs the grade of the pending throw, and returns it."""
    attempt, result = state.pending, grade_of(state)
    log.append(CheckGraded(state.actor, attempt.purpose, result, attempt.total, attempt.against))
    return result
