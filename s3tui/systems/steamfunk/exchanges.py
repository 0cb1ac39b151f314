"""The frame of a conflict: exchanges, Full Defense, the ending, and what Vigor buys after it."""

from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.engine.events import Round, Turn
from s3tui.engine.stages import Ask, Log, Option, Outcome
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.events import Advanced, Deed, Interlude, Paid, Trained
from s3tui.systems.steamfunk.state import Figure, Step, Tussle
from s3tui.systems.steamfunk.troupe import Troupe


def ending(troupe: Troupe, state: Tussle) -> str:
    tasks = troupe.scenario.tasks
    if tasks and all(done >= task.steps for done, task in zip(state.progress, tasks, strict=True)):
        return "accomplished"
    if not troupe.standing(state, "heroes"):
        return "overcome"
    return "" if troupe.standing(state, "foes") else "prevailed"


def open_exchange(troupe: Troupe, state: Tussle, log: Log) -> Step:
    state = _banked(troupe, state, log)
    if ending(troupe, state) or state.round >= troupe.scenario.rounds:
        return "end", state
    log.append(Round(state.round + 1))
    figures = tuple(
        replace(figure, acted=False, guarding=False, harried=False, work=None)
        for figure in state.figures
    )
    return "declare", replace(state, figures=figures, round=state.round + 1, actor=0)


def _banked(troupe: Troupe, state: Tussle, log: Log) -> Tussle:
    progress = list(state.progress)
    for who, figure in enumerate(state.figures):
        task = figure.work
        if task is not None and progress[task] < troupe.scenario.tasks[task].steps:
            progress[task] += 1
            log.append(Advanced(who, task, progress[task]))
    return replace(state, progress=tuple(progress))


def offer_stance(side: Side, troupe: Troupe, state: Tussle) -> Ask:
    members = troupe.standing(state, side)
    guards = [Option("guard", target=who) for who in members if not state.figures[who].guarding]
    return Ask("stance", side, members[0], (Option("ready"), *guards))


def take_stance(troupe: Troupe, state: Tussle, option: Option, log: Log) -> Step:
    if option.target is None:
        return "ready", state
    log.append(Deed(option.target, "guard"))
    return "guard", state.having(option.target, guarding=True, acted=True)


def next_turn(troupe: Troupe, state: Tussle, log: Log) -> Step:
    state = replace(state, check=None, stepped=False, actor=0)
    if how := ending(troupe, state):
        if how == "prevailed" and troupe.scenario.later and not state.second:
            return "interlude", _interlude(troupe, state, log)
        return "end", state
    everyone = troupe.standing(state, "heroes") + troupe.standing(state, "foes")
    waiting = [who for who in everyone if not state.figures[who].acted]
    if not waiting:
        return "close", state
    who = max(waiting, key=lambda who: troupe.rank(state, who, "empathy"))
    log.append(Turn(who))
    return "act", replace(state.having(who, acted=True), actor=who)


def _interlude(troupe: Troupe, state: Tussle, log: Log) -> Tussle:
    """Vigor is paid, advantages lapse, and those who gave in come back. Conditions stay."""
    state = pay(troupe, _banked(troupe, state, log), log)
    log.append(Interlude(0))
    figures = list(state.figures)
    for who in troupe.heroes:
        old = figures[who]
        out = old.out if old.out == "incapacitated" else None
        figures[who] = Figure(old.zone, old.vigor, conditions=old.conditions, out=out)
        if old.out != out:
            log.append(Deed(who, "return"))
    return Tussle(tuple(figures), state.progress, round=state.round, second=True)


def pay(troupe: Troupe, state: Tussle, log: Log) -> Tussle:
    for who, figure in enumerate(state.figures):
        if figure.owed:
            log.append(Paid(who, figure.owed))
            state = state.having(who, vigor=figure.vigor + figure.owed, owed=0)
    return state


def settle_up(troupe: Troupe, state: Tussle, log: Log) -> Step:
    return "paid", pay(troupe, state, log)


def _worth_learning(troupe: Troupe, who: int) -> dict[str, Skill]:
    """The skills that this scene can call on."""
    scene = troupe.scenario
    skills: list[Skill] = [troupe.sheets[who].weapon.skill, "athletics", "empathy"]
    skills += [task.skill for task in scene.tasks] + [ploy.skill for ploy in scene.ploys]
    return {skill: skill for skill in skills}


def offer_training(troupe: Troupe, state: Tussle) -> Ask:
    who = state.actor
    figure = state.figures[who]
    options = [
        Option("train", skill, who, cost)
        for skill in _worth_learning(troupe, who).values()
        if (cost := troupe.rank(state, who, skill) + 1) <= figure.vigor and not figure.out
    ]
    return Ask("training", "heroes", who, (Option("ready"), *options))


def take_training(troupe: Troupe, state: Tussle, option: Option, log: Log) -> Step:
    who = state.actor
    if option.verb == "ready":
        return (
            ("again", replace(state, actor=who + 1)) if who + 1 in troupe.heroes else ("on", state)
        )
    figure, skill = state.figures[who], _worth_learning(troupe, who)[option.what]
    log.append(Trained(who, skill, option.count))
    learned = tuple(sorted((*figure.learned, skill)))
    return "again", state.having(who, vigor=figure.vigor - option.count, learned=learned)


def outcome(troupe: Troupe, state: Tussle) -> Outcome:
    how = ending(troupe, state) or ("too_late" if troupe.scenario.tasks else "round_limit")
    score = {"accomplished": 1.0, "prevailed": 1.0, "round_limit": 0.5}.get(how, 0.0)
    return Outcome(score, how, state.round)
