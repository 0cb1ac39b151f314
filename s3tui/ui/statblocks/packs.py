"""A whole pack as stat blocks: its index, and its booklet."""

from s3tui.engine.blocks import Row, Section, StatBlock, facts, filled
from s3tui.engine.text import paragraphs
from s3tui.packs.linker import PLAYABLE
from s3tui.packs.lookup import Found, tables_in_order
from s3tui.packs.pack import Pack
from s3tui.systems import load_system
from s3tui.ui.statblocks import stat_block
from s3tui.ui.statblocks.generic import label_of


def pack_facts(pack: Pack) -> dict[str, str]:
    """Returns a pack's ID, system and dependencies by label. The last may be empty."""
    return {
        "ID": pack.id,
        "System": load_system(pack.system).name,
        "Needs": ", ".join(dependency.id for dependency in pack.depends),
    }


def block_of(found: Found) -> StatBlock:
    """Returns an entry's stat block, or a pack's index of entries."""
    if found.entry:
        return stat_block(found.entry)
    pack = found.pack
    sections = [
        Section(label_of(table), tuple(Row(one.id, one.name) for one in pack.entries(table)))
        for table in tables_in_order(pack)
    ]
    return _cover(pack, *sections, Section("Patches", tuple(Row("", n) for n in pack.patch_notes)))


def pages_of(found: Found) -> list[StatBlock]:
    """Returns the blocks of a handout, each of which starts a page.

    A pack's booklet has all that can be played in it, or else all of its entries.
    """
    pack = found.pack
    if found.entry:
        return [stat_block(found.entry)]
    tables = tables_in_order(pack)
    pages = [
        stat_block(one) for table in tables if table in PLAYABLE for one in pack.entries(table)
    ]
    if len(pages) == 1:
        return pages
    if pages:
        contents = tuple(Row(page.title, note=page.kind) for page in pages)
        return [_cover(pack, Section("Contents", contents)), *pages]
    sections = (
        Section(label_of(table), blocks=tuple(map(stat_block, pack.entries(table))))
        for table in tables
    )
    return [_cover(pack, *sections)]


def _cover(pack: Pack, *sections: Section) -> StatBlock:
    """Returns a block with the pack's name, description and facts above these sections."""
    prose = tuple(paragraphs(pack.description))
    return StatBlock(pack.name, "pack", prose, facts(pack_facts(pack)), sections=filled(*sections))
