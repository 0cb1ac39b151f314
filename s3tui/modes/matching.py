"""Matching foes to a party: the nearest band, with the handicap that play bears out.

A handicap reaches parties that no band of the pack could match. It is also a smooth dial, so a game
played at one setting says something of all the others, and few games are needed.
"""

from collections.abc import Callable, Sequence

from s3tui.engine.chances import add_up, log_odds, logistic
from s3tui.engine.entries import MOST_POOL
from s3tui.modes.bands import Band, strength
from s3tui.modes.trial import AfterGame, DifficultyTrial, try_out
from s3tui.play.policies import DEFAULT_POLICY
from s3tui.play.seeds import derive
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.fighters import Fighter

STEP = 0.5
"""About what one step of handicap takes off the heroes' log-odds."""
BATCH = 4
_DOUBT = 2.0
"""How far out `strength` often is, in log-odds."""
_MOST_HANDICAP = 2 * MOST_POOL
_NEAR_ENOUGH = 0.06
"""A score this close to the aim ends the checking of handicaps."""
_MOST_CHECKS = 5


def nearest(bands: Sequence[Band], heroes: Sequence[Fighter], aim: float) -> Band:
    """The band that looks to need the least handicap for the heroes to win that share of games."""
    wanted = strength(heroes) - log_odds(aim)
    return min(bands, key=lambda band: abs(strength(band) - wanted))


def likely_handicap(heroes: Sequence[Fighter], foes: Sequence[Fighter], aim: float) -> int:
    """Estimates the handicap that meets the aim from the sides' strengths, without playing."""
    return round((strength(heroes) - strength(foes) - log_odds(aim)) / STEP)


def find_handicap(
    fight: Callable[[int], Skirmish],
    aim: float,
    seed: int,
    games: int,
    tick: AfterGame = lambda: None,
    policy: str = DEFAULT_POLICY,
) -> int:
    """The handicap at which the heroes win about `aim` of their games. `fight` sets one up."""
    plain = fight(0)
    heroes = [role.fighter for role in plain.heroes for _ in range(role.count)]
    foes = [role.fighter for role in plain.foes for _ in range(role.count)]
    guess = handicap = likely_handicap(heroes, foes, aim)
    results: list[tuple[int, int]] = []
    for number in range(games // BATCH):
        trial = try_out(
            fight(handicap), derive(seed, "probe", number), BATCH, policy=policy, tick=tick
        )
        results.append((handicap, trial.wins))
        handicap = _likeliest(results, aim, guess)
    return handicap


def checked_handicap(
    measure: Callable[[int], DifficultyTrial], aim: float, estimate: Callable[[], int]
) -> tuple[int, DifficultyTrial]:
    """The handicap whose score comes nearest to the aim, with that trial.

    One step can be worth far more than `STEP`, so the estimate is measured, and then its
    neighbours towards the aim. So is the fight with no handicap: the answer is never worse.
    """
    trials = {0: measure(0)}

    def miss(handicap: int) -> float:
        return abs(trials[handicap].score - aim)

    if miss(0) > _NEAR_ENOUGH:
        handicap = estimate()
        for _ in range(_MOST_CHECKS):
            if handicap not in trials:
                trials[handicap] = measure(handicap)
            if miss(handicap) <= _NEAR_ENOUGH:
                break
            handicap += 1 if trials[handicap].score > aim else -1
    best = min(trials, key=lambda handicap: (miss(handicap), abs(handicap)))
    return best, trials[best]


def _likeliest(results: Sequence[tuple[int, int]], aim: float, guess: int) -> int:
    """Where a logistic curve through each handicap's wins meets the aim, leaning on the guess."""
    low, high = -float(_MOST_HANDICAP), float(_MOST_HANDICAP)
    # While every game goes one way, the guess is plainly wrong and must not hold the search back.
    lopsided = sum(wins for _, wins in results) in (0, BATCH * len(results))
    doubt = _DOUBT * (len(results) if lopsided else 1)
    while high - low > 0.05:
        middle = (low + high) / 2
        surplus = add_up(
            wins - BATCH * logistic(log_odds(aim) + STEP * (middle - handicap))
            for handicap, wins in results
        )
        if surplus > STEP * (middle - guess) / doubt**2:
            low = middle
        else:
            high = middle
    return round(low)
