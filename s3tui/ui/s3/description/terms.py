"""The glossary of one fight: S3's words, and the names of all that is in the fight."""

from collections.abc import Iterator
from typing import get_args

from s3tui.engine.teaching import Term
from s3tui.systems.s3.combat.effect_text import road_note
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.systems.s3.combat.words.marking import Lay
from s3tui.systems.s3.effects import Source, Trait
from s3tui.systems.s3.fighters import sources_of
from s3tui.systems.s3.gear import Armor, Item, Talent, Trick, Weapon
from s3tui.systems.s3.gear_text import effects, mount_text
from s3tui.systems.s3.grammar import Person, Voice
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.skills import (
    COVER_SKILLS,
    DODGE_SKILLS,
    PARRY_SKILLS,
    Skill,
    skill_name,
)
from s3tui.ui.reader import sentence
from s3tui.ui.s3.description.fight import FighterGroup, cast_names, describe_fighters
from s3tui.ui.s3.description.fighters import rules_of
from s3tui.ui.s3.description.vocabulary import FIGHT_TERMS
from s3tui.ui.s3.description.zones import FIGHT_RULE, describe_zones, fight_rules
from s3tui.ui.s3.omens import omens

_SKILLS: tuple[Skill, ...] = get_args(get_args(Skill)[0])


def fight_terms(field: Field, state: FightState) -> Iterator[Term]:
    """Yields every term that a screen of this fight may show."""
    yield from FIGHT_TERMS
    yield from map(_skill_term, _SKILLS)
    yield from _fighter_terms(field, state)
    yield from _zone_terms(field, state)
    yield from (Term(omen.when, _as_sentence(omen.what)) for omen in omens(field, state))
    laid = [word for word in field.powers.words if isinstance(word, Lay)]
    yield from (Term(word.lay.name, _mark_text(field, word)) for word in laid)
    marks = {word.lay.name for word in laid}
    sources: list[Source] = [t for t in field.powers.traits.values() if t.name not in marks]
    sources += field.scenario.untrained
    tricks: list[Trick] = []
    for sheet in (field.sheets[who] for who in dict.fromkeys(field.kin)):
        sources += [*sources_of(sheet.role), *sheet.weapons]
        tricks += sheet.tricks
        if mount := sheet.role.mount:
            yield Term(mount.name, f"A mount: {mount_text(mount)}.")
            tricks += mount.tricks
    for zone in field.zones(state).values():
        sources += zone.weapons
        tricks += zone.tricks
    for source in sources:
        note = f" {road_note(source)}".rstrip() if field.mounted else ""
        if isinstance(source, Weapon | Armor | Item | Talent):
            text = effects(source, names=field.rule_names) or source.description
            yield Term(source.name, _as_sentence(text) + note)
            tricks += () if isinstance(source, Armor) else source.tricks
        else:
            rules = rules_of([source], names=field.rule_names)
            yield from (Term(rule.name, _as_sentence(rule.text) + note) for rule in rules)
    for trick in tricks:
        yield Term(trick.name, f"A trick for a stunt, thrown with {skill_name(trick.skill)}.")


def _mark_text(field: Field, word: Lay) -> str:
    """Returns what a mark on the ground does, whichever side lays it."""
    spares = {
        "allies": " It spares the side that lays it.",
        "enemies": " It acts only on the side that lays it.",
    }
    rules = word.rules("", Voice(Person("whoever laid it"), names=field.rule_names))
    return f"A mark on the ground. {rules}".strip() + spares.get(word.spares, "")


def _as_sentence(text: str) -> str:
    """Returns the text with a capital and a full stop, or says that there is nothing to tell."""
    return sentence(text[:1].upper() + text[1:] or "It has no effect in a fight", [])


def _skill_term(skill: Skill) -> Term:
    """Returns a skill's term, with the defence that it makes, if any."""
    defences = {"a parry": PARRY_SKILLS, "Cover": COVER_SKILLS, "a dodge": DODGE_SKILLS}
    uses = [f" It defends as {name}." for name, skills in defences.items() if skill in skills]
    text = "A skill. The number beside it is its pool: the most that its coins can roll."
    return Term(skill_name(skill), text + "".join(uses))


def _fighter_terms(field: Field, state: FightState) -> Iterator[Term]:
    """Yields a term for each fighter, and one for each kind that several fighters share."""
    names, kinds = cast_names(field), {}
    for group in describe_fighters(field, state):
        text = _fighter_text(group, field.rule_names)
        for name in map(field.name, group.members):
            yield Term(name, text, (names.short(name),))
        kind = group.sheet.role.name or group.sheet.fighter.name
        if kind != group.sheet.name and (kind not in kinds or not group.absence):
            text = _fighter_text(group, field.rule_names, whole_kind=True)
            kinds[kind] = Term(kind, text, (names.short(kind),))
    yield from kinds.values()


def _fighter_text(group: FighterGroup, names: Names, whole_kind: bool = False) -> str:
    """Returns a fighter's figures, and what each trait does. A kind has only its full figures."""
    sheet = group.sheet
    facts = [f"Fortitude {sheet.fortitude}", f"armor {sheet.protection()}"]
    if not whole_kind:
        facts[0] = f"Fortitude {max(0, group.body.fortitude)} of {sheet.fortitude}"
        facts += [group.absence] if group.absence else group.conditions
    traits = rules_of((one for one in group.sources if isinstance(one, Trait)), sheet.side, names)
    talents = [talent.name for talent in sheet.fighter.usable_talents]
    lines = [", ".join(facts) + ".", *(sentence(rule.name, [rule.text]) for rule in traits)]
    if talents:
        lines.append(sentence("Talents", talents))
    return "\n".join(lines)


def _zone_terms(field: Field, state: FightState) -> Iterator[Term]:
    """Yields a term for each zone and hazard, and for the rules of the whole fight."""
    for zone, features, _, props, rules in describe_zones(field, state):
        lines = [sentence("A zone", [*(feature.text for feature in features), *props])]
        lines += [sentence(rule.name, [rule.text]) for rule in rules]
        yield Term(zone.name, "\n".join(lines))
        if hazard := zone.hazard:
            yield Term(hazard.name, f"A hazard: {hazard.damage} damage to whoever is thrown in.")
    for rule in fight_rules(field):
        yield Term(FIGHT_RULE, _as_sentence(rule.text))
