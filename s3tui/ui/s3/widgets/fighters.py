"""S3's fighters in words: their condition at a glance, and their whole sheet."""

from collections.abc import Iterable

from textual.content import Content

from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.variants import Variants
from s3tui.ui.s3.description.fighters import Rule, reserves_of, sheet_sections
from s3tui.ui.s3.words import WARNING
from s3tui.ui.text import (
    BRASS,
    EMBER,
    FAINT,
    SIDE_MARKS,
    SIDE_STYLES,
    bar,
    fit,
    joined,
    line,
    pips,
    plain,
)


def rule_rows(rules: Iterable[Rule]) -> list[Content]:
    """An indented line for each rule. A wind-up has a warning sign."""
    rows = []
    for rule in rules:
        name = (f"  {WARNING}{rule.name}", EMBER) if rule.threat else (f"  {rule.name}", BRASS)
        rows.append(line(name, f": {rule.text}"))
    return rows


def reserves(sheet: Sheet, body: Body, rules: Variants, always: bool = True) -> list[Content]:
    """The gauges of stunt funds and Adrenaline. Adrenaline is shown at 0 only if `always`."""
    parts = []
    for name, value, most in reserves_of(sheet, body, rules):
        if most is not None:
            parts.append(line((f"{name} ", FAINT), pips(value, most)))
        elif always or value:
            parts.append(line((f"{name} ", FAINT), str(value)))
    return parts


def vitals(
    sheet: Sheet, body: Body, armor: int, rules: Variants, marks: list[str], indent: int, width: int
) -> Content:
    """One fighter on one line, after a name `indent` wide. Figures past `width` are left out."""
    style = SIDE_STYLES[sheet.side]
    parts = [
        fit((f"{SIDE_MARKS[sheet.side]} {sheet.name}", f"bold {style}"), indent + 2),
        line(("Fortitude ", FAINT), f"{body.fortitude}/{sheet.fortitude}"),
    ]
    protection = [line(("Armor ", FAINT), str(armor))] if armor else []
    for count in range(len(marks), -1, -1):
        shown = marks[:count] if count == len(marks) else [*marks[:count], "+"]
        listed = [plain(", ".join(shown), f"bold {EMBER}")] if shown else []
        row = joined("  ", [*parts, *listed, *protection])
        if row.cell_length <= width:
            break
    for reserve in reserves(sheet, body, rules, always=False):
        if row.cell_length + 2 + reserve.cell_length <= width:
            row = line(row, "  ", reserve)
    return row


def dossier(
    sheet: Sheet, body: Body, rules: Variants, title: str, notes: list[str]
) -> list[Content]:
    """A fighter's whole sheet, under a title and notes on their state."""
    style, sections = SIDE_STYLES[sheet.side], sheet_sections(sheet)
    gauge = bar(body.fortitude, sheet.fortitude, 10, style)
    health = line(("Fortitude ", FAINT), gauge, f" {body.fortitude}/{sheet.fortitude}")
    return [
        Content(),
        line((f"{SIDE_MARKS[sheet.side]} {title}  ", f"bold {style}"), (", ".join(notes), EMBER)),
        joined("  ", ["", health, *reserves(sheet, body, rules)]),
        *(line((f"  {name:<8}", FAINT), ", ".join(had)) for name, had in sections.items()),
    ]
