"""The choice before a roll: motivation for an all-out effort, and what to do over ten."""

from typing import cast

from msgspec import Struct

from s3tui.engine.stages import Option
from s3tui.systems.water_margin.dice import AUTOMATIC, OVER_TEN, Pair, RollMode, plain_mode
from s3tui.systems.water_margin.tasks import Chance

MOST_STUDY = 10


class Effort(Struct, frozen=True, omit_defaults=True):
    """How a roll is made: its mode, and the bonus bought with motivation."""

    mode: RollMode = "roll"
    boost: int = 0

    @classmethod
    def of(cls, option: Option) -> "Effort":
        """Returns the effort that an option stands for: its roll mode and its boost."""
        return cls(cast(RollMode, option.verb), option.count)

    def pair(self, chance: Chance, totals: bool = False) -> Pair:
        """Returns the two dice for a roll at this chance, with the effort's boost and mode."""
        return Pair(chance.value + self.boost, self.mode, chance.actor, chance.label, totals)


def plain_pair(chance: Chance) -> Pair:
    """The roll of somebody, or something, that makes no choice."""
    return Effort(plain_mode(chance.value)).pair(chance)


def price(chance: Chance, boost: int) -> int:
    """The motivation that a boost to this chance costs."""
    return boost if chance.studying else boost * (boost + 1) // 2


def efforts(chance: Chance, motivation: int) -> tuple[Option, ...]:
    """The ways to make a roll, the default first. A boost that changes nothing is left out."""
    if chance.sure:
        return (Option("automatic"),)
    options = []
    most = MOST_STUDY if chance.studying else chance.spare
    for boost in range(most + 1):
        value = chance.value + boost
        if price(chance, boost) > motivation:
            break
        modes = OVER_TEN if value == 11 or (value > 11 and not boost) else (plain_mode(value),)
        options += [
            Option(mode, count=boost)
            for mode in modes
            if not (chance.primary and mode == "automatic") and (value >= 2 or not boost)
        ]
    return tuple(options)


def describe(chance: Chance, option: Option) -> str:
    """Returns an effort's menu text, such as "Roll 9 or under (1 motivation)"."""
    cost = price(chance, option.count)
    paid = f" ({cost} motivation)" if cost else ""
    value = chance.value + option.count
    automatic = Pair(value, "automatic").read(AUTOMATIC).degree
    how = {
        "roll": f"Roll {value} or under",
        "bonus": f"Roll with +{value - 10} degree",
        "doubles": "Roll, adding doubles",
        "automatic": f"Take a sure degree {automatic}",
    }
    return how[option.verb] + paid
