"""A run's summary, set against the player's other runs."""

from collections.abc import Sequence
from typing import NamedTuple

from s3tui.engine.entries import full_id
from s3tui.engine.summary import RunSummary
from s3tui.engine.text import counted
from s3tui.modes.campaigns import best_of_runs, daily_seed, day_of, runs_of
from s3tui.storage.journals import summary_of
from s3tui.storage.records import Record, load_records
from s3tui.storage.saves import SavedGame
from s3tui.systems.s3.campaign.deed_text import opened_by
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.grammar import join_phrases
from s3tui.ui.levels import policy_title
from s3tui.ui.s3.description.almanac import additions

NOT_COUNTED = "This run does not count for best scores, deeds or the almanac."
_MOST_NAMED = 6


class RunReport(NamedTuple):
    """All that a run's summary shows, but for the coach's notes."""

    summary: RunSummary
    bests: str = NOT_COUNTED
    """The player's best scores, in a line."""
    share: str = ""
    """A line to paste to a friend. A practice game has none."""
    deeds: Sequence[str] = ()
    """A line for each deed that this run was the first to do."""
    news: str = ""
    """How much the run added to the almanac, in a sentence."""
    added: Sequence[tuple[str, str]] = ()
    """Each chapter of the almanac that the run added to, and the names that it added."""


def report_of_game(saved: SavedGame) -> RunReport:
    """The report of a campaign's game that has just ended."""
    campaign = saved.game.scenario
    assert isinstance(campaign, Campaign)
    if saved.record:
        return report_of_record(campaign, saved.record)
    summary = summary_of(saved.game)
    assert summary
    return RunReport(summary)


def report_of_record(campaign: Campaign, run: Record) -> RunReport:
    """The report of a recorded run, which must have a summary."""
    assert run.summary
    if not run.counts_for("heroes"):
        return RunReport(run.summary, share=share_line(run))
    runs = runs_of(full_id(campaign), load_records())
    earlier = [other for other in runs if other.when < run.when]
    chapters = additions(campaign, run, earlier)
    done = {entry.id for one in chapters if one.noun == "deed" for entry in one.entries}
    chapters = [chapter for chapter in chapters if chapter.noun != "deed"]
    counts = [counted(len(chapter.entries), chapter.noun) for chapter in chapters]
    return RunReport(
        run.summary,
        bests=_bests(run, earlier, runs),
        share=share_line(run),
        deeds=[
            f"{deed.name}. {opened_by(campaign, deed)}".strip()
            for deed in campaign.deeds
            if deed.id in done
        ],
        news=f"New in the almanac: {join_phrases(counts)}." if counts else "",
        added=[
            (f"{chapter.noun.title()}s", _some_of([entry.name for entry in chapter.entries]))
            for chapter in chapters
        ],
    )


def share_line(run: Record) -> str:
    """A run and its score in one line, with all that another player needs to compare theirs."""
    summary, day = run.summary, day_of(run.seed)
    assert summary
    parts = [run.name, str(day) if day else f"seed {run.seed}", f"rank {run.rank}"]
    parts += [", ".join(summary.founders), summary.start]
    if summary.widened:
        parts.append(counted(summary.widened, "opened reward"))
    parts.append(f"against {policy_title(run.opponent)}")
    if run.watched or run.helped or run.reloaded or run.attempt > 1:
        parts.append("aided" if run.attempt == 1 else f"attempt {run.attempt}")
    if run.outside_budgets:
        parts.append("outside the budgets")
    parts.append(f"score {summary.points}")
    return " · ".join(filter(None, parts))


def _bests(run: Record, earlier: Sequence[Record], runs: Sequence[Record]) -> str:
    """The best score on the run's seed or day, in today's run and overall. A new one says so."""
    assert run.summary
    points, today = run.summary.points, str(daily_seed())
    before, now = best_of_runs(earlier), best_of_runs([run, *runs])

    def figure(best: int | None, was: int | None) -> str:
        return f"{best} (new)" if best == points and was is not None and points > was else f"{best}"

    day = day_of(run.seed)
    seed = "today's run" if run.seed == today else f"the run of {day}" if day else "this seed"
    bests = [f"{seed} {figure(now.by_seed[run.seed], before.by_seed.get(run.seed))}"]
    if run.seed != today and today in now.by_seed:
        bests.append(f"today's run {now.by_seed[today]}")
    bests.append(f"overall {figure(now.overall, before.overall)}")
    return f"Your best: {', '.join(bests)}."


def _some_of(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
