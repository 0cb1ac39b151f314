"""The questions that lead to a ruling, as data that the app and plain play both put to a person."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from s3tui.engine.ruling import Ruling
from s3tui.packs.library import Library
from s3tui.play.game import Game, check_ruling_moment
from s3tui.ui import registry
from s3tui.ui.searching import best_matches

LONG_LIST = 13
"""A menu with this many rows can be searched."""
_LAST_CHANCE = "This ends the fight"


class RulingRow(NamedTuple):
    """One answer, which leads to a ruling or to another question."""

    label: str
    leads_to: "Ruling | Callable[[], RulingMenu]"
    facts: str = ""
    """A few words that are shown beside the label."""
    detail: str = ""
    """A sentence or two on the row."""


class RulingMenu(NamedTuple):
    """One question on the way to a ruling."""

    title: str
    rows: Sequence[RulingRow]
    note: str = ""
    start: int = 0
    """The index of the row that is highlighted at first."""
    of_figures: bool = False
    """Whether the rows' labels are a run of numbers."""

    def matching(self, words: str) -> list[RulingRow]:
        """Returns the rows whose label and facts hold all the words. The best matches are first."""
        found = best_matches(words, [(row.label, row.facts) for row in self.rows])
        return [self.rows[index] for index in found]


def first_menu(game: Game, library: Library) -> RulingMenu:
    """Returns the first question, or raises `BadInput` if no ruling can be made now."""
    position = game.position
    check_ruling_moment(position)
    menus = registry.load(registry.RULINGS[position.activity.flow.name])
    menu: RulingMenu = menus(position, library).first()
    return menu


def next_step(game: Game, menu: RulingMenu, row: RulingRow) -> Ruling | RulingMenu:
    """Returns the question or the ruling that a row leads to. Raises `BadInput` if it is refused.

    A ruling that would end the fight leads first to a question that says so.
    """
    ruling = row.leads_to
    if not isinstance(ruling, Ruling):
        return ruling()
    entry = game.try_ruling(ruling)
    activity = entry.after.activity
    if menu.title == _LAST_CHANCE or not activity.is_decided(entry.after.state):
        return ruling
    told = activity.presenter.tell(entry.events)[0].text
    return RulingMenu(_LAST_CHANCE, [RulingRow("Make the ruling", ruling)], told)
