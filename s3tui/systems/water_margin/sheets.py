"""The Water Margin's characters at the Table."""

from collections.abc import Mapping, Sequence

from s3tui.engine.system import Sheets
from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.notation import tallied_person
from s3tui.systems.water_margin.tasks import Task, task_chance


def _tallies(character: Character) -> dict[str, int]:
    """The tracks that the sheet gives a figure for."""
    return {key: getattr(character, key) for key in ("energy", "body", "motivation", "bad_joss")}


def _rolls(
    character: Character, tallies: Mapping[str, int], tasks: Sequence[Task]
) -> dict[str, str]:
    """The character's chance at each task that they have the abilities for, the best first."""
    person = tallied_person(character, tallies)
    chances = {t.name: task_chance(person, t).value for t in tasks if not t.lacking(person)}
    return {name: str(chances[name]) for name in sorted(chances, key=lambda name: -chances[name])}


SHEETS = Sheets("characters", _tallies, _rolls)
