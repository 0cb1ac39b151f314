"""The tables about one pairing: sides, endings, length, and the balance report."""

from collections.abc import Iterator

from s3tui.arena.balance import topics
from s3tui.arena.report import ArenaReport, PairingRow, Share
from s3tui.arena.views.figures import FigureLine, FigureTable, figures, share, title
from s3tui.engine.facts import ALL, COMEBACKS
from s3tui.engine.text import ending_words

MOST_BINS = 10


def chapters(report: ArenaReport) -> Iterator[FigureTable]:
    """Yields the tables about each pairing.

    A lone pairing gets all of its detail. Among several, only what was asked for is shown.
    """
    for row in report.pairings:
        if row.games and (row.balance or len(report.pairings) == 1):
            yield from _details(row)
        elif row.games and row.kind in ("adventure", "campaign"):
            yield _endings_table(row, title(row))


def _details(row: PairingRow) -> Iterator[FigureTable]:
    """Yields all of a pairing's tables: sides, endings, lengths and any balance topics."""
    found = [topics()[key] for key in row.balance]
    sides = [("Heroes' score", row.heroes)]
    for topic in found:
        if topic.summary and ALL in row.balance[topic.key]:
            sides.append((topic.summary, row.balance[topic.key][ALL]))
    games = ", ".join(f"{sort} {number}" for sort, number in row.examples.items())
    notes: tuple[str, ...] = (f"Games to replay, by {row.a}'s result: {games}.",) if games else ()
    if COMEBACKS.key in row.balance:
        notes = ("A comeback is a win by the first side to fall behind.", *notes)
    yield _rates_table("Sides", sides, notes, title(row))
    if row.balance:
        remarks = tuple(f"{each.remark}: {share(each.value)}." for each in row.standouts)
        yield FigureTable(
            title="What stands out", notes=remarks or ("Nothing, in this many games.",)
        )
    yield _endings_table(row)
    if row.mean_rounds is not None:
        yield _lengths_table(row.rounds, row.mean_rounds)
    for topic in found:
        shares = [item for item in row.balance[topic.key].items() if item[0] != ALL]
        if any(not (topic.baseline and label.endswith(topic.baseline)) for label, _ in shares):
            yield _rates_table(topic.title, shares, (topic.note,))


def _rates_table(
    heading: str, shares: list[tuple[str, Share]], notes: tuple[str, ...], chapter: str = ""
) -> FigureTable:
    """A table of labelled rates, each with its sample and interval."""
    return FigureTable(
        title=heading,
        columns=("", "Sample", "Rate", "95% interval"),
        lines=tuple(
            FigureLine((label, f"{s.sample:,}", *figures(s)), s.value, s.ci95)
            for label, s in shares
        ),
        notes=notes,
        plot="interval",
        chapter=chapter,
    )


def _endings_table(row: PairingRow, chapter: str = "") -> FigureTable:
    """A bar chart of how a pairing's games ended."""
    endings = [(ending_words(ending), count) for ending, count in row.endings.items()]
    return _counts_table("Endings", "Ending", endings, chapter)


def _lengths_table(rounds: dict[int, int], mean: float) -> FigureTable:
    """A histogram of the games' lengths, from the number of games by rounds played."""
    # A few marathons should not squeeze all the other games into one bar.
    ordered, total, so_far = sorted(rounds), sum(rounds.values()), 0
    for usual in ordered:
        so_far += rounds[usual]
        if so_far >= 0.98 * total:
            break
    width = (usual - ordered[0]) // MOST_BINS + 1
    bins = []
    for low in range(ordered[0], usual + 1, width):
        high = ordered[-1] if low + width > usual else low + width - 1
        games = sum(count for n, count in rounds.items() if low <= n <= high)
        bins.append((str(low) if low == high else f"{low}-{high}", games))
    return _counts_table(f"Length: {mean:.1f} rounds on average", "Rounds", bins)


def _counts_table(
    heading: str, column: str, counts: list[tuple[str, int]], chapter: str = ""
) -> FigureTable:
    """A bar chart of labelled numbers of games. `column` heads the labels."""
    total = sum(count for _, count in counts)
    return FigureTable(
        title=heading,
        columns=(column, "Games", "Share"),
        lines=tuple(FigureLine((label, f"{n:,}", share(n / total)), n) for label, n in counts),
        plot="bar",
        axis=(0, max(count for _, count in counts)),
        marks=("", "", ""),
        chapter=chapter,
    )
