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

from s3tui.play.preload import ONE_THREAD

from .games import experience

WEIGHTS = Path(__file__).parents[2] / "ai" / "fights" / "weights.npz"
GENERATIONS = 30
"""Each plays more fights than the last, since a better player's games are worth more."""
FIGHTS_IN_A_BATCH = 16


def main() -> None:
    """Plays each generation's fights with the latest networks, and then refits them."""
    from .learner import Learner  # the workers import this module, and need no PyTorch

    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=22_000)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    os.environ.update(ONE_THREAD)  # for the workers, which have a core each
    learner, started, seed = Learner(), monotonic(), 0
    with ProcessPoolExecutor(None, get_context("spawn"), gc.set_threshold, (100_000,)) as pool:
        for number in range(1, GENERATIONS + 1):
            fights = args.fights * number // sum(range(GENERATIONS + 1))
            firsts = range(seed, seed + fights, FIGHTS_IN_A_BATCH)
            batches = [range(first, first + FIGHTS_IN_A_BATCH) for first in firsts]
            seed = batches[-1].stop
            parts = list(pool.map(partial(experience, learner.weights()), batches))
            summary = learner.learn(parts, last=number == GENERATIONS)
            print(f"{monotonic() - started:4.0f} s, {seed} fights: {summary}", flush=True)
            np.savez_compressed(args.out, **learner.weights(np.float32))


if __name__ == "__main__":
    main()
