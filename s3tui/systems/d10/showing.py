"""The board and the choices of a scene, in words."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from s3tui.engine.display import Board, Card, Panel, Track
from s3tui.engine.stages import Ask, Option
from s3tui.engine.text import counted
from s3tui.systems.d10 import spending, work
from s3tui.systems.d10.characters import titled
from s3tui.systems.d10.dice import again_in_words
from s3tui.systems.d10.script import Task
from s3tui.systems.d10.state import Progress, State

if TYPE_CHECKING:
    from s3tui.systems.d10.scene import Scene


def prompt(scene: "Scene", state: State, ask: Ask) -> str:
    name = scene.cast[ask.actor][0]
    if ask.kind == "spend":
        return f"{name} has {state.trainings[ask.actor].xp} XP"
    if ask.kind == "approach":
        return f"{scene.intended(state)[1].name}: how?"
    return f"What does {name} do?"


def label(scene: "Scene", state: State, option: Option) -> str:
    if option == work.WAIT:
        return "Wait"
    if option == spending.KEEP:
        return "Keep the rest"
    act = scene.scenario.acts[state.act]
    if option.verb in ("work", "help"):
        task = act.tasks[option.what]
        if option.target is not None:
            return f"Help {scene.cast[option.target][0]}: {task.name}"
        gains = [*(_dice(dice) for dice in task.eases.values()), *_rewards(scene, state, task)]
        return task.name + f" ({', '.join(gains)})" * bool(gains)
    if option.verb == "approach":
        key, task = scene.intended(state)
        way = task.approaches[option.count]
        helping = state.intent is not None and state.intent.verb == "help"
        own = replace(state, helped=()) if helping else state
        dice = work.handful(scene, own, state.actor, key, way)
        theirs = None if helping else work.opponent(scene, state, way)
        versus = f", against {counted(theirs.dice, 'die', 'dice')}" if theirs else ""
        risk = f", risks {counted(way.setback, act.interval)}" * (way.setback > 0 and not helping)
        return f"{way.name} ({dice.describe() if dice else ''}{versus}{risk})"
    training = state.trainings[state.actor]
    what, bought = spending.purchase(scene, training, option)
    price = training.xp - bought.xp
    for feat in bought.feats[len(training.feats) :]:
        gains = [_dice(feat.dice)] * (feat.dice > 0)
        gains += [again_in_words(feat.again)] * (feat.again < 10)
        what += f" ({', '.join([titled(feat.skill), *gains])})"
    discount = f" with a {option.count} XP discount" if option.count else ""
    return f"{what}: {f'{price} XP' if price else 'free'}{discount}"


def unavailable(scene: "Scene", state: State) -> list[str]:
    return [
        f"Untrained: {task.name}."
        for key, task in work.open_tasks(scene, state)
        if task.approaches and not work.usable(scene, state, state.actor, key)
    ]


def board(scene: "Scene", state: State) -> Board:
    acts = scene.scenario.acts
    people = tuple(_person(scene, state, index) for index in range(len(scene.cast)))
    if not state.tasks:
        upcoming = acts[min(state.act + 1, len(acts) - 1)]
        return Board(f"Spend XP before {upcoming.name}", (Panel("Cast", people),))
    act = acts[state.act]
    tasks = tuple(_task(scene, state, *pair) for pair in scene.tasks(state).values())
    headline = f"{act.name}: {counted(state.left, act.interval)} left"
    return Board(headline, (Panel("Tasks", tasks), Panel("Cast", people)))


def _person(scene: "Scene", state: State, index: int) -> Card:
    name, side = scene.cast[index]
    training = state.trainings[index]
    ranks = sorted(training.ranks, key=lambda rank: -rank.level)
    notes = [f"{_dice(dice)} of help" for ally, _, dice in state.helped if ally == index]
    for rank in ranks:
        asides = [*map(titled, rank.specialties), *[f"{rank.granted} lent"] * (rank.granted > 0)]
        notes.append(
            f"{titled(rank.skill)} {rank.level}" + f" ({', '.join(asides)})" * bool(asides)
        )
    notes += [feat.name for feat in training.feats]
    tracks = (Track("XP", training.xp),) if training.xp or not state.tasks else ()
    return Card(name, tracks if side == "heroes" else (), tuple(notes), side, index)


def _task(scene: "Scene", state: State, task: Task, progress: Progress) -> Card:
    if progress.status != "open":
        ruined = progress.status == "ruined"
        return Card(task.name + ": done" * (not ruined), side=task.side, out=ruined)
    tasks = scene.tasks(state)
    waits = [tasks[key][0].name for key in task.after if tasks[key][1].status != "done"]
    tracks: tuple[Track, ...] = ()
    notes = [f"after {', '.join(waits)}"] * bool(waits)
    if task.extended:
        ones = Track("More ones to lose it all", task.dc + 1 - progress.ones)
        tracks = (Track("Done", progress.successes, task.dc), ones)
    elif any(not way.against for way in task.approaches):
        tracks = (Track("Successes needed", task.dc),)
    else:
        notes.append("opposed" if task.approaches else "no roll")
    notes += ["one try"] * task.once + ["optional"] * task.optional
    notes += [f"{_dice(dice)} to {tasks[key][0].name}" for key, dice in task.eases.items()]
    return Card(task.name, tracks, (*notes, *_rewards(scene, state, task)), task.side)


def _dice(change: int) -> str:
    return f"{change:+} {'die' if abs(change) == 1 else 'dice'}"


def _rewards(scene: "Scene", state: State, task: Task) -> list[str]:
    time = counted(task.rounds, scene.scenario.acts[state.act].interval)
    return [f"+{time}"] * (task.rounds > 0) + [f"+{task.xp} XP"] * (task.xp > 0)
