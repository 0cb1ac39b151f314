"""`s3tui pack list`: the packs, and what there is to play in them."""

from argparse import ArgumentParser, Namespace

from s3tui.cli.common import add_common, command_line, say, say_json, warn
from s3tui.cli.pack.check import faults_json
from s3tui.engine.text import counted
from s3tui.packs.library import Library, user_folder
from s3tui.packs.pack import Pack


def configure(parser: ArgumentParser) -> None:
    """Adds the arguments of `s3tui pack list`."""
    add_common(parser)


def run(args: Namespace) -> int:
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
                "patches_within": [
                    patch.summary
                    for pack in library.packs
                    for patch in pack.patches
                    if patch.within
                ],
                "campaigns": [
                    {"id": c.id, "pack": c.pack, "name": c.name} for c in library.campaigns
                ],
                "puzzles": [
                    {"id": p.id, "pack": pack.id, "name": p.name, "grade": p.grade}
                    for pack in library.packs
                    for p in pack.entries("puzzles")
                ],
                "broken": [faults_json(broken) for broken in library.broken],
                "disabled": [
                    {"id": pack.id, "name": pack.name, "path": str(pack.path)}
                    for pack in library.disabled
                ],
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
    for disabled in library.disabled:
        say(f"{disabled.id}: {disabled.name} (disabled)")
        say(f"  {command_line('pack', 'enable', disabled.id)}")
        say()
    say(f"Packs in {user_folder()} load by themselves.")
    return 0


def _pack_json(pack: Pack) -> dict[str, object]:
    """A pack's entry in the JSON of `pack list`."""
    return {"id": pack.id, "name": pack.name, "system": pack.system, "path": str(pack.path)}
