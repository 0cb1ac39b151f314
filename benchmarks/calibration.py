"""How true the coach's chances are, against games that its study never saw.

The opening chance of each skirmish is compared with the heroes' score in self-play. Then every
turn that the coach's values put near 20%, 50% or 80% is compared with how its game ended.
"""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from math import pi, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from s3tui_ai.guides import guide_for
from s3tui_ai.study.study import study_of

from benchmarks.shared.intervals import Z95, Proportion, mean_text, score_text, share_text
from benchmarks.shared.printing import heading, row
from benchmarks.shared.processes import Stopwatch
from benchmarks.shared.scenarios import (
    HELD_OUT,
    add_scenario_flags,
    chosen_scenarios,
)
from s3tui.analysis.judge import coach_judges
from s3tui.engine.entries import Scenario
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.play.seeds import derive
from s3tui.systems import open_activity

CALLS = (0.2, 0.5, 0.8)
NEAR = 0.05
"""A turn counts towards a call if its value is within this distance of it."""
Called = dict[float, list[tuple[float, int]]]
"""For each call, the games that had such turns: the heroes' score, and the number of turns."""


class Opening(NamedTuple):
    """How far the estimates of one skirmish's opening were from the games played."""

    coach_error: float
    guide_error: float
    sampling_error: float
    """The error that a perfect estimate would show on average, with so few games."""
    within_margin: bool


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--games", type=int, default=100, help="for each skirmish; at least 2")
    parser.add_argument("--policy", default="tactician", help="on both sides")
    parser.add_argument("--seed", type=int, default=1)
    add_scenario_flags(parser, HELD_OUT)


def measure(scenario: Scenario, args: Namespace, called: Called) -> Opening:
    """Plays one skirmish, prints its row, and adds its turns to `called`."""
    activity, policy = open_activity(scenario), load_policy(args.policy)
    graph, guide, watch = Graph(activity), guide_for(activity), Stopwatch()
    assert guide is not None
    study = study_of(activity)
    seconds = watch.seconds
    start, scores = graph.start(), []
    judge = coach_judges()(start)
    chance = judge.value(start)
    for number in range(args.games):
        game = Game(scenario, derive(args.seed, number), graph=graph)
        players, values = {"heroes": policy(), "foes": policy()}, []
        while game.outcome is None:
            before, decision = game.position, game.decision
            if decision:
                game.choose(players[decision.side].choose(decision))
            else:
                game.throw()
            after = game.position
            own = before.graph is after.graph is graph
            if own and not after.outcome and guide.turned(before, after):
                values.append(study.value(after))
        scores.append(game.outcome.score)

        for call in CALLS:
            if turns := sum(abs(value - call) <= NEAR for value in values):
                called[call].append((game.outcome.score, turns))
    truth, error, margin = fmean(scores), stdev(scores) / sqrt(len(scores)), judge.margin(chance)
    row(
        f"`{scenario.id}`",
        f"{chance:.0%} ± {Z95 * margin:.0%}",
        f"{guide.value(start):.0%}",
        score_text(scores),
        f"{seconds:.1f}",
    )
    return Opening(
        coach_error=abs(chance - truth),
        guide_error=abs(guide.value(start) - truth),
        sampling_error=error * sqrt(2 / pi),
        within_margin=abs(chance - truth) <= Z95 * sqrt(margin**2 + error**2),
    )


def run(args: Namespace) -> None:
    fights = chosen_scenarios(args, ["combat"])
    called: Called = defaultdict(list)
    heading("Skirmish", "Coach", "Guide alone", "Played", "Study, CPU seconds")
    openings = [measure(fight, args, called) for fight in fights]
    heading("Measure", "Result")
    row("The coach's opening error", mean_text([o.coach_error for o in openings], ".1%"))
    row("The guide's", mean_text([o.guide_error for o in openings], ".1%"))
    row("From sampling alone", f"{fmean(o.sampling_error for o in openings):.1%}")
    row("Within the coach's margin", f"{sum(o.within_margin for o in openings)} of {len(fights)}")
    for call in CALLS:
        # The turns of one game share its result, so each game is one unit of the sample.
        won = Proportion()
        for score, turns in called[call]:
            won.add(round(2 * score) * turns, 2 * turns)
        row(f"Turns called {call:.0%} were won", share_text([won]) or "no such turns")
