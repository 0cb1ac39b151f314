"""Any game of a run as a replay. A run keeps no games: the plan lets one be played again."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from s3tui.arena.games import MOST_DECISIONS
from s3tui.arena.plan import Plan
from s3tui.arena.pool import WorkerPool
from s3tui.arena.results import UNFINISHED, Batch
from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.packs.reading import read_scenario
from s3tui.play.game import Game
from s3tui.storage.replays import replays_folder, write_replay


def reopen(plan: Plan, number: int, library: Library, quiet: bool = False) -> Path:
    """Writes the replay of the game with this number, and says where."""
    pairings = plan.pairings()
    if not 1 <= number <= len(pairings) * plan.games:
        raise BadInput(f"no game {number}; this run has games 1 to {len(pairings) * plan.games}")
    which, index = divmod(number - 1, plan.games)
    batch = Batch(which, index, index + 1, MOST_DECISIONS)
    pool = WorkerPool(plan, quiet)
    try:
        (result,) = pool.play(batch)
        choices = result.choices
        if choices is None:
            # A policy took the worker down with it, so stop just short of that decision.
            choices = pool.play(replace(batch, transcribe=result.decisions))[0].choices
    finally:
        pool.close()
    pairing = pairings[which]
    game = Game(read_scenario(plan.setups[pairing.setup].data), plan.seed_of(pairing, index))
    for option in [*(choices or ()), None]:
        while game.position.dice:
            game.throw()
        if option:
            game.choose(option)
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
