"""The stages of the move that may come before an action, and of blocking it."""

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat.actions import (
    WAIT,
    engaged,
    may_hold_back,
    seeking,
    take_action,
    unforced_actions,
)
from s3tui.systems.s3.combat.field import CLOSE, REACH, Field
from s3tui.systems.s3.combat.ground import NO_WAY, Ground
from s3tui.systems.s3.combat.heading import move_to_goal, objective_zones
from s3tui.systems.s3.combat.reach import carry_on
from s3tui.systems.s3.combat.state import FightState, Transition
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.combat.verb import Move
from s3tui.systems.s3.combat.verbs import VERBS, repertoire
from s3tui.systems.s3.combat.verbs.walking import set_off

STAY = Option("stay")
_BLOCK = (Option("block"), Option("allow"))


def offer_move(field: Field, state: FightState) -> Ask:
    """Asks for the actor's move. If a hero has a goal to make for, that is the default."""
    ask = _moves_on_offer(field, state)
    if (field.wards or field.rules.goal_first) and (
        move := move_to_goal(field, state, ask.options)
    ):
        return replace(ask, default=ask.options.index(move))
    return ask


def _moves_on_offer(field: Field, state: FightState) -> Ask:
    """Returns the question of the actor's move, with the default of one who is out to fight.

    An actor who can attack from here may stay. Any other must advance if there is a way to, or else
    take an action that needs no enemy in reach. The target of an announced turn may also step away,
    and a hero may wait for a mark to pass. One with no way to an enemy may stay or go anywhere,
    and so may a hero who is cut off from the objective.
    """
    who = state.acting
    side = field.sheets[who].side
    ground, here = field.ground(state), state.spots[who].zone
    exit_here = ground.zones[here].exit in (side, "both")
    stuck = field.rules.fast == "only" or (state.holds and state.held(who))
    talents = talent_options(field, state, who, "move")
    if stuck or not (field.mounted or exit_here or ground.ways[here]):
        return Ask("move", side, who, (STAY, *talents))
    can_act = engaged(field, state)
    moves: list[Option] = []
    advancing = False
    for move in repertoire(field).moves:
        if offered := move.offers(field, state, can_act):
            moves += offered
            advancing |= move.advances
    if can_act:
        if state.spots[who].stranded:
            return Ask("move", side, who, (*moves, STAY, *talents))
        closing = bool(moves) and _closes_in(field, state, who, moves[0])
        return Ask("move", side, who, (STAY, *moves, *talents), int(closing))
    # Offered here by name, or staying put would pick one of them unasked.
    others = unforced_actions(field, state)
    first = list(filter(seeking, others))
    if first and not field.enemies_within(state, who, CLOSE):
        first = []
    options = first + moves + [option for option in others if option not in first]
    last = []
    idle = not first and not advancing
    cut_off = side == "heroes" and _is_cut_off(ground, here)
    if idle:
        options.insert(0, STAY)
    elif (
        cut_off
        or may_hold_back(field, who)
        or (side == "heroes" and _mark_ahead(field, state, moves))
    ):
        last.append(WAIT)
    options += talents
    shut_in = idle and not field.mounted and here not in field.enemy_zones(state, who)
    if cut_off or shut_in or _may_step_away(field, state):
        for move in repertoire(field).moves:
            options += move.offers(field, state, True)
    options += last
    return Ask("move", side, who, tuple(dict.fromkeys(options)))


def _mark_ahead(field: Field, state: FightState, moves: list[Option]) -> bool:
    """Whether one of the moves leads onto a threatening mark that can be waited out."""
    if not field.powers.lays:
        return False
    marks = (
        laid.trait for move in moves if move.verb == "go" for laid in state.marks_on(move.what)
    )
    return any(mark.rounds and field.powers.traits[mark.id].threat for mark in marks)


def _is_cut_off(ground: Ground, here: str) -> bool:
    """Whether the objective lies in zones that cannot be reached from here, as the links stand."""
    zones = objective_zones(ground)
    return bool(zones) and all(ground.distance[here, zone] >= NO_WAY for zone in zones)


def _may_step_away(field: Field, state: FightState) -> bool:
    """Whether there is something to step away from, which lets the actor move in any direction.

    That is the announced turn aimed at them, or a mark underfoot. A hero may also want to step onto
    a mark, so any will do.
    """
    plan, who = state.announced, state.acting
    cause = plan is not None and plan.stage == "coming" and plan.action.target == who
    if field.powers.lays and field.sheets[who].side == "heroes":
        cause = cause or any(change.mark for change in state.changes)
    elif field.powers.lays:
        cause = bool(field.powers.underfoot(state, who))
    return cause


def is_move(field: Field, state: FightState, option: Option) -> bool:
    """Whether a `move` decision's option is a move, and not an action offered in its place."""
    if option.verb == "talent":
        return option in talent_options(field, state, state.acting, "move")
    return option == STAY or isinstance(VERBS.get(option.verb), Move)


def take_move(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Takes the chosen move, or an action that was offered in its place.

    Gives `act` to go on to the action, `leave` if an enemy may block, `contest` or `attack` if a
    throw comes first, and `done` if the turn is over.
    """
    if option.verb == "stay":
        return "act", state
    if option.verb == "talent" and is_move(field, state, option):
        return carry_on(field, use_talent(field, state, option, log))
    if isinstance(move := VERBS.get(option.verb), Move):
        return move.take(field, state, option, log)
    return take_action(field, state, option, log)


def offer_block(field: Field, state: FightState) -> Ask:
    """Asks an enemy whether to block the actor's departure."""
    assert state.pending.second
    blocker = state.pending.second.who
    return Ask("block", field.sheets[blocker].side, blocker, _BLOCK)


def take_block(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Gives `contest` if the enemy blocks. Otherwise the actor leaves, as in `set_off`."""
    if option.verb == "block":
        return "contest", replace(state, contest=replace(state.pending, blocked=True))
    return set_off(field, replace(state, contest=None), state.pending.goal, log)


def _closes_in(field: Field, state: FightState, who: int, move: Option) -> bool:
    """Whether the move is a level step towards enemies whom the best weapon cannot reach yet."""
    here = state.spots[who].zone
    if move.verb != "go" or field.links[here][move.what] or state.holding(who):
        return False
    if field.crawls(state, who):
        return False
    reach = REACH[next(iter(field.arsenal(state, who).values())).range]
    if field.enemies_within(state, who, reach):
        return False
    return _leads_nearer(field.ground(state), here, move.what, field.enemy_zones(state, who))


@owned_cache(maxsize=1024)
def _leads_nearer(ground: Ground, here: str, there: str, goals: frozenset[str]) -> bool:
    """Whether the nearest of the goals is nearer from `there` than from `here`."""
    then, now = (min(ground.distance[at, goal] for goal in goals) for at in (there, here))
    return then < now
