"""How one fighter's attacks fare against another, with the coins that the rules would throw."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.systems.s3.combat.contests import declare_throw
from s3tui.systems.s3.combat.declaring import offer_defence, take_means
from s3tui.systems.s3.combat.field import LONG, REACH, Field
from s3tui.systems.s3.combat.state import Contest, FightState
from s3tui.systems.s3.declaration import Declaration, throw_of
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.throws import Throw

from .exchanges import CHOKE, CONVEXITY, Exchange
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


def pending_throws(field: Field, state: FightState) -> tuple[Throws, Throws]:
    """Both sides' throws in the contest, taking the plain choice for whatever is undeclared."""
    contest = state.pending
    state = replace(state, contest=replace(contest, first=replace(contest.first, coins=1)))
    if contest.second and not contest.second.skill:
        state = take_means(field, state, offer_defence(field, state).options[0], [])[1]
    first, *second = map(throws_of, declare_throw(field, state)[0])
    return first, second[0] if second else ()


def grapple_worth(field: Field, state: FightState, target: int, weapon: Weapon) -> float:
    """What the best grapple would make of any hit."""
    edge = field.mounted or field.zone(state, target).edge
    if field.rules.grapples and edge and weapon.allows("throw") and target not in field.wanted:
        return 1.0
    return _hold_worth(field, target, weapon)


def _hold_worth(field: Field, target: int, weapon: Weapon) -> float:
    if not field.rules.grapples:
        return 0.0
    if target in field.wanted and weapon.allows("pin"):
        return CAPTURE
    return CHOKE if weapon.allows("strangle") else 0.0


class Matchups:
    def __init__(self, field: Field) -> None:
        self._field = field
        self.kin = [id(sheet.role) for sheet in field.sheets]
        self._attacks: dict[object, list[tuple[float, _Attack, _Attack | None]]] = {}
        self._known: dict[object, Matchup] = {}

    def stance(self, state: FightState, who: int) -> tuple[object, int, int]:
        """All that a fighter's matchups depend on."""
        field, body, spot = self._field, state.bodies[who], state.spots[who]
        ground = id(field.zones(state))
        setting = self.kin[who], body.arms, body.blind, spot.zone, spot.place, spot.hidden, ground
        lift = throw_of(field.sheets[who], body, field.rules, "", 1).adrenaline
        return setting, body.fortitude, lift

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
        for weapon in field.arsenal(state, who).values():
            if state.bodies[who].blind and weapon.range != "close":
                continue
            contest = Contest(
                "attack", Declaration(who, weapon.skill, weapon.id), Declaration(target)
            )
            throws = pending_throws(field, replace(state, actor=who, contest=contest, holds=()))
            plain = _Attack(
                replace(throws[0][0], skill="", adrenaline=0),
                replace(throws[1][0], skill="", adrenaline=0),
                field.sheets[who].protection(),
                field.sheets[target].protection(weapon.element),
                CONVEXITY[field.rules.adrenaline],
                _hold_worth(field, target, weapon),
            )
            grapple = grapple_worth(field, state, target, weapon)
            edged = replace(plain, grapple=grapple) if grapple > plain.grapple else None
            attacks.append((self._moves(state, who, target, REACH[weapon.range]), plain, edged))
        return attacks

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


@lru_cache(maxsize=60_000)
def _costs(
    attack: _Attack, fortitude: int, lift: int, target_fortitude: int, target_lift: int
) -> tuple[float, float]:
    """Harm dealt and taken when each side picks the best of one coin, two and all of them."""
    exchange = Exchange(
        fortitude,
        attack.armor,
        target_fortitude,
        attack.target_armor,
        attack.convexity,
        attack.grapple,
    )
    first = (replace(attack.attack, adrenaline=lift),)
    second = (replace(attack.defence, adrenaline=target_lift),)
    openings, defences = (
        [spread(throws, coins, 5) for coins in (1, 2, throws[0].pool)] for throws in (first, second)
    )
    answered = (min((exchange.costs(a, d) for d in defences), key=_margin) for a in openings)
    return max(answered, key=_margin)


def _margin(costs: tuple[float, float]) -> float:
    return costs[0] - costs[1]
