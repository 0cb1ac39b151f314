"""Attempts at tasks: combined actions, measures, what a degree gives, and being noticed."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.stages import Log
from s3tui.systems.water_margin.characters import family
from s3tui.systems.water_margin.dice import Pair, TaskThrow, half
from s3tui.systems.water_margin.scene import fatigue
from s3tui.systems.water_margin.scene.events import Stumbled
from s3tui.systems.water_margin.scene.rolls import Results, Test, record_roll
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Attempt
from s3tui.systems.water_margin.scene.state import (
    State,
    Transition,
    add,
    finish,
    with_affairs,
    with_doing,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import (
    HOUR,
    MINUTE,
    SECONDARY,
    Chance,
    SituatedTask,
    Task,
    leap_rounds,
    task_chance,
)

OFF_HAND = 2
USUAL_WATCH = 21
"""The rounds of watching that a task's own ease assumes."""
BETWEEN_HEROES = 5
NOTICE = Task(name="Notice", ease=10, skill="perception")


def action_of(attempt: Attempt, state: State) -> SituatedTask:
    """The one of an attempt's combined actions that is being rolled."""
    return (attempt, *attempt.also)[state.doing.part]


def barred(scene: Setting, state: State, task: Task) -> str:
    """The reason that the hero cannot try a task, or "" if they can."""
    hero, now = scene.person(state), state.affairs
    if reason := task.lacking(hero):
        return reason
    if task.gives in now.tried:
        return "No second try"
    if task.gives == "inspiration" and "sobriety" not in now.tried:
        return "Only when drunk"
    unfound = {"refined_antidote": not now.antidote, "refined_venom": not now.venom}
    return "Nothing to refine" if unfound.get(task.gives or "") else ""


def chance_at(scene: Setting, state: State, attempt: Attempt, penalty: int = 0) -> Chance:
    """The hero's chance at the attempt's current action, with all its circumstances."""
    hero, action = scene.person(state), action_of(attempt, state)
    task, situation = action.task, action.situation - penalty
    if state.doing.part > 0 or state.affairs.fallen:
        situation -= SECONDARY
    if attempt.darkness:
        situation -= max(0, attempt.darkness - hero.bonus("night_vision"))
    if attempt.off_hand:
        situation -= max(0, OFF_HAND - hero.bonus("ambidexterity"))
    if task.routes == "always" or (task.routes and hero.bonus(task.skill) <= 0):
        situation -= attempt.routes
    if subject := attempt.subject:
        index = scene.index(subject)
        situation += edge(state, index, task) - scene.person(state, index).bonus(task.resisted_by)
        if task.fame:
            situation += subject.respect
            if subject.hero and hero.character.hero:
                situation += BETWEEN_HEROES
    ease = {
        None: task.ease,
        "motivation": task.ease + hero.vitals.motivation,
        "cups": task.ease - hero.vitals.cups,
        "watching": task.ease + 2 * (attempt.watched - USUAL_WATCH) // 7,
    }[task.ease_from]
    chance = task_chance(hero, task, situation, ease=ease, spent=state.doing.spent)
    primary = bool(attempt.also) and not state.doing.part
    return replace(chance, primary=primary, sure=action.given == (task.sure_with,) and not primary)


def edge(state: State, subject: int, task: Task) -> int:
    """The bonus from a flaw spotted in somebody, if the task is a blow against them."""
    fighting = task.gives != "shock" and "fighting" in (task.skill, *task.abilities)
    return dict(state.affairs.edges).get(subject, 0) if fighting else 0


def use_edge(state: State, subject: int, task: Task) -> State:
    """The state without the edge against a subject, if this task used it."""
    if not edge(state, subject, task):
        return state
    return with_affairs(state, edges=tuple(one for one in state.affairs.edges if one[0] != subject))


def _chance(scene: Setting, state: State) -> Chance:
    """Returns the hero's chance at the attempt under way."""
    return chance_at(scene, state, scene.deed(state, Attempt))


def _dice(scene: Setting, state: State, pair: Pair) -> tuple[Die, ...]:
    """Returns the attempt's dice, which keep their total only if the task is watched as a theft."""
    return (replace(pair, totals=scene.deed(state, Attempt).task.watch == "theft"),)


def _resolve(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies an attempt's roll. Gives `watch` if the subject may notice, `slip` for a hazard, or
    what `carry_on` gives.
    """
    attempt, throw, first = scene.deed(state, Attempt), results[0], not state.doing.part
    task, hero = action_of(attempt, state).task, scene.person(state)
    seconds = (attempt.takes or task.takes).length if first else 0
    amount = (
        task.measure.of(throw.degree, hero, scene.scenario.power) if task.measure else throw.degree
    )
    pushed = min(attempt.push, amount) if first else 0
    progress = state.doing.progress
    if first:
        progress += amount + pushed
    enough = bool(throw.degree) and (not first or progress >= attempt.need)
    marked = first and attempt.need > 0 and not task.adds_up
    words = _in_words(task, throw.degree, amount + pushed, attempt.need)
    state = record_roll(state, task.name, throw, log, 0, words, enough if marked else None)
    if task.sprint:
        state = with_vitals(state, scene.person(state).after_sprint(seconds), log)
    if task.tires_above is not None and amount + pushed > task.tires_above:
        state = fatigue.add_exertion(state, seconds)
    state = with_affairs(state, fallen=task.hazard == "stumble" and not throw.degree)
    if state.affairs.fallen:
        log.append(Stumbled(0))
    state = add(state, log, fatigue=int(pushed // 2) * (2 * seconds // HOUR))
    state = replace(state, owed=state.owed + seconds, rounds=state.rounds + 1)
    if attempt.subject:
        state = use_edge(state, scene.index(attempt.subject), task)
    state = with_doing(_apply_benefit(scene, state, task, throw, seconds, log), progress=progress)
    if task.watch and first:
        bungled = task.watch == "theft" and not throw.degree
        ease = throw.total if bungled else NOTICE.ease - throw.degree
        return "watch", with_doing(state, ease=ease, failed=bungled)
    if task.hazard and not throw.degree and not state.affairs.fallen:
        return "slip", state
    return carry_on(scene, state, bool(throw.degree))


def carry_on(scene: Setting, state: State, succeeded: bool) -> Transition:
    """Gives `attempt` if a combined action or a further roll is due, or else ends the deed."""
    attempt, now = scene.deed(state, Attempt), state.doing
    short = now.progress < attempt.need
    if not succeeded or (short and not attempt.task.adds_up):
        return finish(state, lost=not attempt.optional)
    if now.part < len(attempt.also):
        return "attempt", with_doing(state, part=now.part + 1)
    if short and not scene.overlong(state):
        return "attempt", with_doing(state, part=0, spent=0)
    return finish(state, lost=short)


def _in_words(task: Task, degree: int, amount: float, need: int) -> str:
    """A roll's result in words: its grade, its measure, and the rounds that a leap takes."""
    reached = [word for word, least in task.grades.items() if degree >= least]
    reached.sort(key=lambda word: task.grades[word])
    words = reached[-1:]
    if task.measure and degree:
        words.append(f"{amount:g} {task.measure.unit}")
        if task.measure.leap:
            words.append(f"{leap_rounds(min(amount, need or amount))} rounds")
    return ", ".join(words)


def _apply_benefit(
    scene: Setting, state: State, task: Task, throw: TaskThrow, seconds: int, log: Log
) -> State:
    """Applies what the task `gives` for this degree, such as an antidote or an edge."""
    gives, degree, now, vitals = task.gives, throw.degree, state.affairs, state.vitals[0]
    present, subject = state.clock + state.owed, scene.deed(state, Attempt).subject
    if gives in ("refined_antidote", "refined_venom", "inspiration") or (
        gives == "sobriety" and not degree
    ):
        state = with_affairs(state, tried=(*now.tried, gives))
    if not degree or not gives:
        return state
    if gives in ("antidote", "venom"):
        if degree <= getattr(now, gives):
            return state
        tried = tuple(one for one in now.tried if one != f"refined_{gives}")
        refined = 0 if gives == "venom" else now.refined
        return with_affairs(state, tried=tried, refined=refined, **{gives: degree})
    if gives in ("refined_antidote", "refined_venom"):
        brew = gives.removeprefix("refined_")
        refined = degree if brew == "venom" else now.refined
        return with_affairs(state, refined=refined, **{brew: getattr(now, brew) + degree})
    if gives == "freeze":
        return with_affairs(state, frozen_until=max(now.frozen_until, present + degree))
    if gives == "calm":
        state = with_affairs(state, calm_until=present + seconds)
        return with_vitals(state, replace(vitals, calm=half(degree)), log)
    if gives == "inspiration":
        state = with_affairs(state, inspired_until=present + 10 * MINUTE)
        return with_vitals(state, replace(vitals, inspiration=degree), log)
    if gives == "sobriety":
        return with_vitals(state, replace(vitals, sobriety=max(vitals.sobriety, degree)), log)
    assert subject is not None
    index = scene.index(subject)
    other = scene.person(state, index)
    if gives == "shock":
        return with_vitals(state, other.after_shock(degree), log, index)
    arts = [other.bonus(name) for name in subject.skills if family(name) == "martial_arts"]
    edges = dict(now.edges) | {index: degree - other.bonus("fighting") - max(arts, default=0)}
    return with_affairs(state, edges=tuple(sorted(one for one in edges.items() if one[1] > 0)))


def _notice_chance(scene: Setting, state: State) -> Chance:
    """Returns the chance that the attempt's subject notices the hero."""
    subject = scene.deed(state, Attempt).subject
    assert subject is not None
    index = scene.index(subject)
    return task_chance(scene.person(state, index), NOTICE, ease=state.doing.ease, actor=index)


def _notice(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies the subject's roll to notice. A bungled theft that goes unseen is tried again."""
    state = record_roll(state, NOTICE.name, results[0], log, _notice_chance(scene, state).actor)
    if state.doing.failed and not results[0].degree and not scene.overlong(state):
        return "attempt", with_doing(state, failed=False, spent=0, ease=0)
    return carry_on(scene, state, not results[0].degree and not state.doing.failed)


AGAIN = {"attempt": "attempt", "onward": "onward"}
TESTS = {
    "attempt": Test(_chance, _resolve, AGAIN | {"watch": "notice", "slip": "save"}, _dice, True),
    "notice": Test(_notice_chance, _notice, AGAIN),
}
