"""`s3tui pack schema`: the JSON Schema of the pack format."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, say_json, vet_packs


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack schema`."""
    add_common(parser)


def run(args: Namespace) -> int:
    """Prints the JSON Schema of the pack format."""
    from s3tui.packs.schema import pack_schema

    vet_packs(args)
    say_json(pack_schema())
    return 0
