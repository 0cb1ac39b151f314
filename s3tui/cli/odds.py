"""`s3tui odds`: the exact odds of a roll, in any system."""

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from math import fsum

from s3tui.cli.common import add_common, is_plain, say, say_json, vet_packs
from s3tui.engine.errors import BadInput
from s3tui.engine.notation import tidy
from s3tui.engine.system import Roll
from s3tui.play.rolls import bands, grade_name, odds_of, roll_from
from s3tui.systems import load_system, system_ids

BAR_WIDTH = 40
MOST_LINES = 32


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments that describe a roll, and the common flags, to a parser."""
    parser.add_argument(
        "words",
        nargs="+",
        action="extend",
        metavar="THROW",
        help="POOL[,POOL...][/COINS][+BONUS], as 10/2+1; a second one opposes the first. "
        "Another system takes its own arguments, and names them if none are given",
    ).required = False
    # Argparse fills a positional only once, so a throw that follows a flag needs another.
    parser.add_argument("words", nargs="+", action="extend", help=SUPPRESS).required = False
    parser.add_argument(
        "--system", default="s3", metavar="S", help=f"one of {', '.join(system_ids())}"
    )
    add_common(parser)


def read_roll(args: Namespace) -> Roll:
    """The roll that the command's words describe, in the system that `--system` names."""
    vet_packs(args)
    system, words = load_system(args.system), args.words or []
    try:
        return roll_from(system, words)
    except BadInput:
        # The shell splits `10 + 1` into three words. As typed comes first, since `8 -1` can be two.
        joined = tidy(" ".join(words)).split()
        if len(joined) >= len(words):
            raise
        return roll_from(system, joined)


def run(args: Namespace) -> int:
    """Prints a roll's distribution, grades and chance of success, as charts or JSON."""
    roll = read_roll(args)
    odds = odds_of(roll)
    if args.json:
        success = {} if odds.success is None else {"success": odds.success}
        # Where `success` is itself a grade, the grade has the key, so that the grades sum to 1.
        say_json(success | odds.grades | {"distribution": odds.distribution, "mean": odds.mean})
        return 0
    say(f"{grade_name(roll.total_name)}: mean {odds.mean:z.2f}")
    lines = bands(odds.distribution, MOST_LINES)
    _print_chart(lines, max(chance for _, chance in lines), ">", "At least")
    if odds.grades:
        say()
        grades = [(grade_name(grade), chance) for grade, chance in odds.grades.items()]
        _print_chart(grades, 1, "<", "Or better", best_first=True)
    if odds.success is not None:
        say(f"\nSucceeds {_percent(odds.success)} of the time.")
    return 0


def _print_chart(
    lines: Sequence[tuple[str, float]],
    full: float,
    align: str,
    running: str,
    best_first: bool = False,
) -> None:
    """Prints a bar for each label and chance, with a running total under the title `running`.

    A chance of `full` fills the bar. `align` is the labels' format alignment. The total is of each
    line and all better ones.
    """
    width = max(len(label) for label, _ in lines)
    say(f"  {'':{width}} {'Chance':>8} {running:>9}")
    for index, (label, chance) in enumerate(lines):
        total = fsum(share for _, share in (lines[: index + 1] if best_first else lines[index:]))
        bar = ("#" if is_plain(sys.stdout) else "█") * round(BAR_WIDTH * chance / full)
        say(f"  {label:{align}{width}} {_percent(chance):>8} {_percent(total):>9}  {bar}".rstrip())


def _percent(chance: float) -> str:
    """A chance as a percentage with two decimals, never rounded to 0% or 100%."""
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 - 1e-13 else f"{chance:.2%}"
