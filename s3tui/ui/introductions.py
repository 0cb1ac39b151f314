"""Explains each word of the game once, at the first decision where the player meets it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from s3tui.engine.errors import BadInput
from s3tui.engine.teaching import Term, lessons_of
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

    def taught(self, draft: Draft, term: Term) -> None:
        """Notes that a lesson explains this word with the draft, so it needs no introduction."""
        self._draft, self._shown = draft, term

    def mark_read(self) -> None:
        """Notes that the player has answered the decision, so its word is never explained again."""
        draft, shown = self._draft, self._shown
        self._draft = self._shown = None
        if draft and shown:
            name = _stored_name(draft, shown)
            self._explained.add(name)
            with suppress(BadInput):
                add_remembered(_EXPLAINED, name)

    def _first_unexplained(self, draft: Draft) -> Term | None:
        """Returns the draft's most pressing word that has never been explained, if there is one."""
        if not self._wanted():
            return None
        finder = registry.WORDS_MET.get(draft.start.activity.scenario.system)
        met: Iterable[Term] = registry.load(finder)(draft) if finder else _words_met(draft)
        return next((t for t in met if _stored_name(draft, t) not in self._explained), None)


def _words_met(draft: Draft) -> Iterator[Term]:
    """Yields the terms that the presenter finds in the draft, except those that have a lesson."""
    activity = draft.start.activity
    presenter, lessons = activity.presenter, lessons_of(activity.scenario)
    terms = {term.key: term for term in presenter.vocabulary}
    for step in draft.steps:
        words = presenter.words_met(step.position.state, step.ask)
        yield from (terms[word] for word in words if word not in lessons)


def _stored_name(draft: Draft, term: Term) -> str:
    """Returns the name under which a word is remembered. Two systems may share a word."""
    system = draft.start.activity.scenario.system
    return term.name if system == "s3" else f"{system}/{term.name}"
