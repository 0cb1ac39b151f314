"""The tables about one pairing: sides, endings, length, and the balance report."""

from collections.abc import Iterator

from msgspec.structs import replace

from s3tui.arena.balance import topics
from s3tui.arena.report import JOURNEYS, ArenaReport, PairingRow, Share
from s3tui.arena.standouts import DRAWS, HEROES
from s3tui.arena.views.figures import FigureLine, FigureTable, range_text, setup_count, share, title
from s3tui.arena.views.highlights import never_happened
from s3tui.arena.views.topics import rate_line, topic_tables, without_vague
from s3tui.engine.facts import ALL
from s3tui.engine.text import counted, ending_words

MOST_BINS = 10


def chapters(report: ArenaReport) -> Iterator[FigureTable]:
    """Yields the tables about each pairing.

    A lone pairing gets all of its detail. Among several, only what was asked for is shown.
    """
    compared = setup_count(report) > 1
    for row in report.pairings:
        if row.games and (row.balance or len(report.pairings) == 1):
            first, *rest = _details(row, compared)
            yield from (replace(first, chapter=title(row)), *rest)
        elif row.games and row.kind in JOURNEYS:
            yield replace(_endings_table(row), chapter=title(row))


def _details(row: PairingRow, compared: bool) -> Iterator[FigureTable]:
    """Yields all of a pairing's tables, starting with what its author planned to happen."""
    found = [topics()[key] for key in row.balance]
    figures = _figure_count(row)
    if row.kind in JOURNEYS:
        row = without_vague(row)
    yield from never_happened(row)
    yield from topic_tables(row, (topic for topic in found if topic.timed))
    yield from _sides_table(row, compared)
    yield replace(_endings_table(row), notes=_example_notes(row))
    if row.mean_rounds is not None:
        yield _lengths_table(row.rounds, row.mean_rounds)
    yield from topic_tables(row, (topic for topic in found if not topic.timed))
    if left_out := figures - _figure_count(row):
        note = (
            f"{counted(left_out, 'figure')} had too small a sample to say anything. "
            "Play more games, or see the JSON or the CSV."
        )
        yield FigureTable(title="Left out", notes=(note,))


def _figure_count(row: PairingRow) -> int:
    """The number of figures in a pairing's balance report."""
    return sum(map(len, row.balance.values()))


def _example_notes(row: PairingRow) -> tuple[str, ...]:
    """The note that names a game of each sort to replay, if there are any."""
    sorts = {"win": f"a win for {row.a}", "loss": f"a loss for {row.a}"}
    if row.self_play:
        sorts = {"heroes_win": "a win for the heroes", "heroes_loss": "a loss for the heroes"}
    sorts |= {"draw": "a draw", "comeback": "a comeback", "longest": "the longest"}
    games = [
        f"game {row.examples[sort]} is {words}"
        for sort, words in sorts.items()
        if sort in row.examples
    ]
    return (f"For `--replay`: {', '.join(games)}.",) if games else ()


def _sides_table(row: PairingRow, compared: bool) -> Iterator[FigureTable]:
    """Yields the table of the headline figures, unless the overview has them all.

    It has them if several setups are `compared`, and has the heroes' score of a lone policy.
    """
    lines, notes = [], []
    if not (compared or row.self_play):
        heroes = rate_line(row, HEROES, ALL, row.heroes, HEROES.summary)
        lines.append(heroes if row.balance else replace(heroes, usual=None))
    for each in row.standouts:
        if each.topic == DRAWS.key:
            draws = Share(each.value, each.ci95, row.games)
            lines.append(rate_line(row, DRAWS, ALL, draws, DRAWS.summary))
    for key, shares in row.balance.items():
        topic = topics()[key]
        for label in sorted(shares, key=lambda label: label != ALL) if topic.summary else ():
            if label == ALL and not compared:
                lines.append(rate_line(row, topic, label, shares[label], topic.summary))
            elif label != ALL and not topic.title:
                name = f"{topic.summary}: {label.lower()}"
                lines.append(rate_line(row, topic, label, shares[label], name))
        if topic.summary and topic.note and not topic.title:
            notes.append(topic.note)
    if ranges := [
        f"{line.cells[0].lower()} {range_text(line.usual)}" for line in lines if line.usual
    ]:
        notes.append(f"Usual range: {', '.join(ranges)}.")
    if lines:
        yield FigureTable(
            title="Sides",
            columns=("", "Sample", "Rate", "95% interval"),
            lines=tuple(lines),
            notes=tuple(notes),
            plot="interval",
        )


def _endings_table(row: PairingRow) -> FigureTable:
    """A bar chart of how a pairing's games ended."""
    endings = [(ending_words(ending), count) for ending, count in row.endings.items()]
    return _counts_table("Endings", "Ending", endings)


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


def _counts_table(heading: str, column: str, counts: list[tuple[str, int]]) -> FigureTable:
    """A bar chart of labelled numbers of games. `column` heads the labels."""
    total = sum(count for _, count in counts)
    return FigureTable(
        title=heading,
        columns=(column, "Games", "Share"),
        lines=tuple(FigureLine((label, f"{n:,}", share(n / total)), n) for label, n in counts),
        plot="bar",
        axis=(0, max(count for _, count in counts)),
        marks=("", "", ""),
    )
