"""What lies outside a campaign's rules: the ranks won, the seed of the day, and the last set-up."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec import Struct

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.storage.records import Record
from s3tui.storage.remembered import recall, remember
from s3tui.storage.slots import Slot, autosaves
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.fighters import Fighter

_LAST_CAMPAIGN = "last campaign"


class _SetUp(Struct):
    rank: int
    heroes: list[str]
    """Their IDs."""


def as_campaign(scenario: Scenario) -> Campaign:
    if not isinstance(scenario, Campaign):
        raise BadInput(f"`--rank` and `--daily` are for campaigns, and `{scenario.id}` is not one")
    return scenario


def full_id(campaign: Campaign) -> str:
    return f"{campaign.pack}/{campaign.id}"


def daily_seed(day: date | None = None) -> int:
    """The local date as a number, such as 20260301, so that anyone can play it again."""
    return int(f"{day or date.today():%Y%m%d}")


def runs_of(campaign_id: str, records: Iterable[Record]) -> list[Record]:
    """The runs of the campaign with this `pack/id` that the player led against a policy."""
    return [
        record
        for record in records
        if record.scenario == campaign_id and record.counts_for("heroes")
    ]


def earned_rank(runs: Iterable[Record]) -> int:
    """One above the highest rank that was won in these runs."""
    return max((run.rank + 1 for run in runs if run.score > 0.5), default=0)


def open_rank(campaign: Campaign, records: Iterable[Record]) -> int:
    """The highest rank of the campaign that the player may choose."""
    return min(len(campaign.ranks), earned_rank(runs_of(full_id(campaign), records)))


def rank_news(scenario: Scenario, record: Record | None) -> str:
    """What a game that has just been recorded does for the player's rank. Empty if nothing."""
    if not (isinstance(scenario, Campaign) and record and record.result == "Won"):
        return ""
    if record.rank >= len(scenario.ranks):
        return ""
    if not record.counts_for("heroes"):
        return "No rank opens."
    return f"Rank {record.rank + 1} is open."


def run_under_way(campaign: Campaign, seed: int) -> Slot | None:
    """The newest unfinished run of the campaign on this seed, if there is one."""
    wanted = (full_id(campaign), str(seed))
    return next((s for s in autosaves() if (s.label.scenario, s.label.seed) == wanted), None)


def remember_set_up(campaign: Campaign) -> None:
    """Notes the campaign, its rank and its company, for the next time that one is set up."""
    heroes = [hero.id for hero in campaign.heroes]
    remember(f"set-up {full_id(campaign)}", _SetUp(campaign.rank, heroes))
    remember(_LAST_CAMPAIGN, full_id(campaign))


def last_campaign(campaigns: Sequence[Campaign]) -> Campaign:
    """The one of these that was set up last, or else the first."""
    last = recall(_LAST_CAMPAIGN, str)
    return next((campaign for campaign in campaigns if full_id(campaign) == last), campaigns[0])


def as_last_set_up(campaign: Campaign, on_offer: Iterable[Fighter]) -> Campaign:
    """The campaign with its last rank, and with its last company if they are all still on offer."""
    set_up = recall(f"set-up {full_id(campaign)}", _SetUp)
    if set_up is None:
        return campaign
    heroes = {hero.id: hero for hero in (*on_offer, *campaign.heroes)}
    if heroes.keys() >= set(set_up.heroes):
        campaign = campaign.starring([heroes[key] for key in set_up.heroes])
    return campaign.at_rank(min(set_up.rank, len(campaign.ranks)))
