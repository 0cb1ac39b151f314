"""Any scenario as a PettingZoo environment with two agents, `heroes` and `foes`."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, ClassVar
from zlib import crc32

from msgspec import Struct
from msgspec.structs import fields

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput, IllegalChoice
from s3tui.engine.stages import Option
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.position import Graph, Position
from s3tui.play.seeds import derive, fresh_seed
from s3tui.systems import open_activity

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError("the environment needs PettingZoo: pip install pettingzoo") from error

__all__ = ["env"]

BUCKETS = 256
OPTION_FEATURES = 4
LIMIT = 2.0**16


def env(scenario: str, packs: Sequence[str | Path] = (), render_mode: str | None = None) -> Any:
    """The environment for a scenario or adventure, by ID."""
    library = Library([Path(pack) for pack in packs])
    library.warn_of_lost_patches()
    return OrderEnforcingWrapper(Environment(library.find(scenario), render_mode))


class Environment(AECEnv):  # type: ignore[misc]
    """An action is an index into the decision's options. Coins are thrown between steps."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "s3tui_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, scenario: Scenario, render_mode: str | None = None) -> None:
        super().__init__()
        self.scenario, self.render_mode = scenario, checked_mode(render_mode)
        self.possible_agents = ["heroes", "foes"]
        self._graph = Graph(open_activity(scenario))
        self._seed = fresh_seed()
        activity = self._graph.activity
        self._actions = 128 + 4 * len(activity.cast)
        layouts = files(__package__).joinpath("environment_fields.toml").read_text(encoding="utf-8")
        self._laid_out = known = set(tomllib.loads(layouts).get(scenario.system, "").split())
        opening = dict(_features(activity.start(), "state", known))
        names = (n for n in opening if known >= set(re.findall(r"\.([a-z]\w*)", n.split("=")[0])))
        self._slots = {name: slot for slot, name in enumerate(names)}
        self._size = len(self._slots) + BUCKETS + OPTION_FEATURES * self._actions
        self.action_spaces = {a: spaces.Discrete(self._actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LIMIT, LIMIT, (self._size,), np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._seed = derive(self._seed, "next") if seed is None else int(seed)
        self._game = Game(self.scenario, self._seed, graph=self._graph)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._advance()

    def step(self, action: int | None) -> None:
        decision = self._game.decision
        if decision is None:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(decision.options):
            raise IllegalChoice(f"action {action} is masked: there are {len(decision.options)}")
        self._game.choose(decision.options[action])
        self._advance()

    def observe(self, agent: str) -> dict[str, Any]:
        position = self._game.position
        vector, mask = np.zeros(self._size, np.float32), np.zeros(self._actions, np.int8)
        features = _features(position.state, "state", self._laid_out)
        for name, value in (*features, (f"phase={position.phase}", 1.0), (f"agent={agent}", 1.0)):
            vector[self._slots.get(name, len(self._slots) + _code(name) % BUCKETS)] += value
        if position.ask and position.ask.side == agent:
            offered = position.ask.options[: self._actions]
            table = vector[len(self._slots) + BUCKETS :].reshape(-1, OPTION_FEATURES)
            mask[: len(offered)] = 1
            for row, option in enumerate(offered):
                target = -1 if option.target is None else option.target
                table[row] = _code(option.verb), _code(option.what), target, option.count
        return {"observation": vector.clip(-LIMIT, LIMIT), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        position = self._game.position
        return rendered(position, enumerate(position.ask.options if position.ask else ()))

    def close(self) -> None:
        """There is nothing to release."""

    def _advance(self) -> None:
        game = self._game
        while game.position.dice:
            game.throw()
        ask, outcome = game.position.ask, game.outcome
        reward = 2 * outcome.score - 1 if outcome else 0.0
        self.rewards = {"heroes": reward, "foes": -reward}
        self.terminations = dict.fromkeys(self.agents, outcome is not None)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if ask:
            self.agent_selection = ask.side
            self.infos[ask.side] = {
                "kind": ask.kind,
                "options": ask.options,
                "default": ask.default,
            }
        self._accumulate_rewards()


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise BadInput(f"no render mode `{render_mode}`; use `ansi`")
    return render_mode


def rendered(position: Position, actions: Iterable[tuple[int, Option]]) -> str:
    activity, state, ask = position.activity, position.state, position.ask
    if ask is None:
        return activity.epilogue(position.outcome) if position.outcome else ""
    labels = (f"{n:>3} {activity.label(state, ask, o)}" for n, o in actions)
    return "\n".join([f"{ask.side}: {activity.prompt(state, ask)}", *labels])


def _features(value: object, name: str, laid_out: set[str]) -> Iterator[tuple[str, float]]:
    """Every number in a state under its path, and a 1 for each word or member of a set."""
    if isinstance(value, Struct):
        for field, default in _defaults(type(value)):
            # A newer field shows only once it is used, so older content looks as it always has.
            if field in laid_out or getattr(value, field) != default:
                yield from _features(getattr(value, field), f"{name}.{field}", laid_out)
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _features(item, f"{name}.{index}", laid_out)
    elif isinstance(value, frozenset):
        yield from ((f"{name}={member}", 1.0) for member in sorted(map(str, value)))
    elif isinstance(value, int | float):
        yield name, float(value)
    else:
        yield f"{name}={value}", 1.0


@cache
def _defaults(struct: type[Struct]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(struct)]


def _code(word: str) -> int:
    """The same small number for a word on every machine."""
    return crc32(word.encode()) % 2**16
