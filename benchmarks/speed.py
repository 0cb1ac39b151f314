"""Decisions a second on one core: the arena against random play of two OpenSpiel games.

Needs the `bench` extra. Start-up is left out on both sides, and chance steps are not counted.
Exits with 1 if the `steady` mirror duel is slower than either of OpenSpiel's games.
"""

import os
import random
import sys
from argparse import ArgumentParser
from time import perf_counter

import open_spiel.python.games  # noqa: F401  (registers the Python games)
import pyspiel
from arena_runs import PROVING_GROUND, arena

from s3tui.arena.games import GameRunner
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.results import Batch
from s3tui.packs.library import Library


def open_spiel_rate(name: str, seconds: float) -> float:
    game, rng = pyspiel.load_game(name), random.Random(1)
    decisions, began = 0, perf_counter()
    while perf_counter() - began < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions / (perf_counter() - began)


def arena_rate(policy: str, scenario: str, games: int) -> float:
    run = arena(policy, policy, "--scenario", scenario, "--games", max(2, games), "--jobs", 1)
    return float(run["decisions"] / run["seconds"])


def forgetful_rate(games: int) -> float:
    """The arena's own loop with the graph's memory off, so that every step runs the rules."""
    mirror = setups([Library([PROVING_GROUND]).find("mirror")])
    plan = Plan(entrants=entrants(["steady", "steady"]), setups=mirror, games=games, seed=1)
    runner = GameRunner(plan, [0.0] * 4, memory=0)
    began = perf_counter()
    results = runner.play(Batch(0, 0, games))
    return sum(result.decisions for result in results) / (perf_counter() - began)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help="of the mirror duel")
    parser.add_argument("--seconds", type=float, default=4, help="for each OpenSpiel game")
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        # The arena's parent and worker inherit this, so they share the one core.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    games = args.games
    dominoes = open_spiel_rate("python_block_dominoes", args.seconds)
    backgammon = open_spiel_rate("backgammon", args.seconds)
    mirror = arena_rate("steady", "mirror", games)
    rates = {
        "OpenSpiel python_block_dominoes": dominoes,
        "OpenSpiel backgammon (C++)": backgammon,
        f"mirror, steady, {games:,} games": mirror,
        f"mirror, steady, {games // 20:,} games": arena_rate("steady", "mirror", games // 20),
        f"mirror, random, {games:,} games": arena_rate("random", "mirror", games),
        "mirror, steady, memory off": forgetful_rate(games // 10),
        "clay-army, steady": arena_rate("steady", "core/clay-army", games // 100),
        "clay-army, random": arena_rate("random", "core/clay-army", games // 100),
    }
    for name, rate in rates.items():
        print(f"{name:34}{rate:>10,.0f} decisions/s{rate / backgammon:>7.2f} x backgammon")
    return int(mirror < max(dominoes, backgammon))


if __name__ == "__main__":
    sys.exit(main())
