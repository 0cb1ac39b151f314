"""The tables about a whole run: results, ratings, sweeps and forfeits."""

from collections.abc import Iterator

from s3tui.arena.balance import topics
from s3tui.arena.report import Report, Row, Share, Standings
from s3tui.arena.views.answers import answers
from s3tui.arena.views.figures import Line, Table, aspects_of, figures, share, title
from s3tui.engine.facts import ALL
from s3tui.engine.text import counted

MOST_ERRORS_SHOWN = 8


def overview(report: Report) -> Iterator[Table]:
    yield results(report)
    if report.patches:
        yield Table(title="Patches in force", notes=tuple(map(str, report.patches)))
    for standings in report.standings:
        if len(standings.ratings) > 2:
            yield rating_table(standings)
            yield cross_table(standings)
    yield from _across([row for row in report.pairings if row.games])
    yield from answers(report)
    if notes := forfeits(report):
        first = next(error for row in report.pairings for error in row.errors)
        fix = f"To debug: `s3tui arena --debug {first.game}`, or a report's `debug({first.game})`."
        yield Table(title="Forfeits", notes=(*notes, fix), listing=first.traceback)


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
        score = row.heroes if row.self_play else Share(row.score, row.ci95, row.games)
        wins = round((score.value or 0) * row.games - row.draws / 2)
        record = f"{wins}-{row.draws}-{row.games - wins - row.draws}"
        lines.append(Line((*label, record, *figures(score)), score.value, score.ci95))
    alone = all(row.self_play for row in rows)
    whose = "the heroes'" if alone else "the first policy's"
    if not alone and any(row.self_play for row in rows):
        whose += ", or the heroes' where a policy plays itself"
    notes = [f"The score is {whose}. A draw counts a half."]
    if any(row.forfeits for row in rows):
        notes[0] += " A forfeit is a loss."
    if report.sprt:
        notes += [_verdict(row, report.sprt, len(rows) > 1) for row in rows]
    return Table(
        title=f"Results: {_shared(rows)}" if _shared(rows) else "Results",
        columns=(*names, "Won-drawn-lost", "Heroes" if alone else "Score", "95% interval"),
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
        columns=("Policy", "Games", "Score", "Elo", "95% interval"),
        lines=tuple(
            Line(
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


def forfeits(report: Report) -> tuple[str, ...]:
    """Each different error once, with a game in which it happened."""
    notes: dict[tuple[str, str], str] = {}
    for e in (error for row in report.pairings for error in row.errors):
        note = f"{e.policy} forfeited game {e.game} (seed {e.seed}): {e.error}"
        notes.setdefault((e.policy, e.error), note)
    shown = list(notes.values())[:MOST_ERRORS_SHOWN]
    more = sum(row.forfeits for row in report.pairings) - len(shown)
    return (*shown, f"And {counted(more, 'more forfeit')}.") if more else tuple(shown)


def _across(rows: list[Row]) -> Iterator[Table]:
    """What a sweep, or a run over several scenarios, does to each headline figure."""
    if len({(row.scenario, row.pack, *row.settings.values()) for row in rows}) < 2:
        return
    names, labels = _labels(rows)
    headed = {"Heroes' score": [row.heroes for row in rows]}
    for topic in topics().values() if any(row.balance for row in rows) else ():
        found = [row.balance.get(topic.key, {}).get(ALL) for row in rows]
        if topic.summary and any(found):
            headed[topic.summary] = [each or Share(None, (0, 1), 0) for each in found]
    for heading, shares in headed.items():
        lengths = shares is headed["Heroes' score"]
        lines = []
        for row, label, each in zip(rows, labels, shares, strict=True):
            rounds = "-" if row.mean_rounds is None else f"{row.mean_rounds:.1f}"
            cells = (*label, *[rounds] * lengths, *figures(each))
            lines.append(Line(cells, each.value, each.ci95))
        yield Table(
            title=heading,
            columns=(*names, *["Rounds"] * lengths, "Rate", "95% interval"),
            words=len(names),
            lines=tuple(lines),
            plot="interval",
        )


def _labels(rows: list[Row]) -> tuple[list[str], list[tuple[str, ...]]]:
    """Column names and cells for whatever tells the rows apart."""
    aspects = [aspects_of(row) for row in rows]
    keys = [key for key in aspects[0] if len({each[key] for each in aspects}) > 1] or ["Pairing"]
    cells = [tuple(each[k].removeprefix(f"{k[2:]}=") for k in keys) for each in aspects]
    return [key.removeprefix("--") for key in keys], cells


def _shared(rows: list[Row]) -> str:
    aspects, named = [aspects_of(row) for row in rows], _labels(rows)[0]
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
