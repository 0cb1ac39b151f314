"""What a policy is asked, and what a policy is."""

from random import Random
from typing import Any, Protocol

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import printable
from s3tui.play.position import Position

MOST_REASON = 300


class Decision(Struct, frozen=True, dict=True):
    """A choice to make. Nothing here leads to the game's coins."""

    kind: str
    side: Side
    actor: int
    options: tuple[Option, ...]
    default: Option
    """The plain choice, which Enter takes in the app."""
    rng: Random
    """This side's own random stream."""
    position: Position
    """For looking ahead."""

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def activity(self) -> Activity[Any, Any]:
        return self.position.activity

    def because(self, option: Option, reason: str) -> Option:
        """Returns the option, and keeps the reason for the replay to show."""
        vars(self)["_reason"] = reason
        return option


def reason_given(decision: Decision) -> str:
    """As one line of plain text."""
    reason = vars(decision).get("_reason", "")
    return reason and one_reason(str(reason))


def one_reason(text: str) -> str:
    return printable(" ".join(text[:MOST_REASON].split()))


def decision_at(position: Position, ask: Ask, rng: Random) -> Decision:
    options = ask.options
    return Decision(ask.kind, ask.side, ask.actor, options, options[ask.default], rng, position)


class Policy(Protocol):
    def choose(self, decision: Decision) -> Option: ...
