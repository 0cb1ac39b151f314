"""Shock and Wounds, and the conditions that come of them."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

IMPAIRMENT = 3
MISHAP_SHOCK = 2
SPELL_SHOCK = 1
DISABLING_WOUNDS = 3
FATAL_WOUNDS = 4
KNOCKOUT_RATING = 3


class Body(Struct, frozen=True, cache_hash=True):
    endurance: int
    encumbered: bool = False
    shock: int = 0
    wounds: int = 0
    dazed: bool = False
    """Impaired by a knockout attack."""
    stuns: int = 0
    """How often knockout attacks have Incapacitated it. A clean knockout counts twice."""
    bleeding: bool = False

    @property
    def penalty(self) -> int:
        """The Skill penalty for being Impaired, which applies once whatever its sources."""
        return IMPAIRMENT if self.dazed or self.wounds >= 2 or self.shock > self.endurance else 0

    @property
    def incapacitations(self) -> int:
        """How many times over the body is Incapacitated, by Shock, Wounds and stuns."""
        return (self.shock > 2 * self.endurance) + (self.wounds >= DISABLING_WOUNDS) + self.stuns

    @property
    def able(self) -> bool:
        """Whether the character can act, not being Incapacitated."""
        return not self.incapacitations

    @property
    def dead(self) -> bool:
        """Whether the Wounds have reached the fatal number."""
        return self.wounds >= FATAL_WOUNDS

    @property
    def senseless(self) -> bool:
        """Whether the character is dead, or unconscious from being Incapacitated twice over."""
        return self.dead or self.incapacitations >= 2

    @property
    def dying(self) -> bool:
        """Whether the character lives, but has 3 or more Wounds or Shock above 3 × Endurance."""
        return not self.dead and (self.wounds >= 3 or self.shock > 3 * self.endurance)

    @property
    def conditions(self) -> tuple[str, ...]:
        """The names of the worst condition, if any, and of Dying where that applies."""
        if self.dead:
            return ("dead",)
        if self.able:
            return ("Impaired",) if self.penalty else ()
        worst = "Unconscious" if self.senseless else "Incapacitated"
        return (worst, "Dying") if self.dying else (worst,)

    def pace(self, speed: int) -> int:
        """The metres moved in a round: half speed when Incapacitated, and none when unconscious."""
        if self.able:
            return speed
        return 0 if self.senseless else speed // 2

    def with_shock(self, points: int) -> "Body":
        """The body with this much more Shock, and one more if Encumbered."""
        return replace(self, shock=self.shock + points + self.encumbered)

    def after_damage(self, rating: int, bleeder: bool = False) -> "Body":
        """The body after a successful damage roll of this rating."""
        opened = bleeder and rating > 0 and not self.bleeding
        wounds = min(FATAL_WOUNDS, self.wounds + rating - opened)
        return replace(self.with_shock(1), wounds=wounds, bleeding=self.bleeding or opened)

    def after_knockout(self, rating: int) -> "Body":
        """The body after a knockout attack's successful damage roll of this rating."""
        stuns = min(2, self.stuns + max(0, rating - 1))
        return replace(self.with_shock(1), dazed=self.dazed or rating == 1, stuns=stuns)

    def round_later(self) -> "Body":
        """The body after one more round of Dying or bleeding."""
        body = self
        if self.dying and self.shock > 3 * self.endurance:
            body = replace(self, wounds=self.wounds + 1)
        elif self.dying:
            body = self.with_shock(1)
        return body.with_shock(1) if body.bleeding and not body.dead else body

    def after_rest(self) -> "Body":
        """The body between fights: Shock clears and bleeding stops, but Wounds stay."""
        return replace(self, shock=0, bleeding=False)


class Push(NamedTuple):
    halves: int
    """The result in halves of the normal speed or carry."""
    shock: int

    def of(self, amount: float) -> float:
        """Returns a speed or a weight multiplied by this Push's factor."""
        return amount * self.halves / 2


BEST_PUSH = 4
_PUSHES = (Push(2, 1), Push(3, 2), Push(3, 1), Push(4, 2), Push(4, 1), Push(4, 1))
_STANDINGS = (
    "a school champion",
    "a state champion",
    "a college athlete",
    "an Olympic qualifier",
    "an Olympic medallist",
    "a world record",
    "the best there has ever been",
)


def push(rating: int) -> Push:
    """What a Push gives and costs, from a failure upward."""
    return _PUSHES[min(rating, BEST_PUSH) + 1]


def standing(rating: int) -> str:
    """What a competition result is worthy of."""
    return _STANDINGS[min(rating // 2, len(_STANDINGS) - 1)] if rating >= 0 else "an also-ran"
