"""What the hero builder offers from the packs: starting points, talents and gear."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.packs.library import Library
from s3tui.packs.pack import Pack
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.heroes.build import BUDGETS, STARTING_FORTUNE, Build, BuildPart
from s3tui.systems.s3.heroes.paper import PaperSheet

_BLANK_SHEET = PaperSheet(fortitude=8, breath=4, fortune=STARTING_FORTUNE)


def starting_points(library: Library) -> list[Build]:
    """The packs' builds as unsaved heroes, and then an empty paper sheet."""
    starts: list[Build] = [replace(build, id="") for build in library.entries("builds")]
    if not starts:
        return []
    return [*starts, Build(name="Paper sheet", pairings=starts[0].pairings, paper=_BLANK_SHEET)]


def pieces_on_offer(library: Library, tables: Sequence[str]) -> list[BuildPart]:
    """The talents or gear in these tables that a hero can afford, and need not win."""
    packs = [(pack, _campaign_only(pack)) for pack in library.listed if pack.system == "s3"]
    return [
        piece
        for table in tables
        for pack, withheld in packs
        for piece in pack.entries(table)
        if (type(piece), piece.id) not in withheld
        and getattr(piece, "cost", 0) <= BUDGETS["resources"]
    ]


def _campaign_only(pack: Pack) -> set[tuple[type, str]]:
    """The type and ID of each reward of the pack's campaigns that none of its builds has."""
    rewards = {
        (type(reward), reward.id)
        for campaign in pack.campaigns
        if isinstance(campaign, Campaign)
        for reward in campaign.rewards()
    }
    builds = pack.entries("builds")
    return rewards - {(type(part), part.id) for b in builds for part in (*b.talents, *b.gear)}
