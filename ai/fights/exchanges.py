"""The features of one fighter's attack on another, found by declaring it and running the rules."""

from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.contests import effort_of, resolve_throw
from s3tui.systems.s3.combat.declaring import offer_defence, take_means
from s3tui.systems.s3.combat.field import LONG, REACH, Field
from s3tui.systems.s3.combat.openings import offer_effect
from s3tui.systems.s3.combat.state import Contest, FightState, Opening, Scores
from s3tui.systems.s3.combat.terms import Soak, attack_effects, declared_clash, lingers
from s3tui.systems.s3.combat.triggers import after_clash
from s3tui.systems.s3.combat.verbs.attack import exchange_of
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.throws import Throw

from .probes import Setting, alone_with, change, setting_of
from .promises import harm_to_come, ticking_counters
from .rows import Row, pack, scaled

USUAL_COINS = 3
"""The coins that a declaration is taken to have before they are chosen."""
FAR = 4
"""Distances count up to this many moves."""
USUAL_HEADS = 2
_HIT: Scores = ((2, 8, False, USUAL_HEADS), (1, 0, False, USUAL_HEADS))
_MISS: Scores = ((1, 0, False, USUAL_HEADS), (1, 0, False, USUAL_HEADS))
_HIT_ON_NO_HEADS: Scores = ((3, 8), (0, 0, True))
_MISS_WITH_NO_HEADS: Scores = ((0, 0, True), (1, 0))


class Riders(NamedTuple):
    """What effects add to one result of an attack."""

    harm_dealt: float = 0.0
    harm_taken: float = 0.0
    conditions_dealt: int = 0
    conditions_taken: int = 0
    edge: float = 0.0
    """The change in the attacker's advantage, in later exchanges between the two."""
    breath: int = 0
    """The attacker's gain of Breath, less the defender's."""


class Exchange(NamedTuple):
    """A declared attack."""

    row: Row
    no_heads: tuple[Riders, Riders]
    """What follows if the attacker, and if the defender, throws no heads."""


NO_EXCHANGE = pack([0] * 31)
"""What stands in for an `Exchange.row` in a contest that is no attack."""


def matchup(field: Field, own: Setting, theirs: Setting) -> Row:
    """Returns the features of a fighter's plain attack on a rival, and of the ground between."""
    state, who, rival = alone_with(field, own, theirs), own.kin, theirs.kin
    weapons, gap = field.kit(state, who).weapons.values(), field.gap(state, who, rival)
    reaching = field.kit(state, who).reaching[gap]
    longest = max(weapons, key=lambda weapon: REACH[weapon.range])
    grapples = any(weapon.allows("throw") for weapon in weapons) and field.rules.grapples
    geometry = [
        bool(reaching),
        gap,
        moves_to_reach(field, state, who, rival, REACH[longest.range]),
        moves_to_reach(field, state, who, rival, REACH[next(iter(weapons)).range]),
        grapples and (field.mounted or bool(field.zone(state, rival).edge)),
    ]
    return pack(geometry) + exchange(field, own, theirs, _plain_attack(field, state, rival)).row


def moves_to_reach(field: Field, state: FightState, who: int, rival: int, reach: int) -> float:
    """Returns the moves that a fighter needs to bring a rival within a weapon's reach."""
    here, there = state.spots[who], state.spots[rival]
    if field.mounted:
        return 0 if reach == LONG else max(0, abs(here.place - there.place) - reach)
    gaps, distance = field.gaps[there.zone], field.ground(state).distance
    return min([FAR, *(distance[here.zone, zone] for zone in gaps if gaps[zone] <= reach)])


@owned_cache(maxsize=8192)
def exchange(field: Field, own: Setting, theirs: Setting, contest: Contest) -> Exchange:
    """Describes an attack between two fighters. The contest names each by their `kin`."""
    state = fully_declared(field, replace(alone_with(field, own, theirs), contest=contest))
    weapon, _, attacker_soak, defender_soak = exchange_of(field, state)
    attack, defence = throws_of(field, state)
    if field.powers.counts_heads:
        attack, defence = _with_usual_heads(field, state)
    hit = miss = hit_on_no_heads = miss_with_no_heads = Riders()
    if _has_riders(field, state):
        hit = hit_on_no_heads = _riders(field, state, _HIT)
        miss = miss_with_no_heads = _riders(field, state, _MISS)
        if field.powers.counts_heads:
            hit_on_no_heads = _riders(field, state, _HIT_ON_NO_HEADS)
            miss_with_no_heads = _riders(field, state, _MISS_WITH_NO_HEADS)
    features = [
        *scaled(field, *_effort(attack, defender_soak), *_effort(defence, attacker_soak)),
        *_choices_after_hit(field, state, weapon),
        *hit,
        *miss,
        hit_on_no_heads.harm_dealt,
        miss_with_no_heads.harm_taken,
    ]
    return Exchange(pack(features), (miss_with_no_heads, hit_on_no_heads))


def fully_declared(field: Field, state: FightState) -> FightState:
    """Returns the state with the rival's default means and the usual coins, where undeclared."""
    contest = state.pending
    first = replace(contest.first, coins=contest.first.coins or USUAL_COINS)
    state = replace(state, contest=replace(contest, first=first))
    if contest.second is None:
        return state
    if not contest.second.skill:
        _, state = take_means(field, state, offer_defence(field, state).options[0], [])
    second = state.pending.second
    assert second
    second = replace(second, coins=second.coins or USUAL_COINS)
    return replace(state, contest=replace(state.pending, second=second))


def throws_of(field: Field, state: FightState) -> tuple[tuple[Throw, ...], tuple[Throw, ...]]:
    """Returns each party's throws in a contest that is fully declared."""
    first, second = state.pending.first, state.pending.second
    answer = effort_of(field, state, second).throws if second else ()
    return effort_of(field, state, first).throws, answer


def _with_usual_heads(field: Field, state: FightState) -> list[tuple[Throw, ...]]:
    """Returns each party's throws in an attack, with what the usual heads add to their damage."""
    parties = [*throws_of(field, state)]
    for side, terms in enumerate(attack_effects(field, state).terms):
        if terms.power_by_heads:
            more = terms.power_by_heads[USUAL_HEADS]
            parties[side] = tuple(replace(one, damage=one.damage + more) for one in parties[side])
    return parties


def _plain_attack(field: Field, state: FightState, rival: int) -> Contest:
    """Returns the actor's attack with the best weapon that reaches, or else the best of all."""
    kit = field.kit(state, state.acting)
    reaching = kit.reaching[field.gap(state, state.acting, rival)]
    weapon = next(iter(reaching or kit.weapons.values()))
    return Contest("attack", Declaration(state.acting, weapon.skill, weapon.id), Declaration(rival))


def _effort(throws: tuple[Throw, ...], soak: Soak) -> list[int]:
    """Returns the range of a party's total and damage, and the best that any trick adds."""
    (least, weakest), (most, hardest) = throws[0].score(0), throws[0].score(throws[0].pool)
    tricks = [trick.score(trick.pool) for trick in throws[1:]] or [(0, 0)]
    trick_total, trick_force = max(tricks)
    damage = soak.through if soak.block else soak.of
    return [least, most, damage(weakest), damage(hardest), trick_total, damage(trick_force)]


def _choices_after_hit(field: Field, state: FightState, weapon: Weapon) -> list[bool]:
    """Returns what a hit with the weapon could do besides a plain wound."""
    opening = Opening(state.pending.rival, weapon.id, 0)
    clash = replace(declared_clash(state), grade="success")
    hit = replace(state, contest=None, opening=opening, clash=clash)
    verbs = {option.verb for option in offer_effect(field, hit).options}
    return [
        not verbs.isdisjoint(("edge", "dismount")),
        "pin" in verbs,
        "strangle" in verbs,
        weapon.element != "plain",
        bool(weapon.poison or weapon.injuries),
    ]


def _has_riders(field: Field, state: FightState) -> bool:
    """Whether any effect could follow the declared attack."""
    if not field.reactive:
        return False
    attacker = field.powers.of_moments(state, state.acting, ("hit", "miss"))
    defender = field.powers.of_moments(state, state.pending.rival, ("struck", "missed"))
    if not all(power.chosen for power in (*attacker, *defender)):
        return True
    return any(lingers(power) for side in attack_effects(field, state).powers for power in side)


def _riders(field: Field, state: FightState, scores: Scores) -> Riders:
    """Lands the throw with these scores, and measures what effects then do."""
    who, rival = state.acting, state.pending.rival
    before = replace(resolve_throw(field, state, scores, [])[1], opening=None)
    log: Log = []
    after = after_clash(field, before, log)
    if after.bodies is before.bodies and after.spots is before.spots:
        return Riders()
    dealt, taken = (change(field, before, after, log, one) for one in (rival, who))
    if ticking_counters(field):
        later = harm_to_come(field, after, rival) - harm_to_come(field, before, rival)
        dealt = dealt._replace(harm=dealt.harm + scaled(field, later)[0])
    edge = 0.0
    if after.spots[who].status == after.spots[rival].status == "up":
        edge = _edge(field, after, who, rival) - _edge(field, before, who, rival)
    breath = _breath_lead(after, who, rival) - _breath_lead(before, who, rival)
    return Riders(dealt.harm, taken.harm, dealt.conditions, taken.conditions, edge, breath)


def _breath_lead(state: FightState, who: int, rival: int) -> int:
    """Returns how much more Breath the fighter has than the rival."""
    return state.bodies[who].breath - state.bodies[rival].breath


def _edge(field: Field, state: FightState, who: int, rival: int) -> float:
    """Returns the fighter's advantage over the rival, if each attacked the other once."""
    own, theirs = setting_of(field, state, who), setting_of(field, state, rival)
    adrenaline = state.bodies[who].adrenaline - state.bodies[rival].adrenaline
    return _margin(field, own, theirs) - _margin(field, theirs, own) + adrenaline


@owned_cache(maxsize=4096)
def _margin(field: Field, own: Setting, theirs: Setting) -> float:
    """Returns by how much a plain attack's best total and damage exceed those of its defence."""
    state = alone_with(field, own, theirs)
    state = fully_declared(field, replace(state, contest=_plain_attack(field, state, theirs.kin)))
    _, _, attacker_soak, defender_soak = exchange_of(field, state)
    attack, defence = throws_of(field, state)
    _, total, _, damage, *_ = _effort(attack, defender_soak)
    _, against, _, counter, *_ = _effort(defence, attacker_soak)
    return scaled(field, total - against + damage - counter / 2)[0] / 2
