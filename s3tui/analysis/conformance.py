"""The suite that every policy must pass: legal, repeatable, and ready for any decision."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from threading import Thread
from time import monotonic

from msgspec import Struct

from s3tui.analysis.asking import PolicyFault, ask_policy, new_player
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.stages import Option
from s3tui.play.decision import Policy
from s3tui.play.game import Game
from s3tui.play.policies import located
from s3tui.play.position import Graph, Position
from s3tui.play.seeds import stream
from s3tui.play.stalls import rules_time, stalled
from s3tui.systems import open_activity

SEARCHES = 3
"""Random games of each scenario that are searched for kinds of decision."""
EXAMPLES = 3
"""Of each kind of decision in each activity."""
SEATS: tuple[Side, ...] = ("heroes", "foes")


class ConformanceCheck(Struct, frozen=True):
    """The result of one check of a policy."""

    name: str
    passed: bool
    detail: str
    """What was tried, or the first thing that went wrong."""


class Suite:
    """The checks of one policy.

    Each returns a summary of what it tried, or raises `PolicyFault`.
    """

    def __init__(
        self, policy: Callable[[], Policy], scenarios: Sequence[Scenario], timeout: float
    ) -> None:
        self._policy = policy
        self._scenarios = scenarios
        self._timeout = timeout
        self._where = ""
        self._asked_at: float | None = None
        self._decided_at = monotonic()
        self._hung = False
        first_of_kind = {(s.system, s.kind): s for s in reversed(scenarios)}
        self._games = [(s, side) for s in reversed(first_of_kind.values()) for side in SEATS]
        self._choices: dict[int, list[Option]] = {}

    def run(self) -> list[ConformanceCheck]:
        """Checks that the policy is legal, repeatable and complete, and returns the results."""
        checks = {"legal": self._legal, "repeatable": self._repeatable, "complete": self._complete}
        return [self._watched(name, check) for name, check in checks.items()]

    def _legal(self) -> str:
        """Checks that the policy plays whole games with legal choices only."""
        for seed, (scenario, side) in enumerate(self._games):
            self._choices[seed] = self._play(scenario, side, seed)
        decisions = sum(map(len, self._choices.values()))
        return f"{decisions} decisions in {len(self._games)} whole games"

    def _repeatable(self) -> str:
        """Checks that the policy makes the same choices when a seed is played again."""
        for seed, (scenario, side) in enumerate(self._games):
            first = self._choices.get(seed) or self._play(scenario, side, seed)
            if self._play(scenario, side, seed) != first:
                raise PolicyFault("played one seed in two ways: draw only on `decision.rng`")
        return "the same seeds gave the same games"

    def _complete(self) -> str:
        """Checks that the policy answers examples of every kind of decision."""
        examples: dict[tuple[str, str], list[Position]] = {}
        for scenario in self._scenarios:
            self._where = scenario.id
            for position in _random_decisions(scenario):
                self._decided_at = monotonic()
                assert position.ask is not None
                found = examples.setdefault((position.activity.flow.name, position.ask.kind), [])
                if len(found) < EXAMPLES and all(position.graph is not p.graph for p in found):
                    found.append(position)
        for position in (position for found in examples.values() for position in found):
            self._where = position.activity.scenario.id
            # A saved game may be continued at any decision, by an instance that has seen nothing.
            self._ask(self._player(), position, stream(0, "policy"))
        activities = {activity for activity, _ in examples}
        return f"{len(examples)} kinds of decision in {len(activities)} activities"

    def _play(self, scenario: Scenario, side: Side, seed: int) -> list[Option]:
        """Plays one game with the policy on the given side, and returns the policy's choices."""
        self._where = scenario.id
        game, player, choices = Game(scenario, seed), self._player(), []
        while game.outcome is None:
            if (decision := game.decision) is None:
                game.throw()
            elif decision.side == side:
                choices.append(self._ask(player, game.position, decision.rng))
                game.choose(choices[-1])
            else:
                self._decided_at = monotonic()
                game.choose(decision.rng.choice(decision.options))
        return choices

    def _player(self) -> Policy:
        """Creates the policy's player, and notes the time so that a hang can be detected."""
        self._asked_at = monotonic()
        player = new_player(self._policy)
        self._decided_at = monotonic()
        self._asked_at = None
        return player

    def _ask(self, player: Policy, position: Position, rng: Random) -> Option:
        """Asks the player to choose, and notes the time so that a hang can be detected."""
        self._asked_at = monotonic()
        option = ask_policy(player, position, rng)
        self._decided_at = monotonic()
        self._asked_at = None
        if self._hung:
            raise PolicyFault("answered too late")
        return option

    def _watched(self, name: str, check: Callable[[], str]) -> ConformanceCheck:
        """Runs a check on a thread that can be left behind if the policy never answers."""
        if self._hung:
            return ConformanceCheck(name, False, "not tried, as an earlier check never ended")
        results: list[ConformanceCheck] = []

        def run() -> None:
            try:
                results.append(ConformanceCheck(name, True, check()))
            except PolicyFault as fault:
                results.append(ConformanceCheck(name, False, f"in `{self._where}` it {fault}"))
            except BaseException as error:
                results.append(
                    ConformanceCheck(name, False, f"`{self._where}` ended in {located(error)}")
                )

        self._asked_at, self._decided_at = None, monotonic()
        thread = Thread(target=run, daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(0.05)
            if (since := self._asked_at) and monotonic() - since > self._timeout:
                self._hung = True
                late = f"in `{self._where}` it took over {self._timeout:g} s on one decision"
                return ConformanceCheck(name, False, late)
            if not since and monotonic() - self._decided_at > rules_time(self._timeout):
                self._hung = True
                return ConformanceCheck(name, False, f"in `{self._where}` {stalled(self._timeout)}")
        return results[0]


def _random_decisions(scenario: Scenario) -> Iterator[Position]:
    """Yields every position with a decision in some random games of the scenario."""
    graph = Graph(open_activity(scenario))
    for seed in range(SEARCHES):
        game, rng = Game(scenario, seed, graph=graph), stream(seed, "search")
        while game.outcome is None:
            if ask := game.position.ask:
                yield game.position
                game.choose(rng.choice(ask.options))
            else:
                game.throw()
