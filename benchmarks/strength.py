"""One policy's score against others, with seats swapped.

By default it plays the fresh skirmishes, on which no policy may be tuned. `--adjust-luck` also
gives the score with each throw's luck taken out, which narrows the interval and adds no bias.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from benchmarks.shared.intervals import percent
from benchmarks.shared.matches import Report, add_luck_flag, add_match_flags, play_match, score_of
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import (
    FRESH,
    add_scenario_flags,
    chosen_scenarios,
    pick,
)
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--policy", default="master")
    parser.add_argument("--against", nargs="+", default=["adept", "tactician"], metavar="POLICY")
    add_luck_flag(parser)
    parser.add_argument(
        "--companions", action="store_true", help="play the companion systems, not a pack"
    )
    add_scenario_flags(parser, FRESH)
    add_match_flags(parser, games=24)


def measure(opponent: str, scenarios: Sequence[Scenario], args: Namespace) -> None:
    """Prints the arena's score against one opponent, for each scenario and in all."""
    report = play_match([args.policy, opponent], scenarios, args, adjust_luck=args.adjust_luck)

    def print_row(name: str, entry: Report) -> None:
        adjusted = [score_of(entry)] if args.adjust_luck else []
        row(name, percent(entry["score"], entry["ci95"]), *adjusted)

    columns = ["As played", "Adjusted for luck"] if args.adjust_luck else ["Score"]
    heading(f"`{args.policy}` against `{opponent}`", *columns)
    for pairing in report["pairings"]:
        print_row(f"`{pairing['scenario']}`", pairing)
    (overall,) = report["overall"]
    print_row(f"All {overall['games']} games", overall)


def run(args: Namespace) -> None:
    if args.companions:
        companions = {s.id: s for s in Library().scenarios if s.system != "s3"}
        scenarios = pick(companions, args.scenario)
    else:
        scenarios = chosen_scenarios(args, ["combat"])
    for opponent in args.against:
        measure(opponent, scenarios, args)
