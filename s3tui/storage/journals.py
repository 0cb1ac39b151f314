"""A campaign's summary, and its journal: the run as a story, in which each fight is one line."""

from pathlib import Path

from s3tui.engine.home import home
from s3tui.engine.summary import RunStep, RunSummary
from s3tui.play.game import Game
from s3tui.storage.files import file_slug
from s3tui.storage.records import StoryText
from s3tui.storage.replays import Replay
from s3tui.storage.story import export_story, story_of


def journal_of(replay: Replay) -> StoryText | None:
    """The journal of a run so far. None if the game is no campaign."""
    history = replay.game.history
    activity = history[0].after.activity
    own_steps = (entry.events for entry in history if entry.after.activity is activity)
    beats = activity.presenter.journal(own_steps)
    return None if beats is None else story_of(replay, beats)


def summary_of(game: Game) -> RunSummary | None:
    """The summary of a finished run. None if the game is no campaign."""
    steps = [
        RunStep(entry.after.activity, entry.after.state, entry.events, entry.after.outcome)
        for entry in game.history
    ]
    return game.position.activity.presenter.summary(steps)


def export_journal(journal: StoryText) -> Path:
    """Writes a journal as Markdown in the `journals` folder, and returns its path."""
    beside = home() / "journals" / f"{file_slug(journal.title)}-{journal.seed}.md"
    return export_story(journal, beside)
