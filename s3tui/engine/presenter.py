"""What an activity says for screens and text, apart from its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from s3tui.engine.display import Beat, Board, Stake
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.events import Event
from s3tui.engine.figures import Blow, Toll
from s3tui.engine.stages import Ask, Option, Outcome
from s3tui.engine.summary import RunStep, RunSummary
from s3tui.engine.teaching import Term


class _HasScenario(Protocol):
    @property
    def scenario(self) -> Scenario: ...


A = TypeVar("A", bound=_HasScenario)
S = TypeVar("S")
P = ParamSpec("P")
R = TypeVar("R")


@dataclass(frozen=True)
class Threat(Generic[S]):
    """The phase and state at which an announced blow would begin, and an option that answers it."""

    phase: str
    state: S
    answer: Option


class Presenter(ABC, Generic[A, S]):
    """The words and display hints of an activity `A`, whose state is `S`.

    No stage asks a presenter anything, so a presenter cannot change what a choice or throw does.
    """

    list_decisions: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that are shown by themselves as a list, never as a row of a turn."""
    always_shown_decisions: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that a player is shown even when there is only one option."""
    intent_decisions: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that are reported as a foe's intent."""
    implied_verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs that a summary of a turn leaves out, such as standing still."""
    idle_verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs that end a turn with nothing done, and so are no intent."""
    main_stake: ClassVar[str] = ""
    """The label of the side effect that a throw is mostly made for, such as felling a foe."""
    threat_words: ClassVar[Mapping[str, str]] = {}
    """The labels of the side effects by which an intent is measured, with a word for each."""
    names_wagers: ClassVar[bool] = False
    """Whether a player is offered a few named wagers, ranked by the `worth` of each `toll`."""
    plan_decisions: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision at which a player never starts on the way to a hopeless throw."""
    skips_even_turns: ClassVar[bool] = False
    """Whether a player is not asked when all the ways to take a turn give the same odds."""
    vocabulary: ClassVar[Sequence[Term]] = ()
    """The words of the rules that its board, questions and odds use, each with its explanation."""
    die_names: ClassVar[tuple[str, ...]] = ()
    """What each die of a handful is called, where it matters which is which."""
    headlines: ClassVar[Mapping[tuple[str, ...], str]] = {}
    """The first grades of a scale that lead its odds, with their name taken together.
    Any other scale is led by its better half, as in "Hit or better"."""
    hides_impossible_grades: ClassVar[bool] = False
    """Whether the odds leave out the grades that a throw cannot have."""

    def __init__(self, activity: A) -> None:
        self.activity = activity

    @abstractmethod
    def prompt(self, state: S, ask: Ask) -> str:
        """The question in a few words, such as "Attack Tiger 1 with sword"."""

    @abstractmethod
    def label(self, state: S, ask: Ask, option: Option) -> str:
        """An option in a few words."""

    def explain(self, state: S, ask: Ask, option: Option) -> str:
        """A sentence on what an option does, where its label cannot say."""
        return ""

    def consequences(self, state: S, ask: Ask, option: Option) -> Sequence[str]:
        """What an option will do here, such as each wound that it makes and why."""
        return ()

    def outdone(self, state: S, ask: Ask) -> Collection[Option]:
        """The options that a player is not offered, because another is as good in every respect."""
        return ()

    def threat(self, state: S, ask: Ask) -> Threat[S] | None:
        """A blow that the other side has announced, if one of the options plainly answers it."""
        return None

    def shelters(self, state: S, ask: Ask, usual: Option) -> Mapping[Option, float]:
        """The options that avoid harm which awaits `usual` after the turn, and the worth saved."""
        return {}

    def blows(self, state: S, side: Side) -> Sequence[Blow]:
        """The attack and then the counter, worded for `side`, in the state of an attack's throw."""
        return ()

    def toll(self, state: S, events: Sequence[Event], side: Side) -> Toll:
        """What the events, which follow `state`, cost the side and its enemies."""
        return Toll()

    def unavailable(self, state: S, ask: Ask) -> Sequence[str]:
        """The reasons why options that a player would expect are missing, a sentence each."""
        return ()

    @abstractmethod
    def tell(self, events: Sequence[Event]) -> list[Beat]:
        """The story of what followed from one choice or throw."""

    def aftermath(self, before: S, after: S) -> list[Beat]:
        """The lines that follow those of `tell`, for changes that no event records."""
        return []

    def suits(self, state: S, beat: Beat, sentence: str) -> bool:
        """Whether a pack's sentence for a beat could be true of the fighters that it names."""
        return True

    @abstractmethod
    def stakes(self, events: Sequence[Event], side: Side) -> Iterable[Stake]:
        """The meaning of events for a side: at most one grade, and any side effects."""

    @abstractmethod
    def epilogue(self, outcome: Outcome) -> str:
        """A sentence or a paragraph on how the activity ended."""

    def journal(self, steps: Iterable[Sequence[Event]]) -> list[Beat] | None:
        """The journal of a game, from the events of each step. None if the activity keeps none."""
        return None

    def summary(self, steps: Sequence[RunStep]) -> RunSummary | None:
        """The summary of a finished game, from all its steps. None if the activity gives none."""
        return None

    def board(self, state: S) -> Board:
        """The position as panels of text, which any front end can show."""
        scenario = self.activity.scenario
        return Board(scenario.name, prose=scenario.briefing)

    def named_terms(self, state: S) -> Iterable[Term]:
        """The scenario's own names, such as those of characters, each with its explanation."""
        return ()

    def words_met(self, state: S, ask: Ask) -> Iterable[str]:
        """The keys of the `vocabulary` that bear on a decision, the most pressing first."""
        return ()

    def protagonist(self, state: S, side: Side) -> int | None:
        """The side's fighter whom the odds call "you". None if they speak to the whole side."""
        return None

    def worded_for(self, text: str, viewer: Side) -> str:
        """Text that quotes the labels of stakes, in words that the viewer cannot mistake."""
        return text

    def foes_with_intents(self, state: S, viewer: Side = "heroes") -> Sequence[Sequence[int]]:
        """The viewer's enemies whose intents can be shown now, in groups that would act alike."""
        return ()


def delegate(
    function: Callable[Concatenate[A, P], R],
) -> Callable[Concatenate[Presenter[Any, Any], P], R]:
    """Makes a presenter's method out of a function whose first argument is the activity."""

    def method(presenter: Presenter[Any, Any], /, *args: P.args, **kwargs: P.kwargs) -> R:
        return function(presenter.activity, *args, **kwargs)

    return method
