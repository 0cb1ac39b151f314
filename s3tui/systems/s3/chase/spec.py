"""A chase as a pack describes it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from s3tui.engine.entries import Amount, Bonus, Entry, Fault, Scenario, Side, Spec
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.gear import Mount, Trick
from s3tui.systems.s3.skills import Skill

SHORT_TRACK, LONGEST_TRACK = 3, 12
RIDING_SKILLS = ("piloting", "animal_handling", "engineering")
Scenery = Literal[
    "streets",
    "market",
    "rooftops",
    "temple",
    "wall",
    "indoors",
    "stairs",
    "canal",
    "river",
    "grass",
    "salt_flat",
    "mountain",
    "forest",
    "snow",
    "railway",
    "train",
    "tunnel",
    "sky",
]


class Upshot(Spec, frozen=True, kw_only=True):
    """What comes to a runner who makes or misses a way's `need`."""

    steps: Annotated[int, Meta(ge=-LONGEST_TRACK, le=LONGEST_TRACK)] = 0
    """Steps of Lead in the runner's favour, on top of those that the rolls decide."""
    carry: Bonus = 0
    """Added to this side's next roll."""
    hinder: Amount = 0
    """Taken off the other side's next roll."""
    breath: Amount = 0
    """Breath lost."""
    damage: Amount = 0
    """It ignores armor, and is a heavy wound at worst."""


NOTHING = Upshot()


class Way(Entry, frozen=True, kw_only=True):
    """A way to take a stretch that has a stake: a short cut, a fork, an obstacle thrown behind."""

    skills: Annotated[tuple[Skill, ...], Meta(min_length=1)]
    """The runner throws the best of these skills. A mount comes only if its skill is one."""
    open_to: Literal["both", "quarry", "pursuer"] = "both"
    """Who may pick it."""
    fork: bool = False
    """Only the quarry picks it, and the pursuer then has to take it too."""
    bonus: Bonus = 0
    """Added to the roll."""
    swing: Annotated[int, Meta(ge=0, le=LONGEST_TRACK)] = 0
    """Lead moves this much further, whoever has the higher roll."""
    need: Amount = 0
    """A roll of this or more brings `made`, and a lower one `missed`."""
    made: Upshot = NOTHING
    """What reaching the `need` brings."""
    missed: Upshot = NOTHING
    """What falling short of it brings."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for a fork closed to one side, or a `missed` without a `need`."""
        if self.fork and self.open_to != "both":
            yield Fault(("open_to",), "both sides take a fork; remove `open_to` or `fork`")
        if self.missed != NOTHING and not self.need:
            yield Fault(("missed",), "no roll can miss; give the way a `need`")

    def doubts(self) -> Iterator[Fault]:
        """Yields a warning if meeting and missing the way's `need` have the same result."""
        if self.need and self.made == self.missed:
            yield Fault(("need",), "nothing hangs on it; give the way a `made` or a `missed`")


class Stretch(Entry, frozen=True, kw_only=True):
    """One round's worth of the route."""

    skills: tuple[Skill, ...] = ()
    """The skills that work here with no stake. A mount comes only if its skill is one."""
    tricks: tuple[Trick, ...] = ()
    """What the place offers for a stunt."""
    mount: Mount | None = None
    """A mount that stands here for the taking."""
    mount_for: Literal["both", "heroes", "foes"] = "both"
    """Who may take that mount."""
    ways: tuple[Way, ...] = ()
    """The ways that are offered beside the `skills`, or in place of them."""
    scenery: Scenery | None = None
    """What is drawn behind the runners. By default the chase's own."""

    def ways_for(self, quarry: bool) -> list[Way]:
        """The ways that the quarry may pick, or the pursuer if `quarry` is false."""
        barred = "pursuer" if quarry else "quarry"
        return [way for way in self.ways if way.open_to != barred and (quarry or not way.fork)]

    def suits(self, mount: Mount) -> bool:
        """Whether the mount can be ridden here, plainly or on one of the ways."""
        return mount.skill in self.skills or any(mount.skill in way.skills for way in self.ways)

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for an unusable mount, a repeated way, or a side with no way on."""
        if self.mount and not self.suits(self.mount):
            yield Fault(("skills",), f"`{self.mount.id}` needs `{self.mount.skill}` listed here")
        for index, way in enumerate(self.ways):
            if any(way.id == earlier.id for earlier in self.ways[:index]):
                yield Fault(("ways", index), f"two ways here are called `{way.id}`")
        ahead, behind = self.ways_for(True), self.ways_for(False)
        if not self.skills and not (ahead and (behind or all(way.fork for way in ahead))):
            stuck = "pursuer" if ahead else "quarry"
            yield Fault((), f"the {stuck} cannot get through; give `skills`, or a way open to it")


class Pursuit(Encounter, frozen=True, kw_only=True):
    """A chase. Each round, each side picks one of its fighters to throw."""

    kind: str = "chase"
    quarry: Side = "foes"
    """The side that runs."""
    lead: Annotated[int, Meta(ge=1, lt=LONGEST_TRACK)] = 1
    """The Lead at the start. The quarry is caught at 0."""
    gone: Annotated[int, Meta(ge=2, le=LONGEST_TRACK)] = SHORT_TRACK
    """The Lead at which the quarry is gone."""
    route: Annotated[tuple[Stretch, ...], Meta(min_length=1)]
    """Without a `finish`, the last stretch goes on for as long as the chase does."""
    finish: Annotated[int, Meta(ge=1, le=LONGEST_TRACK)] | None = None
    """The chase ends with the route. A quarry with this much Lead is gone, and any other caught."""
    fight: Scenario | None = None
    """The fight that follows a catch."""
    scenery: Scenery | None = None
    """What is drawn behind the runners on a stretch that names none. It has no effect on play."""

    def scenery_of(self, stretch: Stretch) -> Scenery | None:
        """The scenery of a stretch, if it or the chase names one."""
        return stretch.scenery or self.scenery

    def faults(self) -> Iterator[Fault]:
        """Adds faults for a `fight` that is no fight, or a `lead` or `finish` too high."""
        yield from super().faults()
        if self.fight and self.fight.kind not in ("combat", "mounted"):
            yield Fault(("fight",), f"`{self.fight.id}` is not a fight")
        if self.lead >= self.gone:
            yield Fault(("lead",), f"the quarry is gone at {self.gone}; lower it, or raise `gone`")
        if self.finish and self.finish > self.gone:
            yield Fault(("finish",), f"the track ends at {self.gone}; lower it, or raise `gone`")

    def doubts(self) -> Iterator[Fault]:
        """Adds a warning if the round limit comes before the finish can be reached."""
        yield from super().doubts()
        if self.finish and len(self.route) > self.rules.round_limit:
            yield Fault(("finish",), "the round limit comes before the end of the route")
