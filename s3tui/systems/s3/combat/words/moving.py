"""Words that move fighters about, or out of the fight."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from s3tui.engine.entries import Amount
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Affected, Hurled, Left, Moved
from s3tui.systems.s3.combat.harm import (
    add_cue,
    deal_weaponless_damage,
    place_in_zone,
    remove_from_fight,
    throw_into,
)
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import Cue, FightState
from s3tui.systems.s3.combat.terms import immune, soak
from s3tui.systems.s3.combat.word import Aimed, Deed, place_words, word, zone_of
from s3tui.systems.s3.grammar import Clause, Voice
from s3tui.systems.s3.mentions import LeapGoal, ShoveGoal, Whom


@word
class Shove(Aimed, frozen=True, kw_only=True):
    """Pushes a fighter along a level link or stairs, into the hazard there if it has one.

    It does nothing if `to` is more than one such link away.
    """

    on_foot = "shoved"
    shove: Whom
    """The group or fighter to push."""
    to: ShoveGoal = ""
    """A zone's ID, or `here` to pull. By default the worst hazard, else an edge, else the first."""
    impact: Amount = 0
    """Damage to the fighter and the weakest one they run into, or to them alone at a dead end."""

    def zones(self) -> Iterable[str]:
        """Returns the places that the word names in `at` and `to`."""
        return self.at, self.to

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target is shoved into the next zone"."""
        verb = "pulled" if self.to == "here" else "shoved"
        where = place_words(self.to, voice) if self.to else "the next zone"
        return self.clause(voice, f"be {verb} into {where}")

    def notes(self, voice: Voice) -> Iterable[str]:
        """Returns the rule of the `impact`, if there is one."""
        if not self.impact:
            return ()
        both = f"Running into someone deals {self.impact} damage to both"
        return [f"{both}, and a fighter with nowhere to go takes it alone."]

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Pushes the fighter into a linked zone with no drop, unless immune to throws."""
        field, zones = on.field, on.field.zones(state)
        ways = [zones[to] for to, rise in field.ways(state, who).items() if not rise]
        if self.to:
            ways = [zone for zone in ways if zone.id == zone_of(on, state, self.to)]
        elif on.me is not None:
            ways = [zone for zone in ways if zone.id != state.spots[on.me].zone]
        if immune(field, state, who, "throw"):
            return state
        if not ways:
            return state if field.mounted else self._collide(on, state, [who], log)
        worst = max(ways, key=lambda z: (z.hazard.damage if z.hazard else -1, bool(z.edge)))
        log.append(Moved(who, worst.id) if on.me is None else Hurled(who, on.me, worst.id))
        if on.me is not None and on.me != who:
            state = add_cue(field, state, Cue("throws", on.me, who))
        there = [
            one
            for one, spot in enumerate(state.spots)
            if spot.zone == worst.id and spot.status in ("up", "aside") and one != on.me
        ]
        state = throw_into(field, state, who, worst.id, 0, log)
        if not there:
            return state
        weakest = min(there, key=lambda one: state.bodies[one].fortitude)
        return self._collide(on, state, [who, weakest], log)

    def _collide(self, on: Occasion, state: FightState, struck: list[int], log: Log) -> FightState:
        """Deals the `impact` to those of the fighters who are still standing."""
        for who in struck if self.impact else ():
            if state.spots[who].status in self.reaches:
                met = soak(on.field, state, who)
                state = deal_weaponless_damage(
                    on.field, state, who, met, self.impact, "plain", "effect", "the impact", log
                )
        return state


@word
class Swap(Deed, frozen=True, kw_only=True):
    """The owner and the other change zones, out of any hold. Nothing hinders it but `immune`."""

    on_foot = "swapped"
    swap: Literal["other"]
    """An enemy who is immune to `throw` stays put, and so does the owner."""

    def fighters(self) -> Iterable[str]:
        """Returns the two who change places."""
        return "self", "other"

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you swap places with the target"."""
        return Clause(voice.owner, f"swap places with {voice.object(voice.other)}")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Puts each in the other's zone, if both are standing and they are apart."""
        field, me, rival = on.field, on.me, on.other
        if me is None or rival is None:
            return state
        here, there = state.spots[me], state.spots[rival]
        if here.zone == there.zone or not here.status == there.status == "up":
            return state
        if rival in field.enemies(state, me) and immune(field, state, rival, "throw"):
            return state
        for who, zone in ((me, there.zone), (rival, here.zone)):
            log.append(Moved(who, zone))
            state = place_in_zone(field, state, who, zone, log)
        return state


@word
class Leap(Deed, frozen=True, kw_only=True):
    """The owner goes to a zone, out of any hold. No block, climb, fall or reaction hinders it."""

    leap: LeapGoal
    """`there` to the other, `away` to the linked zone with fewest enemies, or a zone's ID."""

    def zones(self) -> Iterable[str]:
        """Returns the destination, or nothing if it is `away`."""
        return () if self.leap == "away" else (self.leap,)

    def fighters(self) -> Iterable[str]:
        """Returns `self`, since only the owner leaps."""
        return ("self",)

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you slip into the next zone"."""
        known = {"away": "slip into the next zone", "here": "stay put"}
        leap = known.get(self.leap) or f"leap to {place_words(self.leap, voice)}"
        return Clause(voice.owner, leap)

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Moves the owner straight to the destination, if they are standing and not there yet."""
        field, me = on.field, on.me
        if me is None or state.spots[me].status != "up":
            return state
        to = zone_of(on, state, self.leap)
        if self.leap == "away":
            crowds = Counter(state.spots[enemy].zone for enemy in field.enemies(state, me))
            to = min(field.ways(state, me), key=crowds.__getitem__, default="")
        if to in ("", state.spots[me].zone):
            return state
        log.append(Moved(me, to))
        return place_in_zone(field, state, me, to, log)


@word
class Rout(Aimed, frozen=True, kw_only=True):
    """Fighters flee at once, exit or no exit."""

    flee: Whom
    """The group or fighter to put to flight."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "every foe flees"."""
        return self.clause(voice, "flee")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Removes the fighter from the fight as having fled."""
        log.append(Left(who, "fled"))
        return remove_from_fight(state, who, "fled", log)


@word
class Surrender(Aimed, frozen=True, kw_only=True):
    """Fighters give up. A wanted foe who does is captured."""

    surrender: Whom
    """The group or fighter who gives up."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "every foe surrenders"."""
        return self.clause(voice, "surrender")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Removes the fighter from the fight as having yielded."""
        log.append(Affected(who, "yielded"))
        return remove_from_fight(state, who, "yielded", log)
