"""Which stat block each of S3's entries has."""

from collections.abc import Iterable

from msgspec.structs import replace

from s3tui.engine.blocks import Section, StatBlock, filled
from s3tui.engine.entries import Entry
from s3tui.packs.shapes import tables_within
from s3tui.systems.s3.campaign.growth import Improvement, Scar
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.campaign.rivals import Rival
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.stops import Stop
from s3tui.systems.s3.chase.spec import Pursuit
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Mount
from s3tui.systems.s3.heroes.build import Build
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.ui.s3.description.blocks import campaigns
from s3tui.ui.s3.description.blocks.chases import chase_block
from s3tui.ui.s3.description.blocks.fighters import fighter_block
from s3tui.ui.s3.description.blocks.fights import fight_block
from s3tui.ui.s3.description.blocks.gear import mount_block, rules_text, source_block
from s3tui.ui.statblocks.generic import Worded, generic_block


def s3_block(entry: Entry) -> StatBlock:
    """Returns the stat block of any entry of S3."""
    match entry:
        case Fighter():
            return fighter_block(entry)
        case Skirmish():
            return fight_block(entry)
        case Pursuit():
            return chase_block(entry)
        case Campaign():
            return campaigns.campaign_block(entry)
        case Influence():
            return campaigns.influence_block(entry)
        case Improvement():
            return campaigns.improvement_block(entry)
        case Scar():
            return campaigns.scar_block(entry)
        case Source():
            return source_block(entry)
        case Mount():
            return mount_block(entry)
        case Build():
            ranks = generic_block(
                entry, without=("pairings", "talents", "weapons", "armor", "items")
            )
            return _followed_by(ranks, "As built", [entry.fighter()])
        case Adventure():
            scenes = generic_block(entry, _wording, ["heroes"])
            encounters = [table for table in tables_within(entry) if isinstance(table, Encounter)]
            scenes = _followed_by(scenes, "Heroes", entry.heroes)
            return _followed_by(scenes, "Encounters", encounters)
        case Stop():
            stop = generic_block(entry, _wording, ["scenario"])
            return _followed_by(stop, "Encounter", [entry.scenario] if entry.scenario else [])
        case Rival():
            rival = generic_block(entry, _wording, ["fighter"])
            return _followed_by(rival, "In a fight", [entry.fighter])
    return generic_block(entry, _wording)


def _followed_by(block: StatBlock, title: str, entries: Iterable[Entry]) -> StatBlock:
    """Returns the block with one more section, which holds the blocks of the entries."""
    section = Section(title, blocks=tuple(map(s3_block, entries)))
    return replace(block, sections=filled(*block.sections, section))


def _wording(table: object) -> Worded | None:
    """Returns the rules text of a table within another entry, and the keys that it covers."""
    if isinstance(table, Influence):
        return Worded(describe_piece(table), Influence.__struct_fields__)
    if isinstance(table, Source):
        return Worded(rules_text(table), table.__struct_fields__)
    if isinstance(table, Fighter):
        return Worded("", table.__struct_fields__)
    return None
