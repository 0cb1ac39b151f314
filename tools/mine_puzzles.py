"""Finds puzzles in self-play, and checks a pack's puzzles. The solver settles every figure.

python -m tools.mine_puzzles mine drafts.toml SCENARIO... [--pack PATH] [--games N]
python -m tools.mine_puzzles check PACK [--pack PATH]
"""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

from s3tui.analysis.solver import Solver, TooLarge
from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Option
from s3tui.modes.puzzles import OR, opening, spell_option
from s3tui.packs.library import Library
from s3tui.packs.puzzle import Puzzle, PuzzleDifficulty
from s3tui.packs.writing import write_pack
from s3tui.play.forecast import Chooser, recommended_option
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Position
from s3tui.play.replies import Replies
from s3tui.play.turns import take_option

MOST_RIGHT_LOSS = 0.03
"""A line that gives up no more than this is right."""
LEAST_WRONG_LOSS = 0.06
"""Any other must give up this much, or the position is unclear. Only coins may fall between."""
LEAST_DEFAULT_LOSS = 0.10
"""The least chance to win that the default choices must give up."""
LEAST_BEST_VALUE = 0.2
"""The least chance to win that the best line must have."""
MOST_LINES = 3
WORK = 25_000
"""The most work that the solver may do to answer one question."""
EXPLORATION_RATE = 0.15
"""How often self-play chooses at random, to reach more positions."""

Line = tuple[tuple[Option, ...], ...]
"""The right options at each step, the best first. Only the last step has more than one."""


class Unclear(Exception):
    """A position does not make a puzzle. The message says why."""


class Solution(NamedTuple):
    """A puzzle's right lines, and the chance to win after the best and the default ones."""

    lines: list[Line]
    best: float
    plain: float
    idea: frozenset[tuple[str, str]]
    """Where the best line parts from the plain choice."""

    @property
    def answers(self) -> tuple[tuple[str, ...], ...]:
        """The right lines, spelled as a pack writes them."""
        return tuple(
            tuple(OR.join(map(spell_option, step)) for step in line) for line in self.lines
        )


def solution(position: Position, solver: Solver) -> Solution:
    """Solves a position as a puzzle. Raises `Unclear` if it does not make one."""
    best, plain = solver.value(position), _line_value(position, recommended_option, solver)
    if best < LEAST_BEST_VALUE or best - plain < LEAST_DEFAULT_LOSS:
        raise Unclear(f"the best line wins {best:.0%} and the plain one {plain:.0%}")
    lines = _right_lines(position, best, solver)
    if len(lines) > MOST_LINES:
        raise Unclear(f"{len(lines)} lines are right")
    idea = set()
    for step in lines[0]:
        if recommended_option(position) not in step:
            idea.add((step[0].verb, step[0].what))
        position = position.after(step[0])
    return Solution(lines, best, plain, frozenset(idea))


def _step(position: Position, option: Option) -> tuple[Position, bool]:
    """Where a choice leads, and whether the line goes on there."""
    step = take_option(position, option)
    return step.position, bool(step.ask and step.ask.side == "heroes")


def _line_value(position: Position, choose: Chooser, solver: Solver) -> float:
    """The heroes' chance to win if `choose` plays out this turn, and play is then perfect."""
    going = True
    while going:
        position, going = _step(position, choose(position) or recommended_option(position))
    return solver.value(position)


def _right_lines(position: Position, best: float, solver: Solver) -> list[Line]:
    """The lines that come close enough to the value `best`, the best first.

    One empty line means that any choice is right. Raises `Unclear` if a line is borderline.
    """
    assert position.ask
    scores = solver.scores(position)
    losses = {o: round(best - score, 6) for o, score in scores.items()}
    wager = position.ask.kind == position.activity.wager
    if not wager and any(MOST_RIGHT_LOSS < loss < LEAST_WRONG_LOSS for loss in losses.values()):
        raise Unclear("another line comes close")
    lines: list[Line] = []
    last: list[Option] = []
    for option in sorted(losses, key=losses.__getitem__):
        if losses[option] <= MOST_RIGHT_LOSS or (wager and losses[option] < LEAST_WRONG_LOSS):
            after, going = _step(position, option)
            rests = _right_lines(after, best, solver) if going else [()]
            if rests == [()]:
                last.append(option)
            else:
                lines += [((option,), *rest) for rest in rests]
    if len(last) == len(losses):
        return [()]
    if last:
        lines.append((tuple(last),))
    return sorted(lines, key=lambda line: losses[line[0][0]])


def grade_of(position: Position, best: float, solver: Solver) -> PuzzleDifficulty:
    """A puzzle's grade: easy if `veteran` solves it, medium if `tactician` does, or hard."""
    finders: dict[PuzzleDifficulty, str] = {"easy": "veteran", "medium": "tactician"}
    for grade, name in finders.items():
        if best - _line_value(position, Replies(load_policy(name)), solver) < LEAST_WRONG_LOSS:
            return grade
    return "hard"


def self_play(scenario: Scenario, seed: int) -> list[Position]:
    """Plays a game, and returns the positions at which the heroes began a line."""
    game, policy, rng = Game(scenario, seed), load_policy("veteran")(), Random(seed)
    starts, going = [], False
    while not game.outcome and not game.waiting:
        if decision := game.decision:
            if decision.side == "heroes" and not going:
                starts.append(game.position)
            explores = rng.random() < EXPLORATION_RATE
            option = rng.choice(decision.options) if explores else policy.choose(decision)
            going = decision.side == "heroes" and _step(game.position, option)[1]
            game.choose(option)
        else:
            game.throw()
    return starts


def mine(scenario: Scenario, games: int) -> Iterator[Puzzle]:
    """Yields draft puzzles from self-play, one for each idea and grade.

    Each is the position in which the default choices give up the most.
    """
    solver = Solver(Game(scenario, 0).position.activity, WORK)
    found: dict[object, tuple[Position, Solution, PuzzleDifficulty]] = {}
    seen, refusals = set(), 0
    for seed in range(games):
        # From the end, since what is solved there makes earlier positions cheaper.
        for position in reversed(self_play(scenario, seed)):
            if (position.phase, position.state) in seen:
                continue
            seen.add((position.phase, position.state))
            try:
                new = solution(position, solver)
                grade = grade_of(position, new.best, solver)
            except Unclear:
                continue
            except TooLarge:
                refusals += 1
                break
            old = found.get((new.idea, grade), (position, new, grade))[1]
            if new.best - new.plain >= old.best - old.plain:
                found[new.idea, grade] = position, new, grade
        if refusals > 2:
            break
    for number, (position, solved, grade) in enumerate(found.values(), 1):
        yield Puzzle(
            id=f"{scenario.id}-{number}",
            name=f"{scenario.name} {number}",
            scenario=scenario,
            grade=grade,
            phase=position.phase,
            state=msgspec.json.encode(position.state).decode(),
            answers=solved.answers,
            explanation="To be written.",
            best=round(100 * solved.best),
            plain=round(100 * solved.plain),
        )


def disagreement(puzzle: Puzzle) -> str:
    """How the solver differs from what the puzzle says, if it does."""
    position = opening(puzzle)
    try:
        solved = solution(position, Solver(position.activity, 20 * WORK))
    except Unclear as why:
        return str(why)
    except TooLarge:
        return "it is too large to solve"
    found = (solved.answers, round(100 * solved.best), round(100 * solved.plain))
    if found == (puzzle.answers, puzzle.best, puzzle.plain):
        return ""
    return "answers = {}, best = {}, plain = {}".format(*found)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("mine", "check"))
    parser.add_argument("target", help="the pack file to write, or the ID of the pack to check")
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--pack", action="append", type=Path, default=[])
    parser.add_argument("--games", type=int, default=30)
    args = parser.parse_args()
    library = Library(args.pack)
    if args.action == "check":
        puzzles = library.pack(args.target).entries("puzzles")
        wrong = [f"{puzzle.id}: {why}" for puzzle in puzzles if (why := disagreement(puzzle))]
        print(*wrong, f"{len(puzzles) - len(wrong)} of {len(puzzles)} confirmed", sep="\n")
        return bool(wrong)
    drafts: list[Puzzle] = []
    for scenario in map(library.find, args.scenarios):
        drafts += mine(scenario, args.games)
        Path(args.target).write_bytes(write_pack("drafts", "Drafts", drafts, scenario.system))
        print(f"{scenario.id}: {len(drafts)} so far", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
