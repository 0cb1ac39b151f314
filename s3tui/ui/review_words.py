"""What a review has found, in the words and order that both front ends use."""

from s3tui.analysis.review import NOTICEABLE, Move, Review
from s3tui.engine.text import counted

NOTHING_TO_REVIEW = "There was no fight or chase to look over."
NO_NOTABLE_MOVES = "The coach finds nothing to mend or to praise."


def account(review: Review) -> list[tuple[str, float]]:
    """What changed the chance to win, and by how much, as far as the review has got."""
    rows = [(f"Luck of {counted(review.throws, 'throw')}", review.luck)]
    if review.charted:
        errors, lapses = review.errors, review.lapses
        rows.append((f"Your {counted(lapses['heroes'], 'error')}", -errors["heroes"]))
        if review.delegated >= NOTICEABLE:
            rows.append(("Orders and ally", -review.delegated))
        rows.append((f"Their {counted(lapses['foes'], 'error')}", errors["foes"]))
    if review.done and not review.exact:
        rows.append(("Unexplained", review.unexplained))
    return rows


def notable_moves(review: Review) -> list[Move]:
    """The very best move, and then the other best moves and errors by how much hung on them."""
    finds = review.finds
    return [*finds[:1], *sorted([*finds[1:], *review.slips], key=lambda move: -abs(move.change))]


def point_story(review: Review, point: int) -> str:
    """What happened at the point of the review's curve with this index."""
    return review.story(point) or ("The end." if point else "The start.")


def luck_or_play(review: Review) -> str:
    """A sentence on whether luck or play did more to decide the game."""
    if abs(review.luck) > abs(review.play):
        return f"Luck outweighed play, and it was {'good' if review.luck > 0 else 'bad'}."
    return f"Play outweighed luck, and {'yours' if review.play >= 0 else 'theirs'} was better."


def in_round(number: int) -> str:
    """A prefix that names the round. It is empty before the first round."""
    return f"Round {number}: " if number else ""
