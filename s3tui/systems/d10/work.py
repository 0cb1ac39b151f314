"""The turns of an act: working at tasks, and helping."""

from collections.abc import Iterator

from msgspec.structs import replace

from s3tui.engine.dice import Die, Result
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.d10.dice import DicePool, OpposedPools, SuccessCount
from s3tui.systems.d10.events import ActOpened, Ended, Helped, Worked
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.spec import Approach, Task
from s3tui.systems.d10.state import Grade, State, TaskProgress, Transition
from s3tui.systems.d10.training import pool

WAIT = Option("wait")


def open_act(scene: Setting, state: State, log: Log) -> Transition:
    """Resets the tasks and the clock for the current act. Gives `begin`."""
    act = scene.scenario.acts[state.act]
    log += [ActOpened(state.act), Round(state.rounds + 1), Turn(0)]
    tasks = (TaskProgress(),) * len(act.tasks)
    return "begin", State(state.trainings, state.act, tasks, act.rounds, state.rounds + 1)


def handful(scene: Setting, state: State, actor: int, key: str, way: Approach) -> DicePool | None:
    """The actor's own roll at a task, with what earlier tasks and any helper add."""
    tasks = scene.tasks(state).values()
    dice = sum(task.eases.get(key, 0) for task, progress in tasks if progress.status == "done")
    dice += sum(given for ally, task, given in state.helped if (ally, task) == (actor, key))
    return pool(scene.characters[actor], state.trainings[actor], way, dice)


def usable_approaches(scene: Setting, state: State, actor: int, key: str) -> list[int]:
    """The approaches that the actor can roll at all."""
    character, training = scene.characters[actor], state.trainings[actor]
    approaches = scene.scenario.acts[state.act].tasks[key].approaches
    return [index for index, way in enumerate(approaches) if pool(character, training, way)]


def open_tasks(scene: Setting, state: State) -> Iterator[tuple[str, Task]]:
    """The unfinished tasks of the actor's side whose prerequisites are done, with their keys."""
    tasks = scene.tasks(state)
    for key, (task, progress) in tasks.items():
        ready = all(tasks[earlier][1].status == "done" for earlier in task.after)
        if ready and progress.status == "open" and task.side == scene.sides[state.actor]:
            yield key, task


def offer_tasks(scene: Setting, state: State) -> Ask:
    """Asks which task the actor works at or helps with."""
    actor = state.actor
    side = scene.sides[actor]
    options: list[Option] = []
    for key, task in open_tasks(scene, state):
        if task.approaches and not usable_approaches(scene, state, actor, key):
            continue
        workers = [one for one in scene.teams[side] if task.by in ("", scene.characters[one].id)]
        if actor in workers:
            options.append(Option("work", key))
        allies = [
            one for one in workers if one != actor and usable_approaches(scene, state, one, key)
        ]
        options += [Option("help", key, ally) for ally in allies]
    tasks = scene.scenario.acts[state.act].tasks
    helped = {key for ally, key, _ in state.helped if ally == actor}

    def default_order(index: int) -> tuple[bool, ...]:
        option = options[index]
        return option.what not in helped, tasks[option.what].optional, option.verb != "work"

    default = min(range(len(options)), key=default_order, default=0)
    return Ask("task", side, actor, (*options, WAIT), default)


def take_task(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Gives `consider` for a task that needs a roll, or `pass` after a wait or an everyday task."""
    if option == WAIT:
        return "pass", state
    state = replace(state, intent=option)
    if scene.scenario.acts[state.act].tasks[option.what].approaches:
        return "consider", state
    return "pass", _record_progress(scene, state, "done", TaskProgress(status="done"), 0, log)


def offer_approaches(scene: Setting, state: State) -> Ask:
    """Asks which usable approach the actor takes. The default has the strongest dice."""
    key, task = scene.chosen_task(state)
    indexes = usable_approaches(scene, state, state.actor, key)
    handfuls = [handful(scene, state, state.actor, key, task.approaches[i]) for i in indexes]
    # A die is worth about a third of a success.
    worths = [one.dice + 3 * (one.extra - one.lost) for one in handfuls if one]
    options = tuple(Option("approach", count=index) for index in indexes)
    return Ask("approach", task.side, state.actor, options, worths.index(max(worths)))


def take_approach(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Records the approach. Gives `help` or `roll`, as the actor intended."""
    helping = state.intent is not None and state.intent.verb == "help"
    return "help" if helping else "roll", replace(state, approach=option.count)


def opponent(scene: Setting, state: State, way: Approach) -> DicePool | None:
    """The other side's best answer to an opposed approach, if any of them can roll it."""
    if way.against is None:
        return None
    answers = [
        replace(dice, actor=one, label=name)
        for one, (name, side) in enumerate(scene.cast)
        if side != scene.sides[state.actor]
        and (dice := pool(scene.characters[one], state.trainings[one], way.against))
    ]
    return max(answers, key=lambda dice: dice.dice, default=None)


def _actor_dice(scene: Setting, state: State) -> DicePool:
    """The actor's dice for the chosen task and approach."""
    key, task = scene.chosen_task(state)
    way = task.approaches[state.approach]
    dice = handful(scene, state, state.actor, key, way)
    assert dice is not None
    return replace(dice, actor=state.actor, label=way.name)


def declare_help(scene: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """The helper's dice."""
    # Help that the helper was given is for doing the task, and is not passed along.
    return (_actor_dice(scene, replace(state, helped=())),), replace(state, approach=0)


def resolve_help(scene: Setting, state: State, results: tuple[Result, ...], log: Log) -> Transition:
    """Gives the ally a die for each success, unless earlier help was better. Gives `pass`."""
    assert state.intent is not None and state.intent.target is not None
    place, dice = (state.intent.target, state.intent.what), results[0].successes
    log.append(Helped(state.actor, place[0], dice))
    helped = {(ally, key): given for ally, key, given in state.helped}
    helped[place] = max(dice, helped.get(place, 0))
    return "pass", replace(state, helped=tuple((*at, n) for at, n in sorted(helped.items()) if n))


def declare_roll(scene: Setting, state: State) -> tuple[tuple[Die, ...], State]:
    """The dice for the chosen approach, opposed if a rival can roll. Uses up any help."""
    key, task = scene.chosen_task(state)
    progress, way = scene.tasks(state)[key][1], task.approaches[state.approach]
    own = _actor_dice(scene, state)
    state = replace(state, helped=tuple(one for one in state.helped if one[0] != state.actor))
    if theirs := opponent(scene, state, way):
        return (OpposedPools(own, theirs),), state
    # An opponent who cannot roll has no successes, so one is enough.
    enough = 1 if way.against else task.dc - progress.successes
    fatal_ones = task.dc + 1 - progress.ones if task.extended else 0
    return (replace(own, enough=enough, fatal_ones=fatal_ones),), state


def extend(progress: TaskProgress, count: SuccessCount, dc: int) -> tuple[Grade, TaskProgress]:
    """One more roll of an extended task. Ones are checked before successes."""
    successes, ones = progress.successes + count.successes, progress.ones + count.ones
    if ones > dc:
        return "collapsed", TaskProgress()
    if successes >= dc:
        return "done", TaskProgress(status="done")
    if count.successes:
        return "stride" if count.successes >= 3 else "progress", TaskProgress(successes, ones)
    return "botched" if count.botch else "nothing", TaskProgress(successes, ones)


def resolve_roll(scene: Setting, state: State, results: tuple[Result, ...], log: Log) -> Transition:
    """Grades the roll, and updates the task and the clock. Gives `pass`."""
    key, task = scene.chosen_task(state)
    progress, way = scene.tasks(state)[key][1], task.approaches[state.approach]
    result = results[0]
    grade: Grade
    if task.extended:
        grade, progress = extend(progress, result, task.dc)
    elif isinstance(result, SuccessCount):
        enough = result.successes >= (1 if way.against else task.dc)
        failure: Grade = "botched" if result.botch else "failed"
        grade = "done" if enough else failure
    elif result[1]:
        grade = "botched"
    elif way.contest and result[0] in ("level", "blank"):
        grade = "drawn"
    else:
        grade = "done" if result[0] in ("ahead", "level") else "failed"
    failed = grade == "collapsed" if task.extended else grade in ("failed", "botched")
    if grade == "done" or (failed and task.once):
        progress = TaskProgress(status="ruined" if failed else "done")
    lost = way.setback if failed else 0
    if grade == "botched":
        lost += 1
    return "pass", _record_progress(scene, state, grade, progress, lost, log)


def _record_progress(
    scene: Setting, state: State, grade: Grade, progress: TaskProgress, lost: int, log: Log
) -> State:
    """Stores and logs a task's progress, and moves the clock by the rounds won or `lost`."""
    key, task = scene.chosen_task(state)
    gained = task.rounds if grade == "done" else -lost
    rounds = gained if task.side == "heroes" else -gained
    log.append(Worked(state.actor, state.act, key, grade, progress, rounds))
    tasks = tuple(progress if name == key else old for name, (_, old) in scene.tasks(state).items())
    return replace(state, tasks=tasks, left=state.left + rounds)


def end_turn(scene: Setting, state: State, log: Log) -> Transition:
    """Gives `next` for another turn, `won` if an act is won and more follow, or `finish`."""
    tasks = scene.tasks(state).values()
    ours, theirs = (
        {progress.status for task, progress in tasks if task.side == side and not task.optional}
        for side in ("heroes", "foes")
    )
    helped = tuple(one for one in state.helped if one[0] != state.actor)
    state = replace(state, helped=helped, intent=None, approach=0)
    playing = len(scene.cast if any(t.side == "foes" for t, _ in tasks) else scene.teams["heroes"])
    actor = (state.actor + 1) % playing
    left = state.left - (actor == 0)
    if ours == {"done"}:
        if state.act + 1 < len(scene.scenario.acts):
            return "won", state
        ending = "success"
    elif "ruined" in ours:
        ending = "ruined"
    elif theirs == {"done"}:
        ending = "outdone"
    elif left <= 0:
        ending = "out_of_time"
    else:
        log += [Round(state.rounds + 1), Turn(actor)] if actor == 0 else [Turn(actor)]
        return "next", replace(state, actor=actor, left=left, rounds=state.rounds + (actor == 0))
    log.append(Ended(ending))
    return "finish", replace(state, left=max(0, left), ending=ending)


def outcome(scene: Setting, state: State) -> Outcome:
    """Returns the scene's result. The name of a defeat ends with the number of the lost act."""
    won = state.ending == "success"
    # The ending names its act, so that the epilogue and the arena can tell defeats apart.
    ending = state.ending if won else f"{state.ending}_{state.act + 1}"
    return Outcome(float(won), ending, state.rounds)
