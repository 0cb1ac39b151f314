"""What an activity tells the balance report about a game. Facts only count: they apply no rule."""

from collections.abc import Iterator, Sequence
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
    """With a blank for the label."""
    least: float = 0
    most: float = 1
    ending: str = ""
    """How the labels end that it is about."""


class Topic(NamedTuple):
    """One subject of the balance report, under which facts are counted."""

    key: str
    """In the JSON document and in stored runs."""
    title: str = ""
    note: str = ""
    summary: str = ""
    """What the headline figure is called, where there is one."""
    parts: bool = False
    """Each label is a share of `ALL`, so a game that does not mention it counts against it."""
    baseline: str = ""
    """How the labels end that are only there to compare others with."""
    bounds: tuple[Bound, ...] = ()


FIRST_MOVE = Topic(
    "first_move",
    summary="First mover's score",
    bounds=(
        Bound("Moving first is a large advantage", most=0.6),
        Bound("Moving first is a large handicap", 0.4),
    ),
)
COMEBACKS = Topic(
    "comebacks",
    "Other comebacks",
    "How often a side wins after being the first to suffer this.",
    summary="Comebacks",
    bounds=(Bound("The first side to fall behind hardly ever wins", 0.1, ending=ALL),),
)
FALLS = Topic("falls", "Who falls", "How often each is down or out at the end of a fight.")
CHOICES = Topic("choices", "Choices", "The side's score in the games in which it chose this.")


class Fact(NamedTuple):
    """One observation from a game, which is counted under a topic and a label."""

    topic: Topic
    label: str
    score: float
    """1 for a hit, a half for a draw, 0 for a miss."""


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


def plain_facts(board: Board, played: Transcript) -> Iterator[Fact]:
    """Gives the facts that every activity has: who ended up out, and what each side chose."""
    for card in (card for panel in board.panels for card in panel.cards):
        if card.side:
            yield Fact(FALLS, f"{card.side.title()}: {card.title}", card.out)
    chosen = {
        (step.ask.side, f"{step.option.verb} {step.option.what}".strip())
        for step in played.steps
        if step.ask and step.option
    }
    for side, choice in sorted(chosen):
        yield Fact(CHOICES, f"{side.title()}: {choice}", played.score(side))
