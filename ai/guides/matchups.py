"""How one fighter's attacks fare against another, with the coins that the rules would throw."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.chances import add_up
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.contests import declare_throw
from s3tui.systems.s3.combat.declaring import offer_defence, take_means
from s3tui.systems.s3.combat.field import LONG, REACH, Field
from s3tui.systems.s3.combat.requirements import bloodied
from s3tui.systems.s3.combat.state import Contest, FightState, Mark, Stance
from s3tui.systems.s3.combat.terms import declared_clash, declared_powers, helpers, immune
from s3tui.systems.s3.combat.verbs.attack import exchange_of
from s3tui.systems.s3.declaration import Declaration, throw_of
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.throws import Throw

from .exchanges import CHOKE, CONVEXITY, EffectTerms, Exchange
from .impacts import riders
from .wagers import Throws, spread, throws_of

CAPTURE = 0.5
"""What a hit is worth if it pins the one to be captured."""
_MEMORY = 20_000


class Blow(NamedTuple):
    """An attack with one weapon, from where the two stand now."""

    moves: float
    """Those needed to bring it into reach."""
    dealt: float
    taken: float


class Matchup(NamedTuple):
    dealt: float
    """With the best weapon, leaving distance and edges aside."""
    taken: float
    blows: tuple[Blow, ...]


class _Attack(Struct, frozen=True, cache_hash=True):
    """All about an attack that wounds do not change."""

    attack: Throw
    defence: Throw
    armor: int
    target_armor: int
    convexity: float
    grapple: float
    effects: EffectTerms | None = None
    coins: tuple[int, ...] = ()
    """The numbers of coins for which all this holds, if not for any."""


def pending_throws(field: Field, state: FightState) -> tuple[Throws, Throws]:
    """Both sides' throws in the contest, taking the plain choice for whatever is undeclared."""
    contest = state.pending
    state = replace(state, contest=replace(contest, first=replace(contest.first, coins=1)))
    if contest.second and not contest.second.skill:
        state = take_means(field, state, offer_defence(field, state).options[0], [])[1]
    first, *second = map(throws_of, declare_throw(field, state)[0])
    return first, second[0] if second else ()


class Tried(NamedTuple):
    """The attack in hand, with the effects that hold for some numbers of coins."""

    first: Throws
    second: Throws
    armor: int
    target_armor: int
    effects: EffectTerms
    paid: float
    """The Breath that the declarer's talent would then cost, and a half for a limited use."""


def tried(
    field: Field, state: FightState, coins: int, answer: int, memory: dict[object, Any]
) -> Tried:
    """The defence is the plain one if it has yet to be declared."""
    contest = state.pending
    defending = bool(contest.first.coins)
    state = replace(state, contest=replace(contest, first=replace(contest.first, coins=coins)))
    if contest.second and not contest.second.skill:
        state = take_means(field, state, offer_defence(field, state).options[0], [])[1]
    contest = state.pending
    assert contest.second
    state = replace(state, contest=replace(contest, second=replace(contest.second, coins=answer)))
    dice, base = declare_throw(field, state)
    first, second = map(throws_of, dice)
    clash = declared_clash(base)
    key = replace(clash.sides[0], tricks=()), clash.sides[1], state.moved, state.interrupted
    if key not in memory:
        _, _, own, theirs = exchange_of(field, base)
        force = first[0].score((2 * first[0].pool + 2) // 3)[1]
        effects = EffectTerms(own.cap, theirs.cap, riders(field, base, force))
        costs = [
            add_up(
                power.breath + 0.5 * bool(power.effect.uses) * (power.effect.per == "fight")
                for power in declared_powers(field, base, clash, side)
                if power.chosen
            )
            for side in (0, 1)
        ]
        memory[key] = own.armor, theirs.armor, effects, costs
    armor, target_armor, effects, costs = memory[key]
    return Tried(first, second, armor, target_armor, effects, costs[defending])


def banded(field: Field, counts: Iterable[int], pool: int) -> list[tuple[int, ...]]:
    """Those numbers of coins and any that an effect asks for, grouped by the effects that hold."""
    groups: dict[int, list[int]] = {}
    for count in sorted({*counts, *field.powers.bands}):
        if count <= pool:
            groups.setdefault(field.powers.band(count), []).append(count)
    return [tuple(group) for group in groups.values()]


def floors(first: Throws, second: Throws) -> tuple[int, ...]:
    return tuple([max([throw.score(0)[0] for throw in throws]) for throws in (first, second)])


def grapple_worth(field: Field, state: FightState, target: int, weapon: Weapon) -> float:
    """What the best grapple would make of any hit."""
    edge = field.mounted or field.zone(state, target).edge
    able = field.rules.grapples and edge and weapon.allows("throw") and target not in field.wanted
    if able and not immune(field, state, target, "throw"):
        return 1.0
    return _hold_worth(field, state, target, weapon)


def _hold_worth(field: Field, state: FightState, target: int, weapon: Weapon) -> float:
    if not field.rules.grapples:
        return 0.0
    if target in field.wanted and weapon.allows("pin"):
        return CAPTURE
    return (
        CHOKE if weapon.allows("strangle") and not immune(field, state, target, "strangle") else 0.0
    )


class _Bearing(NamedTuple):
    """What effects are likely to ask about a fighter."""

    traits: tuple[str, ...]
    dropped: tuple[str, ...]
    used: tuple[str, ...]
    bloodied: bool
    guarding: bool
    assisted: bool


class Matchups:
    def __init__(self, field: Field) -> None:
        self._field = field
        self.kin = [id(sheet.role) for sheet in field.sheets]
        self._attacks: dict[object, list[tuple[float, _Attack, _Attack | None]]] = {}
        self._known: dict[object, Matchup] = {}
        self._settings: dict[object, int] = {}
        self._lift = throw_of(field.sheets[0], Body(1, adrenaline=1), field.rules, "", 1).adrenaline
        start = field.start()
        self._empty = replace(start, spots=tuple(replace(s, status="out") for s in start.spots))

    def stance(self, state: FightState, who: int) -> tuple[object, int, int]:
        """All that a fighter's matchups depend on."""
        field, body, spot = self._field, state.bodies[who], state.spots[who]
        ground = field.ground(state)
        setting: object = (
            self.kin[who],
            body.arms,
            body.blind,
            spot.zone,
            spot.place,
            spot.hidden,
            ground,
        )
        if field.reactive:
            setting = setting, self._bearing(state, who)
        number = self._settings.setdefault(setting, len(self._settings))
        return number, body.fortitude, body.adrenaline * self._lift

    def _bearing(self, state: FightState, who: int) -> "_Bearing":
        field, spot = self._field, state.spots[who]
        return _Bearing(
            tuple([mark.id for mark in spot.traits]),
            tuple([mark.id for mark in spot.dropped]),
            spot.used,
            bloodied(field, state, who),
            bool(spot.stance and spot.stance.kind == "guard"),
            bool(field.rules.teamwork and helpers(field, state, who, "assist")),
        )

    def _alone(self, state: FightState, who: int, target: int) -> FightState:
        """The two, with nothing but their settings, so that who asks first changes nothing."""
        field, plain = self._field, self._empty
        # The ground may depend on the round.
        last = field.last_change
        plain = replace(plain, round=max(1, min(state.round, last)), changes=state.changes)
        for one in (who, target):
            body, spot, bearing = state.bodies[one], state.spots[one], self._bearing(state, one)
            fortitude = field.sheets[one].fortitude // (1 + bearing.bloodied)
            plain = plain.with_body(one, Body(fortitude, arms=body.arms, blind=body.blind))
            stance = Stance("guard") if bearing.guarding else None
            plain = plain.with_spot(
                one,
                zone=spot.zone,
                status="up",
                hidden=spot.hidden,
                place=spot.place,
                traits=tuple(map(Mark, bearing.traits)),
                dropped=tuple(map(Mark, bearing.dropped)),
                used=spot.used,
                stance=Stance("assist", one) if bearing.assisted else stance,
            )
        return plain

    def between(
        self,
        state: FightState,
        who: int,
        target: int,
        stances: tuple[tuple[object, int, int], tuple[object, int, int]],
    ) -> Matchup:
        if known := self._known.get(stances):
            return known
        (setting, *mine), (target_setting, *theirs) = stances
        attacks = self._attacks.get((setting, target_setting))
        if attacks is None:
            attacks = self._attacks[setting, target_setting] = self._list(state, who, target)
        best, blows = (0.0, 0.0), list[Blow]()
        for moves, plain, edged in attacks:
            costs = _costs(plain, *mine, *theirs)
            if not blows or costs[0] - costs[1] > best[0] - best[1]:
                best = costs
            blows.append(Blow(moves, *(_costs(edged, *mine, *theirs) if edged else costs)))
        if len(self._known) > _MEMORY:
            self._known = {}
        found = self._known[stances] = Matchup(*best, tuple(blows))
        return found

    def _list(
        self, state: FightState, who: int, target: int
    ) -> list[tuple[float, _Attack, _Attack | None]]:
        field = self._field
        attacks = []
        if field.reactive:
            state = self._alone(state, who, target)
        for weapon in field.arsenal(state, who).values():
            if state.bodies[who].blind and weapon.range != "close":
                continue
            contest = Contest(
                "attack", Declaration(who, weapon.skill, weapon.id), Declaration(target)
            )
            moves = self._moves(state, who, target, REACH[weapon.range])
            grapple = grapple_worth(field, state, target, weapon)
            for plain in self._attacks_of(
                replace(state, actor=who, contest=contest, holds=()), weapon
            ):
                edged = replace(plain, grapple=grapple) if grapple > plain.grapple else None
                attacks.append((moves, plain, edged))
        return attacks

    def _attacks_of(self, state: FightState, weapon: Weapon) -> Iterator[_Attack]:
        field, who, target = self._field, state.acting, state.pending.rival
        convexity, hold = (
            CONVEXITY[field.rules.adrenaline],
            _hold_worth(field, state, target, weapon),
        )
        if not field.reactive:
            first, second = (_bare(throws[0]) for throws in pending_throws(field, state))
            armors = field.sheets[who].protection(), field.sheets[target].protection(weapon.element)
            yield _Attack(first, second, *armors, convexity, hold)
            return
        pool, merged = field.sheets[who].pool(weapon.skill), dict[_Attack, tuple[int, ...]]()
        for counts in banded(field, (1, 2, pool), pool):
            it = tried(field, state, counts[0], 3, {})
            throws = _bare(it.first[0]), _bare(it.second[0])
            attack = _Attack(*throws, it.armor, it.target_armor, convexity, hold, it.effects)
            merged[attack] = merged.get(attack, ()) + counts
        for attack, counts in merged.items():
            yield replace(attack, coins=counts if counts[3:] == () else (*counts[:2], counts[-1]))

    def _moves(self, state: FightState, who: int, target: int, reach: int) -> float:
        field, here = self._field, state.spots[who]
        if field.mounted:
            return (
                0 if reach == LONG else max(0, abs(here.place - state.spots[target].place) - reach)
            )
        return min(
            field.ground(state).distance[here.zone, zone]
            for zone in field.links
            if field.gap(state.with_spot(who, zone=zone), who, target) <= reach
        )


def _bare(throw: Throw) -> Throw:
    return replace(throw, skill="", adrenaline=0)


@lru_cache(maxsize=60_000)
def _costs(
    attack: _Attack, fortitude: int, lift: int, target_fortitude: int, target_lift: int
) -> tuple[float, float]:
    """Harm dealt and taken when each side picks the best of one coin, two and all of them."""
    first = (replace(attack.attack, adrenaline=lift),)
    second = (replace(attack.defence, adrenaline=target_lift),)
    exchange = Exchange(
        fortitude,
        attack.armor,
        target_fortitude,
        attack.target_armor,
        attack.convexity,
        attack.grapple,
        effects=attack.effects,
        floors=floors(first, second),
    )
    openings = [spread(first, coins, 5) for coins in attack.coins or (1, 2, first[0].pool)]
    defences = [spread(second, coins, 5) for coins in (1, 2, second[0].pool)]
    answered = (min((exchange.costs(a, d) for d in defences), key=_margin) for a in openings)
    return max(answered, key=_margin)


def _margin(costs: tuple[float, float]) -> float:
    return costs[0] - costs[1]
