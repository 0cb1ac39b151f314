"""The rules of a chase."""

from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.dice import Die
from s3tui.engine.entries import Scenario, Side, other
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, KindOf, Log, Option, Outcome
from s3tui.systems.s3.aids import aid_throw
from s3tui.systems.s3.body import Carried, Survivor
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.events import Ran, Remounted, RouteEnded, TookWay
from s3tui.systems.s3.chase.lead import at_finish, carry_after, lead_after, upshot
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState, Transition
from s3tui.systems.s3.chase.ways import apply_upshot, means_of, rated_options
from s3tui.systems.s3.declaration import (
    Declaration,
    coin_options,
    declared_event,
    pay_for_stunt,
    skills_thrown,
    stunt_options,
    throw_of,
    with_trick,
)
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.throws import Effort, Score


def next_round(course: ChaseCourse, state: ChaseState, log: Log) -> Transition:
    """Starts a round (`run`), or ends the chase (`over`), or goes to its `fight` on a catch."""
    if state.lead == CAUGHT and course.scenario.fight:
        return "fight", state
    if state.lead in (CAUGHT, course.scenario.gone) or state.round >= course.rules.round_limit:
        return "over", state
    log += [Round(state.round + 1), Turn(course.runners(state, course.scenario.quarry)[0])]
    return "run", replace(state, round=state.round + 1)


def offer_runner(course: ChaseCourse, state: ChaseState) -> Ask:
    """Asks who throws for the quarry, or for the pursuer once the quarry has declared."""
    side = other(course.scenario.quarry) if state.declared else course.scenario.quarry
    ground = ChaseState((), state.mounts, 0, state.round, ways=state.ways)
    return _runners_ask(course, ground, side, *course.runners(state, side))


@owned_cache(maxsize=1024)
def _runners_ask(course: ChaseCourse, ground: ChaseState, side: Side, *able: int) -> Ask:
    """The cached question of who runs, with the best mean roll first.

    `ground` leaves out the bodies and the Lead, which do not affect the order.
    """
    runners = sorted(able, key=lambda who: -rated_options(course, ground, who)[0][0])
    return Ask("who", side, runners[0], tuple(Option("act", target=who) for who in runners))


def take_runner(course: ChaseCourse, state: ChaseState, option: Option, log: Log) -> Transition:
    """Starts the chosen runner's declaration. Gives `declare`."""
    assert option.target is not None
    return "declare", replace(state, declared=(*state.declared, Declaration(option.target)))


def offer_skill(course: ChaseCourse, state: ChaseState) -> Ask:
    """Asks which skill, mount or way the runner uses."""
    who = state.declared[-1].who
    options = tuple(option for _, option in rated_options(course, state, who))
    return Ask("skill", course.sheets[who].side, who, options)


def take_skill(course: ChaseCourse, state: ChaseState, option: Option, log: Log) -> Transition:
    """Records the skill, mount or way, and mounts or dismounts the runner. Gives `declare`."""
    who = state.declared[-1].who
    if option.verb == "way" and (way := course.way(state.round, option.what)):
        behind = len(state.declared) == 2
        log.append(TookWay(who, state.round, way.id, way.fork and behind))
        option = means_of(course, state, who, way)
        state = replace(state, ways=(state.ways[0], way.id) if behind else (way.id, ""))
    mount = option.what if option.verb == "mount" else ""
    if mount != state.mounts[who]:
        log.append(Remounted(who, mount))
        state = replace(state, mounts=(*state.mounts[:who], mount, *state.mounts[who + 1 :]))
    skill = course.mounts[mount].skill if mount else option.what
    return "declare", _declare(state, Declaration(who, skill))


def offer_stunt(course: ChaseCourse, state: ChaseState) -> Ask:
    """Asks whether the runner adds a trick."""
    declared = state.declared[-1]
    who = declared.who
    options = stunt_options(declared, course.tricks(state, who), state.bodies[who], course.rules)
    return Ask("stunt", course.sheets[who].side, who, options)


def take_stunt(course: ChaseCourse, state: ChaseState, option: Option, log: Log) -> Transition:
    """Adds a trick and gives `more`, or ends the stunt and gives `declare`."""
    if option.verb == "trick":
        return "more", _declare(state, with_trick(state.declared[-1], option))
    return "declare", state


def offer_coins(course: ChaseCourse, state: ChaseState) -> Ask:
    """Asks how many coins the runner throws. The default is all of them."""
    declared = state.declared[-1]
    options = coin_options(course.largest_pool(state, declared))
    return Ask("coins", course.sheets[declared.who].side, declared.who, options, len(options) - 1)


def take_coins(course: ChaseCourse, state: ChaseState, option: Option, log: Log) -> Transition:
    """Completes a declaration, pays for its stunt, and runs the effects that join it.

    Gives `answer` after the quarry's, and `throw` after the pursuer's.
    """
    declared = replace(state.declared[-1], coins=option.count)
    who = declared.who
    log.append(declared_event(declared, course.largest_pool(state, declared)))
    body = pay_for_stunt(state.bodies[who], declared, course.rules)
    body, declared = aid_throw(course.sheets[who], body, declared, "chase", log)
    state = replace(state, bodies=(*state.bodies[:who], body, *state.bodies[who + 1 :]))
    return "throw" if len(state.declared) == 2 else "answer", _declare(state, declared)


def declare_throw(course: ChaseCourse, state: ChaseState) -> tuple[tuple[Die, ...], ChaseState]:
    """Both runners' dice, and the state with all that went into them cleared."""
    walking = any(not state.mounts[declared.who] for declared in state.declared)
    dice = []
    for declared, way, carry in zip(state.declared, course.taken(state), state.carry, strict=True):
        bonus = declared.bonus + carry + (way.bonus if way else 0)
        who, mount = declared.who, course.mount(state, declared.who)
        sheet, body = course.sheets[who], state.bodies[who]
        throws = []
        for skill in skills_thrown(declared, course.tricks(state, who)):
            throw = throw_of(sheet, body, course.rules, skill, declared.coins, movement=not mount)
            if mount:
                speed = mount.speed if skill == mount.skill else 0
                throw = replace(throw, gear=throw.gear + speed, doubled=walking)
            throws.append(replace(throw, bonus=bonus))
        dice.append(Effort(tuple(throws), who))
    runners = tuple(Declaration(declared.who) for declared in state.declared)
    return tuple(dice), replace(state, declared=runners, carry=(0, 0))


def resolve_throw(
    course: ChaseCourse, state: ChaseState, scores: tuple[Score, ...], log: Log
) -> Transition:
    """Applies the upshots of the ways, moves the Lead and checks the finish. Gives `ran`."""
    quarry, pursuer = (declared.who for declared in state.declared)
    ways, (ahead, _), (behind, _) = course.taken(state), *scores
    bodies = list(state.bodies)
    bodies[quarry] = apply_upshot(state, quarry, ways[0], ahead, log)
    bodies[pursuer] = apply_upshot(state, pursuer, ways[1], behind, log)
    lead = lead_after(state.lead, ahead, behind, ways, course.scenario.gone)
    log.append(Ran(quarry, pursuer, ahead, behind, state.lead, lead))
    if course.finishes(state.round):
        before, lead = lead, at_finish(course.scenario, lead)
        log.append(RouteEnded(quarry, pursuer, before, lead))
    carry = carry_after(upshot(ways[0], ahead), upshot(ways[1], behind))
    return "ran", ChaseState(tuple(bodies), state.mounts, lead, state.round, carry=carry)


def alike(course: ChaseCourse, state: ChaseState) -> KindOf:
    """A function that gives the same key to pairs of scores that have the same consequences."""
    ways, gone = course.taken(state), course.scenario.gone
    first, second = (way.need if way else 0 for way in ways)
    return lambda quarry, pursuer: (
        lead_after(state.lead, quarry[0], pursuer[0], ways, gone),
        quarry[0] >= first,
        pursuer[0] >= second,
    )


def enter_fight(course: ChaseCourse, state: ChaseState) -> tuple[Scenario, Carried]:
    """The fight that follows a catch, and the bodies that are carried into it."""
    fight = course.scenario.fight
    assert isinstance(fight, Encounter)
    heroes = [course.sheets[who].fighter for who in course.runners(state, "heroes")]
    return fight.starring(heroes), _survivors(course, state)


def resume_from_fight(
    course: ChaseCourse, state: ChaseState, outcome: Outcome, log: Log
) -> Transition:
    """Records the outcome of the fight. Gives `over`."""
    fought = outcome.ending, outcome.score, outcome.rounds, outcome.carried
    return "over", replace(state, fought=fought)


def outcome(course: ChaseCourse, state: ChaseState) -> Outcome:
    """The result of a finished chase, or of the fight that it ended in."""
    if state.given_up:
        return Outcome(0.0, "retreated", state.round, _survivors(course, state))
    if state.fought:
        ending, score, rounds, carried = state.fought
        ending = ending if ending in ("round_limit", "retreated") else "fight"
        return Outcome(score, ending, state.round + rounds, carried)
    if state.lead not in (CAUGHT, course.scenario.gone):
        return Outcome(0.5, "round_limit", state.round, _survivors(course, state))
    gone = state.lead == course.scenario.gone
    score = float(gone == (course.scenario.quarry == "heroes"))
    return Outcome(score, "gone" if gone else "caught", state.round, _survivors(course, state))


def _declare(state: ChaseState, declared: Declaration) -> ChaseState:
    """The state with its latest declaration replaced."""
    return replace(state, declared=(*state.declared[:-1], declared))


def _survivors(course: ChaseCourse, state: ChaseState) -> Carried:
    """Every fighter's body, to carry onward. A quarry that is gone has `fled`."""
    escaped = course.scenario.quarry if state.lead == course.scenario.gone else None
    return tuple(
        Survivor(sheet.side, sheet.fighter.id, body, "fled" if sheet.side == escaped else "")
        for sheet, body in zip(course.sheets, state.bodies, strict=True)
    )
