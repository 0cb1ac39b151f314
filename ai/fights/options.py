"""The features of a decision's options, which the policy networks score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import other
from s3tui.engine.stages import Ask, Option
from s3tui.systems.s3.combat.declaring import (
    answering,
    declarer,
    largest_pool,
    take_means,
    take_stunt,
    take_talent,
    tricks_for,
)
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Contest, FightState
from s3tui.systems.s3.combat.talents import chosen_power
from s3tui.systems.s3.combat.telegraph import attack_modifier
from s3tui.systems.s3.combat.terms import (
    PLAIN,
    add_modifiers,
    apply_modifiers,
    attack_effects,
    declared_clash,
)
from s3tui.systems.s3.combat.word import UNCAPPED, Adjustments
from s3tui.systems.s3.declaration import mean_roll, skills_thrown

from .coins import coin_bands, odds_rows, with_coins, wound_kind
from .exchanges import NO_EXCHANGE, USUAL_COINS, USUAL_HEADS, Riders, exchange, fully_declared
from .probes import Setting, alone_with
from .rows import Row, one_hot, pack, scaled
from .scenes import Scene, scene_of

_MEANS = ("weapon", "talent", "stunt", "defence", "skill", "block")
_PURPOSES = ("attack", "leave", "escape", "finish", "break", "fast", "wreck", "board", "reposition")
_HITS = ("wound", "arm", "leg", "blind", "stun", "edge", "dismount", "drag", "throw", "pin")
_HITS_AND_TRADES = (*_HITS, "strangle", "talent", "press", "disengage")
_WOUNDS = tuple(range(5))
_TAKE = {"stunt": take_stunt, "talent": take_talent}
_MOST_MEANS = 12
_Counted = tuple[tuple[str, Adjustments], ...]
"""The ID of each talent whose amounts count things, with what it adds as things stand."""


class Candidate(NamedTuple):
    """One way to take an option. An option that leaves its target open has one for each."""

    place: int
    """The option's index in the decision."""
    row: Row
    scene: Scene
    """The scene after the option's move, if it makes one."""
    who: int
    rival: int


Gains = dict[Option, float]
"""What the value network makes of some of the options, in log odds for the side that chooses."""
Describer = Callable[[Field, FightState, Ask, Gains], list[Candidate]]


def means(field: Field, state: FightState, ask: Ask, gains: Gains) -> list[Candidate]:
    """Describes the choice of a weapon, defence, skill, talent or trick, or whether to block."""
    scene, who, rival = _parties(field, state, ask.actor)
    shared = scene.facing(who, rival) + _contest_row(field, state)
    own, theirs = scene.figures[who].duellist, scene.figures[rival].duellist
    counted = _counted_talents(field, state, ask) if ask.kind == "talent" else ()
    contest = _by_kin(field, state.pending)
    rows = _means_rows(field, own, theirs, contest, ask.kind, ask.options, counted)
    return [Candidate(index, shared + row, scene, who, rival) for index, row in enumerate(rows)]


def coins(field: Field, state: FightState, ask: Ask, gains: Gains) -> list[Candidate]:
    """Describes the numbers of coins that differ enough to be worth weighing."""
    scene, who, rival = _parties(field, state, ask.actor)
    shared = scene.facing(who, rival) + _contest_row(field, state)
    own, theirs = scene.figures[who].duellist, scene.figures[rival].duellist
    bands = coin_bands(field, state, len(ask.options))
    candidates = []
    for band in bands:
        contest = _by_kin(field, with_coins(state, band[0]).pending)
        rows = _coins_rows(field, own, theirs, contest, answering(state.pending), band)
        for count, row, odds in zip(band, rows, odds_rows(field, state, band), strict=True):
            candidates.append(Candidate(count - 1, shared + row + odds, scene, who, rival))
    return candidates


def hits(field: Field, state: FightState, ask: Ask, gains: Gains) -> list[Candidate]:
    """Describes what a hit can do, or the choice of whether to press a partial failure.

    Only a blow's kind of wound is shown, since the search takes blows of one kind to be alike.
    """
    scene, who, opening = scene_of(field, state), state.acting, state.opened
    rival, bodies = opening.target, state.bodies
    blow = wound_kind(opening.blow, bodies[rival].fortitude, opening.effects > 1)
    counter = wound_kind(opening.counter, bodies[who].fortitude, False)
    weapon = field.weapon(who, opening.weapon)
    shared = scene.facing(who, rival) + one_hot(blow, _WOUNDS) + one_hot(counter, _WOUNDS)
    shared += pack([opening.effects > 1, weapon.element != "plain", bool(weapon.poison)])
    candidates = []
    for index, option in enumerate(ask.options):
        name = option.what if option.verb == "injure" else option.verb
        landing = [0.0] * 4
        if option.verb == "throw":
            zone = field.zones(state)[option.what]
            drop = -field.links[state.spots[rival].zone][zone.id]
            hazard = zone.hazard.damage if zone.hazard else 0
            landing = [drop, bool(zone.edge), *scaled(field, hazard, zone.cover)]
        row = one_hot(name, _HITS_AND_TRADES) + pack([gains.get(option, 0), *landing])
        candidates.append(Candidate(index, shared + row, scene, who, rival))
    return candidates


def nearest_enemies(field: Field, state: FightState, who: int) -> list[int]:
    """Returns the fighter's enemies, the nearest first. If none stands, they are the fallen."""
    spots, distance = state.spots, field.ground(state).distance
    here = spots[who]
    enemies = field.enemies(state, who) or field.sides[other(field.sheets[who].side)]
    if field.mounted:
        return sorted(enemies, key=lambda enemy: abs(spots[enemy].place - here.place))
    return sorted(enemies, key=lambda enemy: distance[here.zone, spots[enemy].zone])


def _parties(field: Field, state: FightState, who: int) -> tuple[Scene, int, int]:
    """Returns the scene, the fighter, and their rival in the contest or else the nearest enemy."""
    contest = state.pending
    if contest.second is None:
        rival = nearest_enemies(field, state, who)[0]
    else:
        rival = contest.rival if who == contest.first.who else contest.first.who
    return scene_of(field, state), who, rival


def _contest_row(field: Field, state: FightState) -> Row:
    """Returns the features of the contest itself."""
    contest = state.pending
    features = [answering(contest), contest.first.coins == 1, attack_modifier(field, state)]
    return one_hot(contest.purpose, _PURPOSES) + pack(features)


def _by_kin(field: Field, contest: Contest) -> Contest:
    """Returns the contest as a probe needs it, with each fighter named by their `kin`."""
    first, second, band = contest.first, contest.second, field.powers.band
    # Coins that no effect tells apart are made one number, so that probes are shared.
    first = replace(first, who=field.kin[first.who], coins=first.coins and (band(first.coins) or 1))
    if second:
        coins = second.coins and (band(second.coins) or 1)
        second = replace(second, who=field.kin[second.who], coins=coins)
    return Contest(contest.purpose, first, second)


@owned_cache(maxsize=4096)
def _means_rows(
    field: Field,
    own: Setting,
    theirs: Setting,
    contest: Contest,
    kind: str,
    options: Sequence[Option],
    counted: _Counted,
) -> list[Row]:
    """Returns a row for each option of a declaration, which is tried on the two fighters alone."""
    parties = (own, theirs) if own.kin == contest.first.who else (theirs, own)
    state = replace(alone_with(field, *parties), contest=contest)
    rows = []
    for index, option in enumerate(options[:_MOST_MEANS]):
        declared = state
        if kind != "block":
            _, declared = _TAKE.get(kind, take_means)(field, state, option, [])
        talent, coins = _talent_features(field, declared, counted)
        attack = _attack_row(field, parties, with_coins(declared, coins).pending)
        features = [index == 0, *_throw_features(field, declared), *talent]
        rows.append(one_hot(kind, _MEANS) + pack(features) + attack)
    return rows


def _counted_talents(field: Field, state: FightState, ask: Ask) -> _Counted:
    """Returns what each offered talent that counts would add, which a probe of two cannot tell."""
    found = []
    for option in ask.options[1:_MOST_MEANS]:
        power = chosen_power(field, state, ask.actor, option.what)
        if power.counts:
            clash = declared_clash(fully_declared(field, with_coins(state, USUAL_COINS)))
            terms = add_modifiers(power, PLAIN, field, state, ask.actor, clash)
            by_heads = terms.power_by_heads[USUAL_HEADS] if terms.power_by_heads else 0
            found.append((option.what, replace(terms, power=terms.power + by_heads)))
    return tuple(found)


def _throw_features(field: Field, state: FightState) -> list[float]:
    """Returns the number of tricks declared so far, the first and best means, and the pool."""
    declared = declarer(state)
    sheet = field.sheets[declared.who]
    skills = skills_thrown(declared, tricks_for(field, state, declared.who))
    rolls = [mean_roll(sheet, skill) for skill in skills]
    pool = largest_pool(field, state, declared)
    return [len(declared.tricks), *scaled(field, rolls[0], rolls[-1], max(rolls), pool)]


def _talent_features(field: Field, state: FightState, counted: _Counted) -> tuple[list[float], int]:
    """Returns the cost and terms of any declared talent, and a number of coins that suits it."""
    declared = declarer(state)
    if not declared.talent:
        return [0] * 9, USUAL_COINS
    power = chosen_power(field, state, declared.who, declared.talent)
    terms = dict(counted).get(declared.talent) or apply_modifiers(power, PLAIN)
    need = power.effect.own
    features = [
        1,
        power.breath,
        bool(power.effect.uses) and power.effect.per == "fight",
        min(6, need.min_coins or 0),
        1 / need.max_coins if need.max_coins else 0,
        terms.cap < UNCAPPED,
        *scaled(field, terms.bonus, terms.power + terms.pierce, terms.armor + terms.brace),
    ]
    return features, need.min_coins or need.max_coins or USUAL_COINS


def _attack_row(field: Field, parties: tuple[Setting, Setting], contest: Contest) -> Row:
    """Returns the features of a declared attack. For any other contest they are all 0."""
    if contest.purpose != "attack":
        return NO_EXCHANGE
    return exchange(field, *parties, contest).row


@owned_cache(maxsize=4096)
def _coins_rows(
    field: Field,
    own: Setting,
    theirs: Setting,
    contest: Contest,
    answers: bool,
    band: tuple[int, ...],
) -> list[Row]:
    """Returns the features of each number of coins in a band, apart from its odds."""
    parties = (theirs, own) if answers else (own, theirs)
    declared = contest.second if answers and contest.second else contest.first
    attack, no_heads, talent_holds = NO_EXCHANGE, Riders(), False
    if contest.purpose == "attack":
        attack, riders = exchange(field, *parties, contest)
        no_heads = riders[answers]
        state = replace(alone_with(field, *parties), contest=contest)
        powers = attack_effects(field, fully_declared(field, state)).powers[answers]
        talent_holds = any(power.chosen for power in powers)
    rows = []
    for count in band:
        blank = 0.5 ** (count * (1 + len(declared.tricks)))
        risks = [blank * rider for rider in no_heads]
        rows.append(attack + pack([1 / count, bool(declared.talent), talent_holds, *risks]))
    return rows
