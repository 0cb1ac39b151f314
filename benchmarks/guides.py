"""The scores of the guides' policy and agent, from the guides' own code.

Run it as `python -m benchmarks.guides policy` or `agent`. The second needs the `train` extra.
"""

import runpy
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import s3tui
from s3tui.packs.library import Library
from tools.guides import save_files


def measure(guide: str, games: int, seed: int, jobs: int | None, pack: Path | None) -> None:
    library = Library([pack] if pack else [])
    (chosen,) = [one for one in library.packs if one.path == pack] or [library.pack("core")]
    fights = [fight for fight in chosen.scenarios if fight.kind == "combat"]
    policies = ["counter.py:Counter", "veteran"]
    save_files(guide, Path())
    if guide == "agent":
        seen = runpy.run_path("train.py")["FIGHTS"]
        print(f"Trained in {process_time():.0f} CPU-seconds")
        fights = [fight for fight in fights if fight.id not in seen]
        policies = ["agent.py:Agent", "steady"]
    print(s3tui.match(policies, fights, games=games, seed=seed, jobs=jobs))


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("guide", choices=("policy", "agent"))
    parser.add_argument("--games", type=int, default=20, help="for each fight")
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--pack", type=lambda path: Path(path).resolve(), help="in place of `core`")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, chdir(folder):
        measure(**vars(arguments))
