"""The Gymnasium environment, in which one agent fights a policy."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from s3tui.arena.turn_environment import SIDES
from s3tui.engine.entries import Side, other
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.learning.episodes import FightEncoder
from s3tui.play.decision import Policy
from s3tui.play.policies import new_policy
from s3tui.systems.s3.combat.encoding.actions import ACTIONS

Vector = NDArray[np.float32]


class SoloEnvironment(gymnasium.Env[Vector, int]):
    """One side is the agent. A masked action counts as `default`, for trainers without masks."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, episodes: FightEncoder, opponent: object, side: Side | None) -> None:
        if side not in (None, *SIDES):
            raise BadInput(f"no side `{side}`; use `heroes`, `foes`, or None for either")
        new_policy(opponent)  # a bad one is better refused now
        self._episodes, self._opponent, self._sides = episodes, opponent, (side,) if side else SIDES
        self.render_mode = episodes.render_mode
        self.observation_space = episodes.observation_box()
        self.action_space: Any = spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Starts a fight against a new opponent, and returns the observation and info."""
        super().reset(seed=seed)

        def opponents() -> dict[Side, Policy]:
            self._side = self._sides[self.np_random.integers(len(self._sides))]
            return {other(self._side): new_policy(self._opponent)}

        self._episodes.begin(self.np_random, opponents)
        return self._episodes.encoded.observation.copy(), self._info(False)

    def step(self, action: int) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """Plays an action, or action 0 if it is masked, and returns Gymnasium's five values."""
        episodes = self._episodes
        if not self.action_space.contains(action):
            raise IllegalChoice(f"no action {action!r}; they run from 0 to {len(ACTIONS) - 1}")
        masked = episodes.side is not None and not episodes.encoded.mask[action]
        episodes.act(0 if masked else action)
        reward, ends = episodes.reward(self._side), (episodes.terminated, episodes.truncated)
        return episodes.encoded.observation.copy(), reward, *ends, self._info(masked)

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns the mask of legal actions. sb3-contrib looks for a method of this name."""
        return self._mask().astype(bool)

    def render(self) -> Any:
        """Returns the decision and its actions, or the ending, as text. None without a mode."""
        return self._episodes.render()

    def _mask(self) -> NDArray[np.int8]:
        """A copy of the mask, which the agent may edit.

        It allows `default` even after the last step, since a vector environment asks for one more
        action, which it ignores while it resets.
        """
        mask = self._episodes.encoded.mask.copy()
        mask[ACTIONS.index("default")] = 1
        return mask

    def _info(self, masked: bool) -> dict[str, Any]:
        """Returns a step's info: the mask, the scenario, the side, and `masked`."""
        return {
            "action_mask": self._mask(),
            "masked": masked,
            "scenario": self._episodes.game.scenario.id,
            "side": self._side,
        }
