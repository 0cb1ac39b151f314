"""Moving from scene to scene, and out into fights and chases."""

from msgspec.structs import replace

from s3tui.engine.entries import Scenario
from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.s3.body import Carried, Survivor, bodies_of
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.scenes.events import PathTaken, Recounted, SceneOpened
from s3tui.systems.s3.scenes.faults import parts
from s3tui.systems.s3.scenes.plot import Plot
from s3tui.systems.s3.scenes.recovery import reset_after_scene
from s3tui.systems.s3.scenes.results import (
    applies,
    apply_result,
    conclude,
    lacking,
    open_menu,
    relate,
    rest,
)
from s3tui.systems.s3.scenes.script import Branch, Clash, Relation, Result
from s3tui.systems.s3.scenes.state import Attempt, StoryState, Transition

MOST_STEPS = 1000
"""A story that goes round in circles is called off after this many choices and detours."""
_FATES: dict[str, Relation] = {"spared": "spared", "killed": "dead"}


def turn_page(plot: Plot, state: StoryState, log: Log) -> Transition:
    """Opens the scene that the story is heading for, or returns to the current one.

    Gives `detour` if another scene replaces it, `offer` if it has choices, and otherwise `end`.
    """
    if state.steps >= MOST_STEPS:
        return "end", state
    state = StoryState(
        state.party,
        state.scene,
        state.heading,
        state.steps + 1,
        state.flags,
        state.relations,
        state.secrets,
        state.taken,
    )
    if not state.heading:
        return open_menu("offer", state, log)
    scene = plot.scenario.scenes[state.heading]
    for detour in scene.detours:
        if applies(state, detour):
            return "detour", replace(state, heading=detour.to)
    state = end_scene(plot, replace(state, scene=state.heading, heading=""))
    log += [Turn(0), SceneOpened(state.scene, scene.title), Recounted(scene.text)]
    log += [Recounted(aside.text) for aside in scene.asides if applies(state, aside)]
    return "offer" if scene.choices else "end", state


def end_scene(plot: Plot, state: StoryState) -> StoryState:
    """The state with every hero's body reset as at the end of a scene."""
    for who, member in enumerate(state.party):
        state = state.with_member(who, body=reset_after_scene(plot.sheet(state, who), member.body))
    return state


def shown_choices(plot: Plot, state: StoryState) -> dict[int, Branch]:
    """The scene's open choices by index, whether or not the party can pay for them."""
    return {
        index: choice
        for index, choice in enumerate(plot.scenario.scenes[state.scene].choices)
        if applies(state, choice) and not (choice.once and (state.scene, index) in state.taken)
    }


def offer_choice(plot: Plot, state: StoryState) -> Ask:
    """Asks which of the scene's choices to take. The default is the first untried one."""
    choices = {i: c for i, c in shown_choices(plot, state).items() if not lacking(plot, state, c)}
    untried = [index for index in choices if (state.scene, index) not in state.taken]
    # Once all have been tried, the plain choice makes for the nearest ending.
    plain = untried[0] if untried else min(choices, key=lambda i: _steps_left(plot, choices[i]))
    options = tuple(Option("choose", count=index) for index in choices)
    return Ask("choice", "heroes", 0, options, list(choices).index(plain))


def _steps_left(plot: Plot, choice: Branch) -> int:
    """The fewest links to an ending from any scene that the choice can lead to."""
    ways = [part.to for _, part in parts(choice) if isinstance(part, Result)]
    return min(plot.steps_left.get(way, MOST_STEPS) for way in ways)


def take_choice(plot: Plot, state: StoryState, option: Option, log: Log) -> Transition:
    """Applies a choice's own result, and starts what it leads into.

    Gives `attempt` for a check, `talk` for a parley, `tend` for care, `idle` for downtime, `clash`
    or `move_on`.
    """
    state = replace(state, choice=option.count, taken=state.taken | {(state.scene, option.count)})
    choice = plot.branch(state)
    log.append(PathTaken(choice.label))
    state = apply_result(plot, state, choice, log)
    if choice.check:
        return "attempt", replace(state, attempt=Attempt("check"))
    if choice.parley:
        manner = plot.scenario.people[choice.parley.person].manner
        if manner and manner.text:
            log.append(Recounted(manner.text))
        return open_menu("talk", state, log)
    if choice.care:
        return open_menu("tend", state, log)
    if choice.downtime:
        return open_menu("idle", rest(plot, state, log), log)
    return "clash" if choice.clash else "move_on", state


def _clash(plot: Plot, state: StoryState) -> Clash:
    """Returns the fight or chase of the choice that is being played."""
    clash = plot.branch(state).clash
    assert clash is not None
    return clash


def survivors(plot: Plot, state: StoryState) -> Carried:
    """The bodies of the heroes who are present, to carry into another activity."""
    return tuple(
        Survivor("heroes", sheet.fighter.id, member.body)
        for sheet, member in zip(plot.heroes, state.party, strict=True)
        if not member.away
    )


def enter_clash(plot: Plot, state: StoryState) -> tuple[Scenario, Carried]:
    """The choice's fight or chase with the party and any joiners, and the bodies carried in."""
    clash = _clash(plot, state)
    scenario = clash.scenario
    assert isinstance(scenario, Encounter)
    joiners = [joiner for joiner in clash.joining if applies(state, joiner)]
    party = [plot.sheet(state, who).fighter for who in range(len(state.party))]
    allies = [joiner.fighter for joiner in joiners if joiner.side == "heroes"]
    beside = replace(scenario.foes[-1], name="", count=1, wanted=False, temperament=None)
    foes = [replace(beside, fighter=j.fighter, mercy=j.mercy) for j in joiners if j.side == "foes"]
    scenario = replace(scenario.starring(party + allies), foes=(*scenario.foes, *foes))
    return scenario, survivors(plot, state)


def after_clash(plot: Plot, state: StoryState, outcome: Outcome, log: Log) -> StoryState:
    """The state with the party's bodies from a fight, and who was spared or killed in it."""
    carried: Carried = outcome.carried
    sheets = [plot.heroes[who] for who in state.present]
    bodies = bodies_of(sheets, (*carried, *survivors(plot, state)))
    for who, body in zip(state.present, bodies, strict=True):
        state = state.with_member(who, body=body)
    state = end_scene(plot, state)
    fates = {s.fighter: _FATES[s.fate] for s in carried if s.side == "foes" and s.fate in _FATES}
    for key, person in sorted(plot.scenario.people.items()):
        if person.fighter and person.fighter.id in fates:
            state = relate(state, key, fates[person.fighter.id], log)
    return state


def leave_clash(plot: Plot, state: StoryState, outcome: Outcome, log: Log) -> Transition:
    """Applies a clash's outcome, and its `won`, `lost` or `drawn` result. Gives `move_on`."""
    state = after_clash(plot, state, outcome, log)
    clash = _clash(plot, state)
    result = clash.won if outcome.score > 0.5 else clash.lost
    if outcome.score == 0.5 and clash.drawn:
        result = clash.drawn
    return conclude(plot, state, result, log)


def ending(plot: Plot, state: StoryState) -> Outcome:
    """The result of a finished story. One that was called off is a draw."""
    score = plot.scenario.endings.get(state.scene)
    if score is None:
        return Outcome(0.5, "round_limit", state.steps, survivors(plot, state))
    return Outcome(score, state.scene, state.steps, survivors(plot, state))
