"""The coach's advice, in words."""

from textual.content import Content

from s3tui.engine.stages import Option
from s3tui.engine.text import percent
from s3tui.flow.position import Position
from s3tui.ui.text import FAINT, JADE, line


def hint(position: Position) -> tuple[tuple[Option, ...], Content]:
    """The best path from here and a line about it. This may take a while."""
    from s3tui.analysis.coach import advise

    advice = advise(position)
    labels = []
    for option in advice.path:
        if position.ask:
            labels.append(position.activity.label(position.state, position.ask, option))
            position = position.after(option)
    return advice.path, line(
        ("Hint  ", f"bold {JADE}"),
        (", ".join(labels), "bold"),
        f". Chance to win {percent(advice.chance)} ",
        ("(exact)" if advice.exact else "(estimate)", FAINT),
        f". {advice.reason}",
    )
