"""S3's fighters in words: their condition at a glance, and their whole sheet."""

from textual.content import Content

from s3tui.systems.s3.body import Body, fresh
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.declaration import purse, skill_label
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear_text import trick_in_brief, weapon_in_brief
from s3tui.systems.s3.variants import Variants
from s3tui.ui.text import EMBER, FAINT, SIDE_MARKS, SIDE_STYLES, bar, fit, joined, line, pips, plain

_HOLDS = {
    "pin": ("pinning", "pinned"),
    "strangle": ("choking", "choked"),
    "drag": ("dragging", "dragged"),
}


def ailments(body: Body) -> list[str]:
    burning = {"": "", "fire": "burning"}.get(body.burning, f"{body.burning} burn")
    found = [
        burning,
        "stunned" * body.stunned,
        "poisoned" * bool(body.doses),
        "blind" * body.blind,
        "deaf" * body.deaf,
        ("", "hurt arm", "hurt arms")[body.arms],
        ("", "hurt leg", "hurt legs")[body.legs],
    ]
    return [word for word in found if word]


def conditions(field: Field, state: FightState, who: int) -> list[str]:
    """All that sets a standing fighter apart, the most pressing first."""
    spot, role = state.spots[who], field.sheets[who].role
    found = [_HOLDS[hold.kind][1] for hold in state.holds if hold.victim == who]
    found += ["wrecked"] * bool(spot.stranded) + ["hidden"] * spot.hidden
    found += ailments(state.bodies[who])
    found += [_HOLDS[hold.kind][0] for hold in state.holds if hold.holder == who]
    return found + ["ward"] * role.ward + ["wanted"] * role.wanted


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
