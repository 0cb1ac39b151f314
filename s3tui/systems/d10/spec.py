"""A scene as pack data: acts of tasks against a clock."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, ClassVar

from msgspec import Meta

from s3tui.engine.entries import Amount, Fault, Pool, Prose, Side, Spec
from s3tui.engine.teaching import TaughtScenario
from s3tui.engine.text import suggestion
from s3tui.systems.d10.characters import Character, Check, DiceBonus, Feat

Team = Annotated[tuple[Character, ...], Meta(max_length=8)]


class Approach(Check, frozen=True, kw_only=True):
    """One way to go about a task."""

    name: str
    against: Check | None = None
    """Makes the roll opposed. Whoever on the other side has the most dice for this rolls it."""
    contest: bool = False
    """Neither side is the actor, so a tie is a draw and costs nothing."""
    setback: Amount = 0
    """The rounds that a failure costs."""


class Task(Spec, frozen=True, kw_only=True):
    name: str
    success: Prose = ""
    """Told when it is done."""
    side: Side = "heroes"
    """The side that works at it."""
    approaches: tuple[Approach, ...] = ()
    """The ways to roll the task. A task with none takes a turn and no roll."""
    dc: Pool = 1
    """The successes needed. An opposed roll ignores it."""
    extended: bool = False
    """Successes add up, whoever rolls them. More ones than the DC loses them all."""
    by: str = ""
    """The ID of the only character who can roll. The others may help."""
    after: tuple[str, ...] = ()
    """Tasks that must be done first."""
    optional: bool = False
    """The act can be won without it."""
    once: bool = False
    """A failure, or too many ones, ruins it for good."""
    eases: dict[str, DiceBonus] = {}
    """Dice that it adds to other tasks once done. Below zero, it hinders them."""
    rounds: Amount = 0
    """Time that it buys for its side."""
    xp: Amount = 0
    """Earned by each hero, if it is done by the end of the act."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if an extended task has an opposed approach."""
        if self.extended and any(approach.against for approach in self.approaches):
            yield Fault(("extended",), "an extended task cannot have an opposed approach")


class Act(Spec, frozen=True, kw_only=True):
    name: str
    opening: Prose = ""
    """Told as it begins."""
    interval: str = "round"
    """What one turn each stands for: a six-second round, a minute, an hour."""
    rounds: Pool
    """How many intervals the act lasts."""
    tasks: Annotated[dict[str, Task], Meta(min_length=1, max_length=20)]
    """The first side to finish all that it must wins the act."""
    xp: Amount = 0
    """Earned by each hero, to spend before the next act."""
    ends_grants: bool = False
    """Granted levels are lost once that XP is spent, and what was invested is spent again."""
    defeat: Prose = ""
    """Told if the scene is lost here."""

    def faults(self) -> Iterator[Fault]:
        """Yields faults for unknown tasks, circular waits, or no required task for the heroes."""
        for key, task in self.tasks.items():
            for field, names in (("after", task.after), ("eases", task.eases)):
                for name in names:
                    if name not in self.tasks:
                        message = f"no task `{name}` in this act{suggestion(name, self.tasks)}"
                        yield Fault(("tasks", key, field), message)
        try:
            TopologicalSorter({key: task.after for key, task in self.tasks.items()}).prepare()
        except CycleError as cycle:
            yield Fault(("tasks",), f"these wait for each other: {', '.join(cycle.args[1][1:])}")
        if all(task.optional or task.side == "foes" for task in self.tasks.values()):
            yield Fault(("tasks",), "the heroes need a task that is not optional")


class Script(TaughtScenario, frozen=True, kw_only=True):
    lesson_words: ClassVar[tuple[str, ...]] = (
        "success", "pool", "specialty", "untrained", "extended", "help", "opposed", "optional",
        "one_try", "clock", "xp", "feat",
    )  # fmt: skip

    heroes: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=8)]
    foes: Team = ()
    """The characters who oppose rolls. They take turns in an act that has tasks for them."""
    acts: Annotated[tuple[Act, ...], Meta(min_length=1, max_length=10)]
    """Played in order. Losing one loses the scene."""
    feats: tuple[Feat, ...] = ()
    """The feats on offer between acts."""
    victory: Prose = ""
    """Told when the last act is won."""

    def foes_have_choices(self) -> bool:
        """The foes decide only how to go about tasks of their own."""
        return any(task.side == "foes" for act in self.acts for task in act.tasks.values())

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each task that needs absent foes, or whose `by` is not on its side."""
        yield from super().faults()
        for number, act in enumerate(self.acts):
            for key, task in act.tasks.items():
                path = ("acts", number, "tasks", key)
                team = [one.id for one in (self.heroes if task.side == "heroes" else self.foes)]
                opposed = any(approach.against for approach in task.approaches)
                if not self.foes and (opposed or task.side == "foes"):
                    yield Fault(path, "this task needs somebody in `foes`")
                elif task.by and task.by not in team:
                    message = f"no `{task.by}` among the {task.side}{suggestion(task.by, team)}"
                    yield Fault((*path, "by"), message)
