"""The rulings that change a fighter's Fortitude, Breath or place, or add fighters to a fight."""

from abc import abstractmethod
from typing import ClassVar

from msgspec.structs import replace

from s3tui.engine.entries import MOST_FIGHTERS, Side
from s3tui.engine.errors import BadInput
from s3tui.engine.ruling import Ruling
from s3tui.engine.stages import Log
from s3tui.systems.s3.body import Wound, knock_out
from s3tui.systems.s3.combat.events import Ruled
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import (
    add_cue,
    douse_if_in_water,
    place_in_zone,
    release_hold,
    remove_from_fight,
    stand_up,
)
from s3tui.systems.s3.combat.road import ROAD_LENGTH, move_mount, remount
from s3tui.systems.s3.combat.spec import Addition, Skirmish
from s3tui.systems.s3.combat.state import Cue, FightState, Spot, Status
from s3tui.systems.s3.fighters import Fighter, Role

PRESENT: tuple[Status, ...] = ("up", "aside")
GONE: tuple[Status, ...] = ("down", "out", "fled", "dragged", "yielded")
"""The statuses from which a ruling can bring a fighter back."""
Place = str | int
"""A zone's ID, or a place on the road."""


def places(field: Field) -> list[Place]:
    """Returns everywhere that a ruling can put a fighter."""
    return list(range(ROAD_LENGTH)) if field.mounted else list(field.links)


def place_of(field: Field, spot: Spot) -> Place:
    """Returns which of the `places` a fighter is at."""
    return spot.place if field.mounted else spot.zone


def place_name(field: Field, place: Place) -> str:
    """Returns a zone's name, or the words for a place on the road."""
    if isinstance(place, int):
        return f"Place {place + 1} on the road"
    return field.unchanged_zones[place].name


def _check_place(field: Field, place: Place) -> None:
    """Raises `BadInput` unless the place is one of the fight's."""
    if place not in places(field):
        raise BadInput(f"this fight has no place `{place}`")


class FighterRuling(Ruling, frozen=True):
    """A ruling on one fighter."""

    statuses: ClassVar[tuple[Status, ...]] = PRESENT
    """The statuses of those on whom it can be made."""
    who: int

    def apply(self, field: Field, state: FightState, log: Log) -> FightState:
        """Checks that the fighter can be ruled on, and makes the change."""
        if not 0 <= self.who < len(state.spots):
            raise BadInput(f"this fight has no fighter {self.who}")
        if state.spots[self.who].status not in self.statuses:
            raise BadInput(f"{field.name(self.who)} is not in the fight")
        changed = self.change(field, state, log)
        if changed == state:
            raise BadInput(f"that would change nothing for {field.name(self.who)}")
        return changed

    @abstractmethod
    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Logs the ruling and makes it, or raises `BadInput`."""


class SetFortitude(FighterRuling, frozen=True):
    """Sets Fortitude, with no wound and no Adrenaline. It brings back a fighter who is gone."""

    statuses = (*PRESENT, *GONE)
    fortitude: int

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Sets the fighter's Fortitude, and puts them on their feet."""
        who, body = self.who, state.bodies[self.who]
        most = field.sheets[who].fortitude
        if not 0 <= self.fortitude <= most:
            raise BadInput(f"{field.name(who)}'s Fortitude must be from 0 to {most}")
        if state.spots[who].status in PRESENT:
            log.append(Ruled(who, "fortitude", amount=self.fortitude, before=body.fortitude))
            return state.with_body(who, replace(body, fortitude=self.fortitude))
        log.append(Ruled(who, "back", amount=self.fortitude))
        state = release_hold(state, state.held(who), log)
        if field.mounted and who not in field.bystanders:
            state = remount(field, state, who)
        return douse_if_in_water(field, stand_up(field, state, who, self.fortitude), who, log)


class KnockOut(FighterRuling, frozen=True):
    """Knocks a fighter out, and leaves no wound to be treated."""

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Takes the fighter out of the fight, with no Fortitude left."""
        log.append(Ruled(self.who, "out"))
        body = state.bodies[self.who]
        fallen = knock_out(replace(body, fortitude=0, wounds=None), Wound("heavy", 0))
        state = state.with_body(self.who, replace(fallen, wounds=body.wounds))
        return remove_from_fight(state, self.who, "down", log)


class SetBreath(FighterRuling, frozen=True):
    """Sets a fighter's Breath."""

    breath: int

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Sets the Breath, up to what the fighter has when rested."""
        who, body = self.who, state.bodies[self.who]
        most = field.sheets[who].breath
        if not 0 <= self.breath <= most:
            raise BadInput(f"{field.name(who)}'s Breath must be from 0 to {most}")
        log.append(Ruled(who, "breath", amount=self.breath, before=body.breath))
        return state.with_body(who, replace(body, breath=self.breath))


class MoveFighter(FighterRuling, frozen=True):
    """Puts a fighter anywhere, with no fall or hazard. It does not use up their own move."""

    place: Place

    def change(self, field: Field, state: FightState, log: Log) -> FightState:
        """Moves the fighter out of any hold. On the road, their mount and its riders go too."""
        _check_place(field, self.place)
        if self.place == place_of(field, state.spots[self.who]):
            return state
        log.append(Ruled(self.who, "moved", place_name(field, self.place)))
        if isinstance(self.place, int):
            return move_mount(field, state, self.who, self.place, log)
        return replace(place_in_zone(field, state, self.who, self.place, log), moved=state.moved)


class AddFighter(Ruling, frozen=True):
    """Brings fighters in, for this fight only. On the road they ride what their side rides."""

    fighter: Fighter
    side: Side
    place: Place
    count: int = 1

    def amend(self, field: Field) -> Skirmish:
        """Returns the scenario with the fighters among its amendments."""
        _check_place(field, self.place)
        name, scenario = self.fighter.name, field.scenario
        if self.fighter.thing:
            raise BadInput(f"{name} is an object, and cannot fight for a side")
        if self.count < 1:
            raise BadInput("at least one fighter must be added")
        if self.count > room_left(field):
            raise BadInput(
                f"a fight holds {MOST_FIGHTERS} fighters, with the fallen and any reserves, "
                f"so there is room for {room_left(field)} more"
            )
        role = Role(fighter=self.fighter, count=self.count)
        if isinstance(self.place, int):
            mount = getattr(scenario, self.side)[0].mount
            role = replace(role, place=self.place, mount=mount)
        else:
            role = replace(role, zone=self.place if scenario.zones else "")
        fighters = (*scenario.amendments.fighters, Addition(role=role, side=self.side))
        amended = replace(scenario, amendments=replace(scenario.amendments, fighters=fighters))
        for fault in amended.faults():
            if fault.path[:3] == ("amendments", "fighters", len(fighters) - 1):
                raise BadInput(f"{name} has an effect that needs other ground: {fault.message}")
        return amended

    def apply(self, field: Field, state: FightState, log: Log) -> FightState:
        """Gives the state a place for each new member of the cast, and brings the fighters in."""
        opening, known = field.start(), len(state.spots)
        bodies = opening.bodies[known:]
        state = replace(
            state,
            bodies=state.bodies + bodies,
            spots=state.spots + opening.spots[known:],
            came_in=state.came_in + bodies if state.came_in else (),
        )
        comers = field.added[-1]
        log.append(Ruled(comers[0], "joined", place_name(field, self.place), len(comers)))
        for who in comers:
            state = add_cue(field, state.with_spot(who, status="up"), Cue("arrives", who))
        return state


def room_left(field: Field) -> int:
    """Returns how many more fighters the cast can hold."""
    return max(0, MOST_FIGHTERS - len(field.sheets))
