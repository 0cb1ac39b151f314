"""The rules of a chase. The hero is runner 0 and the foe runner 1, and the quarry chooses first."""

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.water_margin.chase.events import Halted, Ran, Routed
from s3tui.systems.water_margin.chase.setting import Setting
from s3tui.systems.water_margin.chase.spec import STEEDS, Route
from s3tui.systems.water_margin.chase.state import LegPlan, State, Transition, with_plan
from s3tui.systems.water_margin.dice import OpposedDice
from s3tui.systems.water_margin.effort import Effort, efforts, price
from s3tui.systems.water_margin.events import Ended, Rolled, replace_vitals
from s3tui.systems.water_margin.tasks import SECONDARY, Chance, task_chance
from s3tui.systems.water_margin.vitals import Vitals

LEG_SECONDS = 10


def route_of(chase: Setting, state: State) -> Route:
    """Returns the route that the quarry chose for the current leg."""
    return chase.scenario.legs[state.leg].routes[state.route]


def chance_of(chase: Setting, state: State, actor: int) -> Chance:
    """A runner's chance at the shout in progress, or else at their chosen pace."""
    person, plan, shout = chase.person(state, actor), state.plans[actor], chase.scenario.shout
    if state.shouting and shout:
        will = chase.person(state, 1 - actor).bonus(shout.resisted_by)
        return replace(task_chance(person, shout, -will, actor=actor), primary=True)
    route = route_of(chase, state)
    task = route.paces[plan.pace]
    if plan.faltered:
        return Chance(0, task.name, actor)
    situation = route.modifier
    if plan.shouted:
        situation -= SECONDARY
    if task.skill == "riding":
        situation += STEEDS[chase.runners[actor].steed]
    return task_chance(person, task, situation, spent=plan.spent, actor=actor)


def _with_vitals(state: State, actor: int, vitals: Vitals, log: Log) -> State:
    """Returns the state with a runner's vitals replaced, and logs the difference."""
    return replace(state, vitals=replace_vitals(state.vitals, actor, vitals, log))


def begin_leg(chase: Setting, state: State, log: Log) -> Transition:
    """Starts a leg with the quarry's turn. Gives `choose`."""
    log += [Round(state.leg + 1), Turn(chase.quarry)]
    return "choose", replace(state, actor=chase.quarry)


def paces_of(chase: Setting, state: State, route: Route) -> list[int]:
    """The paces of a route that the runner who is choosing has the abilities for."""
    person = chase.person(state, state.actor)
    return [index for index, task in enumerate(route.paces) if not task.lacking(person)]


def offer_routes(chase: Setting, state: State) -> Ask:
    """Asks the quarry to choose among the routes they can run, or among all if there is none."""
    routes = chase.scenario.legs[state.leg].routes
    passable = [index for index, route in enumerate(routes) if paces_of(chase, state, route)]
    options = tuple(Option("route", count=index) for index in passable or range(len(routes)))
    return Ask("route", chase.scenario.quarry, chase.quarry, options)


def take_route(chase: Setting, state: State, option: Option, log: Log) -> Transition:
    """Records the quarry's route. Gives `pace`."""
    log.append(Routed(state.leg, option.count))
    return "pace", replace(state, route=option.count)


def offer_paces(chase: Setting, state: State) -> Ask:
    """Asks the runner for a pace, with or without a shout. One with no usable pace must halt."""
    actor, shout = state.actor, chase.scenario.shout
    paces = paces_of(chase, state, route_of(chase, state))
    if not paces:
        return Ask("pace", chase.sides[actor], actor, (Option("halt"),))
    options = [Option("pace", count=index) for index in paces]
    chances = [chance_of(chase, with_plan(state, pace=o.count), actor).value for o in options]
    audible = chase.person(state, 1 - actor).energy
    if shout and audible and not shout.lacking(chase.person(state, actor)):
        options += [Option("shout", count=index) for index in paces]
    return Ask("pace", chase.sides[actor], actor, tuple(options), chances.index(max(chances)))


def take_pace(chase: Setting, state: State, option: Option, log: Log) -> Transition:
    """Records the pace. Gives `pace` for the pursuer's choice, or `strive` to choose an effort."""
    state = with_plan(state, pace=option.count, faltered=option.verb == "halt")
    if option.verb == "halt":
        log.append(Halted(state.actor, route_of(chase, state).paces[0].name))
    if option.verb == "shout":
        return "strive", replace(state, shouting=True)
    return _pass_turn(chase, state)


def _pass_turn(chase: Setting, state: State) -> Transition:
    """Hands the turn over: `pace` after the quarry's choice, and `strive` after the pursuer's."""
    trigger = "pace" if state.actor == chase.quarry else "strive"
    return trigger, replace(state, actor=1 - state.actor)


def offer_efforts(chase: Setting, state: State) -> Ask:
    """Asks how the runner makes their roll, and how much motivation they spend on it."""
    actor = state.actor
    options = efforts(chance_of(chase, state, actor), state.vitals[actor].motivation)
    return Ask("effort", chase.sides[actor], actor, options)


def take_effort(chase: Setting, state: State, option: Option, log: Log) -> Transition:
    """Pays for the effort. Gives `shout`, `strive` for the pursuer's choice, or `run`."""
    actor, vitals = state.actor, state.vitals[state.actor]
    left = vitals.motivation - price(chance_of(chase, state, actor), option.count)
    state = _with_vitals(state, actor, replace(vitals, motivation=left), log)
    state = with_plan(state, effort=Effort.of(option))
    if state.shouting:
        return "shout", state
    return "strive" if actor == chase.quarry else "run", replace(state, actor=1 - actor)


def declare_shout(chase: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """Returns the dice for a shout, and the state with the shout and its energy recorded."""
    chance, effort = chance_of(chase, state, state.actor), state.plans[state.actor].effort
    state = with_plan(state, effort=Effort(), shouted=True, spent=chance.used + effort.boost)
    return (effort.pair(chance),), replace(state, shouting=False)


def resolve_shout(
    chase: Setting, state: State, results: tuple[Result, ...], log: Log
) -> Transition:
    """Deals the shout's degree as shock to the other runner. Gives `pace` or `strive`."""
    actor, (degree, snake_eyes, _) = state.actor, results[0]
    assert chase.scenario.shout is not None
    log.append(Rolled(actor, chase.scenario.shout.name, degree, snake_eyes))
    state = _with_vitals(state, 1 - actor, chase.person(state, 1 - actor).after_shock(degree), log)
    state = _with_vitals(state, actor, state.vitals[actor].after_roll(snake_eyes), log)
    return _pass_turn(chase, with_plan(state, faltered=not degree))


def declare_run(chase: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """Returns both runners' opposed dice, and the state with their plans cut to the paces."""
    pairs = [
        replace(plan.effort.pair(chance_of(chase, state, actor)), label=chase.names[actor])
        for actor, plan in enumerate(state.plans)
    ]
    return (OpposedDice(*pairs),), replace(
        state, plans=tuple(LegPlan(plan.pace) for plan in state.plans)
    )


def resolve_run(chase: Setting, state: State, results: tuple[Result, ...], log: Log) -> Transition:
    """Shifts the separation, and tires sprinters. Gives `next` for another leg, or `finish`."""
    winner, degree, snake_eyes = results[0]
    gain = winner * degree * (-1 if chase.quarry else 1)
    course, separation = chase.scenario, max(0, state.separation + gain)
    log.append(Ran(gain, separation))
    for actor, plan in enumerate(state.plans):
        seconds = LEG_SECONDS if route_of(chase, state).paces[plan.pace].sprint else 0
        vitals = chase.person(state, actor).after_sprint(seconds)
        state = _with_vitals(state, actor, vitals.after_roll(snake_eyes[actor]), log)
    if 0 < separation < course.escape and state.leg + 1 < len(course.legs):
        return "next", State(state.vitals, separation, state.leg + 1)
    state = State(state.vitals, separation, state.leg)
    outcome = chase.outcome(state)
    log.append(Ended(outcome.ending, outcome.score))
    return "finish", state
