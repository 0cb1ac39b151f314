"""A scene in words: its questions, its board, its story and its stakes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from s3tui.engine.display import Beat, Board, Card, Panel, Stake, Tone, Track
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.text import counted
from s3tui.systems.cast import arithmetic, favouring, graded
from s3tui.systems.d10 import spending, work
from s3tui.systems.d10.characters import titled
from s3tui.systems.d10.dice import again_in_words
from s3tui.systems.d10.events import ActOpened, Bought, Ended, Helped, Refunded, Rewarded, Worked
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.spec import Act, Task
from s3tui.systems.d10.state import State, TaskProgress
from s3tui.systems.d10.training import Training

ENDINGS = {
    "success": "The work is done.",
    "ruined": "What had to be done is ruined.",
    "outdone": "The other side got there first.",
    "out_of_time": "Time has run out.",
}
_GRADES = {
    "done": "done",
    "stride": "good headway",
    "progress": "some headway",
    "nothing": "no headway",
    "drawn": "a draw",
    "failed": "a failure",
    "botched": "a botch",
    "collapsed": "too many 1s, and all the work is lost",
}
_SINGLE = ("Success", "Failure")
_EXTENDED = ("Done", "Gain 3+", "Gain 1-2", "No gain", "All lost")
_HELP = ("+3 or more", "+2 dice", "+1 die", "No help")
HEADLINES: dict[tuple[str, ...], str] = {
    _EXTENDED[:2]: "Done or gain 3+",
    _HELP[:2]: "Help of 2+ dice",
}


def prompt(scene: Setting, state: State, ask: Ask) -> str:
    """Returns the heading for a choice of task, approach or purchase."""
    name = scene.names[ask.actor]
    if ask.kind == "spend":
        return f"{name} has {state.trainings[ask.actor].xp} XP"
    if ask.kind == "approach":
        return f"{scene.chosen_task(state)[1].name}: how?"
    return f"What does {name} do?"


def label(scene: Setting, state: State, ask: Ask, option: Option) -> str:
    """Returns an option's menu text, with its gains, its dice or its XP price."""
    if option == work.WAIT:
        return "Wait"
    if option == spending.KEEP:
        xp = state.trainings[ask.actor].xp
        return f"Keep {xp} XP" if xp else "Go on"
    act = scene.scenario.acts[state.act]
    if option.verb in ("work", "help"):
        task = act.tasks[option.what]
        if option.target is not None:
            return f"Help {scene.names[option.target]}: {task.name}"
        gains = [
            *(_signed_dice(dice) for dice in task.eases.values()),
            *_rewards(act, task),
        ]
        return _with_notes(task.name, gains)
    if option.verb == "approach":
        key, task = scene.chosen_task(state)
        way = task.approaches[option.count]
        helping = state.intent is not None and state.intent.verb == "help"
        own = replace(state, helped=()) if helping else state
        dice = work.handful(scene, own, state.actor, key, way)
        theirs = None if helping else work.opponent(scene, state, way)
        versus = f", against {counted(theirs.dice, 'die', 'dice')}" if theirs else ""
        risk = ""
        if way.setback > 0 and not helping:
            risk = f", risks {counted(way.setback, act.interval)}"
        return f"{way.name} ({dice.describe() if dice else ''}{versus}{risk})"
    training = state.trainings[state.actor]
    what, bought = spending.purchase(scene, training, option)
    price = training.xp - bought.xp
    for feat in bought.feats[len(training.feats) :]:
        gains = [_signed_dice(feat.dice)] if feat.dice > 0 else []
        if feat.again < 10:
            gains.append(again_in_words(feat.again))
        what += f" ({', '.join([titled(feat.skill), *gains])})"
    discount = f" with a {option.count} XP discount" if option.count else ""
    return f"{what}: {f'{price} XP' if price else 'free'}{discount}"


def unavailable(scene: Setting, state: State, ask: Ask) -> list[str]:
    """Returns a line for each open task that the actor is too untrained to roll."""
    return [
        f"Untrained: {task.name}."
        for key, task in work.open_tasks(scene, state)
        if ask.kind == "task"
        and task.approaches
        and not work.usable_approaches(scene, state, state.actor, key)
    ]


def board(scene: Setting, state: State) -> Board:
    """Returns the board of the act's tasks and the cast, or the cast alone between acts."""
    acts = scene.scenario.acts
    people = tuple(_person(scene, state, index) for index in _on_stage(scene, state))
    if not state.tasks:
        upcoming = acts[min(state.act + 1, len(acts) - 1)]
        goal = f"Spend XP on what the next act will call for: {upcoming.name}."
        return Board("Between acts", (Panel("Cast", people),), goal=goal)
    act = acts[state.act]
    tasks = tuple(task_card(scene, state, *pair) for pair in scene.tasks(state).values())
    place = f"Act {state.act + 1} of {len(acts)} · " if len(acts) > 1 else ""
    headline = f"{place}{counted(state.left, act.interval)} left"
    return Board(headline, (Panel("Tasks", tasks), Panel("Cast", people)), goal=_goal(scene, state))


def _on_stage(scene: Setting, state: State) -> range:
    """Returns who is on the board: the heroes, and the foes if the act has a part for them."""
    foes_act = any(
        task.side == "foes" or any(way.against for way in task.approaches)
        for task, _ in scene.tasks(state).values()
    )
    return range(len(scene.cast)) if foes_act or state.ending else scene.teams["heroes"]


def _goal(scene: Setting, state: State) -> str:
    """Returns the tasks that the heroes must still finish, the time for them, and any race."""
    needed = [
        task
        for task, progress in scene.tasks(state).values()
        if not task.optional and progress.status != "done"
    ]
    ours = [task.name for task in needed if task.side == "heroes"]
    theirs = len(needed) - len(ours)
    what = ours[0] if len(ours) == 1 else f"Finish {counted(len(ours), 'more task')}"
    time = counted(state.left, scene.scenario.acts[state.act].interval)
    race = f", before the foes finish {counted(theirs, 'task')}" if theirs else ""
    return f"{what} within {time}{race}."


def skills_in_words(training: Training) -> list[str]:
    """Returns a character's skills, and then their feats."""
    return ranks_in_words(training) + [feat.name for feat in training.feats]


def ranks_in_words(training: Training) -> list[str]:
    """Returns a character's skills, the highest first and each with its specialties."""
    words = []
    for rank in sorted(training.ranks, key=lambda rank: -rank.level):
        extras = [titled(name) for name in rank.specialties]
        if rank.granted > 0:
            extras.append(f"{rank.granted} lent")
        words.append(_with_notes(f"{titled(rank.skill)} {rank.level}", extras))
    return words


def _person(scene: Setting, state: State, index: int) -> Card:
    """Returns a character's card, with their XP, help received, skills and feats."""
    name, side = scene.cast[index]
    training = state.trainings[index]
    notes = [f"{_signed_dice(dice)} of help" for ally, _, dice in state.helped if ally == index]
    has_xp = side == "heroes" and (training.xp or not state.tasks)
    tracks = (Track("XP", training.xp),) if has_xp else ()
    return Card(name, tracks, tuple(notes), side, index, sheet=tuple(skills_in_words(training)))


def task_card(scene: Setting, state: State, task: Task, progress: TaskProgress) -> Card:
    """Returns a task's card, with its progress, prerequisites and rewards while it is open."""
    if progress.status != "open":
        ruined = progress.status == "ruined"
        return Card(task.name if ruined else f"{task.name}: done", side=task.side, out=ruined)
    tasks = scene.tasks(state)
    waits = [key for key in task.after if tasks[key][1].status != "done"]
    tracks = (Track("Done", progress.successes, task.dc),) if task.extended else ()
    notes = ["optional"] if task.optional else []
    if waits:
        notes.append("later")
    sheet = task_terms(scene.scenario.acts[state.act], task, waits)
    if task.extended:
        ones = counted(task.dc + 1 - progress.ones, "more die shows", "more dice show")
        (notes if progress.ones else sheet).append(f"lost if {ones} 1")
    return Card(task.name, tracks, tuple(notes), task.side, sheet=tuple(sheet))


def task_terms(act: Act, task: Task, waits: Sequence[str]) -> list[str]:
    """Returns notes on a task's roll unless it is extended, what it `waits` for, and its gains."""
    terms = []
    if not task.extended:
        if any(not way.against for way in task.approaches):
            terms.append(f"needs {counted(task.dc, 'success', 'successes')}")
        else:
            terms.append("opposed" if task.approaches else "no roll")
    if waits:
        terms.append(f"after {', '.join(act.tasks[key].name for key in waits)}")
    if task.once:
        terms.append("one try")
    terms += [f"{_signed_dice(dice)} to {act.tasks[key].name}" for key, dice in task.eases.items()]
    return terms + _rewards(act, task)


def _with_notes(text: str, notes: Sequence[str]) -> str:
    """The text, followed by any notes in brackets."""
    return f"{text} ({', '.join(notes)})" if notes else text


def _signed_dice(change: int) -> str:
    """Returns a change of dice in words, such as "+1 die" or "-2 dice"."""
    return f"{change:+} {'die' if abs(change) == 1 else 'dice'}"


def _rewards(act: Act, task: Task) -> list[str]:
    """Returns the time and XP that finishing a task earns, as short notes."""
    time = counted(task.rounds, act.interval)
    rewards = [f"+{time}"] if task.rounds > 0 else []
    if task.xp > 0:
        rewards.append(f"+{task.xp} XP")
    return rewards


def tell(scene: Setting, events: Sequence[Event]) -> list[Beat]:
    """Returns the narration of these events, with the dice arithmetic as its detail."""
    detail = arithmetic(
        events, lambda r: f"{r.label}: {' '.join(map(str, r.faces))}; {r.arithmetic}"
    )
    return [beat for event in events for beat in _beats(scene, event, detail)]


def _beats(scene: Setting, event: Event, detail: tuple[str, ...]) -> Iterator[Beat]:
    """Yields the lines of narration for one event."""
    names = scene.names
    match event:
        case ActOpened(act=number):
            act = scene.scenario.acts[number]
            yield Beat(act.name, "heading")
            if act.opening:
                yield Beat(act.opening, "prose")
        case Worked():
            yield from _work_beats(scene, event, detail)
        case Helped(actor=actor, ally=ally, dice=dice):
            gain = f"+{counted(dice, 'die', 'dice')}" if dice else "to no effect"
            yield Beat(f"{names[actor]} helps {names[ally]}: {gain}.", detail=detail)
        case Rewarded(xp=xp):
            yield Beat(f"Each hero earns {xp} XP.", "good")
        case Bought(actor=actor, what=what, price=price):
            yield Beat(f"{names[actor]} learns {what} for {price or 'no'} XP.")
        case Refunded(actor=actor, skill=skill, level=level, banked=banked):
            bank = f", with {banked} XP toward the next level" if banked else ""
            yield Beat(f"{names[actor]}'s lent {titled(skill)} fades, leaving {level}{bank}.")
        case Ended(ending=ending):
            yield Beat(ENDINGS[ending], "good" if ending == "success" else "bad")


def _work_beats(scene: Setting, event: Worked, detail: tuple[str, ...]) -> Iterator[Beat]:
    """Yields the narration of work at a task: its grade, progress and effect on the clock."""
    act = scene.scenario.acts[event.act]
    task, progress = act.tasks[event.task], event.progress
    text = f"{scene.names[event.actor]}, {task.name}: {_GRADES[event.grade]}"
    if task.extended and event.grade in ("stride", "progress", "nothing", "botched"):
        ones = f"; ones rolled: {progress.ones}, and {task.dc + 1} undo it" if progress.ones else ""
        text += f" ({progress.successes} of {task.dc}{ones})"
    text += ". There is no second try." if progress.status == "ruined" else "."
    if event.rounds:
        change = "gains" if event.rounds > 0 else "loses"
        text += f" The clock {change} {counted(abs(event.rounds), act.interval)}."
    tone: Tone = "plain"
    if event.grade in ("done", "failed", "botched", "collapsed"):
        tone = favouring(task.side, event.grade == "done")
    yield Beat(text, tone, detail)
    if event.grade == "done" and task.success:
        yield Beat(task.success, "prose")


def stakes(scene: Setting, events: Sequence[Event], side: Side) -> Iterator[Stake]:
    """Yields the labels under which these events count in a side's preview of the odds."""
    for event in events:
        if isinstance(event, Helped):
            yield Stake(_HELP[max(0, 3 - event.dice)], _HELP)
        elif isinstance(event, Worked):
            task = scene.scenario.acts[event.act].tasks[event.task]
            scale = _EXTENDED if task.extended else _SINGLE
            places = {"done": 0, "stride": 1, "progress": 2, "collapsed": 4}
            if task.extended:
                label = _EXTENDED[places.get(event.grade, 3)]
            else:
                label = "Success" if event.grade == "done" else "Failure"
            yield graded(label, scale, task.side == side)
            if event.grade in ("drawn", "botched"):
                yield Stake(_GRADES[event.grade])
            if event.rounds < 0:
                yield Stake("time lost")
            if event.progress.status == "ruined":
                yield Stake("ruined for good")
        elif isinstance(event, Ended):
            won = (event.ending == "success") == (side == "heroes")
            yield Stake("you win the scene" if won else "you lose the scene")


def epilogue(scene: Setting, outcome: Outcome) -> str:
    """Returns the closing text: the victory, or the cause of defeat and that act's own text."""
    if outcome.score:
        return scene.scenario.victory or ENDINGS["success"]
    ending, _, act = outcome.ending.rpartition("_")
    return f"{ENDINGS[ending]} {scene.scenario.acts[int(act) - 1].defeat}".strip()
