"""Tasks as pack data, and the chance that a person has at one."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from s3tui.engine.entries import Entry, Fault, Spec
from s3tui.engine.text import counted, suggestion
from s3tui.systems.water_margin.characters import (
    GROUP_OF,
    ModifierValue,
    ability_faults,
    family,
    titled,
)
from s3tui.systems.water_margin.vitals import CharacterState

MINUTE, HOUR, DAY = 60, 3600, 86400
EASIEST = 10
UNSKILLED = 2
SECONDARY = 2
BoundedCount = Annotated[int, Meta(ge=0, le=3650)]
Factor = Annotated[int, Meta(ge=1, le=100)]


class Duration(Spec, frozen=True, kw_only=True):
    """A length of time. A round is a second."""

    days: BoundedCount = 0
    hours: BoundedCount = 0
    minutes: BoundedCount = 0
    seconds: BoundedCount = 0

    @property
    def length(self) -> int:
        """The whole duration in seconds."""
        return self.days * DAY + self.hours * HOUR + self.minutes * MINUTE + self.seconds


def time_in_words(seconds: int) -> str:
    """A time in its largest unit and the next, such as "2 hours 30 minutes"."""
    words: list[str] = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count or words:
            words.append(counted(count, unit) if count else "")
    return " ".join(words[:2]).strip() or "no time"


class Measure(Spec, frozen=True, kw_only=True):
    """What a degree of success comes to."""

    unit: str
    """The word after the figure, such as "feet"."""
    times: Factor = 1
    """The degree is multiplied by this."""
    per: Factor = 1
    """The degree is multiplied by `times` and divided by this."""
    plus: str = ""
    """An ability that is first added to the degree."""
    most: Factor | None = None
    """A cap on the result."""
    leap: bool = False
    """Heroes multiply it by the power level, and a long one takes more rounds."""

    def of(self, degree: int, person: CharacterState, power: int) -> float:
        """The amount that a degree of success comes to for this person, in the measure's unit."""
        if not degree:
            return 0
        amount = max(0, degree + person.bonus(self.plus)) * self.times / self.per
        amount *= power if self.leap and person.character.hero else 1
        return round(min(amount, self.most or amount), 2)


def leap_rounds(result: float) -> int:
    """The rounds that a leap of this length takes."""
    return max(2, 1 + int(result - 1) // 5)


def missing_ability(person: CharacterState, requires: Sequence[str]) -> str:
    """Says which of the required abilities the person lacks, or is empty if they have them all."""
    return next((f"Needs {titled(a)}" for a in requires if person.bonus(a) <= 0), "")


class Task(Entry, frozen=True, kw_only=True):
    ease: Annotated[int, Meta(ge=-20, le=EASIEST)]
    """The chance on two dice, before bonuses."""
    skill: str = ""
    """The task's own ability."""
    abilities: tuple[str, ...] = ()
    """Others that are added. If none of them all is positive, the chance is 2 lower."""
    specialist: bool = False
    """Only a positive bonus in `skill` itself avoids that −2."""
    requires: tuple[str, ...] = ()
    """Abilities without which it cannot be tried."""
    modifiers: dict[str, ModifierValue] = {}
    """What each circumstance adds, where it is `given`. These cost no energy."""
    sure_with: str = ""
    """A circumstance that, given alone, makes success automatic for anyone."""
    ease_from: Literal["motivation", "cups", "watching"] | None = None
    """Motivation in stock is added, cups drunk are taken off, or the time watched moves it."""
    resisted_by: str = ""
    """An ability of the subject's that is taken off."""
    fame: bool = False
    """The subject's respect is added, and 5 between heroes."""
    routes: Literal["always", "unskilled"] | None = None
    """When the routes between the two homes are taken off."""
    takes: Duration = Duration()
    """The time that each roll takes."""
    measure: Measure | None = None
    """What its degree comes to, such as feet climbed."""
    grades: dict[str, Factor] = {}
    """Words for the result, each with its least degree."""
    adds_up: bool = False
    """The task is rolled repeatedly until the measures reach what is needed."""
    sprint: bool = False
    """The time spent on it tires as sprinting does."""
    tires_above: BoundedCount | None = None
    """The measure above which its time counts toward the day's roll for fatigue."""
    hazard: Literal["fall", "thrown", "sink", "stumble"] | None = None
    """What follows a failure. A second roll at −4 may avert all but a stumble."""
    watch: Literal["sneak", "theft"] | None = None
    """How the subject may notice it."""
    gives: (
        Literal[
            "antidote", "venom", "refined_antidote", "refined_venom",
            "calm", "edge", "shock", "sobriety", "inspiration", "freeze",
        ]
        | None
    ) = None  # fmt: skip
    """What the degree becomes."""

    def lacking(self, person: CharacterState) -> str:
        """The reason that the person lacks the abilities for the task, or "" if they have them."""
        return missing_ability(person, self.requires)

    def faults(self) -> Iterator[Fault]:
        """Yields faults for unknown abilities, and for a `sure_with` that names no modifier."""
        named = {
            "skill": [self.skill],
            "abilities": self.abilities,
            "requires": self.requires,
            "resisted_by": [self.resisted_by],
            "measure": [self.measure.plus] if self.measure else [],
        }
        for key, names in named.items():
            yield from ability_faults(key, filter(None, names))
        if self.sure_with and self.sure_with not in self.modifiers:
            yield Fault(("sure_with",), f"`{self.sure_with}` is not among the `modifiers`")


class SituatedTask(Spec, frozen=True, kw_only=True):
    """A task in its circumstances."""

    task: Task
    given: tuple[str, ...] = ()
    """Which of the task's `modifiers` apply."""
    modifier: ModifierValue = 0
    """Added to the chance, for anything else in the situation."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each name in `given` that is not one of the task's modifiers."""
        for name in self.given:
            if name not in (known := self.task.modifiers):
                yield Fault(("given",), f"the task has no `{name}`{suggestion(name, known)}")

    @property
    def situation(self) -> int:
        """The total modifier to the chance: `modifier` plus each one named in `given`."""
        return self.modifier + sum(self.task.modifiers[name] for name in self.given)


class Chance(Struct, frozen=True):
    """A roll about to be made, before any effort goes into it."""

    value: int
    label: str
    actor: int = 0
    used: int = 0
    """The energy that its bonuses take."""
    spare: int = 0
    """The energy left for an all-out effort."""
    studying: bool = False
    """Motivation buys +1 a point, and takes no energy."""
    primary: bool = False
    """The roll leads a combined action, so it cannot be automatic."""
    sure: bool = False


def _bonuses(person: CharacterState, task: Task) -> list[int]:
    """The person's bonus in each of the task's abilities, its own skill first."""
    names: Sequence[str] = [task.skill, *task.abilities] if task.skill else task.abilities
    return [
        person.talisman() if name == "talismans" and name != task.skill else person.bonus(name)
        for name in names
    ]


def is_unskilled(person: CharacterState, task: Task) -> bool:
    """Whether the task has abilities, and the person no positive bonus in one that counts."""
    return _lacks_skill(task, _bonuses(person, task))


def _lacks_skill(task: Task, bonuses: list[int]) -> bool:
    """Like `is_unskilled`, for a person's `bonuses` at the task."""
    qualifying = bonuses[:1] if task.specialist else bonuses
    return bool(qualifying) and max(qualifying) <= 0


def task_chance(
    person: CharacterState,
    task: Task,
    situation: int = 0,
    *,
    ease: int | None = None,
    spent: int = 0,
    actor: int = 0,
) -> Chance:
    """The chance at a task, when `spent` energy is already tied up in actions combined with it."""
    bonuses = _bonuses(person, task)
    energy = max(0, person.energy - spent)
    used = min(energy, sum([bonus for bonus in bonuses if bonus > 0]))
    value = min(EASIEST, task.ease if ease is None else ease) + situation + used
    value += sum([bonus for bonus in bonuses if bonus < 0])
    if _lacks_skill(task, bonuses):
        value -= UNSKILLED
    # The rolls for holding one's drink count the cups in their own ease.
    if task.skill != "drinking":
        value -= person.vitals.tipsiness
        if GROUP_OF.get(family(task.skill)) in ("physical", "spiritual"):
            value += person.vitals.inspiration
    return Chance(value, task.name, actor, used, energy - used)
