"""Filling reviews in behind a screen, and drawing their figures."""

from collections.abc import Iterable, Iterator
from functools import partial
from time import monotonic

from textual.content import Content

from s3tui.analysis.review import Review
from s3tui.ui.background import in_background
from s3tui.ui.text import CINNABAR, FAINT, JADE, plain

TICK = 0.15
"""Seconds of thinking at a stretch, and between two looks at what it has found."""


async def fill_in(reviews: Iterable[Review]) -> None:
    """Works through the reviews in short spells, so that leaving the screen stops the work."""
    for review in reviews:
        work = review.work()
        while not review.done:
            await in_background(partial(_spell, work))


def _spell(work: Iterator[None]) -> None:
    """Advances the work for one `TICK`."""
    end = monotonic() + TICK
    for _ in work:
        if monotonic() > end:
            return


def points(change: float) -> Content:
    """A change of chance as signed percentage points, coloured by its sign."""
    whole = round(100 * change)
    if whole == 0:
        return plain("0", FAINT)
    return plain(f"{whole:+}".replace("-", "−"), JADE if whole > 0 else CINNABAR)
