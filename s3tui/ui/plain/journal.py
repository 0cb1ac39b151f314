"""Reading out a campaign's journal."""

from s3tui.storage.records import StoryText
from s3tui.ui.plain.console import Console


def read_journal(console: Console, journal: StoryText) -> None:
    """Says the whole story of a run, and its result if it has ended."""
    console.say("", f"Journal of {journal.title}, seed {journal.seed}.")
    console.say_beats(journal.beats)
    if journal.finished:
        console.say("", f"{journal.verdict}.")
    console.say("End of the journal.")
