"""What the rest of a turn brings on average, found by running the rules through its throws."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import fsum
from operator import add
from typing import NamedTuple

from s3tui.engine.entries import Side
from s3tui.engine.events import Event, this_turn
from s3tui.engine.stages import KindOf, Option
from s3tui.play.forecast import Chooser, better_half, default_option, recommended_option
from s3tui.play.position import Position, Results, kinds_of, landing_of
from s3tui.play.turns import TurnStep, land_throw, take_option

MOST_THROWS = 3
"""How many throws in a row are followed, such as an attack, a landing and a random table."""
MOST_CHOICES = 30
"""How many choices in a row are followed, since a policy may go round in circles."""


class Prospect(NamedTuple):
    """Averages over the rest of a turn, for one side. The first five are those of a `Toll`."""

    dealt: float = 0.0
    taken: float = 0.0
    fells: float = 0.0
    falls: float = 0.0
    worth: float = 0.0
    thrown: float = 0.0
    """The chance that a graded throw is made."""
    success: float = 0.0
    """The chance of the better half of the first throw's grades."""
    best: float = 0.0
    """The chance of its best grade."""
    worst: float = 0.0
    """The chance of its worst grade."""

    def plus(self, other: "Prospect") -> "Prospect":
        """Returns the sum of the two prospects, figure by figure."""
        return Prospect(*map(add, self, other))


class _Landings:
    """What is known about the results of the throws that differ only in their coins."""

    def __init__(self, kind_of: KindOf) -> None:
        self.kind_of = kind_of
        self.kinds: dict[Results, Hashable] = {}
        self.prospects: dict[Hashable, Prospect] = {}


class Prospector:
    """Works out prospects for one side. Throws that differ only in coins share work.

    A choice that `reply` cannot tell is taken to be the default.
    """

    def __init__(
        self, side: Side, reply: Chooser = default_option, own: Chooser = recommended_option
    ) -> None:
        self._side, self._reply, self._own = side, reply, own
        self._landings: dict[object, _Landings] = {}

    def __call__(self, position: Position, earlier: Sequence[Event] = ()) -> Prospect:
        """Returns the prospect from the position on, with the toll of the `earlier` events."""
        past = position.activity.presenter.toll(position.state, this_turn(earlier), self._side)
        return Prospect(*past).plus(self._ahead(position, MOST_THROWS, graded=False))

    def of_option(self, position: Position, option: Option) -> Prospect:
        """Returns the prospect of taking the option. It is 0 for one that just ends the turn."""
        return self._of_step(position, take_option(position, option), MOST_THROWS, graded=False)

    def _ahead(self, position: Position, throws: int, graded: bool) -> Prospect:
        """Returns the prospect from a position within the turn, over that many more throws."""
        total = Prospect()
        for _ in range(MOST_CHOICES):
            if position.ask is None:
                break
            choose = self._own if position.ask.side == self._side else self._reply
            step = take_option(position, choose(position) or default_option(position))
            total = total.plus(self._of_events(position, step.events, graded))
            if step.turn_ended:
                return total
            position = step.position
        if position.dice and throws:
            return total.plus(self._of_throw(position, throws - 1, graded))
        return total

    def _of_step(self, start: Position, step: TurnStep, throws: int, graded: bool) -> Prospect:
        """Returns the prospect of one step from `start`, and of the rest of the turn."""
        own = self._of_events(start, step.events, graded)
        if step.turn_ended:
            return own
        return own.plus(self._ahead(step.position, throws, graded or own.thrown > 0))

    def _of_throw(self, throw: Position, throws: int, graded: bool) -> Prospect:
        """Returns the mean over a throw's results. One result stands for all of its kind."""
        key = landing_of(throw), throws, graded
        known = self._landings.get(key)
        if known is None:
            known = self._landings[key] = _Landings(kinds_of(throw))
        chances: dict[Hashable, float] = defaultdict(float)
        for results, chance in throw.results():
            if results not in known.kinds:
                kind = known.kind_of(*results)
                if kind not in known.prospects:
                    step = land_throw(throw, results)
                    known.prospects[kind] = self._of_step(throw, step, throws, graded)
                known.kinds[results] = kind
            chances[known.kinds[results]] += chance
        return _mean((chance, known.prospects[kind]) for kind, chance in chances.items())

    def _of_events(self, start: Position, events: Sequence[Event], graded: bool) -> Prospect:
        """Returns the toll of a step's events, with their grade unless one came before."""
        presenter, events = start.activity.presenter, this_turn(events)
        toll = presenter.toll(start.state, events, self._side)
        stakes = presenter.stakes(events, self._side) if start.dice and not graded else ()
        grade = next((stake for stake in stakes if stake.scale), None)
        if grade is None:
            return Prospect(*toll)
        return Prospect(
            *toll,
            thrown=1.0,
            success=float(grade.label in better_half(grade.scale)),
            best=float(grade.label == grade.scale[0]),
            worst=float(grade.label == grade.scale[-1]),
        )


def _mean(weighted: Iterable[tuple[float, Prospect]]) -> Prospect:
    """Returns the sum of the prospects, each multiplied by its chance."""
    rows = [[chance * figure for figure in prospect] for chance, prospect in weighted]
    return Prospect(*map(fsum, zip(*rows, strict=True)))
