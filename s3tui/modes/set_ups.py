"""Remembers how the player last set up each S3 campaign: its rank, company and start."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.entries import Scenario, full_id
from s3tui.engine.errors import BadInput
from s3tui.storage.remembered import recall, remember
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.fighters import Fighter

_LAST_CAMPAIGN = "last campaign"


class _SetUp(Struct):
    rank: int
    heroes: list[str]
    """Their IDs."""
    start: str = ""


def as_s3_campaign(scenario: Scenario) -> Campaign:
    """Returns the scenario as an S3 campaign, or raises `BadInput` if it is not one."""
    if not isinstance(scenario, Campaign):
        raise BadInput(f"`{scenario.id}` is not a campaign")
    return scenario


def remember_set_up(campaign: Campaign) -> None:
    """Notes the campaign, its rank, company and start, for the next time that one is set up."""
    heroes = [hero.id for hero in campaign.heroes]
    remember(f"set-up {full_id(campaign)}", _SetUp(campaign.rank, heroes, campaign.start))
    remember(_LAST_CAMPAIGN, full_id(campaign))


def last_campaign(campaigns: Sequence[Campaign]) -> Campaign:
    """The one of these that was set up last, or else the first."""
    last = recall(_LAST_CAMPAIGN, str)
    return next((campaign for campaign in campaigns if full_id(campaign) == last), campaigns[0])


def as_last_set_up(campaign: Campaign, on_offer: Iterable[Fighter]) -> Campaign:
    """The campaign with its last rank, and with its last company and start if still on offer."""
    set_up = recall(f"set-up {full_id(campaign)}", _SetUp)
    if set_up is None:
        return campaign
    heroes = {hero.id: hero for hero in (*on_offer, *campaign.heroes)}
    if heroes.keys() >= set(set_up.heroes):
        campaign = campaign.starring([heroes[key] for key in set_up.heroes])
    if any(start.id == set_up.start for start in campaign.starts):
        campaign = replace(campaign, start=set_up.start)
    return campaign.at_rank(min(set_up.rank, len(campaign.ranks)))
