"""The heroes' score and the length of each scenario, with one policy on both sides."""

from argparse import ArgumentParser, Namespace

from benchmarks.shared.matches import add_match_flags, overall_score, play_match
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import (
    add_scenario_flags,
    chosen_scenarios,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--policy", default="tactician")
    add_scenario_flags(parser)
    add_match_flags(parser, games=200)


def run(args: Namespace) -> None:
    scenarios = chosen_scenarios(args)
    heading("Scenario", "Kind", "Heroes' score", "Mean rounds", "At the round limit")
    for scenario in scenarios:
        report = play_match([args.policy, args.policy], [scenario], args, fixed_seats=True)
        (pairing,) = report["pairings"]
        rounds, stalled = pairing["mean_rounds"], pairing["endings"].get("round_limit", 0)
        row(f"`{scenario.id}`", scenario.kind, overall_score(report), f"{rounds:.1f}", stalled)
