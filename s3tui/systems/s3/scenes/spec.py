"""An adventure as a pack describes it: a party, and a graph of scenes."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from s3tui.engine.entries import MOST_FIGHTERS, Fault, Scenario
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Item
from s3tui.systems.s3.scenes import faults as finding
from s3tui.systems.s3.scenes.script import Person, Scene
from s3tui.systems.s3.variants import Variants


class Adventure(Scenario, frozen=True, kw_only=True):
    kind: str = "adventure"
    heroes: Annotated[tuple[Fighter, ...], Meta(min_length=1, max_length=MOST_FIGHTERS)]
    """The party."""
    start: str
    """The first scene."""
    scenes: dict[str, Scene]
    people: dict[str, Person] = {}
    """The people whom the party bargains with, is treated by, or remembers."""
    items: dict[str, Item] = {}
    """What the story gives, takes or asks about."""
    rules: Variants = Variants()
    """`adrenaline` and `stunt_cost` apply to its scenes. Each fight has rules of its own."""

    @property
    def endings(self) -> dict[str, float]:
        """The score of each ending, by ID."""
        return {key: scene.score for key, scene in self.scenes.items() if scene.score is not None}

    def foes_have_choices(self) -> bool:
        """The foes decide only in fights and chases."""
        return any(choice.clash for scene in self.scenes.values() for choice in scene.choices)

    def outside_budgets(self) -> bool:
        """Whether any of the party came from a paper sheet."""
        return any(hero.outside_budgets for hero in self.heroes)

    def starring(self, fighters: Sequence[Fighter]) -> Self:
        """The same story with another party."""
        return replace(self, heroes=tuple(fighters))

    def faults(self) -> Iterator[Fault]:
        """Yields faults for broken links, unknown names, and scenes that trap the party."""
        broken = list(finding.broken_links(self))
        yield from broken
        yield from finding.unknown_names(self)
        yield from finding.closable_scenes(self)
        # One misspelt link would otherwise be reported again for every scene behind it.
        if not broken:
            yield from finding.stranded_scenes(self)
