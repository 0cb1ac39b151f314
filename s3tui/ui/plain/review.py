"""Reviewing a finished game in plain play, and taking over from any point of it."""

from functools import partial

from s3tui.analysis.review import NotableChoice, Review, reviews
from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted, estimate, percent
from s3tui.modes.mistakes import collect_mistakes, yields_mistakes
from s3tui.play.seats import HUMAN, Seats
from s3tui.play.seeds import fresh_seed
from s3tui.storage.saves import SavedGame
from s3tui.ui import review_words
from s3tui.ui.plain.console import Menu
from s3tui.ui.plain.host import Host
from s3tui.ui.review_words import in_round

MOVES_AT_FIRST = 5
"""How many best moves and errors are read out before the player asks for the rest."""


class ReviewMenu:
    """Reads out the review of a game, or of one of its fights, and offers to take over."""

    def __init__(self, host: Host, saved: SavedGame, just_played: bool = False) -> None:
        """With `just_played`, the player's costliest mistakes are kept as puzzles."""
        self.host, self.console, self.saved = host, host.console, saved
        self._collects = just_played and yields_mistakes(saved)

    def run(self) -> None:
        """Reviews the game's one fight or chase, or those that the player picks from several."""
        seats = self.saved.seats
        if seats.two_people:
            index = self.console.pick("Whose play do you want to review?", ["Heroes", "Foes"])
            if index is None:
                return
            seats = Seats("foes" if index else "heroes", HUMAN)
        found = reviews(self.saved.game, seats)
        if not found:
            self.console.say(review_words.NOTHING_TO_REVIEW)
        elif len(found) == 1:
            self._review(found[0])
        else:
            menu: Menu = [(review.name, partial(self._review, review)) for review in found]
            while self.console.offer("Which do you want to review?", menu):
                pass

    def _review(self, review: Review) -> None:
        """Finishes the coach's analysis, prints its account and offers the notable moves."""
        self.console.say("", f"Review of {review.name}.")
        if not review.done:
            self.console.say("The coach is thinking...")
            for _ in review.work():
                pass
        self.console.say(*_account_lines(review))
        if not review_words.notable_moves(review):
            self.console.say(review_words.NO_NOTABLE_MOVES)
        if self._collects:
            self._keep_mistakes(review)
        self._offer_moves(review, MOVES_AT_FIRST)

    def _keep_mistakes(self, review: Review) -> None:
        """Has the costliest errors checked again, and says so if any is kept as a puzzle."""
        try:
            if kept := sum(collect_mistakes(review)):
                self.console.say(review_words.mistakes_kept(kept))
        except BadInput as error:
            self.console.say(review_words.mistakes_not_kept(error))

    def _offer_moves(self, review: Review, most: int) -> None:
        """Lists up to `most` best moves and errors, each as a point to take over from."""
        moves = review_words.notable_moves(review)
        menu: Menu = [(_move_line(m), partial(self._take_over, m.step)) for m in moves[:most]]
        if len(moves) > most:
            title = f"List all {len(moves)} best moves and errors"
            menu.append((title, partial(self._offer_moves, review, len(moves))))
        menu.append(("List the chance after every throw", partial(self._offer_throws, review)))
        self.console.offer("Pick a move to take over just before it, as practice.", menu)

    def _offer_throws(self, review: Review) -> None:
        """Lists the chance to win after every throw, each as a point to take over from."""
        menu: Menu = []
        for index, point in enumerate(review.curve):
            story = review_words.point_story(review, index)
            line = f"{in_round(point.round)}{story} {estimate(point.chance, point.margin)}."
            menu.append((line, partial(self._take_over, point.step)))
        self.console.offer("Pick a throw to take over just after it, as practice.", menu)

    def _take_over(self, step: int) -> None:
        """Starts a practice game from this step of the reviewed one, with a fresh seed."""
        self.host.resume(self.saved.taken_over(step, fresh_seed()))


def _account_lines(review: Review) -> list[str]:
    """How the chance at the start became the result, and the throw that did most."""
    _, start = review_words.start_row(review)
    lines = [f"Chance to win at the start: {start}."]
    lines += [f"{cause}: {_points(points)}." for cause, points in review_words.account_rows(review)]
    lines += [f"Result: {percent(review.curve[-1].chance)}.", review_words.conclusion(review)]
    if swing := review.turning_point():
        after = review.curve[swing.throw]
        chances = f"from {percent(swing.before)} to {percent(after.chance)}"
        lines.append(f"Turning point, {chances}. {in_round(after.round)}{swing.story}")
    return lines


def _move_line(move: NotableChoice) -> str:
    """Returns the menu line for a best move or an error: its worth and the two choices."""
    when = f"{in_round(move.round)}{move.prompt.removesuffix('.')}"
    if not when.endswith(("?", "!")):
        when += "."
    chosen, other = move.briefs
    if move.change > 0:
        return f"Best move, {_points(move.points)}. {when} You chose {chosen}, over {other}."
    return f"Error, {_points(move.points)}. {when} You chose {chosen}. Better: {other}."


def _points(whole: int) -> str:
    """A change in the chance to win, with its sign in words, which a screen reader cannot skip."""
    if whole == 0:
        return "0 points"
    return f"{'plus' if whole > 0 else 'minus'} {counted(abs(whole), 'point')}"
