"""What the companion systems share in keeping a cast of characters and telling of it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.display import Beat, Stake, Tone
from s3tui.engine.entries import Entry, Scenario, Side
from s3tui.engine.events import Event, Thrown, ThrownRow
from s3tui.engine.presenter import Presenter
from s3tui.engine.stages import Outcome
from s3tui.engine.teaching import Term
from s3tui.engine.text import counted
from s3tui.engine.view import Fighter

C = TypeVar("C", bound=Scenario)
S = TypeVar("S")
T = TypeVar("T", bound=Struct)
_NEAR_THE_LIMIT = 5


class Ensemble(Activity[C, S]):
    """An activity with a fixed cast."""

    def __init__(self, scenario: C, cast: Sequence[tuple[str, Side]]) -> None:
        super().__init__(scenario)
        self._cast = cast
        self.names = [name for name, _ in cast]
        self.sides = [side for _, side in cast]

    @property
    def cast(self) -> Sequence[tuple[str, Side]]:
        return self._cast

    def named(self, who: int) -> Fighter:
        """A policy's view of a character, with only the index, name and side filled in."""
        return Fighter(index=who, name=self.names[who], side=self.sides[who])


E = TypeVar("E", bound=Ensemble[Any, Any])


class EventPresenter(Presenter[E, S]):
    """A presenter that tells each event by itself, and has a set sentence for each ending."""

    epilogues: ClassVar[Mapping[str, str]]

    @abstractmethod
    def beats(self, event: Event) -> Iterable[Beat]: ...

    def tell(self, events: Sequence[Event]) -> list[Beat]:
        """The events as beats, with the dice as the first beat's detail. Dice that have no result
        yet get a beat of their own.
        """
        beats = [beat for event in events for beat in self.beats(event)]
        throws = [event for event in events if isinstance(event, Thrown)]
        if not throws:
            return beats
        names = self.activity.names
        detail = [
            f"{names[t.actor]}, {r.label}: {r.pips(self.die_names)} → {r.arithmetic}"
            for t in throws
            for r in t.rows
        ]
        own, *others = (thrown.total for thrown in throws)
        totals = " against ".join([self.total_in_words(own), *map(str, others)])
        first, *rest = beats or [Beat(f"{names[throws[0].actor]} rolls {totals}.")]
        return [replace(first, detail=(*detail, *first.detail)), *rest]

    def total_in_words(self, total: int) -> str:
        """The total of a throw, with its unit if it has one."""
        return str(total)

    def epilogue(self, outcome: Outcome) -> str:
        return self.epilogues[outcome.ending]


def roll_call(heroes: Sequence[Entry], foes: Sequence[Entry]) -> tuple[tuple[str, Side], ...]:
    """Everyone's name and side, the heroes first. Namesakes are numbered."""
    names = [entry.name for entry in (*heroes, *foes)]
    totals, seen = Counter(names), Counter[str]()
    cast: list[tuple[str, Side]] = []
    for index, name in enumerate(names):
        seen[name] += 1
        side: Side = "heroes" if index < len(heroes) else "foes"
        cast.append((f"{name} {seen[name]}" if totals[name] > 1 else name, side))
    return tuple(cast)


def altered(records: tuple[T, ...], who: int, **changes: Any) -> tuple[T, ...]:
    """A copy of the records in which the one at index `who` has these fields changed."""
    return (*records[:who], replace(records[who], **changes), *records[who + 1 :])


def listed(names: Iterable[str]) -> str:
    """The names joined as in a sentence: "A", "A and B" or "A, B and C"."""
    *rest, last = names
    return f"{', '.join(rest)} and {last}" if rest else last


def favouring(side: Side, favoured: bool = True) -> Tone:
    """The tone of something that goes well, or badly, for a side."""
    return "good" if (side == "heroes") == favoured else "bad"


def graded(label: str, scale: tuple[str, ...], ours: bool) -> Stake:
    """A stake on a best-first scale, which is reversed when the roll is the other side's."""
    return Stake(label, scale if ours else scale[::-1])


def arithmetic(events: Sequence[Event], line: Callable[[ThrownRow], str]) -> tuple[str, ...]:
    """A line for each handful of dice among the events."""
    return tuple(line(row) for event in events if isinstance(event, Thrown) for row in event.rows)


def round_headline(word: str, number: int, limit: int) -> str:
    """Returns a headline such as "Round 3", which warns of the draw once the limit is near."""
    warning = f" · a draw after {limit}" if limit - number < _NEAR_THE_LIMIT else ""
    return f"{word} {number}{warning}"


def foes_to_beat(standing: int, later: int) -> str:
    """Returns the foes who must still be beaten in words, such as "2 foes, then 1 more"."""
    return counted(standing, "foe") + (f", then {later} more" if later else "")


def explained(name: str, description: str, *facts: str) -> Term:
    """Returns the term for a name in a scenario: its author's description, and then the facts."""
    return Term(name, " ".join(" ".join((description, *facts)).split()))
