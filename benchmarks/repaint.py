"""The time from a key to its repaint, with a usual log and with one ten times as long.

Animation is on, as it is by default, and is skipped between keys.
"""

import asyncio
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from random import Random
from statistics import quantiles
from typing import Any

from textual.events import Key

from benchmarks.shared.printing import heading, row
from s3tui.engine.display import Beat
from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.background import tune_interpreter
from s3tui.ui.narration import Narrator
from s3tui.ui.screens.play import PlayScreen

KEYS = ["left", "right", "up", "down", "enter"] * 3 + ["space", "1", "2"]


class Timed(S3App):
    """Notes when each frame has been turned into the text that a terminal would be sent."""

    clock: Callable[[], float]
    painted = 0.0

    def _display(self, screen: Any, renderable: Any) -> None:
        if hasattr(renderable, "render_segments"):
            renderable.render_segments(self.console)
            self.painted = self.clock()
        super()._display(screen, renderable)


def usual_log(library: Library, scenario: Scenario) -> list[Beat]:
    """Returns the log of one whole game of `steady` against itself."""
    game, steady = Game(scenario, 0), load_policy("steady")()
    game.play({"heroes": steady, "foes": steady})
    narrator = Narrator(library.narration(scenario), 0)
    return [beat for entry in game.history for beat in narrator.tell(entry)]


async def delays(
    app: Timed, scenario: Scenario, log: list[Beat], count: int, size: Any
) -> list[float]:
    """Presses `count` random keys in a fight, and returns the seconds to each repaint."""
    rng, found = Random(0), list[float]()
    async with app.run_test(size=size):
        while len(found) < count:
            screen = app.screen
            if not isinstance(screen, PlayScreen) or screen.parting:
                app.screen_stack[0].pop_until_active()
                await asyncio.sleep(0.2)
                app.start(scenario, len(found))
                assert isinstance(app.screen, PlayScreen)
                app.screen.story.add(log)
            elif not screen.waiting:
                app.post_message(Key("x", "x"))
            else:
                await asyncio.sleep(0.25)
                start = app.clock()
                app.post_message(Key(rng.choice(KEYS), None))
                for _ in range(1000):
                    await asyncio.sleep(0.002)
                    if app.painted > start:
                        break
                found.append((app.painted if app.painted > start else app.clock()) - start)
            await asyncio.sleep(0.05)
    return found


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--scenario", nargs="+", default=["teahouse", "clay-army"])
    parser.add_argument("--keys", type=int, default=150, help="for each row; at least 2")
    parser.add_argument("--size", type=int, nargs=2, default=(120, 40), metavar=("COLUMNS", "ROWS"))
    parser.add_argument("--cpu", action="store_true", help="count CPU time, not the clock's")


def run(args: Namespace) -> None:
    tune_interpreter()
    library = Library()
    heading("Scenario", "Entries in the log", "Median, ms", "95% within, ms")
    for scenario in map(library.find, args.scenario):
        for times in (1, 10):
            log = usual_log(library, scenario) * times
            app = Timed(library, settings=Settings(opponent="steady"))
            app.clock = time.process_time if args.cpu else time.perf_counter
            found = asyncio.run(delays(app, scenario, log, args.keys, tuple(args.size)))
            cuts = quantiles(found, n=20, method="inclusive")
            row(f"`{scenario.id}`", len(log), round(1000 * cuts[9]), round(1000 * cuts[18]))
