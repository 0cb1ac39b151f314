"""What every screen is built on."""

from typing import ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Resize
from textual.screen import ModalScreen, Screen

from s3tui.ui.base_app import BaseApp
from s3tui.ui.keys import bind
from s3tui.ui.widgets.bars import KeyBar, TitleBar, TooSmall, too_small

R = TypeVar("R")


class Page(Screen[None]):
    """A full screen: a title bar, the widgets of `body`, and a bar of the keys that work.

    `title` and `sub_title` are shown as plain text, and `HELP` as Markdown on F1. A page has the
    class `-wide` from 110 columns and `-tall` from 34 lines. Give a widget the class `panel` for
    a border, and pass users' words through `ui.text.plain`.
    """

    DEFAULT_CSS = "Page { layers: page notice; overflow: hidden hidden; }"
    BINDINGS: ClassVar[list[BindingType]] = [bind("back")]

    help = ""
    """Help that depends on what the page shows. It comes before `HELP`."""

    @property
    def s3(self) -> BaseApp:
        """The running app, typed as a `BaseApp`."""
        return cast(BaseApp, self.app)

    @property
    def system_id(self) -> str:
        """The ID of the system whose rules the rules key opens on this page."""
        return "s3"

    def body(self) -> ComposeResult:
        """Yields the widgets between the title bar and the key bar. Every page overrides it."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        """Yields the title bar, the body, the key bar and the notice for a small terminal."""
        yield TitleBar()
        yield from self.body()
        yield KeyBar()
        yield TooSmall()

    def on_resize(self, event: Resize) -> None:
        """Shows a notice while the terminal is too small, and hides it otherwise."""
        for notice in self.query_children(TooSmall):
            notice.display = too_small(event.size)

    def action_back(self) -> None:
        """Closes this page, if it is the one on top."""
        if self.is_active:
            self.app.pop_screen()


class Dialog(ModalScreen[R | None]):
    """A box over the page: compose one widget with the class `dialog`. Esc answers None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 70%; }
    Dialog > .dialog {
        width: 64; max-width: 100%; height: auto; max-height: 90%; padding: 0 1;
        background: $surface; border: round $primary;
        border-title-style: bold; border-subtitle-color: $text-muted;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("back"),
        # A dialog hides the app's own keys.
        bind("help", "app.help", show=False),
        Binding("ctrl+c", "app.quit", show=False),
    ]

    def answer(self, result: R | None) -> None:
        """Closes the dialog, once, however many keys were on their way."""
        if self.is_active:
            self.dismiss(result)

    def action_back(self) -> None:
        """Closes the dialog with None as its answer."""
        self.answer(None)
