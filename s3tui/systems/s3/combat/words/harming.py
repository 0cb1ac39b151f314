"""Words that hurt or hamper."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL, Amount, Pool
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import BURN_DAMAGE
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.field import CLOSE
from s3tui.systems.s3.combat.harm import (
    apply_element,
    apply_poison,
    can_grip,
    can_suffer,
    deal_weaponless_damage,
    inflict_injury,
    land_blow,
    release_hold,
    sense_attacker,
    start_hold,
)
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState, Hold, Mark
from s3tui.systems.s3.combat.terms import immune, soak
from s3tui.systems.s3.combat.word import Aimed, Deed, Each, fighters_named, word
from s3tui.systems.s3.gear import BARE_HANDS, Element, Poison
from s3tui.systems.s3.grammar import Clause, Person, Voice
from s3tui.systems.s3.mentions import Whom


@word
class Damage(Aimed, frozen=True, kw_only=True):
    """Deals damage, with no throw."""

    damage: Amount
    """The damage, before armor."""
    who: Whom = "other"
    """A group, such as `self` or `enemies`, or a fighter's ID."""
    element: Element = "plain"
    """Acts as a weapon's does."""
    piercing: bool = False
    """Neither armor nor a trait that `stops` damage counts."""
    lethal: bool = True
    """Nonlethal wounds clear after the scene."""
    weapon: Literal["none", "own", "theirs"] = "none"
    """Adds the Damage of the owner's best weapon, or of the victim's."""
    each: Each = None
    """What the amount is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target takes 3 fire damage"."""
        kind = "piercing " if self.piercing else ""
        if self.element != "plain":
            kind += f"{self.element} "
        victim, owner = self.targets(voice), voice.owner
        whose = owner.their if owner.pronoun in ("you", "it") else f"{owner.noun}'s"
        bearer = {"own": whose, "theirs": f"{victim.their} own"}.get(self.weapon)
        if bearer and not self.damage:
            return Clause(victim, f"take {kind}damage equal to {bearer} weapon's Damage")
        plus = f" plus {bearer} weapon's Damage" if bearer else ""
        return Clause(victim, f"take {self.damage} {kind}damage{plus}")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Deals the damage, plus any weapon's, to the fighter. Armor counts unless `piercing`."""
        field, force = on.field, self.damage
        bearer = {"none": None, "own": on.me, "theirs": who}[self.weapon]
        if bearer is not None:
            force += next(iter(field.arsenal(state, bearer).values())).damage
        met = soak(field, state, who, self.element, pierce=MOST_POOL if self.piercing else 0)
        if self.piercing and met.block:
            met = replace(met, block=0)
        name = on.source or "The blast"
        return deal_weaponless_damage(
            field, state, who, met, force, self.element, "effect", name, log, self.lethal
        )


@word
class Sweep(Deed, frozen=True, kw_only=True):
    """The blow lands on more enemies in the target's zone, the weakest first.

    The `then` of an `attack` counts as a `hit`.
    """

    moments = ("hit",)
    spreads = True
    sweep: Pool
    """How many more enemies the blow lands on."""
    less: Amount = 0
    """Taken off the blow for each of them."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the blow reaches 1 more foe in the target's zone"."""
        enemy = voice.owner.enemy
        enemies = {"hero": "heroes", "enemy": "enemies"}.get(enemy, f"{enemy}s")
        more = f"1 more {enemy}" if self.sweep == 1 else f"up to {self.sweep} more {enemies}"
        weaker = f" at -{self.less} Damage" if self.less else ""
        return Clause(Person("the blow"), f"reach {more} in the target's zone{weaker}")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Lands the blow, reduced by `less`, on the weakest other enemies beside the target."""
        field, clash = on.field, on.clash
        assert clash and on.me is not None
        weapon = field.weapon(on.me, clash.sides[0].weapon)
        others = [
            who
            for who in fighters_named(on, state, "enemies", "there")
            if who != on.other and state.spots[who].status == "up"
        ]
        for who in sorted(others, key=lambda who: state.bodies[who].fortitude)[: self.sweep]:
            blow = soak(field, state, who, weapon.element, pierce=clash.pierce).of(
                clash.force - self.less
            )
            state = land_blow(field, state, on.me, who, weapon, blow, log)
        return state


_AFFLICTIONS = {
    "arm": "suffer an arm injury",
    "leg": "suffer a leg injury",
    "blind": "be blinded",
    "deaf": "be deafened",
    "stun": "be stunned",
    "fire": "catch fire",
    "acid": "burn with acid",
    "poison": "burn with poison",
}


@word
class Afflict(Aimed, frozen=True, kw_only=True):
    """Inflicts an injury, a stun or a burn, as the rules know them."""

    afflict: Literal["arm", "leg", "blind", "deaf", "stun", "fire", "acid", "poison"]
    """`fire`, `acid` and `poison` burn."""
    who: Whom = "other"
    """A group, such as `self` or `enemies`, or a fighter's ID."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target catches fire"."""
        return self.clause(voice, _AFFLICTIONS[self.afflict])

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Inflicts the injury, stun or burn on the fighter, if they can suffer it."""
        field, what = on.field, self.afflict
        if what == "fire" or what == "acid":
            return apply_element(field, state, who, what, log)
        if what == "poison":
            return apply_poison(field, state, who, Poison(name="", effects=("burning",)), log)
        if not can_suffer(field, state, who, what):
            return state
        state = inflict_injury(field, state, who, what, BARE_HANDS, BURN_DAMAGE, log)
        return state if on.me is None else sense_attacker(state, who, on.me)


@word
class Disarm(Aimed, frozen=True, kw_only=True):
    """Takes away the weapon last used in the attack, or else the best one in hand."""

    disarm: Whom
    """The group or fighter to disarm."""
    broken: bool = False
    """The weapon is gone for the fight. Otherwise it is back when the next round ends."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target is disarmed"."""
        return self.clause(voice, "lose a weapon for the fight" if self.broken else "be disarmed")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Makes the fighter drop or break one weapon, ending any hold that uses it."""
        field = on.field
        at_hand = field.arsenal(state, who)
        carried = [w for w in field.sheets[who].weapons if w.id in at_hand and not w.unarmed]
        if not carried or immune(field, state, who, "disarm"):
            return state
        used = on.clash and who in (on.me, on.other) and on.clash.of(who).weapon
        weapon = min(carried, key=lambda w: (w.id != used, list(at_hand).index(w.id)))
        log.append(Affected(who, "broken" if self.broken else "disarmed", weapon.name))
        if (hold := state.holding(who)) and hold.weapon == weapon.id:
            state = release_hold(state, hold, log)
        mark = Mark(weapon.id, 0 if self.broken else 2)
        return state.with_spot(who, dropped=(*state.spots[who].dropped, mark))


@word
class Grapple(Deed, frozen=True, kw_only=True):
    """The owner takes a hold on the other, who must be in the same zone."""

    grapple: Literal["pin", "strangle"]
    """The kind of hold, which needs no particular weapon."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target is pinned"."""
        return Clause(voice.other, "be pinned" if self.grapple == "pin" else "be choked")

    def fighters(self) -> Iterable[str]:
        """Returns `other`, the only fighter whom a grapple can target."""
        return ("other",)

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Starts the owner's hold on the other, if that is a close enemy who can be gripped."""
        field, me, victim = on.field, on.me, on.other
        if me is None or victim not in field.enemies(state, me) or state.spots[me].status != "up":
            return state
        assert victim is not None
        if field.gap(state, me, victim) != CLOSE or state.held(victim):
            return state
        if not can_grip(field, state, me, victim, self.grapple):
            return state
        weapons = field.arsenal(state, me).values()
        weapon = max(weapons, key=lambda w: (w.allows(self.grapple), w.range == "close"))
        return start_hold(state, Hold(self.grapple, me, victim, weapon.id), log)
