"""The longest decision and hint, in CPU time, and the peak memory, on the hardest legal content.

Each case runs in a process of its own. Exits with 1 if a bound is broken. Needs Linux or macOS.
"""

import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import hard_cases
from s3tui_ai.study.study import study_of
from thinking import MOST_MB, peak_megabytes

from s3tui import Decision, Option
from s3tui.analysis.coach import advise
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy

MOST_SECONDS = 2


def hinted(decision: Decision) -> Option:
    return advise(decision.position).path[0]


def longest(name: str, policy: str, decisions: int) -> tuple[float, float]:
    """Over the first decisions of a game, and the peak. `hint` asks the coach, after its study."""
    with TemporaryDirectory() as folder:
        scenario = Library([hard_cases.written(Path(folder), [name])]).find(name)
    game, times = Game(scenario, 1), [0.0]
    choose = hinted if policy == "hint" else load_policy(policy)().choose
    if policy in ("hint", "master"):
        study_of(game.position.activity)
    while game.outcome is None and game.decisions < decisions:
        if decision := game.decision:
            began = process_time()
            option = choose(decision)
            times.append(process_time() - began)
            game.choose(option)
        else:
            game.throw()
    return max(times), peak_megabytes()


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(hard_cases.scenarios()))
    parser.add_argument("--policies", nargs="+", default=["veteran", "tactician", "adept", "hint"])
    parser.add_argument("--decisions", type=int, default=20, help="from the start of each")
    args = parser.parse_args()
    broken = False
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in args.cases:
            cells = []
            for policy in args.policies:
                taken, peak = pool.submit(longest, name, policy, args.decisions).result()
                cells.append(f"{policy} {taken:4.2f} s {peak:3.0f} MB")
                broken |= taken > MOST_SECONDS or peak > MOST_MB
            print(f"{name:10}", " | ".join(cells), flush=True)
    return int(broken)


if __name__ == "__main__":
    sys.exit(main())
