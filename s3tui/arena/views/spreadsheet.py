"""A report as CSV: a row for each pairing."""

import csv
from io import StringIO

from s3tui.arena.report import ArenaReport, PairingRow, TimedShare


def csv_text(report: ArenaReport) -> str:
    """Returns a report as CSV with a row for each pairing, and formulas escaped."""
    rows = [_columns_of(row) for row in report.pairings]
    if report.patches:
        rows = [row | {"patches": "; ".join(map(str, report.patches))} for row in rows]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    out = StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_escape_formula, columns))
    writer.writerows([_escape_formula(row.get(column)) for column in columns] for row in rows)
    return out.getvalue()


def _columns_of(row: PairingRow) -> dict[str, object]:
    """A pairing's figures by CSV column name."""
    counts = ("a", "b", "games", "wins", "losses", "draws", "forfeits", "score")
    flat: dict[str, object] = {"scenario": row.scenario, "pack": row.pack}
    flat |= {f"set:{key}": value for key, value in row.settings.items()}
    flat |= {key: getattr(row, key) for key in counts}
    flat |= {"ci95_low": row.ci95[0], "ci95_high": row.ci95[1], "mean_rounds": row.mean_rounds}
    flat |= {"heroes_score": row.heroes.value, "verdict": row.verdict}
    if row.adjusted and row.adjusted_heroes:
        flat |= {
            "adjusted_score": row.adjusted.score,
            "adjusted_ci95_low": row.adjusted.ci95[0],
            "adjusted_ci95_high": row.adjusted.ci95[1],
            "adjusted_heroes_score": row.adjusted_heroes.score,
            "adjusted_throws": row.adjusted.throws,
        }
    flat |= {f"ending:{ending}": games for ending, games in row.endings.items()}
    for topic, shares in row.balance.items():
        flat |= {f"{topic}:{label}": share.value for label, share in shares.items()}
        for label, share in shares.items():
            if isinstance(share, TimedShare) and share.round:
                flat[f"round:{topic}:{label}"] = share.round
    wins, _, losses = row.heroes_record
    return flat | {"name": row.name, "heroes_wins": wins, "heroes_losses": losses}


def _escape_formula(cell: object) -> object:
    """Keeps a spreadsheet from running a name as a formula. A negative number is left alone."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return cell if cell[1:].isdecimal() and cell[0] == "-" else f"'{cell}"
    return cell
