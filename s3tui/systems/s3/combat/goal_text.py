"""A fight's optional goals in words."""

from s3tui.engine.stages import Outcome
from s3tui.engine.text import counted
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.goal import Goal
from s3tui.systems.s3.combat.goals import named

_GROUPS = {"heroes": "every hero", "foes": "every foe", "bystanders": "every bystander"}


def condition_text(field: Field, goal: Goal) -> str:
    """Returns the goal's test as an order, such as "Win within 4 rounds"."""
    if goal.within:
        return f"Win within {counted(goal.within, 'round')}"
    if goal.keep_breath:
        return "Lose no Breath"
    if goal.has:
        return f"A hero ends with {field.rule_names.trait(goal.has)}"
    if goal.lacks:
        return f"Nobody ends with {field.rule_names.trait(goal.lacks)}"
    if goal.standing == "heroes":
        return "No hero falls"
    who = _whom(field, goal.who)
    if goal.felled:
        return f"Bring down {who}"
    return f"Keep {who} unhurt" if goal.unhurt else f"Leave {who} standing"


def terms_text(field: Field, goal: Goal) -> str:
    """Returns the goal's test and what it pays."""
    pay = f" (+{goal.fortune} Fortune)" if goal.fortune else ""
    return condition_text(field, goal) + pay


def goal_text(field: Field, goal: Goal) -> str:
    """Returns the goal's title, its test and what it pays."""
    return f"{goal.text}: {terms_text(field, goal)}" if goal.text else terms_text(field, goal)


def goal_results(field: Field, outcome: Outcome) -> list[str]:
    """Returns a sentence on each goal of a fight that was won. A lost fight needs none."""
    if outcome.score < 1:
        return []
    return [
        f"Bonus met: {terms_text(field, goal)}."
        if index in outcome.goals
        else f"Bonus failed: {condition_text(field, goal)}."
        for index, goal in enumerate(field.scenario.goals)
    ]


def _whom(field: Field, name: str) -> str:
    """Returns the words for the fighters whom a goal names."""
    if name in _GROUPS:
        return _GROUPS[name]
    fighters = named(field, name)
    if len(fighters) == 1:
        return field.name(fighters[0])
    role = field.sheets[fighters[0]].role if fighters else None
    return f"every {role.name or role.fighter.name}" if role else name
