"""A table of plain text with a plot, which the terminal, the web page and the app all draw."""

import re
from typing import Literal

from msgspec import Struct

from s3tui.arena.answers import Interval
from s3tui.arena.report import ArenaReport, PairingRow, Share
from s3tui.engine.facts import Topic

MARK = "!"
"""Comes before a marked row, so that colour is not the only sign."""


class FigureLine(Struct, frozen=True):
    """One row of a table: its cells, and what its plot shows."""

    cells: tuple[str, ...]
    value: float | None = None
    """The value that the plot marks."""
    ci95: Interval | None = None
    heat: tuple[float | None, ...] = ()
    """A score for each cell, where colour can show it."""
    usual: Interval | None = None
    """The range outside which the value stands out, if it has one."""
    marked: bool = False
    """Whether a figure of the row is clearly outside its usual range."""


class FigureTable(Struct, frozen=True, kw_only=True):
    """A titled table with notes, and perhaps a plot beside each row."""

    title: str
    columns: tuple[str, ...] = ()
    words: int = 1
    """How many columns hold words. The rest hold figures."""
    lines: tuple[FigureLine, ...] = ()
    sentences: tuple[str, ...] = ()
    """Findings, which are shown more prominently than the `notes`."""
    notes: tuple[str, ...] = ()
    plot: Literal["", "interval", "bar"] = ""
    axis: tuple[float, float] = (0.0, 1.0)
    marks: tuple[str, str, str] = ("0", "50%", "100")
    """What the two ends and the middle of the axis are called."""
    listing: str = ""
    """Lines to show as they are, such as a traceback."""
    chapter: str = ""
    """The pairing that this table and the next few are about."""

    def place(self, value: float) -> float:
        """Where a value lies on the axis, from 0 to 1. An adjusted score may lie beyond an end."""
        low, high = self.axis
        return min(1.0, max(0.0, (value - low) / (high - low)))


def share(value: float | None) -> str:
    """A rate as a percentage, never rounded to 0% or 100%. None is a dash."""
    if value is None:
        return "-"
    if 0 < value < 0.0005 or 0.9995 <= value < 1:
        return "<0.1%" if value < 0.5 else ">99.9%"
    return f"{value:.1%}"


def figures(rate: Share) -> tuple[str, str]:
    """A rate and its 95% interval, as the text of two cells."""
    low, high = rate.ci95
    return share(rate.value), "-" if rate.value is None else f"{100 * low:.1f}-{100 * high:.1f}"


def range_text(usual: Interval) -> str:
    """A usual range in words, such as "15% to 85%" or "40% or more"."""
    least, most = usual
    if most == 1:
        return f"{least:.0%} or more"
    return f"{least:.0%} to {most:.0%}" if least else f"up to {most:.0%}"


def is_marked(row: PairingRow, topic: Topic, label: str) -> bool:
    """Whether this figure of a pairing is clearly outside its usual range."""
    return any(each.topic == topic.key and each.label == label for each in row.standouts)


def title(row: PairingRow) -> str:
    """A pairing's title: its scenario, settings and policies."""
    return ", ".join(aspects_of(row).values())


def aspects_of(row: PairingRow) -> dict[str, str]:
    """The parts of a pairing's title, by column name. A setting's name starts with `--`."""
    settings = {f"--{key}": f"{key}={value}" for key, value in row.settings.items()}
    policies = short([row.a]) * 2 if row.self_play else short([row.a, row.b])
    return {"Scenario": row.name, **settings, "Pairing": " v ".join(policies)}


def differing(aspects: list[dict[str, str]]) -> list[str]:
    """The names of the aspects that tell some pairings apart, or else that of their policies."""
    return [key for key in aspects[0] if len({each[key] for each in aspects}) > 1] or ["Pairing"]


def setup_count(report: ArenaReport) -> int:
    """How many different scenarios and settings have been played."""
    return len({(row.name, *row.settings.values()) for row in report.pairings if row.games})


def short(names: list[str]) -> list[str]:
    """Policies' names with only as many of their folders as tell them apart."""
    paths = [re.split(r"[/\\](?=.*\.py:)", name) for name in names]
    for kept in range(1, max(map(len, paths))):
        bare = ["/".join(path[-kept:]) for path in paths]
        if len(set(bare)) == len(bare):
            return bare
    return names
