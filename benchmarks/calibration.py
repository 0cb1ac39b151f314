"""How true the coach's chances are, against games that its study never saw.

The opening chance of each scenario is set against the heroes' score in self-play. Then every turn
of those games that the coach's values put near 20%, 50% or 80% is set against how the game went.
"""

from argparse import ArgumentParser
from collections import defaultdict
from math import pi, sqrt
from pathlib import Path
from statistics import fmean, stdev
from time import process_time

from s3tui_ai.guides import guide_for
from s3tui_ai.study.study import study_of

from s3tui.analysis.judge import coach_judges
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.play.seeds import derive
from s3tui.systems import open_activity

CALLS, NEAR = (0.2, 0.5, 0.8), 0.05


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path, help="its skirmishes are played")
    parser.add_argument("--games", type=int, default=100, help="of each")
    parser.add_argument("--policy", default="tactician", help="on both sides")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    library, policy = Library([args.pack]), load_policy(args.policy)
    errors, plain, noise, covered, seconds = [], [], [], 0, []
    called: dict[float, list[list[float]]] = defaultdict(list)
    (pack,) = (pack for pack in library.packs if pack.path in library.extra)
    for scenario in (s for s in pack.scenarios if s.kind == "combat"):
        activity = open_activity(scenario)
        graph, guide, began = Graph(activity), guide_for(activity), process_time()
        assert guide is not None
        study = study_of(activity)
        seconds.append(process_time() - began)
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
                if near := [value for value in values if abs(value - call) <= NEAR]:
                    called[call].append([game.outcome.score] * len(near))
        truth, error = fmean(scores), stdev(scores) / sqrt(len(scores))
        errors.append(abs(chance - truth))
        plain.append(abs(guide.value(start) - truth))
        noise.append(error * sqrt(2 / pi))
        covered += errors[-1] <= 1.96 * sqrt(judge.margin(chance) ** 2 + error**2)
        print(
            f"{scenario.id:22} coach {chance:4.0%} ±{1.96 * judge.margin(chance):3.0%}, "
            f"guide {guide.value(start):4.0%}, played {truth:4.0%} ±{1.96 * error:3.0%}; "
            f"{study.games} games studied in {seconds[-1]:.1f} s",
            flush=True,
        )
    spread = 1.96 * stdev(errors) / sqrt(len(errors))
    print(
        f"Mean opening error {100 * fmean(errors):.1f} ±{100 * spread:.1f} points; the guide's is "
        f"{100 * fmean(plain):.1f}, and sampling alone would give {100 * fmean(noise):.1f}. "
        f"{covered} of {len(errors)} are within the margins. Longest study {max(seconds):.1f} s."
    )
    for call in CALLS:
        games = called[call]
        count = sum(map(len, games))
        won = sum(map(sum, games)) / count
        # The turns of one game share its result, so the games are what varies.
        error = sqrt(sum((sum(game) - won * len(game)) ** 2 for game in games)) / count
        print(f"Called {call:.0%}: won {won:.1%} ±{1.96 * error:.1%} of {count} turns")


if __name__ == "__main__":
    main()
