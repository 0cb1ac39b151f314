"""The headings under which games are listed."""

from collections.abc import Iterable

from s3tui.engine.entries import Scenario
from s3tui.engine.teaching import lessons_of
from s3tui.systems import load_system

KINDS = {
    "combat": "Fights",
    "chase": "Chases",
    "mounted": "Mounted",
    "adventure": "Adventures",
    "campaign": "Campaigns",
}
OTHER_GAMES = "Other games"
"""The name of the place where the companion systems' scenarios are listed."""


def is_companion(scenario: Scenario) -> bool:
    """Whether the scenario is for a companion system, and so belongs under `OTHER_GAMES`."""
    return scenario.system != "s3"


def shelved(scenarios: Iterable[Scenario]) -> dict[str, list[Scenario]]:
    """Groups scenarios under headings: S3's by kind, and then each companion system's.

    Those with lessons lead their group.
    """
    shelves: dict[str, list[Scenario]] = {name: [] for name in KINDS.values()}
    for each in scenarios:
        if is_companion(each):
            name = load_system(each.system).name
        else:
            name = KINDS.get(each.kind, "Scenes")
        shelves.setdefault(name, []).append(each)
    for games in shelves.values():
        games.sort(key=lambda game: not lessons_of(game))
    return {name: games for name, games in shelves.items() if games}
