"""Decisions a CPU second in the arena's own loop, beside random play of OpenSpiel's backgammon.

Needs the `bench` extra. Start-up is left out on both sides, and chance steps are not counted.
Backgammon is played between the scenarios, so that a busy machine slows both alike.
Exits with 1 if a policy falls short of its aim.
"""

import random
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from time import process_time

import pyspiel
from arena_runs import PROVING_GROUND

from s3tui.arena.games import GameRunner, collect_seldom
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.results import Batch
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library

UNSEEN = Path(__file__).parent / "held-out.toml"
AIMS = {"random": (0.6, 200), "veteran": (0.25, 100), "tactician": (0.03, 10)}
"""The ratio to backgammon, and the games of each skirmish that it is measured over."""
MIRROR_GAMES = 20_000


def backgammon(games: int) -> int:
    """The decisions made."""
    game, rng, decisions = pyspiel.load_game("backgammon"), random.Random(1), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def rates(policy: str, scenarios: Sequence[Scenario], games: int) -> tuple[float, float]:
    """The arena's, and backgammon's."""
    ours = theirs = 0
    our_time = their_time = 0.0
    for scenario in scenarios:
        plan = Plan(entrants=entrants([policy] * 2), setups=setups([scenario]), games=games, seed=1)
        runner = GameRunner(plan, [0.0] * 4)
        began = process_time()
        ours += sum(result.decisions for result in runner.play(Batch(0, 0, games)))
        ended = process_time()
        theirs += backgammon(300 // len(scenarios))
        our_time, their_time = our_time + ended - began, their_time + process_time() - ended
    return ours / our_time, theirs / their_time


def report(name: str, ours: float, theirs: float) -> float:
    print(
        f"{name:34}{ours:>9,.0f}/s, {ours / theirs:.3f} of backgammon's {theirs:,.0f}", flush=True
    )
    return ours / theirs


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pack", type=Path, default=UNSEEN, help="whose skirmishes are played")
    parser.add_argument("--scale", type=float, default=1, help="of the number of games")
    args = parser.parse_args()
    shipped = {scenario.pack for scenario in Library().scenarios}
    fights = [s for s in Library([args.pack]).scenarios if s.pack not in shipped]
    mirror = Library([PROVING_GROUND]).find("mirror")
    collect_seldom()
    missed = False
    for policy, (aim, games) in AIMS.items():
        games = max(1, round(games * args.scale))
        missed |= report(f"{policy}, {games} games each", *rates(policy, fights, games)) < aim
    games = max(1, round(MIRROR_GAMES * args.scale))
    report(f"mirror duel, steady, {games:,} games", *rates("steady", [mirror], games))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
