"""What an effect changed, in words for the log."""

from collections.abc import Sequence

from s3tui.engine.caches import owned_cache
from s3tui.engine.display import Beat
from s3tui.engine.events import Event
from s3tui.systems.s3.combat import events as e
from s3tui.systems.s3.combat.effect_text import (
    effect_text,
    gist,
    mark_text,
    owner_on,
    said,
    source_text,
    trait_gist,
)
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.word import Adjustments, Deed, Modifier
from s3tui.systems.s3.effects import DECLARED, Effect, Moment, Source
from s3tui.systems.s3.grammar import Person
from s3tui.systems.s3.throws import SUCCESSES


def effect_of(field: Field, used: e.Used, moment: Moment | None = None) -> Effect | None:
    """Returns the effect that the event tells of, looking only at `moment` if one is given.

    An event names only the effect's source and quotes its rule. A stored game may quote the rule
    in other words, and then the source's first effect that fits is taken.
    """
    fitting = [
        effect
        for effect in _effects_by_source(field).get((used.source, used.name), ())
        if effect.chosen == used.chosen and moment in (None, effect.when)
    ]
    quoted = [effect for effect in fitting if effect_text(effect) == used.rule]
    return next(iter(quoted or fitting), None)


@owned_cache()
def _effects_by_source(field: Field) -> dict[tuple[str, str], tuple[Effect, ...]]:
    """Returns the effects of everything in the fight, by the ID and the name of their source."""
    sources = [part for _, part in field.scenario.parts() if isinstance(part, Source)]
    return {(s.id, s.name): s.effects for s in (*sources, *field.powers.traits.values())}


def quoted_rule(field: Field, used: e.Used) -> str:
    """Returns the effect's name and its rule, worded for the side of the fighter who used it."""
    effect, owner = effect_of(field, used), owner_on(field.sheets[used.who].side)
    rule = effect_text(effect, owner=owner, names=field.rule_names) if effect else used.rule
    return f"{used.name}: {rule}"


def chosen_figures(field: Field, used: e.Used) -> list[str]:
    """Returns what a chosen effect adds to its throw, and then its cost in Breath."""
    effect = effect_of(field, used)
    figures = []
    if effect and _modifiers(effect):
        figures.append(gist(_modifiers(effect), effect.when, field.rule_names))
    return [*figures, f"{used.breath} Breath"] if used.breath else figures


def joins_attack(field: Field, used: e.Used, attack: e.Attacked) -> bool:
    """Whether the event tells of an automatic effect that was part of this attack or defence."""
    if used.chosen or used.who not in (attack.who, attack.target):
        return False
    return effect_of(field, used, _moment(used, attack)) is not None


def part_in_attack(field: Field, used: e.Used, attack: e.Attacked, after: Sequence[Event]) -> str:
    """Returns what an automatic effect changed in an attack, or "" if it came to nothing.

    `after` are the events that follow, in which the wound may be.
    """
    moment, name = _moment(used, attack), field.name(used.who)
    effect = effect_of(field, used, moment)
    assert effect
    attacking = moment == "attack"
    blow_may_land = attack.grade != "critical_failure"
    counter_may_land = attack.grade not in SUCCESSES
    deals, takes = (
        (blow_may_land, counter_may_land) if attacking else (counter_may_land, blow_may_land)
    )
    felt = [word for word in _modifiers(effect) if _counts(word, deals, takes)]
    wounds = (event for event in after if isinstance(event, e.Hurt) and event.who == used.who)
    wound = next((hurt for hurt in wounds if hurt.cause in ("blow", "counter")), None)
    if wound and wound.armor and len(felt) == 1 and felt[0].modify(Adjustments()).armor:
        return f"{name}'s armor is {wound.armor}, so the blow is {max(0, wound.damage)}"
    return said(felt, moment, Person(name, "they"), field.rule_names) if felt else ""


def unlogged_deeds(field: Field, used: e.Used) -> str:
    """Returns what the effect did that has no event of its own, such as flooding a zone."""
    effect = effect_of(field, used)
    if effect is None or effect.when in DECLARED:
        return ""
    words = [word for word in effect.do if isinstance(word, Deed) and word.silent]
    return said(words, effect.when, Person(field.name(used.who)), field.rule_names) if words else ""


def trait_summary(field: Field, event: e.Affected) -> str:
    """Returns what a trait just gained does: in brief, or in full if it is a wind-up to answer."""
    names = event.what, event.what.rstrip("0123456789").rstrip()  # its stacks may follow its name
    traits = [trait for trait in field.powers.traits.values() if trait.name in names]
    quoted = [trait for trait in traits if source_text(trait, names=field.rule_names) == event.rule]
    trait = next(iter(quoted or traits), None)
    if trait is None:
        return ""
    if brief := trait_gist(trait, field.rule_names):
        return f"({brief})"
    return _rules_for(field, trait, event.who)


def marked(field: Field, event: e.Marked, zone: str) -> Beat:
    """Returns the line for a mark that was laid on, spread to or cleared from the named zone."""
    trait = field.powers.traits[event.trait]
    if event.how == "cleared":
        return Beat(f"{trait.name} is gone from {zone}.")
    text = f"{trait.name} {'marks' if event.how == 'laid' else 'spreads to'} {zone}."
    rule = mark_text(trait, names=field.rule_names)
    return Beat(text, detail=(f"{trait.name}: {rule}",) if rule else ())


def _rules_for(field: Field, source: Source, who: int) -> str:
    """Returns the source's rules with the fighter's name in them."""
    enemy = owner_on(field.sheets[who].side).enemy
    return source_text(source, Person(field.name(who), enemy=enemy), names=field.rule_names)


def _moment(used: e.Used, attack: e.Attacked) -> Moment:
    """Returns the moment at which the effect's owner took part in the attack."""
    return "attack" if used.who == attack.who else "defend"


def _modifiers(effect: Effect) -> list[Modifier]:
    """Returns the effect's words that change a throw or the harm taken."""
    return [word for word in effect.do if isinstance(word, Modifier)]


def _counts(word: Modifier, deals: bool, takes: bool) -> bool:
    """Whether a modifier can matter, given whether its owner may deal a blow and take one."""
    terms = word.modify(Adjustments())
    if terms.bonus or terms.skill:
        return True
    return deals if terms.power or terms.pierce else takes
