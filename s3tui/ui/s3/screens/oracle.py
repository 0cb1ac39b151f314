"""The Table's oracle: a campaign's omen, cast to answer a question in solo play."""

from random import Random
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.widgets import Static

from s3tui.systems.s3.campaign.omens import Casting, Omens
from s3tui.ui.base_app import BaseApp
from s3tui.ui.keys import bind
from s3tui.ui.s3.widgets import hexagram
from s3tui.ui.screens.base import Dialog
from s3tui.ui.text import FAINT, joined, line, plain
from s3tui.ui.widgets.bars import KeyBar
from s3tui.ui.widgets.coins import faces

_WORDS = 48


class Oracle(Dialog[None]):
    """The dialog that casts a hexagram and shows its reading."""

    HELP = """
    Ask what happens next, and cast. Three coins make each line, from the bottom up. Read the line
    as the answer, the upper trigram as the temper of those you meet, and the lower as the place.
    """
    DEFAULT_CSS = "Oracle > Vertical.dialog { width: 72; padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [bind("commit", "cast", label="cast again")]

    def __init__(self, omens: Omens, rng: Random) -> None:
        super().__init__()
        self.omens = omens
        self.rng = rng

    def compose(self) -> ComposeResult:
        """Yields the box that holds the reading, and the key bar."""
        with Vertical(classes="dialog") as box:
            box.border_title = plain("Oracle")
            yield Static(id="cast")
        yield KeyBar()

    def on_mount(self) -> None:
        """Casts the first hexagram."""
        self.action_cast()

    def action_cast(self) -> None:
        """Casts a new hexagram, and shows its coins, its lines and its reading."""
        die = Casting()
        fallen = die.cast(self.rng)
        cast, coins = die.read(fallen), reversed(die.report(fallen).rows)
        ground, foes = self.omens.influences(cast)
        words = hexagram.reading(self.omens, cast, _WORDS)
        for title, one in (("People", foes), ("Place", ground)):
            words += line((f"{title}: ", FAINT), one.description or one.name).wrap(_WORDS)
        figure = hexagram.beside(hexagram.strokes(cast), words)
        margins = [faces(row, 3) + plain("  ") for row in coins]
        margins += [plain(" " * 5)] * (len(figure) - len(margins))
        rows = [margin + row for margin, row in zip(margins, figure, strict=True)]
        self.query_one("#cast", Static).update(joined("\n", rows))


def open_oracle(app: BaseApp, rng: Random) -> None:
    """Opens the oracle on the last book of omens that is installed, or warns that there is none."""
    if books := app.library.entries("omens"):
        app.push_screen(Oracle(books[-1], rng))
    else:
        app.warn("No pack that could be read has a book of omens.")
