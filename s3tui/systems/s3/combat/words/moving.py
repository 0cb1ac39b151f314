"""Words that move fighters about, or out of the fight."""

from collections import Counter
from collections.abc import Iterable

from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Affected, Hurled, Left, Moved
from s3tui.systems.s3.combat.harm import place_in_zone, remove_from_fight, throw_into
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.terms import immune
from s3tui.systems.s3.combat.word import Aimed, Deed, place_words, word, zone_of
from s3tui.systems.s3.grammar import Clause, Voice


@word
class Shove(Aimed, frozen=True, kw_only=True):
    """Pushes a fighter along a level link or stairs, into the hazard there if it has one.

    It does nothing if `to` is more than one such link away.
    """

    shove: str
    """The group or fighter to push."""
    to: str = ""
    """A zone's ID, or `here` to pull. By default the worst hazard, else an edge, else the first."""

    def zones(self) -> Iterable[str]:
        """Returns the places that the word names in `at` and `to`."""
        return self.at, self.to

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target is shoved into the next zone"."""
        verb = "pulled" if self.to == "here" else "shoved"
        where = place_words(self.to, voice) if self.to else "the next zone"
        return self.clause(voice, f"be {verb} into {where}")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Pushes the fighter into a linked zone with no drop, unless immune to throws."""
        field, zones = on.field, on.field.zones(state)
        ways = [zones[to] for to, rise in field.ways(state, who).items() if not rise]
        if self.to:
            ways = [zone for zone in ways if zone.id == zone_of(on, state, self.to)]
        elif on.me is not None:
            ways = [zone for zone in ways if zone.id != state.spots[on.me].zone]
        if not ways or immune(field, state, who, "throw"):
            return state
        worst = max(ways, key=lambda z: (z.hazard.damage if z.hazard else -1, bool(z.edge)))
        log.append(Moved(who, worst.id) if on.me is None else Hurled(who, on.me, worst.id))
        return throw_into(field, state, who, worst.id, 0, log)


@word
class Leap(Deed, frozen=True, kw_only=True):
    """The owner goes to a zone, out of any hold. No block, climb, fall or reaction hinders it."""

    leap: str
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

    flee: str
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

    surrender: str
    """The group or fighter who gives up."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "every foe surrenders"."""
        return self.clause(voice, "surrender")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Removes the fighter from the fight as having yielded."""
        log.append(Affected(who, "yielded"))
        return remove_from_fight(state, who, "yielded", log)
