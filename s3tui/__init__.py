"""Silk, Steam, and Steel in the terminal. What is exported here is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from s3tui.analysis.lookahead import Lookahead, instinct
    from s3tui.engine.errors import BadInput, IllegalChoice
    from s3tui.engine.stages import Option
    from s3tui.flow.decision import Decision, Policy
    from s3tui.flow.position import Position
    from s3tui.rules.temperament import Temperament

__all__ = [
    "BadInput",
    "Decision",
    "IllegalChoice",
    "Lookahead",
    "Option",
    "Policy",
    "Position",
    "Temperament",
    "instinct",
]

_HOMES = {
    "BadInput": "engine.errors",
    "Decision": "flow.decision",
    "IllegalChoice": "engine.errors",
    "Lookahead": "analysis.lookahead",
    "Option": "engine.stages",
    "Policy": "flow.decision",
    "Position": "flow.position",
    "Temperament": "rules.temperament",
    "instinct": "analysis.lookahead",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the app's first screen does not wait for the rules.
    if name not in _HOMES:
        raise AttributeError(f"module 's3tui' has no attribute '{name}'")
    return getattr(import_module(f"s3tui.{_HOMES[name]}"), name)
