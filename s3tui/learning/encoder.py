"""A decision as arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from s3tui.engine.stages import Option
from s3tui.play.decision import Decision
from s3tui.systems.s3.combat.encoding.actions import ACTIONS, actions
from s3tui.systems.s3.combat.encoding.observation import observation
from s3tui.systems.s3.combat.encoding.slots import Slots
from s3tui.systems.s3.combat.field import Field


class Encoded(NamedTuple):
    """A decision as an observation, an action mask and the option behind each action."""

    observation: NDArray[np.float32]
    mask: NDArray[np.int8]
    """1 for each legal action."""
    options: dict[int, Option]
    """What each legal action chooses."""


def encode(decision: Decision) -> Encoded | None:
    """Encodes a decision as the environments show it. Returns None outside an S3 fight."""
    field, ask = decision.activity, decision.position.ask
    if ask is None or not isinstance(field, Field):
        return None
    slots = Slots(field, decision.state, ask)
    options, mask = actions(slots), np.zeros(len(ACTIONS), np.int8)
    mask[list(options)] = 1
    return Encoded(np.frombuffer(observation(slots), np.float32).clip(-1, 1), mask, options)
