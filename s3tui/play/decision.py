"""What a policy is asked, and what a policy is."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from random import Random
from typing import Any, Protocol, overload

from msgspec import Struct

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side
from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import printable
from s3tui.engine.view import View
from s3tui.play.forecast import Forecaster, recommended_option
from s3tui.play.foresight import Foresight
from s3tui.play.odds import Odds, forecast_of
from s3tui.play.outcomes import Turns
from s3tui.play.policies import checked_class, is_built_in, load_policy, new_policy
from s3tui.play.position import Position, offered, retreat_at
from s3tui.play.stateless import StatelessCopy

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
    own_game: bool = True
    """False if the policy only stands in for a person, or is asked what it would do."""

    @property
    def retreat(self) -> Option | None:
        """The option that gives up, if the rules allow it now. It is not among the `options`."""
        return retreat_at(self.position) if self.own_game else None

    @property
    def state(self) -> Any:
        """The activity's state at this decision."""
        return self.position.state

    @property
    def activity(self) -> Activity[Any, Any]:
        """The rules and fixed data of the scenario in play."""
        return self.position.activity

    @property
    def view(self) -> View:
        """The fighters, their gear and talents, the ground and the objective."""
        if "_view" not in vars(self):
            vars(self)["_view"] = self.activity.view(self.state, self.actor)
        view: View = vars(self)["_view"]
        return view

    def label(self, option: Option) -> str:
        """Returns the words that the screen shows for the option."""
        option, ask = offered(self.position, option), self.position.ask
        assert ask
        return self.activity.presenter.label(self.state, ask, option)

    @overload
    def odds(self, option: Option, against: "Named" = ..., *, then: None = ...) -> Odds | None: ...

    @overload
    def odds(self, option: Option, against: "Named" = ..., *, then: "Named | Policy") -> Odds: ...

    def odds(
        self, option: Option, against: "Named" = "steady", *, then: "Named | Policy | None" = None
    ) -> Odds | None:
        """The exact odds of the throw that the option leads to in this turn, or None if none does.

        The other side answers as a fresh copy of `against` would, and this side's later choices are
        the plain ones. If the policy `then` is given, it makes them, and every option has odds.
        """
        position, option = self.position, offered(self.position, option)
        if not isinstance(against, Hashable):
            checked_class(f"{against!r:.80}", against)
        readers = _shared_readers if _is_built_in(against) else _readers
        forecaster, turns = readers(self.activity, self.side, against)
        if then is None:
            forecast = forecast_of(position, option, forecaster)
            outcomes = partial(turns.outcomes, position, option, recommended_option)
            return Odds(lambda: forecast, outcomes) if forecast.grades else None
        if isinstance(then, str) and _is_built_in(then):
            own = _shared_foresight(self.activity, then)
        else:
            own = _foresight(then)
        return Odds(
            partial(forecast_of, position, option, Forecaster(self.side, turns.reply, own)),
            partial(turns.outcomes, position, option, own),
        )

    def because(self, option: Option, reason: str) -> Option:
        """Returns the option, and keeps the reason for the replay to show."""
        vars(self)["_reason"] = reason
        return option


def reason_given(decision: Decision) -> str:
    """Returns the reason that the policy passed to `because`, as one line. It may be empty."""
    reason = vars(decision).get("_reason", "")
    return reason and one_reason(str(reason))


def one_reason(text: str) -> str:
    """Returns the text as one printable line of at most `MOST_REASON` characters."""
    return printable(" ".join(text[:MOST_REASON].split()))


def decision_at(position: Position, ask: Ask, rng: Random, own_game: bool = True) -> Decision:
    """Returns the `Decision` that a policy is given for the position's question."""
    options, default = ask.options, ask.options[ask.default]
    return Decision(ask.kind, ask.side, ask.actor, options, default, rng, position, own_game)


class Policy(Protocol):
    """Anything that can play a side: `choose` returns one of the decision's options."""

    def choose(self, decision: Decision) -> Option:
        """Returns the option to play: one of `decision.options`, or `decision.retreat`."""


Named = str | Callable[[], Policy]
"""A policy's name, or its class."""


def asking(policy: Policy) -> Callable[[Position, Ask, Random], Option]:
    """Returns a function that puts a position's question to the policy."""
    return lambda position, ask, rng: policy.choose(decision_at(position, ask, rng, own_game=False))


def _is_built_in(given: Named | Policy) -> bool:
    """Whether a policy, given by name, class or instance, ships with s3tui."""
    return _names_built_in(given) if isinstance(given, str) else is_built_in(given)


@lru_cache(maxsize=256)
def _names_built_in(name: str) -> bool:
    """Whether the name is that of a policy that ships with s3tui."""
    return is_built_in(load_policy(name))


def _foresight(given: Named | Policy) -> Foresight:
    """Returns a predictor of those of the policy's choices that follow from the position."""
    if _is_built_in(given):
        return Foresight(asking(new_policy(given)))
    copy = StatelessCopy(given)

    def asked(position: Position, ask: Ask, rng: Random) -> Option | None:
        def answer_of(policy: Policy) -> Option:
            return offered(position, policy.choose(decision_at(position, ask, rng, own_game=False)))

        return copy.choose(position, answer_of)

    return Foresight(asked)


@owned_cache(maxsize=8)
def _shared_foresight(activity: Activity[Any, Any], built_in: str) -> Foresight:
    """Returns a predictor of the named built-in policy, which lasts as long as the activity."""
    return _foresight(built_in)


def _readers(activity: Activity[Any, Any], side: Side, against: Any) -> tuple[Forecaster, Turns]:
    """Returns the objects that work out a side's odds and outcomes against a policy."""
    reply = _foresight(against)
    return Forecaster(side, reply), Turns(activity, side, reply)


_shared_readers = owned_cache(maxsize=8)(_readers)
"""They remember their steps, which is safe only for a built-in policy."""
