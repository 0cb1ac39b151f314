"""A scene as a pack describes it: steps, the ways between them, and what each way does."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from s3tui.engine.entries import Amount, Entry, Fault, Pool, Prose, Spec
from s3tui.engine.teaching import TaughtScenario
from s3tui.engine.text import suggestion
from s3tui.systems.water_margin.characters import (
    APTITUDE_ONLY,
    Character,
    ModifierValue,
    Points,
    ability_faults,
)
from s3tui.systems.water_margin.tasks import BoundedCount, Duration, SituatedTask, Task

Surface = Literal["stone", "earth", "water"]


class Gait(Entry, frozen=True, kw_only=True):
    """A way to travel, at its average speed."""

    mph: Pool
    """Miles an hour."""
    strain: Literal["walk", "run"] | None = None
    """Whether it tires like walking and riding, or like running and swimming."""
    requires: tuple[str, ...] = ()
    """Abilities without which nobody can travel this way."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each unknown ability in `requires`."""
        yield from ability_faults("requires", self.requires)

    @property
    def yards_per_round(self) -> float:
        return self.mph / 2


class Poison(Entry, frozen=True, kw_only=True):
    virulence: ModifierValue
    """Added to its chance of 7 at each roll."""
    rapidity: Duration
    """The time between its rolls."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the poison's `rapidity` is no time at all."""
        if not self.rapidity.length:
            yield Fault(("rapidity",), "give a time, such as { minutes = 30 }")


class Disease(Entry, frozen=True, kw_only=True):
    virulence: ModifierValue
    """Added to the victim's bad joss, for its daily chance."""
    duration: Pool
    """The degrees of success that it takes to be rid of it."""


class Attempt(SituatedTask, frozen=True, kw_only=True):
    """Rolls a task. Failing it ends the way."""

    task: Task = field(name="attempt")
    also: tuple[SituatedTask, ...] = ()
    """Secondary actions, combined with it."""
    need: BoundedCount = 0
    """The least measure, or degree, that will do."""
    optional: bool = False
    """The way goes on even if it fails."""
    subject: Character | None = None
    """Who is watching, watched, shouted at or recognised."""
    takes: Duration | None = None
    """The time of each roll, in place of the task's own."""
    darkness: Points = 0
    """A penalty, which Night Vision offsets."""
    off_hand: bool = False
    """Done with the weaker hand, at a penalty that Ambidexterity offsets."""
    routes: Points = 0
    """The number of routes between the hero's home and the subject's."""
    watched: BoundedCount = 21
    """The rounds for which the subject was seen to fight."""
    push: Points = 0
    """Miles an hour beyond the roll, paid for in fatigue."""
    surface: Surface = "earth"
    """What a falling climber lands on."""

    def faults(self) -> Iterator[Fault]:
        """Yields faults for unknown modifiers, and for tasks that lack a needed `subject`."""
        yield from super().faults()
        for task in (action.task for action in (self, *self.also)):
            wanted = task.watch or task.resisted_by or task.fame or task.gives in ("edge", "shock")
            if wanted and not self.subject:
                yield Fault((), f"`{task.name}` needs a `subject`")


class Contest(Spec, frozen=True, kw_only=True):
    """Sets the hero against a rival. Losing ends the way."""

    task: Task = field(name="contest")
    rival: Character
    style: Literal["single", "bout", "football", "drinking"] = "single"
    """One opposed roll; opposed rolls that wear down `points`; or turns until somebody fails."""
    points: Pool = 16
    """Each side's points in a bout: 16 for chess, 20 for go, or the money at stake."""
    handicap: ModifierValue = 0
    """Taken off the rival's points."""


class Travel(Spec, frozen=True, kw_only=True):
    """Covers a distance, with a roll for fatigue if it goes on too long."""

    gait: Gait = field(name="travel")
    miles: Amount = 0
    yards: BoundedCount = 0
    """Added to `miles`."""
    hunger: Annotated[int, Meta(ge=0, le=3)] = 0
    """Added to the chance of fatigue."""


class Rest(Spec, frozen=True, kw_only=True):
    """Clears shock, with a roll to recover from fatigue."""

    hours: Annotated[int, Meta(ge=1, le=24)] = field(name="rest")
    """The length of the rest, in hours."""
    asleep: bool = False
    """This is the night's sleep. It also clears wine and the day's miles."""
    rough: bool = False
    """Sleeping rough adds 1 to later chances of fatigue."""
    interrupted: bool = False
    """Broken sleep adds 1 to later chances of fatigue."""


class Wait(Spec, frozen=True, kw_only=True):
    """Lets time pass."""

    wait: Duration


class Gain(Spec, frozen=True, kw_only=True):
    cups: Amount = 0
    """Cups of wine drunk."""
    motivation: Amount = 0
    """The motivation received. Unlike a claim, it brings no bad joss."""


class Claim(Spec, frozen=True, kw_only=True):
    """Rolls for motivation, and bad joss with it."""

    claim: Literal["motivation"]


class Swallow(Spec, frozen=True, kw_only=True):
    """Poisons the hero, in place of any poison already at work."""

    poison: Poison


class Catch(Spec, frozen=True, kw_only=True):
    """Infects the hero, in place of any disease already at work."""

    disease: Disease


class Fall(Spec, frozen=True, kw_only=True):
    feet: Annotated[int, Meta(ge=1, le=300)] = field(name="fall")
    """The height of the fall, in feet."""
    surface: Surface = "earth"
    """What the hero lands on. The harder it is, the more dice of damage."""
    modifier: ModifierValue = 0
    """Added to the chance of breaking the fall."""


class Burn(Spec, frozen=True, kw_only=True):
    dice: Pool = field(name="burn")
    """Dice of fire damage."""


class Study(Spec, frozen=True, kw_only=True):
    """Offers this year's self-study rolls."""

    skills: Annotated[dict[str, str], Meta(min_length=1)] = field(name="study")
    """Each skill on offer, with the related skill, or `motivation`, that also gains."""
    books: Points = 0
    """Added to the chance of improving."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each studied or related skill that is unknown or only an aptitude."""
        related = [name for name in self.skills.values() if name != "motivation"]
        yield from ability_faults("study", [*self.skills, *related], APTITUDE_ONLY)


class Lessons(Spec, frozen=True, kw_only=True):
    """One period of teaching, and its roll for improvement."""

    skill: str = field(name="learn")
    """The skill that is taught."""
    teacher: Character
    related: str
    """The other skill that gains."""
    pace: Literal["full_time", "daily", "weekly"] = "full_time"
    """The period is a month at `full_time`, half a year `daily`, and a year `weekly`."""
    attitude: Annotated[int, Meta(ge=-1, le=1)] = 0
    """Added to the chance of improving."""
    special_weeks: Annotated[int, Meta(ge=0, le=2)] = 0
    """The period instead, for a student whose motivation sees special training through."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the taught or the related skill is unknown or only an aptitude."""
        yield from ability_faults("learn", [self.skill], APTITUDE_ONLY)
        yield from ability_faults("related", [self.related], APTITUDE_ONLY)


SceneAction = (
    Attempt | Contest | Travel | Rest | Wait | Gain | Claim
    | Swallow | Catch | Fall | Burn | Study | Lessons
)  # fmt: skip


FATES = ("dead", "out_of_time", "round_limit")


class Way(Spec, frozen=True, kw_only=True):
    name: str
    does: tuple[SceneAction, ...] = ()
    """The deeds, which are done in order until one fails."""
    then: str = ""
    """The next step. By default, the same one again."""
    otherwise: str = ""
    """The next step after a failure. By default, the same one again."""
    success: Prose = ""
    """Told if every deed succeeds."""
    failure: Prose = ""
    """Told if one fails."""
    once: bool = False
    """The way closes once it is taken."""
    venom: Amount = 0
    """The virulence of poison that the hero must have to hand. The way waits for it to act."""
    frozen: BoundedCount = 0
    """The rounds for which a war cry must still hold the opposition."""
    doctor: Character | None = None
    """Treats fatigue and disease meanwhile."""
    exposure: ModifierValue = 0
    """Added to a disease's chance meanwhile, for bad weather or food."""


class Step(Spec, frozen=True, kw_only=True):
    name: str
    text: Prose = ""
    ways: Annotated[tuple[Way, ...], Meta(max_length=12)] = ()
    """The first one on offer is the plain choice."""
    score: Annotated[float, Meta(ge=0, le=1)] | None = None
    """Makes this an ending: 1 for a win, 0.5 for a draw, 0 for a loss."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault unless the step has exactly one of `ways` and `score`."""
        if (self.score is None) != bool(self.ways):
            yield Fault((), "a step has either `ways` or a `score`")


class Script(TaughtScenario, frozen=True, kw_only=True):
    lesson_words: ClassVar[tuple[str, ...]] = (
        "chance", "degree", "unskilled", "over_ten", "snake_eyes", "motivation", "energy",
        "fatigue", "opposed", "bout", "notice", "fall", "poison", "disease", "wine", "study",
        "deadline",
    )  # fmt: skip

    hero: Character
    power: Annotated[int, Meta(ge=1, le=10)] = 1
    """The power level of the game."""
    deadline: Duration
    """The scene is lost once this much time has passed."""
    steps: Annotated[dict[str, Step], Meta(min_length=2, max_length=500)]
    """Play starts at the first."""
    death: Prose = "The road ends here."
    """Told if the hero dies."""
    too_late: Prose = "Time has run out."
    """Told at the deadline."""

    def foes_have_choices(self) -> bool:
        """A rival decides only the strategy of a bout or a game of football."""
        deeds = (deed for step in self.steps.values() for way in step.ways for deed in way.does)
        return any(isinstance(d, Contest) and d.style in ("bout", "football") for d in deeds)

    def faults(self) -> Iterator[Fault]:
        """Yields faults for reserved, unreachable or unknown steps, and if no step is an ending."""
        yield from super().faults()
        reached, frontier = set(), list(self.steps)[:1]
        while frontier:
            if (key := frontier.pop()) in self.steps and key not in reached:
                reached.add(key)
                frontier += [to for way in self.steps[key].ways for to in (way.then, way.otherwise)]
        for key, step in self.steps.items():
            if key in FATES:
                yield Fault(("steps", key), f"`{key}` is an ending of the rules; rename the step")
            elif key not in reached:
                yield Fault(("steps", key), "no way leads to this step")
            for index, way in enumerate(step.ways):
                for name, to in (("then", way.then), ("otherwise", way.otherwise)):
                    if to and to not in self.steps:
                        message = f"no step `{to}`{suggestion(to, self.steps)}"
                        yield Fault(("steps", key, "ways", index, name), message)
        if all(step.score is None for step in self.steps.values()):
            yield Fault(("steps",), "no step is an ending; give one a `score`")
