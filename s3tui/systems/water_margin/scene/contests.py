"""Contests: one opposed roll, a bout, or turns at football or drinking until somebody fails."""

from msgspec.structs import replace

from s3tui.engine.dice import Die
from s3tui.engine.events import Turn
from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.water_margin.dice import OpposedDice, Pair, SummedDice
from s3tui.systems.water_margin.effort import plain_pair
from s3tui.systems.water_margin.scene.attempts import edge, use_edge
from s3tui.systems.water_margin.scene.events import Contested
from s3tui.systems.water_margin.scene.rolls import Results, Test, record_roll
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.spec import Contest
from s3tui.systems.water_margin.scene.state import (
    State,
    Transition,
    add,
    finish,
    with_affairs,
    with_doing,
    with_vitals,
)
from s3tui.systems.water_margin.tasks import EASIEST, SECONDARY, Chance, task_chance

EASES = (10, 8, 6, 4)
CUPS_A_ROUND = 2


def begin(contest: Contest, state: State) -> Transition:
    """Starts a contest. Gives `oppose` for a single roll, `rally` for drinking, or else `plan`."""
    points = (contest.points, max(1, contest.points - contest.handicap))
    state = with_doing(
        state, ease=contest.task.ease, points=points if contest.style == "bout" else (0, 0)
    )
    return {"single": "oppose", "drinking": "rally"}.get(contest.style, "plan"), state


def _mover(scene: Setting, state: State) -> int:
    """The contestant whose turn it is."""
    return scene.index(scene.deed(state, Contest).rival) if state.doing.part % 2 else 0


def chance_of(scene: Setting, state: State, actor: int) -> Chance:
    """Returns a contestant's chance at the chosen ease. The hero's counts an edge or a fall."""
    contest = scene.deed(state, Contest)
    situation = 0 if actor else edge(state, scene.index(contest.rival), contest.task)
    if state.affairs.fallen and not actor:
        situation -= SECONDARY
    person = scene.person(state, actor)
    return task_chance(person, contest.task, situation, ease=state.doing.ease, actor=actor)


def offer_eases(scene: Setting, state: State) -> Ask:
    """Asks the contestant whose turn it is how easy a play to make."""
    actor = _mover(scene, state)
    options = tuple(Option("ease", count=ease) for ease in EASES)
    return Ask("strategy", scene.sides[actor], actor, options)


def take_ease(scene: Setting, state: State, option: Option, log: Log) -> Transition:
    """Records the chosen ease. Gives `oppose` in a bout, or `rally` in football."""
    bout = scene.deed(state, Contest).style == "bout"
    return "oppose" if bout else "rally", with_doing(state, ease=option.count)


def _opposed_dice(scene: Setting, state: State, pair: Pair) -> tuple[Die, ...]:
    """Returns the hero's dice opposed by the rival's plain roll."""
    rival = scene.index(scene.deed(state, Contest).rival)
    pairs = (pair, plain_pair(chance_of(scene, state, rival)))
    return (OpposedDice(*(replace(one, label=scene.names[one.actor]) for one in pairs)),)


def _oppose(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies an opposed roll. Ends the deed if that decides it, or gives `plan` or `oppose`."""
    contest, (winner, degree, snake_eyes) = scene.deed(state, Contest), results[0]
    rival = scene.index(contest.rival)
    winners = {1: 0, 0: None, -1: rival}
    log.append(Contested(contest.task.name, winners[winner], degree))
    for actor, unlucky in zip((0, rival), snake_eyes, strict=True):
        state = with_vitals(state, state.vitals[actor].after_roll(unlucky), log, actor)
    state = _spend_round(use_edge(state, rival, contest.task), contest)
    ours, theirs = state.doing.points
    if winner > 0:
        theirs -= degree
    elif winner < 0:
        ours -= degree
    settled = winner if contest.style == "single" else min(ours, theirs) <= 0
    if settled or scene.overlong(state):
        return finish(state, lost=not settled or winner < 0)
    state = with_doing(
        state, points=(ours, theirs), part=1 - state.doing.part, ease=contest.task.ease
    )
    log.append(Turn(_mover(scene, state) if contest.style == "bout" else 0))
    return "plan" if contest.style == "bout" else "oppose", state


def _spend_round(state: State, contest: Contest) -> State:
    """Counts one round of the contest and the time that it takes, and clears the hero's fall."""
    state = with_affairs(state, fallen=False)
    return replace(state, rounds=state.rounds + 1, owed=state.owed + contest.task.takes.length)


def _rally_dice(scene: Setting, state: State, pair: Pair) -> tuple[Die, ...]:
    """Returns the dice for a turn of drinking or football, with a die for a ball's bounce."""
    football = scene.deed(state, Contest).style == "football"
    return (pair, SummedDice(1, "The bounce")) if football else (pair,)


def _rally(scene: Setting, state: State, results: Results, log: Log) -> Transition:
    """Applies a turn of football or drinking. Ends the deed on a failure, or gives `rally`."""
    contest, throw, actor = scene.deed(state, Contest), results[0], _mover(scene, state)
    drinking = contest.style == "drinking"
    state = _spend_round(record_roll(state, contest.task.name, throw, log, actor), contest)
    if drinking and not actor:
        state = add(state, log, cups=CUPS_A_ROUND)
    if not throw.degree or (drinking and throw.snake_eyes) or scene.overlong(state):
        return finish(state, lost=not actor)
    ease = state.doing.ease - bool(actor) if drinking else min(EASIEST, throw.degree + results[1])
    state = with_doing(state, part=1 - state.doing.part, ease=ease)
    log.append(Turn(_mover(scene, state)))
    return "rally", state


TESTS = {
    "opposed": Test(
        lambda scene, state: chance_of(scene, state, 0),
        _oppose,
        {"plan": "strategy", "oppose": "opposed", "onward": "onward"},
        _opposed_dice,
    ),
    "rally": Test(
        lambda scene, state: chance_of(scene, state, _mover(scene, state)),
        _rally,
        {"rally": "rally", "onward": "onward"},
        _rally_dice,
    ),
}
