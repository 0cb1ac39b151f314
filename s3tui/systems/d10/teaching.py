"""What a scene explains to a player: its pools, its names, and the words that come up."""

from collections.abc import Iterator

from s3tui.engine.stages import Ask, Option
from s3tui.engine.teaching import Term
from s3tui.engine.text import counted
from s3tui.systems.cast import explained
from s3tui.systems.d10 import text, work
from s3tui.systems.d10.characters import AVERAGE_ATTRIBUTE, SKILLS, Check, Feat, titled
from s3tui.systems.d10.dice import again_in_words
from s3tui.systems.d10.setting import Setting
from s3tui.systems.d10.spec import Approach, Task
from s3tui.systems.d10.state import State
from s3tui.systems.d10.training import Training, best_rank, specialty_fits


def explain(scene: Setting, state: State, ask: Ask, option: Option) -> str:
    """Returns the attribute and the skill behind an approach's dice."""
    if option.verb == "approach":
        way = scene.chosen_task(state)[1].approaches[option.count]
    elif option.verb in ("work", "help"):
        # A task with one usable approach is rolled without a second question.
        usable = work.usable_approaches(scene, state, ask.actor, option.what)
        if len(usable) != 1:
            return ""
        way = scene.tasks(state)[option.what][0].approaches[usable[0]]
    else:
        return ""
    value = scene.characters[ask.actor].attributes.get(way.attribute, AVERAGE_ATTRIBUTE)
    parts = [f"{titled(way.attribute)} {value}", *_skill_parts(state.trainings[ask.actor], way)]
    if way.dice:
        parts.append(f"{way.dice:+} for the circumstances")
    return f"{', '.join(parts)}."


def _skill_parts(training: Training, way: Approach) -> list[str]:
    """Returns what the skill and its specialty add to an approach, in words."""
    if way.skill is None:
        return []
    rank = best_rank(training, way)
    if not rank.level:
        return [f"untrained in {titled(way.skill)}"]
    level = f"{titled(rank.skill)} {rank.level}"
    return [level, "specialty"] if specialty_fits(rank, way) else [f"{level} halved"]


def named_terms(scene: Setting, state: State) -> Iterator[Term]:
    """Yields an explanation of each character, skill, feat, and task and approach of the act."""
    for character, training in zip(scene.characters, state.trainings, strict=True):
        figures = [f"{titled(name)} {value}" for name, value in character.attributes.items()]
        figures += text.skills_in_words(training)
        sheet = f"{', '.join(figures) or 'Average at everything'}."
        yield explained(character.name, character.description, sheet)
    for skill in SKILLS:
        yield Term(titled(skill), "A skill. Each level of it is a die, where a specialty fits.")
    known = [feat for character in scene.characters for feat in character.feats]
    for feat in (*scene.scenario.feats, *known):
        yield explained(feat.name, feat.description, feat_rule(feat))
    for task, progress in scene.tasks(state).values():
        card = text.task_card(scene, state, task, progress)
        notes = "; ".join((*card.notes, *card.sheet))
        yield explained(task.name, "", _task_rule(task), f"({notes})" if notes else "")
        yield from (Term(way.name, check_rule(way)) for way in task.approaches)


def feat_rule(feat: Feat) -> str:
    """Returns the skill that a feat improves, and how."""
    gains = [counted(feat.dice, "more die", "more dice")] if feat.dice else []
    if feat.again < 10 or not gains:
        gains.append(again_in_words(feat.again))
    return f"A feat of {titled(feat.skill)}: {', and '.join(gains)}."


def check_rule(check: Check) -> str:
    """Returns what a check rolls, with the specialties that fit and its circumstances."""
    rolled = titled(check.attribute)
    if check.skill:
        rolled += f" and {titled(check.skill)} ({' or '.join(map(titled, check.specialties))})"
    if check.dice:
        rolled += f", {check.dice:+} for the circumstances"
    return f"It rolls {rolled}.{' The untrained cannot.' if check.trained_only else ''}"


def _task_rule(task: Task) -> str:
    """Returns whose a task is, and what finishes it."""
    needed = counted(task.dc, "success", "successes")
    if task.extended:
        need = f"{needed}, over any number of rolls"
    elif any(not way.against for way in task.approaches):
        need = f"{needed} in one roll"
    else:
        need = "a won opposed roll" if task.approaches else "a turn, and no roll"
    return f"A task for the {task.side}. It takes {need}."


def words_met(scene: Setting, state: State, ask: Ask) -> Iterator[str]:
    """Yields the words that bear on a decision, the most pressing first."""
    training = state.trainings[ask.actor]
    verbs = {option.verb for option in ask.options}
    if ask.kind == "spend":
        bears = {"xp": True, "feat": "feat" in verbs, "specialty": "specialty" in verbs}
        return (word for word, holds in bears.items() if holds)
    tasks = [task for _, task in work.open_tasks(scene, state)]
    ways = [way for task in tasks for way in task.approaches]
    ranks = [(best_rank(training, way), way) for way in ways if way.skill]
    bears = {
        "success": bool(ways),
        "extended": any(task.extended for task in tasks),
        "opposed": any(way.against for way in ways),
        "one_try": any(task.once for task in tasks),
        "help": "help" in verbs,
        "optional": any(task.optional for task in tasks),
        "specialty": any(rank.level and not specialty_fits(rank, way) for rank, way in ranks),
        "untrained": any(not rank.level for rank, _ in ranks),
        "pool": bool(ways),
        "clock": state.left < scene.scenario.acts[state.act].rounds,
    }
    return (word for word, holds in bears.items() if holds)
