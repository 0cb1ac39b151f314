"""The line under a fight's map that says who acts next."""

from rich.cells import cell_len
from textual.content import Content

from s3tui.ui.s3.description.next_turn import NextTurn
from s3tui.ui.text import CINNABAR, EMBER, FAINT, JADE, clip, line, spread


def next_line(turn: NextTurn, width: int) -> Content:
    """Returns the turn and the order of those after it, in as many words as fit the width."""
    colour = JADE if turn.actor is None else CINNABAR
    if turn.heading == "Maybe":
        colour = EMBER
    badge = line((f" {turn.heading.upper()} ", f"bold reverse {colour}"), " ")
    room = width - badge.cell_length - 1
    # The fuller wordings give way to the order of turns, and that gives way to the briefest.
    pairs = [(words, later) for words in turn.wordings for later in turn.later]
    pairs += [(words, "") for words in turn.wordings]
    fitting = (pair for pair in pairs if cell_len("  ".join(pair).rstrip()) <= room)
    words, later = next(fitting, pairs[-1])
    style = "" if turn.heading == "Maybe" else "bold"
    return badge + spread(clip((words, style), room), (later, FAINT), room)
