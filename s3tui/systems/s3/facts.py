"""How the tricks and risk levels of any S3 activity fared, for the balance report."""

from collections.abc import Iterator
from typing import Any

from s3tui.engine.activity import Activity
from s3tui.engine.events import Event
from s3tui.engine.facts import Fact, Topic, Transcript
from s3tui.systems.s3.throws import TIE_BREAK, Effort

NO_STUNT = "no stunt"
TRICKS = Topic("tricks", "Tricks", "How often a throw with each succeeds.", baseline=NO_STUNT)
RISK = Topic("risk", "Risk", "How often a throw at each level succeeds.", compares=True)


class Throws:
    """Follows a transcript, and knows each actor's latest throw."""

    def __init__(self, activity: Activity[Any, Any]) -> None:
        self.activity = activity
        self.latest: dict[int, tuple[str, list[str]]] = {}
        """The risk level and the trick names of each actor's latest throw."""

    def events(self, played: Transcript) -> Iterator[Event]:
        """Yields the transcript's events, keeping `latest` up to date as it goes."""
        declared: dict[int, list[str]] = {}
        for step in played.steps:
            if step.ask and step.option and step.option.verb == "trick":
                name = self.activity.presenter.label(step.before, step.ask, step.option).rpartition(
                    " ("
                )[0]
                declared.setdefault(step.ask.actor, []).append(name or step.option.what)
            for die in step.dice:
                if isinstance(die, Effort) and die.throws != (TIE_BREAK,):
                    self.latest[die.actor] = _risk(die), declared.pop(die.actor, [])
            yield from step.events

    def settled(self, who: int | None, purpose: str, won: bool) -> Iterator[Fact]:
        """The risk and trick facts for a fighter's latest throw, given whether it succeeded."""
        if who is not None and who in self.latest:
            risk, tricks = self.latest[who]
            use = f"{self.activity.cast[who][1].title()} {purpose}"
            yield Fact(RISK, f"{use}: {risk}", won)
            yield from (Fact(TRICKS, f"{use}: {name}", won) for name in tricks or [NO_STUNT])


def _risk(effort: Effort) -> str:
    """The report's name for the number of coins in a throw."""
    throw = effort.throws[0]
    if throw.coins == throw.pool:
        return "all coins"
    return "one coin" if throw.coins == 1 else "some coins"
