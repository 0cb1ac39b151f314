"""A skirmish of any fighters on any ground."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from s3tui.engine.entries import Scenario, Side
from s3tui.engine.errors import BadInput
from s3tui.modes.briefing import briefing
from s3tui.modes.handicap import with_handicap
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.fighters import Fighter, Role
from s3tui.systems.s3.variants import Variants


def grounds(scenarios: Iterable[Scenario]) -> list[Skirmish]:
    """Returns the fights on foot whose maps a custom skirmish can use.

    A link that is shut or runs one way could keep two sides apart, once the story is gone.
    """
    fights = [scenario for scenario in scenarios if type(scenario) is Skirmish and scenario.zones]
    return [
        fight
        for fight in fights
        if not any(path.closed or path.one_way for zone in fight.zones for path in zone.links)
    ]


def skirmish(
    heroes: Sequence[Fighter],
    foes: Sequence[Fighter],
    ground: Skirmish | None = None,
    first: Side = "heroes",
    *,
    handicap: int = 0,
    telegraph: bool = True,
    common: Collection[str] = (),
    id: str = "custom",
    name: str = "Custom skirmish",
) -> Skirmish:
    """Builds a fight to the last. The ground gives its zones and starting places, not its story."""
    if not heroes or not foes:
        raise BadInput("a skirmish needs at least one hero and one foe")
    fight = Skirmish(
        id=id,
        pack="endless",
        name=name,
        heroes=_roles(heroes, ground.heroes if ground else ()),
        foes=_roles(with_handicap(foes, handicap), ground.foes if ground else ()),
        zones=ground.zones if ground else (),
        first=first,
        rules=Variants(telegraph=telegraph),
    )
    for fault in fight.faults():
        raise BadInput(fault.message)
    return replace(fight, briefing=briefing(fight, common, handicap))


def _roles(fighters: Sequence[Fighter], parts: Sequence[Role]) -> tuple[Role, ...]:
    """Places the fighters, in turn, in the starting zones of the ground's own roles."""
    zones = [part.zone for part in parts if not part.ward for _ in range(part.count)] or [""]
    return tuple(
        Role(fighter=fighter, zone=zones[index % len(zones)])
        for index, fighter in enumerate(fighters)
    )
