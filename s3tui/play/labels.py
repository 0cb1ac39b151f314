"""Options in fewer words."""

import re

from s3tui.engine.stages import Option
from s3tui.play.position import Position

_SKILL = re.compile(r" \(([A-Z][^\d(),]*) \d")


def brief(position: Position, option: Option) -> str:
    """An option's label without its figures, unless only they tell it from another."""
    ask = position.ask
    assert ask
    labels = [position.activity.presenter.label(position.state, ask, each) for each in ask.options]
    label = labels[ask.options.index(option)]
    return bare(label) if list(map(bare, labels)).count(bare(label)) == 1 else label


def bare(label: str) -> str:
    """ "Dodge (Acrobatics 7-1)" keeps its skill, and "Sword (9+1, damage +2)" only its name."""
    start = label.partition(": ")[0]
    skill = _SKILL.search(start)
    return start.partition(" (")[0] + (f" ({skill[1]})" if skill else "")
