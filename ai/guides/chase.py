"""The guide to chases. It works the route backward as if nobody had Breath left."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.chances import add_up, log_odds, logistic
from s3tui.engine.entries import other
from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.running import enter_fight, lead_after
from s3tui.systems.s3.chase.size import stunts_in_hand
from s3tui.systems.s3.chase.state import CAUGHT, GONE, ChaseState
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.temperament import Temperament

from .fight import FightGuide
from .guide import Appeal
from .moods import temper_of
from .wagers import (
    Spread,
    Throws,
    coin_appeal,
    openings,
    throws_of,
    trick_price,
    wagers,
)

BREATH = 0.22
"""The log odds that one stunt in hand is worth."""
_LEADS = range(CAUGHT + 1, GONE)
_LAST_STRETCH_ROUNDS = 5
Ladder = tuple[float, ...]
"""The quarry's chance at each Lead."""


class _Round(Struct, frozen=True):
    lead: int
    ladder: Ladder

    def mean(self, first: Spread, second: Spread) -> float:
        return add_up(
            chance * share * self.ladder[lead_after(self.lead, quarry, pursuer)]
            for (quarry, _), chance in first
            for (pursuer, _), share in second
        )


class ChaseGuide:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._graph = Graph(course)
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
        if state.lead in _LEADS:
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
        return {
            option: max(self._wagers(position.after(option), coins).values())
            - price * (option.verb == "trick")
            for option in ask.options
        }

    def turned(self, before: Position, after: Position) -> bool:
        return bool(before.dice)

    def _wagers(self, position: Position, coins: int) -> dict[int, float]:
        first, second, state = _run_plainly(position)
        ahead = _Round(state.lead, self._ladder(state, state.round + 1))
        return wagers(first, coins, second, ahead)

    def _ladder(self, state: ChaseState, number: int) -> Ladder:
        """As that round begins."""
        course = self._course
        last = len(course.scenario.route)
        bodies = tuple([replace(b, breath=0, fortune=0, stunts=frozenset()) for b in state.bodies])
        start = ChaseState(bodies, state.mounts, 1, min(number, last) - 1)
        if start not in self._ladders:
            rounds = []
            # A round limit of 1 would leave no later round to look at.
            for count in range(
                start.round, max(start.round + 1, min(last, course.rules.round_limit))
            ):
                before = replace(
                    start, mounts=state.mounts, round=min(count, course.rules.round_limit - 1)
                )
                *throws, state = _run_plainly(self._graph.at(course.flow.initial, before))
                rounds.append(throws)
            ladder = (self._caught(start), *(0.5 for _ in _LEADS), 1.0)
            for first, second in reversed(rounds + rounds[-1:] * _LAST_STRETCH_ROUNDS):
                gains = (openings(first, second, _Round(lead, ladder)) for lead in _LEADS)
                ladder = (ladder[0], *(round(max(gain.values()), 3) for gain in gains), 1.0)
            self._ladders[start] = ladder
        return self._ladders[start]

    def _caught(self, state: ChaseState) -> float:
        """The quarry's chance after a catch."""
        course = self._course
        if course.scenario.fight is None:
            return 0.0
        if state.bodies not in self._fights:
            scenario, carried = enter_fight(course, replace(state, lead=CAUGHT))
            field = open_activity(scenario)
            assert isinstance(field, Field)
            self._fights[state.bodies] = FightGuide(field).value(Graph(field).start(carried))
        chance = self._fights[state.bodies]
        return chance if course.scenario.quarry == "heroes" else 1 - chance


def _run_plainly(position: Position) -> tuple[Throws, Throws, ChaseState]:
    """Both sides' throws, if all that is left of the round is declared the plain way."""
    while ask := position.ask:
        position = position.after(ask.options[ask.default])
    first, second = map(throws_of, position.dice)
    return first, second, position.state
