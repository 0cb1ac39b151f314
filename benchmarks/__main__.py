"""Runs one benchmark: `python -m benchmarks NAME [FLAGS]`. Without a name, it lists them all.

Every other module in this folder is a benchmark. The first line of its docstring is its entry in
the list, `configure(parser)` declares its flags, and `run(args)` prints its figures. A benchmark
that finds a fault raises `SystemExit` with a message. Each runs in an empty data folder.
"""

import ast
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from benchmarks.shared.processes import scratch_home
from s3tui import BadInput

COMMAND = "python -m benchmarks"


def summaries() -> dict[str, str]:
    """Returns each benchmark's name and summary, without importing any of them."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py")):
        docstring = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        found[path.stem.replace("_", "-")] = docstring.partition("\n")[0]
    return found


def load(name: str) -> tuple[ModuleType, ArgumentParser]:
    """Imports a benchmark, and returns it with the parser of its flags."""
    module = import_module(f"benchmarks.{name.replace('-', '_')}")
    parser = ArgumentParser(
        f"{COMMAND} {name}", description=module.__doc__, formatter_class=RawDescriptionHelpFormatter
    )
    module.configure(parser)
    return module, parser


def main(words: Sequence[str]) -> None:
    """Runs the benchmark that the first word names, with the other words as its flags."""
    known = summaries()
    if not words or words[0] in ("-h", "--help"):
        print(f"usage: {COMMAND} NAME [--help] [FLAGS]\n")
        for name, summary in known.items():
            print(f"  {name:12} {summary}")
        return
    name, *flags = words
    if name not in known:
        sys.exit(f"There is no benchmark `{name}`. `{COMMAND}` lists them.")
    module, parser = load(name)
    args = parser.parse_args(flags)
    try:
        with scratch_home():
            module.run(args)
    except BadInput as error:
        parser.error(str(error))


if __name__ == "__main__":
    main(sys.argv[1:])
