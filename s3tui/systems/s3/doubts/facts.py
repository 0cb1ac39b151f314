"""What can ever become true in a story, if every choice and throw goes the right way."""

from collections.abc import Iterable, Iterator, Mapping

from s3tui.engine.doubts import KeyPath
from s3tui.engine.entries import Fault, Scenario, Spec
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.scenes.faults import exits, parts
from s3tui.systems.s3.scenes.script import (
    RELATIONS,
    Clash,
    Condition,
    Joiner,
    Parley,
    Person,
    Recipe,
    Result,
    Scene,
)

StoryFact = tuple[str, str]
"""A condition's key and its value, such as `("flag", "warned")`."""
_FIXES = {
    "flag": "`set` it somewhere that can be reached without it",
    "item": "`gain` it somewhere that can be reached without it",
}


def fact_of(condition: Condition) -> StoryFact | None:
    """The fact that a condition asks for, or None for a condition on Fortune or wounds."""
    named = ((key, getattr(condition, key)) for key in ("flag", "item", *RELATIONS))
    return next(((key, name) for key, name in named if name), None)


class StoryFacts:
    """The facts that a story can make true.

    Nothing is ever cleared or lost here, so a fact that is missing is impossible.
    """

    def __init__(self, heroes: Iterable[Fighter], people: Mapping[str, Person]) -> None:
        self.known: set[StoryFact] = {("item", item.id) for hero in heroes for item in hero.items}
        self._people = people

    def allows(self, table: object) -> bool:
        """Whether all that a table's `when` asks for can be true."""
        facts = map(fact_of, getattr(table, "when", ()))
        return all(fact in self.known for fact in facts if fact)

    def explore(self, scenes: Mapping[str, Scene], start: str) -> set[str]:
        """Learns all that the scenes can bring about, and returns those that can be reached."""
        reached, size = {start}, 0
        while size < len(reached) + len(self.known):
            size = len(reached) + len(self.known)
            queue = list(reached)
            for key in queue:
                scene = scenes[key]
                detours = tuple(filter(self.allows, scene.detours))
                choices = tuple(filter(self.allows, scene.choices))
                open_parts = Scene(title="", text="", detours=detours, choices=choices)
                found = exits(open_parts) - reached
                reached |= found
                queue += found
                for _, part in parts(open_parts):
                    self._learn(part)
        return reached

    def fight(self, scenario: Scenario | None) -> None:
        """Learns who can be spared or killed in a scenario, or in one that follows from it."""
        while isinstance(scenario, Encounter):
            for _, role, _ in scenario.roles():
                self.beat(role.fighter, role.mercy)
            scenario = getattr(scenario, "chase", None) or getattr(scenario, "fight", None)

    def beat(self, fighter: Fighter, mercy: bool) -> None:
        """Learns that a beaten fighter can be spared and, with `mercy`, killed."""
        for key, person in self._people.items():
            if person.fighter and person.fighter.id == fighter.id:
                self.known.add(("spared", key))
                if mercy:
                    self.known.add(("dead", key))

    def never_true(
        self, tables: Iterable[tuple[KeyPath, object]]
    ) -> Iterator[tuple[KeyPath, StoryFact]]:
        """The conditions of these tables that nothing can make true."""
        for path, table in tables:
            for key in ("when", "unless"):
                for index, condition in enumerate(getattr(table, key, ())):
                    if (fact := fact_of(condition)) and fact not in self.known:
                        yield (*path, key, index), fact

    def _learn(self, part: Spec) -> None:
        """Adds the facts that one table of a scene can make true."""
        match part:
            case Result():
                self.known |= {("flag", flag) for flag in part.set}
                self.known |= {("item", item) for item in part.gain}
                self.known |= {(relation, person) for person, relation in part.relations.items()}
            case Parley():
                self.known |= {(kind, part.person) for kind in ("friend", "enemy", "cowed")}
            case Clash():
                self.fight(part.scenario)
            case Joiner():
                self.beat(part.fighter, part.mercy)
            case Recipe():
                self.known.add(("item", part.item))


def impossible(path: KeyPath, fact: StoryFact) -> Fault:
    """The warning that a fact is never true, with a way to fix it."""
    key, name = fact
    fix = _FIXES.get(key, "bring it about with `relations`, a parley or `mercy`")
    return Fault(path, f'`{key} = "{name}"` is never true; {fix}')
