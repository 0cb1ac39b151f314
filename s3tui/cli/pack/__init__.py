"""`s3tui pack`. Each action is a module with `configure(parser)` and `run(args)`."""

from argparse import ArgumentParser, Namespace
from importlib import import_module

ACTIONS = {
    "list": "list the packs, and what there is to play in them",
    "show": "show any entry as a stat block, or write its handout",
    "check": "report every fault in a pack",
    "new": "start a pack that works",
    "add": "check a pack, and copy it into your folder",
    "remove": "move a pack out of your folder",
    "enable": "switch a pack in your folder back on",
    "disable": "switch off a pack in your folder",
    "schema": "print a JSON Schema for editors",
}


def configure(parser: ArgumentParser) -> None:
    """Adds every action to the parser of `s3tui pack`."""
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, summary in ACTIONS.items():
        command = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module = import_module(f"{__name__}.{name}")
        module.configure(command)
        command.set_defaults(action=module.run)


def run(args: Namespace) -> int:
    """Runs the chosen `pack` action, and returns its exit status."""
    status: int = args.action(args)
    return status
