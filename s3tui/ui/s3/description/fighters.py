"""A fighter's gauges, sheet and special rules."""

from collections.abc import Iterable
from typing import NamedTuple

from s3tui.engine.entries import Side
from s3tui.systems.s3.body import Body, fresh_body
from s3tui.systems.s3.combat.effect_text import owner_on, source_text
from s3tui.systems.s3.declaration import skill_label, stunt_funds
from s3tui.systems.s3.effects import Source, Trait
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Item, Talent
from s3tui.systems.s3.gear_text import effects, trick_in_brief, weapon_in_brief
from s3tui.systems.s3.grammar import YOU
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.variants import Variants


class Gauge(NamedTuple):
    """A figure that rises and falls in play, such as Fortitude."""

    name: str
    value: int
    most: int | None = None
    """The value when the gauge is full, or None if it has no such value."""


class Rule(NamedTuple):
    """Something that has a name, and what it does."""

    name: str
    text: str
    threat: bool = False
    """Whether the rule is a wind-up, which takes effect when its rounds run out."""


def fortitude_of(sheet: Sheet, body: Body) -> Gauge:
    """The fighter's Fortitude now, out of their full Fortitude."""
    return Gauge("Fortitude", body.fortitude, sheet.fortitude)


def reserves_of(sheet: Sheet, body: Body, rules: Variants) -> list[Gauge]:
    """What the fighter pays for stunts with, and their Adrenaline, where each applies."""
    most, left = stunt_funds(fresh_body(sheet), rules), stunt_funds(body, rules)
    gauges = []
    if left or most:
        gauges.append(Gauge(rules.stunt_cost.title(), left, most))
    if rules.adrenaline != "off" and not body.inert:
        gauges.append(Gauge("Adrenaline", body.adrenaline))
    return gauges


def sheet_sections(sheet: Sheet) -> dict[str, list[str]]:
    """The entries of a fighter's sheet by heading. Empty headings are left out."""
    fighter = sheet.fighter
    armor = fighter.armor.name if fighter.armor else "Protection"
    sections = {
        "Skills": [skill_label(sheet, skill) for skill in sheet.skills],
        "Weapons": [weapon_in_brief(weapon) for weapon in sheet.weapons],
        "Armor": [f"{armor} {sheet.protection()}"] if sheet.protection() else [],
        "Tricks": [trick_in_brief(trick) for trick in sheet.tricks],
        "Has": [perk.name for perk in (*fighter.items, *fighter.talents)],
    }
    return {heading: entries for heading, entries in sections.items() if entries}


def rules_of(
    sources: Iterable[Source], side: Side | None = None, names: Names | None = None
) -> list[Rule]:
    """What each source does in a fight, once each. Sources that do nothing are left out.

    `side` is that of the fighter who has the sources, which decides whom the text speaks of.
    """
    rules, owner = [], owner_on(side) if side else None
    distinct = {(type(source), source.id): source for source in sources}.values()
    for source in distinct:
        if isinstance(source, Talent | Item):
            text = effects(source, owner or YOU, names=names)
        else:
            text = source_text(source, owner, beside=distinct, names=names)
        if isinstance(source, Trait):
            rules.append(Rule(source.name, text or source.description, source.threat))
        else:
            rules.append(Rule(source.name, text))
    return [rule for rule in rules if rule.text]
