"""Playing a plan's games, and ruling on policies that misbehave. This runs in a worker process."""

import random
from collections.abc import Callable
from functools import lru_cache
from time import monotonic
from typing import Any

from msgspec.structs import replace

from s3tui.arena.balance import facts_of
from s3tui.arena.heartbeat import (
    DECISIONS,
    GAME,
    SEAT,
    SINCE,
)
from s3tui.arena.plan import Plan
from s3tui.arena.results import (
    UNFINISHED,
    ArenaError,
    Batch,
    Result,
    forfeit,
    points_of,
    too_slow,
)
from s3tui.engine.entries import Side
from s3tui.engine.errors import IllegalChoice
from s3tui.engine.facts import ALL, FIRST_MOVE
from s3tui.packs.reading import read_scenario
from s3tui.play.decision import Policy
from s3tui.play.game import Game
from s3tui.play.policies import load_policy, located
from s3tui.play.position import Graph, offered
from s3tui.systems import open_activity

MEMORY = 220_000
"""A remembered step takes 250 to 400 bytes, and a process should stay under 150 MB."""
MOST_DECISIONS = 200_000
"""A game that a policy keeps going round in circles is called a draw here."""

Seated = tuple[Callable[[], Policy], Callable[[], Policy]]
"""The heroes' policy and the foes'."""
Swapped = tuple[Side, Graph]
"""A setup with the first move given to the other side, and which side that is."""


class GameRunner:
    def __init__(self, plan: Plan, heartbeat: Any, memory: int = MEMORY) -> None:
        self.plan = plan
        self.heartbeat = heartbeat
        self.memory = memory
        self.pairings = plan.pairings()
        self.policies = []
        for index, entrant in enumerate(plan.entrants):
            heartbeat[SEAT], heartbeat[SINCE] = index, monotonic()
            self.policies.append(load_policy(entrant.source))
        heartbeat[SINCE] = 0
        # A run finishes one setup before the next, so it need keep no other's graphs.
        self.graphs = lru_cache(maxsize=1)(self._graphs)

    def play(self, batch: Batch) -> list[Result]:
        plan, pairing = self.plan, self.pairings[batch.pairing]
        graph, swapped = self.graphs(pairing.setup)
        scenario = graph.activity.scenario
        results = []
        for index in range(batch.start, batch.stop):
            self.heartbeat[GAME] = index
            seed = plan.seed_of(pairing, index)
            heroes, foes = plan.seats(pairing, index)
            policies = self.policies[heroes], self.policies[foes]
            try:
                if batch.transcribe is not None:
                    result = self._transcribed(Game(scenario, seed), policies, batch.transcribe)
                elif plan.balance:
                    result = self._with_facts(Game(scenario, seed), policies, swapped)
                else:
                    result = self._in_bulk(graph, seed, policies)
            except Exception as error:
                where = f"game {plan.number(batch.pairing, index)} (seed {seed})"
                raise ArenaError(f"the rules failed in {where}: {located(error)}") from error
            results.append(result)
        return results

    def _graphs(self, setup: int) -> tuple[Graph, Swapped | None]:
        activity = open_activity(read_scenario(self.plan.setups[setup].data))
        graph = Graph(activity, self.memory)
        if self.plan.balance and (swapped := activity.other_side_first()):
            return graph, (swapped[0], Graph(open_activity(swapped[1]), self.memory))
        return graph, None

    def _in_bulk(self, graph: Graph, seed: int, policies: Seated) -> Result:
        result = self._play_out(Game(graph.activity.scenario, seed, graph=graph), policies)
        graph.review()
        return result

    def _transcribed(self, game: Game, policies: Seated, most: int) -> Result:
        result = self._play_out(game, policies, most)
        return replace(result, choices=[step.option for step in game.history if step.option])

    def _with_facts(self, game: Game, policies: Seated, swapped: Swapped | None) -> Result:
        result = self._play_out(game, policies)
        if game.outcome is None:
            return result
        facts = facts_of(game)
        if swapped and not (again := self._in_bulk(swapped[1], game.seed, policies)).error:
            lead = result.points - again.points
            facts[FIRST_MOVE.key] = {ALL: (2 + (lead if swapped[0] == "foes" else -lead), 4)}
        return replace(result, facts=facts)

    def _play_out(self, game: Game, policies: Seated, most: int | None = None) -> Result:
        most = MOST_DECISIONS if most is None else most
        heartbeat, timeout = self.heartbeat, self.plan.timeout
        random.seed(game.seed)  # for policies that use it instead of their own stream
        choosers = []
        heartbeat[DECISIONS] = 0
        for seat, policy in enumerate(policies):
            heartbeat[SEAT], heartbeat[SINCE] = seat, monotonic()
            try:
                choosers.append(policy().choose)
            except BaseException as error:
                return forfeit(seat, 0, f"could not be created: {located(error)}")
            finally:
                heartbeat[SINCE] = 0
        while (outcome := game.position.outcome) is None:
            decision = game.decision
            if decision is None:
                game.throw()
                continue
            heartbeat[DECISIONS] = taken = game.decisions
            if taken >= most:
                return Result(1, UNFINISHED, 0, taken)
            heartbeat[SEAT] = seat = decision.side == "foes"
            heartbeat[SINCE] = since = monotonic()
            try:
                option = choosers[seat](decision)
            except BaseException as error:
                return forfeit(seat, taken, located(error))
            finally:
                heartbeat[SINCE] = 0
            if monotonic() - since > timeout:
                return forfeit(seat, taken, too_slow(timeout))
            try:
                option = offered(decision.position, option)
            except IllegalChoice as error:
                return forfeit(seat, taken, str(error))
            game.choose(option)
        return Result(points_of(outcome.score), outcome.ending, outcome.rounds, game.decisions)
