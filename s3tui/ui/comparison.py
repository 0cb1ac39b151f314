"""The options of the row in focus as a table of chances, a column each."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from s3tui.engine.stages import Option
from s3tui.play.forecast import NEVER, Forecast, Span
from s3tui.play.headlines import headline_of
from s3tui.play.labels import bare
from s3tui.play.position import Position
from s3tui.ui.draft import Draft
from s3tui.ui.names import names_of
from s3tui.ui.text import clip

MOST_COLUMNS = 10


class Column(NamedTuple):
    """One option of the comparison table."""

    option: Option
    place: int
    """The option's index among the row's options."""
    heads: tuple[str, ...]
    """The forms of the option's name, the longest form first."""
    end: Position | None
    """Where the draft would end with this option. None if no throw can follow."""

    def head(self, width: int) -> str:
        """The heading, cut to the width. A number that tells namesakes apart is kept."""
        head = next((head for head in self.heads if cell_len(head) <= width), self.heads[-1])
        name, number = re.split(r"(?= \d+$)|$", head, maxsplit=1)
        return clip(name, width - len(number)).plain + number


class ComparisonLine(NamedTuple):
    """One row of the comparison table: an outcome, and its chance under each option."""

    label: str
    cells: Mapping[Position, Span]
    """The chances, by each column's `end`. A column with another kind of throw has none."""
    tone: int = 0
    """1 for what is good, and -1 for the worst."""
    spare: int = 0
    """The higher this is, the sooner the row is dropped when lines are short."""
    grade: bool = True


def columns_of(draft: Draft, most: int = MOST_COLUMNS) -> list[Column]:
    """A column for the chosen option, and then for the others most worth seeing."""
    step = draft.step
    options = step.ask.options
    here, last = options.index(step.option), len(options) - 1
    # The coins' swing lies between one and all of them, and changes fastest at the low end.
    landmarks = [last, 0, 1, 2, last // 2] if step.wager else []
    nearest = sorted(range(len(options)), key=lambda index: (abs(index - here), -index))
    order = [here, *landmarks, *(range(last) if step.wager else nearest)]
    indexes = [index for index in dict.fromkeys(order) if index <= last][:most]
    shown = [options[index] for index in indexes]
    heads = [(str(option.count),) for option in shown] if step.wager else _heads(draft, shown)
    if draft.listing and not step.wager:
        heads = [
            tuple(f"{n + 1} {h}" for h in forms) for n, forms in zip(indexes, heads, strict=True)
        ]
    first, *rest = map(Column, shown, indexes, heads, draft.alternatives(shown))
    return [first, *sorted(rest, key=lambda column: column.end is None)]


def _heads(draft: Draft, options: Sequence[Option]) -> list[tuple[str, ...]]:
    """The possible column headings of each option, the longest first."""
    cast, verb = draft.start.activity.cast, draft.step.ask.options[0].verb
    labels = [re.sub(r"^To (the )?", "", bare(draft.step.label(option))) for option in options]
    names = [label.partition(" (")[0] for label in labels]
    heads: list[tuple[str, ...]] = []
    for option, label, name in zip(options, labels, names, strict=True):
        if option.target is not None and option.verb == verb and not option.what:
            # What is aimed at says enough, if it is all done in the same way.
            whole = cast[option.target][0]
            heads.append((whole, names_of(tuple(each for each, _ in cast)).short(whole)))
        elif names.count(name) > 1:
            heads.append((label, label.partition(" (")[2].rstrip(")") or label))
        else:
            heads.append((name, re.sub(r"^\w+, ", "", name)))
    return heads


def lines_of(odds: Mapping[Position, Forecast]) -> list[ComparisonLine]:
    """Every grade of the first throw, the success of any other kind, and all side effects."""
    kinds: dict[tuple[str, ...], dict[Position, Forecast]] = {}
    for end, each in odds.items():
        if each.grades:
            kinds.setdefault(tuple(label for label, _ in each.grades), {})[end] = each
    lines: list[ComparisonLine] = []
    for number, alike in enumerate(kinds.values()):
        headline = headline_of(next(iter(alike)).activity.presenter, alike.values())
        scale, passing = headline.shown, headline.passing
        if number or passing[1:]:
            cells = {end: headline.chance(each) for end, each in alike.items()}
            lines.append(ComparisonLine(headline.label, cells, 1))
        for rank, label in enumerate(() if number else scale):
            cells = {end: dict(each.grades)[label] for end, each in alike.items()}
            if rank < len(passing):
                tone = 1
            elif rank == len(scale) - 1:
                tone = -1
            else:
                tone = 0
            spare = 2 if rank in (0, len(scale) - 1) else 4 + tone
            lines.append(ComparisonLine(label, cells, tone, spare if passing[1:] or rank else 0))
    effects = {end: dict(each.effects) for end, each in odds.items() if each.grades}
    for label in sorted({label for found in effects.values() for label in found}):
        cells = {end: found.get(label, NEVER) for end, found in effects.items()}
        lines.append(ComparisonLine(label, cells, spare=1, grade=False))
    return lines


def fitted(lines: Sequence[ComparisonLine], height: int) -> list[ComparisonLine]:
    """The lines that fit the height. Middle grades go first, then the unlikeliest side effects."""
    likeliest = [max(span.high for span in line.cells.values()) for line in lines]
    ranked = sorted(range(len(lines)), key=lambda index: (lines[index].spare, -likeliest[index]))
    return [lines[index] for index in sorted(ranked[:height])]
