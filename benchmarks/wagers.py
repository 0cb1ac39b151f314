"""What it costs to take the wager in hand at every throw.

The heroes play each seed twice against `veteran`: as `tactician`, and as a copy of it that always
takes the wager in hand. The last line is the points of score that the copy loses, seed by seed.
"""

from argparse import ArgumentParser, Namespace

from benchmarks.shared.matches import add_luck_flag, add_match_flags, play_match, score_of
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import add_scenario_flags, chosen_scenarios
from s3tui import Decision, Lookahead, Option
from s3tui.play.advice import starting_option


class Heroes:
    """Plays as `tactician`. With `in_hand`, it takes the wager in hand in attack and defence."""

    def __init__(self, in_hand: bool = False) -> None:
        self.in_hand = in_hand
        self.lookahead = Lookahead()

    def choose(self, decision: Decision) -> Option:
        """Returns the wager in hand if that is the habit, and otherwise the best option."""
        if self.in_hand and decision.kind == decision.activity.wager:
            return starting_option(decision.position)
        return self.lookahead.best(decision.position)


def configure(parser: ArgumentParser) -> None:
    """Declares the benchmark's flags."""
    kinds = ["combat", "mounted", "chase"]
    parser.add_argument("--kind", nargs="+", choices=kinds, default=["combat"])
    add_luck_flag(parser)
    add_scenario_flags(parser)
    add_match_flags(parser, games=20)


def run(args: Namespace) -> None:
    """Prints both scores in each scenario, and the points lost over all of them."""
    report = play_match(
        [Heroes, "veteran"],
        chosen_scenarios(args, args.kind),
        args,
        fixed_seats=True,
        adjust_luck=args.adjust_luck,
        sweep={"a.in_hand": [False, True]},
    )
    heading("Heroes' score", "`tactician`", "Wager in hand")
    pairings = report["pairings"]
    for free, bound in zip(pairings[::2], pairings[1::2], strict=True):
        row(f"`{free['scenario']}`", score_of(free), score_of(bound))
    row("All", *map(score_of, report["overall"]))
    (change,) = report["differences"]
    low, high = change["ci95"]
    lost = f"{-100 * change['difference']:.1f} points ({-100 * high:.1f} to {-100 * low:.1f})"
    print(f"\nThe wager in hand loses {lost}, in {change['games']} pairs of games.")
