"""Plays generated fights, fits the network to them, and rewrites ai/prior/weights.npz.

python -m tools.training    # needs the `train` extra
"""

from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from .fitting import Turns, fitted
from .games import played

WEIGHTS = Path(__file__).parents[2] / "ai" / "prior" / "weights.npz"
FIRST_SEED = 10_000


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=9000)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + args.fights)
    with ProcessPoolExecutor() as pool:
        fights = [turns for found in pool.map(played, seeds, chunksize=10) for turns in found]
    print(f"Fitting to {sum(map(len, fights)):,} turns", flush=True)
    np.savez_compressed(args.out, **fitted(Turns(fights)).weights())


if __name__ == "__main__":
    main()
