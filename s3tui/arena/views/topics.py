"""The table of each topic of a pairing's balance report."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from s3tui.arena.balance import topics
from s3tui.arena.report import PairingRow, Share, TimedShare
from s3tui.arena.standouts import usual_range
from s3tui.arena.views.figures import FigureLine, FigureTable, figures, is_marked, range_text
from s3tui.engine.facts import ALL, FALLS, Topic
from s3tui.engine.text import percent
from s3tui.engine.wrapping import shortened

LONGEST_LABEL = 120
"""The most cells that a label takes in a table. An event's text may be a paragraph."""
WIDEST_INTERVAL = 0.5
"""A figure whose interval is wider than this says too little to be shown among hundreds."""


def topic_tables(row: PairingRow, wanted: Iterable[Topic]) -> Iterator[FigureTable]:
    """Yields a table for each `wanted` topic that has something to say about the pairing."""
    tabled: set[str] = set()
    for topic in wanted:
        if topic.measures:
            rows = _by_name(row.balance[topic.key])
            # A wind-up is a trait too, and its own table says all that the second would.
            rows = {
                name: shares
                for name, shares in rows.items()
                if name not in tabled and _is_eventful(topic, shares)
            }
            tabled.update(rows)
            if rows:
                yield _measures_table(row, topic, rows)
        elif topic.title and (shares := _telling_shares(row, topic)):
            yield _rates_table(row, topic, shares)


def without_vague(row: PairingRow) -> PairingRow:
    """The pairing without the figures that rest on too few fights.

    Headline figures stay, and so do those that divide up the games themselves.
    """
    balance = {}
    for key, shares in row.balance.items():
        topic = topics()[key]
        # The measures of one name share a row of their table, so they stay or go together.
        names = {label: label.rpartition(": ")[0] if topic.measures else label for label in shares}
        telling = {
            names[label]
            for label, share in shares.items()
            if share.ci95[1] - share.ci95[0] <= WIDEST_INTERVAL or is_marked(row, topic, label)
        }
        balance[key] = {
            label: share
            for label, share in shares.items()
            if label == ALL
            or names[label] in telling
            or (topic.parts and share.sample == row.games)
        }
    return replace(row, balance=balance)


def rate_line(row: PairingRow, topic: Topic, label: str, share: Share, name: str) -> FigureLine:
    """One figure of a topic as a line with this `name`: its sample, rate and interval."""
    cells = [shortened(name, LONGEST_LABEL), f"{share.sample:,}", *figures(share)]
    if topic.timed:
        cells.insert(2, _round(share))
    return FigureLine(
        tuple(cells),
        share.value,
        share.ci95,
        usual=usual_range(topic, label),
        marked=is_marked(row, topic, label),
    )


def _telling_shares(row: PairingRow, topic: Topic) -> dict[str, Share]:
    """A topic's figures by label, or none if their table would say nothing new."""
    shares = {label: share for label, share in row.balance[topic.key].items() if label != ALL}
    if topic.timed:
        return shares
    if topic.never:
        shares = {label: share for label, share in shares.items() if share.value}
    if topic.baseline and all(label.endswith(topic.baseline) for label in shares):
        return {}
    groups = {label.partition(": ")[0] for label in shares}
    if topic.compares and len(groups) == len(shares):
        return {}
    if topic is FALLS and len(shares) == 2 and all(s.sample <= row.games for s in shares.values()):
        return {}  # in a duel, the score says who falls
    if topic.divides and all(share.value in (0, 1) for share in shares.values()):
        return {}
    return shares


def _rates_table(row: PairingRow, topic: Topic, shares: dict[str, Share]) -> FigureTable:
    """A table of labelled rates, each with its sample and interval."""
    counts = ("Fights", "Round") if topic.timed else ("Sample",)
    return FigureTable(
        title=topic.title,
        columns=("", *counts, "Rate", "95% interval"),
        lines=tuple(rate_line(row, topic, label, s, label) for label, s in shares.items()),
        notes=(_note(topic),),
        plot="interval",
    )


def _measures_table(
    row: PairingRow, topic: Topic, rows: dict[str, dict[str, Share]]
) -> FigureTable:
    """A table with a row for each name, and a column for each measure that some name has."""
    measures = [each for each in topic.measures if any(each in shares for shares in rows.values())]
    lines = []
    for name, shares in rows.items():
        first = next(iter(shares.values()))
        rounds = [_round(share) for share in shares.values()]
        rates = [percent(shares[each].value or 0) if each in shares else "-" for each in measures]
        usual_round = next((round for round in rounds if round != "-"), "-")
        cells = (shortened(name, LONGEST_LABEL), f"{first.sample:,}", usual_round, *rates)
        marked = any(is_marked(row, topic, f"{name}: {each}") for each in shares)
        lines.append(FigureLine(cells, marked=marked))
    return FigureTable(
        title=topic.title,
        columns=("", "Fights", "Round", *(each.capitalize() for each in measures)),
        lines=tuple(lines),
        notes=(_note(topic),),
    )


def _note(topic: Topic) -> str:
    """What a topic's table shows, and the usual range of each kind of figure that has one."""
    ranges = {bound.ending: usual_range(topic, bound.ending) for bound in topic.bounds}
    stated = [
        f"{ending.removeprefix(': ')} {range_text(usual)}".lstrip()
        for ending, usual in ranges.items()
        if usual
    ]
    return f"{topic.note} Usual range: {', '.join(stated)}." if stated else topic.note


def _by_name(shares: dict[str, Share]) -> dict[str, dict[str, Share]]:
    """Regroups figures whose labels are "name: measure", by name and then measure."""
    rows: dict[str, dict[str, Share]] = {}
    for label, share in shares.items():
        name, _, measure = label.rpartition(": ")
        rows.setdefault(name, {})[measure] = share
    return rows


def _is_eventful(topic: Topic, shares: dict[str, Share]) -> bool:
    """Whether anything ever happened to a name, beyond a baseline such as being held at the start.

    The others are named under what never happened.
    """
    return any(share.value for measure, share in shares.items() if measure != topic.baseline)


def _round(share: Share) -> str:
    """The cell for the round in which a thing usually happens."""
    return str(share.round) if isinstance(share, TimedShare) and share.round else "-"
