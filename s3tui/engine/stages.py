"""The five things that a phase can be.

Each stage holds pure functions of `(activity, state, ...)`. Those that move play on append their
events to a log and return `(trigger, new state)`. The machine turns the trigger into a phase.
"""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from s3tui.engine.dice import Die, Result
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.events import Event

A = TypeVar("A")
S = TypeVar("S")
Log = list[Event]
KindOf = Callable[..., Hashable]
"""Takes one result for each die, and gives its kind."""


class Option(Struct, frozen=True, omit_defaults=True, gc=False):
    """One thing that can be chosen, such as `Option("attack", target=2)`."""

    verb: str
    what: str = ""
    """The ID of a weapon, zone, skill, trick or the like."""
    target: int | None = None
    """A fighter's index in the cast."""
    count: int = 0


RETREAT = Option("retreat")
"""Giving up. Where an activity allows it, it is open beside a question's options and is never one
of them, so that no search, plan or list of options has to leave it out."""


class Ask(Struct, frozen=True, gc=False):
    """A question for one side. With a single option it is answered silently."""

    kind: str
    side: Side
    actor: int
    options: tuple[Option, ...]
    default: int = 0
    """The index of the plain choice. Taking it every time must bring the activity to an end."""


class Outcome(Struct, frozen=True):
    """How an activity ended."""

    score: float
    """The heroes': 1 for a win, a half for a draw, 0 for a loss."""
    ending: str
    """A short ID for the way it ended. `round_limit` means that time ran out."""
    rounds: int
    carried: Any = None
    """What the fighters take with them into whatever comes next."""
    goals: tuple[int, ...] = ()
    """The places, among the scenario's optional goals, of those that were met."""


class Auto(Struct, Generic[A, S], frozen=True):
    """A stage of bookkeeping, which needs neither a choice nor a throw."""

    run: Callable[[A, S, Log], tuple[str, S]]


class Choice(Struct, Generic[A, S], frozen=True):
    """A stage in which one side picks from the options that `offer` gives."""

    offer: Callable[[A, S], Ask]
    take: Callable[[A, S, Option, Log], tuple[str, S]]


class Toss(Struct, Generic[A, S], frozen=True):
    """A chance step. `declare` gives the dice and the state that `resolve` will be handed.

    That state should forget whatever only shaped the dice, so that search can share its work.
    `alike` is handed it too, and sorts the results into kinds. Results of one kind must be worth
    the same under any play, so that search and the solver need follow only one of them.
    """

    declare: Callable[[A, S], tuple[tuple[Die, ...], S]]
    resolve: Callable[[A, S, tuple[Result, ...], Log], tuple[str, S]]
    alike: Callable[[A, S], KindOf] | None = None


class Link(Struct, Generic[A, S], frozen=True):
    """A stage that plays another scenario. `enter` gives that scenario and what is carried in."""

    enter: Callable[[A, S], tuple[Scenario, Any]]
    resume: Callable[[A, S, Outcome, Log], tuple[str, S]]


class End(Struct, Generic[A, S], frozen=True):
    """A stage in which the activity is over."""

    outcome: Callable[[A, S], Outcome]


Stage = Auto[Any, Any] | Choice[Any, Any] | Toss[Any, Any] | Link[Any, Any] | End[Any, Any]
