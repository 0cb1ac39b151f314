"""Reading a fighter's temperament, in fights and chases alike."""

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.temperament import MoodCondition, Temperament

NEUTRAL = Temperament(name="Neutral")


def pull(weight: float) -> float:
    """Converts a temperament's weight to a pull from −1 to 1, which is gentle near the middle."""
    offset = 2 * weight - 1
    return offset * abs(offset)


def current_temperament(
    sheet: Sheet, body: Body, friends: int, enemies: int, ally_down: bool
) -> Temperament:
    """Returns the fighter's temperament with its moods applied. `friends` counts the fighter."""
    conditions: dict[MoodCondition, bool] = {
        "hurt": body.fortitude < sheet.fortitude,
        "bloodied": 2 * body.fortitude <= sheet.fortitude,
        "winded": not body.breath,
        "ally_down": ally_down,
        "alone": friends == 1,
        "outnumbered": friends < enemies,
    }
    return _in_moods(sheet, tuple([name for name, holds in conditions.items() if holds]))


@owned_cache(maxsize=256)
def _in_moods(sheet: Sheet, conditions: tuple[MoodCondition, ...]) -> Temperament:
    """Returns the fighter's temperament while these conditions hold."""
    return (sheet.temperament or NEUTRAL).given(conditions)
