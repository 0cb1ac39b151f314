"""A campaign's journal: its run as a story, in which each fight is one line."""

from pathlib import Path

from s3tui.engine.display import Beat
from s3tui.engine.home import home
from s3tui.play.game import Game
from s3tui.storage.files import file_slug
from s3tui.storage.records import Story
from s3tui.storage.replays import Replay
from s3tui.storage.story import export_story, story_of
from s3tui.systems.s3.campaign.route import Route
from s3tui.systems.s3.campaign.telling import chronicle


def journal_of(replay: Replay) -> Story | None:
    """The journal of a run so far. None if the game is no campaign."""
    route = replay.game.history[0].after.activity
    return story_of(replay, _entries(replay.game, route)) if isinstance(route, Route) else None


def export_journal(journal: Story) -> Path:
    beside = home() / "journals" / f"{file_slug(journal.title)}-{journal.seed}.md"
    return export_story(journal, beside)


def _entries(game: Game, route: Route) -> list[Beat]:
    founders = ", ".join(hero.name for hero in route.scenario.heroes)
    beats = [Beat(f"The company: {founders}.", "prose")]
    for entry in game.history:
        if entry.after.activity is route:
            beats += chronicle(route, entry.events)
    return beats
