"""A review's account of how the chance at the start became the result, in whole points.

Exact values add up by themselves. Estimates do not: a judge revises its opinion of a position each
time that it looks further ahead, and one game cannot show whether such a revision was luck or play.
If the revisions sum to less than the margin of the opening estimate, hindsight corrects that
estimate. Otherwise they are shown together with the luck, and marked as being in doubt.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from s3tui.analysis.review import Review, whole_points

Decider = Literal["luck", "errors", "delegated", "small", "rulings", "even", "unknown"]
"""What did most to decide a game."""


class Account(NamedTuple):
    """The figures of a finished review. The first eight sum to `result`."""

    start: int
    luck: int
    """It includes `doubt`, and takes up the rounding of the other figures."""
    own_errors: int
    """The sum of the listed errors, so it is never above 0."""
    their_errors: int
    delegated: int
    """What standing orders and the ally gave away."""
    small: int
    """The net of both sides' exact errors that are too small to list."""
    clock: int
    """What the round limit changed, which exact values take no account of."""
    ruled: int
    """What rulings changed."""
    result: int
    hindsight: int
    """How far `start` has been moved from the opening estimate."""
    doubt: int
    """The part of `luck` that the throws do not account for, and that may have been play."""

    @property
    def play(self) -> int:
        """The net effect of all the choices that were made."""
        return self.own_errors + self.their_errors + self.delegated + self.small

    @property
    def decider(self) -> Decider:
        """What did most to decide the game, if that is the same whatever `doubt` really was."""
        if abs(self.ruled) > max(abs(self.luck), abs(self.play)):
            return "rulings"
        if _heavier(self.luck, self.play) != _heavier(
            self.luck - self.doubt, self.play + self.doubt
        ):
            return "unknown"
        if abs(self.luck) == abs(self.play):
            return "even"
        if abs(self.luck) > abs(self.play):
            return "luck"
        parts: dict[Decider, int] = {
            "errors": self.own_errors + self.their_errors,
            "delegated": self.delegated,
            "small": self.small,
        }
        return max(parts, key=lambda part: parts[part] * self.play)


def account_of(review: Review) -> Account:
    """Returns the account of a review that is done."""
    opening, last = review.curve[0], review.curve[-1]
    own = -_total(review.errors[review.side])
    theirs = _total(review.errors[review.seats.opposing_side])
    delegated, small = -round(100 * review.delegated), round(100 * review.small)
    start, result = round(100 * opening.chance), round(100 * last.chance)
    revised = round(100 * review.revisions)
    clock = hindsight = doubt = 0
    if review.exact and review.timed_out:
        clock = revised
    elif abs(revised) <= round(100 * opening.margin) and 0 < start + revised < 100:
        hindsight = revised
    elif abs(revised) > 1:  # a single point is no more than rounding
        doubt = revised
    start += hindsight
    ruled = round(100 * review.ruled)
    luck = result - start - own - theirs - delegated - small - clock - ruled
    return Account(
        start, luck, own, theirs, delegated, small, clock, ruled, result, hindsight, doubt
    )


def _total(costs: Iterable[float]) -> int:
    """Adds up errors as they are listed, so that the list and its total agree."""
    return sum(map(whole_points, costs))


def _heavier(luck: int, play: int) -> tuple[bool, bool]:
    """Returns whether luck outweighs play, and whether the heavier of the two is favourable."""
    lucky = abs(luck) > abs(play)
    return lucky, (luck if lucky else play) > 0
