"""Text that scrolls beside a list."""

from textual.containers import VerticalScroll


class Pane(VerticalScroll):
    """A click on the pane leaves the keys with the list. Tab moves them here, to scroll."""

    FOCUS_ON_CLICK = False
