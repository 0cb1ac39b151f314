"""What a conflict explains to a player: its options, its names, and the words that come up."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from s3tui.engine.stages import Ask, Option
from s3tui.engine.teaching import Term
from s3tui.engine.text import counted
from s3tui.systems.cast import explained
from s3tui.systems.steamfunk.characters import Skill, Weapon
from s3tui.systems.steamfunk.checks import INVOCATION
from s3tui.systems.steamfunk.dice import grade
from s3tui.systems.steamfunk.setting import Setting
from s3tui.systems.steamfunk.spec import Ploy, Task
from s3tui.systems.steamfunk.state import ConflictState, PendingCheck

_REACH = {"close": "its own zone", "short": "its own zone and the next", "long": "any zone"}
_EFFECTS = {
    "none": "",
    "blinds": "The victim cannot attack until it is undone.",
    "disarms": "The victim has only fists until it is undone.",
    "obstructs": "Leaving or entering the zone takes a dash.",
}
_PERIL = "Failing it gives a condition."
_OPTION_WORDS = {
    "opening": "opening",
    "invoke": "invoke",
    "pay": "invoke",
    "fold": "fold",
    "task": "task",
    "surmount": "descriptor",
}
"""The word for each option that only some decisions offer."""


def explain(setting: Setting, state: ConflictState, ask: Ask, option: Option) -> str:
    """Returns what an option does, where its label cannot say."""
    match option.verb:
        case "ploy":
            return ploy_rule(setting.scenario.ploys[option.count])
        case "dash":
            return "It takes the action, and a roll of Athletics."
        case "task":
            perilous = setting.scenario.tasks[option.count].perilous
            return _PERIL if perilous else ""
        case "train" if option.what == "empathy":
            return "Those with the most Empathy take their turns first."
        case "concede" | "fold":
            return f"{setting.names[ask.actor]} is out for the rest of this conflict."
    return ""


def ploy_rule(ploy: Ploy) -> str:
    """Returns what a ploy rolls, and what comes of it."""
    gain = f"Rolls {ploy.skill.title()}. Invoke it later for +{INVOCATION}d."
    return f"{gain} {_EFFECTS[ploy.effect]}".strip()


def weapon_rule(weapon: Weapon) -> str:
    """Returns the skill and the reach of a weapon."""
    return f"A weapon that rolls {weapon.skill.title()}, and reaches {_REACH[weapon.range]}."


def task_rule(task: Task) -> str:
    """Returns the length of a task, its roll and any peril."""
    roll = f"{task.skill.title()} against {task.opposition}d"
    peril = f" {_PERIL}" if task.perilous else ""
    return f"A task of {counted(task.steps, 'step')}: {roll}.{peril}"


def ranks_in_words(rank: Callable[[Skill], int]) -> str:
    """Returns the skills that have a rank, the highest first."""
    skills = sorted(filter(rank, get_args(Skill)), key=rank, reverse=True)
    return ", ".join(f"{skill.title()} {rank(skill)}" for skill in skills) or "No skills"


def named_terms(setting: Setting, state: ConflictState) -> Iterator[Term]:
    """Yields an explanation of each character, weapon, zone, ploy and task."""
    scene = setting.scenario
    for who, sheet in enumerate(setting.sheets):
        skills = f"{ranks_in_words(partial(setting.rank, state, who))}."
        if sheet.competent:
            skills = f"Rolls {setting.pool(state, who, 'athletics')}d for everything."
        side = "A hero" if who in setting.heroes else "A foe"
        armed = f"{side} with {counted(sheet.slots, 'condition slot')} ({sheet.weapon.name})."
        yield explained(setting.names[who], sheet.description, armed, skills)
        weapon = setting.weapon(state, who)
        yield explained(weapon.name, weapon.description, weapon_rule(weapon))
    for zone in scene.zones:
        yield explained(zone.name, zone.description, "A zone: a place where characters stand.")
        if zone.obstacle:
            yield Term(zone.obstacle, "An obstacle. Getting past it takes a dash.")
    for skill in {ploy.skill for ploy in scene.ploys} | {task.skill for task in scene.tasks}:
        yield Term(skill.title(), "A skill, which rolls one die for each rank.")
    for ploy in scene.ploys:
        term = explained(ploy.name, ploy.description, "A ploy's descriptor.", ploy_rule(ploy))
        yield term._replace(spellings=(ploy.deed,))
    for task in scene.tasks:
        yield Term(task.name, task_rule(task))


def words_met(setting: Setting, state: ConflictState, ask: Ask) -> Iterator[str]:
    """Yields the words that bear on a decision, the most pressing first."""
    verbs = {option.verb for option in ask.options}
    yield from (word for verb, word in _OPTION_WORDS.items() if verb in verbs)
    match ask.kind:
        case "stance":
            # At the start, nobody has yet met the dice that it would add to.
            if state.round > 1:
                yield "full_defense"
            yield "exchange"
        case "action":
            yield from _on_a_turn(setting, state, ask.actor, verbs)
        case "defence":
            yield from ("sixes", "condition", "concede")
            if any(option.target is not None for option in ask.options):
                yield "step_in"
        case "review" if "reroll" in verbs and not _is_winning(state.pending):
            yield "vigor"
        case "training":
            yield from ("training", "vigor")
        case "move":
            yield "zone"


def _is_winning(check: PendingCheck) -> bool:
    """Whether the dice, as they lie, go the way of whoever may now reroll."""
    succeeds = grade(check.own.sixes, check.other.sixes) == "win"
    return not succeeds if check.own.settled else succeeds


def _on_a_turn(setting: Setting, state: ConflictState, who: int, verbs: set[str]) -> Iterator[str]:
    """Yields the words that bear on the choice of an action, among these verbs."""
    yield from ("sixes", "dice")
    if any(setting.apart(state, who, enemy) for enemy in setting.enemies(state, who)):
        yield from ("zone", "range")
    if "ploy" in verbs:
        yield "ploy"
    if any(not state.figures[ally].acted for ally in setting.allies_beside(state, who)):
        yield "teamwork"
    if any(figure.conditions for figure in state.figures):
        yield "condition"
    if "dash" in verbs:
        yield "dash"
