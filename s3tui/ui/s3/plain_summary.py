"""A run's summary and a campaign's almanac, in plain play."""

from collections.abc import Callable
from functools import partial

from s3tui.engine.entries import full_id
from s3tui.modes.campaigns import runs_of
from s3tui.modes.set_ups import as_s3_campaign
from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame
from s3tui.systems.s3.campaign.spec import Campaign
from s3tui.ui.plain.console import Console, Menu
from s3tui.ui.s3.description.almanac import AlmanacEntry, Chapter, almanac
from s3tui.ui.s3.description.run_report import RunReport, report_of_game
from s3tui.ui.s3.description.second_thoughts import SecondThoughts


def sum_up(console: Console, saved: SavedGame) -> Menu:
    """Says the summary of a run that has just ended, and returns what the player may ask next."""
    say_summary(console, report_of_game(saved))
    campaign = as_s3_campaign(saved.game.scenario)
    return [
        coach_entry(console, lambda: saved.game),
        ("Read the almanac", partial(read_almanac, console, campaign)),
    ]


def say_summary(console: Console, report: RunReport) -> None:
    """Says a run's road, company, end and score, and what it added to the almanac."""
    summary = report.summary
    console.say("", f"Summary of the run: {summary.ending}.", *summary.cause)
    for number, act in enumerate(summary.road, 1):
        stops = [s.name if s.result == "passed" else f"{s.name}, {s.result}" for s in act.stops]
        console.say(f"Act {number}, {act.name}: {'; '.join(stops)}.")
    console.say(*(f"{one.name}: {one.text.removesuffix('.')}." for one in summary.build))
    terms = [f"{t.label}, {t.working}: {t.points}." for t in summary.score if t.points]
    score = " ".join([f"Score {summary.points}.", *terms])
    console.say(score.replace("×", "times"), report.bests)
    console.say(*(f"Deed done: {deed}" for deed in report.deeds))
    console.say(*(f"New {chapter.lower()}: {names}." for chapter, names in report.added))
    if report.share:
        console.say(f"To share: {report.share}")


def coach_entry(console: Console, find_game: Callable[[], Game]) -> tuple[str, Callable[[], None]]:
    """Returns the menu entry that says what the coach would change in a finished run."""

    def say_notes() -> None:
        console.say("The coach is thinking.")
        thoughts = SecondThoughts(find_game())
        for _ in thoughts.work():
            pass
        for heading, notes in thoughts.sections():
            console.say(f"{heading}:", *notes)

    return "Hear what the coach would change", say_notes


def read_almanac(console: Console, campaign: Campaign) -> None:
    """Offers the almanac's chapters until the player goes back."""
    chapters = almanac(campaign, runs_of(full_id(campaign), load_records(console.say)))
    menu: Menu = [
        (chapter.title.replace("/", " of "), partial(_read_chapter, console, chapter))
        for chapter in chapters
    ]
    while console.offer("The almanac", menu):
        pass


def _read_chapter(console: Console, chapter: Chapter) -> None:
    """Offers a chapter's entries until the player goes back. Blanks are only counted."""
    named = [entry for entry in chapter.entries if entry.name]
    title = f"{chapter.noun.title()}s."
    if blanks := len(chapter.entries) - len(named):
        title += f" Not met yet: {blanks}."
    if not named:
        console.say(title)
        return
    menu: Menu = [(f"{e.name}. {e.history}", partial(_say_entry, console, e)) for e in named]
    while console.offer(title, menu):
        pass


def _say_entry(console: Console, entry: AlmanacEntry) -> None:
    """Says an entry's description and rules."""
    console.say("", f"{entry.name}. {entry.description}".strip())
    for text in entry.lines:
        console.say_prose(text)
