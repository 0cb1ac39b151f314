"""The cost of one autosave, with a usual log and with one ten times as long.

    python benchmarks/autosave.py [ID]

By default it takes the core skirmish with the most fighters.
"""

import os
import sys
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.slots import autosaves
from s3tui.systems import open_activity


def main() -> None:
    library = Library()
    crowded = max(library.pack("core").scenarios, key=lambda each: len(open_activity(each).cast))
    scenario = library.find(sys.argv[1]) if sys.argv[1:] else crowded
    policy = load_policy("veteran")()
    for times in (1, 10):
        game = Game(scenario, 0)
        game.play({"heroes": policy, "foes": policy})
        whole, game.history = game.history * times, []
        saved = SavedGame(game, narration=library.narration(scenario))
        walls, cpus = [], []
        for told in range(len(whole) - 20, len(whole) + 1):
            game.history = whole[:told]
            wall, cpu = perf_counter(), process_time()
            if warning := saved.autosave():
                sys.exit(warning)
            walls.append(perf_counter() - wall)
            cpus.append(process_time() - cpu)
        size = autosaves()[0].path.stat().st_size // 1000
        cpu = process_time()
        latest()
        print(
            f"{scenario.id}, {len(whole)} history entries, {size} kB: "
            f"autosave {median(walls) * 1000:.1f} ms ({median(cpus) * 1000:.1f} ms of CPU), "
            f"load {(process_time() - cpu) * 1000:.0f} ms of CPU"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["S3TUI_HOME"] = home
        main()
