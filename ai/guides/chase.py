"""The guide to chases. It works the route backward as if nobody had Breath left."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.chances import add_up, log_odds, logistic
from s3tui.engine.entries import other
from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.lead import Taken, at_finish, carry_after, lead_after, upshot
from s3tui.systems.s3.chase.running import enter_fight
from s3tui.systems.s3.chase.size import stunts_in_hand
from s3tui.systems.s3.chase.spec import Way
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.temperament import Temperament

from .fight import FightGuide
from .guide import MOST_MEANS, UNWEIGHED, Appeal, Work, means_weighed
from .moods import temper_of
from .wagers import (
    Spread,
    Throws,
    coin_appeal,
    throws_of,
    trick_price,
    wagers,
)

BREATH = 0.22
"""The log odds that one stunt in hand is worth."""
CARRY = 0.2
"""The log odds that 1 added to the next roll is worth."""
_LAST_STRETCH_ROUNDS = 5
_MOST_WAYS, _MOST_ROUNDS, _MOST_RUNGS = 4, 12, 300
"""What is weighed: ways for a side, and a ladder's rounds and wagers."""
_WAGER = 150
"""The work of weighing the coins for one line at one Lead."""
_MEMORY = 5000
Ladder = tuple[float, ...]
"""The quarry's chance at each Lead."""


class _Line(NamedTuple):
    """One way for a round to be declared, coins aside."""

    first: Throws
    second: Throws
    ways: Taken
    state: ChaseState


Lines = list[list[_Line]]
"""For each way that the quarry may take, each that the pursuer may answer with."""


class _Round(Struct, frozen=True, cache_hash=True):
    lead: int
    ladder: Ladder
    ways: Taken
    final: bool

    def mean(self, first: Spread, second: Spread) -> float:
        worth = _worths(self)
        return add_up(
            chance * share * worth(quarry, pursuer)
            for (quarry, _), chance in first
            for (pursuer, _), share in second
        )


@lru_cache(maxsize=256)
def _worths(round_: _Round) -> Callable[[int, int], float]:
    ladder = round_.ladder
    results = _results(round_.lead, round_.ways, len(ladder) - 1, round_.final)

    @cache
    def worth(lead: int, shift: float | None) -> float:
        return ladder[lead] if shift is None else logistic(log_odds(ladder[lead]) + shift)

    return cache(lambda quarry, pursuer: worth(*results(quarry, pursuer)))


@lru_cache(maxsize=1024)
def _results(
    before: int, ways: Taken, gone: int, final: bool
) -> Callable[[int, int], tuple[int, float | None]]:
    """The Lead after two totals, and any log odds that carry over. All ladders share them."""

    @cache
    def result(quarry: int, pursuer: int) -> tuple[int, float | None]:
        lead = lead_after(before, quarry, pursuer, ways, gone)
        ahead, behind = upshot(ways[0], quarry), upshot(ways[1], pursuer)
        if final or lead in (CAUGHT, gone) or ahead == behind:
            return lead, None
        # A wound is left out, since its Adrenaline makes up for it while the chase lasts.
        carry = carry_after(ahead, behind)
        return lead, CARRY * (carry[0] - carry[1]) + BREATH / 2 * (behind.breath - ahead.breath)

    return result


class ChaseGuide:
    def __init__(self, course: ChaseCourse) -> None:
        self._course = course
        self._graph = Graph(course)
        self._leads = range(CAUGHT + 1, course.scenario.gone)
        self._ladders: dict[object, Ladder] = {}
        self._fights: dict[object, float] = {}

    def value(self, position: Position) -> float:
        course = self._course
        state: ChaseState = position.state
        quarry = course.scenario.quarry
        chance = self._ladder(state, state.round)[state.lead]
        stunts = [
            max(stunts_in_hand(course, state, who) for who in runners)
            for runners in (course.runners(state, quarry), course.runners(state, other(quarry)))
        ]
        if state.lead in self._leads:
            chance = logistic(log_odds(chance) + BREATH * (stunts[0] ** 0.8 - stunts[1] ** 0.8))
        return chance if quarry == "heroes" else 1 - chance

    def appeal(self, position: Position, temperament: Temperament | None) -> Appeal:
        course, state, ask = self._course, position.state, position.ask
        assert ask is not None
        friends, enemies = (len(course.runners(state, s)) for s in (ask.side, other(ask.side)))
        sheet, body = course.sheets[ask.actor], state.bodies[ask.actor]
        temper = temperament or temper_of(sheet, body, friends, enemies, False)
        coins = 0 if ask.side == course.scenario.quarry else state.declared[0].coins
        if ask.kind == "coins":
            return coin_appeal(self._wagers(position, coins), ask.options, temper)
        price = trick_price(BREATH / 5, temper)
        appeal = dict.fromkeys(ask.options, UNWEIGHED)
        tricks = len(state.declared[-1].tricks) if ask.kind == "stunt" else 0
        for option in means_weighed(ask, tricks):
            gain = max(self._wagers(position.after(option), coins).values())
            appeal[option] = gain - price * (option.verb == "trick")
        return appeal

    def work(self, position: Position, choosing: bool) -> Work:
        course, state, ask = self._course, position.state, position.ask
        number = state.round + choosing
        ahead = self._horizon(number)
        ladder = sum(_lines_in(course, at) * (len(self._leads) + 1) for at in ahead) * _WAGER
        own = 20 * len(state.bodies)
        if choosing and ask:
            tried = 1 if ask.kind == "coins" else min(len(ask.options), MOST_MEANS)
            tricks = sum(len(declared.tricks) for declared in state.declared)
            own += tried * (own + _lines_in(course, state.round) * _WAGER * (1 + tricks))
        return {(position, choosing): own, self._start(state, number): ladder}

    def turned(self, before: Position, after: Position) -> bool:
        return bool(before.dice)

    def _wagers(self, position: Position, coins: int) -> dict[int, float]:
        number, lead = position.state.round, position.state.lead
        final = self._course.finishes(number)

        def ahead(line: _Line) -> _Round:
            ladder = self._finish(line.state) if final else self._ladder(line.state, number + 1)
            return _Round(lead, ladder, line.ways, final)

        return _gains(self._lines(position), coins, ahead)

    def _ladder(self, state: ChaseState, number: int) -> Ladder:
        """As that round begins."""
        course = self._course
        last, limit = len(course.scenario.route), course.rules.round_limit
        start = self._start(state, number)
        ladder = self._ladders.get(start)
        if ladder is None:
            if len(self._ladders) > _MEMORY:
                self._ladders, self._fights = {}, {}
            rounds: list[Lines] = []
            before = start
            ahead = self._horizon(number)
            for count in range(ahead.start - 1, ahead.stop - 1):
                if rounds:
                    before = replace(start, mounts=rounds[-1][0][0].state.mounts, carry=(0, 0))
                before = replace(before, round=min(count, limit - 1))
                rounds.append(self._lines(self._graph.at(course.flow.initial, before)))
            if final := course.finishes(last) and ahead.stop > min(last, limit):
                ladder = self._finish(start)
            else:
                ladder = (self._caught(start), *(0.5 for _ in self._leads), 1.0)
                again = self._graph.at(course.flow.initial, replace(before, carry=(0, 0)))
                rungs = _lines_in(course, before.round + 1) * len(self._leads)
                rounds += [self._lines(again)] * min(_LAST_STRETCH_ROUNDS, _MOST_RUNGS // rungs)
            for lines in reversed(rounds):
                chances = (_best(lines, lead, ladder, final) for lead in self._leads)
                ladder, final = (ladder[0], *chances, 1.0), False
            self._ladders[start] = ladder
        return ladder

    def _start(self, state: ChaseState, number: int) -> ChaseState:
        before = min(number, len(self._course.scenario.route)) - 1
        return ChaseState(_spent(state), state.mounts, 1, before, carry=state.carry)

    def _horizon(self, number: int) -> range:
        """The rounds that a ladder looks through. Beyond them the route is taken to be endless."""
        course = self._course
        first = max(1, min(number, len(course.scenario.route)))
        # A round limit of 1 would leave no later round to look at.
        last = max(first, min(len(course.scenario.route), course.rules.round_limit))
        rungs = 0
        for count in range(first, last):
            rungs += _lines_in(course, count) * len(self._leads)
            if rungs > _MOST_RUNGS or count - first >= _MOST_ROUNDS:
                return range(first, count + 1)
        return range(first, last + 1)

    def _finish(self, state: ChaseState) -> Ladder:
        """As the route ends."""
        chase, caught = self._course.scenario, self._caught(replace(state, bodies=_spent(state)))
        return tuple(1.0 if at_finish(chase, lead) else caught for lead in range(chase.gone + 1))

    def _lines(self, position: Position) -> Lines:
        """What is left of the round is declared plainly, but every way is tried."""
        while ask := position.ask:
            if any(option.verb == "way" for option in ask.options):
                tried = [o for o in ask.options if o.verb == "way" or o is ask.options[0]]
                tried = tried[:_MOST_WAYS]
                groups = [lines for o in tried for lines in self._lines(position.after(o))]
                if ask.side == self._course.scenario.quarry:
                    return groups
                return [[line for lines in groups for line in lines]]
            position = position.after(ask.options[ask.default])
        first, second = map(throws_of, position.dice)
        quarry, pursuer = map(_figures, self._course.taken(position.state))
        return [[_Line(first, second, (quarry, pursuer), position.state)]]

    def _caught(self, state: ChaseState) -> float:
        """The quarry's chance after a catch."""
        course = self._course
        if course.scenario.fight is None:
            return 0.0
        chance = self._fights.get(state.bodies)
        if chance is None:
            scenario, carried = enter_fight(course, replace(state, lead=CAUGHT))
            field = open_activity(scenario)
            assert isinstance(field, Field)
            chance = FightGuide(field).value(Graph(field).start(carried))
            self._fights[state.bodies] = chance
        return chance if course.scenario.quarry == "heroes" else 1 - chance


def _figures(way: Way | None) -> Way | None:
    """A way with only the numbers that move the Lead, since they go into module-level caches."""
    if way is None:
        return None
    return Way(name="", skills=(), swing=way.swing, need=way.need, made=way.made, missed=way.missed)


def _lines_in(course: ChaseCourse, number: int) -> int:
    return min(_MOST_WAYS, 1 + len(course.stretch(number).ways)) ** 2


def _spent(state: ChaseState) -> tuple[Body, ...]:
    return tuple([replace(b, breath=0, fortune=0, stunts=frozenset()) for b in state.bodies])


def _gains(lines: Lines, coins: int, ahead: Callable[[_Line], _Round]) -> dict[int, float]:
    """What each number of coins is worth on the best way: to the quarry if `coins` is 0."""
    gains: dict[int, float] = {}
    for group in lines:
        each = [wagers(line.first, coins, line.second, ahead(line)) for line in group]
        for count in dict.fromkeys(count for found in each for count in found):
            gain = (max if coins else min)(found[count] for found in each if count in found)
            gains[count] = max(gain, gains.get(count, gain))
    return gains


def _best(lines: Lines, lead: int, ladder: Ladder, final: bool) -> float:
    gains = _gains(lines, 0, lambda line: _Round(lead, ladder, line.ways, final))
    return round(max(gains.values()), 3)
