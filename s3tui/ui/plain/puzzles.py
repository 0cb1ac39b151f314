"""Puzzles in plain play."""

from functools import partial

from s3tui.play.forecast import recommended_option
from s3tui.storage.mistakes import remove_mistake
from s3tui.storage.saves import SavedGame
from s3tui.ui import puzzling
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips
from s3tui.ui.plain.commands import Command
from s3tui.ui.plain.console import Menu
from s3tui.ui.plain.host import Host
from s3tui.ui.plain.outlook import OutlookReader
from s3tui.ui.plain.plans import prompt_for
from s3tui.ui.plain.position import PositionReport
from s3tui.ui.puzzling import Judgement, ListedPuzzle

_RESULTS = {True: ", solved", False: ", answer shown", None: ""}


class PuzzleMenu:
    """Lists the puzzles, and puts those that the player picks to them."""

    def __init__(self, host: Host) -> None:
        self.host, self.console = host, host.console
        self._puzzles = puzzling.listed_puzzles(host.library, self.console.say)
        self._next: int | None = None
        """The index of the puzzle to put next, or None to go back to the list."""

    def run(self) -> None:
        """Offers the list of puzzles until the player goes back."""
        if not self._puzzles:
            self.console.say("No pack has any puzzles.")
            return
        while (index := self._pick()) is not None:
            self._next = index
            while self._next is not None:
                index, self._next = self._next, None
                self._attempt(index)

    def _pick(self) -> int | None:
        """Lists the puzzles with their results, and returns the index picked, or None."""
        results = puzzling.stored_results(self.console.say)
        lines = [
            f"{listed.puzzle.name} ({listed.group}{_RESULTS[results.get(listed.key)]})"
            for listed in self._puzzles
        ]
        return self.console.pick(f"Puzzles: {puzzling.tally(self._puzzles, results)}", lines)

    def _attempt(self, index: int) -> None:
        """Puts one puzzle to the player, judges their line, and asks what they want next."""
        listed = self._puzzles[index]
        saved = puzzling.puzzle_game(self.host.library, listed.puzzle)
        self.console.say("", f"Puzzle: {listed.puzzle.name}.")
        self.console.say_prose(f"{listed.puzzle.description} {puzzling.TASK}")
        self.console.say("Type hint to give up and hear the answer, or quit to go back.")
        attempt = _Attempt(self.host, listed, saved)
        if judgement := attempt.ask_for_line():
            self.console.say(f"Your line: {judgement.line}.")
            if judgement.mistake:
                self._offer_retry(index, judgement.mistake)
            else:
                self._explain(index, saved)
        elif attempt.gave_up:
            self._explain(index, None)

    def _offer_retry(self, index: int, mistake: str) -> None:
        """Tells the player their mistake, and offers another try or the answer."""
        menu: Menu = [
            ("Try again", partial(self._go_to, index)),
            ("Hear the answer", partial(self._explain, index, None)),
        ]
        self.console.offer(f"Not the best line. {mistake}", menu, "goes back to the list")

    def _explain(self, index: int, answered: SavedGame | None) -> None:
        """Stores the result and reads the answer. `answered` is the game, if its line was right."""
        listed = self._puzzles[index]
        solved = puzzling.store_result(listed, answered is not None, self.console.say)
        self.console.say("", "Solved." if solved and answered else "The answer:")
        self.console.say_prose("\n\n".join(puzzling.answer_paragraphs(listed.puzzle)))
        menu: Menu = []
        if index + 1 < len(self._puzzles):
            menu.append(("Next puzzle", partial(self._go_to, index + 1)))
        if answered:
            menu.append(("Play it out", partial(self.host.resume, answered)))
        else:
            menu.append(("Back to the position", partial(self._go_to, index)))
        if listed.own:
            menu.append(("Remove it from the list", partial(self._remove, listed)))
        self.console.offer("What next?", menu, "goes back to the list")

    def _remove(self, listed: ListedPuzzle) -> None:
        """Deletes one of the player's own mistakes from storage and from the list."""
        remove_mistake(listed.key)
        self._puzzles.remove(listed)
        self.console.say("Removed.")

    def _go_to(self, index: int) -> None:
        """Makes the puzzle at `index` the next one to be played."""
        self._next = index


class _Attempt:
    """One try at a puzzle: the player's choices, until they can be judged."""

    def __init__(self, host: Host, listed: ListedPuzzle, saved: SavedGame) -> None:
        self.console, self.puzzle, self.game = host.console, listed.puzzle, saved.game
        self.gave_up = False
        self._left = False

    def ask_for_line(self) -> Judgement | None:
        """Asks for choices until they make a line. None if the player gives up or leaves."""
        outlook = OutlookReader(self.game.position.activity, puzzling.OPPONENT)
        commands = {
            "hint": Command("give up, and hear the answer", self._give_up, "h"),
            "quit": Command("go back to the list of puzzles", self._leave, "q"),
        }
        heard: list[str] = []
        while True:
            position = self.game.position
            report = PositionReport(self.console, position, outlook.intents(position))
            report.say_changes(heard)
            heard = report.lines
            draft = Draft(position, puzzling.heroes_decide, recommended_option)
            prompt = prompt_for(self.console, draft, outlook, Tips({}))
            prompt.say()
            while not prompt.read_answer(report.commands | commands):
                if self._left:
                    return None
            for option in draft.options:
                self.game.choose(option)
            if judgement := puzzling.judge(self.puzzle, self.game):
                return judgement

    def _give_up(self, _: str) -> None:
        """Ends the attempt and marks it as given up."""
        self.gave_up = self._left = True

    def _leave(self, _: str) -> None:
        """Ends the attempt without marking it as given up."""
        self._left = True
