"""What changes in the course of a conflict."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.systems.cast import altered
from s3tui.systems.steamfunk.characters import Skill

Exit = Literal["conceded", "folded", "incapacitated"]
Aim = Literal["attack", "ploy", "task", "dash", "surmount"]


class Figure(Struct, frozen=True, cache_hash=True):
    """One character's state in a conflict."""

    zone: int
    vigor: int
    owed: int = 0
    """Vigor earned, which is paid when the conflict is over."""
    conditions: tuple[int, ...] = ()
    """The slots that are filled."""
    out: Exit | None = None
    openings: int = 0
    """Free invocations that came of ties."""
    learned: tuple[Skill, ...] = ()
    """A skill for each rank bought."""
    acted: bool = False
    guarding: bool = False
    """Whether the character is in Full Defense."""
    harried: bool = False
    """A defence of theirs has failed in this exchange."""
    work: int | None = None
    """The task that gains a step if they end the exchange unharried."""


class Advantage(Struct, frozen=True):
    """A descriptor that a ploy created, with its free invocations."""

    ploy: int
    side: Side
    """The side that may use the free invocations."""
    on: int
    """The index of the character or zone that carries the descriptor."""
    free: int


class Hand(Struct, frozen=True):
    """One party's dice in a check."""

    who: int | None
    """The character who rolls, or None for passive opposition."""
    dice: int
    skill: Skill | None = None
    sixes: int = 0
    paid: bool = False
    """Vigor has gone on an invocation."""
    settled: bool = False
    """The chance of a reroll has passed."""


class PendingCheck(Struct, frozen=True):
    """An opposed roll in progress: the acting team's dice, and the opposition's."""

    aim: Aim
    subject: int
    """The index of the ploy, task, zone or advantage."""
    team: tuple[int, ...]
    own: Hand
    other: Hand
    target: int | None = None
    """The character at whom the check was aimed, even if an ally defends instead."""
    invoked: bool = False
    """The acting side has invoked something."""

    @property
    def reviewed(self) -> Hand:
        """The hand whose turn it is to reroll."""
        return self.other if self.own.settled else self.own

    @property
    def margin(self) -> int:
        """The acting side's sixes less the opposition's."""
        return self.own.sixes - self.other.sixes


class ConflictState(Struct, frozen=True):
    figures: tuple[Figure, ...]
    progress: tuple[int, ...]
    advantages: tuple[Advantage, ...] = ()
    round: int = 0
    second: bool = False
    """The first conflict is won, and the later foes have come."""
    actor: int = 0
    stepped: bool = False
    check: PendingCheck | None = None

    @property
    def pending(self) -> PendingCheck:
        """The check in progress."""
        assert self.check, "only the phases of a check ask for it"
        return self.check

    def with_figure(self, who: int, **changes: object) -> "ConflictState":
        """The state with these fields of one character changed."""
        return replace(self, figures=altered(self.figures, who, **changes))

    def with_check(self, **changes: object) -> "ConflictState":
        """The state with these fields of the pending check changed."""
        return replace(self, check=replace(self.pending, **changes))


Transition = tuple[str, ConflictState]
