"""A campaign's rivals as a pack describes them, and the ways in which they return."""

from typing import Annotated

from msgspec import Meta

from s3tui.engine.entries import Entry, Pool, Prose, Side
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.scenes.script import Manner, Person, Relation
from s3tui.systems.s3.skills import Skill


class Comeback(Influence, frozen=True, kw_only=True):
    """How a rival returns, once, at a boss. As an influence it holds for that fight."""

    after: Annotated[tuple[Relation, ...], Meta(min_length=1)]
    """What the rival has become: any of these."""
    act: Pool = 1
    """The first act at whose boss it can happen."""
    text: Prose
    """What is told."""
    side: Side | None = None
    """The side that they fight on, if they fight. An ally is as hardened as the act's foes."""
    fighter: Fighter | None = None
    """Who comes. By default the rival."""
    traits: tuple[Trait, ...] = ()
    """How they have changed."""


class Rival(Entry, frozen=True, kw_only=True):
    """A person who remembers. Scenes name them by ID, as they do an adventure's `people`."""

    fighter: Fighter
    """Sparing or killing this fighter changes the relation."""
    skills: dict[Skill, Pool] = {}
    """Pools added to the fighter's skills, for parleys."""
    desire: str = ""
    """What they want, as a sentence."""
    fear: str = ""
    """What they dread, as a sentence."""
    manner: Manner | None = None
    """How they behave in a parley."""
    returns: Annotated[tuple[Comeback, ...], Meta(min_length=1)]
    """The ways that the rival can return. The first that fits happens."""

    def person(self) -> Person:
        """The rival as a person whom scenes can name."""
        keys = ("name", "fighter", "skills", "desire", "fear", "manner")
        return Person(**{key: getattr(self, key) for key in keys})
