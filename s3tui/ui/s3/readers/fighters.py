"""Sentences about one fighter, shared by fights, chases and stories."""

from collections.abc import Iterable

from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.variants import Variants
from s3tui.ui.reader import sentence
from s3tui.ui.s3.description.fighters import Gauge, Rule, fortitude_of, reserves_of, sheet_sections

SIDE_NAMES = {"heroes": "hero", "foes": "foe"}


def gauge_words(gauge: Gauge) -> str:
    """A gauge in words, such as "Breath 2 of 6". A full or unlimited gauge is one figure."""
    if gauge.most in (None, gauge.value):
        return f"{gauge.name} {gauge.value}"
    return f"{gauge.name} {gauge.value} of {gauge.most}"


def vitals(sheet: Sheet, body: Body, rules: Variants) -> list[str]:
    """The fighter's Fortitude and reserves. Adrenaline is left out while it is 0."""
    reserves = [gauge for gauge in reserves_of(sheet, body, rules) if gauge.value or gauge.most]
    return [gauge_words(gauge) for gauge in (fortitude_of(sheet, body), *reserves)]


def sheet_lines(sheet: Sheet) -> list[str]:
    """A line for each heading of the fighter's sheet."""
    return [sentence(heading, entries) for heading, entries in sheet_sections(sheet).items()]


def rule_lines(rules: Iterable[Rule]) -> list[str]:
    """A line for each rule, with its name first."""
    return [sentence(rule.name, [rule.text]) for rule in rules]
