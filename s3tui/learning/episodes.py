"""The games behind an environment."""

from collections.abc import Mapping

import numpy as np

from s3tui.api.arguments import Packs, library_of, scenario_of, several
from s3tui.arena.environment import checked_mode, rendered
from s3tui.arena.games import MOST_DECISIONS
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput, IllegalChoice, OutOfPhase
from s3tui.engine.numbers import whole_number
from s3tui.learning.encoder import Encoded, encode
from s3tui.play.decision import Policy
from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from s3tui.systems.s3.combat.encoding.actions import ACTIONS
from s3tui.systems.s3.combat.encoding.observation import FEATURES
from s3tui.systems.s3.combat.field import Field


class Episodes:
    """One game at a time, which rests wherever an agent must act."""

    game: Game
    encoded: Encoded
    """The latest decision put to an agent. At the end, its mask is empty."""

    def __init__(
        self, fights: object, packs: Packs, max_steps: int, render_mode: str | None
    ) -> None:
        library = library_of(packs)
        self.graphs = [Graph(open_activity(scenario_of(each, library))) for each in several(fights)]
        if not self.graphs:
            raise BadInput("name at least one fight")
        for graph in self.graphs:
            if not isinstance(graph.activity, Field):
                fix = "`s3tui.arena.environment.env` takes any scenario"
                raise BadInput(f"`{graph.activity.scenario.id}` is not an S3 fight; {fix}")
        self.max_steps = whole_number(max_steps, 1, MOST_DECISIONS)
        self.render_mode = checked_mode(render_mode)
        self.side: Side | None = None
        """Who must act. Nobody, before the first game and at the end of each."""
        self.terminated = self.truncated = False

    def begin(self, rng: np.random.Generator, opponents: Mapping[Side, Policy]) -> None:
        graph = self.graphs[rng.integers(len(self.graphs))]
        self.game = Game(graph.activity.scenario, int(rng.integers(2**48)), graph=graph)
        self.opponents, self.steps = opponents, 0
        self.encoded = blank()
        self._advance()

    def act(self, action: object) -> None:
        if self.side is None:
            raise OutOfPhase("no game is in play; call `reset()`")
        place = np.asarray(action)
        option = self.encoded.options.get(place.item()) if place.size == 1 else None
        if option is None:
            raise IllegalChoice(f"action {action} is masked; choose one whose `action_mask` is 1")
        self.game.choose(option)
        self.steps += 1
        self._advance()

    def reward(self, side: Side) -> float:
        outcome = self.game.outcome
        score = outcome.score if outcome and self.terminated else 0.5
        return 2 * score - 1 if side == "heroes" else 1 - 2 * score

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        options = self.encoded.options.items()
        return rendered(self.game.position, [(n, option) for n, option in options if n])

    def _advance(self) -> None:
        game, encoded = self.game, None
        while not (game.outcome or encoded) and game.decisions < MOST_DECISIONS:
            if (decision := game.decision) is None:
                game.throw()
            elif opponent := self.opponents.get(decision.side):
                game.choose(opponent.choose(decision))
            elif encoded := encode(decision):
                self.encoded, self.side = encoded, decision.side
            else:
                game.choose(decision.default)  # in the chase that a flight has led to
        # Running out of rounds is a limit on time, and no verdict on the position.
        self.terminated = game.outcome is not None and game.outcome.ending != "round_limit"
        self.truncated = not self.terminated and (not encoded or self.steps >= self.max_steps)
        if self.terminated or self.truncated:
            self.encoded, self.side = (
                blank()._replace(observation=self.encoded.observation.copy()),
                None,
            )


def blank() -> Encoded:
    return Encoded(np.zeros(len(FEATURES), np.float32), np.zeros(len(ACTIONS), np.int8), {})
