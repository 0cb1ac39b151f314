"""Any game of a run, played again from its plan: as a replay, or where a debugger can reach it."""

import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from s3tui.arena.games import MOST_DECISIONS, policies_of
from s3tui.arena.plan import Pairing, Plan
from s3tui.arena.pool import WorkerPool
from s3tui.arena.results import UNFINISHED, Batch, Classes
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Outcome
from s3tui.packs.library import Library
from s3tui.packs.reading import read_scenario
from s3tui.play.decision import Policy
from s3tui.play.game import Game
from s3tui.storage.replays import replays_folder, write_replay


def reopen(
    plan: Plan, number: int, library: Library, quiet: bool = False, classes: Classes | None = None
) -> Path:
    """Plays the game with this number again, saves its replay, and returns the path."""
    which, index = _locate(plan, number)
    batch = Batch(which, index, index + 1, MOST_DECISIONS)
    pool = WorkerPool(plan, quiet, classes)
    try:
        (result,) = pool.play(batch)
        choices = result.choices
        if choices is None:
            # A policy took the worker down with it, so stop just short of that decision.
            choices = pool.play(replace(batch, transcribe=result.decisions))[0].choices
    finally:
        pool.close()
    pairing = plan.pairings()[which]
    game = _new_game(plan, pairing, index)
    for choice in [*(choices or ()), None]:
        while game.position.dice:
            game.throw()
        if choice:
            game.choose(*choice)
    heroes, foes = (plan.entrants[seat].name for seat in plan.seats(pairing, index))
    note = "The game was going round in circles." if result.ending == UNFINISHED else ""
    if result.error:
        note = f"{foes if result.points else heroes} forfeited: {result.error}"
    narration = None
    with suppress(BadInput):  # its pack may have gone since
        narration = library.narration(game.scenario)
    path = replays_folder() / f"arena-{plan.seed}-{number}.json"
    write_replay(game, path, heroes=heroes, foes=foes, narration=narration, note=note)
    return path


def play_here(
    plan: Plan, number: int, classes: Mapping[str, Callable[[], Policy]] | None = None
) -> Outcome:
    """Plays the game with this number in this process, with no time limit.

    A policy's error is raised, and not counted as a forfeit.
    """
    which, index = _locate(plan, number)
    pairing = plan.pairings()[which]
    policies = [
        policies_of(plan, seat, (classes or {}).get(plan.entrants[seat].source))
        for seat in plan.seats(pairing, index)
    ]
    game = _new_game(plan, pairing, index)
    # A worker seeds the global generator for policies that use it. Here the caller gets it back.
    callers_state = random.getstate()
    random.seed(game.seed)
    try:
        heroes, foes = (each[pairing.setup]() for each in policies)
        return game.play({"heroes": heroes, "foes": foes})
    finally:
        random.setstate(callers_state)


def _locate(plan: Plan, number: int) -> tuple[int, int]:
    """The index of a numbered game's pairing, and the game's index within that pairing."""
    pairings = plan.pairings()
    if not 1 <= number <= len(pairings) * plan.games:
        raise BadInput(f"no game {number}; this run has games 1 to {len(pairings) * plan.games}")
    return divmod(number - 1, plan.games)


def _new_game(plan: Plan, pairing: Pairing, index: int) -> Game:
    """A pairing's game at its start, with the scenario and seed that the plan gives it."""
    return Game(read_scenario(plan.setups[pairing.setup].data), plan.seed_of(pairing, index))
