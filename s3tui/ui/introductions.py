"""Explains each word of the game once, at the first decision where the player meets it."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from s3tui.engine.errors import BadInput
from s3tui.engine.teaching import Term
from s3tui.storage.remembered import add_remembered, recall
from s3tui.ui import registry
from s3tui.ui.draft import Draft

_EXPLAINED = "explained words"


class Introductions:
    """Picks the word to explain at each decision, and remembers it in the player's data.

    A database that cannot be used is reported by the autosave. Here it only means that a word
    may be explained again in a later game.
    """

    def __init__(self, wanted: Callable[[], bool]) -> None:
        self._wanted = wanted
        self._draft: Draft | None = None
        self._shown: Term | None = None
        self._explained: set[str] = set()
        with suppress(BadInput):
            self._explained.update(recall(_EXPLAINED, list[str]) or ())

    def beside(self, draft: Draft) -> Term | None:
        """Returns the word to explain with this draft, which stays the same while it is edited."""
        if draft is not self._draft:
            self._draft, self._shown = draft, self._first_unexplained(draft)
        return self._shown

    def mark_read(self) -> None:
        """Notes that the player has answered the decision, so its word is never explained again."""
        shown, self._draft, self._shown = self._shown, None, None
        if shown:
            self._explained.add(shown.name)
            with suppress(BadInput):
                add_remembered(_EXPLAINED, shown.name)

    def _first_unexplained(self, draft: Draft) -> Term | None:
        """Returns the draft's most pressing word that has never been explained, if there is one."""
        finder = registry.WORDS_MET.get(draft.start.activity.scenario.system)
        if finder is None or not self._wanted():
            return None
        met: Iterable[Term] = registry.load(finder)(draft)
        return next((each for each in met if each.name not in self._explained), None)
