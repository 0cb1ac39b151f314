"""The tables about one pairing: sides, endings, length, and the balance report."""

from collections.abc import Iterator

from s3tui.arena.balance import topics
from s3tui.arena.report import Report, Row, Share
from s3tui.arena.views.figures import Line, Table, figures, share, title
from s3tui.engine.facts import ALL, COMEBACKS
from s3tui.engine.text import ending_words

MOST_BINS = 10


def chapters(report: Report) -> Iterator[Table]:
    """A lone pairing gets all of its detail. Among several, only what was asked for is shown."""
    for row in report.pairings:
        if row.games and (row.balance or len(report.pairings) == 1):
            yield from _details(row)
        elif row.games and row.kind in ("adventure", "campaign"):
            yield _endings(row, title(row))


def _details(row: Row) -> Iterator[Table]:
    found = [topics()[key] for key in row.balance]
    sides = [("Heroes' score", row.heroes)]
    for topic in found:
        if topic.summary and ALL in row.balance[topic.key]:
            sides.append((topic.summary, row.balance[topic.key][ALL]))
    games = ", ".join(f"{sort} {number}" for sort, number in row.examples.items())
    notes: tuple[str, ...] = (f"Games to replay, by {row.a}'s result: {games}.",) if games else ()
    if COMEBACKS.key in row.balance:
        notes = ("A comeback is a win by the first side to fall behind.", *notes)
    yield _shares("Sides", sides, notes, title(row))
    if row.balance:
        remarks = tuple(f"{each.remark}: {share(each.value)}." for each in row.standouts)
        yield Table(title="What stands out", notes=remarks or ("Nothing, in this many games.",))
    yield _endings(row)
    if row.mean_rounds is not None:
        yield _lengths(row.rounds, row.mean_rounds)
    for topic in found:
        shares = [item for item in row.balance[topic.key].items() if item[0] != ALL]
        if any(not (topic.baseline and label.endswith(topic.baseline)) for label, _ in shares):
            yield _shares(topic.title, shares, (topic.note,))


def _shares(
    heading: str, shares: list[tuple[str, Share]], notes: tuple[str, ...], chapter: str = ""
) -> Table:
    return Table(
        title=heading,
        columns=("", "Sample", "Rate", "95% interval"),
        lines=tuple(
            Line((label, f"{s.sample:,}", *figures(s)), s.value, s.ci95) for label, s in shares
        ),
        notes=notes,
        plot="interval",
        chapter=chapter,
    )


def _endings(row: Row, chapter: str = "") -> Table:
    endings = [(ending_words(ending), count) for ending, count in row.endings.items()]
    return _counts("Endings", "Ending", endings, chapter)


def _lengths(rounds: dict[int, int], mean: float) -> Table:
    # A few marathons should not squeeze all the other games into one bar.
    ordered, total, so_far = sorted(rounds), sum(rounds.values()), 0
    usual = next(n for n in ordered if (so_far := so_far + rounds[n]) >= 0.98 * total)
    width = (usual - ordered[0]) // MOST_BINS + 1
    bins = []
    for low in range(ordered[0], usual + 1, width):
        high = ordered[-1] if low + width > usual else low + width - 1
        games = sum(count for n, count in rounds.items() if low <= n <= high)
        bins.append((str(low) if low == high else f"{low}-{high}", games))
    return _counts(f"Length: {mean:.1f} rounds on average", "Rounds", bins)


def _counts(heading: str, column: str, counts: list[tuple[str, int]], chapter: str = "") -> Table:
    total = sum(count for _, count in counts)
    return Table(
        title=heading,
        columns=(column, "Games", "Share"),
        lines=tuple(Line((label, f"{n:,}", share(n / total)), n) for label, n in counts),
        plot="bar",
        axis=(0, max(count for _, count in counts)),
        marks=("", "", ""),
        chapter=chapter,
    )
