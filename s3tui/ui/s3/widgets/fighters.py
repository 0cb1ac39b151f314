"""S3's fighters in words: their condition at a glance, and their whole sheet."""

from collections.abc import Iterable

from textual.content import Content

from s3tui.systems.s3.body import Body, fresh
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.declaration import purse, skill_label
from s3tui.systems.s3.effects import Source, Trait
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Item, Talent
from s3tui.systems.s3.gear_text import effects, trick_in_brief, weapon_in_brief
from s3tui.systems.s3.variants import Variants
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


def effect_rows(sources: Iterable[Source]) -> list[Content]:
    """What each of them does, if it does anything in a fight."""
    rows = []
    for source in {(type(source), source.id): source for source in sources}.values():
        threat = isinstance(source, Trait) and source.threat
        name = (f"  {WARNING * threat}{source.name}", EMBER if threat else BRASS)
        does = effects(source) if isinstance(source, Talent | Item) else source_text(source)
        if text := does or source.description * isinstance(source, Trait):
            rows.append(line(name, f": {text}"))
    return rows


def reserves(sheet: Sheet, body: Body, rules: Variants, always: bool = True) -> list[Content]:
    """What pays for stunts, and what wounds have stirred up."""
    most = purse(fresh(sheet), rules)
    left = purse(body, rules)
    found = [line((f"{rules.stunt_cost.title()} ", FAINT), pips(left, most))] * bool(left or most)
    if rules.adrenaline != "off" and (always or body.adrenaline):
        found.append(line(("Adrenaline ", FAINT), str(body.adrenaline)))
    return found


def vitals(sheet: Sheet, body: Body, rules: Variants, marks: list[str], indent: int) -> Content:
    """One fighter on one line, with the name in a column `indent` wide."""
    style = SIDE_STYLES[sheet.side]
    parts = [
        fit((f"{SIDE_MARKS[sheet.side]} {sheet.name}", f"bold {style}"), indent + 2),
        line(("Fortitude ", FAINT), f"{body.fortitude}/{sheet.fortitude}"),
        *reserves(sheet, body, rules),
        *[plain(", ".join(marks), f"bold {EMBER}")] * bool(marks),
        *[line(("Armor ", FAINT), str(sheet.protection()))] * bool(sheet.protection()),
    ]
    return joined("  ", parts)


def dossier(
    sheet: Sheet, body: Body, rules: Variants, title: str, notes: list[str]
) -> list[Content]:
    fighter, style = sheet.fighter, SIDE_STYLES[sheet.side]
    armor = f"{fighter.armor.name if fighter.armor else 'Protection'} {sheet.protection()}"
    facts = {
        "Skills": [skill_label(sheet, skill) for skill in sheet.skills],
        "Weapons": [weapon_in_brief(weapon) for weapon in sheet.weapons],
        "Armor": [armor] * bool(sheet.protection()),
        "Tricks": [trick_in_brief(trick) for trick in sheet.tricks],
        "Has": [perk.name for perk in (*fighter.items, *fighter.talents)],
    }
    gauge = bar(body.fortitude, sheet.fortitude, 10, style)
    health = line(("Fortitude ", FAINT), gauge, f" {body.fortitude}/{sheet.fortitude}")
    return [
        Content(),
        line((f"{SIDE_MARKS[sheet.side]} {title}  ", f"bold {style}"), (", ".join(notes), EMBER)),
        joined("  ", ["", health, *reserves(sheet, body, rules)]),
        *(line((f"  {name:<8}", FAINT), ", ".join(had)) for name, had in facts.items() if had),
    ]
