"""Listing, judging and explaining puzzles, for the app and for plain play."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from s3tui.engine.errors import BadInput
from s3tui.engine.events import ends_turn
from s3tui.engine.text import counted
from s3tui.modes import puzzles
from s3tui.modes.mistakes import playable_mistakes
from s3tui.packs.library import Library
from s3tui.packs.puzzle import GRADES, Puzzle
from s3tui.play.game import Game, HistoryEntry
from s3tui.play.labels import brief
from s3tui.play.position import Position
from s3tui.play.seeds import fresh_seed
from s3tui.storage import mistakes as stored_mistakes
from s3tui.storage.progress import puzzle_results, settle_puzzle
from s3tui.storage.saves import SavedGame

OPPONENT = "master"
TASK = "Find the best line."
Warn = Callable[[str], object]


class ListedPuzzle(NamedTuple):
    """A puzzle, with the key under which its result is stored."""

    key: str
    """As `pack/id`. One of the player's own mistakes has its stored ID, which has no slash."""
    puzzle: Puzzle

    @property
    def own(self) -> bool:
        """Whether it is one of the player's own mistakes."""
        return "/" not in self.key

    @property
    def group(self) -> str:
        """The heading that it is listed under, in lower case."""
        return "your mistakes" if self.own else self.puzzle.grade


class Judgement(NamedTuple):
    """What a player's finished line comes to."""

    line: str
    """The player's choices in brief."""
    mistake: str
    """How far a wrong line was right. Empty if the line answers the puzzle."""


def listed_puzzles(library: Library, warn: Warn = lambda _: None) -> list[ListedPuzzle]:
    """The player's own mistakes, the costliest first, and then every pack's puzzles by grade."""
    try:
        own = [ListedPuzzle(*kept) for kept in playable_mistakes(warn).items()]
    except BadInput:  # `stored_results` gives the warning
        own = []
    found = [
        ListedPuzzle(f"{pack.id}/{puzzle.id}", puzzle)
        for pack in library.packs
        for puzzle in pack.entries("puzzles")
    ]
    return own + sorted(found, key=lambda listed: GRADES.index(listed.puzzle.grade))


def stored_results(warn: Warn) -> dict[str, bool]:
    """Whether each puzzle that was tried is solved. Empty, with a warning, if that is unknown."""
    try:
        return puzzle_results() | stored_mistakes.mistake_results()
    except BadInput as error:
        warn(str(error))
        return {}


def tally(found: Sequence[ListedPuzzle], results: Mapping[str, bool]) -> str:
    """How many of the packs' puzzles are solved, and how many of the player's own mistakes."""

    def solved(own: bool) -> str:
        keys = [listed.key for listed in found if listed.own == own]
        return f"{sum(results.get(key, False) for key in keys)} of {len(keys)}"

    if any(listed.own for listed in found):
        return f"{solved(own=False)} solved, and {solved(own=True)} of yours"
    return f"{solved(own=False)} solved"


def store_result(listed: ListedPuzzle, solved: bool, warn: Warn) -> bool:
    """Stores how the puzzle went, and says whether it counts as solved."""
    try:
        settle = stored_mistakes.settle_mistake if listed.own else settle_puzzle
        return settle(listed.key, solved)
    except BadInput as error:
        warn(f"This result was not kept: {error}.")
        return solved


def puzzle_game(library: Library, puzzle: Puzzle) -> SavedGame:
    """A practice game at the puzzle's position. Raises `BadInput` if it does not fit the rules."""
    scenario, start = puzzle.scenario, puzzles.opening(puzzle)
    game = Game.following(scenario, fresh_seed(), [HistoryEntry(None, None, (), start)])
    return SavedGame(game, OPPONENT, narration=library.narration(scenario), practice=True)


def heroes_decide(position: Position) -> bool:
    """Whether the position is one of the heroes' decisions, which a puzzle leaves to the player."""
    return bool(position.ask and position.ask.side == "heroes")


def judge(puzzle: Puzzle, game: Game) -> Judgement | None:
    """Judges the choices made in a `puzzle_game`. None while they are right but not complete."""
    entries = game.history[1:]
    chosen = [entry.option for entry in entries if entry.option]
    right = puzzles.right_steps(puzzle, chosen)
    if right is None:
        return Judgement(_in_brief(entries), "")
    if right == len(chosen) and heroes_decide(game.position) and not ends_turn(entries[-1].events):
        return None
    mistake = "There is a better first step."
    if right_part := _in_brief(entries[:right]):
        mistake = f"“{right_part}” is right, and what follows is not."
    return Judgement(_in_brief(entries), mistake)


def answer_paragraphs(puzzle: Puzzle) -> list[str]:
    """The best line, the author's explanation, and the chances to win, where there are any."""
    figures = []
    if puzzle.best is not None:
        figures.append(f"Chance to win {puzzle.best}%.")
    if puzzle.plain is not None:
        figures.append(f"With the plain choices, {puzzle.plain}%.")
    if others := len(puzzle.answers) - 1:
        figures.append(f"{counted(others, 'other line')} would also do.")
    paragraphs = (" · ".join(_answer_steps(puzzle)), puzzle.explanation, " ".join(figures))
    return [paragraph for paragraph in paragraphs if paragraph]


def _answer_steps(puzzle: Puzzle) -> Iterator[str]:
    """Yields each step of the puzzle's first answer in words, with the alternatives to it."""
    steps = puzzles.walk(puzzles.opening(puzzle), puzzle.answers[0])
    for position, options in steps:
        if options[0].verb not in position.activity.presenter.implied_verbs or len(steps) == 1:
            best, *others = (brief(position, option) for option in options)
            many = f"{best} (or {len(others)} others nearly as good)"
            yield many if others[1:] else " or ".join([best, *others])


def _in_brief(entries: Sequence[HistoryEntry]) -> str:
    """Returns the choices made in these entries as one line, with dots between them."""
    return " · ".join(brief(e.before, e.option) for e in entries if e.before and e.option)
