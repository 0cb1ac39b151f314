"""A fight's optional goals, as a pack describes them."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from s3tui.engine.entries import Amount, Fault, Rounds, Spec
from s3tui.engine.text import suggestion
from s3tui.systems.s3.mentions import SIDES, TraitId, Watched

MOST_GOALS = 2
_TESTS = ("within", "standing", "unhurt", "felled", "keep_breath", "has", "lacks")


class Goal(Spec, frozen=True, kw_only=True):
    """Something more to do in a fight. It has one test, which is judged once the fight is won."""

    text: Annotated[str, Meta(max_length=40)] = ""
    """A short title. The game words the test itself."""
    fortune: Amount = 0
    """What a campaign pays for it."""
    within: Rounds | None = None
    """The fight is won by the end of this round."""
    standing: Watched = ""
    """These are not knocked out, thrown out or killed: a fighter's ID or name, or a side."""
    unhurt: Watched = ""
    """These end standing, with no less Fortitude and no more injuries than they came with."""
    felled: Watched = ""
    """These are all knocked out, thrown out or made to surrender."""
    keep_breath: bool = False
    """Every hero ends with as much Breath as they came with."""
    has: TraitId = ""
    """A hero who has not fallen ends with the trait of this ID."""
    lacks: TraitId = ""
    """Nobody ends with the trait of this ID."""

    @property
    def test(self) -> str:
        """The key of the goal's test."""
        return next(key for key in _TESTS if getattr(self, key))

    @property
    def who(self) -> str:
        """The fighter or group that the test names, or "" if it names none."""
        return self.standing or self.unhurt or self.felled

    def faults(self) -> Iterator[Fault]:
        """Yields a fault unless the goal has exactly one test."""
        if sum(bool(getattr(self, key)) for key in _TESTS) != 1:
            keys = ", ".join(f"`{key}`" for key in _TESTS)
            yield Fault((), f"a goal needs exactly one of {keys}")


def goal_faults(
    goals: Iterable[Goal], names: Collection[str], traits: Collection[str]
) -> Iterator[Fault]:
    """Yields a fault for each goal that names a fighter or a trait which the fight lacks."""
    known = {*names, *SIDES} - {""}
    for index, goal in enumerate(goals):
        if goal.who and goal.who not in known:
            groups = ", ".join(SIDES)
            fix = suggestion(goal.who, known) or f"; give a fighter's ID, or {groups}"
            yield Fault(("goals", index, goal.test), f"nobody here is `{goal.who}`{fix}")
        trait = goal.has or goal.lacks
        if trait and trait not in traits:
            message = f"nobody here can have `{trait}`{suggestion(trait, traits)}"
            yield Fault(("goals", index, goal.test), message)
