"""Options in fewer words."""

import re

from s3tui.engine.stages import Option
from s3tui.play.position import Position

_SKILL = re.compile(r" \(([A-Z][^\d(),]*) \d")


def brief(position: Position, option: Option) -> str:
    """Returns an option's label without its figures, unless another would then read the same."""
    ask = position.ask
    assert ask
    labels = [position.activity.presenter.label(position.state, ask, each) for each in ask.options]
    label = labels[ask.options.index(option)]
    return bare(label) if list(map(bare, labels)).count(bare(label)) == 1 else label


def bare(label: str) -> str:
    """Strips a label's figures: "Dodge (Acrobatics 7-1)" becomes "Dodge (Acrobatics)"."""
    start = label.partition(": ")[0]
    skill = _SKILL.search(start)
    return start.partition(" (")[0] + (f" ({skill[1]})" if skill else "")
