"""The move that may come before an action: along a link on foot, or along the road."""

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.actions import attacks, chores, take_action
from s3tui.systems.s3.combat.events import Left, Moved
from s3tui.systems.s3.combat.field import CLOSE, LONG, REACH, Field, step_cost
from s3tui.systems.s3.combat.harm import placed, released, removed
from s3tui.systems.s3.combat.road import road_moves, take_road_move
from s3tui.systems.s3.combat.state import FightState, Step, contest

STAY = Option("stay")
FLEE = Option("flee")
_BLOCK = (Option("block"), Option("allow"))


def offer_move(field: Field, state: FightState) -> Ask:
    """Staying put is for those who can act from here. The others must make for something."""
    who = state.acting
    side = field.sheets[who].side
    exit_here = field.zone(state, who).exit in (side, "both")
    stuck = field.rules.fast == "only" or (state.holds and state.held(who))
    if stuck or not (field.mounted or exit_here or field.links[state.spots[who].zone]):
        return Ask("move", side, who, (STAY,))
    engaged = bool(attacks(field, state, who))
    moves = (road_moves if field.mounted else _foot_moves)(field, state, who, engaged)
    if exit_here and (not field.mounted or _clear_away(field, state, who)):
        moves.append(FLEE)
    if engaged:
        if state.spots[who].stranded:
            return Ask("move", side, who, (*moves, STAY))
        closing = bool(moves) and _closes_in(field, state, who, moves[0])
        return Ask("move", side, who, (STAY, *moves), int(closing))
    # Offered here by name, or staying put would pick one of them unasked.
    others = chores(field, state, who)
    near = any(field.gap(state, who, e) == CLOSE for e in field.enemies(state, who))
    first = [o for o in others if o.verb in ("search", "listen") and near]
    options = first + moves + [option for option in others if option not in first]
    if not first and not any(move.verb in ("go", "ride", "board") for move in moves):
        options.insert(0, STAY)
    return Ask("move", side, who, tuple(options))


def take_move(field: Field, state: FightState, option: Option, log: Log) -> Step:
    who = state.acting
    if option.verb == "stay":
        return "act", state
    if option.verb in ("ride", "board", "release"):
        return take_road_move(field, replace(state, moved=True), option, log)
    if option.verb not in ("go", "flee"):
        return take_action(field, state, option, log)
    state = released(replace(state, moved=True), state.holding(who), log)
    blocker = None if field.mounted else _blocker(field, state, who)
    if blocker is None:
        return set_off(field, state, option.what, log)
    return "leave", contest(state, "leave", blocker, option.what)


def offer_block(field: Field, state: FightState) -> Ask:
    assert state.pending.second
    blocker = state.pending.second.who
    return Ask("block", field.sheets[blocker].side, blocker, _BLOCK)


def take_block(field: Field, state: FightState, option: Option, log: Log) -> Step:
    if option.verb == "block":
        return "contest", replace(state, contest=replace(state.pending, blocked=True))
    return set_off(field, replace(state, contest=None), state.pending.goal, log)


def set_off(field: Field, state: FightState, goal: str, log: Log) -> Step:
    """The actor, free to go, takes a link, or the exit if there is no goal."""
    who = state.acting
    if not goal:
        log.append(Left(who, "fled"))
        return "done", removed(state, who, "fled", log)
    rise = field.links[state.spots[who].zone][goal]
    if rise > 0:
        return "contest", contest(state, "climb", None, goal)
    if -rise > field.sheets[who].safe_fall:
        return "contest", contest(state, "drop", None, goal)
    return "act", arrived(field, state, goal, log)


def arrived(field: Field, state: FightState, zone: str, log: Log) -> FightState:
    log.append(Moved(state.acting, zone))
    return placed(field, state, state.acting, zone, log)


def _foot_moves(field: Field, state: FightState, who: int, engaged: bool) -> list[Option]:
    """The way to the nearest enemy comes first."""
    here, far = state.spots[who].zone, field.distance
    side = field.sheets[who].side
    quarry = {state.spots[enemy].zone for enemy in field.enemies(state, who)}
    links = field.links[here]
    ways = sorted(links, key=lambda to: step_cost(links[to]) + min(far[to, q] for q in quarry))
    if not engaged:
        aflame = state.bodies[who].burning == "fire"
        goals = quarry | {state.spots[ward].zone for ward in field.wards}
        goals |= {
            zone.id
            for zone in field.zones(state).values()
            if zone.exit in (side, "both") or (aflame and zone.water)
        }
        ways = [to for to in ways if any(far[to, goal] < far[here, goal] for goal in goals)]
    return [Option("go", to) for to in ways]


def _closes_in(field: Field, state: FightState, who: int, move: Option) -> bool:
    """Whether it is a level step towards enemies whom the best weapon cannot reach yet."""
    here = state.spots[who].zone
    if move.verb != "go" or field.links[here][move.what] or state.holding(who):
        return False
    reach = REACH[next(iter(field.arsenal(state, who).values())).range]
    enemies = field.enemies(state, who)
    if any(field.gap(state, who, enemy) <= reach for enemy in enemies):
        return False
    zones = {state.spots[enemy].zone for enemy in enemies}
    then, now = (min(field.distance[at, zone] for zone in zones) for at in (move.what, here))
    return then < now


def _blocker(field: Field, state: FightState, who: int) -> int | None:
    if state.spots[who].hidden:
        return None
    able = (
        enemy
        for enemy in field.enemies(state, who)
        if field.gap(state, enemy, who) == CLOSE
        and not (state.bodies[enemy].blind or state.bodies[enemy].stunned)
        and not (state.spots[enemy].hidden or state.held(enemy) or enemy in field.wards)
    )
    return field.best_at(able, "athletics")


def _clear_away(field: Field, state: FightState, who: int) -> bool:
    gaps = (field.gap(state, who, enemy) for enemy in field.enemies(state, who))
    return field.drives(state, who) and min(gaps) == LONG
