"""A skirmish from a seed. The seed alone fixes the fight, its level and its stated difficulty."""

from collections.abc import Callable, Sequence
from statistics import mean

from msgspec import Struct

from s3tui.arena.endless.bands import Stock, draw_bands, might
from s3tui.arena.endless.custom import ground_name, skirmish
from s3tui.arena.endless.trial import Tick, Trial, try_out
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.flow.policies import DEFAULT_POLICY
from s3tui.flow.seeds import derive, fresh_seed, stream
from s3tui.rules.combat.skirmish import Skirmish

LEVELS = {"easy": 0.8, "even": 0.55, "hard": 0.3}
"""The share of wins that each level aims at."""
PROBES = 14
PROBE_GAMES = 10
GAMES = 100
ALL_GAMES = PROBES * PROBE_GAMES + GAMES
_WORDS = ((0.9, "A stroll"), (0.68, "Easy"), (0.42, "Even"), (0.18, "Hard"), (0.0, "Desperate"))
_SIDES: Sequence[Side] = ("heroes", "foes")


class Generated(Struct, frozen=True):
    seed: int
    scenario: Skirmish
    ground: str
    trial: Trial

    @property
    def difficulty(self) -> str:
        """A word for what was measured, which may not be what was aimed at."""
        return next(word for least, word in _WORDS if self.trial.rate >= least)


def level_of(seed: int) -> str:
    return list(LEVELS)[seed % len(LEVELS)]


def seed_for(level: str) -> int:
    """A fresh seed of that level."""
    seed = fresh_seed()
    return seed - seed % len(LEVELS) + list(LEVELS).index(level)


def read_seed(text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) <= 20 and int(digits) < 2**64):
        raise BadInput(f"a seed is a whole number from 0 to {2**64 - 1}")
    return int(digits)


def generate(
    stock: Stock, seed: int, tick: Tick = lambda: None, policy: str = DEFAULT_POLICY
) -> Generated:
    rng = stream(seed, "skirmish")
    heroes = rng.sample(stock.heroes, min(len(stock.heroes), rng.choice((1, 2, 2, 3))))
    ground, first = rng.choice(stock.grounds), rng.choice(_SIDES)
    bands = draw_bands(stock, rng, len(heroes) + 3, count=96)
    fights = {
        might(band) / might(heroes): skirmish(
            heroes, band, ground, first, id=f"seed-{seed}", name=f"Skirmish {seed}"
        )
        for band in bands
    }

    def probe(rung: float, number: int) -> float:
        games = derive(seed, "probe", number)
        return try_out(fights[rung], games, PROBE_GAMES, policy=policy, tick=tick).rate

    fight = fights[_search(list(fights), LEVELS[level_of(seed)], probe)]
    # New games, since those that picked the fight would flatter the aim.
    trial = try_out(fight, seed, GAMES, policy=policy, tick=tick)
    return Generated(seed, fight, ground_name(ground), trial)


def _search(ladder: list[float], aim: float, probe: Callable[[float, int], float]) -> float:
    """A rung is the foes' might over the heroes'. One is kept while its wins look near the aim."""
    rates: dict[float, list[float]] = {}

    def doubt(rung: float) -> float:
        return abs(mean(rates[rung]) - aim) + 0.15 / len(rates[rung])

    wanted = 2 - 1.7 * aim
    rung = min(ladder, key=lambda each: abs(each - wanted))
    for number in range(PROBES):
        rates.setdefault(rung, []).append(probe(rung, number))
        surplus, tries = mean(rates[rung]) - aim, len(rates[rung])
        if abs(surplus) < 0.05 + 0.16 / tries:
            if tries == 4:
                return rung
        elif untried := [each for each in ladder if each not in rates]:
            wanted = rung * (1 + surplus)
            rung = min(untried, key=lambda each: abs(each - wanted))
    return min(rates, key=doubt)
