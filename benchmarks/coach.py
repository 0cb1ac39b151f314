"""How soon the coach's hints and review are ready, in CPU seconds.

Each row is one game of `veteran` against itself. The first hint is asked for in a newly opened
fight, before the calibration that the app does in the background. The review and four hints at the
heroes' decisions come after that.
"""

from argparse import ArgumentParser, Namespace
from statistics import median
from time import process_time

import s3tui
from benchmarks.shared.matches import played_game
from benchmarks.shared.printing import heading, row
from benchmarks.shared.scenarios import add_scenario_flags, chosen_scenarios
from s3tui.analysis.coach import advise, prepare
from s3tui.analysis.review import reviews
from s3tui.play.game import Game
from s3tui.play.replies import reply_of

HINTS = 4


def measure(game: Game) -> list[float]:
    """Returns the coach's times for a finished game, in the order of the table's columns."""
    fresh = Game(game.history[0].after.activity.scenario, 1)
    while not (fresh.decision and fresh.decision.side == "heroes"):
        if fresh.decision:
            fresh.choose(s3tui.instinct(fresh.position))
        else:
            fresh.throw()
    start = process_time()
    advise(fresh.position, reply_of("veteran"))
    first_hint = process_time() - start
    start = process_time()
    prepare(game.history[0].after)
    prepared = process_time() - start
    start = process_time()
    review = reviews(game)[0]
    times: dict[str, float] = {}
    for _ in review.work():
        found = {"point": True, "curve": review.charted, "move": review.slips or review.finds}
        for name in filter(found.__getitem__, found):
            times.setdefault(name, process_time() - start)
    whole = process_time() - start
    asked = [e.before for e in game.history if e.before and e.before.ask]
    ours = [position for position in asked if position.ask and position.ask.side == "heroes"]
    hints = []
    for position in ours[:: max(1, len(ours) // HINTS)][:HINTS]:
        before = process_time()
        advise(position, reply_of("veteran"))
        hints.append(process_time() - before)
    stages = (times.get(name, whole) for name in ("point", "curve", "move"))
    return [first_hint, prepared, median(hints), max(hints), *stages, whole]


def configure(parser: ArgumentParser) -> None:
    add_scenario_flags(parser)


def run(args: Namespace) -> None:
    heading(
        "Scenario",
        "First hint",
        "In the background",
        "Later: median",
        "Slowest",
        "Review: first throw",
        "Whole curve",
        "First move listed",
        "All of it",
    )
    for scenario in chosen_scenarios(args, ["combat", "mounted", "chase"]):
        game = played_game(scenario, 1, "veteran", "veteran")
        row(f"`{scenario.id}`", *(f"{seconds:.2f}" for seconds in measure(game)))
