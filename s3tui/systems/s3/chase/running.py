"""The rules of a chase."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.entries import Scenario, other
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, KindOf, Log, Option, Outcome
from s3tui.systems.s3.body import Carried, Survivor
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.events import Ran, Remounted
from s3tui.systems.s3.chase.state import CAUGHT, GONE, ChaseState, Step
from s3tui.systems.s3.declaration import (
    Declaration,
    announced,
    coin_options,
    expected,
    paid,
    skill_options,
    skills_thrown,
    stunt_options,
    throw_of,
    with_trick,
)
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.throws import Effort, Score, grade

RIDING_SKILLS = ("piloting", "animal_handling", "engineering")


def lead_after(lead: int, quarry: int, pursuer: int) -> int:
    if quarry == pursuer:
        return lead
    gain = 2 if grade(max(quarry, pursuer), min(quarry, pursuer)) == "critical_success" else 1
    return min(GONE, max(CAUGHT, lead + (gain if quarry > pursuer else -gain)))


def next_round(course: Course, state: ChaseState, log: Log) -> Step:
    if state.lead == CAUGHT and course.scenario.fight:
        return "fight", state
    if state.lead in (CAUGHT, GONE) or state.round >= course.rules.round_limit:
        return "over", state
    log += [Round(state.round + 1), Turn(course.runners(state, course.scenario.quarry)[0])]
    return "run", replace(state, round=state.round + 1)


def offer_runner(course: Course, state: ChaseState) -> Ask:
    side = other(course.scenario.quarry) if state.declared else course.scenario.quarry
    runners = sorted(course.runners(state, side), key=lambda w: -_ways(course, state, w)[0][0])
    return Ask("who", side, runners[0], tuple(Option("act", target=who) for who in runners))


def take_runner(course: Course, state: ChaseState, option: Option, log: Log) -> Step:
    assert option.target is not None
    return "declare", replace(state, declared=(*state.declared, Declaration(option.target)))


def offer_skill(course: Course, state: ChaseState) -> Ask:
    who = state.declared[-1].who
    options = tuple(option for _, option in _ways(course, state, who))
    return Ask("skill", course.sheets[who].side, who, options)


def take_skill(course: Course, state: ChaseState, option: Option, log: Log) -> Step:
    who = state.declared[-1].who
    mount = option.what if option.verb == "mount" else ""
    if mount != state.mounts[who]:
        log.append(Remounted(who, mount))
        state = replace(state, mounts=(*state.mounts[:who], mount, *state.mounts[who + 1 :]))
    skill = course.mounts[mount].skill if mount else option.what
    return "declare", _declare(state, Declaration(who, skill))


def offer_stunt(course: Course, state: ChaseState) -> Ask:
    declared = state.declared[-1]
    who = declared.who
    options = stunt_options(declared, course.tricks(state, who), state.bodies[who], course.rules)
    return Ask("stunt", course.sheets[who].side, who, options)


def take_stunt(course: Course, state: ChaseState, option: Option, log: Log) -> Step:
    if option.verb == "trick":
        return "more", _declare(state, with_trick(state.declared[-1], option))
    return "declare", state


def offer_coins(course: Course, state: ChaseState) -> Ask:
    declared = state.declared[-1]
    options = coin_options(course.largest_pool(state, declared))
    return Ask("coins", course.sheets[declared.who].side, declared.who, options, len(options) - 1)


def take_coins(course: Course, state: ChaseState, option: Option, log: Log) -> Step:
    declared = replace(state.declared[-1], coins=option.count)
    who = declared.who
    log.append(announced(declared, course.largest_pool(state, declared)))
    body = paid(state.bodies[who], declared, course.rules)
    state = replace(state, bodies=(*state.bodies[:who], body, *state.bodies[who + 1 :]))
    return "throw" if len(state.declared) == 2 else "answer", _declare(state, declared)


def declare_throw(course: Course, state: ChaseState) -> tuple[tuple[Die, ...], ChaseState]:
    walking = any(not state.mounts[declared.who] for declared in state.declared)
    dice = []
    for declared in state.declared:
        who, mount = declared.who, course.mount(state, declared.who)
        sheet, body = course.sheets[who], state.bodies[who]
        throws = []
        for skill in skills_thrown(declared, course.tricks(state, who)):
            throw = throw_of(sheet, body, course.rules, skill, declared.coins, movement=not mount)
            if mount:
                speed = mount.speed if skill == mount.skill else 0
                throw = replace(throw, gear=throw.gear + speed, doubled=walking)
            throws.append(throw)
        dice.append(Effort(tuple(throws), who))
    return tuple(dice), replace(state, declared=tuple(Declaration(d.who) for d in state.declared))


def resolve_throw(course: Course, state: ChaseState, scores: tuple[Score, ...], log: Log) -> Step:
    quarry, pursuer = state.declared
    lead = lead_after(state.lead, scores[0][0], scores[1][0])
    log.append(Ran(quarry.who, pursuer.who, scores[0][0], scores[1][0], state.lead, lead))
    return "ran", replace(state, lead=lead, declared=())


def alike(course: Course, state: ChaseState) -> KindOf:
    return lambda quarry, pursuer: lead_after(state.lead, quarry[0], pursuer[0])


def enter_fight(course: Course, state: ChaseState) -> tuple[Scenario, Carried]:
    fight = course.scenario.fight
    assert isinstance(fight, Encounter)
    heroes = [course.sheets[who].fighter for who in course.runners(state, "heroes")]
    return fight.starring(heroes), _survivors(course, state)


def resume_from_fight(course: Course, state: ChaseState, outcome: Outcome, log: Log) -> Step:
    fought = outcome.ending, outcome.score, outcome.rounds, outcome.carried
    return "over", replace(state, fought=fought)


def outcome(course: Course, state: ChaseState) -> Outcome:
    if state.fought:
        ending, score, rounds, carried = state.fought
        ending = ending if ending == "round_limit" else "fight"
        return Outcome(score, ending, state.round + rounds, carried)
    if state.lead not in (CAUGHT, GONE):
        return Outcome(0.5, "round_limit", state.round, _survivors(course, state))
    gone = state.lead == GONE
    score = float(gone == (course.scenario.quarry == "heroes"))
    return Outcome(score, "gone" if gone else "caught", state.round, _survivors(course, state))


def _ways(course: Course, state: ChaseState, who: int) -> list[tuple[float, Option]]:
    """Each way to take this stretch with its mean roll, the best first."""
    sheet, stretch = course.sheets[who], course.stretch(state.round)
    waiting = stretch.mount if stretch.mount_for in ("both", sheet.side) else None
    mounts = {mount.id: mount for mount in (course.mount(state, who), waiting) if mount}
    ways = [
        (2 * (expected(sheet, mount.skill) + mount.speed), Option("mount", mount.id))
        for mount in mounts.values()
        if mount.skill in stretch.skills and mount.skill in sheet.skills
    ]
    afoot = [skill for skill in stretch.skills if skill not in RIDING_SKILLS]
    if not ways or any(skill in sheet.skills for skill in afoot):
        options = skill_options(sheet, afoot or ["athletics"])
        ways += [(expected(sheet, option.what), option) for option in options]
    return sorted(ways, key=lambda way: -way[0])


def _declare(state: ChaseState, declared: Declaration) -> ChaseState:
    return replace(state, declared=(*state.declared[:-1], declared))


def _survivors(course: Course, state: ChaseState) -> Carried:
    escaped = course.scenario.quarry if state.lead == GONE else None
    return tuple(
        Survivor(sheet.side, sheet.fighter.id, body, "fled" if sheet.side == escaped else "")
        for sheet, body in zip(course.sheets, state.bodies, strict=True)
    )
