"""A character's turn: one check, and a free step before or after it."""

from collections.abc import Iterator

from msgspec.structs import replace

from s3tui.engine.stages import Ask, Log, Option
from s3tui.systems.steamfunk.characters import Skill
from s3tui.systems.steamfunk.events import Acted, Stepped
from s3tui.systems.steamfunk.exchanges import ending
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.state import Aim, ConflictState, Hand, PendingCheck, Transition

PASSIVE = 2
"""The dice of passive opposition for each zone or obstacle, and against a lone effort."""


def offer_action(setting: Setting, state: ConflictState) -> Ask:
    """Asks which action the actor takes. A blinded actor has no attacks, tasks or ploys."""
    who = state.actor
    options = list(_surmounts(setting, state))
    if not setting.suffers(state, who, "blinds"):
        options[:0] = [*_tasks(setting, state), *_attacks(setting, state)]
        options += _ploys(setting, state)
    options += [*_moves(setting, state), Option("wait"), Option("concede")]
    if not setting.suffers(state, who, "blinds"):
        options += _dislodgings(setting, state)
    plain = min(options, key=lambda option: _default_rank(setting, state, option))
    return Ask("action", setting.sides[who], who, tuple(options), options.index(plain))


def _attacks(setting: Setting, state: ConflictState) -> Iterator[Option]:
    """Yields an attack option for each enemy that the actor's weapon reaches."""
    weapon = setting.weapon(state, state.actor)
    for enemy in setting.enemies(state, state.actor):
        if weapon.reaches(setting.apart(state, state.actor, enemy)):
            yield Option("attack", target=enemy)


def _tasks(setting: Setting, state: ConflictState) -> Iterator[Option]:
    """Yields an option for each unfinished task in the zone, for a hero who is not harried."""
    figure = state.figures[state.actor]
    if state.actor in setting.heroes and not figure.harried:
        for index, task in enumerate(setting.scenario.tasks):
            if setting.zone_index[task.zone] == figure.zone and state.progress[index] < task.steps:
                yield Option("task", count=index)


def _ploys(setting: Setting, state: ConflictState) -> Iterator[Option]:
    """Yields an option for each ploy in which the actor has a rank. A ploy on a foe has one
    for each enemy in the actor's zone."""
    who = state.actor
    for index, ploy in enumerate(setting.scenario.ploys):
        if not setting.rank(state, who, ploy.skill):
            continue
        if ploy.on != "foe":
            yield Option("ploy", ploy.id, count=index)
            continue
        for enemy in setting.enemies(state, who):
            if not setting.apart(state, who, enemy):
                yield Option("ploy", ploy.id, enemy, index)


def _surmounts(setting: Setting, state: ConflictState) -> Iterator[Option]:
    """The options to undo an advantage that is on the actor or on their zone."""
    who = state.actor
    on_the_ground = setting.advantages_on(state, "zone", state.figures[who].zone)
    for index, advantage in (*setting.advantages_on(state, "foe", who), *on_the_ground):
        yield Option("surmount", setting.ploy(advantage).id, count=index)


def _dislodgings(setting: Setting, state: ConflictState) -> Iterator[Option]:
    """The options to take cover or position from an enemy in range."""
    for attack in _attacks(setting, state):
        assert attack.target is not None
        for index, advantage in setting.advantages_on(state, "self", attack.target):
            yield Option("surmount", setting.ploy(advantage).id, attack.target, index)


def _moves(setting: Setting, state: ConflictState) -> Iterator[Option]:
    """A free step to each unhampered neighbouring zone, and a dash to every other zone."""
    who, here = state.actor, state.figures[state.actor].zone
    for index, zone in enumerate(setting.scenario.zones):
        if index != here and not state.stepped:
            hampered = setting.obstacles(state, here, index) or setting.blockers(state, who, index)
            free = abs(index - here) == 1 and not hampered
            yield Option("step" if free else "dash", zone.id, count=index)


def _default_rank(setting: Setting, state: ConflictState, option: Option) -> int:
    """An option's rank for the default, lowest first: shake off what disables, do the work that
    suits, attack, or close in.
    """
    who = state.actor
    match option.verb:
        case "surmount":
            effect = setting.ploy(state.advantages[option.count]).effect
            return 0 if effect in ("blinds", "disarms") else 9
        case "task":
            return 1 if _suits(setting, state, option.count) else 9
        case "attack":
            return 3
        case "step" | "dash":
            here = state.figures[who].zone
            sites = [
                setting.zone_index[task.zone]
                for index, task in enumerate(setting.scenario.tasks)
                if _suits(setting, state, index)
            ]
            goals = sites or [state.figures[enemy].zone for enemy in setting.enemies(state, who)]
            goal = min(goals, key=lambda zone: abs(zone - here))
            if option.count == here + (goal > here) - (goal < here):
                return 2 if sites else 4
    return 5 if option.verb == "wait" else 9


def _suits(setting: Setting, state: ConflictState, index: int) -> bool:
    """Whether the task is open, and the actor is as good at it as at fighting."""
    who, task = state.actor, setting.scenario.tasks[index]
    if who not in setting.heroes or state.progress[index] >= task.steps:
        return False
    fighting = setting.rank(state, who, setting.sheets[who].weapon.skill)
    return setting.rank(state, who, task.skill) >= max(1, fighting)


def take_action(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Gives `step` after the free step, `check` for an action that is rolled, or else `done`."""
    who = state.actor
    match option.verb:
        case "step":
            return "step", _take_free_step(setting, state, option.count, log)
        case "wait":
            log.append(Acted(who, "wait"))
            return "done", state
        case "concede":
            return "done", setting.take_out(state, who, "conceded", log)
    aim, skill, other = _check_for(setting, state, option)
    own = Hand(who, setting.pool(state, who, skill), skill)
    check = PendingCheck(
        aim, option.count, (who,), own, other, None if aim == "surmount" else option.target
    )
    return "check", replace(state, check=check, stepped=state.stepped or aim == "dash")


def offer_move(setting: Setting, state: ConflictState) -> Ask:
    """Asks whether to take the free step, if it was not taken before the action."""
    who, options = state.actor, [Option("stay")]
    if not state.figures[who].out and not ending(setting, state):
        options += [option for option in _moves(setting, state) if option.verb == "step"]
    return Ask("move", setting.sides[who], who, tuple(options))


def take_move(setting: Setting, state: ConflictState, option: Option, log: Log) -> Transition:
    """Takes the free step, or stays. Gives `done`."""
    return "done", _take_free_step(
        setting, state, option.count, log
    ) if option.verb == "step" else state


def _take_free_step(setting: Setting, state: ConflictState, zone: int, log: Log) -> ConflictState:
    """Moves the actor to the zone, logs the move, and marks the free step as used."""
    log.append(Stepped(state.actor, zone))
    return replace(setting.move(state, state.actor, zone), stepped=True)


def _check_for(setting: Setting, state: ConflictState, option: Option) -> tuple[Aim, Skill, Hand]:
    """An action's aim, the skill that it rolls, and the dice that oppose it."""
    who, index, target = state.actor, option.count, option.target
    match option.verb:
        case "attack" if target is not None:
            skill = setting.weapon(state, who).skill
            return "attack", skill, setting.defence(state, target, skill == "melee")
        case "ploy":
            skill = setting.scenario.ploys[index].skill
            if target is None:
                return "ploy", skill, Hand(None, PASSIVE)
            return "ploy", skill, setting.defence(state, target, skill == "melee")
        case "task":
            task = setting.scenario.tasks[index]
            return "task", task.skill, Hand(None, task.opposition)
        case "surmount" if target is not None:
            return "surmount", "athletics", setting.defence(state, target)
        case "surmount":
            fixed = setting.ploy(state.advantages[index]).on == "zone"
            return "surmount", "athletics", Hand(None, 2 * PASSIVE if fixed else PASSIVE)
    here = state.figures[who].zone
    obstacles = setting.obstacles(state, here, index)
    guards = [setting.defence(state, foe) for foe in setting.blockers(state, who, index)]
    if not guards:
        return "dash", "athletics", Hand(None, PASSIVE * (abs(index - here) + obstacles))
    best = max(guards, key=lambda hand: hand.dice)
    return "dash", "athletics", replace(best, dice=best.dice + PASSIVE * obstacles)
