"""`s3tui roll`: one roll, in any system."""

import sys
from argparse import ArgumentParser, Namespace

from s3tui.cli import odds
from s3tui.cli.common import add_seed, is_plain, say, say_json
from s3tui.play.rolls import make, row_line, verdict_line
from s3tui.play.seeds import fresh_seed, stream


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui odds`, and `--seed`, to the parser of `s3tui roll`."""
    odds.configure(parser)
    add_seed(parser)


def run(args: Namespace) -> int:
    """Makes one roll, and prints its coins or dice, its verdict and its seed."""
    roll = odds.read_roll(args)
    seed = fresh_seed() if args.seed is None else args.seed
    throws, verdict = make(roll, stream(seed, "coins"))
    if args.json:
        say_json(
            {
                "seed": seed,
                "total": verdict.total,
                "grade": verdict.grade or None,
                "success": verdict.success,
                "throws": [{"rows": thrown.rows, "total": thrown.total} for thrown in throws],
            }
        )
        return 0
    plain = is_plain(sys.stdout)
    for index, thrown in enumerate(throws):
        if index:
            say("against")
        for row in thrown.rows:
            line = row_line(row, plain, roll.die_names)
            say("  " + (line.replace("−", "-").replace("×", "x") if plain else line))
    say(f"{verdict_line(roll, verdict)} (seed {seed})")
    return 0
