"""Filling reviews in behind a screen, and drawing their figures."""

from collections.abc import Iterable, Iterator
from functools import partial
from time import monotonic

from textual.content import Content
from textual.widget import Widget

from s3tui.analysis.review import Review
from s3tui.engine.errors import BadInput
from s3tui.modes.mistakes import collect_mistakes
from s3tui.ui.background import in_background
from s3tui.ui.review_words import mistakes_kept, mistakes_not_kept
from s3tui.ui.text import CINNABAR, FAINT, JADE, plain

TICK = 0.15
"""Seconds of thinking at a stretch, and between two looks at what it has found."""


async def fill_in(reviews: Iterable[Review]) -> None:
    """Works through the reviews in short spells, so that leaving the screen stops the work."""
    for review in reviews:
        work = review.work()
        while not review.done:
            await in_background(partial(spell, work))


async def keep_mistakes(reviews: Iterable[Review], screen: Widget) -> None:
    """Keeps the confirmed mistakes of finished reviews as puzzles, and tells the player."""
    kept = 0
    try:
        for review in reviews:
            work = collect_mistakes(review)
            # One step at a time, so that leaving the screen stops the work.
            while (found := await in_background(partial(next, work, None))) is not None:
                kept += found
    except BadInput as error:
        screen.notify(mistakes_not_kept(error), severity="warning", markup=False)
    if kept:
        screen.notify(mistakes_kept(kept), markup=False)


def spell(work: Iterator[None]) -> None:
    """Advances the work for one `TICK`."""
    end = monotonic() + TICK
    for _ in work:
        if monotonic() > end:
            return


def points(whole: int) -> Content:
    """A change of chance in percentage points, signed and coloured by its sign."""
    if whole == 0:
        return plain("0", FAINT)
    return plain(f"{whole:+}".replace("-", "−"), JADE if whole > 0 else CINNABAR)
