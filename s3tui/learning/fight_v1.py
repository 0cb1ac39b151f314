"""Every S3 fight under one observation and one list of actions. See docs/authors/learning.md."""

from collections.abc import Callable, Iterable
from typing import Any

from s3tui.api.arguments import Packs
from s3tui.arena.turn_environment import turn_environment
from s3tui.engine.entries import Scenario, Side
from s3tui.learning.encoder import encode
from s3tui.learning.environments import SoloEnvironment
from s3tui.learning.episodes import FightEncoder
from s3tui.play.decision import Policy
from s3tui.systems.s3.combat.encoding.actions import ACTIONS
from s3tui.systems.s3.combat.encoding.observation import FEATURES

__all__ = ["ACTIONS", "FEATURES", "encode", "env", "gym_env"]

Fights = Scenario | str | Iterable[Scenario | str]


def env(
    fights: Fights, *, packs: Packs = (), max_steps: int = 1000, render_mode: str | None = None
) -> Any:
    """A PettingZoo environment whose agents are `heroes` and `foes`. Each reset draws a fight."""
    return turn_environment(FightEncoder(fights, packs, max_steps, render_mode))


def gym_env(
    fights: Fights,
    opponent: str | Callable[[], Policy] = "steady",
    *,
    side: Side | None = None,
    packs: Packs = (),
    max_steps: int = 1000,
    render_mode: str | None = None,
) -> SoloEnvironment:
    """A Gymnasium environment. Each reset draws a fight, and a side unless one is given."""
    return SoloEnvironment(FightEncoder(fights, packs, max_steps, render_mode), opponent, side)
