"""Trains the fight networks from nothing by self-play, and rewrites ai/fights/weights.npz.

python -m tools.training    # needs the `train` extra
"""

import gc
import os
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import monotonic

import numpy as np

from .games import experience

WEIGHTS = Path(__file__).parents[2] / "ai" / "fights" / "weights.npz"
GENERATIONS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10, 10, 10, 12)
"""The percentage of all the fights that each version of the networks plays."""
FIGHTS_IN_A_BATCH = 16


def main() -> None:
    """Plays each generation's fights with the latest networks, and then refits them."""
    from .learner import Learner  # the workers import this module, and need no PyTorch

    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=24_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the workers, which have a core each
    learner, started, seed = Learner(), monotonic(), 0
    with ProcessPoolExecutor(None, get_context("spawn"), gc.set_threshold, (100_000,)) as pool:
        for number, percent in enumerate(GENERATIONS, 1):
            firsts = range(seed, seed + args.fights * percent // 100, FIGHTS_IN_A_BATCH)
            batches = [range(first, first + FIGHTS_IN_A_BATCH) for first in firsts]
            seed = batches[-1].stop
            parts = list(pool.map(partial(experience, learner.weights()), batches))
            played = monotonic() - started
            summary = learner.learn(parts, last=number == len(GENERATIONS))
            print(
                f"{played:.0f} {monotonic() - started:4.0f} s, {seed} fights: {summary}", flush=True
            )
            np.savez_compressed(args.out, **learner.weights(np.float32))


if __name__ == "__main__":
    main()
