"""A skirmish of any fighters on any ground."""

from collections import Counter
from collections.abc import Iterable, Sequence

from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import BadInput
from s3tui.rules.combat.skirmish import Skirmish
from s3tui.rules.fighters import Fighter, Role


def grounds(scenarios: Iterable[Scenario]) -> list[Skirmish]:
    """The fights on foot that have a map to lend."""
    return [scenario for scenario in scenarios if type(scenario) is Skirmish and scenario.zones]


def skirmish(
    heroes: Sequence[Fighter],
    foes: Sequence[Fighter],
    ground: Skirmish | None = None,
    first: Side = "heroes",
    *,
    id: str = "custom",
    name: str = "Custom skirmish",
) -> Skirmish:
    """A fight to the last. The ground lends its zones and starting places, but not its story."""
    if not heroes or not foes:
        raise BadInput("a skirmish needs at least one hero and one foe")
    fight = Skirmish(
        id=id,
        pack="endless",
        name=name,
        briefing=f"{roll_call(heroes)} against {roll_call(foes)}. Ground: {ground_name(ground)}.",
        heroes=_roles(heroes, ground.heroes if ground else ()),
        foes=_roles(foes, ground.foes if ground else ()),
        zones=ground.zones if ground else (),
        first=first,
    )
    for fault in fight.faults():
        raise BadInput(fault.message)
    return fight


def roll_call(fighters: Iterable[Fighter]) -> str:
    """ "Captain, Guard ×2"."""
    counts = Counter(fighter.name for fighter in fighters)
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def ground_name(ground: Skirmish | None) -> str:
    return ground.name if ground else "an empty yard"


def _roles(fighters: Sequence[Fighter], parts: Sequence[Role]) -> tuple[Role, ...]:
    zones = [part.zone for part in parts if not part.ward for _ in range(part.count)] or [""]
    return tuple(
        Role(fighter=fighter, zone=zones[index % len(zones)])
        for index, fighter in enumerate(fighters)
    )
