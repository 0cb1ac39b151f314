"""Help for whatever has focus, and the keys that work there."""

from inspect import cleandoc
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Markdown, Static

from s3tui.ui.keys import bind, key_name
from s3tui.ui.screens.base import Dialog
from s3tui.ui.text import BRASS, fit, joined, line, plain
from s3tui.ui.widgets.bars import KeyBar


class HelpScreen(Dialog[None]):
    DEFAULT_CSS = """
    HelpScreen > .dialog { width: 76; }
    HelpScreen Markdown { padding: 0; background: transparent; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [bind("help", "back", show=False)]

    def __init__(self, under: Screen[Any]) -> None:
        super().__init__()
        nodes = (under.focused or under).ancestors_with_self
        texts = (text for node in nodes for text in (getattr(node, "help", ""), node.HELP))
        self.text = "\n\n".join(cleandoc(text) for text in texts if text)
        self.keys: dict[str, list[str]] = {}
        for key, (_, binding, _, tooltip) in under.active_bindings.items():
            if (binding.show or tooltip) and not binding.system:
                purpose = tooltip or binding.description.capitalize()
                self.keys.setdefault(purpose, []).append(key_name(key))

    def compose(self) -> ComposeResult:
        """Yields a scrolling box with the help text and the list of keys, and the key bar."""
        rows = [
            line(fit((" ".join(keys), f"bold {BRASS}"), 19), purpose)
            for purpose, keys in self.keys.items()
        ]
        with VerticalScroll(classes="dialog") as box:
            box.border_title = plain("Help")
            yield Markdown(self.text, open_links=False)
            yield Static(joined("\n", rows))
        yield KeyBar()
