"""A skirmish from a seed. The seed alone fixes the fight, its level and its stated difficulty."""

from collections.abc import Sequence

from msgspec import Struct

from s3tui.engine.entries import Side, other
from s3tui.engine.errors import BadInput
from s3tui.modes.bands import FighterPool, draw_bands
from s3tui.modes.custom import skirmish
from s3tui.modes.matching import find_handicap, nearest
from s3tui.modes.trial import AfterGame, DifficultyTrial, try_out
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.play.seeds import derive, fresh_seed, stream
from s3tui.systems.s3.combat.spec import Skirmish

LEVELS = {"easy": 0.8, "even": 0.55, "hard": 0.3}
"""The share of wins that each level aims at."""
PROBE_GAMES = 64
GAMES = 100
_WORDS = ((0.9, "A stroll"), (0.68, "Easy"), (0.42, "Even"), (0.18, "Hard"), (0.0, "Desperate"))
_SIDES: Sequence[Side] = ("heroes", "foes")


class Generated(Struct, frozen=True):
    """A generated skirmish, with the trial that measured its difficulty."""

    seed: int
    scenario: Skirmish
    handicap: int
    trial: DifficultyTrial

    @property
    def difficulty(self) -> str:
        """A word for what was measured, which may not be what was aimed at."""
        return _difficulty_word(self.trial.rate)


def level_of(seed: int) -> str:
    """Returns the level of difficulty that a seed aims at."""
    return list(LEVELS)[seed % len(LEVELS)]


def seed_for(level: str) -> int:
    """Returns a fresh seed that aims at the given level."""
    seed = fresh_seed()
    return seed - seed % len(LEVELS) + list(LEVELS).index(level)


def read_seed(text: str) -> int:
    """Parses a typed seed, or raises `BadInput`."""
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) <= 20 and int(digits) < 2**64):
        raise BadInput(f"a seed is a whole number from 0 to {2**64 - 1}")
    return int(digits)


def generate(
    roster: FighterPool,
    seed: int,
    tick: AfterGame = lambda: None,
    policy: str = DEFAULT_POLICY,
    *,
    telegraph: bool = True,
) -> Generated:
    """Draws a skirmish from the seed, and adjusts it by trial play toward the seed's level."""
    rng = stream(seed, "skirmish")
    heroes = rng.sample(roster.heroes, min(len(roster.heroes), rng.choice((1, 2, 2, 3))))
    ground, first = rng.choice(roster.grounds), rng.choice(_SIDES)
    aim = LEVELS[level_of(seed)]
    band = nearest(draw_bands(roster, rng, len(heroes) + 3, count=12), heroes, aim)

    def fight(handicap: int, first: Side = first) -> Skirmish:
        id, name = f"seed-{seed}", f"Skirmish {seed}"
        return skirmish(
            heroes,
            band,
            ground,
            first,
            handicap=handicap,
            telegraph=telegraph,
            common=roster.common,
            id=id,
            name=name,
        )

    def try_handicap(handicap: int, first: Side = first) -> Generated:
        """Builds the fight at this handicap and measures its difficulty."""
        # New games, since those that picked the handicap would flatter the aim.
        scenario = fight(handicap, first)
        trial = try_out(scenario, derive(seed, handicap, first), GAMES, policy=policy, tick=tick)
        return Generated(seed, scenario, handicap, trial)

    def missed() -> bool:
        """Whether the latest try came out at a difficulty other than the one aimed at."""
        return tries[-1].difficulty != _difficulty_word(aim)

    tries = [try_handicap(find_handicap(fight, aim, seed, PROBE_GAMES, tick, policy))]
    step = 1 if tries[0].trial.rate > aim else -1
    if missed():
        tries.append(try_handicap(tries[0].handicap + step))
    if missed() and (tries[-1].trial.rate - aim) * step > 0:
        tries.append(try_handicap(tries[-1].handicap + step))
    elif missed():
        # That step jumped the whole level. The first turn is a finer one.
        easier, harder = sorted(each.handicap for each in tries)
        tries.append(try_handicap(easier if first == "heroes" else harder, other(first)))
    return min(
        tries,
        key=lambda each: (each.difficulty != _difficulty_word(aim), abs(each.trial.rate - aim)),
    )


def _difficulty_word(rate: float) -> str:
    """Returns the word for a fight that the heroes win at this rate."""
    return next(word for least, word in _WORDS if rate >= least)
