"""An adventure's fixed data, and the look-ups that its rules share."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.systems.s3.body import Body, fresh_body
from s3tui.systems.s3.fighters import Fighter, Role, Sheet, muster
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.scenes.events import ItemMoved, RelationChanged
from s3tui.systems.s3.scenes.faults import parts, steps_to_an_ending
from s3tui.systems.s3.scenes.script import Branch, Condition, Person, Result
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.systems.s3.scenes.state import StoryState


class Plot(Activity[Adventure, StoryState]):
    """An adventure's fixed data. Its cast is the party, and then the adventure's people."""

    def __init__(self, scenario: Adventure) -> None:
        super().__init__(scenario)
        self.heroes = muster((Role(fighter=hero), "heroes") for hero in scenario.heroes)
        people = sorted(scenario.people.items())
        self.sheets = (*self.heroes, *(_sheet_of(person) for _, person in people))
        self.places = {key: len(self.heroes) + index for index, (key, _) in enumerate(people)}
        """Each person's index in the cast."""
        self.items = {item.id: item for hero in scenario.heroes for item in hero.items}
        self.items |= {key: replace(item, id=key) for key, item in scenario.items.items()}
        self._changed: dict[object, Sheet] = {}

    @cached_property
    def cast(self) -> Sequence[tuple[str, Side]]:
        """The name and side of each hero, and then of each person in the story."""
        return [(sheet.name, sheet.side) for sheet in self.sheets]

    @cached_property
    def steps_left(self) -> dict[str, int]:
        """The fewest links from each scene to an ending."""
        return steps_to_an_ending(self.scenario)

    @cached_property
    def tricks(self) -> list[Trick]:
        """Every trick that a scene or an item offers."""
        tables = [part for scene in self.scenario.scenes.values() for _, part in parts(scene)]
        weapons = [weapon for item in self.items.values() for weapon in item.weapons]
        sources = [*tables, *self.items.values(), *weapons]
        return [trick for source in sources for trick in getattr(source, "tricks", ())]

    @cached_property
    def plot_items(self) -> set[str]:
        """The items that some scene asks about or takes."""
        tables = [part for scene in self.scenario.scenes.values() for _, part in parts(scene)]
        asked = {part.item for part in tables if isinstance(part, Condition) and part.item}
        return asked.union(*(part.lose for part in tables if isinstance(part, Result)))

    def subjects(self, event: Event) -> tuple[str, str]:
        """The item and the person that an event is news of. Either may be empty."""
        item = event.item if isinstance(event, ItemMoved) else ""
        return item, event.person if isinstance(event, RelationChanged) else ""

    def branch(self, state: StoryState) -> Branch:
        """The choice being played out."""
        return self.scenario.scenes[state.scene].choices[state.choice]

    def sheet(self, state: StoryState, who: int) -> Sheet:
        """A sheet as the story has left it, with items gained and points moved."""
        first = self.sheets[who]
        if who >= len(self.heroes):
            return first
        member = state.party[who]
        key = (who, member.items, member.shifts)
        if key not in self._changed:
            moved = {skill: first.pool(skill) + shift for skill, shift in member.shifts}
            fighter = replace(
                first.fighter,
                name=first.name,
                items=tuple(self.items[item] for item in member.items),
                skills=first.skills | moved,
            )
            self._changed[key] = Sheet(Role(fighter=fighter), "heroes", first.name)
        return self._changed[key]

    def body(self, state: StoryState, who: int) -> Body:
        """Returns a hero's current body, or an unhurt one for anybody else."""
        return state.party[who].body if who < len(self.heroes) else fresh_body(self.sheets[who])


def _sheet_of(person: Person) -> Sheet:
    """Returns a person's sheet: their fighter or a minimal one, with their skills added."""
    fighter = person.fighter or Fighter(name=person.name, fortitude=1)
    fighter = replace(fighter, skills=fighter.skills | person.skills)
    return Sheet(Role(fighter=fighter), "foes", person.name)
