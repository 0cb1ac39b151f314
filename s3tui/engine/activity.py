"""The seam between a set of rules and everything that plays, shows or stores it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from s3tui.engine.caches import Caches
from s3tui.engine.display import Beat, Board, Stake
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.events import Event
from s3tui.engine.facts import Fact, Topic, Transcript, plain_facts
from s3tui.engine.machine import Flow
from s3tui.engine.routines import Routine
from s3tui.engine.stages import Ask, Option, Outcome, Stage
from s3tui.engine.view import Fighter, View

C = TypeVar("C", bound=Scenario)
S = TypeVar("S")


class Activity(ABC, Generic[C, S]):
    """A scenario's fixed data joined to its rules. What changes in play is the state `S`.

    A state is a frozen struct that can be hashed and written as JSON.
    """

    flow: ClassVar[Flow]
    stages: ClassVar[Mapping[str, Stage]]
    scenario_type: ClassVar[type[Scenario]]
    state_type: ClassVar[type[Any]]
    wager: ClassVar[str] = ""
    """The kind of decision that sets how a throw is staked. Its options follow `Die.stakings`."""
    yielding: ClassVar[tuple[str, ...]] = ()
    """The verbs that leave the next throw to the other side."""
    prize: ClassVar[str] = ""
    """The label of the side effect that a throw is mostly made for."""
    episodic: ClassVar[bool] = False
    """It strings other scenarios together, and each of those is reviewed by itself."""
    topics: ClassVar[tuple[Topic, ...]] = ()
    """Those of its `facts` that are not common to all systems, in the order to show them."""
    listed: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that are put by themselves as a list, never as a row of a turn."""
    picks_actor: ClassVar[str] = ""
    """The kind of decision that only settles who acts: the option's `target`."""
    destinations: ClassVar[tuple[str, ...]] = ()
    """The verbs whose `what` is a place."""
    unremarkable: ClassVar[tuple[str, ...]] = ()
    """The verbs that go without saying, such as standing still."""
    always_shown: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that a player is shown even when there is only one option."""
    deeds: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that make up a foe's intent."""
    idling: ClassVar[tuple[str, ...]] = ()
    """The verbs that end a turn with nothing done."""
    threats: ClassVar[Mapping[str, str]] = {}
    """The side effects by which an intent is measured, with a word for each."""

    def __init__(self, scenario: C) -> None:
        self.scenario = scenario
        self.origin: Scenario = scenario
        """The scenario that the game began with, such as the campaign that led to this fight."""
        self.caches = Caches()

    @abstractmethod
    def start(self, carried: Any = None) -> S:
        """The opening state, given what the fighters bring from an earlier activity."""

    def timeless(self, state: S) -> S:
        """The state without a clock that only counts toward the round limit."""
        return state

    def opens_showdown(self, state: S, ask: Ask) -> bool:
        """Whether this is the first of two opposed wagers, which shape nothing but the dice."""
        return False

    def defending(self, state: S) -> bool:
        """Whether the decision in hand answers somebody else's turn."""
        return False

    def favoured(self, state: S, ask: Ask) -> Option:
        """What a player is expected to take: the plain choice, unless another is clearly better."""
        return ask.options[ask.default]

    def cancels(self, state: S, ask: Ask, option: Option) -> Option | None:
        """The side's earlier choice that this option would leave without any effect."""
        return None

    def routine(self, state: S, ask: Ask) -> Routine | None:
        """None for a decision that a player is always asked."""
        return None

    def plotters(self, state: S) -> Sequence[Sequence[int]]:
        """The foes whose intents can be shown now, in groups that would all do the same."""
        return ()

    def turn_for(self, state: S, who: int) -> tuple[str, S]:
        """The phase and state at which one of the `plotters` would begin a turn, if it were now."""
        raise NotImplementedError

    def protagonist(self, state: S, side: Side) -> int | None:
        """The side's fighter whom the odds call "you". None if they speak to the whole side."""
        return None

    def played_out(self, state: S, ask: Ask | None) -> bool:
        """Whether the coming question, or else the coming throw, is no part of the last throw."""
        return ask is None

    def solver_work(self, state: S) -> float | None:
        """The work of solving from here, to within a few times. None if only trying can tell."""
        return None

    @property
    @abstractmethod
    def cast(self) -> Sequence[tuple[str, Side]]:
        """Everyone's name and side. Options and events refer to them by index."""

    def roster(self, state: S) -> list[str]:
        """The names of the heroes who are taking part."""
        return [name for name, side in self.cast if side == "heroes"]

    @abstractmethod
    def prompt(self, state: S, ask: Ask) -> str:
        """The question in a few words, such as "Attack Tiger 1 with sword"."""

    @abstractmethod
    def label(self, state: S, ask: Ask, option: Option) -> str:
        """An option in a few words."""

    def explain(self, state: S, ask: Ask, option: Option) -> str:
        """A sentence on what an option does, where its label cannot say."""
        return ""

    def unavailable(self, state: S, ask: Ask) -> Sequence[str]:
        """Why options that a player would expect are missing, a sentence each."""
        return ()

    @abstractmethod
    def tell(self, events: Sequence[Event]) -> list[Beat]:
        """The story of what followed from one choice or throw."""

    def suits(self, state: S, beat: Beat, sentence: str) -> bool:
        """Whether a pack's sentence for a beat could be true of those whom it names."""
        return True

    @abstractmethod
    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        """What those events mean for a side: at most one grade, and any side effects."""

    @abstractmethod
    def epilogue(self, outcome: Outcome) -> str:
        """A sentence or a paragraph on how it ended."""

    def board(self, state: S) -> Board:
        return Board(self.scenario.name, prose=self.scenario.briefing)

    def view(self, state: S, actor: int) -> View:
        """What a policy is shown. Unless an activity says more, that is only who takes part."""
        cast = enumerate(self.cast)
        fighters = tuple(Fighter(index=who, name=name, side=side) for who, (name, side) in cast)
        return View(
            system=self.scenario.system, kind=self.scenario.kind, actor=actor, fighters=fighters
        )

    def facts(self, played: Transcript) -> Iterable[Fact]:
        """What one playing adds to the balance report."""
        return plain_facts(self.board(played.steps[-1].after), played)

    def experiment(self) -> tuple[Topic, C] | None:
        """A topic of the balance report that only a variant of the scenario can tell, and that."""
        return None

    def other_side_first(self) -> tuple[Side, C] | None:
        """The side that does not move first, and the scenario in which it does."""
        return None
