"""The list of puzzles, and one of them on the game's own screen."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from s3tui.engine.display import Beat
from s3tui.engine.stages import Option
from s3tui.play.forecast import recommended_option
from s3tui.play.position import Position
from s3tui.storage.mistakes import remove_mistake
from s3tui.ui import puzzling
from s3tui.ui.base_app import BaseApp
from s3tui.ui.keys import bind
from s3tui.ui.puzzling import ListedPuzzle
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.list_page import ListLine, ListPage, heading
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.session import Session
from s3tui.ui.text import FAINT, JADE, Part, fit, line, reflowed

_MARKS: dict[bool | None, Part] = {
    True: ("solved  ", JADE),
    False: ("shown   ", FAINT),
    None: " " * 8,
}


class PuzzlesScreen(ListPage):
    HELP = """
    ## Puzzles
    In each of these positions one line is clearly best, and Enter alone is not it. Make your
    choices as in any game. They are judged before the coins fall, against a foe who makes no
    mistakes, and a draw counts as half a win.
    A puzzle counts as solved if you find the line before you have been shown the answer.

    **Your mistakes** are the costliest choices of your own games, which the coach has checked a
    second time. The remove key takes one off the list.
    """
    TITLE = "Puzzles"
    EMPTY = "No pack has any puzzles."
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("remove", purpose="Remove one of your own mistakes from the list")
    ]

    _listed: tuple[ListedPuzzle, ...] = ()

    def lines(self) -> list[ListLine]:
        """Returns a row for each puzzle, grouped by grade, and shows how many are solved."""
        results = puzzling.stored_results(self.s3.warn)
        self.sub_title = puzzling.tally(self._listed, results)
        rows = []
        for index, listed in enumerate(self._listed):
            if not index or listed.group != self._listed[index - 1].group:
                rows.append(heading(listed.group.capitalize()))
            puzzle, mark = listed.puzzle, _MARKS[results.get(listed.key)]
            text = line(mark, fit(puzzle.name, 32), "  ", (puzzle.scenario.name, FAINT))
            rows.append(ListLine(text, [reflowed(puzzle.description)], partial(self.open, index)))
        return rows

    def on_mount(self) -> None:
        """Lists the puzzles, and highlights the first that has no stored result."""
        self._listed = tuple(puzzling.listed_puzzles(self.s3.library, self.s3.warn))
        self.relist()
        tried = puzzling.stored_results(self.s3.warn)
        self._point_at(next((n for n, (key, _) in enumerate(self._listed) if key not in tried), 0))

    def _point_at(self, index: int) -> None:
        """Highlights the puzzle with this index, which does not count headings."""
        if rows := [row for row, option in enumerate(self.choices.options) if not option.disabled]:
            self.choices.highlighted = rows[index]

    def _highlighted_mistake(self) -> ListedPuzzle | None:
        """Returns the highlighted puzzle if it is one of the player's own."""
        # They are listed first, under one heading.
        index = (self.choices.highlighted or 0) - 1
        if 0 <= index < len(self._listed) and self._listed[index].own:
            return self._listed[index]
        return None

    def on_option_list_option_highlighted(self) -> None:
        """Also shows or hides the remove key."""
        super().on_option_list_option_highlighted()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allows the remove key only on one of the player's own mistakes."""
        return action != "remove" or self._highlighted_mistake() is not None

    def action_remove(self) -> None:
        """Asks whether to remove the highlighted mistake, and removes it if so."""
        listed = self._highlighted_mistake()
        if listed is None or not self.is_active:
            return

        def answered(index: int | None) -> None:
            if index:
                self.s3.attempt(partial(self._remove, listed))

        answers = ["Keep it", "Remove it for good"]
        self.app.push_screen(Pick(f"Remove “{listed.puzzle.name}”?", answers), answered)

    def _remove(self, listed: ListedPuzzle) -> None:
        """Deletes a mistake from storage and from the list."""
        remove_mistake(listed.key)
        self._listed = tuple(other for other in self._listed if other is not listed)
        self.relist()

    def open(self, index: int) -> None:
        """Opens the puzzle with this index for play, and highlights it in the list."""
        last = index + 1 == len(self._listed)
        onward = None if last else partial(self.open, index + 1)
        screen = PuzzleScreen(self.s3, self._listed[index], onward)
        self._point_at(index)
        self.app.push_screen(screen)


class _Attempt(Session):
    """A puzzle's session, in which every choice is the player's and nothing is saved."""

    def person_decides(self, position: Position) -> bool:
        """Returns whether the heroes decide here, as the player makes all of their choices."""
        return puzzling.heroes_decide(position)

    async def standing_answer(self) -> list[Option]:
        """Returns no options, as standing orders never answer in a puzzle."""
        return []

    def save(self, again: bool = False) -> None:
        """Does nothing, as an attempt at a puzzle is never saved."""


class _Verdict(Pick):
    """The dialog that judges an attempt. Its note is the main text, so it is not faint."""

    DEFAULT_CSS = "_Verdict Choices { margin-top: 1; }"

    def on_mount(self) -> None:
        """Shows the note at full brightness."""
        self.query(".faint").remove_class("faint")


class PuzzleScreen(PlayScreen):
    """One puzzle in play. Raises `BadInput` if the puzzle does not fit the rules."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("hint", label="answer", purpose="Give up, and see the answer")
    ]

    def __init__(
        self,
        app: BaseApp,
        listed: ListedPuzzle,
        onward: Callable[[], object] | None,
        seen: bool = False,
    ) -> None:
        self.listed, self.puzzle = listed, listed.puzzle
        self._next, self._seen = onward, seen
        saved = puzzling.puzzle_game(app.library, self.puzzle)
        session = _Attempt(app, saved, None, told=1)
        session.beats.append(Beat(f"{reflowed(self.puzzle.description)} {puzzling.TASK}".strip()))
        super().__init__(session, lambda _: self)
        self.title = f"Puzzle: {self.puzzle.name}"

    def starting_option(self, position: Position) -> Option:
        """Returns the rules' plain option, since a well-chosen one could solve the puzzle."""
        return recommended_option(position)

    async def ask(self) -> None:
        """Puts the decision to the player, and shows the verdict once their line can be judged."""
        await super().ask()
        judgement = puzzling.judge(self.puzzle, self.session.game)
        if judgement is None:
            return
        self.panel.wait("Your line", judgement.line)
        if judgement.mistake:
            self._offer(
                "Not the best line",
                judgement.mistake,
                {"Try again": self._again, "Show the answer": self.action_hint},
            )
        else:
            solved = not self._seen and puzzling.store_result(self.listed, True, self.s3.warn)
            self._explain("Solved" if solved else "The answer", played=True)
        await self.linger()

    def action_hint(self) -> None:
        """Gives the puzzle up: records that its answer was seen, and shows the answer."""
        self._seen = True
        puzzling.store_result(self.listed, False, self.s3.warn)
        self._explain("The answer", played=False)

    def _explain(self, title: str, played: bool) -> None:
        """Shows the answer, with what to do next. If `played`, the game can be played out."""
        actions: dict[str, Callable[[], object]] = {}
        if self._next:
            actions["Next puzzle"] = partial(self._then, self._next)
        if played:
            actions["Play it out"] = partial(self._then, partial(self.s3.resume, self.saved))
        else:
            actions["Back to the position"] = self._again
        answer = "\n\n".join(puzzling.answer_paragraphs(self.puzzle))
        self._offer(title, reflowed(answer), actions)

    def _offer(self, title: str, note: str, actions: dict[str, Callable[[], object]]) -> None:
        """Opens a dialog of actions. Going back from it restarts the puzzle."""
        actions["Back to the list"] = self.pause

        def chosen(index: int | None) -> None:
            self.app.call_later(self._again if index is None else list(actions.values())[index])

        self.app.push_screen(_Verdict(title, list(actions), note=note), chosen)

    def _again(self) -> None:
        """Restarts the puzzle on a new screen."""
        if self.is_active:
            self.app.switch_screen(PuzzleScreen(self.s3, self.listed, self._next, self._seen))

    def _then(self, action: Callable[[], object]) -> None:
        """Closes the puzzle, and then calls `action`."""
        if self.is_active:
            self.app.pop_screen()
            self.s3.attempt(action)

    def pause(self) -> None:
        """Closes the puzzle, which has no pause menu."""
        self._then(lambda: None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Also disables handing over, orders and saving, and committing after the verdict."""
        if action in ("delegate", "orders", "save") or (self.parting and action == "commit"):
            return False
        return super().check_action(action, parameters)
