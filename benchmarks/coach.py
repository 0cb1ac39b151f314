"""How soon the coach's study, review and hints are ready, in CPU seconds.

Each row is one game of `veteran` against itself. The review's times count from the end of the
study. Hints are timed at four of the heroes' decisions.
"""

from argparse import ArgumentParser, Namespace
from statistics import median
from time import process_time

import s3tui
from benchmarks.shared.matches import played_game
from benchmarks.shared.printing import heading, row
from s3tui.analysis.coach import advise, study
from s3tui.analysis.review import reviews
from s3tui.play.game import Game
from s3tui.play.replies import reply_of

SCENARIOS = ("lantern-bridge", "teahouse", "bell-tower", "wolf-road", "night-mail")
HINTS = 4


def measure(game: Game) -> list[float]:
    """Returns the coach's times for a finished game, in the order of the table's columns."""
    start = process_time()
    study(game.history[0].after)
    studied = process_time()
    review = reviews(game)[0]
    times: dict[str, float] = {}
    for _ in review.work():
        found = {"point": True, "curve": review.charted, "move": review.slips or review.finds}
        for name in filter(found.__getitem__, found):
            times.setdefault(name, process_time() - studied)
    whole = process_time() - studied
    asked = [e.before for e in game.history if e.before and e.before.ask]
    ours = [position for position in asked if position.ask and position.ask.side == "heroes"]
    hints = []
    for position in ours[:: max(1, len(ours) // HINTS)][:HINTS]:
        before = process_time()
        advise(position, reply_of("veteran"))
        hints.append(process_time() - before)
    stages = (times.get(name, whole) for name in ("point", "curve", "move"))
    return [studied - start, *stages, whole, median(hints), max(hints)]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--scenario", nargs="+", default=SCENARIOS)


def run(args: Namespace) -> None:
    heading(
        "Scenario",
        "Study",
        "Review: first throw",
        "Whole curve",
        "First move listed",
        "All of it",
        "Hint: median",
        "Slowest",
    )
    for name in args.scenario:
        game = played_game(s3tui.load(name), 1, "veteran", "veteran")
        row(f"`{name}`", *(f"{seconds:.2f}" for seconds in measure(game)))
