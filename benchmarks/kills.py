"""Kills a game that is autosaving, at random moments, and loads what it left.

    python benchmarks/kills.py [--kills 200] [--seed 0]

Each victim continues the save of the one before. A save passes if it holds every decision that
was reported saved and matches the same game played straight through, and if each earlier game
has exactly one record.
"""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest, reopen
from s3tui.storage.slots import autosaves

PACK = Path(__file__).parents[1] / "tests" / "data" / "proving-ground.toml"


def decide(game: Game) -> None:
    """One random decision, and the throws that follow it."""
    if decision := game.decision:
        game.choose(decision.rng.choice(decision.options))
    while game.position.dice:
        game.throw()


def victim() -> None:
    """Plays game after game, and reports each save once it is on the disk."""
    saved = latest() if autosaves() else SavedGame(Game(Library([PACK]).find("mirror"), 0))
    while True:
        ended, game = None, saved.game
        if game.outcome:
            ended, saved = saved, SavedGame(Game(game.scenario, game.seed + 1))
        else:
            decide(game)
        if warning := saved.autosave():
            sys.exit(warning)
        if ended:
            ended.finish()
        print(saved.game.seed, saved.game.decisions, flush=True)


def kill(delay: float) -> tuple[int, int]:
    """The seed and the count of decisions that the victim last reported."""
    with subprocess.Popen([sys.executable, __file__, "--victim"], stdout=subprocess.PIPE) as child:
        assert child.stdout
        lines = child.stdout.readline()
        time.sleep(delay)
        if child.poll() is not None:
            raise RuntimeError("the victim died by itself")
        child.kill()
        lines += child.stdout.read()
    seed, decisions = lines.split(b"\n")[-2].split()
    return int(seed), int(decisions)


def fault(reported: tuple[int, int]) -> str:
    try:
        saved = latest()
    except BadInput as error:
        return str(error)
    game = saved.game
    straight = Game(game.scenario, game.seed)
    while straight.decisions < game.decisions:
        decide(straight)
    if (game.seed, game.decisions) < reported:
        return f"{reported} was saved, but {(game.seed, game.decisions)} came back"
    if [step.events for step in game.history] != [step.events for step in straight.history]:
        return "the history differs from the game played straight through"
    # A kill between two games leaves the ended one too, which a player would close.
    for slot in autosaves()[1:]:
        reopen(slot).finish()
    if sorted(int(record.seed) for record in load_records()) != list(range(game.seed)):
        return "the earlier games are not on record once each"
    return ""


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--victim", action="store_true", help="be the process that is killed")
    args = parser.parse_args()
    if args.victim:
        victim()
    rng, sound = Random(args.seed), 0
    with TemporaryDirectory() as home:
        os.environ["S3TUI_HOME"] = home
        for number in range(args.kills):
            if trouble := fault(kill(rng.uniform(0, 0.05))):
                print(f"kill {number + 1}: {trouble}")
            sound += not trouble
    print(f"{sound} of {args.kills} kills left a sound save")
    return int(sound < args.kills)


if __name__ == "__main__":
    sys.exit(main())
