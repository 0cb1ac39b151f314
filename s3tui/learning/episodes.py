"""The encoder of the `fight_v1` environments, which draws an S3 fight for each episode."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from s3tui.api.arguments import Packs, library_of, scenario_of, several
from s3tui.arena.games import MOST_DECISIONS
from s3tui.arena.turn_environment import SIDES, GameEncoder
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput, IllegalChoice, OutOfPhase
from s3tui.engine.numbers import whole_number
from s3tui.engine.stages import Option
from s3tui.learning.encoder import Encoded, encode
from s3tui.play.decision import Policy
from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from s3tui.systems.s3.combat.encoding.actions import ACTIONS
from s3tui.systems.s3.combat.encoding.observation import FEATURES
from s3tui.systems.s3.combat.field import Field

MOST_REDRAWS = 200


class FightEncoder(GameEncoder):
    """Encodes every S3 fight alike. An agent that waits sees what it saw last, with no actions."""

    name = "s3tui_fight_v1"
    action_count = len(ACTIONS)
    feature_count = len(FEATURES)
    feature_limit = 1
    encoded: Encoded
    """The latest decision put to an agent. At the end, its mask is empty."""

    def __init__(
        self, fights: object, packs: Packs, max_steps: int, render_mode: str | None
    ) -> None:
        super().__init__(render_mode)
        library = library_of(packs)
        self.graphs = [Graph(open_activity(scenario_of(each, library))) for each in several(fights)]
        if not self.graphs:
            raise BadInput("name at least one fight")
        for graph in self.graphs:
            if not isinstance(graph.activity, Field):
                fix = "`s3tui.arena.environment.env` takes any scenario"
                raise BadInput(f"`{graph.activity.scenario.id}` is not an S3 fight; {fix}")
        self.max_steps = whole_number(max_steps, 1, MOST_DECISIONS)
        self._rng = np.random.default_rng()

    def reset(self, seed: int | None) -> None:
        """Starts a new fight with agents on both sides, reseeding first if given a seed."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.begin(self._rng, dict)

    def begin(
        self, rng: np.random.Generator, opponents: Callable[[], Mapping[Side, Policy]]
    ) -> None:
        """Draws games until an agent has a choice in one. `opponents` gives each its policies."""
        for _ in range(MOST_REDRAWS):
            self._draw_game(rng, opponents())
            if self.side:
                return
        raise BadInput(
            "these fights end before the agent has a choice; give it another side or fight"
        )

    def _draw_game(self, rng: np.random.Generator, opponents: Mapping[Side, Policy]) -> None:
        """Starts one of the fights at random, and plays up to an agent's first decision."""
        graph = self.graphs[rng.integers(len(self.graphs))]
        self.game = Game(graph.activity.scenario, int(rng.integers(2**48)), graph=graph)
        self.opponents, self.steps = opponents, 0
        self.encoded = blank()
        self._last_seen = dict.fromkeys(SIDES, self.encoded.observation)
        self._advance()

    def act(self, action: object) -> None:
        """Plays the option with this action number. Raises `IllegalChoice` if it is masked."""
        if self.side is None:
            raise OutOfPhase("no game is in play; call `reset()`")
        place = np.asarray(action)
        option = self.encoded.options.get(place.item()) if place.size == 1 else None
        if option is None:
            raise IllegalChoice(f"action {action} is masked; choose one whose `action_mask` is 1")
        self.game.choose(option)
        self.steps += 1
        self._advance()

    def observe(self, agent: Side) -> dict[str, Any]:
        """Returns the agent's latest observation, with a blank mask unless it is to act."""
        mask = self.encoded.mask.copy() if agent == self.side else blank().mask
        return {"observation": self._last_seen[agent].copy(), "action_mask": mask}

    def info(self, agent: Side) -> dict[str, Any]:
        """Returns the ID of the episode's scenario, under the key `scenario`."""
        return {"scenario": self.game.scenario.id}

    def listed_actions(self) -> dict[int, Option]:
        """Returns the legal options by action number, without action 0, the default."""
        # The first action only repeats whichever other one is the default.
        return {number: option for number, option in self.encoded.options.items() if number}

    def _advance(self) -> None:
        """Plays throws and opponents' choices until an agent must decide or the episode ends."""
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
        elif self.side:
            self._last_seen[self.side] = self.encoded.observation


def blank() -> Encoded:
    """Returns an encoding of all zeros, in which no action is legal."""
    return Encoded(np.zeros(len(FEATURES), np.float32), np.zeros(len(ACTIONS), np.int8), {})
