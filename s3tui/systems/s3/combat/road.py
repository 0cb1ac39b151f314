"""Mounted fights: places on the road, boarding and wrecks."""

from msgspec.structs import replace

from s3tui.engine.stages import Log, Option
from s3tui.systems.s3.combat.events import Boarded
from s3tui.systems.s3.combat.field import MEDIUM, Field
from s3tui.systems.s3.combat.harm import released
from s3tui.systems.s3.combat.state import FightState, Step, contest

ROAD_LENGTH = 5
DRAG_PENALTY = 2
DIRECTIONS = {"ahead": 1, "back": -1}


def road_moves(field: Field, state: FightState, who: int, engaged: bool) -> list[Option]:
    """The way to the nearest enemy comes first."""
    spots = state.spots
    spot, side = spots[who], field.sheets[who].side
    options = []
    if field.drives(state, who):
        leads = [spots[enemy].place - spot.place for enemy in field.enemies(state, who)]
        nearest = min(leads, key=abs)
        leaving = field.zone(state, who).exit in (side, "both")
        others = [s.place for s in spots if s.status == "up" and s.mount != spot.mount]
        for name, step in sorted(DIRECTIONS.items(), key=lambda way: -way[1] * nearest):
            places = [*others, spot.place + step]
            closing = any(lead * step > 0 for lead in leads)
            if max(places) - min(places) < ROAD_LENGTH and (engaged or closing or leaving):
                options.append(Option("ride", name))
    options += [
        Option("board", target=driver)
        for driver, there in enumerate(spots)
        if there.status == "up"
        and there.mount != spot.mount
        and field.drives(state, driver)
        and field.gap(state, who, driver) <= MEDIUM
        and (spot.stranded or field.sheets[driver].side != side)
    ]
    if (hold := state.holding(who)) and hold.kind == "drag":
        options.append(Option("release", target=hold.victim))
    return options


def take_road_move(field: Field, state: FightState, option: Option, log: Log) -> Step:
    who = state.acting
    hold = state.holding(who)
    if hold and (hold.kind != "drag" or option.verb != "ride"):
        state = released(state, hold, log)
    if option.verb == "release":
        return "act", state
    if option.target is not None:
        if field.sheets[option.target].side == field.sheets[who].side:
            return "act", boarded(state, option.target, log)
        return "contest", contest(state, "board", option.target)
    mount = state.spots[who].mount
    rivals = [
        enemy
        for enemy in field.enemies(state, who)
        if field.drives(state, enemy) and state.spots[enemy].mount != mount
    ]
    if not rivals:
        return "act", repositioned(field, state, option.what, log)
    place = state.spots[who].place
    rival = min(rivals, key=lambda enemy: abs(state.spots[enemy].place - place))
    return "contest", contest(state, "reposition", rival, option.what)


def repositioned(field: Field, state: FightState, direction: str, log: Log) -> FightState:
    riders = field.aboard(state, state.acting)
    place = state.spots[state.acting].place + DIRECTIONS[direction]
    for hold in state.holds:
        if hold.kind != "drag" and (hold.holder in riders) != (hold.victim in riders):
            state = released(state, hold, log)
    # Places are relative, so whoever rides off one end shifts the rest instead.
    kept = _on_road(place)
    spots = tuple(
        replace(spot, place=kept if who in riders else _on_road(spot.place + kept - place))
        for who, spot in enumerate(state.spots)
    )
    return replace(state, spots=spots)


def boarded(state: FightState, driver: int, log: Log) -> FightState:
    log.append(Boarded(state.acting, driver))
    there = state.spots[driver]
    return state.with_spot(state.acting, mount=there.mount, place=there.place, stranded=0)


def wrecked(field: Field, state: FightState, driver: int, log: Log) -> FightState:
    """Everyone aboard has their next turn to find another mount, if it comes by the next round."""
    for rider in field.aboard(state, driver):
        state = released(state, state.holding(rider), log).with_spot(rider, mount=None, stranded=2)
    return state


def _on_road(place: int) -> int:
    return min(max(place, 0), ROAD_LENGTH - 1)
