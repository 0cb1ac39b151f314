"""The frame of a conflict: exchanges, Full Defense, the ending, and what Vigor buys after it."""

from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.events import Acted, Advanced, Interlude, Paid, Trained
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import ConflictState, Figure, Transition


def ending(setting: Setting, state: ConflictState) -> str:
    """The name of the ending that the conflict has reached, or "" while it goes on."""
    tasks = setting.scenario.tasks
    if tasks and all(done >= task.steps for done, task in zip(state.progress, tasks, strict=True)):
        return "accomplished"
    if not setting.standing(state, "heroes"):
        return "overcome"
    return "" if setting.standing(state, "foes") else "prevailed"


def open_exchange(setting: Setting, state: ConflictState, log: Log) -> Transition:
    """Credits the last exchange's work and starts the next (`declare`), or gives `end`."""
    state = _credit_work(setting, state, log)
    if ending(setting, state) or state.round >= setting.scenario.rounds:
        return "end", state
    log.append(Round(state.round + 1))
    figures = tuple(
        replace(figure, acted=False, guarding=False, harried=False, work=None)
        for figure in state.figures
    )
    return "declare", replace(state, figures=figures, round=state.round + 1, actor=0)


def _credit_work(setting: Setting, state: ConflictState, log: Log) -> ConflictState:
    """Advances each task by a step for everyone whose work on it was not spoiled."""
    progress = list(state.progress)
    for who, figure in enumerate(state.figures):
        task = figure.work
        if task is not None and progress[task] < setting.scenario.tasks[task].steps:
            progress[task] += 1
            log.append(Advanced(who, task, progress[task]))
    return replace(state, progress=tuple(progress))


def offer_stance(side: Side, setting: Setting, state: ConflictState) -> Ask:
    """Asks which member of the side, if any, takes Full Defense."""
    members = setting.standing(state, side)
    guards = [Option("guard", target=who) for who in members if not state.figures[who].guarding]
    return Ask("stance", side, members[0], (Option("ready"), *guards))


def take_stance(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Gives `guard` after a character takes Full Defense, or `ready` when no more do."""
    if option.target is None:
        return "ready", state
    log.append(Acted(option.target, "guard"))
    return "guard", state.with_figure(option.target, guarding=True, acted=True)


def turn_order(setting: Setting, state: ConflictState) -> list[int]:
    """Returns everyone in the conflict by descending Empathy, with heroes first among equals."""
    everyone = setting.standing(state, "heroes") + setting.standing(state, "foes")
    return sorted(everyone, key=lambda who: -setting.rank(state, who, "empathy"))


def next_turn(setting: Setting, state: ConflictState, log: Log) -> Transition:
    """Gives `act` for the waiting character with the most Empathy, `close` if none waits,
    `interlude` before a second conflict, or `end`.
    """
    state = replace(state, check=None, stepped=False, actor=0)
    if how := ending(setting, state):
        if how == "prevailed" and setting.scenario.later and not state.second:
            return "interlude", _interlude(setting, state, log)
        return "end", state
    waiting = [who for who in turn_order(setting, state) if not state.figures[who].acted]
    if not waiting:
        return "close", state
    who = waiting[0]
    log.append(Turn(who))
    return "act", replace(state.with_figure(who, acted=True), actor=who)


def _interlude(setting: Setting, state: ConflictState, log: Log) -> ConflictState:
    """Ends the first conflict: Vigor is paid, advantages lapse, and those who gave in come
    back. Conditions stay."""
    state = pay(setting, _credit_work(setting, state, log), log)
    log.append(Interlude(0))
    figures = list(state.figures)
    for who in setting.heroes:
        old = figures[who]
        out = old.out if old.out == "incapacitated" else None
        figures[who] = Figure(old.zone, old.vigor, conditions=old.conditions, out=out)
        if old.out != out:
            log.append(Acted(who, "return"))
    return ConflictState(tuple(figures), state.progress, round=state.round, second=True)


def pay(setting: Setting, state: ConflictState, log: Log) -> ConflictState:
    """Pays everyone the Vigor that they are owed."""
    for who, figure in enumerate(state.figures):
        if figure.owed:
            log.append(Paid(who, figure.owed))
            state = state.with_figure(who, vigor=figure.vigor + figure.owed, owed=0)
    return state


def settle_up(setting: Setting, state: ConflictState, log: Log) -> Transition:
    """Pays the Vigor owed at the end of the conflict. Gives `paid`."""
    return "paid", pay(setting, state, log)


def worth_learning(setting: Setting, who: int) -> list[Skill]:
    """The skills that this scene can call on."""
    scene = setting.scenario
    skills: list[Skill] = [setting.sheets[who].weapon.skill, "athletics", "empathy"]
    skills += [task.skill for task in scene.tasks] + [ploy.skill for ploy in scene.ploys]
    return list(dict.fromkeys(skills))


def offer_training(setting: Setting, state: ConflictState) -> Ask:
    """Asks which skill rank the hero buys with Vigor, if any."""
    who = state.actor
    figure = state.figures[who]
    options = [
        Option("train", skill, who, cost)
        for skill in worth_learning(setting, who)
        if (cost := setting.rank(state, who, skill) + 1) <= figure.vigor and not figure.out
    ]
    return Ask("training", "heroes", who, (Option("ready"), *options))


def take_training(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Buys a rank or moves to the next hero (`again`). After the last hero, gives `on`."""
    who = state.actor
    if option.verb == "ready":
        if who + 1 in setting.heroes:
            return "again", replace(state, actor=who + 1)
        return "on", state
    figure = state.figures[who]
    skill = next(skill for skill in worth_learning(setting, who) if skill == option.what)
    log.append(Trained(who, skill, option.count))
    learned = tuple(sorted((*figure.learned, skill)))
    return "again", state.with_figure(who, vigor=figure.vigor - option.count, learned=learned)


def outcome(setting: Setting, state: ConflictState) -> Outcome:
    """Returns the scene's result. Running out of time loses if there are tasks, or else draws."""
    how = ending(setting, state) or ("too_late" if setting.scenario.tasks else "round_limit")
    score = {"accomplished": 1.0, "prevailed": 1.0, "round_limit": 0.5}.get(how, 0.0)
    return Outcome(score, how, state.round)
