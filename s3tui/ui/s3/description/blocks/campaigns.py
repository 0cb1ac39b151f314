"""The stat blocks of a campaign and of the things that are found in one."""

from collections.abc import Iterable

from msgspec.structs import replace

from s3tui.engine.blocks import Row, Section, StatBlock, facts, filled, prose_of
from s3tui.engine.entries import Entry
from s3tui.engine.text import single_spaced
from s3tui.packs.words import noun
from s3tui.systems.s3.campaign import deed_text
from s3tui.systems.s3.campaign.acts import Act
from s3tui.systems.s3.campaign.growth import Improvement, Scar
from s3tui.systems.s3.campaign.influence_text import (
    KIND_NAMES,
    describe_improvement,
    describe_piece,
)
from s3tui.systems.s3.campaign.influences import Influence, Keepsake
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.gear_text import effects
from s3tui.ui.s3.description.blocks.fighters import fighter_block
from s3tui.ui.s3.description.blocks.gear import NO_EFFECT, rule_row
from s3tui.ui.statblocks.generic import changed_rows


def influence_block(influence: Influence) -> StatBlock:
    """Returns the block of a keepsake, or of any other influence."""
    rows = {"Rules": describe_piece(influence) or NO_EFFECT}
    if isinstance(influence, Keepsake):
        rows["Price"] = f"{influence.price} Fortune" if influence.price else "never for sale"
    return StatBlock(influence.name, noun(type(influence)), prose_of(influence), facts(rows))


def improvement_block(improvement: Improvement) -> StatBlock:
    """Returns the block of an improvement, with each talent that it can improve."""
    talents = tuple(
        replace(
            rule_row(talent, None),
            rows=(Row("Improved", describe_improvement(improvement, talent)),),
        )
        for talent in improvement.of
    )
    sections = (Section("Improves", talents),)
    return StatBlock(improvement.name, "improvement", prose_of(improvement), sections=sections)


def scar_block(scar: Scar) -> StatBlock:
    """Returns the block of a scar."""
    rows = {
        "Rules": effects(scar.as_item()) or NO_EFFECT,
        "Left by": ", ".join(scar.after),
        "Told as": single_spaced(scar.text),
    }
    return StatBlock(scar.name, "scar", prose_of(scar), facts(rows))


def campaign_block(campaign: Campaign) -> StatBlock:
    """Returns an overview of a campaign. Its stops and rewards have blocks of their own."""
    rewards = {
        "Talents": campaign.talents,
        "Weapons": campaign.weapons,
        "Armor": campaign.armor,
        "Items": campaign.items,
        "Keepsakes": campaign.keepsakes,
        "Improvements": campaign.improvements,
    }
    influences = (Row(one.name, describe_piece(one)) for one in campaign.consequences())
    ranks = (
        Row(f"{n}. {one.name}", describe_piece(one)) for n, one in enumerate(campaign.ranks, 1)
    )
    deeds = (
        Row(deed.name, deed_text.describe_deed(campaign, deed), deed_text.opened_by(campaign, deed))
        for deed in campaign.deeds
    )
    starts = (
        Row(start.name, " ".join(deed_text.describe_start(campaign, start)))
        for start in campaign.starts
    )
    rows = {
        "Finale": campaign.finale.name if campaign.finale else "",
        "Rivals": _names(campaign.rivals),
        "Endings": _names(campaign.endings),
    }
    return StatBlock(
        title=campaign.name,
        kind="campaign",
        prose=prose_of(campaign),
        rows=facts(rows),
        sections=filled(
            *(_act_section(number, act) for number, act in enumerate(campaign.acts, 1)),
            Section("Rewards", facts({title: _names(held) for title, held in rewards.items()})),
            Section("Influences that may come to hold", tuple(influences)),
            Section("Ranks", tuple(ranks)),
            Section("Deeds", tuple(deeds)),
            Section("Starts", tuple(starts)),
            Section("Rule options", changed_rows(campaign.rules)),
            Section("Heroes", blocks=tuple(map(fighter_block, campaign.heroes))),
        ),
    )


def _act_section(number: int, act: Act) -> Section:
    """Returns an act's length and base figures, and its stops by kind."""
    rows = {
        "Legs before the boss": str(len(act.legs)),
        "Rules": describe_piece(act.figures()),
        "Opening": _names(act.openings),
    }
    for kind, name in KIND_NAMES.items():
        rows[name] = _names(stop for stop in act.stops if stop.kind == kind)
    return Section(f"Act {number}: {act.name}", facts(rows))


def _names(entries: Iterable[Entry]) -> str:
    """Returns the entries' names as a list, each once."""
    return "; ".join(dict.fromkeys(entry.name for entry in entries))
