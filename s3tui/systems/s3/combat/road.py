"""Mounted fights: places on the road, boarding and wrecks."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.s3.combat.events import Boarded
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.harm import release_hold
from s3tui.systems.s3.combat.state import FightState

ROAD_LENGTH = 5
DRAG_PENALTY = 2
DIRECTIONS = {"ahead": 1, "back": -1}


def reposition(field: Field, state: FightState, direction: str, log: Log) -> FightState:
    """Moves the actor's mount one place `ahead` or `back`."""
    place = state.spots[state.acting].place + DIRECTIONS[direction]
    return replace(move_mount(field, state, state.acting, place, log), moved=True)


def move_mount(field: Field, state: FightState, rider: int, place: int, log: Log) -> FightState:
    """Moves a rider and all who share their mount. It ends holds between mounts, but no drag."""
    riders = field.aboard(state, rider) or [rider]
    for hold in state.holds:
        if hold.kind != "drag" and (hold.holder in riders) != (hold.victim in riders):
            state = release_hold(state, hold, log)
    # Places are relative, so whoever rides off one end shifts the rest instead.
    kept = _on_road(place)
    spots = tuple(
        replace(spot, place=kept if who in riders else _on_road(spot.place + kept - place))
        for who, spot in enumerate(state.spots)
    )
    return replace(state, spots=spots)


def remount(field: Field, state: FightState, who: int) -> FightState:
    """Puts a fallen rider on their last mount, wherever it is, or on their own after a wreck."""
    if state.spots[who].mount is None:
        state = state.with_spot(who, mount=who)
    riders = field.aboard(state, who)
    return state.with_spot(who, place=state.spots[riders[0]].place) if riders else state


def board_mount(state: FightState, driver: int, log: Log) -> FightState:
    """Puts the actor on the driver's mount."""
    log.append(Boarded(state.acting, driver))
    there = state.spots[driver]
    state = replace(state, moved=True)
    return state.with_spot(state.acting, mount=there.mount, place=there.place, stranded=0)


def wreck_mount(field: Field, state: FightState, driver: int, log: Log) -> FightState:
    """Wrecks the driver's mount.

    Everyone aboard has their next turn to find another, if that turn comes by the next round.
    """
    for rider in field.aboard(state, driver):
        state = release_hold(state, state.holding(rider), log).with_spot(
            rider, mount=None, stranded=2
        )
    return state


def _on_road(place: int) -> int:
    """Clamps a place to the length of the road."""
    return min(max(place, 0), ROAD_LENGTH - 1)
