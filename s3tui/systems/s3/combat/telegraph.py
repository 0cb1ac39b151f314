"""The `telegraph` rule: what has become of the foes' announced turn, and holding them to it.

The announcement is made in `announcing.py`. It comes just before a hero's turn, and its own turn
comes just after, so no round ends between the two.
"""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.entries import Side
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.s3.combat import actions, moves, turns
from s3tui.systems.s3.combat.actions import WAIT
from s3tui.systems.s3.combat.awaited import run_pending_effects
from s3tui.systems.s3.combat.events import Drawn, Foiled, Passed
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.harm import add_cue
from s3tui.systems.s3.combat.reach import carry_on
from s3tui.systems.s3.combat.state import Announcement, Cue, FightState, Setback, Transition
from s3tui.systems.s3.combat.talents import talent_options, use_talent
from s3tui.systems.s3.combat.terms import helpers
from s3tui.systems.s3.combat.triggers import after_clash
from s3tui.systems.s3.combat.verb import Move
from s3tui.systems.s3.combat.verbs import CONTESTS, VERBS

ANNOUNCED_BONUS = 4
"""What an announced attack adds to its total and its blow."""
AMBUSH_BONUS = 2
"""What it adds besides in the first round, if the scenario has the foes go first."""
WEAK_PENALTY = 3
"""What an attack loses from both in the turn that replaces a stopped or spoiled one."""
_STOPPING: tuple[Setback, ...] = ("down", "stunned", "asleep")
_REASONS: dict[Setback, str] = {
    "down": "{who} is out of the fight",
    "stunned": "{who} is stunned",
    "asleep": "{who} is asleep",
    "wounded": "{who} is wounded",
    "held": "{who} is held",
    "no_way": "{who} cannot make the move",
    "target_gone": "{target} is out of the fight",
    "target_hidden": "{target} is hidden",
    "out_of_reach": "{target} is out of reach",
    "unable": "{who} can no longer do it",
}


class Status(NamedTuple):
    """What the announced turn would come to, as things stand."""

    kind: Literal["stands", "stopped", "spoiled", "drawn"]
    target: int | None
    """Whom the action would really be aimed at. None if nobody, or if it is stopped or spoiled."""
    reason: str = ""
    """A few plain words, such as "Quill is out of reach". Empty if it stands."""


def announcement_status(field: Field, state: FightState) -> Status | None:
    """Returns what has become of the announced turn, or None if there is none.

    A move that needs a throw is taken to succeed, so a turn that stands may yet be spoiled.
    """
    plan = state.announced
    if plan is None or plan.stage == "trial":
        return None
    if is_throwing_to_move(state):
        state = replace(state, announced=replace(plan, stage="moving"), contest=None)
    plan = _reviewed(field, state)
    if plan.setback:
        kind: Literal["stopped", "spoiled"] = "stopped" if plan.setback in _STOPPING else "spoiled"
        return Status(kind, None, setback_text(field, plan.setback, plan.actor, plan.action.target))
    if plan.guard is not None:
        reason = f"{field.name(plan.guard)} guards {field.name(plan.action.target)}"
        return Status("drawn", plan.guard, reason)
    return Status("stands", plan.action.target)


def is_throwing_to_move(state: FightState) -> bool:
    """Whether the announced move has been taken, and still hangs on a block or a throw."""
    plan = state.announced
    if plan is None or plan.stage != "acting" or plan.move is None:
        return False
    return state.contest is not None and state.interrupted is None and not state.opening


def setback_text(field: Field, setback: Setback, who: int, target: int | None) -> str:
    """Returns a few words on why a fighter's announced turn cannot be carried out."""
    return _REASONS[setback].format(who=field.name(who), target=field.name(target))


def announced_turn(field: Field, state: FightState) -> tuple[str, FightState] | None:
    """Returns the phase and state at which the announced turn would begin if it were now.

    It is None if no turn is announced, or if that turn is stopped, spoiled or already under way.
    """
    plan = state.announced
    if plan is None or plan.stage != "coming" or _reviewed(field, state).setback:
        return None
    return "upkeep", _begun(field, state, plan)


def turn_order(field: Field, state: FightState) -> list[tuple[Side, tuple[int, ...]]]:
    """Returns the round's turns after the announced one: each one's side, and who could take it.

    Each side chooses as its turn comes, so a turn is certain only if it names one fighter.
    """
    heroes = tuple(turns.ready_fighters(field, state, "heroes", bound=False))
    foes = tuple(field.standing(state, "foes"))
    plan = state.announced
    hero_comes_first = state.announcing is not None or (
        plan is not None and plan.stage == "coming" and not state.owed
    )
    pair: list[tuple[Side, tuple[int, ...]]] = [("heroes", heroes), ("foes", foes)]
    return pair * max(0, len(heroes) - hero_comes_first)


def announced_bonus(field: Field, state: FightState) -> int:
    """Returns what an announced attack adds to its total and its blow in this round."""
    ambush = state.round == 1 and field.scenario.first == "foes"
    return ANNOUNCED_BONUS + (AMBUSH_BONUS if ambush else 0)


def attack_modifier(field: Field, state: FightState) -> int:
    """Returns what the rule adds to the total and the blow of the actor's attack, if anything."""
    plan = state.announced
    if plan is None or plan.stage in ("coming", "free") or state.interrupted is not None:
        return 0
    return -WEAK_PENALTY if plan.setback else announced_bonus(field, state)


def next_turn(field: Field, state: FightState, log: Log) -> Transition:
    """Goes on as `turns.next_turn`, with `foils` cued if a hero's turn has upset the foes' plan."""
    plan, who = state.announced, state.actor
    if "foils" not in field.powers.moments or plan is None or who is None:
        return turns.next_turn(field, state, log)
    answering = plan.stage == "coming" and not plan.credited and state.interrupted is None
    if answering and field.sheets[who].side == "heroes":
        if state.clash:
            state = after_clash(field, state, log)
        state = run_pending_effects(field, state, log)
        if _reviewed(field, state).setback:
            state = replace(state, announced=replace(plan, credited=True))
            state = add_cue(field, state, Cue("foils", who, plan.actor))
    return turns.next_turn(field, state, log)


def begin_announced_turn(field: Field, state: FightState, log: Log) -> Transition:
    """Starts the announced foe's turn and gives `act`, or gives `weak` if it cannot be taken."""
    assert state.announced
    if state.announced.stage == "weak":  # a ruling was made while the foes chose who takes it
        return "weak", state
    plan = _reviewed(field, state)
    if plan.setback:
        return "weak", _foil(state, plan, log)
    return "act", _begun(field, state, state.announced)


def offer_move(field: Field, state: FightState) -> Ask:
    """Asks for the actor's move. A foe who can keep to the announcement has only that option."""
    plan = state.announced
    if plan is None or plan.stage != "moving" or _reviewed(field, state).setback:
        return moves.offer_move(field, _with_setback(field, state) if plan else state)
    return Ask("move", "foes", plan.actor, (plan.move or moves.STAY,))


def take_move(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Takes the move as `moves.take_move` does, and records how far the announced turn has got."""
    if state.announced and state.announced.stage == "moving":
        plan = _reviewed(field, state)
        if plan.setback:
            state = _foil(state, plan, log)
        else:
            state = replace(state, announced=replace(plan, stage="acting", guard=None))
    return moves.take_move(field, state, option, log)


def offer_action(field: Field, state: FightState) -> Ask:
    """Asks for the actor's action. A foe who can keep to the announcement has only that option."""
    plan = state.announced
    if plan and plan.stage == "free" and plan.action.verb == "listen":
        # Listening leaves the foe an action, and it is announced as leading only to an attack.
        blows = tuple(filter(is_blow, actions.offer_action(field, state).options))
        return Ask("action", "foes", plan.actor, blows or (WAIT,))
    if plan is None or plan.stage != "acting":
        return actions.offer_action(field, state)
    plan = _reviewed(field, state)
    if plan.setback:
        return actions.offer_action(field, _with_setback(field, state))
    action = plan.action if plan.guard is None else replace(plan.action, target=plan.guard)
    return Ask("action", "foes", plan.actor, (action,))


def take_action(field: Field, state: FightState, option: Option, log: Log) -> Transition:
    """Takes the action as `actions.take_action` does, and logs if it is not the announced one."""
    if state.announced and state.announced.stage == "acting":
        plan = _reviewed(field, state)
        if plan.setback:
            state = _foil(state, plan, log)
        else:
            if plan.guard is not None:
                assert plan.action.target is not None
                log.append(Drawn(plan.actor, plan.action.target, plan.guard))
            stage: Literal["striking", "free"] = "striking" if is_blow(plan.action) else "free"
            state = replace(state, announced=replace(plan, stage=stage))
    return actions.take_action(field, state, option, log)


def is_blow(action: Option) -> bool:
    """Whether the action is made with a weapon, and so gains from being announced."""
    return action.verb in CONTESTS and CONTESTS[action.verb].armed


def after_upkeep(field: Field, state: FightState) -> tuple[bool, FightState]:
    """Returns whether the actor could go on after their upkeep, and the state that it leaves.

    A pinned actor is taken to stay pinned.
    """
    trigger, state = turns.upkeep(field, state, [])
    return trigger != "done", replace(state, contest=None) if state.contest else state


def after_move(field: Field, state: FightState, move: Option | None) -> tuple[bool, FightState]:
    """Returns whether the actor could still act if the move succeeded, and the state after it."""
    if move is None:
        return True, state
    if move.verb == "talent":
        state = use_talent(field, state, move, [])
    else:
        verb = VERBS[move.verb]
        assert isinstance(verb, Move)
        state = verb.succeed(field, state, move)
    trigger, state = carry_on(field, state)
    return trigger == "act", state


def _begun(field: Field, state: FightState, plan: Announcement) -> FightState:
    """Returns the state in which the announced foe has been given the turn."""
    return turns.turn_given(
        field, replace(state, announced=replace(plan, stage="moving")), plan.actor
    )


def _foil(state: FightState, plan: Announcement, log: Log) -> FightState:
    """Logs the plan's setback, and makes the rest of the foes' turn a weak one."""
    assert plan.setback
    stopped = plan.setback in _STOPPING
    log.append(Foiled(plan.actor, plan.action.target, plan.setback, stopped))
    return replace(state, announced=replace(plan, stage="weak"))


def _with_setback(field: Field, state: FightState) -> FightState:
    """Returns the state with the turn marked as weak, if it has just been spoiled midway."""
    assert state.announced
    if state.announced.stage not in ("moving", "acting"):
        return state
    return _foil(state, _reviewed(field, state), [])


@owned_cache(maxsize=512)
def _reviewed(field: Field, state: FightState) -> Announcement:
    """Returns the announcement with the setback or the guard that it would meet from here."""
    plan = state.announced
    assert plan
    who = plan.actor
    if plan.stage not in ("coming", "moving", "acting"):
        return plan
    if state.spots[who].status != "up":
        return replace(plan, setback="down")
    if (plan.move, plan.action) == (None, WAIT) or not field.enemies(state, who):
        return plan
    # What the foe loses in its own turn, as to a burn, does not count.
    wounded = plan.stage == "coming" and state.bodies[who].fortitude < plan.fortitude
    if plan.stage == "coming":
        log: Log = []
        trigger, state = turns.upkeep(field, _begun(field, state, plan), log)
        if state.spots[who].status != "up":
            return replace(plan, setback="down")
        if trigger == "done" and Passed(who, "asleep") in log:
            return replace(plan, setback="asleep")
        if trigger == "done":
            return replace(plan, setback="stunned") if Passed(who, "stunned") in log else plan
    if state.contest or state.opening or state.interrupted is not None:
        state = replace(state, actor=who, contest=None, opening=None, clash=None, interrupted=None)
    if wounded:
        return replace(plan, setback="wounded")
    if state.held(who) and not plan.held:
        return replace(plan, setback="held")
    if plan.move and plan.stage != "acting":
        if not _can_move(field, state, plan.move):
            return replace(plan, setback="no_way")
        acts, state = after_move(field, state, plan.move)
        if not acts:
            return plan if plan.action == WAIT else replace(plan, setback="unable")
    return _reviewed_action(field, state, plan)


def _can_move(field: Field, state: FightState, move: Option) -> bool:
    """Whether the actor can make the move, even if it no longer leads towards an enemy."""
    if move.verb == "talent":
        return move in talent_options(field, state, state.acting, "move")
    verb = VERBS[move.verb]
    assert isinstance(verb, Move)
    return not state.held(state.acting) and move in verb.offers(field, state, True)


def _reviewed_action(field: Field, state: FightState, plan: Announcement) -> Announcement:
    """Returns the announcement with the setback or guard that its action meets, after any move."""
    action, target = plan.action, plan.action.target
    if action == WAIT:
        return plan
    offered = actions.offer_action(field, state).options
    if action in offered:
        return plan
    if target is None:
        return replace(plan, setback="unable")
    for guard in helpers(field, state, target, "guard") if is_blow(action) else ():
        if field.gap(state, guard, target) == CLOSE and replace(action, target=guard) in offered:
            return replace(plan, guard=guard)
    if state.spots[target].status != "up":
        return replace(plan, setback="target_gone")
    if state.spots[target].hidden and action.verb != "search":
        return replace(plan, setback="target_hidden")
    apart = field.gap(state, plan.actor, target) != CLOSE
    return replace(plan, setback="out_of_reach" if apart else "unable")
