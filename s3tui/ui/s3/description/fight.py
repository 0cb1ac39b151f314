"""The fighters of a fight, grouped where nothing tells them apart."""

from typing import NamedTuple

from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.effects import Source, Trait
from s3tui.systems.s3.fighters import Sheet, sources_of
from s3tui.ui.names import Names, names_of
from s3tui.ui.s3.words import ON_GROUND, conditions, innate_traits

UNTRAINED_HEADING = "Open to any hero with the skill, for 1 Breath more"


class FighterGroup(NamedTuple):
    """One fighter, or several of one kind who are in the same state and place."""

    members: list[int]
    sheet: Sheet
    body: Body
    absence: str
    """Why the group is not on the ground, such as "yet to come". Empty if it is there."""
    place: str
    """The name of the group's mount, or else of its zone."""
    conditions: list[str]
    """The group's conditions, the most pressing first."""
    innate_traits: list[str]
    sources: list[Source]
    """The group's present traits, and the gear and talents that may have effects."""

    @property
    def title(self) -> str:
        """The first member's name, with a count of the others."""
        others = len(self.members) - 1
        return f"{self.sheet.name} and {others} alike" if others else self.sheet.name


def cast_names(field: Field) -> Names:
    """Returns the short names and letters of the fight's fighters."""
    return names_of(tuple(sheet.name for sheet in field.sheets))


def describe_fighters(field: Field, state: FightState) -> list[FighterGroup]:
    """Everyone in the fight, including those who have left it or are yet to come."""
    alike: dict[object, list[int]] = {}
    for who, sheet in enumerate(field.sheets):
        if state.spots[who].status == "absent":
            continue
        marks = tuple(conditions(field, state, who))
        likeness = (id(sheet.role), state.bodies[who], state.spots[who], marks)
        alike.setdefault(likeness, []).append(who)
    return [_describe_group(field, state, members) for members in alike.values()]


def _describe_group(field: Field, state: FightState, members: list[int]) -> FighterGroup:
    """Describes fighters who are alike, going by the first of them."""
    who = members[0]
    spot, sheet, mount = state.spots[who], field.sheets[who], field.mount(state, who)
    absence = ""
    if spot.status not in ON_GROUND:
        absence = "yet to come" if spot.status == "waiting" else spot.status
    traits = [field.powers.traits[mark.id] for mark in spot.traits]
    gear = [source for source in sources_of(sheet.role) if not isinstance(source, Trait)]
    return FighterGroup(
        members=members,
        sheet=sheet,
        body=state.bodies[who],
        absence=absence,
        place=mount.name if mount else field.zones(state)[spot.zone].name,
        conditions=conditions(field, state, who),
        innate_traits=innate_traits(field, state, who),
        sources=[*traits, *gear],
    )
