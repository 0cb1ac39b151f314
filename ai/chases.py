"""The evaluator of chases, which works backward along the route to a chance at each Lead.

Later rounds are taken to be run without stunts. Breath in hand is priced by a rule of thumb.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log

import numpy as np
from msgspec.structs import replace

from s3tui.engine.caches import Caches, owned_cache
from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.entries import Scenario, Side, other
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position, TurnEnd
from s3tui.systems.s3.body import Body, Carried
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.lead import at_finish
from s3tui.systems.s3.chase.running import enter_fight
from s3tui.systems.s3.chase.size import stunts_in_hand
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.declaration import NO_MORE
from s3tui.systems.s3.temperament import Temperament

from .chase_throws import STUNT_WORTH, Array, ChaseThrow, chase_throw, wagers
from .evaluator import UNWEIGHED
from .temperaments import current_temperament, pull

_TRICK_PRICE = 0.12
"""The log odds that a trick must gain to be worth its Breath."""
_RISK_PULL, _LAVISH_PULL, _THRIFTY_PULL = 4.0, 0.8, 2.4
"""The log odds by which the most extreme temperaments shift a prior."""
_MOST_WAYS, _MOST_PER_VERB, _MOST_TRICKS = 4, 10, 3
"""The most that are weighed: ways for one side, options of one verb, and tricks in a stunt."""
_MOST_ROUNDS, _MOST_THROWS = 12, 80
"""The most rounds that are looked through, and the most pairs of ways in all of them."""
_ROUNDS_PAST_ROUTE = 5
"""How often the last stretch is repeated in a chase without a finish."""

_Round = list[list[ChaseThrow]]
"""For each way that the quarry may take, a throw for each way that the pursuer may answer with."""


class ChaseEvaluator:
    """Priors and values for one chase. Its private methods give the quarry's chances."""

    def __init__(
        self, course: ChaseCourse, fight_value: Callable[[Scenario, Carried], float]
    ) -> None:
        """`fight_value` gives the heroes' expected score in the fight that follows a catch."""
        self.caches = Caches()
        self._course = course
        self._chase = course.scenario
        self._fight_value = fight_value
        self._graph = Graph(course)
        ways = min(_MOST_WAYS, 1 + max(len(stretch.ways) for stretch in self._chase.route))
        self._horizon = min(_MOST_ROUNDS, _MOST_THROWS // ways**2)

    def values(self, leaves: Sequence[TurnEnd]) -> list[float]:
        """Returns the heroes' expected score as each round begins, or at a catch."""
        chances = [self._leaf_chance(leaf.state) for leaf in leaves]
        return [round(self._for_side("heroes", chance), 6) for chance in chances]

    def priors(self, position: Position, temperament: Temperament | None) -> list[float]:
        """Returns the chooser's log odds after each option, shifted by their temperament."""
        state, ask = position.state, position.ask
        assert ask is not None
        temperament = temperament or self._own_temperament(state, ask)
        if ask.kind == "coins":
            priors = self._coin_priors(position, ask, temperament)
        else:
            priors = self._declaration_priors(position, ask, temperament)
        rounded = [round(priors.get(option, UNWEIGHED), 6) for option in ask.options]
        rounded[ask.default] += 1e-7  # so that it wins a tie
        return rounded

    def _coin_priors(
        self, position: Position, ask: Ask, temperament: Temperament
    ) -> dict[Option, float]:
        """Returns a prior for each wager that is weighed. A taste for risk favours few coins."""
        payoffs = self._payoffs_now(position, self._catch_chance(position.state.bodies))[0]
        chances = payoffs.min(axis=1) if ask.side == self._chase.quarry else payoffs[0]
        pool = len(ask.options)
        risk = _RISK_PULL * pull(temperament.risk) / log(pool)
        return {
            ask.options[coins - 1]: self._prior(ask.side, chance) - risk * log(coins)
            for coins, chance in zip(wagers(pool), chances.tolist(), strict=True)
        }

    def _declaration_priors(
        self, position: Position, ask: Ask, temperament: Temperament
    ) -> dict[Option, float]:
        """Returns a prior for each runner, skill, way or trick that is weighed."""
        caught, thrift = self._catch_chance(position.state.bodies), pull(temperament.thrift)
        price = _TRICK_PRICE + thrift * (_THRIFTY_PULL if thrift > 0 else _LAVISH_PULL)
        priors = {}
        for option in _shortlist(position.state, ask):
            payoffs = self._payoffs_now(position.after(option), caught)
            chance = max(float(way.min(axis=1).max()) for way in payoffs)
            priors[option] = self._prior(ask.side, chance)
            if option.verb == "trick":
                priors[option] -= price
        return priors

    def _prior(self, side: Side, chance: float) -> float:
        """Converts the quarry's chance to a side's log odds, which stay finite at 0 and 1."""
        return log_odds(0.01 + 0.98 * self._for_side(side, chance))

    def _for_side(self, side: Side, chance: float) -> float:
        """Converts the quarry's chance to a side's, or back."""
        return chance if side == self._chase.quarry else 1 - chance

    def _own_temperament(self, state: ChaseState, ask: Ask) -> Temperament:
        """Returns the temperament that the pack gives the runner who is asked."""
        course = self._course
        friends = len(course.runners(state, ask.side))
        enemies = len(course.runners(state, other(ask.side)))
        sheet, body = course.sheets[ask.actor], state.bodies[ask.actor]
        return current_temperament(sheet, body, friends, enemies, ally_down=False)

    def _leaf_chance(self, state: ChaseState) -> float:
        """Returns the chance before anything is declared in the state's round, or at a catch."""
        course, caught = self._course, self._catch_chance(state.bodies)
        if state.lead == CAUGHT:
            return caught
        start = self._start(state, state.round - 1, state.carry)
        chance = self._chances(start, self._rounds_after(state.round - 1), caught)[state.lead]
        ahead, behind = (
            max(stunts_in_hand(course, state, who) for who in course.runners(state, side))
            for side in (self._chase.quarry, other(self._chase.quarry))
        )
        # Each further stunt is worth less, since the chase may end before it is used.
        return logistic(log_odds(chance) + STUNT_WORTH * (ahead**0.8 - behind**0.8))

    def _payoffs_now(self, position: Position, caught: float) -> list[Array]:
        """Returns the payoffs of `_payoffs` for the round in hand, at its own Lead."""
        state: ChaseState = position.state
        # The throws are the same at every Lead, so all Leads share one entry in the cache.
        throws, thrown = self._rest_of_round(position.phase, replace(state, lead=1))
        payoffs = self._payoffs(throws, thrown, self._rounds_after(state.round), caught)
        return [way[state.lead] for way in payoffs]

    def _payoffs(
        self, throws: _Round, thrown: ChaseState, later: int, caught: float
    ) -> list[Array]:
        """For each of the quarry's ways, returns its chance by Lead, wager and pursuer's answer."""
        if self._course.finishes(thrown.round):
            after = self._finish_chances(caught)
        else:
            after = self._chances(self._start(thrown, thrown.round), later, caught)
        return [np.concatenate([throw.payoffs(after) for throw in way], axis=2) for way in throws]

    @owned_cache(maxsize=8192)
    def _chances(self, start: ChaseState, rounds: int, caught: float) -> Array:
        """Returns the chance at each Lead. A chase that outlasts `rounds` counts as a draw."""
        chances = np.full(self._chase.gone + 1, 0.5)
        if rounds > 0:
            throws, thrown = self._rest_of_round(self._course.flow.initial, start)
            payoffs = self._payoffs(throws, thrown, rounds - 1, caught)
            chances = np.max([way.min(axis=2).max(axis=1) for way in payoffs], axis=0)
        chances[CAUGHT], chances[self._chase.gone] = caught, 1.0
        return chances

    @owned_cache(maxsize=256)
    def _finish_chances(self, caught: float) -> Array:
        """Returns the chance at each Lead with which the finish is reached."""
        leads = [at_finish(self._chase, lead) for lead in range(self._chase.gone + 1)]
        return np.array([caught if lead == CAUGHT else 1.0 for lead in leads])

    @owned_cache(maxsize=1024)
    def _catch_chance(self, bodies: tuple[Body, ...]) -> float:
        """Returns the chance after a catch, which is 0 unless a fight follows."""
        if self._chase.fight is None:
            return 0.0
        scenario, carried = enter_fight(self._course, ChaseState(bodies, (), CAUGHT))
        return self._for_side("heroes", self._fight_value(scenario, carried))

    def _start(self, state: ChaseState, run: int, carry: tuple[int, int] = (0, 0)) -> ChaseState:
        """Returns the state after `run` rounds, cut down to what affects throws without stunts."""
        run = min(run, len(self._chase.route) - 1)
        return ChaseState(self._without_stunts(state.bodies), state.mounts, 1, run, carry=carry)

    @owned_cache(maxsize=1024)
    def _without_stunts(self, bodies: tuple[Body, ...]) -> tuple[Body, ...]:
        """Returns the bodies with nothing left to pay for a stunt."""
        return tuple(replace(body, breath=0, fortune=0, stunts=frozenset()) for body in bodies)

    def _rounds_after(self, run: int) -> int:
        """Returns how many rounds to look through, once `run` rounds have been run."""
        left = max(0, len(self._chase.route) - run) + _ROUNDS_PAST_ROUTE
        return min(left, self._horizon, self._course.rules.round_limit - run)

    @owned_cache(maxsize=1024)
    def _rest_of_round(self, phase: str, state: ChaseState) -> tuple[_Round, ChaseState]:
        """Returns the throws that the round can lead to, and the state at the default one."""
        staked = bool(state.declared and state.declared[0].coins)
        throws = _throws_from(self._graph.at(phase, state))
        by_way: dict[str, list[ChaseThrow]] = {}
        for throw in throws:
            way = by_way.setdefault(throw.state.ways[0], [])
            way.append(chase_throw(self._course, throw, staked))
        return list(by_way.values()), throws[0].state


def _throws_from(position: Position) -> list[Position]:
    """Returns the throws that are reached by taking each way, and the default at other choices."""
    ask = position.ask
    if ask is None:
        return [position]
    default = ask.options[ask.default]
    ways = [option for option in ask.options if option.verb == "way" and option != default]
    tried = [default, *ways][:_MOST_WAYS]
    return [throw for option in tried for throw in _throws_from(position.after(option))]


def _shortlist(state: ChaseState, ask: Ask) -> list[Option]:
    """Returns the first few options of each verb, or only the one that ends a long stunt."""
    if NO_MORE in ask.options and len(state.declared[-1].tricks) >= _MOST_TRICKS:
        return [NO_MORE]
    seen: Counter[str] = Counter()
    kept = []
    for option in ask.options:
        seen[option.verb] += 1
        if seen[option.verb] <= _MOST_PER_VERB:
            kept.append(option)
    return kept
