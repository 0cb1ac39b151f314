"""What a balance report says in sentences: what stands out, and what never happened."""

from collections.abc import Iterator

from s3tui.arena.balance import topics
from s3tui.arena.report import ArenaReport, PairingRow
from s3tui.arena.standouts import HEROES, LONGEST_NAME, Standout, owned
from s3tui.arena.views.figures import MARK, FigureTable, aspects_of, differing
from s3tui.engine.text import counted
from s3tui.engine.wrapping import shortened

MOST_SENTENCES = 5
MOST_SENTENCES_EACH = 2
"""The most sentences about each pairing, when there are several."""
MOST_NAMES = 24
_LEGEND = f'"{MARK}" marks a figure whose whole 95% interval is outside its usual range.'


def what_stands_out(report: ArenaReport) -> Iterator[FigureTable]:
    """Yields the sentences that a balance report leads with. Any other report has none."""
    rows = [row for row in report.pairings if row.balance]
    if not rows:
        return
    found = [_worth_saying(row) for row in rows]
    if len(report.pairings) == 1:
        shown = [found[0][:MOST_SENTENCES]]
        sentences = list(_advised(shown[0]))
    else:
        # Of many pairings, only the findings with advice: the rest would bury them.
        shown = [[each for each in own if each.advice][:MOST_SENTENCES_EACH] for own in found]
        sentences = [
            f"{label}: {' '.join(f'{each.remark}.' for each in own)}"
            for label, own in zip(_short_titles(rows), shown, strict=True)
            if own
        ]
    if more := sum(map(len, found)) - sum(map(len, shown)):
        sentences.append(f"The tables mark {counted(more, 'lesser finding')}.")
    notes = [_LEGEND] if any(row.standouts for row in rows) else []
    if any("steady" in (row.a, row.b) for row in rows):
        notes.append("`steady` only takes the defaults. `veteran` plays more as people do.")
    yield FigureTable(
        title="What stands out",
        sentences=tuple(sentences or ["No figure is clearly out of range, in this many games."]),
        notes=tuple(notes),
    )


def never_happened(row: PairingRow) -> Iterator[FigureTable]:
    """Yields the lists of the events, traits, talents and the like that never came up, if any."""
    sentences, named = [], set()
    for key, shares in row.balance.items():
        topic = topics()[key]
        for ending, heading in topic.never:
            zeros = (label for label, share in shares.items() if share.value == 0)
            names = [label.removesuffix(ending) for label in zeros if label.endswith(ending)]
            if topic.timed:
                # A phase that never came was also never gained, and never acted.
                names = [name for name in names if name not in named]
                named.update(names)
            if names:
                sentences.append(f"{heading}: {_listed(names)}")
    if sentences:
        heading = f"Never happened in {counted(row.games, 'game')}"
        yield FigureTable(title=heading, sentences=tuple(sentences))


def _worth_saying(row: PairingRow) -> list[Standout]:
    """A pairing's standouts, without those that another, or a list of `never_happened`, repeats."""
    kept, named = [], set()
    for each in row.standouts:
        topic = topics().get(each.topic, HEROES)
        name = each.label.rpartition(": ")[0] if topic.measures else each.label
        is_repeat = (each.value == 0 and topic.never) or (topic.timed and name in named)
        if each.advice or not is_repeat:
            kept.append(each)
            named.add(name)
    return kept


def _advised(found: list[Standout]) -> Iterator[str]:
    """Yields each standout's remark, followed by its advice unless that has been given."""
    given = set()
    for each in found:
        advice = "" if each.advice in given else each.advice
        given.add(advice)
        yield f"{each.remark}. {advice}".rstrip()


def _short_titles(rows: list[PairingRow]) -> list[str]:
    """Each pairing's title, with only the parts that tell it from the others."""
    aspects = [aspects_of(row) for row in rows]
    keys = differing(aspects)
    return [", ".join(each[key] for key in keys) for each in aspects]


def _listed(names: list[str]) -> str:
    """The first few names, and the number of the rest. One that is a sentence is quoted."""
    shown = [shortened(owned(name), LONGEST_NAME) for name in names[:MOST_NAMES]]
    shown = [f'"{name}"' if name.endswith((".", "!", "?")) else name for name in shown]
    if rest := len(names) - len(shown):
        shown.append(f"and {rest} more, which the JSON and the CSV list")
    return "; ".join(shown)
