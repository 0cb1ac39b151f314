"""Playing a plan's games, and ruling on policies that misbehave. This runs in a worker process."""

import gc
import pickle
import random
from collections.abc import Callable
from time import monotonic
from traceback import format_exception
from typing import Any

from msgspec.structs import replace

from s3tui.analysis.judge import EstimatorFinder, luck_estimators
from s3tui.analysis.luck import meter_for
from s3tui.arena.balance import circumstances, count_facts, facts_in
from s3tui.arena.heartbeat import (
    DECISIONS,
    GAME,
    LUCK,
    SEAT,
    SINCE,
    THROWS,
)
from s3tui.arena.plan import Plan
from s3tui.arena.results import (
    UNFINISHED,
    ArenaError,
    Batch,
    Classes,
    GameResult,
    forfeit,
    points_of,
    too_slow,
    with_luck,
)
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.engine.facts import ALL, FIRST_MOVE
from s3tui.engine.text import printable
from s3tui.packs.reading import read_scenario
from s3tui.play.arguments import literal, with_arguments
from s3tui.play.decision import Policy, decision_at, reason_given
from s3tui.play.game import Game
from s3tui.play.policies import load_policy, located
from s3tui.play.position import Graph, offered
from s3tui.systems import open_activity

MEMORY = 220_000
"""The most steps that a worker's graph remembers.

Each takes 250 to 400 bytes, and a process should stay under 150 MB.
"""
MOST_DECISIONS = 200_000
"""A game that a policy keeps going round in circles is called a draw here."""

Seated = tuple[Callable[[], Policy], Callable[[], Policy]]
"""The heroes' policy and the foes'."""
Swapped = tuple[Side, Graph]
"""A setup with the first move given to the other side, and which side that is."""


def collect_seldom() -> None:
    """Makes garbage collection rare, in a process that does nothing but play games.

    The collector would otherwise walk all the remembered steps over and over.
    """
    gc.freeze()
    # Young objects are cheap to look at, since they are still in the processor's cache.
    gc.set_threshold(1000, 2000, 2)


class GameRunner:
    """Plays batches of a plan's games, and shows what it is doing in `heartbeat`."""

    def __init__(
        self, plan: Plan, heartbeat: Any, memory: int = MEMORY, classes: Classes | None = None
    ) -> None:
        self.plan = plan
        self.heartbeat = heartbeat
        self.memory = memory
        self.pairings = plan.pairings()
        self.policies: list[list[Callable[[], Policy]]] = []
        """Each entrant's, for each setup."""
        for index, entrant in enumerate(plan.entrants):
            heartbeat[SEAT], heartbeat[SINCE] = index, monotonic()
            pickled = (classes or {}).get(entrant.source)
            given = _unpickled(entrant.name, pickled) if pickled else None
            self.policies.append(policies_of(plan, index, given))
        heartbeat[SINCE] = 0
        self.find_estimator: EstimatorFinder | None = (
            luck_estimators() if plan.adjust_luck else None
        )
        """The source of the estimates of luck, if the plan adjusts for it."""
        self._kept: tuple[int, Graph, Swapped | None] | None = None

    def play(self, batch: Batch) -> list[GameResult]:
        """The result of each game in a batch. Raises `ArenaError` if the rules fail."""
        plan, pairing = self.plan, self.pairings[batch.pairing]
        graph, swapped = self.graphs(pairing.setup)
        scenario = graph.activity.scenario
        results = []
        for index in range(batch.start, batch.stop):
            if plan.adjust_luck:
                self.heartbeat[LUCK] = self.heartbeat[THROWS] = 0
            self.heartbeat[GAME] = index
            seed = plan.seed_of(pairing, index)
            heroes, foes = plan.seats(pairing, index)
            policies = self.policies[heroes][pairing.setup], self.policies[foes][pairing.setup]
            try:
                if batch.transcribe is not None:
                    result = self._play_with_choices(
                        Game(scenario, seed), policies, batch.transcribe
                    )
                elif plan.balance:
                    result = self._play_with_facts(Game(scenario, seed), policies, swapped)
                else:
                    result = self._play_on_graph(graph, seed, policies, scored=True)
            except Exception as error:
                where = f"game {plan.number(batch.pairing, index)} (seed {seed})"
                raise ArenaError(f"the rules failed in {where}: {located(error)}") from error
            results.append(with_luck(result, self.heartbeat) if plan.adjust_luck else result)
        return results

    def graphs(self, setup: int) -> tuple[Graph, Swapped | None]:
        """A setup's graph and, for a balance report, its graph with the other side first.

        Only the latest setup's graphs are kept, since a run finishes one before the next.
        """
        if self._kept and self._kept[0] != setup:
            (_, graph, swapped), self._kept = self._kept, None
            # Their positions and caches refer to them, and would wait for the collector.
            graph.forget()
            graph.activity.caches.clear()
            if swapped:
                swapped[1].forget()
        self._kept = self._kept or (setup, *self._new_graphs(setup))
        return self._kept[1:]

    def _new_graphs(self, setup: int) -> tuple[Graph, Swapped | None]:
        """Returns a setup's graph and, in a balance run, one with the other side first."""
        activity = open_activity(read_scenario(self.plan.setups[setup].data))
        graph = Graph(activity, self.memory)
        if self.plan.balance and (swapped := activity.other_side_first()):
            return graph, (swapped[0], Graph(open_activity(swapped[1]), self.memory))
        return graph, None

    def _play_on_graph(
        self, graph: Graph, seed: int, policies: Seated, scored: bool = False
    ) -> GameResult:
        """Plays one game the quickest way: on a shared graph, and with no history."""
        game = Game(graph.activity.scenario, seed, graph=graph)
        result = self._play_out(game, policies, scored=scored)
        graph.review()
        return result

    def _play_with_choices(self, game: Game, policies: Seated, most: int) -> GameResult:
        """Plays at most `most` decisions of a game, and adds the choices to the result."""
        result = self._play_out(game, policies, most)
        return replace(result, choices=[(s.option, s.reason) for s in game.history if s.option])

    def _play_with_facts(self, game: Game, policies: Seated, swapped: Swapped | None) -> GameResult:
        """Plays a game, and adds its facts for the balance report to the result.

        Some facts need the same seed to be played again, such as with the other side first.
        """
        result = self._play_out(game, policies, scored=True)
        if game.outcome is None:
            return result
        found = list(facts_in(game))
        facts = count_facts(found)
        if swapped and not (again := self._play_on_graph(swapped[1], game.seed, policies)).error:
            lead = result.points - again.points
            facts[FIRST_MOVE.key] = {ALL: (2 + (lead if swapped[0] == "foes" else -lead), 4)}
        if experiment := game.position.activity.experiment():
            topic, trial = experiment[0].key, Game(experiment[1], game.seed)
            if not self._play_out(trial, policies).error and trial.outcome:
                facts[topic] = count_facts(facts_in(trial)).get(topic, {})
        return replace(result, facts=facts, circumstances=circumstances(found))

    def _play_out(
        self, game: Game, policies: Seated, most: int | None = None, scored: bool = False
    ) -> GameResult:
        """Plays a game to its end, or calls it a draw after `most` decisions.

        A policy forfeits if it raises, is too slow, or chooses what is not on offer. Luck is
        measured only in a `scored` game, which is one that counts toward the run's scores.
        """
        most = MOST_DECISIONS if most is None else most
        heartbeat, timeout = self.heartbeat, self.plan.timeout
        random.seed(game.seed)  # for policies that use it instead of their own stream
        find_estimator = self.find_estimator if scored else None
        choosers = []
        heartbeat[DECISIONS] = 0
        for seat, policy in enumerate(policies):
            heartbeat[SEAT], heartbeat[SINCE] = seat, monotonic()
            try:
                choosers.append(policy().choose)
            except BaseException as error:
                return forfeit(
                    seat, 0, f"could not be created: {located(error)}", _traceback(error)
                )
            finally:
                heartbeat[SINCE] = 0
        while (outcome := game.position.outcome) is None:
            ask = game.position.ask
            if ask is None:
                if find_estimator:
                    self._throw_with_luck(game, find_estimator)
                else:
                    game.throw()
                continue
            heartbeat[DECISIONS] = taken = game.decisions
            if taken >= most:
                return GameResult(1, UNFINISHED, 0, taken)
            decision = decision_at(game.position, ask, game.streams[ask.side])
            heartbeat[SEAT] = seat = 1 if ask.side == "foes" else 0
            heartbeat[SINCE] = since = monotonic()
            try:
                option = choosers[seat](decision)
            except BaseException as error:
                return forfeit(seat, taken, located(error), _traceback(error))
            finally:
                heartbeat[SINCE] = 0
            if monotonic() - since > timeout:
                return forfeit(seat, taken, too_slow(timeout))
            try:
                # A graph's memory looks an option up unchecked, and a policy may return anything.
                option = offered(game.position, option)
            except IllegalChoice as error:
                return forfeit(seat, taken, str(error))
            game.choose(option, reason_given(decision) if game.history else "")
        return GameResult(points_of(outcome.score), outcome.ending, outcome.rounds, game.decisions)

    def _throw_with_luck(self, game: Game, find_estimator: EstimatorFinder) -> None:
        """Throws the game's dice, and adds their luck to the heartbeat, which outlives a crash."""
        throw, meter = game.position, meter_for(game, find_estimator)
        landed = game.throw()
        if meter and (luck := meter.luck(throw, landed)) is not None:
            self.heartbeat[LUCK] += luck
            self.heartbeat[THROWS] += 1


def policies_of(
    plan: Plan, seat: int, given: Callable[[], Policy] | None
) -> list[Callable[[], Policy]]:
    """An entrant's policy with each setup's arguments. It is loaded unless it is `given`."""
    entrant = plan.entrants[seat]
    policy = given or load_policy(entrant.source)
    settings = (plan.arguments(setup, seat) for setup in range(len(plan.setups)))
    arguments = ({key: literal(text) for key, text in own.items()} for own in settings)
    return [with_arguments(entrant.name, policy, own) for own in arguments]


def _unpickled(name: str, pickled: bytes) -> Callable[[], Policy]:
    """Returns the policy factory in a pickle. Raises `BadInput` if it cannot be loaded."""
    try:
        policy: Callable[[], Policy] = pickle.loads(pickled)
    except Exception as error:
        raise BadInput(f"policy `{name}` failed to load: {located(error)}") from error
    return policy


def _traceback(error: BaseException) -> str:
    """An error's traceback as printable text, starting at the policy's own frame."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    lines = "".join(format_exception(type(error), error, frames)).splitlines()
    return "\n".join(printable(line[:1000]) for line in lines)
