"""Puzzles: their positions, and what answers them."""

from collections.abc import Iterator, Sequence

import msgspec

from s3tui.engine.entries import Fault
from s3tui.engine.errors import BadInput
from s3tui.engine.events import ends_turn
from s3tui.engine.stages import Log, Option
from s3tui.engine.text import printable
from s3tui.packs.pack import Pack
from s3tui.packs.puzzle import Puzzle
from s3tui.packs.words import fold, listed, quoted
from s3tui.play.policies import describe
from s3tui.play.position import Graph, Position
from s3tui.storage.stored_game import read_position
from s3tui.systems import open_activity

OR = " or "


def spell_option(option: Option) -> str:
    """Writes an option as a puzzle's answer names it, such as `attack 2` or `go ledge`."""
    parts = (option.verb, option.what, option.target, option.count or None)
    return " ".join(str(part) for part in parts if part not in ("", None))


def opening(puzzle: Puzzle) -> Position:
    """Returns a puzzle's first position. Raises `BadInput` unless the heroes choose there."""
    graph = Graph(open_activity(puzzle.scenario), enforced=True)
    if graph.activity.episodic:
        raise BadInput("a puzzle comes from one fight or chase, not from a story")
    if puzzle.state and puzzle.phase not in graph.stages:
        raise BadInput(f"no phase {quoted(puzzle.phase)}; write {listed(graph.stages)}")
    try:
        if puzzle.state:
            position = read_position(graph, puzzle.phase, msgspec.json.decode(puzzle.state))
            graph.activity.view(position.state, 0)
        else:
            position = graph.start()
    except Exception as error:
        # An author's state runs through the rules, where a wrong value could raise anything.
        cause = printable(str(error)) if isinstance(error, BadInput) else describe(error)
        raise BadInput(f"`state` is no position of `{puzzle.scenario.id}`: {cause}") from error
    if not position.ask or position.ask.side != "heroes":
        raise BadInput("the heroes have nothing to choose here; give another `phase` and `state`")
    return position


def walk(start: Position, answer: Sequence[str]) -> list[tuple[Position, list[Option]]]:
    """Each position along an answer, and the right options there. Raises `BadInput`."""
    steps, position = [], start
    log: Log = []
    for step in answer:
        ask = position.ask
        if not ask or ask.side != "heroes" or ends_turn(log):
            raise BadInput(f"the heroes' say is over before {quoted(step)}; end the line there")
        offered = {fold(spell_option(option)): option for option in ask.options}
        for name in _names(step):
            if name not in offered:
                choices = listed(map(spell_option, ask.options))
                raise BadInput(f"{quoted(step)} is not on offer; write {choices}")
        options = [offered[name] for name in _names(step)]
        steps.append((position, options))
        position = position.after(options[0], log)
    return steps


def _names(step: str) -> list[str]:
    """Splits one step of an answer into the names of the options that it accepts."""
    return [fold(name) for name in " ".join(step.lower().split()).split(OR)]


def right_steps(puzzle: Puzzle, chosen: Sequence[Option]) -> int | None:
    """How many of the choices were right before a wrong one. None if they answer the puzzle."""
    most = 0
    for answer in puzzle.answers:
        pairs = zip(answer, chosen, strict=False)
        right = [*(fold(spell_option(option)) in _names(step) for step, option in pairs), False]
        if right.index(False) == len(answer):
            return None
        most = max(most, right.index(False))
    return most


def faults(pack: Pack) -> Iterator[Fault]:
    """Finds the errors in a pack's puzzles that only show when the rules are run."""
    for puzzle in pack.entries("puzzles"):
        at = ("puzzles", puzzle.id)
        try:
            start = opening(puzzle)
        except BadInput as error:
            yield Fault(at, str(error))
            continue
        for index, answer in enumerate(puzzle.answers):
            try:
                walk(start, answer)
            except BadInput as error:
                yield Fault((*at, "answers", index), str(error))
