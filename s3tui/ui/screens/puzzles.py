"""The list of puzzles, and one of them on the game's own screen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import BindingType

from s3tui.engine.display import Beat
from s3tui.engine.errors import BadInput
from s3tui.engine.events import ends_turn
from s3tui.engine.stages import Option
from s3tui.engine.text import counted
from s3tui.modes import puzzles
from s3tui.packs.puzzle import GRADES, Puzzle
from s3tui.play.game import Game, HistoryEntry
from s3tui.play.labels import brief
from s3tui.play.position import Position
from s3tui.play.seeds import fresh_seed
from s3tui.storage.progress import puzzle_results, settle_puzzle
from s3tui.storage.saves import SavedGame
from s3tui.ui.base_app import BaseApp
from s3tui.ui.keys import bind
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.list_page import Line, ListPage, heading
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.session import Session
from s3tui.ui.text import FAINT, JADE, Part, fit, line, reflowed

OPPONENT = "master"
_FIGURES = ("Chance to win {}%.", "With the plain choices, {}%.")
_TASK = "Find the best line."
_MARKS: dict[bool | None, Part] = {
    True: ("solved  ", JADE),
    False: ("shown   ", FAINT),
    None: " " * 8,
}


class Listed(NamedTuple):
    key: str
    """As `pack/id`."""
    puzzle: Puzzle


class PuzzlesScreen(ListPage):
    HELP = """
    ## Puzzles
    In each of these positions one line is clearly best, and Enter alone is not it. Make your
    choices as in any game. They are judged before the coins fall, against a foe who makes no
    mistakes, and a draw counts as half a win.
    A puzzle counts as solved if you find the line before you have been shown the answer.
    """
    TITLE = "Puzzles"
    EMPTY = "No pack has any puzzles."

    _listed: tuple[Listed, ...] = ()

    def lines(self) -> list[Line]:
        found = [
            Listed(f"{pack.id}/{puzzle.id}", puzzle)
            for pack in self.s3.library.packs
            for puzzle in pack.entries("puzzles")
        ]
        self._listed = tuple(sorted(found, key=lambda one: GRADES.index(one.puzzle.grade)))
        results = self._results()
        solved = sum(results.get(key, False) for key, _ in found)
        self.sub_title = f"{solved} of {len(found)} solved"
        rows = []
        for index, (key, puzzle) in enumerate(self._listed):
            if not index or puzzle.grade != self._listed[index - 1].puzzle.grade:
                rows.append(heading(puzzle.grade.capitalize()))
            mark = _MARKS[results.get(key)]
            text = line(mark, fit(puzzle.name, 32), "  ", (puzzle.scenario.name, FAINT))
            rows.append(Line(text, [reflowed(puzzle.description)], partial(self.open, index)))
        return rows

    def on_mount(self) -> None:
        self.relist()
        tried = self._results()
        self._point_at(next((n for n, (key, _) in enumerate(self._listed) if key not in tried), 0))

    def _results(self) -> dict[str, bool]:
        try:
            return puzzle_results()
        except BadInput as error:
            self.s3.warn(str(error))
            return {}

    def _point_at(self, index: int) -> None:
        if rows := [row for row, option in enumerate(self.choices.options) if not option.disabled]:
            self.choices.highlighted = rows[index]

    def open(self, index: int) -> None:
        last = index + 1 == len(self._listed)
        onward = None if last else partial(self.open, index + 1)
        screen = PuzzleScreen(self.s3, self._listed[index], onward)
        self._point_at(index)
        self.app.push_screen(screen)


class _Attempt(Session):
    """Every choice is the player's, and nothing is saved."""

    def mine(self, position: Position) -> bool:
        return bool(position.ask and position.ask.side == "heroes")

    async def standing_answer(self) -> list[Option]:
        return []

    def save(self, again: bool = False) -> None:
        pass


class _Verdict(Pick):
    """Its note is the point of it, so that is not faint."""

    DEFAULT_CSS = "_Verdict Choices { margin-top: 1; }"

    def on_mount(self) -> None:
        self.query(".faint").remove_class("faint")


class PuzzleScreen(PlayScreen):
    """Raises `BadInput` if the puzzle does not fit the rules."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bind("hint", label="answer", purpose="Give up, and see the answer")
    ]

    def __init__(
        self, app: BaseApp, listed: Listed, onward: Callable[[], object] | None, seen: bool = False
    ) -> None:
        self.listed, self.puzzle = listed, listed.puzzle
        start = puzzles.opening(self.puzzle)
        self._answer = puzzles.walk(start, self.puzzle.answers[0])
        self._next, self._seen = onward, seen
        scenario = self.puzzle.scenario
        game = Game.following(scenario, fresh_seed(), [HistoryEntry(None, None, (), start)])
        saved = SavedGame(game, OPPONENT, narration=app.library.narration(scenario), practice=True)
        session = _Attempt(app, saved, None, told=1)
        session.beats.append(Beat(f"{reflowed(self.puzzle.description)} {_TASK}".strip()))
        super().__init__(session, lambda _: self)
        self.title = f"Puzzle: {self.puzzle.name}"

    async def ask(self) -> None:
        await super().ask()
        game = self.session.game
        entries = game.history[1:]
        chosen = [entry.option for entry in entries if entry.option]
        right = puzzles.right_steps(self.puzzle, chosen)
        more = self.session.mine(game.position) and not ends_turn(entries[-1].events)
        if right == len(chosen) and more:
            return
        self.panel.wait("Your line", " · ".join(_briefs(entries)))
        if right is None:
            solved = not self._seen and self._settle(solved=True)
            self._explain("Solved" if solved else "The answer", played=True)
        else:
            self._refuse(entries[:right])
        await self.linger()

    def _settle(self, solved: bool) -> bool:
        """Stores how the puzzle went, and says whether it counts as solved."""
        try:
            return settle_puzzle(self.listed.key, solved)
        except BadInput as error:
            self.s3.warn(f"This result was not kept: {error}.")
            return solved

    def _refuse(self, right: list[HistoryEntry]) -> None:
        steps = _briefs(right)
        note = f"“{' · '.join(steps)}” is right, and what follows is not." if steps else ""
        self._offer(
            "Not the best line",
            note or "There is a better first step.",
            {"Try again": self._again, "Show the answer": self.action_hint},
        )

    def action_hint(self) -> None:
        self._seen = True
        self._settle(solved=False)
        self._explain("The answer", played=False)

    def _explain(self, title: str, played: bool) -> None:
        puzzle, actions = self.puzzle, dict[str, Callable[[], object]]()
        figures = [
            words.format(chance)
            for words, chance in zip(_FIGURES, (puzzle.best, puzzle.plain), strict=True)
            if chance is not None
        ]
        others = len(puzzle.answers) - 1
        figures += [f"{counted(others, 'other line')} would also do."] * bool(others)
        parts = (" · ".join(self._steps()), reflowed(puzzle.explanation), " ".join(figures))
        if self._next:
            actions["Next puzzle"] = partial(self._then, self._next)
        if played:
            actions["Play it out"] = partial(self._then, partial(self.s3.resume, self.saved))
        else:
            actions["Back to the position"] = self._again
        self._offer(title, "\n\n".join(filter(None, parts)), actions)

    def _steps(self) -> Iterator[str]:
        for position, options in self._answer:
            if options[0].verb not in self.activity.unremarkable or len(self._answer) == 1:
                best, *others = (brief(position, option) for option in options)
                many = f"{best} (or {len(others)} others nearly as good)"
                yield many if others[1:] else " or ".join([best, *others])

    def _offer(self, title: str, note: str, actions: dict[str, Callable[[], object]]) -> None:
        """Going back from the dialog puts the position as it was."""
        actions["Back to the list"] = self.pause

        def chosen(index: int | None) -> None:
            self.app.call_later(self._again if index is None else list(actions.values())[index])

        self.app.push_screen(_Verdict(title, list(actions), note=note), chosen)

    def _again(self) -> None:
        if self.is_active:
            self.app.switch_screen(PuzzleScreen(self.s3, self.listed, self._next, self._seen))

    def _then(self, action: Callable[[], object]) -> None:
        if self.is_active:
            self.app.pop_screen()
            self.s3.attempt(action)

    def pause(self) -> None:
        self._then(lambda: None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("delegate", "orders", "save") or (self.parting and action == "commit"):
            return False
        return super().check_action(action, parameters)


def _briefs(entries: list[HistoryEntry]) -> list[str]:
    return [brief(e.before, e.option) for e in entries if e.before and e.option]
