"""A hero as points spent, and the fighter that they add up to."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from s3tui.engine.entries import Entry, Fault
from s3tui.engine.errors import IllegalChoice
from s3tui.engine.text import suggestion
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Armor, Item, Talent, Weapon
from s3tui.systems.s3.heroes.pairings import SKILLS, Pairings, Stat
from s3tui.systems.s3.heroes.paper import Figure, PaperSheet
from s3tui.systems.s3.skills import skill_name

Ranked = Literal["attributes", "classes", "skills"]
BuildPart = Talent | Weapon | Armor | Item
RANKS: dict[Ranked, tuple[int, int]] = {"attributes": (1, 3), "classes": (0, 2), "skills": (0, 4)}
_FEEDS: tuple[Ranked, ...] = ("skills", "classes", "attributes", "attributes")
"""The four ranks that add up to a pool."""
POOLS = range(sum(RANKS[part][0] for part in _FEEDS), sum(RANKS[part][1] for part in _FEEDS) + 1)
"""What a hero's pool can be."""
BUDGETS = {"attributes": 16, "classes": 2, "skills": 32, "talents": 8, "resources": 8}
STARTING_FORTUNE = 2
_LISTS = {Talent: "talents", Weapon: "weapons", Item: "items"}


class Budget(NamedTuple):
    spent: int
    most: int


def _rank(group: Ranked) -> Meta:
    """The validation bounds for a rank in this group."""
    return Meta(ge=RANKS[group][0], le=RANKS[group][1])


def _needs(talent: Talent) -> str:
    """A sentence that gives a talent's prerequisites."""
    return f"{talent.name} needs {talent.prerequisites}."


class Build(Entry, frozen=True, kw_only=True):
    """A starting point for the hero builder."""

    pairings: Pairings
    """The attributes and classes, and what each feeds."""
    attributes: dict[str, Annotated[int, _rank("attributes")]] = {}
    """Ranks that share 16 points. One that is not listed is 1."""
    classes: dict[str, Annotated[int, _rank("classes")]] = {}
    """Ranks that share 2 points."""
    skills: dict[Stat, Annotated[int, _rank("skills")]] = {}
    """Ranks that share 32 points, Fortitude and Breath among them."""
    talents: tuple[Talent, ...] = ()
    """The hero's talents, up to eight."""
    weapons: tuple[Weapon, ...] = ()
    """Weapons, armor and items share 8 Resources."""
    armor: Armor | None = None
    items: tuple[Item, ...] = ()
    paper: PaperSheet | None = None
    """Figures in place of `attributes` and `skills`. The hero is then outside the budgets."""

    def rank(self, group: Ranked, key: str) -> int:
        """Returns the build's rank in one entry of a group, or the lowest rank if unset."""
        rank: int = getattr(self, group).get(key, RANKS[group][0])
        return rank

    def pool(self, stat: Stat) -> int:
        """A stat's pool: its skill rank, plus the ranks of its class and its two attributes."""
        if self.paper:
            return self.paper.figure(stat)
        first, second, calling = self.pairings.feeding(stat)
        return (
            self.rank("skills", stat)
            + self.rank("classes", calling.id)
            + self.rank("attributes", first.id)
            + self.rank("attributes", second.id)
        )

    @property
    def gear(self) -> tuple[Weapon | Armor | Item, ...]:
        """The build's weapons, armor and items together."""
        return (*self.weapons, *filter(None, [self.armor]), *self.items)

    def budgets(self) -> dict[str, Budget]:
        """The points spent and allowed in each budget, by name."""
        spent = {
            "attributes": sum(self.rank("attributes", key) for key in self.pairings.attributes),
            "classes": sum(self.classes.values()),
            "skills": sum(self.skills.values()),
            "talents": len(self.talents),
            "resources": sum(piece.cost for piece in self.gear),
        }
        return {name: Budget(spent[name], most) for name, most in BUDGETS.items()}

    def moved(self, group: Ranked, key: str, step: int) -> Self:
        """The build with a rank changed by `step`. Raises `IllegalChoice` if it cannot be."""
        least, most = RANKS[group]
        rank = self.rank(group, key) + step
        if not least <= rank <= most:
            raise IllegalChoice(f"{group.capitalize()} are ranked from {least} to {most}.")
        ranks = {**getattr(self, group), key: rank}
        ranks = {name: value for name, value in ranks.items() if value > least}
        moved = replace(self, **{group: ranks})._afforded()
        for talent in self.talents:
            if self.suits(talent) and not moved.suits(talent):
                raise IllegalChoice(f"{_needs(talent)} Put it back first.")
        return moved

    def paper_sheet(self) -> PaperSheet:
        """The hero's figures, whether they were typed in or add up from ranks."""
        return self.paper or PaperSheet(
            fortitude=self.pool("fortitude"),
            breath=self.pool("breath"),
            fortune=STARTING_FORTUNE,
            skills={skill: self.pool(skill) for skill in SKILLS},
        )

    def on_paper(self) -> Self:
        """The same hero as a paper sheet, whose figures can then be anything."""
        return replace(self, attributes={}, skills={}, paper=self.paper_sheet())

    def with_figure(self, key: Figure, value: int) -> Self:
        """The hero as a paper sheet with one figure changed. May raise `IllegalChoice`."""
        return replace(self.on_paper(), paper=self.paper_sheet().with_figure(key, value))

    def suits(self, talent: Talent) -> bool:
        """Whether the build's pools meet the talent's needs."""
        return talent.suits({skill: self.pool(skill) for skill in talent.needs})

    def has(self, piece: BuildPart) -> bool:
        """Whether the build includes this talent or piece of gear."""
        return piece in (*self.talents, *self.gear)

    def toggled(self, piece: BuildPart) -> Self:
        """The build with a talent or gear taken or put back. May raise `IllegalChoice`."""
        if isinstance(piece, Armor):
            return replace(self, armor=None if self.has(piece) else piece)._afforded()
        if isinstance(piece, Talent) and not (self.has(piece) or self.suits(piece)):
            pools = " and ".join(f"{skill_name(s)} {self.pool(s)}" for s in piece.needs)
            raise IllegalChoice(f"{_needs(piece)} This hero has {pools}.")
        key = _LISTS[type(piece)]
        others = tuple(held for held in getattr(self, key) if held.id != piece.id)
        return replace(self, **{key: others if self.has(piece) else (*others, piece)})._afforded()

    def fighter(self) -> Fighter:
        """Returns the hero that the build adds up to, with its pools, gear and class tricks."""
        figures = self.paper_sheet()
        return Fighter(
            id=self.id,
            name=self.name,
            description=self.description,
            fortitude=figures.fortitude,
            breath=figures.breath,
            fortune=figures.fortune,
            skills=figures.skills,
            weapons=self.weapons,
            armor=self.armor,
            items=self.items,
            talents=self.talents,
            tricks=tuple(
                trick
                for key, calling in self.pairings.classes.items()
                for trick in calling.tricks[: self.rank("classes", key)]
            ),
            hero=True,
            outside_budgets=self.paper is not None,
        )

    def faults(self) -> Iterator[Fault]:
        """Yields faults for unknown attributes or classes, repeated talents and overspending."""
        for group in ("attributes", "classes"):
            known = getattr(self.pairings, group)
            for key in getattr(self, group) if known else ():
                if key not in known:
                    fix = suggestion(key, known) or f"; they are {', '.join(known)}"
                    yield Fault((group, key), f"`{key}` is not among the {group}{fix}")
        if len({talent.id for talent in self.talents}) < len(self.talents):
            yield Fault(("talents",), "a talent can be taken only once")
        for group in ("attributes", "skills") if self.paper else ():
            if getattr(self, group):
                yield Fault((group,), "`paper` takes the place of these ranks; remove one of them")
        for name, (spent, most) in self._overspent():
            trail = () if name == "resources" else (name,)
            yield Fault(trail, f"{spent} spent; the budget for {name} is {most}")

    def doubts(self) -> Iterator[Fault]:
        """Yields a warning for each talent whose needs the build's pools do not meet."""
        sound = self.pairings.attributes and not any(self.pairings.faults())
        # Never a fault, or a hero stored with such a talent could not be opened and mended.
        for index, talent in enumerate(self.talents) if sound else ():
            if not self.suits(talent):
                yield Fault(
                    ("talents", index), f"`{talent.id}` does nothing without {talent.prerequisites}"
                )

    def _afforded(self) -> Self:
        """Returns the build, or raises `IllegalChoice` if it is over any budget."""
        for name, (_, most) in self._overspent():
            raise IllegalChoice(f"The budget for {name} is {most}. Give something up first.")
        return self

    def _overspent(self) -> list[tuple[str, Budget]]:
        """The budgets that the build exceeds, by name. A paper sheet is held to none."""
        budgets = {} if self.paper else self.budgets()
        return [(name, budget) for name, budget in budgets.items() if budget.spent > budget.most]
