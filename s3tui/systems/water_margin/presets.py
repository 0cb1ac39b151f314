"""Tasks in words: as rolls for the Table screen, and as rules for a stat block."""

from fractions import Fraction

from s3tui.engine.system import Preset
from s3tui.systems.cast import listed
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.tasks import UNSKILLED, Task, time_in_words

_EASE_FROM = {
    "motivation": "Add the stock of motivation.",
    "cups": "Take off the cups drunk.",
    "watching": "The ease is for 21 rounds watched: 2 more or less for each 7.",
}
_HAZARDS = {
    "fall": "On a failure, roll at −4 or fall.",
    "thrown": "On a failure, roll at −4 or be thrown.",
    "sink": "On a failure, roll at −4 or sink.",
    "stumble": "A failure is a stumble.",
}
_WATCHES = {
    "sneak": "Its degree is taken off the watcher's Perception.",
    "theft": "The victim notices at 10 less its degree.",
}
_GIFTS = {
    "antidote": "Its degree is the strength of an antidote.",
    "venom": "Its degree is the virulence of a poison.",
    "refined_antidote": "Its degree is added to an antidote, once.",
    "refined_venom": "Its degree is added to a poison, once.",
    "calm": "Half its degree is lent as energy.",
    "edge": "Its degree above the subject's fighting bonus is added to one blow against them.",
    "shock": "Its degree is energy that the subject loses.",
    "sobriety": "Its degree offsets the penalty for wine.",
    "inspiration": "Its degree is a bonus for 10 minutes.",
    "freeze": "Its degree is the rounds for which the foes freeze.",
}


def task_rule(task: Task) -> str:
    """Returns all that is needed to roll a task and to read its result."""
    notes = [f"Ease {task.ease}.", preset(task).note]
    notes += [_WATCHES.get(task.watch or "", ""), _GIFTS.get(task.gives or "", "")]
    if task.sure_with:
        notes.append(f"With only {task.sure_with.replace('-', ' ')}, it needs no roll.")
    if task.takes.length:
        notes.append(f"A roll takes {time_in_words(task.takes.length)}.")
    if task.adds_up:
        notes.append("Rolls add up.")
    if task.sprint:
        notes.append("It tires as a sprint does.")
    if task.tires_above is not None:
        notes.append(f"A result above {task.tires_above} counts toward fatigue.")
    return " ".join(filter(None, notes))


def preset(task: Task) -> Preset:
    """Returns a task as a ready-made roll at its ease, with notes on modifiers and results."""
    abilities = [titled(name) for name in (task.skill, *task.abilities) if name]
    notes = [_EASE_FROM.get(task.ease_from or "", "")]
    if abilities:
        without = f"without {abilities[0]}" if task.specialist or not abilities[1:] else "with none"
        notes.append(f"Add {listed(abilities)}; −{UNSKILLED} {without}.")
    if task.requires:
        notes.append(f"Needs {listed(map(titled, task.requires))}.")
    if task.resisted_by:
        notes.append(f"Take off their {titled(task.resisted_by)}.")
    if task.fame:
        notes.append("Add their respect, and 5 between heroes.")
    if task.routes == "always":
        notes.append("Take off the routes between you.")
    elif task.routes == "unskilled":
        notes.append("If unskilled, take off the routes too.")
    notes += [
        f"{name.replace('-', ' ').capitalize()} {by:+}." for name, by in task.modifiers.items()
    ]
    if measure := task.measure:
        degree = f"(Degree + {titled(measure.plus)})" if measure.plus else "Degree"
        factor = Fraction(measure.times, measure.per)
        most = f", at most {measure.most}" if measure.most else ""
        times = f" × {factor}" if factor != 1 else ""
        notes.append(f"{degree}{times} is {measure.unit}{most}.")
    if task.grades:
        notes.append(
            f"Degree {listed(f'{least} is {word}' for word, least in task.grades.items())}."
        )
    notes.append(_HAZARDS.get(task.hazard or "", ""))
    return Preset(
        f"{task.name}, ease {task.ease}", (str(task.ease),), " ".join(filter(None, notes))
    )
