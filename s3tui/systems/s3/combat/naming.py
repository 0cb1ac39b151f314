"""Gathers the author's names for rules text, from a fight or from some sources of effects."""

from collections.abc import Iterable

from s3tui.engine.caches import owned_cache
from s3tui.systems.s3.combat.spec import Skirmish, Zone
from s3tui.systems.s3.effects import Source, Trait, Word, walk_parts
from s3tui.systems.s3.fighters import Role
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.phrases import the


@owned_cache()
def fight_names(fight: Skirmish) -> Names:
    """Returns the names of all of a fight's zones, fighters and traits."""
    roles = [role for _, role, _ in fight.roles()]
    return _names([part for _, part in fight.parts()], roles)


def names_within(sources: Iterable[Source], roles: Iterable[Role] = ()) -> Names:
    """Returns the names of the roles, of the sources, and of what those give or summon."""
    return _names(list(walk_parts(sources)), list(roles))


def _names(parts: list[Word | Source], roles: list[Role]) -> Names:
    """Returns the names of the roles, and of the zones, traits and summons among the parts."""
    roles += [Role(fighter=part.summon) for part in parts if hasattr(part, "summon")]
    fighters: dict[str, str] = {}
    for role in roles:
        id, name = role.fighter.id, role.name or role.fighter.name
        # An ID that stands for roles of several names goes by the fighter's own.
        fighters[id] = name if fighters.get(id, name) == name else role.fighter.name
    return Names(
        zones={part.id: the(part.name) for part in parts if isinstance(part, Zone)},
        fighters={role.name: role.name for role in roles if role.name} | fighters,
        traits={part.id: part.name for part in parts if isinstance(part, Trait)},
    )
