"""Looking ahead over the real rules, with exact chance, along the lines that a guide suggests."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from s3tui.analysis.priority import give_way
from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.engine.stages import Option
from s3tui.play.position import Graph, Position

from .guides.guide import NEUTRAL, Appeal, Guide, Work
from .guides.haste import HastyGuide, hasty, likely_ways
from .guides.wagers import ways

BUDGET = 1_500_000
"""The work that one question may take at efforts up to 10, in the units of a guide's `Work`."""
_HEAVY = 150_000
"""A decision that takes more work than this just to appraise has most of its budget taken away.

A hint asks about each stage of a turn, and in such a fight the stages have little in common.
"""
_STEP, _FIGHTER, _OPTION, _THROW = 40, 2, 3, 150
"""The work of a step of the rules, of each fighter and option in it, and of listing results."""
_UNSCORED = 1e-6
"""How far an option that there was no time for is taken to lie behind the most appealing."""
_CROWD = 20
"""With more fighters than this, each estimate costs several times as much."""
_MEMORY = 40_000
_ROUGHNESS = 0.8
"""The log odds by which a guide that has studied nothing tends to err."""


class Beam(NamedTuple):
    """Which options are kept: so many at most, and none further than the margin from the best."""

    most: int
    margin: float

    def of(self, merits: dict[Option, float]) -> list[Option]:
        if self.most == 1:
            return [max(merits, key=merits.__getitem__)]
        ranked = sorted(merits, key=merits.__getitem__, reverse=True)[: self.most]
        return [option for option in ranked if merits[option] >= merits[ranked[0]] - self.margin]


_SINGLE = Beam(1, 0.0)


class Reach(NamedTuple):
    """How far a search goes. It is all counts, never times, so every machine chooses alike."""

    first: Beam
    """By appeal, at the decision in hand."""
    later: Mapping[str, Beam] = {}
    """By appeal, at the turn's later decisions of each kind, for both sides. Otherwise one."""
    deepened: Beam = _SINGLE
    """By score, the options that are then followed through the next turn too."""
    spare: int = 0
    """If that took less work than this, the closest two are followed through a third turn."""


_CHEAP = {"coins": Beam(2, 0.06), "effect": Beam(3, 0.25), "press": Beam(2, 0.25)}
"""Where one more option shares most of its work with the first."""
_DEAR = dict.fromkeys(("move", "action", "weapon", "defence", "skill", "stunt"), Beam(2, 0.15))
REACHES = {
    1: Reach(Beam(2, 0.08)),
    3: Reach(Beam(8, 0.6)),
    10: Reach(Beam(8, 0.6), _CHEAP, Beam(3, 0.025)),
    100: Reach(Beam(12, 1.0), {**_CHEAP, **_DEAR, "coins": Beam(4, 0.3)}, Beam(5, 0.06)),
}
"""By effort, which is about what each costs."""
_CLOSEST = Beam(2, 0.02)
# What is left to look through. Bit 0 is set in the turn in hand, and the rest counts the turns.
_NOTHING, _THIS, _TURN = 0, 3, 2


class _Spent(Exception):
    """A question has used up its budget."""


class _Lines:
    """What the rules and a guide make of the positions that searches have passed."""

    def __init__(self, activity: Activity[Any, Any]) -> None:
        # The graph is given more room than it will use, or it would forget in mid-search.
        self.graph = Graph(activity, memory=100 * _MEMORY)
        self.appeals: dict[Position, tuple[Appeal, Work]] = {}
        self.lots: dict[Position, list[tuple[Position, float]]] = {}

    def __del__(self) -> None:
        self.graph.forget()  # its positions refer to it, and would wait for the collector


@owned_cache(maxsize=2)
def _shared(activity: Activity[Any, Any], guide: Guide) -> list[_Lines]:
    """For both sides and all games. Full lines are replaced, as another thread may be in them."""
    return [_Lines(activity)]


class Search:
    """Every value is a pure function of its position, so what is remembered only saves time.

    Work is charged to each question as if nothing were remembered, for the same reason.
    """

    reaches: ClassVar[Mapping[int, Reach]] = REACHES

    def __init__(self, activity: Activity[Any, Any], guide: Guide, effort: int) -> None:
        self.activity = activity
        self._guide = guide = hasty(guide) if effort == 1 else guide
        self._budget = BUDGET * max(1, effort // 10)
        self._ways = likely_ways if isinstance(guide, HastyGuide) else ways
        crowd = len(activity.cast)
        if crowd > _CROWD:
            effort = max(1, effort // 3)
        self._reach = self.reaches[max(least for least in self.reaches if least <= effort)]
        self._step_work = _STEP + _FIGHTER * crowd
        self._room = _MEMORY * _CROWD // max(_CROWD, crowd)
        self._shared = _shared(activity, guide)
        self._lines = self._shared[0]
        self._estimates: dict[Position, tuple[float, Work]] = {}
        self.work = 0
        """What the last question cost."""
        self._allowed = self._budget
        self._done: set[Hashable] = set()
        self._values: dict[tuple[Position, int], float] = {}

    def candidates(self, position: Position) -> list[Option]:
        """The options worth weighing, the most appealing first."""
        position = self._own(position)
        return self._first(position, self._appeal(position)[0])

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """If the budget runs out, the less appealing options go unscored."""
        position = self._own(position)
        assert position.ask is not None
        sign, extra = 1 if position.ask.side == "heroes" else -1, [also] if also else []
        appeal, work = self._appeal(position)
        options = self._first(position, appeal) + extra
        if sum(work.values()) > _HEAVY:
            self._allowed //= 5
        scores: dict[Option, float] = {}
        with suppress(_Spent):
            for option in options:
                scores[option] = self._score(position, option, _THIS)
            for beam, left in (self._reach.deepened, _THIS + _TURN), (_CLOSEST, _THIS + 2 * _TURN):
                close = beam.of({option: sign * score for option, score in scores.items()})
                if len(close) == 1 or (beam is _CLOSEST and self.work >= self._reach.spare):
                    break
                scores = {option: self._score(position, option, left) for option in close + extra}
        scores = scores or {options[0]: self.estimate(position)}
        if also and also not in scores:
            scores[also] = scores[options[0]] - sign * _UNSCORED
        return scores

    def value(self, position: Position) -> float:
        position = self._own(position)
        try:
            return self._value(position, _THIS)
        except _Spent:
            return self.estimate(position)

    def after(self, before: Position, position: Position) -> float:
        position = self._own(position)
        try:
            return self._step(before, position, _THIS)
        except _Spent:
            return self.estimate(position)

    def estimate(self, position: Position) -> float:
        """The value of a position at which the search stops."""
        return self._guide.value(position)

    def margin(self, chance: float) -> float:
        return _ROUGHNESS * chance * (1 - chance)

    def _own(self, position: Position) -> Position:
        """Begins a question."""
        if self._shared[0].graph.size > self._room:
            self._shared[0] = _Lines(self.activity)
        if self._lines is not self._shared[0]:
            self._lines, self._estimates = self._shared[0], {}
        self.work, self._allowed, self._done, self._values = 0, self._budget, set(), {}
        return self._lines.graph.at(position.phase, position.state)

    def _first(self, position: Position, appeal: Appeal) -> list[Option]:
        if isinstance(self._guide, HastyGuide):
            return self._guide.doubts(position, appeal)
        return self._reach.first.of(appeal)

    def _spend(self, work: int, pieces: Work) -> None:
        done = self._done
        for piece in pieces:
            if piece not in done:
                work += pieces[piece]
                done.add(piece)
        self.work += work
        if self.work > self._allowed:
            raise _Spent

    def _appeal(self, position: Position) -> tuple[Appeal, Work]:
        known = self._lines.appeals.get(position)
        if known is None:
            appeal = self._guide.appeal(position, NEUTRAL)
            known = self._lines.appeals[position] = appeal, self._guide.work(position, True)
        return known

    def _estimate(self, position: Position) -> tuple[float, Work]:
        known = self._estimates.get(position)
        if known is None:
            value = self.estimate(position)
            known = self._estimates[position] = value, self._guide.work(position, False)
        return known

    def _lot(self, throw: Position) -> list[tuple[Position, float]]:
        lot = self._lines.lots.get(throw)
        if lot is None:
            lot = [(throw.landed(way), odds) for way, odds in self._ways(throw)]
            self._lines.lots[throw] = lot
        return lot

    def _score(self, position: Position, option: Option, left: int) -> float:
        return self._step(position, position.after(option), left)

    def _step(self, before: Position, after: Position, left: int) -> float:
        if not self._guide.turned(before, after):
            return self._value(after, left)
        if left <= _THIS:
            return self._value(after, _NOTHING)
        # Each estimate errs in its own way, so their mean is better than either.
        return (self._value(after, _NOTHING) + 2 * self._value(after, (left - _TURN) & ~1)) / 3

    def _value(self, position: Position, left: int) -> float:
        value = self._values.get((position, left))
        if value is None:
            give_way()
            value = self._values[position, left] = self._weigh(position, left)
        return value

    def _weigh(self, position: Position, left: int) -> float:
        ask, step = position.ask, self._step
        if position.outcome:
            return position.outcome.score
        if left == _NOTHING or not (ask or position.dice):
            value, work = self._estimate(position)
            self._spend(0, work)
            return value
        if ask is None:
            lot = self._lot(position)
            self._spend(_THROW + len(lot) * self._step_work, {})
            return add_up([odds * step(position, after, left) for after, odds in lot])
        appeal, work = self._appeal(position)
        beam = self._reach.later.get(ask.kind, _SINGLE)
        options = (beam if left & 1 else _SINGLE).of(appeal)
        self._spend(len(options) * self._step_work + _OPTION * len(appeal), work)
        if left > _THIS and options[1:]:
            # Only the line that looked best one turn deep is followed further.
            sign = 1 if ask.side == "heroes" else -1
            options = [max(options, key=lambda o: sign * step(position, position.after(o), _THIS))]
        values = [step(position, position.after(option), left) for option in options]
        return max(values) if ask.side == "heroes" else min(values)
