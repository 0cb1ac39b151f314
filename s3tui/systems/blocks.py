"""What the companion systems' stat blocks share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from s3tui.engine.blocks import Figure, Row, Section, StatBlock, facts, filled, prose_of
from s3tui.engine.display import Track
from s3tui.engine.entries import Entry
from s3tui.engine.teaching import TaughtScenario, Term
from s3tui.engine.text import single_spaced


def rule_block(entry: Entry, kind: str, rule: str) -> StatBlock:
    """Returns the block of an entry that is one rule, such as a weapon."""
    return StatBlock(entry.name, kind, prose_of(entry), (Row("", rule),))


def rule_row(entry: Entry, rule: str) -> Row:
    """Returns an entry's rule as a row of another's block."""
    return Row(entry.name[:1].upper() + entry.name[1:], rule, single_spaced(entry.description))


def sheet_block(sheet: Entry, rows: Iterable[Row], tracks: Iterable[Track]) -> StatBlock:
    """Returns a character's block, with the tracks that a handout gives them."""
    figure = Figure(sheet.name, tuple(tracks))
    return StatBlock(sheet.name, "character", prose_of(sheet), tuple(rows), figures=(figure,))


def boxes(label: str, count: int) -> Track:
    """Returns a track of boxes to tick. One of no boxes is a blank to write in."""
    return Track(label, count, count)


def told(texts: dict[str, str]) -> tuple[Row, ...]:
    """Returns a row for each label whose prose is not empty, with the prose on one line."""
    return facts({label: single_spaced(text) for label, text in texts.items()})


def team(title: str, members: Iterable[tuple[str, StatBlock]]) -> Section:
    """Returns a section of characters, given with their names in play. Like ones share a block."""
    alike: dict[StatBlock, list[str]] = defaultdict(list)
    for name, block in members:
        alike[block].append(name)
    blocks = [
        replace(
            block,
            title=f"{len(names)}× {block.title}" if names[1:] else names[0],
            figures=tuple(replace(one, name=name) for name in names for one in block.figures),
        )
        for block, names in alike.items()
    ]
    return Section(title, blocks=tuple(blocks))


def scenario_block(
    scenario: TaughtScenario,
    rows: Iterable[Row],
    sections: Iterable[Section],
    vocabulary: Sequence[Term],
    other_words: Sequence[str] = (),
) -> StatBlock:
    """Returns a scenario's block, which ends with the rules of its lesson words and the others."""
    words = {*scenario.lesson_words, *other_words}
    rules = tuple(Row(term.name, term.text) for term in vocabulary if term.key in words)
    return StatBlock(
        scenario.name,
        scenario.kind,
        prose_of(scenario),
        tuple(rows),
        sections=filled(*sections, Section("Rules in brief", rules)),
    )
