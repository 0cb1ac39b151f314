"""What a player has opened and scored in each campaign, and the daily run."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from s3tui.engine.entries import Scenario, full_id
from s3tui.engine.errors import BadInput
from s3tui.engine.ranked import RankedScenario
from s3tui.engine.sandbox import current_sandbox
from s3tui.storage.records import Record, load_records
from s3tui.storage.slots import Slot, autosaves


def as_campaign(scenario: Scenario) -> RankedScenario:
    """Returns the scenario if it is a campaign, and raises `BadInput` if it is not."""
    if not isinstance(scenario, RankedScenario):
        raise BadInput(f"`--rank` and `--daily` are for campaigns, and `{scenario.id}` is not one")
    return scenario


def daily_seed(day: date | None = None) -> int:
    """The local date as a number, such as 20260301, so that anyone can play it again."""
    sandbox = current_sandbox()
    today = sandbox.now if sandbox else date.today()
    return int(f"{day or today:%Y%m%d}")


def day_of(seed: str) -> date | None:
    """The day whose run has this seed, or None if the seed is no date in this century."""
    if len(seed) != len("20260301") or not seed.startswith("20"):
        return None
    try:
        return date.fromisoformat(seed)
    except ValueError:
        return None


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


def deeds_done(runs: Iterable[Record]) -> set[str]:
    """The IDs of the deeds that were done in any of these runs."""
    return {deed for run in runs if run.summary for deed in run.summary.finds.deeds}


def with_openings(scenario: Scenario, seed_is_given: bool) -> Scenario:
    """The scenario with what the player's deeds have opened.

    A run on a given seed has none of that, so that it is the same for everyone.
    """
    if not isinstance(scenario, RankedScenario):
        return scenario
    runs = [] if seed_is_given else runs_of(full_id(scenario), load_records())
    return scenario.after_deeds(deeds_done(runs))


class BestScores(NamedTuple):
    """The player's best scores in one campaign."""

    overall: int | None
    by_seed: dict[str, int]

    @property
    def by_day(self) -> dict[str, int]:
        """The best score in each day's run, by its ISO date."""
        return {str(day): best for seed, best in self.by_seed.items() if (day := day_of(seed))}


def best_of_runs(runs: Iterable[Record]) -> BestScores:
    """The best scores of these runs. A run that was recorded with no summary has no score."""
    by_seed: dict[str, int] = {}
    for run in runs:
        if run.summary:
            by_seed[run.seed] = max(by_seed.get(run.seed, 0), run.summary.points)
    return BestScores(max(by_seed.values(), default=None), by_seed)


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
