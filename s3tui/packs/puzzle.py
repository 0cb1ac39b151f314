"""A puzzle as a pack describes it."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta

from s3tui.engine.entries import Entry, Fault, Prose, Scenario

PuzzleDifficulty = Literal["easy", "medium", "hard"]
GRADES: tuple[PuzzleDifficulty, ...] = get_args(PuzzleDifficulty)
Percent = Annotated[int, Meta(ge=0, le=100)]
Answer = Annotated[tuple[str, ...], Meta(min_length=1)]


class Puzzle(Entry, frozen=True, kw_only=True):
    """A decision of the heroes' that has a right answer. Its description sets the scene."""

    scenario: Scenario
    """The fight or chase that it comes from."""
    grade: PuzzleDifficulty = "medium"
    """How hard it is."""
    phase: str = ""
    """Where play stands, with `state`. Without them, the puzzle is the scenario's opening."""
    state: Prose = ""
    """JSON, as a save holds it."""
    answers: Annotated[tuple[Answer, ...], Meta(min_length=1)]
    """The right lines, the best first. Each is a list of choices, such as `"go ledge"` or
    `"coins 1 or coins 2"`. Whatever is chosen after the end of a line is right too."""
    explanation: Prose
    """Why the answer is right. It is shown afterwards."""
    best: Percent | None = None
    """The chance to win after the best line, in percent."""
    plain: Percent | None = None
    """The same after the plain choices."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if only one of `phase` and `state` is given."""
        if bool(self.phase) != bool(self.state):
            yield Fault((), "`phase` and `state` go together")
