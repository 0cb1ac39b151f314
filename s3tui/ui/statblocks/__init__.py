"""Stat blocks: any entry of a pack as data without styles, for a terminal, a screen or a page.

Nothing in this package loads Textual.
"""

from s3tui.engine.blocks import StatBlock
from s3tui.engine.entries import Entry
from s3tui.systems import system_of
from s3tui.ui import registry
from s3tui.ui.statblocks.generic import generic_block

__all__ = ["StatBlock", "stat_block"]


def stat_block(entry: Entry) -> StatBlock:
    """Returns the stat block of any loaded entry, of any rule system."""
    for package, part in registry.STAT_BLOCKS.items():
        if type(entry).__module__.startswith(f"{package}."):
            block: StatBlock = registry.load(part)(entry)
            return block
    system = system_of(entry)
    own = system.stat_block(entry) if system else None
    return own or generic_block(entry)
