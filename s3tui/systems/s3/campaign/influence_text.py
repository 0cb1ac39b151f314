"""What an influence or a reward does, in words made from its data."""

from collections.abc import Iterator, Sequence

from s3tui.engine.text import counted
from s3tui.systems.s3.campaign.growth import Improvement, main_effect
from s3tui.systems.s3.campaign.influences import Influence, Kind, first_strike
from s3tui.systems.s3.campaign.spec import Reward
from s3tui.systems.s3.combat.effect_text import effect_text, event_said, said, source_text
from s3tui.systems.s3.combat.powers import required_keys
from s3tui.systems.s3.combat.requirements import KEYS
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.effects import Effect
from s3tui.systems.s3.gear import Talent
from s3tui.systems.s3.gear_text import effects, properties
from s3tui.systems.s3.grammar import ANYONE, YOU, Person, join_phrases, sentence
from s3tui.systems.s3.names import NO_NAMES

KIND_NAMES: dict[Kind, str] = {
    "fight": "Fight",
    "elite": "Named foe",
    "chase": "Chase",
    "ride": "Ride",
    "parley": "Parley",
    "scene": "Scene",
    "market": "Market",
    "rest": "Rest",
    "boss": "Boss",
}
_ANY_FOE = Person("any foe", "it", "hero")
_LEADER = Person("the foes' leader", "it", "hero")
_FIGURES = {
    "cover": "every zone has {:+} cover",
    "parley": "you have {:+} in parleys",
}
_COUNTS = {
    "spoils": ("each win pays {n} more Fortune", "each win pays {n} less Fortune"),
    "prices": ("market wares cost {n} more", "market wares cost {n} less"),
    "second_wind": (
        "you regain {n} Breath after each stop",
        "you regain {n} less Breath after each stop",
    ),
    "lead": ("chases start {n} Lead in your favour", "chases start {n} Lead against you"),
    "forfeit": ("a loss costs {n} Fortune", "a loss costs {n} less Fortune"),
    "choices": (
        "you have {n} more reward{s} to pick from",
        "you have {n} reward{s} fewer to pick from",
    ),
    "mending": ("a win closes {n} wound{s}", "a win closes {n} wound{s} fewer"),
    "recasts": (
        "you may recast {n} more omen{s} each act",
        "you may recast {n} omen{s} fewer each act",
    ),
}
"""Figures that read badly with a sign: the words for more, and for less."""


def describe_piece(piece: Reward | Influence, among: Sequence[Influence] = ()) -> str:
    """What the piece does, as sentences. `among` lists the influences that may overrule it."""
    if not isinstance(piece, Influence):
        return effects(piece)
    rules = [*_fighters_rules(piece), *map(sentence, _clauses(piece, among))]
    if rules and piece.only:
        where = " or ".join(KIND_NAMES[kind].lower() for kind in piece.only)
        if len(rules) == 1 and not any(mark in rules[0] for mark in (". ", ", ")):
            return f"At a {where}, {rules[0][0].lower()}{rules[0][1:]}"
        rules.append(f"This holds only at a {where}.")
    return " ".join(rules)


def describe_improvement(improvement: Improvement, talent: Talent | None = None) -> str:
    """What an improvement changes, as sentences. They are worded for `talent`, if it is given."""
    main = main_effect(talent or improvement.of[0])
    rules = []
    if main and improvement.breath:
        cost = max(0, main.breath + improvement.breath)
        rules.append(f"it costs {cost or 'no'} Breath")
    if main and main.uses and improvement.uses:
        rules.append(f"it has {counted(max(1, main.uses + improvement.uses), 'use')} a {main.per}")
    if main and (lifted := _lifted(main, improvement.lifts)):
        rules.append(f"it no longer asks for {join_phrases(lifted)}")
    if main and improvement.do:
        rules.append(f"with it, {said(improvement.do, main.when, YOU)}")
    if main and improvement.then:
        if main.when == "attack":
            rules.append(f"if it hits, {said(improvement.then, 'hit', YOU)}")
        else:
            rules.append(f"if the attack misses, {said(improvement.then, 'missed', YOU)}")
    return " ".join(filter(None, [*map(sentence, rules), source_text(improvement)]))


def _lifted(effect: Effect, keys: Sequence[str]) -> list[str]:
    """Words the requirements of an effect that have these keys, such as "4+ coins"."""
    phrases = []
    for need, whose in ((effect.own, "you"), (effect.against, "the other")):
        for key, value in required_keys(need):
            if key in keys and key.endswith("_coins"):
                phrases.append(need.coins if whose == "you" else f"the other to throw {need.coins}")
            elif key in keys:
                predicate, manner = KEYS[key].phrases(value, NO_NAMES)
                phrases.append(f"{whose} to {predicate}" if predicate else f"an attack {manner}")
    return list(dict.fromkeys(phrases))


def _fighters_rules(influence: Influence) -> Iterator[str]:
    """Yields the sentences for what the influence gives the heroes, the foes and the ground."""
    perk = influence.perk()
    if figures := properties(perk):
        yield f"Each hero has {figures}." if figures[0] in "+-" else f"Each hero: {figures}."
    if perk.effects:
        yield source_text(perk)
    for bearer, traits in ((_ANY_FOE, influence.foes), (_LEADER, influence.leader)):
        for trait in traits:
            yield source_text(trait, bearer) or sentence(f"{bearer.noun} has {trait.name}")
    yield from (effect_text(effect, owner=ANYONE) for effect in influence.ground)


def _clauses(influence: Influence, among: Sequence[Influence]) -> Iterator[str]:
    """A clause for each other change that the influence makes."""
    if influence.first:
        yield _first_strike_text(influence, among)
    if influence.water:
        yield "low ground is flooded, so nobody catches fire there"
    if influence.distraction:
        yield "anyone on foot may hide, anywhere"
    for twist in influence.events:
        if deeds := event_said(twist.do):
            yield f"{_moment(twist)}, {deeds}"
    figures = {"to every skill": influence.foe_skill, "Fortitude": influence.foe_fortitude}
    if changes := [f"{amount:+} {what}" for what, amount in figures.items() if amount]:
        yield f"foes have {' and '.join(changes)}"
    for key, words in _FIGURES.items():
        if amount := getattr(influence, key):
            yield words.format(amount)
    for key, (more, less) in _COUNTS.items():
        if amount := getattr(influence, key):
            template = more if amount > 0 else less
            yield template.format(n=abs(amount), s="s" if abs(amount) > 1 else "")


def _first_strike_text(influence: Influence, among: Sequence[Influence]) -> str:
    """Says who strikes first under the influence, and where others overrule it."""
    kinds = influence.only or tuple(KIND_NAMES)
    overruled: dict[Kind, str] = {}
    for kind in kinds:
        deciding = first_strike(one for one in among if not one.only or kind in one.only)
        if deciding and deciding.first != influence.first:
            overruled[kind] = deciding.name
    claim = "you strike first" if influence.first == "heroes" else "the foes strike first"
    if not overruled:
        return claim
    names = " and ".join(dict.fromkeys(overruled.values()))
    if len(overruled) == len(kinds):
        return f"its first strike is overruled by {names}"
    where = " or ".join(KIND_NAMES[kind].lower() for kind in overruled)
    return f"{claim}, except at a {where} ({names})"


def _moment(twist: Twist) -> str:
    """When an event happens, in words."""
    if twist.when == "round":
        repeats = f" and every {counted(twist.every, 'round')} after" if twist.every else ""
        return f"in round {twist.round}{repeats}"
    what = {"falls": "down", "alone": "left alone"}.get(twist.when, twist.when)
    return f"once {twist.count} of the {twist.who} {'is' if twist.count == 1 else 'are'} {what}"
