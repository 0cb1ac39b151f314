"""Silk, Steam, and Steel in the terminal. What is exported here is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from s3tui_ai.lookahead import Lookahead, estimate, instinct

    from s3tui.api.game import Game, load
    from s3tui.api.match import match
    from s3tui.arena.results import ArenaError
    from s3tui.engine.errors import BadInput, IllegalChoice, OutOfPhase
    from s3tui.engine.stages import Option
    from s3tui.engine.view import View
    from s3tui.play.decision import Decision, Policy
    from s3tui.play.odds import Odds
    from s3tui.play.position import Position
    from s3tui.systems.s3.temperament import Temperament

__all__ = [
    "ArenaError",
    "BadInput",
    "Decision",
    "Game",
    "IllegalChoice",
    "Lookahead",
    "Odds",
    "Option",
    "OutOfPhase",
    "Policy",
    "Position",
    "Temperament",
    "View",
    "estimate",
    "instinct",
    "load",
    "match",
]

_HOMES = {
    "ArenaError": "s3tui.arena.results",
    "BadInput": "s3tui.engine.errors",
    "Decision": "s3tui.play.decision",
    "Game": "s3tui.api.game",
    "IllegalChoice": "s3tui.engine.errors",
    "Lookahead": "s3tui_ai.lookahead",
    "Odds": "s3tui.play.odds",
    "Option": "s3tui.engine.stages",
    "OutOfPhase": "s3tui.engine.errors",
    "Policy": "s3tui.play.decision",
    "Position": "s3tui.play.position",
    "Temperament": "s3tui.systems.s3.temperament",
    "View": "s3tui.engine.view",
    "estimate": "s3tui_ai.lookahead",
    "instinct": "s3tui_ai.lookahead",
    "load": "s3tui.api.game",
    "match": "s3tui.api.match",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the app's first screen does not wait for the rules.
    if name == "testing":
        return import_module("s3tui.testing")
    if name not in _HOMES:
        raise AttributeError(f"module 's3tui' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
