"""What a review comes to, in four notes for the result screen."""

from textual.content import Content

from s3tui.analysis.account import account_of
from s3tui.analysis.review import NotableChoice, Review
from s3tui.engine.text import counted, percent
from s3tui.ui.review_words import in_round, luck_or_play
from s3tui.ui.reviewing import points
from s3tui.ui.text import BRASS, FAINT, clip, line, plain, wrapped
from s3tui.ui.widgets.drawing import Drawing

_THINKING = "Thinking…"


class Debrief(Drawing):
    review: Review | None = None
    advice = ""
    """What to try next, once that is known."""

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the turning point, best move, luck and advice, cut to fit the height."""
        if not (review := self.review):
            return []
        notes = [
            _turning_point(review),
            _best_move(review),
            _luck(review),
            (_title("Try next"), self.advice or _THINKING),
        ]
        bodies = [wrapped(text, width, FAINT if text == _THINKING else "") for _, text in notes]
        while sum(map(len, bodies)) > max(4, height - 4):
            longest = max(bodies, key=len)
            longest[-2:] = [clip(line(longest[-2], " ", longest[-1]), width)]
        gap = [Content()] if sum(map(len, bodies)) + 7 <= height else []
        pairs = zip(notes, bodies, strict=True)
        return [row for (title, _), body in pairs for row in (*gap, title, *body)][len(gap) :]


def _title(text: str, *figures: Content | str) -> Content:
    """Returns a styled heading of the debrief, followed by its figures."""
    return line((text, f"bold {BRASS}"), "  ", *figures)


def _when(round: int) -> Content:
    """Returns " in round N" in faint text, or empty text for round 0."""
    return plain(f" in round {round}" if round else "", FAINT)


def _turning_point(review: Review) -> tuple[Content, str]:
    """Returns the heading and text on the throw that most changed the chance to win."""
    swing = review.turning_point()
    if swing is None:
        return _title("Turning point"), "No throw changed much." if review.charted else _THINKING
    after = review.curve[swing.throw]
    figures = f"{percent(swing.before)} → {percent(after.chance)}"
    return _title("Turning point", figures, _when(after.round)), swing.story


def _best_move(review: Review) -> tuple[Content, str]:
    """Returns the heading and text on the player's best move."""
    if not review.finds:
        return _title("Best move"), "None beat the plain choice." if review.done else _THINKING
    best = review.finds[0]
    return _title("Best move", points(best.points), _when(best.round)), f"{instead(best)}."


def _luck(review: Review) -> tuple[Content, str]:
    """Returns the heading and text on how much of the result was luck and how much was play."""
    if not review.done:
        so_far = ("luck ", points(round(100 * review.luck))) if review.charted else ()
        return _title("Luck and play", *so_far), _THINKING
    account = account_of(review)
    luck, play = points(account.luck), points(account.play)
    if review.rulings:
        figures = "luck ", luck, " · play ", play, " · rulings ", points(account.ruled)
        return _title("Decided by", *figures), luck_or_play(review)
    if account.doubt:
        return _title("Luck or unseen play", luck, " · seen play ", play), luck_or_play(review)
    return _title("Luck and play", "luck ", luck, " · play ", play), luck_or_play(review)


def instead(move: NotableChoice) -> str:
    """The better of a decision's two options, and then the worse."""
    better, worse = move.briefs if move.change > 0 else move.briefs[::-1]
    return f"“{better}” rather than “{worse}”"


def second_chance(slip: NotableChoice) -> str:
    """A sentence on what the better option at an error was worth."""
    worth = counted(-slip.points, "point")
    return f"{in_round(slip.round)}{instead(slip)} was worth {worth}."
