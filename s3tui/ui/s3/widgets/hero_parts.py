"""The parts of the hero builder: its sections, their rows, and the pools that they add up to."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.content import Content
from textual.events import Click
from textual.message import Message

from s3tui.systems.s3.fighters import Role, Sheet
from s3tui.systems.s3.gear import Armor, Item, Talent, Weapon
from s3tui.systems.s3.gear_text import effects, trick_in_brief
from s3tui.systems.s3.heroes.build import RANKS, Build, BuildPart, Ranked
from s3tui.systems.s3.heroes.pairings import SKILLS, STATS, Class
from s3tui.systems.s3.heroes.paper import TRACKS, Figure
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.s3.campaign_setup import EARNS_NOTHING, OUTSIDE_BUDGETS
from s3tui.ui.text import (
    BRASS,
    EMBER,
    FAINT,
    JADE,
    LIT,
    bar,
    fit,
    line,
    pips,
    plain,
    spread,
    wrapped,
)
from s3tui.ui.widgets.drawing import Drawing

SECTIONS = {
    "figures": "Figures",
    "attributes": "Attributes",
    "classes": "Classes",
    "skills": "Skills",
    "talents": "Talents",
    "resources": "Gear",
}
_BEST_POOL = 12


def sections_of(build: Build) -> list[str]:
    """The builder's sections for this hero. A paper sheet has figures in place of ranks."""
    absent = ("attributes", "skills") if build.paper else ("figures",)
    return [section for section in SECTIONS if section not in absent]


class Rank(NamedTuple):
    """A builder row that takes points: an attribute, a class or a skill."""

    group: Ranked
    key: Any

    def source(self, build: Build) -> Any:
        """The row's attribute or class, or None for a skill."""
        return None if self.group == "skills" else getattr(build.pairings, self.group)[self.key]

    def name(self, build: Build) -> str:
        """Returns the name shown for this row's attribute, class or skill."""
        return source.name if (source := self.source(build)) else skill_name(self.key)

    def feeds(self, build: Build) -> Sequence[str]:
        """The pools that this rank adds to."""
        return source.feeds if (source := self.source(build)) else (self.key,)


class PaperFigure(NamedTuple):
    """A builder row whose number is typed in from a paper sheet."""

    key: Figure

    def value(self, build: Build) -> int:
        """The row's number, which is 0 for a skill that the sheet does not list."""
        return build.paper_sheet().figure(self.key)

    def feeds(self, build: Build) -> Sequence[str]:
        """The pool that this row sets."""
        return (self.key,)


BuildRow = Rank | PaperFigure | BuildPart


def prompt(row: BuildRow, build: Build, width: int) -> Content:
    """The row as the list shows it: a rank with its pips, or a piece with its tick box."""
    if isinstance(row, PaperFigure):
        value = row.value(build)
        return spread(skill_name(row.key), str(value) if value or row.key in TRACKS else "-", width)
    if isinstance(row, Rank):
        rank = build.rank(row.group, row.key)
        return spread(row.name(build), line(pips(rank, RANKS[row.group][1], ""), f" {rank}"), width)
    mark = "[x] " if build.has(row) else "[ ] "
    price = (
        f"{type(row).__name__.lower()} {row.cost}" if isinstance(row, Weapon | Armor | Item) else ""
    )
    # The remark gives way to the name.
    room = width - cell_len(mark + row.name) - 1
    if isinstance(row, Talent) and not build.suits(row):
        mark = mark.replace("[ ]", "[-]")
        return spread((mark + row.name, FAINT), ("locked" if room >= 6 else "", FAINT), width)
    return spread(mark + row.name, price if len(price) <= room else price.split(" ")[-1], width)


def explain(row: BuildRow, build: Build) -> tuple[str, str]:
    """Two texts about a row: what it does, and its flavour text."""
    if isinstance(row, PaperFigure):
        rest = "Talents and gear may add to it." if row.key in STATS[:2] else ""
        rest = "0 leaves the skill off the sheet." if row.key in SKILLS else rest
        return f"Type the number, and Enter for the next. {rest}", EARNS_NOTHING
    if not isinstance(row, Rank):
        does = effects(row) or "No effect in a fight."
        needs = f" Needs {row.prerequisites}." if isinstance(row, Talent) and row.needs else ""
        return f"{does}{needs}", row.description
    if source := row.source(build):
        text = f"Feeds {', '.join(map(skill_name, source.feeds))}."
        if build.paper:
            text = "Adds nothing to a paper sheet's pools."
        if isinstance(source, Class) and source.tricks:
            text += f" Teaches {', then '.join(map(trick_in_brief, source.tricks))}."
        return text, source.description
    terms = [f"rank {build.rank('skills', row.key)}"]
    for source in build.pairings.feeding(row.key):
        group: Ranked = "classes" if isinstance(source, Class) else "attributes"
        terms.append(f"{source.name} {build.rank(group, source.id)}")
    rest = "" if row.key in SKILLS else "Talents and gear may add to it."
    return f"{row.name(build)} {build.pool(row.key)} = {' + '.join(terms)}", rest


def _hanging_indent(
    title: str, text: str, indent: int, width: int, title_style: str, style: str = ""
) -> list[Content]:
    """The title, beside text that is wrapped in a column starting at `indent`."""
    first, *rest = wrapped(text, width - indent, style)
    return [fit((title, title_style), indent) + first, *(row.pad_left(indent) for row in rest)]


def _names(title: str, names: Sequence[str], width: int, height: int) -> list[Content]:
    """The title, with as many whole names as fit and a count of the rest."""
    for shown in range(len(names), -1, -1):
        rest = [f"+{len(names) - shown} more"] if shown < len(names) else []
        rows = _hanging_indent(title, ", ".join([*names[:shown], *rest]) or "none", 8, width, BRASS)
        if len(rows) <= height:
            return rows
    return []


def _kit_in_full(build: Build, sheet: Sheet, width: int) -> Iterator[Content]:
    """Rows that explain each of the hero's pieces of gear, talents and tricks."""
    for pieces in (build.gear, build.talents):
        yield Content()
        for piece in pieces:
            yield from _hanging_indent(
                f" {piece.name}", explain(piece, build)[0], 24, width, "", FAINT
            )
    if sheet.tricks:
        yield Content()
        tricks = wrapped(f"Tricks: {', '.join(map(trick_in_brief, sheet.tricks))}.", width - 1)
        yield from (row.pad_left(1) for row in tricks)


class Budgets(Drawing):
    """The sections, each with what has been spent of its budget. A click opens one."""

    DEFAULT_CSS = "Budgets { height: 1; }"

    class Chosen(Message):
        def __init__(self, section: str) -> None:
            super().__init__()
            self.section = section

    def __init__(self) -> None:
        super().__init__()
        self._sections: list[str] = []
        self._tabs: list[Content] = []

    def show(self, build: Build, open_section: str) -> None:
        """Builds the tabs from the build's budgets, with `open_section` highlighted."""
        budgets = build.budgets()
        self._sections, self._tabs = sections_of(build), []
        for section in self._sections:
            spent, most = (0, 0) if build.paper else budgets[section]
            name, figures = f" {SECTIONS[section]} ", f"{spent}/{most} " if most else ""
            if section == open_section:
                self._tabs.append(plain(name + figures, LIT))
            else:
                self._tabs.append(line(name, (figures, EMBER if spent < most else FAINT)))
        if build.paper:
            self._tabs.append(plain(f"  A paper sheet: {OUTSIDE_BUDGETS}", EMBER))
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the tabs as a single line."""
        return [line(*self._tabs)]

    def on_click(self, event: Click) -> None:
        """Posts `Chosen` for the section whose tab was clicked."""
        edge = 0
        for section, tab in zip(self._sections, self._tabs, strict=False):
            edge += tab.cell_length
            if event.x < edge:
                self.post_message(self.Chosen(section))
                return


class Pools(Drawing):
    """Every pool, with those that the highlighted row feeds picked out, and then the kit."""

    _build: Build | None = None
    _fed: Sequence[str] = ()
    _talents_first = False

    def show(self, build: Build, row: BuildRow | None) -> None:
        """Redraws the pools of `build`, picking out those that `row` feeds."""
        self._build, self._talents_first = build, isinstance(row, Talent)
        self._fed = ()
        if isinstance(row, PaperFigure) or (isinstance(row, Rank) and not build.paper):
            self._fed = row.feeds(build)
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the pools in two columns, then the kit: in full if it fits, or else by name."""
        if not (build := self._build):
            return []
        sheet = Sheet(Role(fighter=build.fighter()), "heroes", build.name)
        figures = {**sheet.skills, "fortitude": sheet.fortitude, "breath": sheet.breath}
        column = (width - 2) // 2
        cells = [self._cell(stat, figures.get(stat, 0), column) for stat in STATS]
        half = len(cells) // 2
        rows = [
            line(left, "  ", right) for left, right in zip(cells[:half], cells[half:], strict=True)
        ]
        full = [*rows, *_kit_in_full(build, sheet, width)]
        if len(full) <= height:
            return full
        kit = {"Gear": build.gear, "Talents": build.talents, "Tricks": sheet.tricks}
        if self._talents_first:
            kit = {"Talents": kit.pop("Talents"), **kit}
        for title, pieces in kit.items():
            rows += _names(title, [piece.name for piece in pieces], width, height - len(rows))
        return rows

    def _cell(self, stat: str, pool: int, width: int) -> Content:
        """One pool's name and size, with a bar if there is room."""
        style = f"bold {JADE}" if stat in self._fed else ""
        mark = "▸" if stat in self._fed else " "
        gauge = bar(pool, _BEST_POOL, _BEST_POOL) if width >= 20 + _BEST_POOL else Content()
        return spread(
            (mark + skill_name(stat), style),
            line(gauge, (f"{pool:>3}" if gauge else str(pool), style)),
            width,
        )
