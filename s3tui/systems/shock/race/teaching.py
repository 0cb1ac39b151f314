"""What a race explains to a player: its names, and the words that come up."""

from collections.abc import Iterator

from s3tui.engine.stages import Ask
from s3tui.engine.teaching import Term
from s3tui.systems.cast import explained
from s3tui.systems.shock.characters import Character, Mount
from s3tui.systems.shock.race.pushes import Pushes
from s3tui.systems.shock.race.spec import Hurdle
from s3tui.systems.shock.race.state import RaceState


def named_terms(race: Pushes, state: RaceState) -> Iterator[Term]:
    """Yields an explanation of each runner, mount and hurdle."""
    for name, sheet in zip(race.names, race.sheets, strict=True):
        skills = f"Athletics {sheet.athletics}, Riding {sheet.riding}, Endurance {sheet.endurance}."
        yield explained(name, sheet.description, skills, running_rule(sheet))
        if mount := sheet.mount:
            yield explained(mount.name, mount.description, mount_rule(mount))
    for hurdle in race.scenario.hurdles:
        yield Term(hurdle.name, hurdle_rule(hurdle))


def running_rule(sheet: Character) -> str:
    """Returns a character's speed and Max Carry."""
    return f"Runs {sheet.speed} m a round, and lifts {sheet.max_carry:g} kg without a Push."


def mount_rule(mount: Mount) -> str:
    """Returns a mount's speed and Endurance."""
    return f"A mount that covers {mount.speed} m a round. Endurance {mount.endurance}."


def hurdle_rule(hurdle: Hurdle) -> str:
    """Returns where a hurdle stands, and the two ways past it."""
    ways = f"Lift its {hurdle.weight} kg, or go {hurdle.detour} m further."
    return f"A hurdle at {hurdle.at} m. {ways}"


def words_met(race: Pushes, state: RaceState, ask: Ask) -> Iterator[str]:
    """Yields the words that bear on a decision, the most pressing first."""
    body = state.runner.engine
    bears = {
        "hurdle": race.barrier(state.runner) is not None,
        "rating": ask.kind == "rating",
        "push": True,
        "shock": body.shock > 0,
        "impaired": body.penalty > 0,
        "incapacitated": not body.able,
        "encumbered": body.encumbered,
        "mount": state.runner.mount is not None,
        "bonus": True,
    }
    return (word for word, holds in bears.items() if holds)
