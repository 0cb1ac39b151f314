"""A draft seen as a list of whole plans, with a wager and extras that are set beside the list."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from s3tui.engine.stages import Option
from s3tui.engine.text import counted
from s3tui.play.forecast import Chooser
from s3tui.play.labels import bare
from s3tui.play.wagers import wagers_at
from s3tui.ui import registry
from s3tui.ui.draft import Draft, DraftStep
from s3tui.ui.outlook import Job
from s3tui.ui.plans import Figures, Plan, PlanDescriber, short_name

_Path = tuple[Option, ...]


class Extra(NamedTuple):
    """Something that can be added to the chosen plan, such as a talent."""

    kind: str
    value: str
    """What has been added, or empty."""


def planner_for(draft: Draft) -> "Planner | None":
    """Returns the draft's planner, or None if its activity is not played by whole plans."""
    part = registry.PLANS.get(draft.start.activity.flow.name)
    return Planner(registry.load(part)(draft)) if part else None


class Planner:
    """Changes a draft by whole plans. The draft holds the choice, whatever else changes it."""

    def __init__(self, describer: PlanDescriber) -> None:
        self.describer, self.draft = describer, describer.draft
        self.first = self.draft.first
        """The draft's first unconfirmed step when the plans were listed."""
        self.plans = describer.plans()
        self.heads = describer.heads()
        self.actors = list(dict.fromkeys(plan.actor for plan in self.plans))
        self.names = {actor: short_name(self.draft.start.activity, actor) for actor in self.actors}
        """A word for each fighter who has a plan."""
        self._confirmed = tuple(self.draft.options[: self.first])
        self._indexes = {plan.path: index for index, plan in enumerate(self.plans)}
        self._completed: dict[_Path, _Path] = {}

    @property
    def index(self) -> int:
        """The index of the plan that the draft follows, or else of the one that is most like it."""
        options = tuple(self.draft.options[self.first :])
        for length in range(len(options), -1, -1):
            if options[:length] in self._indexes:
                return self._indexes[options[:length]]
        shared = [_shared_start(plan.path, options) for plan in self.plans]
        return shared.index(max(shared))

    @property
    def plan(self) -> Plan:
        """The plan that the draft follows."""
        return self.plans[self.index]

    def select(self, index: int) -> None:
        """Sets the draft to a plan, with the wager in hand and nothing added."""
        self.draft.follow(self.plans[index].path, self.first)

    def move(self, by: int, wrap: bool = True) -> None:
        """Selects a neighbouring plan. One step may go round the ends. A leap stops at them."""
        index, count = self.index + by, len(self.plans)
        index = index % count if wrap and abs(by) == 1 else max(0, min(index, count - 1))
        if index != self.index:
            self.select(index)

    def change_actor(self, by: int) -> None:
        """Selects the same plan for the next or previous fighter, or else that fighter's first."""
        plan = self.plan
        actor = self.actors[(self.actors.index(plan.actor) + by) % len(self.actors)]
        theirs = [index for index, other in enumerate(self.plans) if other.actor == actor]
        same = (index for index in theirs if self.plans[index].labels == plan.labels)
        self.select(next(same, theirs[0]))

    @property
    def wager_step(self) -> DraftStep | None:
        """The draft's choice of coins, if it has one."""
        return next((step for step in reversed(self.draft.rows) if step.wager), None)

    @property
    def wagers(self) -> dict[Option, str]:
        """The named wagers in words, the most coins first, with any other count that is set."""
        step = self.wager_step
        if step is None:
            return {}
        named = {
            wager.option: f"{wager.name}, {counted(wager.option.count, 'coin')}"
            for wager in wagers_at(step.position)
        }
        named.setdefault(step.option, counted(step.option.count, "coin"))
        return dict(sorted(named.items(), key=lambda pair: -pair[0].count))

    def shift_wager(self, by: int) -> None:
        """Sets the next or previous named wager, going round at the ends."""
        if step := self.wager_step:
            options = list(self.wagers)
            self._pick(step, options[(options.index(step.option) + by) % len(options)])

    def set_coins(self, count: int) -> bool:
        """Wagers that many coins. Returns False if the plan cannot."""
        step = self.wager_step
        if step is None or not 1 <= count <= len(step.ask.options):
            return False
        self._pick(step, step.ask.options[count - 1])
        return True

    @property
    def extras(self) -> list[Extra]:
        """What can be added to the chosen plan, with what has been."""
        implied = self.draft.start.activity.presenter.implied_verbs
        extras = []
        for kind in self.describer.extras:
            steps = [step for step in self.draft.rows if step.ask.kind == kind]
            added = [step.label() for step in steps if step.option.verb not in implied]
            if steps:
                extras.append(
                    Extra(kind, " + ".join(bare(label).partition(" (")[0] for label in added))
                )
        return extras

    def cycle(self, kind: str) -> bool:
        """Sets an extra to its next option. Returns False if the plan has no such extra."""
        step = next((step for step in self.draft.rows if step.ask.kind == kind), None)
        if step is None:
            return False
        options = step.ask.options
        self._pick(step, options[(options.index(step.option) + 1) % len(options)])
        return True

    def _pick(self, step: DraftStep, option: Option) -> None:
        """Changes one step of the draft, and leaves the cursor on it."""
        self.draft.cursor = self.draft.steps.index(step)
        self.draft.pick(option)

    def jobs(self, indexes: Iterable[int]) -> dict[Hashable, Job]:
        """Returns the work that gives these plans' figures, the most pressing first."""
        chosen = self.index
        paths = [self._path(index, chosen) for index in (chosen, *indexes)]
        return {
            (path, stage): partial(self._work_out, path, stage)
            for stage in range(self.describer.stages)
            for path in paths
        }

    def known_figures(
        self, indexes: Iterable[int], results: Mapping[Hashable, object]
    ) -> list[Figures | None]:
        """Returns the fullest figures of each plan among the results of `jobs`, or None."""
        chosen, stages = self.index, range(self.describer.stages - 1, -1, -1)
        found = []
        for index in indexes:
            path = self._path(index, chosen)
            known = (results.get((path, stage)) for stage in stages)
            found.append(next((each for each in known if isinstance(each, Figures)), None))
        return found

    def figures(self, index: int, reply: Chooser) -> Figures:
        """Works out a plan's full figures at once."""
        path = self._path(index, self.index)
        return self._work_out(path, self.describer.stages - 1, reply, lambda: None)

    def _path(self, index: int, chosen: int) -> _Path:
        """Returns the choices that a row stands for. Those of the chosen row are the draft's."""
        path = (*self._confirmed, *self.plans[index].path)
        if index != chosen:
            return path
        if path not in self._completed:
            self._completed[path] = tuple(step.option for step in self.draft.completed(path))
        options = tuple(self.draft.options)
        return path if options == self._completed[path] else options

    def _work_out(
        self, path: _Path, stage: int, reply: Chooser, between: Callable[[], None]
    ) -> Figures:
        """Returns the figures of the draft that begins with these choices."""
        between()
        steps = self.draft.completed(path)[self.first :]
        return self.describer.figures(steps, stage, reply, between)


def _shared_start(first: Sequence[Option], second: Sequence[Option]) -> int:
    """Returns how many options the two paths begin with in common."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
