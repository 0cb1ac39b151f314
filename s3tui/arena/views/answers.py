"""The tables that answer a question: how good overall, is the change real, what value to use."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from s3tui.arena.answers import Difference, best_estimate
from s3tui.arena.report import ArenaReport, Share
from s3tui.arena.tuning import Tuned
from s3tui.arena.views.figures import FigureLine, FigureTable, figures, share, short
from s3tui.engine.text import counted


def answers(report: ArenaReport) -> Iterator[FigureTable]:
    """Yields the tables that apply: overall score, changes in a sweep, and tuning."""
    for table in _tables(report):
        if report.adjust_luck:
            yield replace(table, title=f"{table.title} (adjusted for luck)")
        else:
            yield table


def _tables(report: ArenaReport) -> Iterator[FigureTable]:
    """Yields the tables of `answers`, under titles that do not mention luck."""
    varied = [
        key
        for key, value in report.pairings[0].settings.items()
        if any(row.settings[key] != value for row in report.pairings)
    ]
    rated = any(len(standings.ratings) > 2 for standings in report.standings)
    if report.overall and len(report.pairings) > len(report.overall) and not rated:
        yield _overall_table(report, varied)
    pairs: dict[tuple[str, str], list[Difference]] = {}
    for difference in report.differences:
        pairs.setdefault((difference.a, difference.b), []).append(difference)
    for found in pairs.values():
        yield _differences_table(found, varied, named=len(pairs) > 1)
    if report.tuned:
        yield _tuning_table(report.tuned, _score_owner(report))


def _score_owner(report: ArenaReport) -> str:
    """The name of whoever the overall score belongs to: the first policy, or the heroes."""
    return "Heroes" if report.overall[0].self_play else short([report.pairings[0].a])[0]


def _overall_table(report: ArenaReport, varied: list[str]) -> FigureTable:
    """The table of overall scores, with a column for each setting in `varied`."""
    lines = []
    for each in report.overall:
        score, ci95 = best_estimate(each)
        settings = (each.settings[key] for key in varied)
        cells = (*settings, f"{each.games:,}", *figures(Share(score, ci95, each.games)))
        lines.append(FigureLine(cells, score, ci95))
    return FigureTable(
        title=f"Overall: {_score_owner(report)}",
        columns=(*varied, "Games", "Score", "95% interval"),
        words=len(varied),
        lines=tuple(lines),
        plot="interval",
    )


def _differences_table(found: list[Difference], varied: list[str], named: bool) -> FigureTable:
    """The table of one pairing's changes in score. If `named`, its title says whose."""
    first = found[0]
    a, b = short([first.a, first.b])
    baseline = ", ".join(f"{key}={first.baseline[key]}" for key in varied)
    reach = 5 * ceil(20 * max(abs(end) for each in found for end in each.ci95))
    whose = (
        f"the heroes' score, with {a} in both seats"
        if first.self_play
        else f"{a}'s score against {b}"
    )
    title = f"Change from {baseline}"
    if named:
        title += f": {a} v {b}"
    return FigureTable(
        title=title,
        columns=(*varied, "Verdict", "Change", "95% interval"),
        words=len(varied) + 1,
        lines=tuple(
            FigureLine(
                (
                    *(each.settings[key] for key in varied),
                    each.verdict,
                    f"{100 * each.difference:+.1f}",
                    " to ".join(f"{100 * end:+.1f}" for end in each.ci95),
                ),
                100 * each.difference,
                (100 * each.ci95[0], 100 * each.ci95[1]),
            )
            for each in found
        ),
        notes=(
            f"In points of {whose}, on the same seeds. "
            "A change is unclear while its interval holds 0.",
        ),
        plot="interval",
        axis=(-reach, reach),
        marks=(f"-{reach}", "0", f"+{reach}"),
    )


def _tuning_table(tuned: Tuned, whose: str) -> FigureTable:
    """The table of the values that `--tune` tried, with notes on the nearest."""
    score, interval = figures(Share(tuned.score, tuned.ci95, 0))
    side = "below" if tuned.score < tuned.aim else "above"
    verdict = "The aim lies within that." if tuned.reached else f"That is {side} the aim."
    notes = [f"On fresh seeds, {tuned.key}={tuned.value} scored {score} ({interval}). {verdict}"]
    if not tuned.reached:
        scores = [trial.score for trial in tuned.tried]
        crossed = min(scores) < tuned.aim < max(scores)
        notes.append(
            "Play more games, or tune something with finer steps."
            if crossed
            else "No value tried gets there: widen the range, or tune something else."
        )
    if forfeits := sum(trial.forfeits for trial in tuned.tried):
        notes.append(f"The search had {counted(forfeits, 'forfeit')}, counted as losses.")
    return FigureTable(
        title=f"Tuning for {share(tuned.aim)}: {whose}",
        columns=(tuned.key, "Score", "95% interval"),
        lines=tuple(
            FigureLine(
                (
                    f"{trial.value} (nearest)" if trial.value == tuned.value else str(trial.value),
                    *figures(Share(trial.score, trial.ci95, 0)),
                ),
                trial.score,
                trial.ci95,
            )
            for trial in tuned.tried
        ),
        notes=tuple(notes),
        plot="interval",
    )
