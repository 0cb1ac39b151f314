"""`s3tui solve ID`."""

from argparse import ArgumentParser, Namespace
from typing import Any

from s3tui.analysis.asking import PolicyFault
from s3tui.analysis.giveaway import giveaway
from s3tui.analysis.judge import best_of
from s3tui.analysis.solver import Solver, TooLarge
from s3tui.cli.common import add_common, command_line, open_library, policy_streams, say, say_json
from s3tui.engine.errors import BadInput
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity

LIMIT = 60_000
"""The most work that the solver may do."""
MOST_ESTIMATED_WORK = 20 * LIMIT
"""The estimated work above which a scenario is refused without trying."""
HABIT_LIMIT = 30 * LIMIT
"""A policy must be asked about every number of coins, which the solver alone can skip."""


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui solve` to its parser."""
    parser.add_argument("id", metavar="ID", help="a small duel or a chase")
    parser.add_argument("--policy", metavar="POLICY", help="also show how much it gives away")
    add_common(parser)


def run(args: Namespace) -> int:
    """Solves a scenario exactly and prints the result. Raises `BadInput` if it is too large."""
    scenario = open_library(args).find(args.id)
    start = Graph(open_activity(scenario)).start()
    try:
        with policy_streams():
            report = _solve(start, args.policy)
    except TooLarge:
        words = ["arena", "master", "master", "--scenario", args.id, "--fixed-seats"]
        words += [word for pack in args.pack for word in ("--pack", str(pack))]
        raise BadInput(
            f"`{args.id}` is too large to solve exactly; estimate it with `{command_line(*words)}`"
        ) from None
    except PolicyFault as fault:
        raise BadInput(f"policy `{args.policy}` {fault}") from None
    if args.json:
        say_json(report)
    else:
        _print_report(scenario.name, report)
    return 0


def _solve(start: Position, policy_name: str | None) -> dict[str, Any]:
    """The JSON report: the exact score, the best opening and what a named policy gives away."""
    activity = start.activity
    policy = load_policy(policy_name) if policy_name is not None else None
    work = activity.solver_work(start.state)
    if work and work > MOST_ESTIMATED_WORK:
        raise TooLarge
    # Without a reckoning, only trying can tell, and a refusal should still be quick.
    solver = Solver(activity, LIMIT if work else LIMIT // 5)
    score = solver.value(start)
    report: dict[str, Any] = {"scenario": activity.scenario.id, "score": score, "opening": None}
    if first := start.ask:
        position, labels = start, list[str]()
        while (
            (ask := position.ask) and ask.side == first.side and len(labels) < len(activity.stages)
        ):
            best = best_of(ask, solver.scores(position))
            labels.append(activity.presenter.label(position.state, ask, best))
            position = position.after(best)
        report["opening"] = {"side": first.side, "choices": labels}
    if policy:
        seats = {
            side: giveaway(start, score, policy, side, HABIT_LIMIT) for side in ("heroes", "foes")
        }
        report["policy"] = {"name": policy_name, **seats}
    return report


def _print_report(name: str, report: dict[str, Any]) -> None:
    """Prints the score with perfect play, the best opening, and what a policy gives away."""
    say(f"{name}: with perfect play by both sides, the heroes score {report['score']:.6f}.")
    if opening := report["opening"]:
        say(f"Best opening for the {opening['side']}: {', '.join(opening['choices'])}.")
    if policy := report.get("policy"):
        say(f"Against an opponent who makes the most of its habits, {policy['name']}")
        for side in ("heroes", "foes"):
            seat = policy[side]
            sampled = "" if seat.exact else " (an estimate: it chooses at random)"
            figures = f"scores {seat.score:.6f} and gives away {seat.gives_away:.6f}"
            say(f"  as the {side:6} {figures}{sampled}")
