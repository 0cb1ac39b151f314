"""What a review has found, in the words and order that both front ends use."""

from s3tui.analysis.review import NOTICEABLE, NotableChoice, Review
from s3tui.engine.entries import Side
from s3tui.engine.text import counted

NOTHING_TO_REVIEW = "There was no fight or chase to look over."
NO_NOTABLE_MOVES = "The coach finds nothing to mend or to praise."


def account(review: Review) -> list[tuple[str, float]]:
    """What changed the chance to win, and by how much, as far as the review has got."""
    rows = [(f"Luck of {counted(review.throws, 'throw')}", review.luck)]
    if review.charted:
        own, opposing = review.side, review.seats.opposing_side
        rows.append((_errors_label(review, own), -review.errors[own]))
        if review.delegated >= NOTICEABLE:
            rows.append(("Orders and ally", -review.delegated))
        rows.append((_errors_label(review, opposing), review.errors[opposing]))
    if review.done and not review.exact:
        rows.append(("Unexplained", review.unexplained))
    return rows


def _errors_label(review: Review, side: Side) -> str:
    """Whose errors they are, and how many. With two people, "your" could mean either."""
    if review.seats.two_people:
        whose = f"{side.title()}'"
    else:
        whose = "Your" if side == review.side else "Their"
    return f"{whose} {counted(review.lapses[side], 'error')}"


def notable_moves(review: Review) -> list[NotableChoice]:
    """The very best move, and then the other best moves and errors by how much hung on them."""
    finds = review.finds
    return [*finds[:1], *sorted([*finds[1:], *review.slips], key=lambda move: -abs(move.change))]


def point_story(review: Review, point: int) -> str:
    """What happened at the point of the review's curve with this index."""
    return review.story(point) or ("The end." if point else "The start.")


def luck_or_play(review: Review) -> str:
    """A sentence on whether luck or play did more to decide the game."""
    lucky = abs(review.luck) > abs(review.play)
    favourable = review.luck > 0 if lucky else review.play >= 0
    if review.seats.two_people:
        side = review.side if favourable else review.seats.opposing_side
        if lucky:
            return f"Luck outweighed play, and it favoured the {side}."
        return f"Play outweighed luck, and the {side} played better."
    if lucky:
        return f"Luck outweighed play, and it was {'good' if favourable else 'bad'}."
    return f"Play outweighed luck, and {'yours' if favourable else 'theirs'} was better."


def in_round(number: int) -> str:
    """A prefix that names the round. It is empty before the first round."""
    return f"Round {number}: " if number else ""
