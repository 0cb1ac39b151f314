"""The dialog in which each hero is given standing orders."""

from collections.abc import Callable, Sequence
from itertools import product

from textual.content import Content

from s3tui.engine.routines import Asking, Order
from s3tui.ui.screens.dialogs import Listing
from s3tui.ui.text import FAINT, fit, line
from s3tui.ui.widgets.choices import Choices

ASKINGS: dict[Asking, str] = {"sometimes": "when it matters", "always": "always", "never": "never"}
_ORDERS: dict[Order, tuple[str, str]] = {
    "defence": (
        "Defences",
        "Unasked, the hero takes the best defence and spends nothing. "
        "It matters when the hero could fall unwarned, or could cut a real risk.",
    ),
    "block": (
        "Blocks and pace",
        "Unasked, the hero blocks a foe or matches a rider. "
        "It matters when a foe would flee, is wanted, or would reach somebody you protect.",
    ),
    "follow_up": (
        "After a throw",
        "Unasked, the hero wounds on a hit, and neither presses nor rerolls. "
        "It matters when another choice could well be better.",
    ),
}


def next_asking(asking: Asking) -> Asking:
    """Returns the next setting of how often to ask, in the cycle sometimes, always, never."""
    levels = list(ASKINGS)
    return levels[(levels.index(asking) + 1) % len(levels)]


class OrdersDialog(Listing[None]):
    HELP = """
    Choose a line to change how often that hero asks you. What has one sensible answer, such as
    taking a knockout, is never asked. The orders last for this game, and start from the settings.
    """

    def __init__(
        self,
        heroes: Sequence[str],
        asking: Callable[[str, Order], Asking],
        give: Callable[[str, Order, Asking], object],
    ) -> None:
        self._lines = list(product(heroes, _ORDERS))
        self._asking, self._give = asking, give
        rows = [self._row(hero, order) for hero, order in self._lines]
        details = [_ORDERS[order][1] for _, order in self._lines]
        super().__init__("Standing orders", rows, 0, "Choose a line to change it.", details)

    def _row(self, hero: str, order: Order) -> Content:
        """Returns the line for one order of one hero. Only a hero's first line has the name."""
        name = (hero, "bold") if order == "defence" else ""
        asking = ASKINGS[self._asking(hero, order)]
        return line(fit(name, 24), " ", fit(_ORDERS[order][0], 18), ("ask ", FAINT), asking)

    def on_option_list_option_selected(self, event: Choices.OptionSelected) -> None:
        """Moves the chosen order to its next setting, and rewrites its line."""
        event.stop()
        hero, order = self._lines[event.option_index]
        self._give(hero, order, next_asking(self._asking(hero, order)))
        self.choices.replace_option_prompt_at_index(event.option_index, self._row(hero, order))
