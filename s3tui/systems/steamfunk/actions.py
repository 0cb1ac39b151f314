"""A character's turn: the free step, and the one check that they may set up."""

from collections.abc import Iterator

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.events import Deed, Stepped
from s3tui.systems.steamfunk.state import Aim, Check, Hand, Step, Tussle
from s3tui.systems.steamfunk.troupe import Troupe

PASSIVE = 2
"""The dice of passive opposition for each zone or obstacle, and against a lone effort."""


def offer_action(troupe: Troupe, state: Tussle) -> Ask:
    who = state.actor
    options = list(_surmounts(troupe, state))
    if not troupe.suffers(state, who, "blinds"):
        options[:0] = [*_tasks(troupe, state), *_attacks(troupe, state)]
        options += _ploys(troupe, state)
    options += [*_moves(troupe, state), Option("wait"), Option("concede")]
    plain = min(options, key=lambda option: _reluctance(troupe, state, option))
    return Ask("action", troupe.sides[who], who, tuple(options), options.index(plain))


def _attacks(troupe: Troupe, state: Tussle) -> Iterator[Option]:
    weapon = troupe.weapon(state, state.actor)
    for enemy in troupe.enemies(state, state.actor):
        if weapon.reaches(troupe.apart(state, state.actor, enemy)):
            yield Option("attack", target=enemy)


def _tasks(troupe: Troupe, state: Tussle) -> Iterator[Option]:
    figure = state.figures[state.actor]
    if state.actor in troupe.heroes and not figure.harried:
        for index, task in enumerate(troupe.scenario.tasks):
            if troupe.zone_index[task.zone] == figure.zone and state.progress[index] < task.steps:
                yield Option("task", count=index)


def _ploys(troupe: Troupe, state: Tussle) -> Iterator[Option]:
    who = state.actor
    for index, ploy in enumerate(troupe.scenario.ploys):
        if not troupe.rank(state, who, ploy.skill):
            continue
        if ploy.on != "foe":
            yield Option("ploy", ploy.id, count=index)
            continue
        for enemy in troupe.enemies(state, who):
            if not troupe.apart(state, who, enemy):
                yield Option("ploy", ploy.id, enemy, index)


def _surmounts(troupe: Troupe, state: Tussle) -> Iterator[Option]:
    who = state.actor
    on_the_ground = troupe.stuck(state, "zone", state.figures[who].zone)
    for index, advantage in (*troupe.stuck(state, "foe", who), *on_the_ground):
        yield Option("surmount", troupe.ploy(advantage).id, count=index)


def _moves(troupe: Troupe, state: Tussle) -> Iterator[Option]:
    who, here = state.actor, state.figures[state.actor].zone
    for index, zone in enumerate(troupe.scenario.zones):
        if index != here and not state.stepped:
            hampered = troupe.obstacles(state, here, index) or troupe.blockers(state, who, index)
            free = abs(index - here) == 1 and not hampered
            yield Option("step" if free else "dash", zone.id, count=index)


def _reluctance(troupe: Troupe, state: Tussle, option: Option) -> int:
    """The plain choice: shake off what disables, do the work that suits, attack, or close in."""
    who = state.actor
    match option.verb:
        case "surmount":
            effect = troupe.ploy(state.advantages[option.count]).effect
            return 0 if effect in ("blinds", "disarms") else 9
        case "task":
            return 1 if _suits(troupe, state, option.count) else 9
        case "attack":
            return 3
        case "step" | "dash":
            here = state.figures[who].zone
            sites = [
                troupe.zone_index[task.zone]
                for index, task in enumerate(troupe.scenario.tasks)
                if _suits(troupe, state, index)
            ]
            goals = sites or [state.figures[enemy].zone for enemy in troupe.enemies(state, who)]
            goal = min(goals, key=lambda zone: abs(zone - here))
            if option.count == here + (goal > here) - (goal < here):
                return 2 if sites else 4
    return 5 if option.verb == "wait" else 9


def _suits(troupe: Troupe, state: Tussle, index: int) -> bool:
    """Whether the task is open, and the actor is as good at it as at fighting."""
    who, task = state.actor, troupe.scenario.tasks[index]
    if who not in troupe.heroes or state.progress[index] >= task.steps:
        return False
    fighting = troupe.rank(state, who, troupe.sheets[who].weapon.skill)
    return troupe.rank(state, who, task.skill) >= max(1, fighting)


def take_action(troupe: Troupe, state: Tussle, option: Option, log: Log) -> Step:
    who = state.actor
    match option.verb:
        case "step":
            log.append(Stepped(who, option.count))
            return "step", replace(troupe.moved(state, who, option.count), stepped=True)
        case "wait":
            log.append(Deed(who, "wait"))
            return "done", state
        case "concede":
            return "done", troupe.removed(state, who, "conceded", log)
    aim, skill, other = _opposed(troupe, state, option)
    own = Hand(who, troupe.pool(state, who, skill), skill)
    check = Check(aim, option.count, (who,), own, other, option.target)
    return "check", replace(state, check=check, stepped=False)


def _opposed(troupe: Troupe, state: Tussle, option: Option) -> tuple[Aim, Skill, Hand]:
    """The skill that an action rolls, and what it rolls against."""
    who, index, target = state.actor, option.count, option.target
    match option.verb:
        case "attack" if target is not None:
            skill = troupe.weapon(state, who).skill
            return "attack", skill, troupe.defence(state, target, skill == "melee")
        case "ploy":
            skill = troupe.scenario.ploys[index].skill
            if target is None:
                return "ploy", skill, Hand(None, PASSIVE)
            return "ploy", skill, troupe.defence(state, target, skill == "melee")
        case "task":
            task = troupe.scenario.tasks[index]
            return "task", task.skill, Hand(None, task.opposition)
        case "surmount":
            fixed = troupe.ploy(state.advantages[index]).on == "zone"
            return "surmount", "athletics", Hand(None, PASSIVE * (1 + fixed))
    here = state.figures[who].zone
    obstacles = troupe.obstacles(state, here, index)
    guards = [troupe.defence(state, foe) for foe in troupe.blockers(state, who, index)]
    if not guards:
        return "dash", "athletics", Hand(None, PASSIVE * (abs(index - here) + obstacles))
    best = max(guards, key=lambda hand: hand.dice)
    return "dash", "athletics", replace(best, dice=best.dice + PASSIVE * obstacles)
