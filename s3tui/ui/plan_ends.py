"""The states in which a plan can end, for working out its figures."""

from collections.abc import Callable
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.play.forecast import Chooser, default_option
from s3tui.play.outcomes import Turns
from s3tui.play.position import Position
from s3tui.play.turns import TurnStep

UNKNOWN_REPLY = "The reply cannot be foreseen, so these figures assume a plain one."
TOO_MANY_THROWS = "Too many throws follow, so these figures count only the first."


class EndFinder:
    """Finds how one side's plans can end, and notes whatever makes the answers inexact."""

    def __init__(
        self, activity: Activity[Any, Any], side: Side, own: Callable[[Position], Option]
    ) -> None:
        self._turns = Turns(activity, side, self.reply)
        self._own = own
        self._reply: Chooser = default_option
        self._between: Callable[[], None] = lambda: None
        self.caveat = ""
        """Why the ends found since `attend` are not exact, or empty if they are."""

    def attend(self, reply: Chooser, between: Callable[[], None]) -> None:
        """Starts on a plan, with the other side's replies and a function to call often."""
        self._reply, self._between, self.caveat = reply, between, ""

    def reply(self, position: Position) -> Option:
        """Returns the other side's choice, or the default if that cannot be foreseen."""
        self._between()
        option = self._reply(position)
        if option is None:
            self.caveat = UNKNOWN_REPLY
        return option or default_option(position)

    def after(
        self, position: Position, option: Option, until: Callable[[TurnStep], bool] | None = None
    ) -> dict[Any, float]:
        """Returns the chance of each state at the turn's end, or where `until` first holds."""
        return self.from_step(self._turns.after(position, option), until)

    def from_step(
        self, start: TurnStep, until: Callable[[TurnStep], bool] | None = None
    ) -> dict[Any, float]:
        """Returns the same as `after`, from a step that has been taken."""

        def stops(step: TurnStep) -> bool:
            self._between()
            return step.turn_ended or (until is not None and until(step))

        states, whole = self._turns.end_states(start, self._own, stops)
        if not whole:
            self.caveat = TOO_MANY_THROWS
        return states
