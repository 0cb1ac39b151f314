"""What follows from a check once its dice stand."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.cast import altered
from s3tui.systems.steamfunk.characters import SLOTS, free_slot
from s3tui.systems.steamfunk.checks import lead
from s3tui.systems.steamfunk.dice import Grade, grade
from s3tui.systems.steamfunk.events import Acted, Checked, Marked
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import Advantage, ConflictState, Transition


def subject(setting: Setting, state: ConflictState) -> str:
    """The name of the weapon, descriptor, task or zone that the check is about."""
    scene, index = setting.scenario, state.pending.subject
    match state.pending.aim:
        case "attack":
            return setting.weapon(state, lead(state)).name
        case "ploy":
            return scene.ploys[index].name
        case "task":
            return scene.tasks[index].name
        case "dash":
            return scene.zones[index].name
        case "surmount":
            return setting.ploy(state.advantages[index]).name


def resolve(setting: Setting, state: ConflictState, log: Log) -> Transition:
    """Applies the result of the pending check, and clears it. Gives `done`."""
    check, who = state.pending, lead(state)
    sixes, against, opponent = check.own.sixes, check.other.sixes, check.other.who
    result = grade(sixes, against)
    log.append(Checked(who, check.aim, subject(setting, state), opponent, result, sixes, against))
    if check.aim not in ("attack", "ploy"):
        state = _apply_surmount(setting, state, result, log)
    elif result == "tie":
        state = _give_opening(state, who, log)
    elif result == "win":
        state = state if opponent is None else _fail_defence(state, opponent, log)
        if check.aim == "attack" and opponent is not None:
            state = _take_hit(setting, state, opponent, check.margin, log)
        else:
            state = _add_advantage(setting, state)
    return "done", replace(state, check=None)


def _give_opening(state: ConflictState, who: int, log: Log) -> ConflictState:
    """Gives a character one more opening to invoke for free, and logs it."""
    log.append(Acted(who, "opening"))
    return state.with_figure(who, openings=state.figures[who].openings + 1)


def _fail_defence(state: ConflictState, who: int, log: Log) -> ConflictState:
    """Records a failed defence, which loses the character this exchange's work on a task."""
    if state.figures[who].work is not None:
        log.append(Acted(who, "spoiled"))
    return state.with_figure(who, harried=True, work=None)


def _take_hit(
    setting: Setting, state: ConflictState, who: int, margin: int, log: Log
) -> ConflictState:
    """Gives the character a condition for this margin, or incapacitates them if no slot fits."""
    filled = state.figures[who].conditions
    slot = free_slot(filled, setting.sheets[who].slots, margin)
    if slot is None:
        return setting.take_out(state, who, "incapacitated", log)
    log.append(Marked(who, slot))
    return state.with_figure(who, conditions=tuple(sorted((*filled, slot))))


def _add_advantage(setting: Setting, state: ConflictState) -> ConflictState:
    """Creates the ploy's advantage, or adds free invocations to the one already there."""
    check, who = state.pending, lead(state)
    kind = setting.scenario.ploys[check.subject].on
    on = state.figures[who].zone if kind == "zone" else state.actor
    on = on if check.other.who is None else check.other.who
    new = Advantage(check.subject, setting.sides[who], on, min(check.margin, SLOTS))
    for index, old in enumerate(state.advantages):
        if replace(old, free=new.free) == new:
            stacked = altered(state.advantages, index, free=old.free + new.free)
            return replace(state, advantages=stacked)
    return replace(state, advantages=(*state.advantages, new))


def _apply_surmount(
    setting: Setting, state: ConflictState, result: Grade, log: Log
) -> ConflictState:
    """Applies a dash, a task or the undoing of an advantage. A tie succeeds, but gives an enemy an
    Opening.
    """
    check, who = state.pending, lead(state)
    index = check.subject
    if result == "failure":
        if check.aim == "task" and setting.scenario.tasks[index].perilous:
            for member in check.team:
                state = _take_hit(setting, state, member, 1, log)
        return state
    if result == "tie":
        nearest = min(setting.enemies(state, who), key=lambda foe: setting.apart(state, who, foe))
        state = _give_opening(state, nearest if check.other.who is None else check.other.who, log)
    if check.aim == "dash":
        return setting.move(state, who, index)
    if check.aim == "task":
        return state.with_figure(who, work=index)
    return replace(state, advantages=state.advantages[:index] + state.advantages[index + 1 :])
