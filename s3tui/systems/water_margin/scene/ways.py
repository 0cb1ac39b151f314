"""From step to step: choosing a way, doing its deeds in order, and the passing of time."""

from msgspec.structs import replace

from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.engine.text import counted
from s3tui.systems.water_margin.events import Ended
from s3tui.systems.water_margin.scene import (
    attempts,
    contests,
    disease,
    fatigue,
    growth,
    hazards,
    poison,
    spec,
)
from s3tui.systems.water_margin.scene.attempts import barred
from s3tui.systems.water_margin.scene.events import Arrived, Left
from s3tui.systems.water_margin.scene.rolls import Test
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.state import (
    State,
    Transition,
    add,
    finish,
    with_affairs,
    with_doing,
)
from s3tui.systems.water_margin.tasks import MINUTE, missing_ability

GIVE_UP = Option("give_up")


def outcome(scene: Setting, state: State) -> Outcome:
    """Returns the scene's result, with the final step's score, or 0 if it ended another way."""
    step = scene.scenario.steps.get(state.ending)
    return Outcome(step.score or 0.0 if step else 0.0, state.ending, state.rounds)


def _end(scene: Setting, state: State, ending: str, log: Log) -> Transition:
    """Records and logs the scene's ending. Gives `finish`."""
    state = replace(state, ending=ending)
    log.append(Ended(ending, outcome(scene, state).score))
    return "finish", state


def arrive(scene: Setting, state: State, log: Log) -> Transition:
    """Enters a step. Gives `finish` if the step is an ending, or else `choose`."""
    if scene.scenario.steps[state.step].score is not None:
        return _end(scene, state, state.step, log)
    log += [Arrived(state.step), Turn(0)]
    return "choose", state


def why_closed(scene: Setting, state: State, index: int) -> str:
    """The reason that an unused way cannot be taken now, or "" if it can."""
    way = scene.scenario.steps[state.step].ways[index]
    if state.affairs.venom < way.venom:
        return f"Needs poison of virulence {way.venom}"
    if frozen_for(state) < way.frozen:
        return f"Needs a foe frozen for {counted(way.frozen, 'round')}"
    return _barred(scene, state, way.does[0]) if way.does else ""


def frozen_for(state: State) -> int:
    """The rounds for which a war cry still holds the opposition."""
    return max(0, state.affairs.frozen_until - state.clock)


def _barred(scene: Setting, state: State, deed: spec.SceneAction) -> str:
    """The reason that the hero cannot do a deed, or "" if they can."""
    if isinstance(deed, spec.Contest):
        return deed.task.lacking(scene.person(state))
    if isinstance(deed, spec.Travel):
        return missing_ability(scene.person(state), deed.gait.requires)
    actions = (deed, *deed.also) if isinstance(deed, spec.Attempt) else ()
    return next(filter(None, (barred(scene, state, action.task) for action in actions)), "")


def offer_ways(scene: Setting, state: State) -> Ask:
    """Asks which open, unused way the hero takes. With none left, the hero can only give up."""
    options = tuple(
        Option("way", count=index)
        for index in range(len(scene.scenario.steps[state.step].ways))
        if (state.step, index) not in state.affairs.taken and not why_closed(scene, state, index)
    )
    return Ask("way", "heroes", 0, options or (GIVE_UP,))


def take_way(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Sets out on the chosen way (`onward`), or gives up (`finish`)."""
    if option == GIVE_UP:
        return _end(scene, state, "out_of_time", log)
    state = replace(state, way=option.count, rounds=state.rounds + 1)
    way = scene.way(state)
    if way.once:
        state = with_affairs(
            state, taken=tuple(sorted((*state.affairs.taken, (state.step, state.way))))
        )
    if way.venom:
        wait = poison.venom_rapidity(state.affairs.refined)
        state = replace(with_affairs(state, venom=0, refined=0), owed=state.owed + wait)
    return "onward", state


def onward(scene: Setting, state: State, log: Log) -> Transition:
    """Moves the scene on. Gives `finish` for death or the deadline, an ailment's trigger if its
    roll is due, `onward` after time passes, `tire`, the next deed's trigger, or `arrive`.
    """
    hero, way = scene.person(state), scene.way(state)
    if hero.body <= 0:
        return _end(scene, state, "dead", log)
    if state.clock > scene.scenario.deadline.length:
        return _end(scene, state, "out_of_time", log)
    if scene.overlong(state):
        return _end(scene, state, "round_limit", log)
    poisoning, sickness = state.affairs.poisoning, state.affairs.sickness
    due = min([one.due for one in (poisoning, sickness) if one], default=None)
    helpless = hero.condition in ("paralysed", "in a coma")
    if due is not None and (helpless or due <= state.clock + state.owed):
        state = _advance_clock(state, due, log)
        if due > scene.scenario.deadline.length:
            return "onward", state
        log.append(Turn(0))
        if poisoning and poisoning.due == due:
            return "poison", state
        return disease.dawn(scene, state)
    if state.owed:
        return "onward", _advance_clock(state, state.clock + state.owed, log)
    if state.affairs.winded:
        return "tire", state
    if not state.lost and state.deed < len(way.does):
        return _begin(scene, state, way.does[state.deed], log)
    log.append(Left(state.step, state.way, state.lost))
    step = (way.otherwise if state.lost else way.then) or state.step
    return "arrive", replace(state, step=step, way=0, deed=0, lost=False)


def _advance_clock(state: State, clock: int, log: Log) -> State:
    """Advances the clock to this time, and ends the effects that run out by then."""
    owed, now, vitals = max(0, state.owed - clock + state.clock), state.affairs, state.vitals[0]
    calm = -vitals.calm if clock > now.calm_until else 0
    inspiration = -vitals.inspiration if clock > now.inspired_until else 0
    state = add(state, log, calm=calm, inspiration=inspiration)
    if now.fallen and clock - state.clock >= MINUTE:
        state = with_affairs(state, fallen=False)
    return growth.new_year(replace(state, owed=owed), clock)


def _begin(scene: Setting, state: State, deed: spec.SceneAction, log: Log) -> Transition:
    """Starts a deed. Gives the trigger of its first roll, or `onward` if there is none."""
    match deed:
        case spec.Attempt():
            if deed.task.hazard == "sink" and deed.task.lacking(scene.person(state)):
                return "slip", state
            if _barred(scene, state, deed):
                return finish(state, lost=not deed.optional)
            return "attempt", state
        case spec.Contest():
            if _barred(scene, state, deed):
                return finish(state, lost=True)
            return contests.begin(deed, state)
        case spec.Travel():
            if _barred(scene, state, deed):
                return finish(state, lost=True)
            return fatigue.set_out(scene, state, deed)
        case spec.Rest():
            return fatigue.lie_down(state, deed, log)
        case spec.Wait():
            return finish(state, deed.wait.length)
        case spec.Gain():
            return finish(add(state, log, cups=deed.cups, motivation=deed.motivation))
        case spec.Claim():
            return "claim", state
        case spec.Swallow():
            return poison.swallow(state, deed.poison, log)
        case spec.Catch():
            return disease.catch(state, deed.disease, log)
        case spec.Fall():
            return "fall", with_doing(state, feet=deed.feet)
        case spec.Burn():
            return "hurt", with_doing(state, dice=deed.dice)
        case spec.Study():
            return "browse", state
        case spec.Lessons():
            return growth.enrol(state, deed)


TESTS: dict[str, Test] = {
    name: test
    for rules in (attempts, hazards, contests, fatigue, poison, disease, growth)
    for name, test in rules.TESTS.items()
}
