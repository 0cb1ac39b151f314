"""The part of a policy's view that scenes and chases share."""

from types import MappingProxyType

from msgspec.structs import replace

from s3tui.engine.view import Fighter
from s3tui.systems.water_margin.vitals import CharacterState


def person_view(named: Fighter, person: CharacterState) -> Fighter:
    """Returns `named` filled in for a policy, with body as fortitude and energy as breath."""
    character, vitals = person.character, person.vitals
    abilities = [*character.aptitudes, *character.skills, *(skill for skill, _, _ in vitals.learnt)]
    ailments = {"poisoned": vitals.poison, "ill": any(vitals.illness)}
    return replace(
        named,
        status="down" if person.condition else "up",
        fortitude=max(0, person.body),
        max_fortitude=character.body,
        breath=person.energy,
        skills=MappingProxyType({ability: person.bonus(ability) for ability in abilities}),
        conditions=frozenset(name for name, holds in ailments.items() if holds),
    )
