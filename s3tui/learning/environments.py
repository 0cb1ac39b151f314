"""Episodes behind the interfaces of PettingZoo and Gymnasium."""

from collections.abc import Callable
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from s3tui.engine.entries import Side, other
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.learning.episodes import Episodes, blank
from s3tui.play.decision import Policy
from s3tui.play.policies import new_policy
from s3tui.systems.s3.combat.encoding.actions import ACTIONS
from s3tui.systems.s3.combat.encoding.observation import FEATURES

SIDES: tuple[Side, Side] = ("heroes", "foes")
MOST_REDRAWS = 200
Vector = NDArray[np.float32]


def _vectors() -> Any:
    return spaces.Box(-1, 1, (len(FEATURES),), np.float32)


def _begin(
    episodes: Episodes, rng: np.random.Generator, opponents: Callable[[], dict[Side, Policy]]
) -> None:
    """A game that ends before an agent can act has nothing to teach, so another is drawn."""
    for _ in range(MOST_REDRAWS):
        episodes.begin(rng, opponents())
        if episodes.side:
            return
    raise BadInput("these fights end before the agent has a choice; give it another side or fight")


class TurnEnvironment(AECEnv):  # type: ignore[misc]
    """Both sides are agents. The one that waits sees what it saw last, with an empty mask."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "s3tui_fight_v1",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, episodes: Episodes) -> None:
        super().__init__()
        self._episodes, self._rng = episodes, np.random.default_rng()
        self.render_mode, self.possible_agents = episodes.render_mode, list(SIDES)
        self.action_spaces = {side: spaces.Discrete(len(ACTIONS)) for side in SIDES}
        self.observation_spaces = {
            side: spaces.Dict(
                observation=_vectors(), action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8)
            )
            for side in SIDES
        }

    def observation_space(self, agent: Side) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Side) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        _begin(self._episodes, self._rng, dict)
        self.agents = list(SIDES)
        self._seen = dict.fromkeys(SIDES, blank().observation)
        self._cumulative_rewards = dict.fromkeys(SIDES, 0.0)
        self._publish()

    def step(self, action: int | None) -> None:
        if self._episodes.side is None:
            self._was_dead_step(action)
        else:
            self._episodes.act(action)
            self._publish()

    def observe(self, agent: Side) -> dict[str, Any]:
        episodes = self._episodes
        mask = episodes.encoded.mask * (agent == episodes.side)
        return {"observation": self._seen[agent].copy(), "action_mask": mask}

    def render(self) -> str | None:
        return self._episodes.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _publish(self) -> None:
        episodes = self._episodes
        if episodes.side:
            self.agent_selection = episodes.side
            self._seen[episodes.side] = episodes.encoded.observation
        self.rewards = {side: episodes.reward(side) for side in SIDES}
        self.terminations = dict.fromkeys(SIDES, episodes.terminated)
        self.truncations = dict.fromkeys(SIDES, episodes.truncated)
        self.infos = {side: {"scenario": episodes.game.scenario.id} for side in SIDES}
        self._accumulate_rewards()


class SoloEnvironment(gymnasium.Env[Vector, int]):
    """One side is the agent. A masked action counts as `default`, for trainers without masks."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(self, episodes: Episodes, opponent: object, side: Side | None) -> None:
        if side not in (None, *SIDES):
            raise BadInput(f"no side `{side}`; use `heroes`, `foes`, or None for either")
        new_policy(opponent)  # a bad one is better refused now
        self._episodes, self._opponent, self._sides = episodes, opponent, (side,) if side else SIDES
        self.render_mode = episodes.render_mode
        self.observation_space = _vectors()
        self.action_space: Any = spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)

        def opponents() -> dict[Side, Policy]:
            self._side = self._sides[self.np_random.integers(len(self._sides))]
            return {other(self._side): new_policy(self._opponent)}

        _begin(self._episodes, self.np_random, opponents)
        return self._episodes.encoded.observation.copy(), self._info(False)

    def step(self, action: int) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if not self.action_space.contains(action):
            raise IllegalChoice(f"no action {action!r}; they run from 0 to {len(ACTIONS) - 1}")
        masked = episodes.side is not None and not episodes.encoded.mask[action]
        episodes.act(0 if masked else action)
        reward, ends = episodes.reward(self._side), (episodes.terminated, episodes.truncated)
        return episodes.encoded.observation.copy(), reward, *ends, self._info(masked)

    def action_masks(self) -> NDArray[np.bool_]:
        """The name that sb3-contrib looks for."""
        return self._mask().astype(bool)

    def render(self) -> Any:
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
        return {
            "action_mask": self._mask(),
            "masked": masked,
            "scenario": self._episodes.game.scenario.id,
            "side": self._side,
        }
