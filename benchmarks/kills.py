"""Whether a game that is killed while it autosaves loses anything.

Each victim continues the save of the one before. A save passes if it holds every decision that
was reported saved and matches the same game played straight through, and if each earlier game
has exactly one record.
"""

import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from random import Random

from benchmarks.shared.scenarios import (
    PROVING_GROUND,
    ROOT,
)
from s3tui import BadInput
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest, reopen
from s3tui.storage.slots import autosaves


def decide(game: Game) -> None:
    """Makes one random decision, and the throws that follow it."""
    if decision := game.decision:
        game.choose(decision.rng.choice(decision.options))
    while game.position.dice:
        game.throw()


def victim() -> None:
    """Plays game after game, and reports each save once it is on the disk."""
    saved = (
        latest() if autosaves() else SavedGame(Game(Library([PROVING_GROUND]).find("mirror"), 0))
    )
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
    """Starts a victim and kills it. Returns the seed and decisions that it last saved."""
    command = [sys.executable, "-c", "from benchmarks.kills import victim; victim()"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as child:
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
    """Describes what is wrong with the data that a victim left, or returns an empty string."""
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


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)


def run(args: Namespace) -> None:
    rng, sound = Random(args.seed), 0
    for number in range(args.kills):
        if trouble := fault(kill(rng.uniform(0, 0.05))):
            print(f"kill {number + 1}: {trouble}")
        else:
            sound += 1
    print(f"{sound} of {args.kills} kills left a sound save")
    if sound < args.kills:
        raise SystemExit("A kill lost data.")
