"""What passes between a run and the processes that play its games."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.arena.heartbeat import LUCK, THROWS
from s3tui.engine.stages import Option

FactCounts = dict[str, dict[str, tuple[int, int]]]
"""What one game adds to the balance report: hits and tries, by topic and label.

Both are in halves, so that a draw is a whole number.
"""

Classes = dict[str, bytes]
"""Policies that were handed over as Python objects, pickled, by the source that stands for each."""

FORFEIT = "forfeit"
UNFINISHED = "unfinished"
LEAST_LOADING_TIME = 30.0


class ArenaError(Exception):
    """The run cannot go on, and neither the user's input nor a policy is to blame."""


class Batch(Struct, frozen=True):
    """Some games of one pairing."""

    pairing: int
    start: int
    stop: int
    transcribe: int | None = None
    """If set, each game reports the choices made, and stops after this many."""


class Circumstance(NamedTuple):
    """The round in which something first happened in a game, or else the reason that it did not."""

    topic: str
    label: str
    round: int
    reason: str


class GameResult(Struct, frozen=True, array_like=True, omit_defaults=True):
    """How one game ended."""

    points: int
    """The heroes' points: 2 for a win, 1 for a draw and 0 for a loss."""
    ending: str
    rounds: int
    decisions: int
    error: str = ""
    """Why the loser forfeited."""
    facts: FactCounts | None = None
    choices: list[tuple[Option, str]] | None = None
    """The options that were chosen, each with its policy's reason, if they were asked for."""
    traceback: str = ""
    luck: float = 0.0
    """The heroes' luck, if the plan adjusts for it. A forfeited game keeps what it had so far."""
    throws: int = 0
    """The number of throws whose luck was estimated."""
    circumstances: list[Circumstance] = []


class Reply(Struct, frozen=True, omit_defaults=True):
    """A worker's answer: the results, or the message of a `BadInput` or an `ArenaError`."""

    results: list[GameResult] = []
    bad_input: str = ""
    failure: str = ""


def forfeit(seat: int, decisions: int, error: str, traceback: str = "") -> GameResult:
    """The result when the heroes (seat 0) or the foes (seat 1) forfeit."""
    return GameResult(2 * seat, FORFEIT, 0, decisions, error, traceback=traceback)


def with_luck(result: GameResult, heartbeat: Sequence[float]) -> GameResult:
    """The result, with the luck that a heartbeat has gathered in its game."""
    return replace(result, luck=heartbeat[LUCK], throws=int(heartbeat[THROWS]))


def too_slow(timeout: float) -> str:
    """The reason that is given when a policy forfeits on time."""
    return f"took more than {timeout:g} s to decide"


def points_of(score: float) -> int:
    """A score from 0 to 1 as points: 2 for a win, 1 for a draw and 0 for a loss."""
    if score > 0.5:
        return 2
    return 1 if score == 0.5 else 0
