"""An S3 character at the Table: their sheet, and all that has befallen them."""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from s3tui.packs.reading import read_value
from s3tui.storage.files import decoding
from s3tui.storage.table_state import Change, TableCharacter
from s3tui.storage.upgrades import read_part
from s3tui.systems.s3.body import Body, fresh_body
from s3tui.systems.s3.combat.state import Mark
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.fighters import Fighter, Role, Sheet
from s3tui.systems.s3.notation import TALLIES


class Condition(Struct, frozen=True, omit_defaults=True):
    """What is stored of a character from one throw to the next, besides their tracks."""

    body: Body
    """Its tracks are as they were when it was stored. The character's own take their place."""
    round: int = 0
    marks: tuple[Mark, ...] | None = None
    """The character's traits, or None for those of their sheet. `other` is a character's ID."""
    traits: tuple[Any, ...] = ()
    """The trait of each mark as plain data, since it may have come from somebody who has left."""
    dropped: tuple[Mark, ...] = ()
    used: tuple[str, ...] = ()


class Figure(NamedTuple):
    """A character with their sheet and condition read."""

    character: TableCharacter
    sheet: Sheet
    condition: Condition

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def body(self) -> Body:
        return self.condition.body

    def traits(self) -> tuple[Trait, ...]:
        """The trait of each of the condition's marks."""
        traits: tuple[Trait, ...] = read_value(self.condition.traits, tuple[Trait, ...])
        return traits

    def changed_to(self, condition: Condition) -> Change:
        """The change that gives the character this condition, and the tracks of its body."""
        before = replace(self.character, tallies=tallies_of(self.body))
        state = msgspec.json.encode(condition)
        return Change(before, replace(before, tallies=tallies_of(condition.body), state=state))

    def with_body(self, body: Body) -> Change:
        """The change that gives the character this body, and leaves the rest."""
        return self.changed_to(replace(self.condition, body=body))


def tallies_of(body: Body) -> dict[str, int]:
    """The body's figure for each of the Table's tracks."""
    return {tally.id: getattr(body, tally.id) for tally in TALLIES}


def figure_of(character: TableCharacter, fighter: Fighter) -> Figure:
    """Reads a character's condition. Raises `BadInput` if it is damaged."""
    sheet = Sheet(Role(fighter=fighter), "heroes" if fighter.hero else "foes", character.name)
    condition = Condition(fresh_body(sheet, lasting=True))
    if character.state:
        with decoding(f"the condition of {character.name}"):
            data = msgspec.json.decode(character.state)
            condition = read_part("table/s3/condition", data, Condition)
    tracks = {t.id: max(0, character.tallies.get(t.id, t.start)) for t in TALLIES}
    return Figure(character, sheet, replace(condition, body=replace(condition.body, **tracks)))
