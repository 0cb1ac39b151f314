"""How one fighter's attacks fare against another, with the coins that the rules would throw."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.field import LONG, REACH, Field
from s3tui.systems.s3.combat.ground import Ground
from s3tui.systems.s3.combat.kit import Kit
from s3tui.systems.s3.combat.requirements import bloodied
from s3tui.systems.s3.combat.state import Contest, FightState, Mark, Spot, Stance
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.effects import DECLARED, THROWN
from s3tui.systems.s3.gear import Weapon

from .bouts import USUAL_ANSWER, Bout, Bouts, answered_plainly, bands, staked
from .exchanges import Costs, Riders, best_costs
from .riders import riders

FADING = 0.55
"""What is left of a threat for each move beyond the first that it needs."""
MOST_WEAPONS = 6
"""Of a fighter with more, or in a fight with effects, only the best of each kind is weighed."""
_MEMORY = 20_000
_ASKED_IN_ATTACKS = ("always", *DECLARED, *THROWN)
Blow = tuple[float, float, float, float]
"""An attack with one weapon: the moves that it needs, harm dealt and taken, and its fading."""


class Matchup(Struct, frozen=True, gc=False):
    dealt: float
    """With the best weapon, leaving distance and edges aside."""
    taken: float
    blows: tuple[Blow, ...]


class Setting(Struct, frozen=True, cache_hash=True, gc=False):
    """All that a fighter's matchups depend on, besides Fortitude and Adrenaline."""

    kin: int
    body: Body
    spot: Spot
    assisted: bool
    ground: Ground


class Footing(Struct, frozen=True, cache_hash=True, gc=False):
    setting: Setting
    condition: tuple[int, int]


class _Attack(Struct, frozen=True, cache_hash=True, gc=False):
    bout: Bout
    riders: Riders | None
    coins: tuple[int, ...]
    """The numbers of coins to try."""


class Matchups:
    def __init__(self, field: Field) -> None:
        self._field = field
        self.bouts = Bouts(field)
        self._attacks: dict[object, list[tuple[float, _Attack]]] = {}
        self._interned = lru_cache(_MEMORY)(lambda same: same)
        """Equal keys are quickest to compare if they are one object."""
        start = field.start()
        self._empty = replace(start, spots=tuple(replace(s, status="out") for s in start.spots))

    def footing(self, state: FightState, who: int, assisted: bool) -> Footing:
        field, body, spot = self._field, state.bodies[who], state.spots[who]
        fortitude = field.sheets[who].fortitude
        seen = Spot(spot.zone, "up", spot.hidden, place=spot.place, mount=spot.mount)
        if field.reactive:
            fortitude //= 1 + bloodied(field, state, who)
            guarding = spot.stance and spot.stance.kind == "guard"
            seen = replace(
                seen,
                traits=tuple([Mark(mark.id) for mark in spot.traits]),
                dropped=tuple([Mark(mark.id) for mark in spot.dropped]),
                used=spot.used and self._spent(state, who),
                stance=Stance("guard") if guarding else None,
            )
        plain = Body(fortitude, arms=body.arms, blind=body.blind)
        setting = Setting(field.kin[who], plain, seen, assisted, field.ground(state))
        found: Footing = self._interned(
            Footing(self._interned(setting), self.bouts.condition(body))
        )
        return found

    def _spent(self, state: FightState, who: int) -> tuple[str, ...]:
        """The uses of those effects that join an attack without costing Breath."""
        of = self._field.powers.of
        keys = [p.key for when in _ASKED_IN_ATTACKS for p in of(state, who, when) if not p.breath]
        return tuple([key for key in state.spots[who].used if key in keys])

    def between(self, state: FightState, own: Footing, theirs: Footing) -> Matchup:
        """The state is asked only what has become of the ground."""
        settings = own.setting, theirs.setting
        attacks = self._attacks.get(settings)
        if attacks is None:
            if len(self._attacks) > _MEMORY:
                self._attacks = {}
            attacks = self._attacks[settings] = list(self._list(state, *settings))
        field, best = self._field, (0.0, 0.0)
        blows: list[Blow] = []
        for moves, attack in attacks:
            bout = attack.bout
            costs = _costs(field, attack, bout.hold, own.condition, theirs.condition)
            if not blows or costs[0] - costs[1] > best[0] - best[1]:
                best = costs
            if bout.grapple > bout.hold:
                costs = _costs(field, attack, bout.grapple, own.condition, theirs.condition)
            blows.append((moves, *costs, FADING ** (moves - 1)))
        return Matchup(best[0], best[1], tuple(blows))

    def _list(
        self, state: FightState, own: Setting, theirs: Setting
    ) -> Iterator[tuple[float, _Attack]]:
        field, who, target = self._field, own.kin, theirs.kin
        state = self._alone(state, own, theirs)
        for weapon in _worth_trying(field.kit(state, who), own.body.blind, field.reactive):
            moves = _moves(field, state, who, target, REACH[weapon.range])
            declared = Declaration(who, weapon.skill, weapon.id)
            contest = Contest("attack", declared, Declaration(target))
            opposed = answered_plainly(field, replace(state, contest=contest))
            pool = field.sheets[who].pool(weapon.skill)
            merged: dict[_Attack, tuple[int, ...]] = {}
            for counts in bands(field, opposed, 0, (1, 2, pool)[: 3 if pool > 2 else pool]):
                thrown = staked(opposed, counts[0], USUAL_ANSWER)
                bout = self.bouts.of(thrown)
                attack = _Attack(bout, riders(field, thrown, bout, {}), ())
                merged[attack] = merged.get(attack, ()) + counts
            for attack, counts in merged.items():
                counts = (*counts[:2], counts[-1]) if counts[3:] else counts
                yield moves, self._interned(replace(attack, coins=counts))

    def _alone(self, state: FightState, *settings: Setting) -> FightState:
        """The two, with nothing but their settings, so that who asks first changes nothing."""
        bodies, spots = list(self._empty.bodies), list(self._empty.spots)
        for setting in settings:
            who, spot = setting.kin, setting.spot
            bodies[who] = setting.body
            spots[who] = replace(spot, stance=Stance("assist", who)) if setting.assisted else spot
        # The ground may depend on the round.
        number = max(1, min(state.round, self._field.last_change))
        return FightState(
            tuple(bodies), tuple(spots), number, actor=settings[0].kin, changes=state.changes
        )


@owned_cache(maxsize=1024)
def _worth_trying(kit: Kit, blind: bool, sparing: bool) -> list[Weapon]:
    weapons = [weapon for weapon in kit.weapons.values() if weapon.range == "close" or not blind]
    if not sparing and len(weapons) <= MOST_WEAPONS:
        return weapons
    kinds: dict[object, Weapon] = {}
    for weapon in weapons:
        holds = weapon.allows("pin"), weapon.allows("throw"), weapon.allows("strangle")
        kinds.setdefault((weapon.range, holds, weapon.element, bool(weapon.effects)), weapon)
    return list(kinds.values())[:MOST_WEAPONS]


def _moves(field: Field, state: FightState, who: int, target: int, reach: int) -> float:
    here, there = state.spots[who], state.spots[target]
    if field.mounted:
        return 0 if reach == LONG else max(0, abs(here.place - there.place) - reach)
    return _approach(field, field.ground(state), here.zone, there.zone, reach)


@owned_cache(maxsize=4096)
def _approach(field: Field, ground: Ground, here: str, there: str, reach: int) -> float:
    gaps = field.gaps[there]
    return min(ground.distance[here, zone] for zone in gaps if gaps[zone] <= reach)


@owned_cache(maxsize=60_000)
def _costs(
    field: Field, attack: _Attack, grapple: float, own: tuple[int, int], theirs: tuple[int, int]
) -> Costs:
    return _recent_costs(attack, grapple, own, theirs)


@lru_cache(maxsize=4096)  # enough for the next game of the same scenario, which has a new field
def _recent_costs(
    attack: _Attack, grapple: float, own: tuple[int, int], theirs: tuple[int, int]
) -> Costs:
    return best_costs(attack.bout.exchange(own, theirs, grapple, attack.riders), attack.coins)
