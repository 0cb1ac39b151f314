"""Turning the costliest errors of a player's game into puzzles, once they are confirmed."""

from collections.abc import Callable, Generator, Iterator

import msgspec

import s3tui
from s3tui.analysis.judge import Judge, coach_judges
from s3tui.analysis.review import NotableChoice, Review
from s3tui.analysis.solver import Solver
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Option
from s3tui.engine.text import counted
from s3tui.modes.puzzles import OR, opening, spell_option, walk
from s3tui.packs.puzzle import Puzzle
from s3tui.play.position import Position
from s3tui.storage.mistakes import keep_mistake, load_mistakes, remove_mistake
from s3tui.storage.saves import SavedGame

LEAST_COST = 0.06
"""The least chance to win that a mistake must give up, at the first look and at the second."""
MOST_RIGHT_LOSS = 0.03
"""An answer that gives up no more than this is right."""
MOST_PER_REVIEW = 2
SECOND_LOOK_EFFORT = 100
_MOST_OPTIONS = 16
"""The most options that a decision may have if each must be estimated."""


def yields_mistakes(saved: SavedGame) -> bool:
    """Whether a game's errors can become puzzles, which are the heroes' and the player's own.

    The early choices of a practice game may be somebody else's.
    """
    if saved.practice or saved.game.rulings:
        return False
    return saved.side == "heroes" and not saved.seats.two_people


def collect_mistakes(review: Review) -> Iterator[bool]:
    """Stores the confirmed mistakes of a finished review of the heroes. Raises `BadInput`.

    It yields True for each new one, and False between slow steps, so that it can be stopped.
    """
    judges = coach_judges()
    for slip in review.slips[:MOST_PER_REVIEW]:
        entry = review.entries[slip.index]
        position, chosen = entry.before, entry.option
        assert position and chosen
        if -slip.change < LEAST_COST:
            return
        judge = judges(position)
        losses = yield from _confirmed_losses(position, chosen, judge)
        if losses:
            puzzle = _as_puzzle(position, slip, losses, judge)
            yield keep_mistake(puzzle, -slip.points)


def playable_mistakes(warn: Callable[[str], object]) -> dict[str, Puzzle]:
    """Returns the stored mistakes by ID, and deletes any whose answer today's rules refuse."""
    playable = {}
    for key, puzzle in load_mistakes(warn).items():
        try:
            walk(opening(puzzle), puzzle.answers[0])
        except BadInput:
            remove_mistake(key)
            warn(f"Your mistake “{puzzle.name}” no longer fits the rules, and has been removed.")
        else:
            playable[key] = puzzle
    return playable


def _confirmed_losses(
    position: Position, chosen: Option, judge: Judge
) -> Generator[bool, None, dict[Option, float] | None]:
    """Returns what each option gives up, or None unless `chosen` proves to be a costly mistake."""
    assert position.ask
    scores = judge.scores(position, chosen)
    losses = _losses(scores)
    if losses[chosen] < LEAST_COST:
        return None
    if isinstance(judge, Solver):
        return losses
    if len(position.ask.options) > _MOST_OPTIONS:
        return None
    deeper, values = s3tui.Lookahead(SECOND_LOOK_EFFORT), []
    for option in (min(losses, key=losses.__getitem__), chosen):
        yield False
        after = position.after(option)
        values.append(after.outcome.score if after.outcome else deeper.value(after))
    if values[0] - values[1] < LEAST_COST:
        return None
    # An answer must not be called wrong only because the judge passed it over.
    for option in position.ask.options:
        if option not in losses:
            yield False
            losses[option] = _losses(judge.scores(position, option))[option]
    return losses


def _losses(scores: dict[Option, float]) -> dict[Option, float]:
    """Returns how far each of the heroes' options falls short of the best."""
    best = max(scores.values())
    return {option: best - score for option, score in scores.items()}


def _as_puzzle(
    position: Position, slip: NotableChoice, losses: dict[Option, float], judge: Judge
) -> Puzzle:
    """Returns the puzzle that asks the decision of an error again."""
    right = [option for option in losses if losses[option] <= MOST_RIGHT_LOSS]
    right.sort(key=losses.__getitem__)
    exact, cost = isinstance(judge, Solver), counted(-slip.points, "point")
    played = f"In your game you chose “{slip.briefs[0]}”, which cost"
    if exact:
        explanation = f"{played} {cost}."
    else:
        explanation = f"{played} about {cost}. That is an estimate, which a deeper look bore out."
    return Puzzle(
        id="mistake",
        name=f"{cost} lost in round {slip.round}" if slip.round else f"{cost} lost",
        description="A choice that went wrong in one of your games.",
        scenario=position.activity.scenario,
        phase=position.phase,
        state=msgspec.json.encode(position.state).decode(),
        answers=((OR.join(map(spell_option, right)),),),
        explanation=explanation,
        best=round(100 * judge.value(position)) if exact else None,
    )
