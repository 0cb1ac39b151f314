"""Playing matches in the arena, and single games in this process."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import s3tui
from benchmarks.shared.intervals import percent
from s3tui.engine.entries import Scenario
from s3tui.play.game import Game
from s3tui.play.policies import load_policy

Report = dict[str, Any]
"""The document that `s3tui arena --json` prints."""
SECONDS_TO_DECIDE = 120


def add_match_flags(parser: ArgumentParser, games: int) -> None:
    """Declares `--games`, `--seed` and `--jobs`, which `play_match` reads."""
    parser.add_argument("--games", type=int, default=games, help="for each scenario")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="default: one for each core")


def add_luck_flag(parser: ArgumentParser) -> None:
    """Declares `--adjust-luck`, for a benchmark that passes it on to `play_match`."""
    parser.add_argument("--adjust-luck", action="store_true", help="as in the arena")


def play_match(
    policies: Sequence[str | Callable[[], s3tui.Policy]],
    scenarios: Sequence[Scenario],
    args: Namespace,
    fixed_seats: bool = False,
    adjust_luck: bool = False,
    sweep: Mapping[str, Sequence[object]] | None = None,
) -> Report:
    """Plays a match in the arena. A forfeit would distort the figures, so it ends the benchmark."""
    report = s3tui.match(
        policies,
        scenarios,
        games=args.games,
        seed=args.seed,
        jobs=args.jobs,
        fixed_seats=fixed_seats,
        adjust_luck=adjust_luck,
        sweep=sweep,
        timeout=SECONDS_TO_DECIDE,
    )
    for pairing in report["pairings"]:
        if pairing["forfeits"]:
            raise SystemExit(f"A game of `{pairing['scenario']}` was forfeited:\n{report}")
    return report


def score_of(entry: Report) -> str:
    """Formats the score of a pairing or of an overall entry, adjusted for luck if the match was."""
    figures = entry["adjusted"] or entry
    return percent(figures["score"], figures["ci95"])


def overall_score(report: Report) -> str:
    """Formats the first policy's score over a whole match. In self-play it is the heroes'."""
    (overall,) = report["overall"]
    return score_of(overall)


def played_game(scenario: Scenario, seed: int, heroes: str, foes: str) -> Game:
    """Plays one game between two named policies, and returns it with its history."""
    game = Game(scenario, seed)
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy(foes)()})
    return game
