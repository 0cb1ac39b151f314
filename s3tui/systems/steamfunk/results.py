"""What follows from a check once its dice stand."""

from msgspec.structs import replace

from s3tui.engine.stages import Log
from s3tui.systems.cast import altered
from s3tui.systems.steamfunk.characters import SLOTS, free_slot
from s3tui.systems.steamfunk.checks import lead
from s3tui.systems.steamfunk.dice import Grade, grade
from s3tui.systems.steamfunk.events import Checked, Deed, Marked
from s3tui.systems.steamfunk.state import Advantage, Step, Tussle
from s3tui.systems.steamfunk.troupe import Troupe


def subject(troupe: Troupe, state: Tussle) -> str:
    """The name of the weapon, descriptor, task or zone that the check is about."""
    scene, index = troupe.scenario, state.pending.subject
    match state.pending.aim:
        case "attack":
            return troupe.weapon(state, lead(state)).name
        case "ploy":
            return scene.ploys[index].name
        case "task":
            return scene.tasks[index].name
        case "dash":
            return scene.zones[index].name
        case "surmount":
            return troupe.ploy(state.advantages[index]).name


def resolve(troupe: Troupe, state: Tussle, log: Log) -> Step:
    check, who = state.pending, lead(state)
    sixes, against, opponent = check.own.sixes, check.other.sixes, check.other.who
    result = grade(sixes, against)
    log.append(Checked(who, check.aim, subject(troupe, state), opponent, result, sixes, against))
    if check.aim not in ("attack", "ploy"):
        state = _surmounted(troupe, state, result, log)
    elif result == "tie":
        state = _opened(state, who, log)
    elif result == "win":
        state = state if opponent is None else _harried(state, opponent, log)
        if check.aim == "attack" and opponent is not None:
            state = _struck(troupe, state, opponent, check.margin, log)
        else:
            state = _upper_hand(troupe, state)
    return "done", replace(state, check=None)


def _opened(state: Tussle, who: int, log: Log) -> Tussle:
    log.append(Deed(who, "opening"))
    return state.having(who, openings=state.figures[who].openings + 1)


def _harried(state: Tussle, who: int, log: Log) -> Tussle:
    if state.figures[who].work is not None:
        log.append(Deed(who, "spoiled"))
    return state.having(who, harried=True, work=None)


def _struck(troupe: Troupe, state: Tussle, who: int, margin: int, log: Log) -> Tussle:
    filled = state.figures[who].conditions
    slot = free_slot(filled, troupe.sheets[who].slots, margin)
    if slot is None:
        return troupe.removed(state, who, "incapacitated", log)
    log.append(Marked(who, slot))
    return state.having(who, conditions=tuple(sorted((*filled, slot))))


def _upper_hand(troupe: Troupe, state: Tussle) -> Tussle:
    check, who = state.pending, lead(state)
    kind = troupe.scenario.ploys[check.subject].on
    on = state.figures[who].zone if kind == "zone" else state.actor
    on = on if check.other.who is None else check.other.who
    new = Advantage(check.subject, troupe.sides[who], on, min(check.margin, SLOTS))
    for index, old in enumerate(state.advantages):
        if replace(old, free=new.free) == new:
            stacked = altered(state.advantages, index, free=old.free + new.free)
            return replace(state, advantages=stacked)
    return replace(state, advantages=(*state.advantages, new))


def _surmounted(troupe: Troupe, state: Tussle, result: Grade, log: Log) -> Tussle:
    """A move, a task or a descriptor shaken off. A tie does it, and leaves an enemy an opening."""
    check, who = state.pending, lead(state)
    index = check.subject
    if result == "failure":
        if check.aim == "task" and troupe.scenario.tasks[index].perilous:
            for member in check.team:
                state = _struck(troupe, state, member, 1, log)
        return state
    if result == "tie":
        nearest = min(troupe.enemies(state, who), key=lambda foe: troupe.apart(state, who, foe))
        state = _opened(state, nearest if check.other.who is None else check.other.who, log)
    if check.aim == "dash":
        return troupe.moved(state, who, index)
    if check.aim == "task":
        return state.having(who, work=index)
    return replace(state, advantages=state.advantages[:index] + state.advantages[index + 1 :])
