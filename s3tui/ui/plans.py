"""Whole plans for a decision, and what an activity must say about them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from s3tui.engine.activity import Activity
from s3tui.engine.stages import Option
from s3tui.play import turns
from s3tui.play.forecast import Chooser
from s3tui.play.position import Answered, Position
from s3tui.ui.draft import Draft, DraftStep
from s3tui.ui.names import names_of

CERTAIN = 1 - 1e-9
"""A sum of chances that is at least this is shown as a certainty."""


class Plan(NamedTuple):
    """One way to take a decision, without its wager and whatever else can be added to it."""

    path: tuple[Option, ...]
    """The plan's choices, from the draft's first unconfirmed step."""
    actor: int
    labels: tuple[str, ...]
    """The plan in words, the longest form first."""


class Cell(NamedTuple):
    """What one column says about a plan."""

    forms: tuple[str, ...]
    """The text, the longest form first. Plain play reads the first."""
    tone: int = 0
    """1 for what is good for the player, -1 for what is bad, and 0 for nothing of note."""
    bare: str = ""
    """The text with a percentage fewer, if it can do without one on a crowded screen."""


NO_FIGURE = Cell(("–",))
"""The cell of a plan whose gain or risk is not one that the column measures."""


class Figures(NamedTuple):
    """A plan's cell for each column."""

    cells: tuple[Cell, ...]
    caveat: str = ""
    """What the figures assume or leave out, if they are not exact."""
    causes: tuple[tuple[str, float], ...] = ()
    """Each way in which the plan puts an enemy out, with its chance, the likeliest first."""
    warnings: tuple["Remark", ...] = ()
    """What awaits the plan's side once the turn is over."""


class Remark(NamedTuple):
    """A sentence or two about the chosen plan, with the name of what it explains, if any."""

    text: str
    name: str = ""
    vital: bool = False
    """Whether the list of plans gives up rows so that it can be read whole."""

    @property
    def whole(self) -> str:
        """The text, after the name if there is one."""
        return f"{self.name}: {self.text}" if self.name else self.text


class PlanDescriber(ABC):
    """Lists and describes the plans that follow from a draft's first unconfirmed step."""

    extras: tuple[str, ...] = ()
    """The kinds of decision, besides the wager, that are changed without changing the plan."""
    stages = 1
    """How many times `figures` is called for a plan. Later calls may add slower figures."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.start = draft.rows[0].position

    @abstractmethod
    def plans(self) -> list[Plan]:
        """Returns every plan, in an order that does not depend on how good they are."""

    @abstractmethod
    def heads(self) -> tuple[str, ...]:
        """Returns the heading of each column of figures."""

    @abstractmethod
    def figures(
        self, steps: Sequence[DraftStep], stage: int, reply: Chooser, between: Callable[[], None]
    ) -> Figures:
        """Works out the figures of a completed plan. It is slow, and calls `between` often."""

    @abstractmethod
    def remarks(self) -> list[Remark]:
        """Returns what there is to say about the draft as it stands, the most useful first."""

    def odds_remarks(self, figures: Figures) -> list[Remark]:
        """Returns what explains the chosen plan's figures, where `remarks` would not."""
        return []

    def title(self) -> str:
        """Returns the question that the plans answer."""
        return self.draft.rows[0].prompt

    def walk(
        self, branch: Callable[[Position, bool], Sequence[Option]]
    ) -> Iterator[turns.TurnPath]:
        """Yields each path through the player's decisions along the options that `branch` gives.

        `branch` is also told whether the decision is the first.
        """

        def choose(path: turns.TurnPath) -> Sequence[Option]:
            position, first = path[-1].position, len(path) == 1
            if not first and (self._stands_alone() or not self.draft.is_mine(position)):
                return ()
            return branch(position, first)

        return turns.walk_turn(turns.start_at(self.start), choose, self.draft.take)

    def _stands_alone(self) -> bool:
        """Whether the first decision is confirmed by itself, as an effect of a hit is."""
        assert self.start.ask
        return self.start.ask.kind in self.start.activity.presenter.list_decisions


def answers_of(path: turns.TurnPath) -> list[Answered]:
    """Returns every decision that was answered along the path, including the forced ones."""
    return [answered for step in path for answered in (step.choice, *step.forced) if answered]


def short_name(activity: Activity[Any, Any], who: int) -> str:
    """Returns a fighter's name as one word and any number, as the map has it."""
    names = tuple(name for name, _ in activity.cast)
    return names_of(names).short(names[who])
