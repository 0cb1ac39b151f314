"""The tables about a whole run: results, ratings, sweeps and forfeits."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from s3tui.arena.balance import topics_among
from s3tui.arena.report import ArenaReport, PairingRow, Share, Standings
from s3tui.arena.standouts import HEROES, usual_range
from s3tui.arena.views.answers import answers
from s3tui.arena.views.figures import (
    FigureLine,
    FigureTable,
    aspects_of,
    differing,
    figures,
    is_marked,
    range_text,
    setup_count,
    share,
    title,
)
from s3tui.engine.facts import ALL, Topic
from s3tui.engine.text import counted

MOST_ERRORS_SHOWN = 8


def overview(report: ArenaReport) -> Iterator[FigureTable]:
    """Yields the tables about the whole run, starting with its results."""
    yield results(report)
    if report.adjust_luck:
        yield adjusted_results(report)
    if report.patches:
        yield FigureTable(title="Patches in force", notes=tuple(map(str, report.patches)))
    for standings in report.standings:
        if len(standings.ratings) > 2:
            yield rating_table(standings)
            yield cross_table(standings)
    if setup_count(report) > 1:
        yield from _comparison_tables([row for row in report.pairings if row.games])
    yield from answers(report)
    if notes := forfeits(report):
        first = next(error for row in report.pairings for error in row.errors)
        fix = f"To debug: `s3tui arena --debug {first.game}`, or a report's `debug({first.game})`."
        yield FigureTable(title="Forfeits", notes=(*notes, fix), listing=first.traceback)


def headline(report: ArenaReport) -> str:
    """One line that gives a run's number of games, time, seating and seed."""
    games = sum(row.games for row in report.pairings)
    seats = "fixed seats" if report.fixed_seats else "seats swapped"
    stopped = "" if report.finished else ", unfinished"
    count = "1 game" if games == 1 else f"{games:,} games"
    return f"{count} in {report.seconds:.1f} s, {seats}, seed {report.seed}{stopped}"


def results(report: ArenaReport) -> FigureTable:
    """The table of each pairing's wins, draws, losses and score."""
    rows = report.pairings
    names, labels = _labels(rows)
    self_play = all(row.self_play for row in rows)
    # Where one policy plays itself in several setups, this is also the table that compares them.
    with_rounds = self_play and setup_count(report) > 1
    lines = []
    for row, label in zip(rows, labels, strict=True):
        score = row.heroes if row.self_play else Share(row.score, row.ci95, row.games)
        counts = row.heroes_record if row.self_play else (row.wins, row.draws, row.losses)
        record = "-".join(map(str, counts))
        cells = (*label, *([_rounds(row)] if with_rounds else []), record)
        lines.append(_line(row, HEROES if row.self_play else None, cells, score))
    whose = "the heroes'" if self_play else "the first policy's"
    if not self_play and any(row.self_play for row in rows):
        whose += ", or the heroes' where a policy plays itself"
    notes = [f"The score is {whose}. A draw counts a half."]
    if any(row.forfeits for row in rows):
        notes[0] += " A forfeit is a loss."
    if usual := next((line.usual for line in lines if line.usual), None):
        notes[0] += f" Usual range for the heroes: {range_text(usual)}."
    if not report.adjust_luck:
        notes += _verdicts(report)
    return FigureTable(
        title=f"Results: {_shared_title(rows)}" if _shared_title(rows) else "Results",
        columns=(
            *names,
            *(["Rounds"] if with_rounds else []),
            "Won-drawn-lost",
            "Heroes" if self_play else "Score",
            "95% interval",
        ),
        words=len(names),
        lines=tuple(lines),
        notes=tuple(notes),
        plot="interval",
    )


def adjusted_results(report: ArenaReport) -> FigureTable:
    """The table of each pairing's score with the luck taken out."""
    rows = report.pairings
    names, labels = _labels(rows)
    lines = []
    unadjusted = []
    for row, label in zip(rows, labels, strict=True):
        played = row.heroes.value if row.self_play else row.score
        adjusted = row.adjusted_heroes if row.self_play else row.adjusted
        assert adjusted is not None
        cells = figures(Share(adjusted.score, adjusted.ci95, row.games))
        lines.append(FigureLine((*label, share(played), *cells), adjusted.score, adjusted.ci95))
        if row.games and not adjusted.throws:
            unadjusted.append(row.name)
    notes = ["The same games, less the estimated luck of each throw."]
    if unadjusted:
        notes.append(
            f"Nothing could be adjusted in {', '.join(dict.fromkeys(unadjusted))}: "
            "luck is estimated only in S3's fights and chases, outside adventures and campaigns."
        )
    return FigureTable(
        title="Adjusted for luck",
        columns=(*names, "As played", "Adjusted", "95% interval"),
        words=len(names),
        lines=tuple(lines),
        notes=(*notes, *_verdicts(report)),
        plot="interval",
    )


def rating_table(standings: Standings) -> FigureTable:
    """Returns the table of each policy's games, score and Elo, with intervals to plot."""
    reach = max(abs(end) for rating in standings.ratings for end in rating.ci95)
    reach = 50 * (reach // 50 + 1)
    return FigureTable(
        title=_with_settings("Ratings", standings.settings),
        columns=("Policy", "Games", "Score", "Elo", "95% interval"),
        lines=tuple(
            FigureLine(
                (
                    r.policy,
                    f"{r.games:,}",
                    share(r.score),
                    f"{round(r.elo):+}",
                    " to ".join(f"{round(end):+}" for end in r.ci95),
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


def cross_table(standings: Standings) -> FigureTable:
    """The table of each policy's score against each of the others."""
    names = [rating.policy for rating in standings.ratings]
    return FigureTable(
        title=_with_settings("Cross-table", standings.settings),
        columns=("Score against", *(str(rank) for rank, _ in enumerate(names, 1))),
        lines=tuple(
            FigureLine(
                (f"{rank} {r.policy}", *(share(r.against.get(name)) for name in names)),
                heat=(None, *map(r.against.get, names)),
            )
            for rank, r in enumerate(standings.ratings, 1)
        ),
    )


def forfeits(report: ArenaReport) -> tuple[str, ...]:
    """A sentence for each different error that forfeited a game, up to a limit."""
    notes: dict[tuple[str, str], str] = {}
    for e in (error for row in report.pairings for error in row.errors):
        note = f"{e.policy} forfeited game {e.game} (seed {e.seed}): {e.error}"
        notes.setdefault((e.policy, e.error), note)
    shown = list(notes.values())[:MOST_ERRORS_SHOWN]
    more = sum(row.forfeits for row in report.pairings) - len(shown)
    return (*shown, f"And {counted(more, 'more forfeit')}.") if more else tuple(shown)


def _comparison_tables(rows: list[PairingRow]) -> Iterator[FigureTable]:
    """Yields a table for each headline figure that compares it across the setups."""
    if not all(row.self_play for row in rows):
        yield _comparison_table(rows, HEROES, [row.heroes for row in rows])
    for topic in topics_among({key for row in rows for key in row.balance}).values():
        shares = [row.balance.get(topic.key, {}).get(ALL) for row in rows]
        if topic.summary and any(shares):
            yield _comparison_table(rows, topic, shares)


def _comparison_table(
    rows: list[PairingRow], topic: Topic, shares: Sequence[Share | None]
) -> FigureTable:
    """The table of one headline figure, for each of the rows that has it."""
    names, labels = _labels(rows)
    lines = [
        _line(row, topic, (*label, _rounds(row)) if topic is HEROES else label, each)
        for row, label, each in zip(rows, labels, shares, strict=True)
        if each
    ]
    usual = lines[0].usual
    return FigureTable(
        title=topic.summary,
        columns=(*names, *(["Rounds"] if topic is HEROES else []), "Rate", "95% interval"),
        words=len(names),
        lines=tuple(lines),
        notes=(f"Usual range: {range_text(usual)}.",) if usual else (),
        plot="interval",
    )


def _line(row: PairingRow, topic: Topic | None, cells: tuple[str, ...], score: Share) -> FigureLine:
    """A pairing's line: its cells and a score, which a balance report judges as `topic`'s."""
    line = FigureLine((*cells, *figures(score)), score.value, score.ci95)
    if topic and row.balance:
        return replace(line, usual=usual_range(topic, ALL), marked=is_marked(row, topic, ALL))
    return line


def _rounds(row: PairingRow) -> str:
    """The cell for the mean length of a pairing's games."""
    return "-" if row.mean_rounds is None else f"{row.mean_rounds:.1f}"


def _labels(rows: list[PairingRow]) -> tuple[list[str], list[tuple[str, ...]]]:
    """Column names and cells for whatever tells the rows apart."""
    aspects = [aspects_of(row) for row in rows]
    keys = differing(aspects)
    cells = [tuple(each[k].removeprefix(f"{k[2:]}=") for k in keys) for each in aspects]
    return [key.removeprefix("--") for key in keys], cells


def _shared_title(rows: list[PairingRow]) -> str:
    """The parts of their titles that all the rows have in common, as one line."""
    aspects, named = [aspects_of(row) for row in rows], _labels(rows)[0]
    return ", ".join(v for k, v in aspects[0].items() if k.removeprefix("--") not in named)


def _with_settings(heading: str, settings: dict[str, str]) -> str:
    """A heading with the settings after it, such as "Ratings, first=foes"."""
    return ", ".join([heading, *(f"{key}={value}" for key, value in settings.items())])


def _verdicts(report: ArenaReport) -> list[str]:
    """A sentence for each pairing's SPRT verdict, or none if the run has no such test."""
    rows = report.pairings
    return [_verdict(row, report.sprt, len(rows) > 1) for row in rows] if report.sprt else []


def _verdict(row: PairingRow, margin: float, named: bool) -> str:
    """The sentence that gives a pairing's SPRT verdict. If `named`, it names the pairing."""
    found = {
        "a": f"{row.a} is better",
        "b": f"{row.b} is better",
        "even": f"neither scores {share(0.5 + margin)} or more",
        None: "no verdict",
    }[row.verdict]
    heading = f"SPRT ({title(row)})" if named else "SPRT"
    return f"{heading}: {found} after {counted(row.games, 'game')}."
