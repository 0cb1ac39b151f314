"""The PettingZoo environment. An encoder decides which games it plays and what its agents see."""

from abc import ABC, abstractmethod
from typing import Any

from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Option
from s3tui.play.game import Game

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError("the environment needs PettingZoo: pip install pettingzoo") from error

SIDES: tuple[Side, Side] = ("heroes", "foes")


class GameEncoder(ABC):
    """Plays one game at a time, and turns its decisions into arrays and numbered actions."""

    name: str
    """The environment's name and version."""
    game: Game
    action_count: int
    feature_count: int
    feature_limit: float
    """Every number in an observation lies between this and its negative."""

    def __init__(self, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise BadInput(f"no render mode `{render_mode}`; use `ansi`")
        self.render_mode = render_mode
        self.side: Side | None = None
        """The side that must act. None before the first game, and at the end of each."""
        self.terminated = self.truncated = False

    @abstractmethod
    def reset(self, seed: int | None) -> None:
        """Starts a game in which both sides are agents, and plays up to their first decision."""

    @abstractmethod
    def act(self, action: Any) -> None:
        """Takes a numbered action and plays up to the next decision, or raises `IllegalChoice`."""

    @abstractmethod
    def observe(self, agent: Side) -> dict[str, Any]:
        """Returns the agent's `observation` and `action_mask`."""

    @abstractmethod
    def info(self, agent: Side) -> dict[str, Any]:
        """Returns the extra facts that the agent is given beside its observation."""

    @abstractmethod
    def listed_actions(self) -> dict[int, Option]:
        """Returns the legal actions that `render` lists, by number."""

    def observation_box(self) -> Any:
        """Returns a new Gymnasium space for the `observation` array."""
        limit = self.feature_limit
        return spaces.Box(-limit, limit, (self.feature_count,), np.float32)

    def reward(self, side: Side) -> float:
        """Returns 1 if the side has won, -1 if it has lost, and 0 for a draw or a game in play."""
        outcome = self.game.outcome
        score = outcome.score if outcome and self.terminated else 0.5
        return 2 * score - 1 if side == "heroes" else 1 - 2 * score

    def render(self) -> str | None:
        """Returns the decision and its actions, or the ending, as text. None without a mode."""
        if self.render_mode is None:
            return None
        position = self.game.position
        activity, state, ask = position.activity, position.state, position.ask
        if ask is None:
            return activity.presenter.epilogue(position.outcome) if position.outcome else ""
        lines = [f"{ask.side}: {activity.presenter.prompt(state, ask)}"]
        for number, option in self.listed_actions().items():
            lines.append(f"{number:>3} {activity.presenter.label(state, ask, option)}")
        return "\n".join(lines)


def turn_environment(encoder: GameEncoder) -> Any:
    """Returns the encoder's environment, wrapped so that calls out of order are refused."""
    return OrderEnforcingWrapper(TurnEnvironment(encoder))


class TurnEnvironment(AECEnv):  # type: ignore[misc]
    """An environment whose two agents are the sides. Coins are thrown between their steps."""

    def __init__(self, encoder: GameEncoder) -> None:
        super().__init__()
        self._encoder = encoder
        self.metadata = {"name": encoder.name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode, self.possible_agents = encoder.render_mode, list(SIDES)
        self.action_spaces = {side: spaces.Discrete(encoder.action_count) for side in SIDES}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=encoder.observation_box(),
                action_mask=spaces.Box(0, 1, (encoder.action_count,), np.int8),
            )
            for side in SIDES
        }

    @property
    def scenario(self) -> Scenario:
        """The scenario of the game that the last `reset` started."""
        return self._encoder.game.scenario

    def observation_space(self, agent: Side) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new episode with both agents, and clears their rewards."""
        self._encoder.reset(seed)
        self.agents = list(SIDES)
        self.agent_selection = SIDES[0]
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self._publish()

    def step(self, action: int | None) -> None:
        """Plays the selected agent's action, or removes that agent if the game is over."""
        if self._encoder.side is None:
            self._was_dead_step(action)
        else:
            self._encoder.act(action)
            self._publish()

    def observe(self, agent: Side) -> dict[str, Any]:
        """Returns the encoder's observation and action mask for an agent."""
        return self._encoder.observe(agent)

    def render(self) -> str | None:
        """Returns the decision and its actions, or the ending, as text. None without a mode."""
        return self._encoder.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _publish(self) -> None:
        """Copies the game's standing into the attributes that PettingZoo reads."""
        encoder = self._encoder
        if encoder.side:
            self.agent_selection = encoder.side
        self.rewards = {side: encoder.reward(side) for side in SIDES}
        self.terminations = dict.fromkeys(SIDES, encoder.terminated)
        self.truncations = dict.fromkeys(SIDES, encoder.truncated)
        self.infos = {side: encoder.info(side) for side in SIDES}
        self._accumulate_rewards()
