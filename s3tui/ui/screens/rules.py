"""The rules reference, a section at a time."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal
from textual.widgets import Markdown

from s3tui.systems import rules_sections
from s3tui.ui.keys import bind
from s3tui.ui.screens.base import Page
from s3tui.ui.text import plain
from s3tui.ui.widgets.choices import Choices
from s3tui.ui.widgets.pane import Pane


class RulesScreen(Page):
    TITLE = "Rules"
    HELP = "Pick a section on the left. PgUp and PgDn, or the wheel, scroll its text."
    DEFAULT_CSS = """
    RulesScreen Choices { width: 24; height: 100%; }
    RulesScreen.-wide Choices { width: 32; }
    RulesScreen Markdown { padding: 0; background: transparent; max-width: 96; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("rules", "back", show=False),
        bind("list", "turn(1)", label="read on"),
    ]

    def __init__(self, system: str = "s3") -> None:
        super().__init__()
        self.sections = rules_sections(system)

    def body(self) -> ComposeResult:
        """Yields the list of sections beside the pane for their text."""
        with Horizontal():
            yield Contents(*map(plain, self.sections), classes="panel")
            with Pane(classes="panel"):
                yield Markdown(open_links=False)

    async def on_option_list_option_highlighted(self, event: Choices.OptionHighlighted) -> None:
        """Shows the highlighted section's text from its top."""
        if event.option_index == event.option_list.highlighted:
            await self.query_one(Markdown).update(list(self.sections.values())[event.option_index])
            self.query_one(Pane).scroll_home(animate=False)

    def on_option_list_option_selected(self) -> None:
        """Moves the focus to the text, so that it can be scrolled."""
        self.query_one(Pane).focus()

    def action_turn(self, pages: int) -> None:
        """Scrolls the text down by that many pages, or up if `pages` is negative."""
        text = self.query_one(Pane)
        text.scroll_relative(y=pages * (text.size.height - 2), animate=False)


class Contents(Choices):
    """The page keys turn the text, which is long, and not this list, which is short."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("pageup", "screen.turn(-1)", "scroll"),
        ("pagedown", "screen.turn(1)", "scroll"),
    ]
