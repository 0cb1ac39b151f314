"""A report as tables of plain text with plots, for the terminal, the web page and the app."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from s3tui.arena.balance.topics import ALL, NO_STUNT, TOPICS
from s3tui.arena.report import Interval, Report, Row, Share, Standings
from s3tui.engine.text import counted

MOST_BINS = 10
MOST_ERRORS_SHOWN = 5


class Line(Struct, frozen=True):
    cells: tuple[str, ...]
    value: float | None = None
    """Where the plot puts it."""
    ci95: Interval | None = None
    heat: tuple[float | None, ...] = ()
    """A score for each cell, where colour can show it."""


class Table(Struct, frozen=True, kw_only=True):
    title: str
    columns: tuple[str, ...] = ()
    words: int = 1
    """How many columns hold words. The rest hold figures."""
    lines: tuple[Line, ...] = ()
    notes: tuple[str, ...] = ()
    plot: Literal["", "interval", "bar"] = ""
    axis: tuple[float, float] = (0.0, 1.0)
    marks: tuple[str, str, str] = ("0", "50%", "100")
    """What the two ends and the middle of the axis are called."""
    chapter: str = ""
    """The pairing that this table and the next few are about."""


def tables(report: Report) -> Iterator[Table]:
    yield results(report)
    for standings in report.standings:
        if len(standings.ratings) > 2:
            yield rating_table(standings)
            yield cross_table(standings)
    played = [row for row in report.pairings if row.games]
    yield from _across(played)
    for row in played:
        if row.balance or len(report.pairings) == 1:
            yield from details(row)
        elif len(row.endings) > 1 and row.kind == "adventure":
            yield _endings(row, title(row))
    if notes := forfeits(report):
        yield Table(title="Forfeits", notes=notes)


def headline(report: Report) -> str:
    games = sum(row.games for row in report.pairings)
    seats = "fixed seats" if report.fixed_seats else "seats swapped"
    stopped = "" if report.finished else ", unfinished"
    count = "1 game" if games == 1 else f"{games:,} games"
    return f"{count} in {report.seconds:.1f} s, {seats}, seed {report.seed}{stopped}"


def results(report: Report) -> Table:
    rows = report.pairings
    names, labels = _labels(rows)
    lines = []
    for row, label in zip(rows, labels, strict=True):
        figures = (
            f"{row.wins}-{row.draws}-{row.losses}",
            *_figures(Share(row.score, row.ci95, row.games)),
        )
        lines.append(Line((*label, *figures), row.score, row.ci95))
    notes = ["The score is the first policy's. A draw counts a half."]
    if report.sprt:
        notes += [_verdict(row, report.sprt, len(rows) > 1) for row in rows]
    return Table(
        title=f"Results: {_shared(rows)}" if _shared(rows) else "Results",
        columns=(*names, "Won-drawn-lost", "Score", "95% interval"),
        words=len(names),
        lines=tuple(lines),
        notes=tuple(notes),
        plot="interval",
    )


def rating_table(standings: Standings) -> Table:
    reach = max(abs(end) for rating in standings.ratings for end in rating.ci95)
    reach = 50 * (reach // 50 + 1)
    return Table(
        title=_under("Ratings", standings.settings),
        columns=("Policy", "Games", "Score", "Elo", "95%"),
        lines=tuple(
            Line(
                (
                    r.policy,
                    f"{r.games:,}",
                    share(r.score),
                    f"{round(r.elo):+}",
                    f"±{r.ci95[1] - r.elo:.0f}",
                ),
                r.elo,
                r.ci95,
            )
            for r in standings.ratings
        ),
        plot="interval",
        axis=(-reach, reach),
        marks=(f"{-reach:.0f}", "0", f"+{reach:.0f}"),
    )


def cross_table(standings: Standings) -> Table:
    names = [rating.policy for rating in standings.ratings]
    return Table(
        title=_under("Cross-table", standings.settings),
        columns=("Score against", *(str(rank) for rank, _ in enumerate(names, 1))),
        lines=tuple(
            Line(
                (f"{rank} {r.policy}", *(share(r.against.get(name)) for name in names)),
                heat=(None, *map(r.against.get, names)),
            )
            for rank, r in enumerate(standings.ratings, 1)
        ),
    )


def details(row: Row) -> Iterator[Table]:
    sides = [("Heroes' score", row.heroes)]
    for topic in TOPICS.values():
        if topic.summary and ALL in row.balance.get(topic.key, {}):
            sides.append((topic.summary, row.balance[topic.key][ALL]))
    games = ", ".join(f"{sort} {number}" for sort, number in row.examples.items())
    notes: tuple[str, ...] = (f"Games to replay: {games}.",) if games else ()
    if "comebacks" in row.balance:
        notes = ("A comeback is a win by the first side to fall behind.", *notes)
    yield _shares("Sides", sides, notes, title(row))
    yield _endings(row)
    if row.mean_rounds is not None:
        yield _lengths(row.rounds, row.mean_rounds)
    for topic in TOPICS.values():
        shares = [item for item in row.balance.get(topic.key, {}).items() if item[0] != ALL]
        if any(not label.endswith(NO_STUNT) for label, _ in shares):
            yield _shares(topic.title, shares, (topic.note,))


def forfeits(report: Report) -> tuple[str, ...]:
    errors = [error for row in report.pairings for error in row.errors[:MOST_ERRORS_SHOWN]]
    notes = [f"Game {e.game}, seed {e.seed}: {e.policy} forfeits: {e.error}" for e in errors]
    if more := sum(row.forfeits for row in report.pairings) - len(notes):
        notes.append(f"And {counted(more, 'more forfeit')}.")
    return tuple(notes)


def share(value: float | None) -> str:
    """Only never is 0%, and only always is 100%."""
    if value is None:
        return "-"
    if 0 < value < 0.0005 or 0.9995 <= value < 1:
        return "<0.1%" if value < 0.5 else ">99.9%"
    return f"{value:.1%}"


def title(row: Row) -> str:
    return ", ".join(_aspects(row).values())


def _across(rows: list[Row]) -> Iterator[Table]:
    """What a sweep, or a run over several scenarios, does to each headline figure."""
    if len({(row.scenario, row.pack, *row.settings.values()) for row in rows}) < 2:
        return
    names, labels = _labels(rows)
    figures = {"Heroes' score": [row.heroes for row in rows]}
    for topic in TOPICS.values():
        found = [row.balance.get(topic.key, {}).get(ALL) for row in rows]
        if topic.summary and any(found):
            figures[topic.summary] = [each or Share(None, (0, 1), 0) for each in found]
    for heading, shares in figures.items():
        lengths = shares is figures["Heroes' score"]
        lines = []
        for row, label, each in zip(rows, labels, shares, strict=True):
            rounds = "-" if row.mean_rounds is None else f"{row.mean_rounds:.1f}"
            cells = (*label, *[rounds] * lengths, *_figures(each))
            lines.append(Line(cells, each.value, each.ci95))
        yield Table(
            title=heading,
            columns=(*names, *["Rounds"] * lengths, "Rate", "95% interval"),
            words=len(names),
            lines=tuple(lines),
            plot="interval",
        )


def _shares(
    heading: str, shares: list[tuple[str, Share]], notes: tuple[str, ...], chapter: str = ""
) -> Table:
    return Table(
        title=heading,
        columns=("", "Sample", "Rate", "95% interval"),
        lines=tuple(
            Line((label, f"{s.sample:,}", *_figures(s)), s.value, s.ci95) for label, s in shares
        ),
        notes=notes,
        plot="interval",
        chapter=chapter,
    )


def _endings(row: Row, chapter: str = "") -> Table:
    return _counts("Endings", "Ending", list(row.endings.items()), chapter)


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


def _figures(rate: Share) -> tuple[str, str]:
    low, high = rate.ci95
    return share(rate.value), "-" if rate.value is None else f"{100 * low:.1f}-{100 * high:.1f}"


def _aspects(row: Row) -> dict[str, str]:
    settings = {f"--{key}": f"{key}={value}" for key, value in row.settings.items()}
    return {"Scenario": row.scenario, **settings, "Pairing": f"{row.a} v {row.b}"}


def _labels(rows: list[Row]) -> tuple[list[str], list[tuple[str, ...]]]:
    """Column names and cells for whatever tells the rows apart."""
    aspects = [_aspects(row) for row in rows]
    keys = [key for key in aspects[0] if len({each[key] for each in aspects}) > 1] or ["Pairing"]
    cells = [tuple(each[k].removeprefix(f"{k[2:]}=") for k in keys) for each in aspects]
    return [key.removeprefix("--") for key in keys], cells


def _shared(rows: list[Row]) -> str:
    aspects, named = [_aspects(row) for row in rows], _labels(rows)[0]
    return ", ".join(v for k, v in aspects[0].items() if k.removeprefix("--") not in named)


def _under(heading: str, settings: dict[str, str]) -> str:
    return ", ".join([heading, *(f"{key}={value}" for key, value in settings.items())])


def _verdict(row: Row, margin: float, named: bool) -> str:
    found = {
        "a": f"{row.a} is better",
        "b": f"{row.b} is better",
        "even": f"neither scores {share(0.5 + margin)} or more",
        None: "no verdict",
    }[row.verdict]
    return f"SPRT{f' ({title(row)})' * named}: {found} after {counted(row.games, 'game')}."
