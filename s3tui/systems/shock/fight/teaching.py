"""What a fight explains to a player: its attacks, its names, and the words that come up."""

from collections.abc import Iterator

from s3tui.engine.stages import Ask, Option
from s3tui.engine.teaching import Term
from s3tui.systems.cast import explained
from s3tui.systems.shock.characters import Character, Weapon
from s3tui.systems.shock.fight.blows import Blows
from s3tui.systems.shock.fight.state import FightState

_HARMS = {
    "wounds": "It wounds.",
    "knockout": "It knocks out.",
    "either": "It wounds or knocks out.",
}


def explain(fight: Blows, state: FightState, ask: Ask, option: Option) -> str:
    """Returns the figures of an attack's two rolls. Any other option needs no explaining."""
    if ask.kind != "attack":
        return ""
    weapon = fight.sheets[ask.actor].weapons[option.count]
    hit, toughness = fight.to_hit(state, weapon), fight.sheets[state.target].toughness
    return f"Skill {hit.value} against Defence {hit.target}, then Toughness {toughness}."


def named_terms(fight: Blows, state: FightState) -> Iterator[Term]:
    """Yields an explanation of each character and weapon."""
    for name, sheet in zip(fight.names, fight.sheets, strict=True):
        yield explained(name, sheet.description, _sheet_rule(sheet))
        for weapon in sheet.weapons:
            yield explained(weapon.name, weapon.description, *weapon_rules(weapon))


def _sheet_rule(sheet: Character) -> str:
    """Returns a character's figures and gear."""
    skills = {weapon.skill.title(): sheet.skill_with(weapon) for weapon in sheet.weapons}
    figures = skills | {
        "Defence": sheet.defence,
        "Endurance": sheet.endurance,
        "Toughness": sheet.toughness,
    }
    gear = [each.name for each in (*sheet.weapons, sheet.armor) if each]
    listed = ", ".join(f"{name} {value}" for name, value in figures.items())
    return f"{listed}. Gear: {', '.join(gear) or 'none'}."


def weapon_rules(weapon: Weapon) -> Iterator[str]:
    """Yields a sentence for each thing that a weapon does."""
    penalty = f" at −{weapon.penalty}" if weapon.penalty else ""
    yield f"A weapon of damage {weapon.damage}, which hits with {weapon.skill.title()}{penalty}."
    yield _HARMS[weapon.harm]
    if weapon.style == "unarmed":
        yield "It counts as unarmed."
    if weapon.blade:
        yield "The unarmed are at −3 against it."
    if weapon.bleeder:
        yield "Its first Wound is bleeding instead."


def words_met(fight: Blows, state: FightState, ask: Ask) -> Iterator[str]:
    """Yields the words that bear on a decision, the most pressing first."""
    present = [
        who for who in (*fight.heroes, *fight.current_foes(state)) if fight.threatens(state, who)
    ]
    bodies = [state.body(who) for who in present]
    weapons = fight.sheets[ask.actor].weapons
    bears = {
        "bonus": True,
        "surprised": any(fight.is_surprised(state, who) for who in present),
        "damage": bool(weapons),
        "alarm": any(not body.able for body in bodies),
        "shock": any(fighter.body.shock for fighter in state.fighters),
        "wound": any(weapon.harm != "knockout" for weapon in weapons),
        "impaired": any(body.penalty for body in bodies),
        "bleeding": any(body.bleeding for body in bodies),
        "encumbered": any(body.encumbered for body in bodies),
        "stymied": any(weapon.style in fight.scenario.stymied for weapon in weapons),
        "spell": any(weapon.style == "spell" for weapon in weapons),
        "knockout": any(weapon.harm != "wounds" for weapon in weapons),
        "incapacitated": any(not fighter.body.able for fighter in state.fighters),
        "dying": any(fighter.body.dying for fighter in state.fighters),
        "mishap": any(weapon.close for weapon in weapons),
    }
    return (word for word, holds in bears.items() if holds)
