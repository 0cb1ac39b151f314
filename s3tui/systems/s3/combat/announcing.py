"""The stages in which the foes announce their next turn, under the `telegraph` rule.

Each offers what its counterpart in a real turn would, if that turn were taken now.
"""

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat import actions, moves, turns
from s3tui.systems.s3.combat.actions import WAIT
from s3tui.systems.s3.combat.events import Announced
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import Announcement, FightState, Transition
from s3tui.systems.s3.combat.telegraph import after_move, after_upkeep


@owned_cache(maxsize=256)
def rehearsal(field: Field, state: FightState) -> tuple[str, FightState]:
    """Returns the phase and state of the decision being announced, if its turn were taken now.

    The phase is `next` if the foe would have no such decision, as when it is stunned.
    """
    assert state.announcing is not None
    who = state.actor
    if who is None:
        trial = Announcement(field.standing(state, "foes")[0], None, WAIT, "trial")
        return "who", replace(state, announcing=None, announced=trial, owed=True)
    if state.announcing:
        _, before = rehearsal(field, replace(state, announcing=()))
        acts, after = after_move(field, before, _announced_move(state))
        return "action" if acts else "next", after
    trying = replace(state, announcing=None, announced=Announcement(who, None, WAIT, "trial"))
    moves_on, after = after_upkeep(field, turns.turn_given(field, trying, who))
    return "move" if moves_on else "next", after


def as_rehearsed(field: Field, state: FightState) -> FightState:
    """Returns the state that a decision's options belong to: its `rehearsal`, if it announces."""
    return state if state.announcing is None else rehearsal(field, state)[1]


def offer_who(field: Field, state: FightState) -> Ask:
    """Asks the foes which of them will take their next turn."""
    return turns.offer_who(field, as_rehearsed(field, state))


def take_who(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Makes the chosen foe the one whose turn is being announced. Gives `act`."""
    return "act", replace(state, actor=option.target)


def offer_move(field: Field, state: FightState) -> Ask:
    """Asks for the move that the foe will make."""
    phase, trial = rehearsal(field, state)
    if phase == "next":
        return Ask("move", "foes", state.acting, (WAIT,))
    return moves.offer_move(field, trial)


def take_move(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Notes the move and gives `act`, or announces an action offered in its place (`done`)."""
    if moves.is_move(field, as_rehearsed(field, state), option):
        return "act", replace(state, announcing=(option,))
    return take_action(field, state, option, log)


def offer_action(field: Field, state: FightState) -> Ask:
    """Asks for the action that the foe will take, from where its move would leave it."""
    phase, trial = rehearsal(field, state)
    if phase == "next":
        return Ask("action", "foes", state.acting, (WAIT,))
    return actions.offer_action(field, trial)


def take_action(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Announces the turn, with this as its action. Gives `done`."""
    who, move = state.acting, _announced_move(state)
    log.append(Announced(who, move, option))
    plan = Announcement(
        who, move, option, held=bool(state.held(who)), fortitude=state.bodies[who].fortitude
    )
    return "done", replace(state, actor=None, announcing=None, announced=plan)


def _announced_move(state: FightState) -> Option | None:
    """Returns the move that has been chosen for the announcement, or None if the foe stays."""
    return state.announcing[0] if state.announcing and state.announcing[0] != moves.STAY else None
