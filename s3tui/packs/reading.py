"""Rebuilds typed values from what `msgspec.to_builtins` made of them, checked as a pack is."""

from collections.abc import Sequence
from typing import Any

from s3tui.engine.entries import Fault, Scenario
from s3tui.engine.errors import BadInput
from s3tui.packs.shapes import shape_of
from s3tui.packs.walker import Walker
from s3tui.packs.words import dotted, one_line
from s3tui.systems import load_system


class UnknownKey(BadInput):
    """Data that was once checked holds a key that no table has, so it is from a newer version."""


def read_scenario(data: Any) -> Scenario:
    """Rebuilds a scenario from plain data. Raises `BadInput` with the first fault."""
    system = data.get("system", "s3") if isinstance(data, dict) else "s3"
    scenario: Scenario = read_value(data, Scenario, one_line(str(system)))
    return scenario


def read_value(data: Any, type: Any, system: str = "s3") -> Any:
    """Rebuilds a value of `type` from plain data. Raises `BadInput` with the first fault."""
    walker = Walker(load_system(system))
    value = walker.read(shape_of(type), data, ())
    refuse(walker.faults)
    return value


def refuse(faults: Sequence[Fault]) -> None:
    """Raises the first of the faults, if there are any, as `BadInput` or `UnknownKey`."""
    for trail, message in faults:
        kind = UnknownKey if message.startswith(("unknown key", "unknown word")) else BadInput
        raise kind(f"{dotted(trail)}: {message}" if trail else message)
