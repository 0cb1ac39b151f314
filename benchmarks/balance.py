"""The heroes' score and the length of each scenario, with one policy on both sides.

It also counts the fights in which a hero falls before having had a turn.
"""

from argparse import ArgumentParser, Namespace
from statistics import fmean

from benchmarks.shared.intervals import score_text
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import add_scenario_flags, chosen_scenarios
from s3tui.engine.stages import Outcome
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.seeds import derive
from s3tui.systems.s3.combat.field import Field


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--policy", default="tactician")
    parser.add_argument("--games", type=int, default=200, help="for each scenario")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", nargs="+", help="only scenarios of these kinds, such as combat")
    add_scenario_flags(parser)


def fell_before_acting(game: Game) -> bool:
    """Whether a hero fell in the game's opening fight without ever having had a turn."""
    field = game.history[0].after.activity
    if not isinstance(field, Field):
        return False
    states = [entry.after.state for entry in game.history if entry.after.activity is field]
    acted = {who for state in states for who in (*state.acted, state.actor)}
    waiting = set(field.sides["heroes"]) - acted - set(field.wards)
    return any(states[-1].spots[who].status in ("down", "out") for who in waiting)


def run(args: Namespace) -> None:
    policy = load_policy(args.policy)
    all_scores: list[float] = []
    all_falls: list[bool] = []
    heading("Scenario", "Heroes' score", "Mean rounds", "At the round limit", "Fell before acting")
    for scenario in chosen_scenarios(args, args.kind):
        outcomes: list[Outcome] = []
        falls = []
        for number in range(args.games):
            game = Game(scenario, derive(args.seed, scenario.id, number))
            outcomes.append(game.play({"heroes": policy(), "foes": policy()}))
            falls.append(fell_before_acting(game))
        scores = [outcome.score for outcome in outcomes]
        rounds = fmean(outcome.rounds for outcome in outcomes)
        stalled = sum(outcome.ending == "round_limit" for outcome in outcomes)
        row(f"`{scenario.id}`", score_text(scores), f"{rounds:.1f}", stalled, sum(falls))
        all_scores += scores
        all_falls += falls
    row("All", score_text(all_scores), "", "", score_text(all_falls))
