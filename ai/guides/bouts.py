"""What the rules make of a declared attack, before any coins fall."""

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.contests import effort_of
from s3tui.systems.s3.combat.declaring import offer_defence, take_means
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.telegraph import attack_modifier
from s3tui.systems.s3.combat.terms import Soak, attack_effects, immune
from s3tui.systems.s3.combat.verbs.attack import exchange_of
from s3tui.systems.s3.declaration import throw_of
from s3tui.systems.s3.gear import Weapon

from .exchanges import CHOKE, CONVEXITY, Exchange, Riders
from .wagers import Throws, lifted, throws_of

CAPTURE = 0.5
"""What a hit is worth if it pins the one to be captured."""
USUAL_ANSWER = 3
"""The coins that effects are asked about, of a defence that has yet to be declared."""
_MOST_BANDS = 5
_MEMORY = 20_000


class Bout(Struct, frozen=True, cache_hash=True, gc=False):
    """All about an attack that wounds do not change."""

    attack: Throws
    defence: Throws
    soak: Soak
    target_soak: Soak
    convexity: float
    hold: float
    """What the best hold would make of any hit."""
    grapple: float
    """The same, or 1 if the target can be thrown out of the fight."""

    def exchange(
        self,
        own: tuple[int, int],
        target: tuple[int, int],
        grapple: float,
        riders: Riders | None,
        caution: float = 1.0,
    ) -> Exchange:
        """Given each side's Fortitude, and what Adrenaline adds to its rolls."""
        return Exchange(
            lifted(self.attack, own[1]),
            lifted(self.defence, target[1]),
            own[0],
            self.soak,
            target[0],
            self.target_soak,
            self.convexity,
            grapple,
            riders,
            caution,
        )


class Bouts:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._known: dict[object, Bout] = {}
        self._lift = throw_of(field.sheets[0], Body(1, adrenaline=1), field.rules, "", 1).adrenaline

    def condition(self, body: Body) -> tuple[int, int]:
        return body.fortitude, body.adrenaline * self._lift

    def of(self, state: FightState) -> Bout:
        """The attack in hand, which both sides have declared."""
        field, contest = self._field, state.pending
        first, second = contest.first, contest.second
        assert second
        who, target, zone = first.who, second.who, field.zone(state, second.who)
        here, there = state.spots[who], state.spots[target]
        # All that `_work_out` reads, so that who asks first changes nothing.
        key = (
            (field.kit(state, who), first.skill, first.weapon),
            (field.kit(state, target), second.skill, second.weapon),
            (field.gap(state, who, target), zone.cover, bool(zone.edge)),
            (first.tricks or second.tricks) and (first.tricks, here.zone, second.tricks, zone.id),
            field.mounted and (who, here.mount, target, there.mount, state.holds),
            field.reactive and attack_effects(field, state).terms,
            attack_modifier(field, state),
        )
        bout = self._known.get(key)
        if bout is None:
            if len(self._known) > _MEMORY:
                self._known = {}
            bout = self._known[key] = self._work_out(state)
        return bout

    def _work_out(self, state: FightState) -> Bout:
        field, who, target = self._field, state.pending.first.who, state.pending.rival
        weapon, _, own, theirs = exchange_of(field, state)
        if not field.reactive:
            own = Soak(field.sheets[who].protection())
        attack, defence = (lifted(throws, 0) for throws in pending_throws(field, state))
        hold = _hold_worth(field, state, target, weapon)
        grapple = 1.0 if _can_topple(field, state, target, weapon) else hold
        return Bout(attack, defence, own, theirs, CONVEXITY[field.rules.adrenaline], hold, grapple)


def answered_plainly(field: Field, state: FightState) -> FightState:
    """The contest in hand, with the rival's plain means if they have yet to declare any."""
    contest = state.pending
    if contest.second is None or contest.second.skill:
        return state
    state = replace(state, contest=replace(contest, first=replace(contest.first, coins=1)))
    return take_means(field, state, offer_defence(field, state).options[0], [])[1]


def staked(state: FightState, coins: int, answer: int) -> FightState:
    contest = state.pending
    assert contest.second
    first, second = replace(contest.first, coins=coins), replace(contest.second, coins=answer)
    return replace(state, contest=replace(contest, first=first, second=second))


def pending_throws(field: Field, state: FightState) -> tuple[Throws, Throws]:
    """Each side's, in a contest that both have declared."""
    first, second = state.pending.first, state.pending.second
    theirs = throws_of(effort_of(field, state, second)) if second else ()
    return throws_of(effort_of(field, state, first)), theirs


def bands(
    field: Field, state: FightState, side: int, counts: tuple[int, ...]
) -> list[tuple[int, ...]]:
    """Those numbers of coins and any that an effect asks for, grouped by the effects that hold.

    They are the attacker's (side 0) or the defender's, and the last is the whole pool.
    """
    if len(field.powers.bands) == 1:
        return [counts]
    first, second = state.pending.first, state.pending.second
    assert second
    attacking = field.powers.of_moments(state, first.who, ("attack", "hit", "miss"))
    defending = field.powers.of_moments(state, second.who, ("defend", "struck", "missed"))
    return _bands(field, (attacking, defending), (first.talent, second.talent), side, counts)


@owned_cache(maxsize=4096)
def _bands(
    field: Field,
    powers: tuple[tuple[Power, ...], ...],
    talents: tuple[str, ...],
    side: int,
    counts: tuple[int, ...],
) -> list[tuple[int, ...]]:
    steps = {1}
    for owner, (held, talent) in enumerate(zip(powers, talents, strict=True)):
        for power in held:
            if not power.chosen or power.source.id == talent or power.effect.when == "hit":
                need = power.effect.own if owner == side else power.effect.against
                steps |= {need.min_coins or 1, (need.max_coins or 0) + 1}
    groups: list[list[int]] = []
    for count in sorted(steps.union(counts)):
        if count <= counts[-1]:
            groups += [[]] * (count in steps)
            groups[-1].append(count)
    del groups[_MOST_BANDS - 1 : -1]
    return [tuple(group) for group in groups]


def _can_topple(field: Field, state: FightState, target: int, weapon: Weapon) -> bool:
    edge = field.mounted or field.zone(state, target).edge
    able = field.rules.grapples and edge and weapon.allows("throw") and target not in field.wanted
    return bool(able) and not immune(field, state, target, "throw")


def _hold_worth(field: Field, state: FightState, target: int, weapon: Weapon) -> float:
    if not field.rules.grapples:
        return 0.0
    if target in field.wanted and weapon.allows("pin"):
        return CAPTURE
    return (
        CHOKE if weapon.allows("strangle") and not immune(field, state, target, "strangle") else 0.0
    )
