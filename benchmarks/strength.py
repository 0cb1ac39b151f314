"""The ladder's strength over the shipped skirmishes that are too large to solve.

Seats are swapped, and the seed is fresh unless one is given. Every skirmish counts the same, and
the interval of the total joins the arena's intervals for each. Exits with 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from s3tui_ai.judges import SOLVABLE
from s3tui_ai.master import Master

from s3tui.packs.library import Library
from s3tui.play.seeds import fresh_seed
from s3tui.systems import open_activity

CHARACTERS = ("berserker", "trickster", "marksman", "guardian")
PARTS = {
    "master": [
        ("master", "random", 0.90),
        ("master", "gambler", 0.70),
        ("master", "tactician", 0.55),
    ],
    "adept": [("master", "adept", 0.5)],
    "companions": [("master", "tactician", 0.5)],
    "characters": [("tactician", name, 0.5) for name in CHARACTERS]
    + [(name, "random", 0.5) for name in CHARACTERS],
    "habits": [("master", "steady", 0.5), ("master", "gambler", 0.5)],
    "others": [("tactician", "random", 0.5), ("master", "random", 0.5)],
}
"""The score that the lower end of each interval must pass."""
STALLED = 0.01


class Tenfold(Master):
    """`master` with ten times the search budget."""

    effort = 10 * Master.effort


def scenario_ids(library: Library, part: str) -> list[str]:
    if part in ("others", "companions"):
        chosen = [s for s in library.scenarios if s.system != "s3"]
    else:
        chosen = []
        for scenario in library.scenarios:
            activity = open_activity(scenario)
            fight = (scenario.system, scenario.kind) == (
                "s3",
                "combat",
            ) and scenario.pack != "tutorial"
            if fight and activity.solver_work(activity.start()) > SOLVABLE:
                chosen.append(scenario)
    given = {pack.id for pack in library.packs if pack.path in library.extra}
    return [f"{s.pack}/{s.id}" for s in chosen if s.pack in given or not given]


def match(a: str, b: str, ids: list[str], args: Namespace) -> dict[str, Any]:
    a = f"{__file__}:Tenfold" if args.tenfold and a == "master" else a
    words = ["arena", a, b, "--games", args.games, "--seed", args.seed, "--timeout", 120, "--json"]
    words += [word for name in ids for word in ("--scenario", name)]
    words += [word for pack in args.pack for word in ("--pack", pack)]
    words += ["--jobs", args.jobs] if args.jobs else []
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "s3tui", *map(str, words)]
        output = subprocess.check_output(command, env=os.environ | {"S3TUI_HOME": home})
    document: dict[str, Any] = json.loads(output)
    return document


def report(title: str, run: dict[str, Any], target: float, each: bool) -> bool:
    """Prints a line for the total, and with `each`, one for every scenario."""
    pairings = run["pairings"]
    (rating,) = (r for r in run["standings"][0]["ratings"] if r["policy"] == pairings[0]["a"])
    # Each of two ratings is half of the gap between them.
    score, (low, high) = rating["score"], (1 / (1 + 10 ** (-elo / 200)) for elo in rating["ci95"])
    games = sum(pairing["games"] for pairing in pairings)
    stalled = sum(pairing["endings"].get("round_limit", 0) for pairing in pairings) / games
    forfeits = sum(pairing["forfeits"] for pairing in pairings)
    met = low > target and stalled < STALLED and not forfeits
    print(
        f"{title:28} {score:.3f} ({low:.3f} to {high:.3f}) over {games} games, "
        f"{stalled:.2%} at the round limit, {forfeits} forfeits; "
        f"target {target:.2f} {'met' if met else 'MISSED'}",
        flush=True,
    )
    for pairing in pairings if each else ():
        low, high = pairing["ci95"]
        note = "" if low > target else "  not shown"
        print(f"  {pairing['scenario']:26} {pairing['score']:.3f} ({low:.3f} to {high:.3f}){note}")
    return met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each pairing and scenario")
    parser.add_argument("--seed", type=int, default=fresh_seed())
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--pack", action="append", default=[], help="play this pack instead")
    parser.add_argument("--against", action="append", help="only the pairings with this opponent")
    parser.add_argument("--tenfold", action="store_true", help="give master ten times the budget")
    parser.add_argument(
        "--part",
        action="append",
        choices=list(PARTS),
        help="`habits` lists each skirmish; `others` and `companions` play the companion systems",
    )
    args = parser.parse_args()
    library = Library([Path(pack) for pack in args.pack])
    print(f"Seed {args.seed}")
    played: dict[object, dict[str, Any]] = {}
    met = True
    for part in args.part or PARTS:
        ids = scenario_ids(library, part)
        print(f"\n{part}: {len(ids)} scenarios")
        for a, b, target in PARTS[part]:
            if args.against and b not in args.against:
                continue
            if (key := (a, b, *ids)) not in played:
                played[key] = match(a, b, ids, args)
            met &= report(
                f"{a} against {b}", played[key], target, part in ("habits", "others", "companions")
            )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
