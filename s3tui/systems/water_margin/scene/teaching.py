"""What a scene explains to a player: its chances, its names, and the words that come up."""

from collections.abc import Iterator

from s3tui.engine.stages import Ask, Option
from s3tui.engine.teaching import Term
from s3tui.systems.cast import explained
from s3tui.systems.water_margin import teaching as shared
from s3tui.systems.water_margin.scene import attempts, spec, ways
from s3tui.systems.water_margin.scene.setting import Setting
from s3tui.systems.water_margin.scene.state import State
from s3tui.systems.water_margin.tasks import is_unskilled

_DECISION_WORDS = {
    "strategy": "bout",
    "rally": "bout",
    "opposed": "opposed",
    "poison": "poison",
    "disease": "disease",
    "mend": "disease",
    "save": "fall",
    "fall": "fall",
    "recovery": "fatigue",
    "subject": "study",
    "study": "study",
    "lesson": "study",
}


def explain(scene: Setting, state: State, ask: Ask, option: Option) -> str:
    """Returns how the chance of an attempt is made up, and the result that it needs."""
    if ask.kind == "attempt":
        attempt = scene.deed(state, spec.Attempt)
    elif option.verb == "way":
        deeds = scene.scenario.steps[state.step].ways[option.count].does
        # With motivation to spend, the roll is a question of its own, and is explained there.
        if not deeds or not isinstance(deeds[0], spec.Attempt) or state.vitals[0].motivation:
            return ""
        attempt = deeds[0]
    else:
        return ""
    task = attempts.action_of(attempt, state).task
    chance = attempts.chance_at(scene, state, attempt)
    boost = option.count if ask.kind == "attempt" else 0
    parts = shared.chance_in_parts(scene.person(state), task, chance, boost)
    if not attempt.need or state.doing.part:
        return parts
    return f"{parts} It needs {need_in_words(attempt)}."


def need_in_words(attempt: spec.Attempt) -> str:
    """Returns the least that will do for an attempt, such as "4 yards" or "degree 5"."""
    measure = attempt.task.measure
    return f"{attempt.need} {measure.unit}" if measure else f"degree {attempt.need}"


def named_terms(scene: Setting, state: State) -> Iterator[Term]:
    """Yields an explanation of each character and ailment, and of the step's tasks."""
    for actor in range(len(scene.cast)):
        yield from shared.character_terms(scene.person(state, actor))
    if dose := state.affairs.poisoning:
        yield explained(dose.name, "", "A poison. Its chance is what it rolls against you.")
    if sickness := state.affairs.sickness:
        yield explained(sickness.name, "", "A disease. It ends when its duration is used up.")
    for deed in (deed for way in scene.scenario.steps[state.step].ways for deed in way.does):
        if isinstance(deed, spec.Attempt):
            yield from (shared.task_term(action.task) for action in (deed, *deed.also))
        elif isinstance(deed, spec.Contest):
            yield shared.task_term(deed.task)


def words_met(scene: Setting, state: State, ask: Ask) -> Iterator[str]:
    """Yields the words that bear on a decision, the most pressing first."""
    if ask.kind in _DECISION_WORDS:
        yield _DECISION_WORDS[ask.kind]
    if ask.kind in ways.TESTS:
        chance = ways.TESTS[ask.kind].chance(scene, state)
        yield from shared.words_of_a_roll(scene.person(state), chance)
    offered = scene.scenario.steps[state.step].ways
    for option in ask.options:
        if option.verb == "way":
            for deed in offered[option.count].does:
                yield from _words_of_deed(scene, state, deed)
    if ask.kind == "way" and state.clock:
        yield "deadline"


def _words_of_deed(scene: Setting, state: State, deed: spec.SceneAction) -> Iterator[str]:
    """Yields the words that bear on a deed of a way that is on offer."""
    hero = scene.person(state)
    match deed:
        case spec.Attempt():
            yield from shared.words_of_a_roll(hero, attempts.chance_at(scene, state, deed))
            if is_unskilled(hero, deed.task):
                yield "unskilled"
            if deed.task.watch:
                yield "notice"
        case spec.Contest():
            yield "opposed"
        case spec.Travel() | spec.Rest():
            yield from ("fatigue", "energy")
        case spec.Gain() if deed.cups:
            yield "wine"
