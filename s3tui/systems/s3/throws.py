"""Throwing coins: risk, stunts, the four grades, and their exact odds."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import comb
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.dice import Coins, Faces, Handful
from s3tui.engine.errors import BadInput
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.engine.text import counted
from s3tui.systems.s3.skills import skill_name

Grade = Literal["critical_success", "success", "partial_failure", "critical_failure"]
GRADES: tuple[Grade, ...] = ("critical_success", "success", "partial_failure", "critical_failure")
SUCCESSES = GRADES[:2]
Score = tuple[int, ...]
"""A total, and the force of its blow or counter before armor. `WatchedEffort` adds a third."""
MOST_HEADS = 12
"""The most heads that an effect counts, which keeps the results of a throw few."""


def grade(total: int, against: int) -> Grade:
    """Grades a total: above `against` succeeds, and over double or under half is critical."""
    if total > against:
        return "critical_success" if total > 2 * against else "success"
    return "critical_failure" if 2 * total < against else "partial_failure"


def coin_worths(pool: int, coins: int) -> tuple[int, ...]:
    """What each coin counts for. The last one carries the remainder."""
    each, remainder = divmod(pool, coins)
    return (each,) * (coins - 1) + (each + remainder,)


@lru_cache(maxsize=4096)
def success_weights(pool: int, coins: int) -> tuple[tuple[int, int], ...]:
    """Each number of successes, and in how many of the 2**coins ways it comes up."""
    worths = coin_worths(pool, coins)
    weights: dict[int, int] = defaultdict(int)
    for heads in range(coins):
        ways = comb(coins - 1, heads)
        weights[heads * worths[0]] += ways
        weights[heads * worths[0] + worths[-1]] += ways
    return tuple(sorted(weights.items()))


class Throw(Struct, frozen=True, cache_hash=True, gc=False):
    """One skill's coins, and all that is added to them. Its faces are one bit a coin."""

    pool: int
    coins: int
    skill: str = ""
    adrenaline: int = 0
    gear: int = 0
    penalty: int = 0
    bonus: int = 0
    """Offense, Defense or cover, which counts toward the total but not the force."""
    damage: int = 0
    doubled: bool = False
    divisor: int = 1

    def successes(self, heads: int) -> int:
        """What the heads are worth. `heads` has a bit for each coin, the first lowest."""
        each, remainder = divmod(self.pool, self.coins)
        last_coin = heads >> (self.coins - 1)
        return heads.bit_count() * each + last_coin * remainder

    def roll(self, successes: int) -> int:
        """The successes after Adrenaline, gear, penalty, riding and injured legs."""
        roll = successes + self.adrenaline + self.gear - self.penalty
        if roll <= 0:
            return 0
        return (2 * roll if self.doubled else roll) // self.divisor

    def score(self, successes: int) -> Score:
        """The total and the force that these successes give."""
        roll = self.roll(successes)
        total = roll + self.bonus
        return total if total > 0 else 0, roll + self.damage

    def handful(self) -> Handful:
        """Returns the throw's skill name, coins' worths, and lowest and highest totals."""
        lowest, highest = self.score(0)[0], self.score(self.pool)[0]
        return Handful(skill_name(self.skill), coin_worths(self.pool, self.coins), lowest, highest)

    def row(self, heads: int) -> ThrownRow:
        """The coins and their arithmetic, for display."""
        successes = self.successes(heads)
        terms = [counted(successes, "success", "successes")]
        terms += _signed(self.adrenaline, "Adrenaline") + _signed(self.gear, "gear")
        terms += _signed(-self.penalty, "penalty")
        if self.doubled:
            terms.append("× 2 riding")
        if self.divisor > 1:
            terms.append(f"÷ {self.divisor} lamed")
        terms += _signed(self.bonus, "bonus")
        return ThrownRow(
            skill_name(self.skill),
            tuple(heads >> coin & 1 for coin in range(self.coins)),
            " ".join(terms) + (f" = {self.score(successes)[0]}" if len(terms) > 1 else ""),
            coin_worths(self.pool, self.coins),
        )


def _signed(amount: int, name: str) -> list[str]:
    """A term such as "+ 2 gear" in a list, which is empty for an amount of 0."""
    return [f"{'+' if amount > 0 else '−'} {abs(amount)} {name}"] if amount else []


class Effort(Coins, frozen=True):
    """All that one fighter throws: one skill, or several in a stunt, where the best counts."""

    throws: tuple[Throw, ...]
    actor: int = 0

    def cast(self, rng: Random) -> Faces:
        """Throws the coins, and returns a bit mask of heads for each throw."""
        throws = self.throws
        if len(throws) == 1:
            return (rng.getrandbits(throws[0].coins),)
        return tuple([rng.getrandbits(throw.coins) for throw in throws])

    def read(self, faces: Faces) -> Score:
        """Returns the highest total and the highest force among the throws."""
        throws = self.throws
        if len(throws) == 1:
            return throws[0].score(throws[0].successes(faces[0]))
        scores = [t.score(t.successes(heads)) for t, heads in zip(throws, faces, strict=True)]
        totals, forces = zip(*scores, strict=True)
        return max(totals), max(forces)

    def floor(self) -> int:
        """The total on all tails."""
        return self.read((0,) * len(self.throws))[0]

    def odds(self) -> tuple[tuple[Score, float], ...]:
        """Returns each possible score with its exact chance."""
        return _odds(self.throws)

    def staked(self, coins: int) -> "Effort":
        """The same throws with this many coins each, as far as their pools allow."""
        throws = tuple([replace(t, coins=max(1, min(coins, t.pool))) for t in self.throws])
        return replace(self, throws=throws, actor=0)

    def stakings(self) -> list["Effort"]:
        """The effort at each number of coins that could have been declared."""
        pool = max(1, *(throw.pool for throw in self.throws))
        return [self.staked(coins) for coins in range(1, pool + 1)]

    def report(self, faces: Faces) -> Thrown:
        """Returns a row of coins for each throw, and the best total, for display."""
        rows = tuple(throw.row(heads) for throw, heads in zip(self.throws, faces, strict=True))
        return Thrown(self.actor, rows, self.read(faces)[0])

    @property
    def thrower(self) -> int:
        """The index of the fighter who throws."""
        return self.actor

    def handfuls(self) -> list[Handful]:
        """Returns a description of the coins of each throw."""
        return [throw.handful() for throw in self.throws]

    def instructions(self) -> str:
        """Returns the text that tells a player which real coins to throw and what to type."""
        lines = []
        for handful in self.handfuls():
            first, last = handful.worths[0], handful.worths[-1]
            worth = f"worth {last}" if first == last else f"of {first}, the last worth {last}"
            lines.append(f"{handful.label}: {counted(len(handful.worths), 'coin')} {worth}")
        lines.append("\nType H or T for each coin, or the number of heads.")
        if len(self.throws) > 1:
            lines.append("Put a space between throws.")
        lines.append("Leave it blank to let the game throw.")
        return "\n".join(lines)

    def typed(self, text: str) -> Faces:
        """Reads real coins: a word for each throw, either H and T in order or a count of heads."""
        words = text.lower().replace(",", " ").split()
        if len(words) != len(self.throws):
            wanted = counted(len(self.throws), "throw")
            raise BadInput(f"type {wanted}, as letters such as HTH or as a number of heads")
        return tuple(map(_typed_heads, self.throws, words))


class WatchedEffort(Effort, frozen=True):
    """An effort whose score also says if every coin was tails, for effects that ask.

    The total cannot tell, since a penalty or a stunt's better throw may hide some heads.
    """

    def read(self, faces: Faces) -> Score:
        """Returns the best total and force, and whether every coin came up tails."""
        return *Effort.read(self, faces), not any(faces)

    def odds(self) -> tuple[tuple[Score, float], ...]:
        """Returns each score's exact chance, counting all tails as a score of its own."""
        return _watched_odds(self.throws)


class CountedEffort(Effort, frozen=True):
    """An effort whose heads effects count: the most in any one throw, up to `MOST_HEADS`."""

    force_by_heads: tuple[int, ...] = ()
    """What each number of heads adds to the force. Empty if they add nothing."""
    told: bool = False
    """Whether the score ends with the number of heads."""

    def read(self, faces: Faces) -> Score:
        """Returns the best total and force, whether all were tails, and the heads if `told`."""
        total, force = Effort.read(self, faces)
        heads = min(MOST_HEADS, max(face.bit_count() for face in faces))
        return self._score(total, force, heads)

    def odds(self) -> tuple[tuple[Score, float], ...]:
        """Returns each score's exact chance."""
        odds: dict[Score, float] = defaultdict(float)
        for score, chance in _odds_with_heads(self.throws):
            odds[self._score(*score)] += chance
        return tuple(odds.items())

    def _score(self, total: int, force: int, heads: int) -> Score:
        """Returns the score that a total, a force and a number of heads make."""
        force += self.force_by_heads[heads] if self.force_by_heads else 0
        return (total, force, not heads, heads) if self.told else (total, force, not heads)


def heads_in(score: Score) -> int:
    """The heads of a `CountedEffort` that tells them, and otherwise 0."""
    return score[3] if len(score) > 3 else 0


def no_heads(score: Score) -> bool:
    """Whether the score is that of a `WatchedEffort` that fell all tails."""
    return len(score) > 2 and bool(score[2])


TIE_BREAK = Throw(1, 1, "tie_break")


def _typed_heads(throw: Throw, word: str) -> int:
    """Parses the typed letters or count of one throw into a bit for each coin."""
    if len(word) == throw.coins and set(word) <= {"h", "t"}:
        return sum(1 << coin for coin, letter in enumerate(word) if letter == "h")
    if word not in map(str, range(throw.coins + 1)):
        letters = counted(throw.coins, "letter")
        raise BadInput(f"type {letters}, H or T, or a number of heads from 0 to {throw.coins}")
    if throw.pool % throw.coins and 0 < int(word) < throw.coins:
        raise BadInput("the last coin is worth more, so type H or T for each coin in order")
    return (1 << int(word)) - 1


@lru_cache(maxsize=4096)
def _score_weights(throw: Throw) -> Mapping[Score, int]:
    """Returns the number of ways in which the throw's coins can give each score."""
    weights: dict[Score, int] = defaultdict(int)
    for successes, ways in success_weights(throw.pool, throw.coins):
        weights[throw.score(successes)] += ways
    return weights


@lru_cache(maxsize=8192)
def _odds(throws: tuple[Throw, ...]) -> tuple[tuple[Score, float], ...]:
    """Each score and its chance, when the best total and the best force of the throws count."""
    best = _score_weights(throws[0]) if throws else {}
    for throw in throws[1:]:
        merged: dict[Score, int] = defaultdict(int)
        for (total, force), ways in _score_weights(throw).items():
            for (top, hardest), weight in best.items():
                # `max` would be clearer, and takes a few hundredths of all of a policy's time.
                score = (top if top > total else total, hardest if hardest > force else force)
                merged[score] += ways * weight
        best = merged
    ways = 2 ** sum(throw.coins for throw in throws)
    return tuple((score, weight / ways) for score, weight in sorted(best.items()))


@lru_cache(maxsize=2048)
def _watched_odds(throws: tuple[Throw, ...]) -> tuple[tuple[Score, float], ...]:
    """The odds of `_odds`, with the all-tails result split off as a score of its own."""
    tails = Effort(throws).read((0,) * len(throws))
    chance_of_tails = 0.5 ** sum(throw.coins for throw in throws)
    odds: list[tuple[Score, float]] = [((*tails, True), chance_of_tails)]
    for score, chance in _odds(throws):
        rest = chance - chance_of_tails if score == tails else chance
        if rest > 0:
            odds.append(((*score, False), rest))
    return tuple(odds)


@lru_cache(maxsize=2048)
def _odds_with_heads(throws: tuple[Throw, ...]) -> tuple[tuple[Score, float], ...]:
    """The chance of each best total, best force and greatest number of heads among the throws."""
    best: dict[Score, int] = {}
    for throw in throws:
        worths = coin_worths(throw.pool, throw.coins)
        merged: dict[Score, int] = defaultdict(int)
        for others, last in product(range(throw.coins), (0, 1)):
            successes = others * worths[0] + last * worths[-1]
            score = (*throw.score(successes), min(MOST_HEADS, others + last))
            ways = comb(throw.coins - 1, others)
            for earlier, weight in (best or {score: 1}).items():
                merged[tuple(map(max, score, earlier))] += ways * weight
        best = merged
    ways = 2 ** sum(throw.coins for throw in throws)
    return tuple((score, weight / ways) for score, weight in sorted(best.items()))
