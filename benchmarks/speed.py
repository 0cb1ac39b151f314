"""Decisions a CPU second in the arena's loop, beside random play of OpenSpiel's backgammon.

Start-up is left out on both sides, and chance steps are not counted. Backgammon is played between
the scenarios, so that a busy machine slows both alike. It needs the `bench` extra, and is played
only with `--backgammon`.
"""

import random
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

import s3tui
from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch
from benchmarks.shared.scenarios import (
    HELD_OUT,
    PROVING_GROUND,
    add_scenario_flags,
    chosen_scenarios,
)
from s3tui.arena.games import GameRunner, collect_seldom
from s3tui.arena.heartbeat import SLOTS
from s3tui.arena.plan import Plan, entrants, setups
from s3tui.arena.results import Batch
from s3tui.engine.entries import Scenario

GAMES = {"random": 200, "veteran": 100, "tactician": 10}
"""The games of each skirmish that each policy plays."""
MIRROR_GAMES = 20_000
BACKGAMMON_GAMES = 300


def backgammon(games: int) -> int:
    """Plays games of backgammon at random, and returns the number of decisions made."""
    import pyspiel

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


def measure(
    name: str, policy: str, scenarios: Sequence[Scenario], games: int, args: Namespace
) -> None:
    """Plays the scenarios with one policy on both sides, and prints their row."""
    games = max(1, round(games * args.scale))
    ours = theirs = 0
    our_time = their_time = 0.0
    for scenario in scenarios:
        plan = Plan(entrants=entrants([policy] * 2), setups=setups([scenario]), games=games, seed=1)
        runner, watch = GameRunner(plan, [0.0] * SLOTS), Stopwatch()
        ours += sum(result.decisions for result in runner.play(Batch(0, 0, games)))
        our_time += watch.seconds
        if args.backgammon:
            watch = Stopwatch()
            theirs += backgammon(max(1, BACKGAMMON_GAMES // len(scenarios)))
            their_time += watch.seconds
    rate = ours / our_time
    ratio = f"{rate / (theirs / their_time):.3f}" if args.backgammon else ""
    row(name, f"`{policy}`", f"{games:,}", f"{rate:,.0f}", ratio)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--backgammon", action="store_true", help="also give the ratio to it")
    add_scenario_flags(parser, HELD_OUT)


def run(args: Namespace) -> None:
    fights = chosen_scenarios(args, ["combat"])
    mirror = s3tui.load("mirror", [PROVING_GROUND])
    collect_seldom()
    heading("Played", "Policy", "Games of each", "Decisions a second", "Ratio to backgammon")
    for policy, games in GAMES.items():
        measure("Skirmishes", policy, fights, games, args)
    measure("The mirror duel", "steady", [mirror], MIRROR_GAMES, args)
