"""What a review has found, in the words and order that both front ends use."""

from s3tui.analysis.account import account_of
from s3tui.analysis.review import NotableChoice, Review
from s3tui.engine.entries import Side
from s3tui.engine.errors import BadInput
from s3tui.engine.text import counted, estimate

NOTHING_TO_REVIEW = "There was no fight or chase to look over."
NO_NOTABLE_MOVES = "The coach finds nothing to mend or to praise."
_VERDICTS = {
    "unknown": "The coach cannot tell whether luck or play decided it.",
    "even": "Neither luck nor play outweighed the other.",
    "delegated": "What orders and the ally chose outweighed luck.",
    "small": "Many tiny slips together outweighed luck.",
    "rulings": "Rulings outweighed both luck and play.",
}


def start_row(review: Review) -> tuple[str, str]:
    """The label and the figure of the chance to win at the start."""
    if review.done and (account := account_of(review)).hindsight:
        return "Start, in hindsight", f"{account.start}%"
    start = review.curve[0]
    return "At the start", estimate(start.chance, start.margin)


def account_rows(review: Review) -> list[tuple[str, int]]:
    """What changed the chance to win, in points. Until the review is done, that is only luck."""
    luck = f"Luck of {counted(review.throws, 'throw')}"
    if not review.done:
        return [(luck, round(100 * review.luck))]
    account = account_of(review)
    extras = [
        ("Orders and ally", account.delegated),
        ("Tiny slips, net", account.small),
        ("Time ran out", account.clock),
    ]
    return [
        ("Luck or unseen play" if account.doubt else luck, account.luck),
        (_errors_label(review, review.side), account.own_errors),
        (_errors_label(review, review.seats.opposing_side), account.their_errors),
        *((label, points) for label, points in extras if points),
        *([(counted(review.rulings, "ruling"), account.ruled)] if review.rulings else []),
    ]


def _errors_label(review: Review, side: Side) -> str:
    """Whose errors they are, and how many. With two people, "your" could mean either."""
    if review.seats.two_people:
        whose = f"{side.title()}'"
    else:
        whose = "Your" if side == review.side else "Their"
    return f"{whose} {counted(len(review.errors[side]), 'error')}"


def notable_moves(review: Review) -> list[NotableChoice]:
    """The very best move, and then the other best moves and errors by how much hung on them."""
    finds = review.finds
    return [*finds[:1], *sorted([*finds[1:], *review.slips], key=lambda move: -abs(move.change))]


def point_story(review: Review, point: int) -> str:
    """What happened at the point of the review's curve with this index."""
    return review.story(point) or ("The end." if point else "The start.")


def luck_or_play(review: Review) -> str:
    """A sentence on whether luck or play did more to decide the game of a finished review."""
    account = account_of(review)
    if account.decider in _VERDICTS:
        return _VERDICTS[account.decider]
    lucky = account.decider == "luck"
    favourable = (account.luck if lucky else account.play) > 0
    if review.seats.two_people:
        side = review.side if favourable else review.seats.opposing_side
        if lucky:
            return f"Luck outweighed play, and it favoured the {side}."
        return f"Play outweighed luck, and the {side} played better."
    if lucky:
        return f"Luck outweighed play, and it was {'good' if favourable else 'bad'}."
    return f"Play outweighed luck, and {'yours' if favourable else 'theirs'} was better."


def conclusion(review: Review) -> str:
    """The verdict of a finished review, and what the coach could not tell or had to correct."""
    account, verdict = account_of(review), luck_or_play(review)
    if account.hindsight:
        return (
            f"{verdict} At first the coach put the start at {account.start - account.hindsight}%."
        )
    if not account.doubt:
        return verdict
    thrown = account.luck - account.doubt
    throws = f"The throws {'cost' if thrown < 0 else 'gained'} {counted(abs(thrown), 'point')}"
    another = "another " if thrown * account.doubt > 0 else ""
    rest = f"{'cost' if account.doubt < 0 else 'gained'} {another}{abs(account.doubt)}"
    if account.decider == "unknown":
        return f"{verdict} {throws}, and one or the other {rest}."
    return f"{verdict} {throws}. The coach cannot tell whether luck or play {rest}."


def mistakes_kept(count: int) -> str:
    """A sentence that says how many of a game's mistakes have become puzzles."""
    return f"{counted(count, 'mistake')} kept under Puzzles, to try again."


def mistakes_not_kept(error: BadInput) -> str:
    """A warning that a game's mistakes could not be stored."""
    return f"Your mistakes were not kept as puzzles: {error}."


def in_round(number: int) -> str:
    """A prefix that names the round. It is empty before the first round."""
    return f"Round {number}: " if number else ""
