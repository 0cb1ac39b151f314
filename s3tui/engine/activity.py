"""The seam between a set of rules and everything that plays, shows or stores it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from s3tui.engine.caches import Caches
from s3tui.engine.entries import Scenario, Side
from s3tui.engine.facts import Fact, Topic, Transcript, plain_facts
from s3tui.engine.machine import Flow
from s3tui.engine.presenter import Presenter
from s3tui.engine.routines import Routine
from s3tui.engine.stages import Ask, Log, Option, Stage
from s3tui.engine.view import Fighter, View

C = TypeVar("C", bound=Scenario)
S = TypeVar("S")


class Activity(ABC, Generic[C, S]):
    """A scenario's fixed data joined to its rules. What changes in play is the state `S`.

    A state is a frozen struct that can be hashed and written as JSON. The activity's words, and
    its hints for screens, belong to its `presenter`.
    """

    flow: ClassVar[Flow]
    stages: ClassVar[Mapping[str, Stage]]
    scenario_type: ClassVar[type[Scenario]]
    state_type: ClassVar[type[Any]]
    presenter_type: ClassVar[type[Presenter[Any, Any]]]
    wager: ClassVar[str] = ""
    """The kind of decision that sets how a throw is staked. Its options follow `Die.stakings`."""
    passing_verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs that leave the next throw to the other side."""
    episodic: ClassVar[bool] = False
    """Whether the activity strings other scenarios together, each reviewed by itself."""
    topics: ClassVar[tuple[Topic, ...]] = ()
    """The topics of this activity's own `facts`, in the order in which they are shown."""
    actor_decision: ClassVar[str] = ""
    """The kind of decision that only settles who acts: the option's `target`."""
    movement_verbs: ClassVar[tuple[str, ...]] = ()
    """The verbs whose `what` is a place."""

    def __init__(self, scenario: C) -> None:
        self.scenario = scenario
        self.caches = Caches()

    @property
    def presenter(self) -> Presenter[Any, S]:
        """The object that puts this activity's questions, options and events into words."""
        # Keeping one would make a reference cycle, and a finished activity would linger.
        return self.presenter_type(self)

    @abstractmethod
    def start(self, carried: Any = None) -> S:
        """Returns the opening state, given what the fighters bring from an earlier activity."""

    def timeless(self, state: S) -> S:
        """Returns the state without any clock that only counts toward the round limit."""
        return state

    def opens_showdown(self, state: S, ask: Ask) -> bool:
        """Whether this is the first of two opposed wagers, which shape nothing but the dice."""
        return False

    def defending(self, state: S) -> bool:
        """Whether the decision in hand answers somebody else's turn."""
        return False

    def recommended_option(self, state: S, ask: Ask) -> Option:
        """The option to expect of a player: the default, unless one is clearly better."""
        return ask.options[ask.default]

    def cancels(self, state: S, ask: Ask, option: Option) -> Option | None:
        """The side's earlier choice that this option would leave without any effect."""
        return None

    def routine(self, state: S, ask: Ask) -> Routine | None:
        """The routine by which a standing order may answer. None if the player is always asked."""
        return None

    def may_retreat(self, state: S, ask: Ask) -> bool:
        """Whether the side may answer this decision with `RETREAT`."""
        return False

    def retreat(self, state: S, log: Log) -> tuple[str, S]:
        """The trigger and the state that follow from `RETREAT`."""
        raise NotImplementedError

    def may_rule(self, state: S, ask: Ask) -> bool:
        """Whether a `Ruling` may be made in place of answering this decision."""
        return False

    def is_decided(self, state: S) -> bool:
        """Whether the activity has its ending, even if something follows. Rulings warn of that."""
        return False

    def turn_start(self, state: S, who: int) -> tuple[str, S]:
        """The phase and state in which a fighter would begin a turn, if that turn came now."""
        raise NotImplementedError

    def rehearsal(self, state: S) -> tuple[str, S] | None:
        """For a decision that only announces a choice, where it would be carried out if made now.

        That phase and state offer the same options. It is None for any other decision.
        """
        return None

    def throw_is_settled(self, state: S, ask: Ask | None) -> bool:
        """Whether the last throw is over: the next question, or else throw, is no part of it."""
        return ask is None

    def solver_work(self, state: S) -> float | None:
        """The work of solving from here, to within a few times. None if only trying can tell."""
        return None

    @property
    @abstractmethod
    def cast(self) -> Sequence[tuple[str, Side]]:
        """Everyone's name and side. Options and events refer to them by index."""

    @property
    def listed(self) -> Sequence[tuple[str, Side]]:
        """The cast as a briefing gives it, without anyone who is only there to be called on."""
        return self.cast

    def roster(self, state: S) -> list[str]:
        """The names of the heroes who are taking part."""
        return [name for name, side in self.cast if side == "heroes"]

    def view(self, state: S, actor: int) -> View:
        """What a policy is shown. Unless an activity says more, that is only who takes part."""
        cast = enumerate(self.cast)
        fighters = tuple(Fighter(index=who, name=name, side=side) for who, (name, side) in cast)
        return View(
            system=self.scenario.system, kind=self.scenario.kind, actor=actor, fighters=fighters
        )

    def facts(self, played: Transcript) -> Iterable[Fact]:
        """What one playing adds to the balance report."""
        return plain_facts(self.presenter.board(played.steps[-1].after), played, self.role_name)

    def role_name(self, who: int) -> str:
        """A character's name as the pack gives it, without the number that tells copies apart."""
        return self.cast[who][0]

    def experiment(self) -> tuple[Topic, C] | None:
        """A topic of the balance report that only a variant of the scenario can tell, and that."""
        return None

    def other_side_first(self) -> tuple[Side, C] | None:
        """The side that does not move first, and the scenario in which it does."""
        return None
