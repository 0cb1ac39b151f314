"""What scenes and chases both explain to a player: characters, tasks and chances."""

from collections.abc import Iterator

from s3tui.engine.teaching import Term
from s3tui.systems.cast import explained, listed
from s3tui.systems.water_margin.characters import titled
from s3tui.systems.water_margin.tasks import EASIEST, UNSKILLED, Chance, Task, is_unskilled
from s3tui.systems.water_margin.text import bonuses_in_words
from s3tui.systems.water_margin.vitals import CharacterState


def character_terms(person: CharacterState) -> Iterator[Term]:
    """Yields an explanation of a character, and of each ability that they have a bonus in."""
    character = person.character
    bonuses = ", ".join(bonuses_in_words(person)) or "none"
    yield explained(character.name, character.description, f"Bonuses: {bonuses}.")
    for ability in (*character.aptitudes, *character.skills):
        yield Term(titled(ability), "An ability. Its bonus raises the chance of tasks that use it.")


def task_term(task: Task) -> Term:
    """Returns the explanation of a task: its ease, its abilities and what its degree comes to."""
    abilities = [titled(name) for name in (task.skill, *task.abilities) if name]
    adds = f", which adds {listed(abilities)}" if abilities else ""
    measure = f"Its degree gives the {task.measure.unit}." if task.measure else ""
    return explained(task.name, task.description, f"A task of ease {task.ease}{adds}.", measure)


def chance_in_parts(person: CharacterState, task: Task, chance: Chance, boost: int) -> str:
    """Returns how a chance is made up: the ease, each bonus, all else, and any effort."""
    bonuses = {name: person.bonus(name) for name in (task.skill, *task.abilities) if name}
    parts = [f"Ease {task.ease}", *(f"{titled(name)} {n:+}" for name, n in bonuses.items() if n)]
    rest = chance.value - task.ease - sum(bonuses.values())
    if is_unskilled(person, task):
        parts.append(f"unskilled {-UNSKILLED}")
        rest += UNSKILLED
    if rest:
        parts.append(f"{rest:+} for all else")
    if boost:
        parts.append(f"effort {boost:+}")
    return f"{', '.join(parts)}: chance {chance.value + boost}."


def words_of_a_roll(person: CharacterState, chance: Chance) -> Iterator[str]:
    """Yields the words that bear on any roll of a character's."""
    yield "chance"
    if chance.value > EASIEST:
        yield "over_ten"
    yield "degree"
    if person.energy < person.character.energy:
        yield "energy"
    if person.vitals.fatigue:
        yield "fatigue"
    if person.vitals.motivation:
        yield "motivation"
    yield "snake_eyes"
