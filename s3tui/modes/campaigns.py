"""The ranks that a player has opened in each campaign, and the daily run."""

from collections.abc import Iterable
from datetime import date

from s3tui.engine.entries import Scenario, full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.ranked import RankedScenario
from s3tui.storage.records import Record
from s3tui.storage.slots import Slot, autosaves


def as_campaign(scenario: Scenario) -> RankedScenario:
    """Returns the scenario if it is a campaign, and raises `BadInput` if it is not."""
    if not isinstance(scenario, RankedScenario):
        raise BadInput(f"`--rank` and `--daily` are for campaigns, and `{scenario.id}` is not one")
    return scenario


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


def open_rank(campaign: RankedScenario, records: Iterable[Record]) -> int:
    """The highest rank of the campaign that the player may choose."""
    return min(campaign.highest_rank, earned_rank(runs_of(full_id(campaign), records)))


def rank_news(scenario: Scenario, record: Record | None) -> str:
    """What a game that has just been recorded does for the player's rank. Empty if nothing."""
    if not (isinstance(scenario, RankedScenario) and record and record.result == "Won"):
        return ""
    if record.rank >= scenario.highest_rank:
        return ""
    if not record.counts_for("heroes"):
        return "No rank opens."
    return f"Rank {record.rank + 1} is open."


def run_under_way(campaign: RankedScenario, seed: int) -> Slot | None:
    """The newest unfinished run of the campaign on this seed, if there is one."""
    wanted = (full_id(campaign), str(seed))
    return next((s for s in autosaves() if (s.label.scenario, s.label.seed) == wanted), None)
