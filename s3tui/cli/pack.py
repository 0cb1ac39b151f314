"""`s3tui pack`: list, check or start content packs."""

import os
from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, command_line, say, say_json, vet_packs, warn
from s3tui.engine.errors import BadInput
from s3tui.engine.home import user_path
from s3tui.engine.text import counted
from s3tui.packs.library import Library, user_folder
from s3tui.packs.pack import Pack
from s3tui.packs.problems import Broken
from s3tui.packs.source import PackSource


def configure(parser: ArgumentParser) -> None:
    """Adds the `list`, `check`, `new` and `schema` actions to the parser of `s3tui pack`."""
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    for name, action, summary, path in (
        ("list", _list_packs, "list the packs, and what there is to play in them", ""),
        ("check", _check_pack, "report every fault in a pack", "a pack's file, folder or zip"),
        ("new", _new_pack, "start a pack that works", "a new .toml or .json file, or a new folder"),
        ("schema", _print_schema, "print a JSON Schema for editors", ""),
    ):
        command = actions.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if path:
            command.add_argument("path", type=user_path, metavar="PATH", help=path)
        add_common(command)
        command.set_defaults(action=action)


def run(args: Namespace) -> int:
    """Runs the chosen `pack` action, and returns its exit status."""
    status: int = args.action(args)
    return status


def _list_packs(args: Namespace) -> int:
    """Prints each pack with what it offers to play, and warns of any that did not load."""
    library = Library(args.pack)
    for broken in library.broken:
        warn(f"not loaded: {broken.error()}")
    for skipped in (problem for pack in library.packs for problem in pack.skipped):
        warn(f"warning: {skipped}")
    if args.json:
        say_json(
            {
                "packs": [_pack_json(pack) for pack in library.packs],
                "scenarios": [
                    {"id": s.id, "pack": s.pack, "name": s.name, "kind": s.kind, "system": s.system}
                    for s in library.scenarios
                ],
                "adventures": [
                    {"id": a.id, "pack": a.pack, "name": a.name} for a in library.adventures
                ],
                "patches": library.patches,
                "campaigns": [
                    {"id": c.id, "pack": c.pack, "name": c.name} for c in library.campaigns
                ],
                "puzzles": [
                    {"id": p.id, "pack": pack.id, "name": p.name, "grade": p.grade}
                    for pack in library.packs
                    for p in pack.entries("puzzles")
                ],
                "broken": [_faults_json(broken) for broken in library.broken],
            }
        )
        return 0
    width = max((len(s.id) for pack in library.listed for s in pack.playables), default=0)
    for pack in library.packs:
        say(f"{pack.id}: {pack.name} ({pack.system})")
        for scenario in pack.playables if pack.listed else ():
            say(f"  {scenario.id:<{min(width, 28)}}  {scenario.kind:<9}  {scenario.name}")
        for note in pack.patch_notes:
            say(f"  {note}")
        if puzzles := pack.entries("puzzles"):
            say(f"  {counted(len(puzzles), 'puzzle')}, under Puzzles in the menu")
        say()
    say(f"Packs in {user_folder()} load by themselves.")
    return 0


def _check_pack(args: Namespace) -> int:
    """Prints every fault and warning in a pack. The exit status is 1 if it has faults."""
    if not os.path.exists(args.path):
        raise BadInput(f"no file or folder `{args.path}`")
    source = PackSource(args.path)
    pack = Library(args.pack, checking=source).load(source)
    if isinstance(pack, Pack) and pack.entries("puzzles"):
        from s3tui.modes.puzzles import faults

        if found := source.locate([*faults(pack)]):
            pack = Broken(pack.path, tuple(found))
    doubts = [*pack.skipped, *source.locate(pack.doubts)] if isinstance(pack, Pack) else []
    if args.json:
        say_json(_faults_json(pack) | {"warnings": doubts})
    elif isinstance(pack, Pack):
        for doubt in doubts:
            warn(f"warning: {doubt}")
        say(f"`{pack.id}` is sound: {pack.contents}")
    else:
        for fault in pack.faults:
            say(str(fault))
        say(counted(len(pack.faults), "fault"))
    return int(isinstance(pack, Broken))


def _new_pack(args: Namespace) -> int:
    """Writes a starter pack, and prints the commands that check and play it."""
    from s3tui.packs.scaffold import scaffold

    name, file = scaffold(args.path, Library(args.pack).ids)
    if args.json:
        say_json({"id": name, "path": str(args.path), "scenario": f"{name}-fight"})
    else:
        say(f"Wrote {file}. Edit it, then:")
        say("  " + command_line("pack", "check", args.path))
        say("  " + command_line("play", f"{name}-fight", "--pack", args.path))
    return 0


def _print_schema(args: Namespace) -> int:
    """Prints the JSON Schema of the pack format."""
    from s3tui.packs.schema import pack_schema

    vet_packs(args)
    say_json(pack_schema())
    return 0


def _pack_json(pack: Pack) -> dict[str, object]:
    """A pack's entry in the JSON of `pack list`."""
    return {"id": pack.id, "name": pack.name, "system": pack.system, "path": str(pack.path)}


def _faults_json(pack: Pack | Broken) -> dict[str, object]:
    """The JSON that says whether a pack loaded, with its faults."""
    faults = pack.faults if isinstance(pack, Broken) else ()
    return {"path": str(pack.path), "ok": not faults, "faults": faults}
