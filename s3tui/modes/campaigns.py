"""What lies outside a campaign's rules: the ranks won, the seed of the day, and the journal."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path

from s3tui.engine.display import Beat
from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.engine.home import home
from s3tui.play.game import Game
from s3tui.storage.records import Record
from s3tui.storage.replays import Replay
from s3tui.storage.slots import slug
from s3tui.storage.story import export_story
from s3tui.systems.s3.campaign.route import Route
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.systems.s3.campaign.telling import chronicle


def as_campaign(scenario: Scenario) -> Campaign:
    if not isinstance(scenario, Campaign):
        raise BadInput(f"`--rank` and `--daily` are for campaigns, and `{scenario.id}` is not one")
    return scenario


def daily_seed(day: date | None = None) -> int:
    """The local date as a number, such as 20260301, so that anyone can play it again."""
    return int(f"{day or date.today():%Y%m%d}")


def runs_of(campaign: Campaign, records: Iterable[Record]) -> list[Record]:
    """The player's own."""
    key = f"{campaign.pack}/{campaign.id}"
    return [record for record in records if record.scenario == key and not record.watched]


def open_rank(campaign: Campaign, records: Iterable[Record]) -> int:
    """The highest that the player has earned: one above the best win."""
    won = [run.rank + 1 for run in runs_of(campaign, records) if run.score > 0.5]
    return min(len(campaign.ranks), max(won, default=0))


def journal(game: Game) -> list[Beat]:
    """The run's own story. Each fight is one line of it."""
    route = game.history[0].after.activity
    assert isinstance(route, Route)
    founders = ", ".join(hero.name for hero in route.scenario.heroes)
    told = (entry.events for entry in game.history if entry.after.activity is route)
    story = (beat for events in told for beat in chronicle(route, events))
    return [Beat(f"The company: {founders}.", "prose"), *story]


def export_journal(replay: Replay) -> Path:
    game = replay.game
    beside = home() / "journals" / f"{slug(game.scenario.name)}-{game.seed}.md"
    return export_story(replay, journal(game), beside)
