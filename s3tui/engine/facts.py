"""What an activity tells the balance report about a game. Facts only count: they apply no rule."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from s3tui.engine.dice import Die
from s3tui.engine.display import Board
from s3tui.engine.entries import Side
from s3tui.engine.events import Event
from s3tui.engine.stages import Ask, Option, Outcome

ALL = "all"
"""The label of a topic's headline figure, or of the whole that its other labels are parts of."""


class Bound(NamedTuple):
    """A rate that stands out once its whole interval is below `least` or above `most`."""

    remark: str
    """A sentence without its full stop, with blanks for the figure's `{name}` and its `{rate}`."""
    least: float = 0
    most: float = 1
    ending: str = ""
    """How the labels end that it is about."""
    advice: str = ""
    """What an author can do about it. The report leads with the figures that have advice."""
    never: str = ""
    """The remark for a rate of 0, if it differs."""


class Topic(NamedTuple):
    """One subject of the balance report, under which facts are counted."""

    key: str
    """In the JSON document and in stored runs."""
    title: str = ""
    """The title of its table. Without one it has no table of its own."""
    note: str = ""
    summary: str = ""
    """What the headline figure is called, where there is one."""
    parts: bool = False
    """Each label is a share of `ALL`, so a game that does not mention it counts against it."""
    baseline: str = ""
    """How the labels end that are only there to compare others with."""
    compares: bool = False
    """Labels that are the same up to a colon are compared, so one by itself says nothing."""
    divides: bool = False
    """Its labels divide up a whole, so it says little if one has it all."""
    bounds: tuple[Bound, ...] = ()
    timed: bool = False
    """Its facts say in which round a thing happened, and may say why it did not."""
    remedies: tuple[tuple[str, str], ...] = ()
    """How a reason ends, and the advice that replaces a bound's if that is a main reason."""
    measures: tuple[str, ...] = ()
    """Each label is a name, a colon and one of these. Its table has a row for each name."""
    never: tuple[tuple[str, str], ...] = ()
    """How the labels end that are named if their rate is 0, and the heading of each such list."""


FIRST_MOVE = Topic(
    "first_move",
    note="For the first mover's score, each game is played twice: once with each side first.",
    summary="First mover's score",
    bounds=(
        Bound("Moving first is a large advantage: the first mover scores {rate}", most=0.6),
        Bound("Moving first is a large handicap: the first mover scores {rate}", 0.4),
    ),
)
COMEBACKS = Topic(
    "comebacks",
    note="A comeback is a win by the first side to fall behind.",
    summary="Comebacks",
    bounds=(Bound("The first side to fall behind wins only {rate} of games", 0.1, ending=ALL),),
)
FALLS = Topic("falls", "Who falls", "How often each is down or out at the end of a fight.")
CHOICES = Topic("choices", "Choices", "The side's score in the games in which it chose this.")


class Fact(NamedTuple):
    """One observation from a game, which is counted under a topic and a label."""

    topic: Topic
    label: str
    score: float
    """1 for a hit, a half for a draw, 0 for a miss."""
    round: int = 0
    """For a hit under a `timed` topic, the round in which the thing first happened."""
    reason: str = ""
    """For a miss under a `timed` topic, a clause that says why, such as "Warden falls first"."""


class TranscriptEntry(NamedTuple):
    """The opening, a choice, a throw, or the return from a linked scenario."""

    before: Any
    ask: Ask | None
    option: Option | None
    dice: tuple[Die, ...]
    events: tuple[Event, ...]
    after: Any
    goes_on: bool
    """It led to another choice or throw of this activity."""


class Transcript(NamedTuple):
    """One activity from start to end."""

    steps: Sequence[TranscriptEntry]
    outcome: Outcome
    linked: bool
    """It was only a part of another scenario."""

    def score(self, side: Side) -> float:
        """Returns the game's score for the given side, from 0 for a loss to 1 for a win."""
        return self.outcome.score if side == "heroes" else 1 - self.outcome.score

    def comeback(self, side: Side, label: str = ALL) -> Fact:
        """Returns the fact of whether a side that had fallen behind went on to win."""
        return Fact(COMEBACKS, label, self.score(side) > 0.5)


def plain_facts(
    board: Board, played: Transcript, role_name: Callable[[int], str]
) -> Iterator[Fact]:
    """Gives the facts that every activity has: who ended up out, and what each side chose."""
    for card in (card for panel in board.panels for card in panel.cards):
        if card.side:
            name = card.title if card.actor is None else role_name(card.actor)
            yield Fact(FALLS, f"{card.side.title()}: {name}", card.out)
    chosen = {
        (step.ask.side, f"{step.option.verb} {step.option.what}".strip())
        for step in played.steps
        if step.ask and step.option
    }
    for side, choice in sorted(chosen):
        yield Fact(CHOICES, f"{side.title()}: {choice}", played.score(side))
