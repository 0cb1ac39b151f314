"""Traits for a boss that take several steps to put together, made from a name."""

from collections.abc import Callable
from typing import NamedTuple

from s3tui.packs.linker import MOST_NAME
from s3tui.systems.s3.combat.words.harming import Damage
from s3tui.systems.s3.combat.words.modifiers import AddPower
from s3tui.systems.s3.combat.words.traits import Gain
from s3tui.systems.s3.effects import Effect, Requirement, Trait


class Recipe(NamedTuple):
    """A kind of trait to start from."""

    noun: str
    summary: str
    make: Callable[[str], Trait]


def _wind_up(name: str) -> Trait:
    """A trait that starts a wind-up of this name in every second round."""
    blow = Effect(when="ends", do=(Damage(damage=6, who="enemies", at="here"),))
    threat = Trait(name=name, threat=True, effects=(blow,))
    start = Effect(when="round", own=Requirement(every=2), do=(Gain(gain=threat, rounds=1),))
    return Trait(name=f"Readies {name}"[:MOST_NAME], effects=(start,))


def _second_phase(name: str) -> Trait:
    """A trait that gives its owner a phase of this name once they are bloodied."""
    phase = Trait(name=name, effects=(Effect(when="always", do=(AddPower(power=2),)),))
    change = Effect(when="bloodied", do=(Gain(gain=phase),))
    return Trait(name=f"Holds back {name}"[:MOST_NAME], effects=(change,))


RECIPES = (
    Recipe("second phase", "At half Fortitude, it gains +2 Damage.", _second_phase),
    Recipe(
        "wind-up",
        "In every second round it shows a blow, which then hits each enemy who is still beside it.",
        _wind_up,
    ),
)
