"""Sets up a roll at the Table by picking from lists, for those who would rather not type it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from s3tui.engine.errors import BadInput
from s3tui.engine.text import percent
from s3tui.modes.table.names import Named, reference
from s3tui.modes.table.rules import TableRules
from s3tui.modes.table.steps import Means
from s3tui.play.rolls import odds_of
from s3tui.storage.table_state import TableCharacter
from s3tui.ui.base_app import BaseApp
from s3tui.ui.screens.search import Search, SearchRow

T = TypeVar("T")


class RollGuide:
    """Asks for a skill or weapon, an opponent, theirs and the coins. Going back gives it up."""

    def __init__(
        self,
        app: BaseApp,
        rules: TableRules,
        characters: Sequence[TableCharacter],
        done: Callable[[list[str]], object],
    ) -> None:
        """`done` is given the roll's arguments, as they would be typed."""
        self._app, self._rules, self._characters, self._done = app, rules, characters, done

    def start(self, character: TableCharacter) -> None:
        """Asks what the character rolls. Raises `BadInput` if they have no sheet."""

        def chosen(means: Means) -> None:
            self._ask_opponent(Named(character, means.name.casefold()))

        rows = [(SearchRow(means.label), means) for means in self._rules.means(character)]
        self._ask(f"What does {character.name} use?", rows, chosen)

    def _ask_opponent(self, first: Named) -> None:
        """Asks who opposes the roll, if anybody does."""
        rules, own = self._rules, reference(first.character, self._characters, first.means)

        def chosen(rival: TableCharacter | None) -> None:
            if rival is None:
                self._ask_coins(own, "")
                return
            answers = [(SearchRow(means.label), means) for means in rules.answers(first, rival)]
            self._ask(
                f"What does {rival.name} answer with?",
                answers,
                lambda means: self._ask_coins(own, reference(rival, self._characters, means.name)),
            )

        rows: list[tuple[SearchRow, TableCharacter | None]] = [
            (SearchRow(other.name, ", ".join(rules.state(other))), other)
            for other in rules.rivals(first.character, self._characters)
        ]
        self._ask("Against whom?", [*rows, (SearchRow("Nobody, or a number"), None)], chosen)

    def _ask_coins(self, own: str, against: str) -> None:
        """Asks how many coins to throw, in a system that has that choice."""
        try:
            wagers = self._rules.read([own, against], self._characters).wagers
        except BadInput:  # the Table itself says what is missing
            wagers = ()
        rows = []
        for coins, label in wagers:
            typed = [f"{own}/{coins}", against]
            rows.append((SearchRow(label, self._chances(typed)), typed))
        if len(rows) > 1:
            self._ask("How many coins?", rows, self._done)
        else:
            self._done([own, against])

    def _chances(self, typed: list[str]) -> str:
        """The chance that a roll succeeds, and that it puts each side out."""
        ready = self._rules.read(typed, self._characters)
        success = odds_of(ready.roll).success
        chances = [] if success is None else [f"succeeds {percent(success)}"]
        for verb, risk in zip(("fells", "is felled"), ready.risks, strict=False):
            chances.append(f"{verb} {percent(risk.out)}")
        return ", ".join(chances)

    def _ask(
        self, title: str, rows: list[tuple[SearchRow, T]], then: Callable[[T], object]
    ) -> None:
        """Opens a list, and calls `then` with the value of the row that is picked."""

        def chosen(index: int | None) -> None:
            if index is not None:
                self._app.call_later(self._app.attempt, lambda: then(rows[index][1]))

        self._app.push_screen(Search(title, [found for found, _ in rows]), chosen)
