"""One policy's score against others, with seats swapped.

By default it plays the held-out skirmishes, on which no policy may be tuned. `--less-luck` also
gives the score with each throw's luck taken out, which narrows the interval and adds no bias.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.shared.intervals import percent
from benchmarks.shared.luck import play_pairs, score_cells
from benchmarks.shared.matches import add_match_flags, overall_score, play_match
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import (
    HELD_OUT,
    add_scenario_flags,
    chosen_scenarios,
    pick,
)
from s3tui import BadInput
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--policy", default="master")
    parser.add_argument("--against", nargs="+", default=["adept", "tactician"], metavar="POLICY")
    parser.add_argument("--less-luck", action="store_true", help="needs four games or more")
    parser.add_argument(
        "--companions", action="store_true", help="play the companion systems, not a pack"
    )
    add_scenario_flags(parser, HELD_OUT)
    add_match_flags(parser, games=24)


def in_arena(opponent: str, scenarios: Sequence[Scenario], args: Namespace) -> None:
    """Prints the arena's score against one opponent, for each scenario and in all."""
    report = play_match([args.policy, opponent], scenarios, args)
    heading(f"`{args.policy}` against `{opponent}`", "Score")
    for pairing in report["pairings"]:
        row(f"`{pairing['scenario']}`", percent(pairing["score"], pairing["ci95"]))
    row(f"All {report['overall'][0]['games']} games", overall_score(report))


def less_luck(opponent: str, scenarios: Sequence[Scenario], args: Namespace) -> None:
    """Prints the score against one opponent, both as played and with the luck taken out."""
    if args.games < 4:
        raise BadInput("--less-luck needs four games or more for its interval")
    seeds = range(args.seed, args.seed + args.games // 2)
    play = partial(play_pairs, args.policy, opponent, seeds)
    heading(f"`{args.policy}` against `{opponent}`", "As played", "Less luck")
    results = []
    with ProcessPoolExecutor(args.jobs) as pool:
        for scenario, pairs in zip(scenarios, pool.map(play, scenarios), strict=True):
            row(f"`{scenario.id}`", *score_cells([pairs]))
            results.append(pairs)
    row(f"All {2 * len(seeds) * len(scenarios)} games", *score_cells(results))


def run(args: Namespace) -> None:
    if args.companions:
        companions = {s.id: s for s in Library().scenarios if s.system != "s3"}
        scenarios = pick(companions, args.scenario)
    else:
        scenarios = chosen_scenarios(args, ["combat"])
    measure = less_luck if args.less_luck else in_arena
    for opponent in args.against:
        measure(opponent, scenarios, args)
