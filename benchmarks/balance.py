"""The core pack's balance, with `tactician` on both sides, as a Markdown table.

Exits with 1 unless every skirmish gives the heroes 30% to 85%, and two in three last four rounds.
"""

import sys
from argparse import ArgumentParser

from arena_runs import arena

from s3tui.packs.library import Library


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="scenarios (default: all of the core pack)")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    core = [s for s in Library().scenarios if s.pack == "core" and s.id in (args.ids or [s.id])]
    print(
        "| Scenario | Kind | Games | Heroes' score | 95% interval | Rounds |\n" + "|---" * 6 + "|"
    )
    skirmishes = []
    for scenario in sorted(core, key=lambda scenario: scenario.kind != "combat"):
        flags = "--scenario", f"core/{scenario.id}", "--games", args.games, "--jobs", args.jobs
        (pairing,) = arena("tactician", "tactician", "--fixed-seats", *flags)["pairings"]
        low, high = pairing["ci95"]
        print(
            f"| `{scenario.id}` | {scenario.kind} | {pairing['games']} | {pairing['score']:.0%} "
            f"| {low:.0%}–{high:.0%} | {pairing['mean_rounds']:.1f} |",
            flush=True,
        )
        if scenario.kind == "combat":
            skirmishes.append(pairing)
    fair = all(0.30 <= pairing["score"] <= 0.85 for pairing in skirmishes)
    lasting = sum(pairing["mean_rounds"] >= 4 for pairing in skirmishes)
    return 0 if fair and 3 * lasting >= 2 * len(skirmishes) else 1


if __name__ == "__main__":
    sys.exit(main())
