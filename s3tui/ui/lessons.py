"""Picks the lesson that a scenario gives at each decision."""

from collections.abc import Iterator
from typing import NamedTuple

from s3tui.engine.events import ends_turn
from s3tui.engine.teaching import Term, lessons_of
from s3tui.play.game import Game, HistoryEntry
from s3tui.play.position import Position


class Lesson(NamedTuple):
    """A scenario's own text on one word of the rules."""

    term: Term
    text: str
    number: int
    """Its place among the lessons that this game has shown, from 1."""
    total: int


class Lessons:
    """Gives each of a scenario's lessons once, at a heroes' decision that its word bears on.

    Those already given are worked out from the game's history, so a saved game needs to store
    nothing, and goes on with the same lesson when it is reopened.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._waiting = dict(lessons_of(game.scenario))
        self._total = len(self._waiting)
        self._read = 1
        """How many entries of the history have been looked through. The first is the opening."""

    def due(self) -> Lesson | None:
        """Returns the lesson for the decision that the game now waits on, if there is one."""
        self._catch_up()
        return self._first_at(self._game.position)

    def missed(self) -> Iterator[Lesson]:
        """Yields the lessons that have not come up, as when a game is given up early."""
        self._catch_up()
        for place, word in enumerate(self._waiting):
            yield self._lesson(self._game.position, word, place)

    def _catch_up(self) -> None:
        """Crosses off the lessons of the decisions that a person has answered since last time."""
        history = self._game.history
        while self._waiting and self._read < len(history):
            previous, entry = history[self._read - 1], history[self._read]
            self._read += 1
            asked = entry.before if _opens_draft(previous, entry) else None
            if asked and (lesson := self._first_at(asked)):
                del self._waiting[lesson.term.key]

    def _first_at(self, position: Position) -> Lesson | None:
        """Returns the first waiting lesson whose word bears on the position's decision."""
        if not self._waiting or position.ask is None or position.ask.side != "heroes":
            return None
        met = set(position.activity.presenter.words_met(position.state, position.ask))
        return next((self._lesson(position, word) for word in self._waiting if word in met), None)

    def _lesson(self, position: Position, word: str, place: int = 0) -> Lesson:
        """Returns the lesson on a word, numbered as if `place` waiting ones came before it."""
        term = next(each for each in position.activity.presenter.vocabulary if each.key == word)
        number = self._total - len(self._waiting) + place + 1
        return Lesson(term, " ".join(self._waiting[word].split()), number, self._total)


def _is_own_choice(entry: HistoryEntry) -> bool:
    """Whether the entry is a choice that a person made for the heroes."""
    ask = entry.before.ask if entry.before else None
    return ask is not None and ask.side == "heroes" and not entry.delegated


def _opens_draft(previous: HistoryEntry, entry: HistoryEntry) -> bool:
    """Whether the entry is the first of the choices that a person was shown together."""
    return _is_own_choice(entry) and (not _is_own_choice(previous) or ends_turn(previous.events))
