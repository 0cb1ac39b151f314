"""Silk, Steam, and Steel in the terminal. What is exported here is the public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from s3tui.engine.errors import BadInput, IllegalChoice
    from s3tui.engine.stages import Option
    from s3tui.flow.decision import Decision, Policy
    from s3tui.flow.position import Position

__all__ = ["BadInput", "Decision", "IllegalChoice", "Option", "Policy", "Position"]

_HOMES = {
    "BadInput": "engine.errors",
    "Decision": "flow.decision",
    "IllegalChoice": "engine.errors",
    "Option": "engine.stages",
    "Policy": "flow.decision",
    "Position": "flow.position",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the app's first screen does not wait for the rules.
    if name not in _HOMES:
        raise AttributeError(f"module 's3tui' has no attribute '{name}'")
    return getattr(import_module(f"s3tui.{_HOMES[name]}"), name)
