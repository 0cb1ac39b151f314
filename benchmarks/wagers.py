"""What it costs to take the wager in hand at every throw.

The heroes play each seed twice against `veteran`: as `tactician`, and as a copy of it that always
takes the wager in hand. The figures are the points of score that the copy loses.
"""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from s3tui_ai.guides import guide_for
from s3tui_ai.study.studied import StudiedSearch

from benchmarks.shared.luck import Scores, game, score_cells
from benchmarks.shared.matches import add_match_flags
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import add_scenario_flags, chosen_scenarios
from s3tui import BadInput, Decision, Lookahead, Option
from s3tui.engine.entries import Scenario
from s3tui.play.advice import starting_option
from s3tui.play.position import Graph
from s3tui.systems import open_activity


class InHand:
    """Plays as `tactician`, except that it takes the wager in hand in attack and defence alike."""

    def __init__(self) -> None:
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        """Returns the wager in hand, or the best option of any other decision."""
        if decision.kind == decision.activity.wager:
            return starting_option(decision.position)
        return self.lookahead.best(decision.position)


def losses(seeds: range, less_luck: bool, scenario: Scenario) -> list[Scores]:
    """Returns the score that the habit loses on each seed, as played and less luck."""
    activity = open_activity(scenario)
    guide = guide_for(activity)
    assert guide
    judge = StudiedSearch(activity, guide, 3) if less_luck else None
    graph, found = Graph(activity), []
    for seed in seeds:
        free, bound = (
            game(graph, judge, heroes, "veteran", f"{seed} {scenario.id}")
            for heroes in ("tactician", InHand)
        )
        found.append((free[0] - bound[0], free[1] - bound[1]))
    return found


def configure(parser: ArgumentParser) -> None:
    """Declares the benchmark's flags."""
    kinds = ["combat", "mounted", "chase"]
    parser.add_argument("--kind", nargs="+", choices=kinds, default=["combat"])
    parser.add_argument("--less-luck", action="store_true", help="takes several times as long")
    add_scenario_flags(parser)
    add_match_flags(parser, games=20)


def run(args: Namespace) -> None:
    """Prints the points lost in each scenario, and over all of them."""
    if args.games < 2:
        raise BadInput("an interval needs two games or more")
    scenarios = chosen_scenarios(args, args.kind)
    play = partial(losses, range(args.seed, args.seed + args.games), args.less_luck)
    columns = 2 if args.less_luck else 1
    heading("Lost by the wager in hand", *("As played", "Less luck")[:columns])
    results = []
    with ProcessPoolExecutor(args.jobs) as pool:
        for scenario, pairs in zip(scenarios, pool.map(play, scenarios), strict=True):
            row(f"`{scenario.id}`", *score_cells([pairs])[:columns])
            results.append(pairs)
    row(f"All {args.games * len(scenarios)} pairs", *score_cells(results)[:columns])
