"""How true the coach's opening chances are.

Each skirmish's opening chance is compared with the heroes' score when one policy plays both sides,
adjusted for luck. The evaluator's own estimate shows what the coach's calibration adds.
"""

from argparse import ArgumentParser, Namespace
from math import hypot, pi, sqrt
from statistics import fmean
from typing import NamedTuple

import s3tui
from benchmarks.shared.intervals import Z95, mean_text, percent
from benchmarks.shared.matches import add_match_flags, play_match
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import FRESH, add_scenario_flags, chosen_scenarios
from s3tui.analysis.judge import coach_judges, margin_of
from s3tui.engine.entries import Scenario
from s3tui.play.position import Graph
from s3tui.systems import open_activity


class Opening(NamedTuple):
    """How far the estimates of one skirmish's opening were from the games played."""

    coach_error: float
    evaluator_error: float
    sampling_error: float
    """The error that a perfect estimate would show on average, with so few games."""
    within_margin: bool


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--policy", default="tactician", help="on both sides")
    add_match_flags(parser, games=150)
    add_scenario_flags(parser, FRESH)


def measure(scenario: Scenario, played: float, interval: list[float]) -> Opening:
    """Compares one skirmish's opening with its games, and prints its row."""
    start = Graph(open_activity(scenario)).start()
    judge = coach_judges()(start)
    chance, estimate = judge.value(start), s3tui.estimate(start)
    margin, error = margin_of(judge, chance), (interval[1] - interval[0]) / (2 * Z95)
    coach = f"{chance:.0%} ± {Z95 * margin:.0%}"
    row(f"`{scenario.id}`", coach, f"{estimate:.0%}", percent(played, interval))
    return Opening(
        coach_error=abs(chance - played),
        evaluator_error=abs(estimate - played),
        sampling_error=error * sqrt(2 / pi),
        within_margin=abs(chance - played) <= Z95 * hypot(margin, error),
    )


def run(args: Namespace) -> None:
    fights = chosen_scenarios(args, ["combat", "mounted"])
    report = play_match([args.policy] * 2, fights, args, fixed_seats=True, adjust_luck=True)
    heading("Skirmish", "Coach", "Evaluator alone", "Played")
    scores = [pairing["adjusted"] for pairing in report["pairings"]]
    openings = [
        measure(fight, played["score"], played["ci95"])
        for fight, played in zip(fights, scores, strict=True)
    ]
    heading("Measure", "Result")
    row("The coach's opening error", mean_text([o.coach_error for o in openings], ".1%"))
    row("The largest", f"{max(o.coach_error for o in openings):.1%}")
    row("The evaluator's", mean_text([o.evaluator_error for o in openings], ".1%"))
    row("From sampling alone", f"{fmean(o.sampling_error for o in openings):.1%}")
    row("Within the coach's margin", f"{sum(o.within_margin for o in openings)} of {len(fights)}")
