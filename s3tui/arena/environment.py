"""Any scenario as a PettingZoo environment with two agents, `heroes` and `foes`."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from operator import index
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from msgspec import Struct
from msgspec.structs import fields

from s3tui.arena.turn_environment import GameEncoder, turn_environment
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import IllegalChoice
from s3tui.engine.stages import Option
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.play.seeds import derive, fresh_seed
from s3tui.systems import open_activity

__all__ = ["env"]

BUCKETS = 256
OPTION_FEATURES = 4
LIMIT = 2.0**16


def env(scenario: str, packs: Sequence[str | Path] = (), render_mode: str | None = None) -> Any:
    """The environment for a scenario or adventure, by ID."""
    library = Library([Path(pack) for pack in packs])
    library.warn_of_lost_patches()
    return turn_environment(ScenarioEncoder(library.find(scenario), render_mode))


class ScenarioEncoder(GameEncoder):
    """Encodes any one scenario by the fields of its state. An action is an option's index."""

    name = "s3tui_v0"
    feature_limit = LIMIT

    def __init__(self, scenario: Scenario, render_mode: str | None) -> None:
        super().__init__(render_mode)
        self._scenario = scenario
        self._graph = Graph(open_activity(scenario))
        self._seed = fresh_seed()
        activity = self._graph.activity
        self.action_count = 128 + 4 * len(activity.cast)
        layouts = files(__package__).joinpath("environment_fields.toml").read_text(encoding="utf-8")
        self._laid_out = known = set(tomllib.loads(layouts).get(scenario.system, "").split())
        opening = dict(_features(activity.start(), "state", known))
        names = (n for n in opening if known >= set(re.findall(r"\.([a-z]\w*)", n.split("=")[0])))
        self._slots = {name: slot for slot, name in enumerate(names)}
        self.feature_count = len(self._slots) + BUCKETS + OPTION_FEATURES * self.action_count

    def reset(self, seed: int | None) -> None:
        """Starts a new game, on a seed derived from the last one if none is given."""
        self._seed = derive(self._seed, "next") if seed is None else int(seed)
        self.game = Game(self._scenario, self._seed, graph=self._graph)
        self._advance()

    def act(self, action: int | None) -> None:
        """Plays the option at index `action`. Raises `IllegalChoice` if there is none."""
        options = self.listed_actions()
        if action is None or not 0 <= action < len(options):
            raise IllegalChoice(f"action {action} is masked: there are {len(options)}")
        self.game.choose(options[index(action)])
        self._advance()

    def observe(self, agent: Side) -> dict[str, Any]:
        """Returns the position as a vector, and a mask of the agent's legal actions."""
        position = self.game.position
        vector = np.zeros(self.feature_count, np.float32)
        mask = np.zeros(self.action_count, np.int8)
        features = _features(position.state, "state", self._laid_out)
        for name, value in (*features, (f"phase={position.phase}", 1.0), (f"agent={agent}", 1.0)):
            vector[self._slots.get(name, len(self._slots) + _code(name) % BUCKETS)] += value
        if position.ask and position.ask.side == agent:
            offered = position.ask.options[: self.action_count]
            table = vector[len(self._slots) + BUCKETS :].reshape(-1, OPTION_FEATURES)
            mask[: len(offered)] = 1
            for row, option in enumerate(offered):
                target = -1 if option.target is None else option.target
                table[row] = _code(option.verb), _code(option.what), target, option.count
        return {"observation": vector.clip(-LIMIT, LIMIT), "action_mask": mask}

    def info(self, agent: Side) -> dict[str, Any]:
        """Returns the kind, options and default of the agent's decision, if it has one."""
        ask = self.game.position.ask
        if ask is None or ask.side != agent:
            return {}
        return {"kind": ask.kind, "options": ask.options, "default": ask.default}

    def listed_actions(self) -> dict[int, Option]:
        """Returns the options of the current decision by action number."""
        ask = self.game.position.ask
        return dict(enumerate(ask.options)) if ask else {}

    def _advance(self) -> None:
        """Throws until a side must act or the game is over."""
        game = self.game
        while game.position.dice:
            game.throw()
        ask = game.position.ask
        self.side = ask.side if ask else None
        self.terminated = game.outcome is not None


def _features(value: object, name: str, laid_out: set[str]) -> Iterator[tuple[str, float]]:
    """Every number in a state under its path, and a 1 for each word or member of a set."""
    if isinstance(value, Struct):
        for field, default in _defaults(type(value)):
            # A newer field shows only once it is used, so older content looks as it always has.
            if field in laid_out or getattr(value, field) != default:
                yield from _features(getattr(value, field), f"{name}.{field}", laid_out)
    elif isinstance(value, tuple):
        for place, item in enumerate(value):
            yield from _features(item, f"{name}.{place}", laid_out)
    elif isinstance(value, frozenset):
        yield from ((f"{name}={member}", 1.0) for member in sorted(map(str, value)))
    elif isinstance(value, int | float):
        yield name, float(value)
    else:
        yield f"{name}={value}", 1.0


@cache
def _defaults(struct: type[Struct]) -> list[tuple[str, object]]:
    """Returns the name and default value of each field of a struct."""
    return [(field.name, field.default) for field in fields(struct)]


def _code(word: str) -> int:
    """The same small number for a word on every machine."""
    return crc32(word.encode()) % 2**16
