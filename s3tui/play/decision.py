"""What a policy is asked, and what a policy is."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import printable
from s3tui.engine.view import View
from s3tui.play.forecast import Forecaster
from s3tui.play.foresight import Asked, Foresight
from s3tui.play.odds import Odds, odds_of
from s3tui.play.policies import new_policy
from s3tui.play.position import Position, offered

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

    @property
    def view(self) -> View:
        """The fighters, their gear and talents, the ground and the objective."""
        if "_view" not in vars(self):
            vars(self)["_view"] = self.activity.view(self.state, self.actor)
        view: View = vars(self)["_view"]
        return view

    def label(self, option: Option) -> str:
        """The option's words on screen."""
        option, ask = offered(self.position, option), self.position.ask
        assert ask
        return self.activity.label(self.state, ask, option)

    def odds(self, option: Option, against: "str | Callable[[], Policy]" = "steady") -> Odds | None:
        """The exact odds of the throw that the option leads to in this turn, or None if none does.

        The other side answers as a fresh copy of `against` would, and this side's later choices are
        the plain ones.
        """
        return odds_of(self.position, option, _forecaster(self.activity, self.side, against))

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


def asking(policy: Policy) -> Asked:
    return lambda position, ask, rng: policy.choose(decision_at(position, ask, rng))


@lru_cache(maxsize=8)
def _forecaster(activity: Activity[Any, Any], side: Side, against: Any) -> Forecaster:
    """One for each activity, since a forecaster remembers its landings."""
    return Forecaster(side, Foresight(asking(new_policy(against))))
