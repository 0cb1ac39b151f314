"""The headings under which games are listed."""

from collections.abc import Iterable

from s3tui.engine.entries import Scenario
from s3tui.systems import load_system

KINDS = {
    "combat": "Fights",
    "chase": "Chases",
    "mounted": "Mounted",
    "adventure": "Adventures",
    "campaign": "Campaigns",
}


def shelved(scenarios: Iterable[Scenario]) -> dict[str, list[Scenario]]:
    """Groups scenarios under headings: S3's by kind, and then each companion system's."""
    shelves: dict[str, list[Scenario]] = {name: [] for name in KINDS.values()}
    for each in scenarios:
        own = each.system == "s3"
        name = KINDS.get(each.kind, "Scenes") if own else load_system(each.system).name
        shelves.setdefault(name, []).append(each)
    return {name: games for name, games in shelves.items() if games}
