"""`s3tui records`: the player's results, campaign ranks and solved puzzles."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from s3tui.cli.common import add_common, say, say_json, warn
from s3tui.engine.entries import full_id
from s3tui.engine.text import counted
from s3tui.modes.campaigns import (
    as_campaign,
    best_of_runs,
    deeds_done,
    earned_rank,
    open_rank,
    runs_of,
)
from s3tui.packs.library import Library
from s3tui.storage.mistakes import mistake_counts
from s3tui.storage.old_files import prepare_home
from s3tui.storage.progress import best_scores, puzzle_results
from s3tui.storage.records import Record, load_records
from s3tui.ui.levels import record_summary


class Standing(NamedTuple):
    """How far the player has got in one campaign."""

    id: str
    name: str
    runs: int
    open_rank: int
    best_score: int | None
    best_by_seed: dict[str, int]
    best_by_day: dict[str, int]
    deeds: list[str]


def configure(parser: ArgumentParser) -> None:
    """Adds the common flags, which are all that `s3tui records` takes."""
    add_common(parser)


def run(args: Namespace) -> int:
    """Prints the player's campaign ranks, solved puzzles, gauntlet scores and finished games."""
    library = Library(args.pack)
    prepare_home(warn)
    solved = sorted(key for key, was_solved in puzzle_results().items() if was_solved)
    records, scores = load_records(warn), best_scores()
    standings = _standings(library, records)
    kept, mended = mistake_counts()
    if args.json:
        say_json(
            {
                "records": list(map(_as_json, records)),
                "campaigns": [standing._asdict() for standing in standings],
                "puzzles": solved,
                "mistakes": {"kept": kept, "solved": mended},
                "gauntlets": [asdict(score) | {"seed": int(score.seed)} for score in scores],
            }
        )
        return 0
    for standing in standings:
        say(f"{standing.name}: {counted(standing.runs, 'run')}, rank {standing.open_rank} is open.")
        if standing.best_score is not None:
            say(f"  Best score {standing.best_score}, {counted(len(standing.deeds), 'deed')} done.")
    say(f"{counted(len(solved), 'puzzle')} solved.")
    if kept:
        say(f"{counted(kept, 'mistake')} of your own kept as puzzles, {mended} solved.")
    if scores:
        say(f"Best gauntlet: {counted(scores[0].score, 'point')}.")
    say(f"{counted(len(records), 'finished game')}.")
    for record in records:
        say(record_summary(record))
    return 0


def _as_json(record: Record) -> dict[str, object]:
    """A record's fields, with a run's score as `points` in place of its whole summary."""
    fields = asdict(record) | {"seed": int(record.seed)}
    del fields["summary"]
    return fields | {"points": record.summary.points if record.summary else None}


def _standing(key: str, name: str, runs: Sequence[Record], rank: int) -> Standing:
    """The standing that these runs give in one campaign."""
    best, deeds = best_of_runs(runs), sorted(deeds_done(runs))
    return Standing(key, name, len(runs), rank, best.overall, best.by_seed, best.by_day, deeds)


def _standings(library: Library, records: Sequence[Record]) -> list[Standing]:
    """The player's standing in each campaign that is installed or has a record."""
    standings = {}
    for campaign in map(as_campaign, library.campaigns):
        key, rank = full_id(campaign), open_rank(campaign, records)
        standings[key] = _standing(key, campaign.name, runs_of(key, records), rank)
    for record in records:
        if record.kind == "campaign" and (key := record.scenario) not in standings:
            runs = runs_of(key, records)
            standings[key] = _standing(key, record.name, runs, earned_rank(runs))
    return list(standings.values())
