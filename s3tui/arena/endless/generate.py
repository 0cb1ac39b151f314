"""A skirmish from a seed. The seed alone fixes the fight, its level and its stated difficulty."""

from collections.abc import Sequence

from msgspec import Struct

from s3tui.arena.endless.bands import Stock, draw_bands
from s3tui.arena.endless.custom import ground_name, skirmish
from s3tui.arena.endless.trial import Tick, Trial, try_out
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.flow.policies import DEFAULT_POLICY
from s3tui.flow.seeds import derive, fresh_seed, stream
from s3tui.rules.combat.skirmish import Skirmish

LEVELS = {"easy": 0.8, "even": 0.55, "hard": 0.3}
"""The share of wins that each level aims at."""
PROBES = 6
PROBE_GAMES = 16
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
    ladder = [
        skirmish(heroes, band, ground, first, id=f"seed-{seed}", name=f"Skirmish {seed}")
        for band in draw_bands(stock, rng, len(heroes) + 3)
    ]
    aim = LEVELS[level_of(seed)]
    low, high = 0, len(ladder) - 1
    misses: dict[int, float] = {}
    for probe in range(PROBES):
        rung = (low + high) // 2
        trial = try_out(ladder[rung], derive(seed, probe), PROBE_GAMES, policy=policy, tick=tick)
        misses[rung] = abs(trial.rate - aim)
        low, high = (rung + 1, high) if trial.rate > aim else (low, rung - 1)
        if low > high:
            break
    # Of equal misses, the latest is the nearest.
    fight = ladder[min(reversed(misses), key=misses.__getitem__)]
    # New games, since those that picked the fight would flatter the aim.
    trial = try_out(fight, seed, GAMES, policy=policy, tick=tick)
    return Generated(seed, fight, ground_name(ground), trial)
