"""Which of a temperament's conditions hold for a fighter."""

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.temperament import MoodCondition, Temperament

from .guide import NEUTRAL


def temper_of(sheet: Sheet, body: Body, friends: int, enemies: int, bereft: bool) -> Temperament:
    """The fighter's temperament as things stand. `friends` counts the fighter too."""
    temperament = sheet.temperament or NEUTRAL
    if not temperament.moods:
        return temperament
    conditions: dict[MoodCondition, bool] = {
        "hurt": body.fortitude < sheet.fortitude,
        "bloodied": 2 * body.fortitude <= sheet.fortitude,
        "winded": not body.breath,
        "ally_down": bereft,
        "alone": friends == 1,
        "outnumbered": friends < enemies,
    }
    return _given(sheet, tuple([name for name, holds in conditions.items() if holds]))


@owned_cache(maxsize=256)
def _given(sheet: Sheet, conditions: tuple[MoodCondition, ...]) -> Temperament:
    return (sheet.temperament or NEUTRAL).given(conditions)
