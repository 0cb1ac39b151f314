"""Words that bring fighters in, raise them, turn them, or grant them an action."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from s3tui.engine.entries import Fault, Pool
from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Affected
from s3tui.systems.s3.combat.harm import add_cue, release_all_holds, remove_from_fight, stand_up
from s3tui.systems.s3.combat.requirements import Occasion
from s3tui.systems.s3.combat.state import Cue, FightState
from s3tui.systems.s3.combat.terms import immune
from s3tui.systems.s3.combat.turns import can_act
from s3tui.systems.s3.combat.word import Aimed, Deed, Each, place_words, word, zone_of
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.fighters import Fighter, Role, sources_of
from s3tui.systems.s3.grammar import Clause, Person, Voice, with_article
from s3tui.systems.s3.mentions import Place, Whom

Few = Annotated[int, Meta(ge=1, le=12)]
_SUMMONED = "once/summoned"
RISEN = "once/risen"
_GRANTED = "round/granted"


@word
class Summon(Deed, frozen=True, kw_only=True):
    """Brings fighters in on the owner's side, for this fight only. It does nothing on the road."""

    on_foot = "summoned"
    summon: Fighter
    """Who comes. Each takes turns as anyone on that side does."""
    count: Few = 1
    """How many come at once."""
    most: Few | None = None
    """How many one owner can bring in a whole fight. By default, `count`."""
    at: Place = "here"
    """`here`, `there` or a zone's ID."""
    split: bool = False
    """They take the owner's place, each with no more Fortitude than a standing owner has left."""

    def __hash__(self) -> int:
        """A fighter cannot be hashed, but the weapon or the trait that has this word must be."""
        return hash((self.summon.id, self.count, self.most, self.at, self.split))

    @property
    def limit(self) -> int:
        """How many one owner can bring in a whole fight."""
        return self.most or self.count

    def parts(self) -> Iterable[Source]:
        """Returns all that the summoned fighter brings that can have effects."""
        return sources_of(Role(fighter=self.summon))

    def zones(self) -> Iterable[str]:
        """Returns the place where they come in."""
        return (self.at,)

    def fighters(self) -> Iterable[str]:
        """Returns `self` if the owner splits."""
        return ("self",) if self.split else ()

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if there is no place to come in, or `most` is less than `count`."""
        if not self.at:
            yield Fault(("at",), "this cannot be empty; give `here`, `there` or a zone's ID")
        if self.limit < self.count:
            yield Fault(("most",), f"{self.count} come at once, so `most` cannot be less")

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "a Hound joins the fight in your zone"."""
        name, several = self.summon.name, self.count > 1
        who = f"{self.count} × {name}" if several else with_article(name)
        if self.split:
            return Clause(voice.owner, f"split into {who}")
        most = f" (up to {self.limit} in a fight)" if self.limit > self.count else ""
        place = place_words(self.at, voice)
        return Clause(Person(who, plural=several), f"join the fight in {place}{most}")

    def apply(self, on: Occasion, state: FightState, log: Log) -> FightState:
        """Brings in as many as the owner and the side's reserves have left."""
        field, me, zone = on.field, on.me, zone_of(on, state, self.at)
        side = "foes" if me is None else field.sheets[me].side
        key = f"summoned/{field.powers.words.index(self)}"
        left = self.limit - (state if me is None else state.spots[me]).used.count(key)
        comers = [
            who
            for who, by in field.summonable
            if field.sheets[who].side == side
            and _SUMMONED not in state.spots[who].used
            and by == self
        ][: min(self.count, left)]
        if not (zone and comers):
            return state
        most = self.summon.fortitude if me is None else state.bodies[me].fortitude
        splits = self.split and me is not None and state.spots[me].status == "up"
        if splits and me is not None:
            log.append(Affected(me, "split"))
            state = remove_from_fight(release_all_holds(state, me, log), me, "absent", log)
        for who in comers:
            log.append(Affected(who, "summoned"))
            state = state.with_spot(who, status="up", zone=zone).with_use(who, _SUMMONED)
            if splits and most < (body := state.bodies[who]).fortitude:
                state = state.with_body(who, replace(body, fortitude=most))
            state = add_cue(field, state.with_use(me, key), Cue("arrives", who))
        return state


@word
class Rise(Aimed, frozen=True, kw_only=True):
    """Puts a fighter who was knocked out back on their feet. Nobody does twice, or on the road."""

    reaches = ("down",)
    on_foot = "raised"
    rise: Pool
    """The Fortitude that they then have, up to what they have unhurt."""
    who: Whom = "self"
    """A group, such as `other` or `allies`, or a fighter's ID."""
    each: Each = None
    """What the amount is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you rise again with 4 Fortitude"."""
        fallen = self.targets(voice)
        fallen = fallen._replace(noun=fallen.noun.replace("every ", "every fallen ", 1))
        return Clause(fallen, f"rise again with {self.rise} Fortitude")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Raises the fighter, unless they have risen before or the road has left them behind."""
        field = on.field
        if RISEN in state.spots[who].used or field.mounted:
            return state
        fortitude = min(self.rise, field.sheets[who].fortitude)
        log.append(Affected(who, "rose", str(fortitude)))
        return stand_up(field, state, who, fortitude).with_use(who, RISEN)


@word
class Convert(Aimed, frozen=True, kw_only=True):
    """Fighters change sides, as they stand. Never a boss, a ward, a wanted foe or a rider."""

    reaches = ("up",)
    on_foot = "made to change sides"
    convert: Whom
    """The group or fighter who changes sides. `other` must be an enemy."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target changes sides"."""
        return self.clause(voice, "change sides")

    def notes(self, voice: Voice) -> Iterable[str]:
        """Returns who is exempt, unless the word names who changes sides."""
        if self.convert not in ("other", "enemies", "foes", "everyone"):
            return ()
        return ["A boss, a ward or a wanted foe never changes sides."]

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Puts the fighter's twin on the other side in their place."""
        field, twin = on.field, on.field.twins.get(who)
        if twin is None or immune(field, state, who, "convert"):
            return state
        if self.convert == "other" and on.me is not None and who not in field.enemies(state, on.me):
            return state
        log.append(Affected(who, "turned"))
        state = release_all_holds(state, who, log)
        spot = state.spots[who]
        state = remove_from_fight(state, who, "absent", log).with_body(twin, state.bodies[who])
        state = state.with_spot(
            twin,
            status="up",
            zone=spot.zone,
            traits=spot.traits,
            dropped=spot.dropped,
            used=spot.used,
        )
        # They join in from the next round, so that changing sides is never a way to more turns.
        return replace(state, acted=state.acted | {twin})


@word
class Grant(Aimed, frozen=True, kw_only=True):
    """Grants an extra action, with no move, after the turn. The enemy gets no turn for it."""

    reaches = ("up",)
    grant: Whom
    """The group or fighter who acts. Nobody is granted two in a round."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "the target takes an extra action (once a round)"."""
        return self.clause(voice, "take an extra action (one a round at most)")

    def touch(self, on: Occasion, state: FightState, who: int, log: Log) -> FightState:
        """Queues the fighter's action, if they can act and have had none granted this round."""
        if _GRANTED in state.spots[who].used or not can_act(on.field, state, who):
            return state
        log.append(Affected(who, "granted"))
        return replace(state.with_use(who, _GRANTED), granted=(*state.granted, who))
