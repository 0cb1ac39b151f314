"""The features of a choice of coins, which are chiefly the exact odds of the throw."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.body import Body, take_damage
from s3tui.systems.s3.combat.declaring import answering
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import Soak, attack_effects
from s3tui.systems.s3.combat.verb import Check
from s3tui.systems.s3.combat.verbs import CONTESTS
from s3tui.systems.s3.combat.verbs.attack import exchange_of
from s3tui.systems.s3.throws import GRADES, CountedEffort, Effort, Throw, grade

from .exchanges import fully_declared, throws_of
from .networks import Array
from .rows import Row

FEW_COINS = (1, 2, 3, 4)
"""The numbers of coins that are weighed, besides the whole pool and any that an effect asks for."""
_MOST_COINS = 16
"""More coins than this change the odds little, and take long to count."""
_MOST_BANDS = 4
_SCRATCH, _LIGHT, _HEAVY, _FELLS_IF_DOUBLED, _KNOCKOUT = _WOUNDS = range(5)
_CRITICAL, _SUCCESS, _PARTIAL, _COUNTERED, _TIE = _RESULTS = range(5)
_Throws = tuple[Throw, ...]
_ByHeads = tuple[int, ...]
"""What each number of heads adds to a blow, if they add anything."""
_Target = tuple[Soak, int] | None
"""The armor and Fortitude that a blow meets, in an attack."""


def _outcome(result: int, blow: int, counter: int) -> list[bool]:
    """Returns the features of one way that a throw can end."""
    hit, traded = result in (_CRITICAL, _SUCCESS), result in (_PARTIAL, _TIE)
    return [
        hit,
        result == _CRITICAL,
        hit and blow >= (_FELLS_IF_DOUBLED if result == _CRITICAL else _KNOCKOUT),
        hit and blow >= _HEAVY,
        hit and blow >= _LIGHT,
        result == _TIE,
        traded and blow == _KNOCKOUT and counter < _KNOCKOUT,
        traded and blow > counter,
        result == _COUNTERED and counter == _KNOCKOUT,
        result == _COUNTERED and counter >= _HEAVY,
        result == _COUNTERED and counter >= _LIGHT,
    ]


_OUTCOMES = np.array([_outcome(*way) for way in product(_RESULTS, _WOUNDS, _WOUNDS)], float)
_NO_ODDS = bytes(_OUTCOMES[0].nbytes)


def coin_bands(field: Field, state: FightState, pool: int) -> list[tuple[int, ...]]:
    """Returns the numbers of coins worth weighing, grouped so that the same effects hold."""
    contest = state.pending
    if len(field.powers.bands) == 1 or contest.purpose != "attack":
        return _bands(field, pool, (), (), ("", ""))
    assert contest.second
    attack = field.powers.of_moments(state, contest.first.who, ("attack", "hit", "miss"))
    defence = field.powers.of_moments(state, contest.rival, ("defend", "struck", "missed"))
    talents = contest.first.talent, contest.second.talent
    if answering(contest):
        return _bands(field, pool, defence, attack, talents)
    return _bands(field, pool, attack, defence, talents)


@owned_cache(maxsize=1024)
def _bands(
    field: Field,
    pool: int,
    own: tuple[Power, ...],
    theirs: tuple[Power, ...],
    talents: tuple[str, str],
) -> list[tuple[int, ...]]:
    """Does the work of `coin_bands`, given both parties' effects and declared talents."""
    needs = [(power, need) for power in own for need in power.effect.own.branches]
    needs += [(power, need) for power in theirs for need in power.effect.against.branches]
    thresholds = {1}
    for power, need in needs:
        if not power.chosen or power.source.id in talents or power.effect.when == "hit":
            thresholds |= {need.min_coins or 1, (need.max_coins or 0) + 1}
            if any(count.of == "coins" for count in power.effect.counts):
                thresholds |= {*FEW_COINS, pool}
    bands: list[list[int]] = []
    for count in sorted({*thresholds, *FEW_COINS, pool}):
        if count in thresholds:
            bands.append([])
        if count <= pool:
            bands[-1].append(count)
    usable = [tuple(band) for band in bands if band]
    del usable[_MOST_BANDS - 1 : -1]
    return usable


def with_coins(state: FightState, coins: int) -> FightState:
    """Returns the state with these coins in the declaration that is being made."""
    contest = state.pending
    if contest.second and answering(contest):
        return replace(state, contest=replace(contest, second=replace(contest.second, coins=coins)))
    return replace(state, contest=replace(contest, first=replace(contest.first, coins=coins)))


def odds_rows(field: Field, state: FightState, band: tuple[int, ...]) -> list[Row]:
    """Returns the odds of the throw for each number of coins in a band."""
    opened = state.pending.first.coins
    state = fully_declared(field, with_coins(state, band[0]))
    contest, rule = state.pending, CONTESTS[state.pending.purpose]
    first, second = throws_of(field, state)
    if isinstance(rule, Check):
        second = (Throw(0, 1, bonus=rule.needs(field, state) - 1),)
    attacker: _Target = None
    defender: _Target = None
    by_heads: tuple[_ByHeads, _ByHeads] = (), ()
    if contest.purpose == "attack":
        if field.powers.counts_heads:
            attack, defence = attack_effects(field, state).terms
            by_heads = attack.power_by_heads, defence.power_by_heads
        _, _, own, theirs = exchange_of(field, state)
        attacker = own, state.bodies[contest.first.who].fortitude
        defender = theirs, state.bodies[contest.rival].fortitude
    return _odds_rows(first, second, attacker, defender, opened, band, by_heads)


@lru_cache(maxsize=4096)
def _odds_rows(
    first: _Throws,
    second: _Throws,
    attacker: _Target,
    defender: _Target,
    opened: int,
    band: tuple[int, ...],
    by_heads: tuple[_ByHeads, _ByHeads],
) -> list[Row]:
    """Does the work of `odds_rows`. `opened` is the first party's coins, or 0 if they choose.

    A row has the odds against answers of one, two and all coins, or else against `opened`.
    """
    totals, forces, chances = _scores(first, (opened,) if opened else band, by_heads[0])
    against, counters, answers = _scores(
        second, band if opened else (1, 2, _MOST_COINS), by_heads[1]
    )
    blows = _wounds(forces, defender) * len(_WOUNDS)
    outcomes = _OUTCOMES[_results(totals, against) + blows[:, None] + _wounds(counters, attacker)]
    by_own_coins = chances @ outcomes.reshape(len(totals), -1)
    odds = answers @ by_own_coins.reshape(len(chances), len(against), -1)
    if opened:
        return [3 * _NO_ODDS + row.tobytes() for row in odds[0]]
    return [row.tobytes() + _NO_ODDS for row in odds]


@lru_cache(maxsize=4096)
def _scores(
    throws: _Throws, counts: tuple[int, ...], by_heads: _ByHeads
) -> tuple[tuple[int, ...], tuple[int, ...], Array]:
    """Returns every score's total and force, and its chance with each number of coins."""
    effort = CountedEffort(throws, force_by_heads=by_heads) if by_heads else Effort(throws)
    odds = [dict(effort.staked(min(count, _MOST_COINS)).odds()) for count in counts]
    scores = sorted(set().union(*odds))
    totals, forces, *_ = zip(*scores, strict=True)
    return totals, forces, np.array([[one.get(score, 0.0) for score in scores] for one in odds])


@lru_cache(maxsize=2048)
def _results(totals: Sequence[int], against: Sequence[int]) -> Array:
    """Returns, for each pair of totals, the first index in `_OUTCOMES` that has its result."""
    results = [[_TIE if a == b else GRADES.index(grade(a, b)) for b in against] for a in totals]
    indexes: Array = np.array(results) * len(_WOUNDS) ** 2
    return indexes


@lru_cache(maxsize=4096)
def _wounds(forces: Sequence[int], target: _Target) -> Array:
    """Returns the kind of wound that each force would make."""
    if target is None:
        return np.full(len(forces), _SCRATCH)
    soak, fortitude = target
    return np.array([wound_kind(soak.through(force), fortitude) for force in forces])


@lru_cache(maxsize=4096)
def wound_kind(damage: int, fortitude: int, may_double: bool = True) -> int:
    """Ranks a blow from 0 for a scratch to 4 for a knockout. At 3, two like it would fell."""
    wounded, severity = take_damage(Body(fortitude), damage)
    if severity == "heavy" and may_double and take_damage(wounded, damage)[0].down:
        return _FELLS_IF_DOUBLED
    return {"scratch": _SCRATCH, "light": _LIGHT, "heavy": _HEAVY, "knockout": _KNOCKOUT}[severity]
