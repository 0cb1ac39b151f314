"""The zones of a fight: what is in each, and where it leads."""

from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from s3tui.engine.text import counted
from s3tui.systems.s3.combat.effect_text import effect_text
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import FightState, GroundMark
from s3tui.systems.s3.combat.words.marking import Lay
from s3tui.systems.s3.effects import Effect
from s3tui.systems.s3.gear import Trick, Weapon
from s3tui.systems.s3.grammar import ANYONE, YOU, Person, Voice
from s3tui.systems.s3.names import NO_NAMES, Names
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.s3.description.fighters import Rule, rules_of
from s3tui.ui.s3.words import WARNING, link_restriction, with_rounds

FeatureKind = Literal[
    "threat", "mark", "exit", "edge", "hazard", "cover", "water", "hiding", "enclosed"
]
FIGHT_RULE = "Fight rule"
"""The heading of a rule that holds in every zone."""
MARK = "◇ "
_EXITS = {"both": "exit", "heroes": "heroes' exit", "foes": "foes' exit"}


class Feature(NamedTuple):
    """A property of a zone that the rules act on."""

    kind: FeatureKind
    text: str
    brief: str
    """The text without the names that a pack gave it."""
    amount: int | None = None
    """A hazard's damage, the strength of cover, or the rounds that a mark has left."""


class ShownMark(NamedTuple):
    """A trait that is laid on a zone."""

    rule: Rule
    rounds: int


class ShownZone(Zone, frozen=True, kw_only=True):
    """A zone as it is shown, with the marks that are on it now."""

    marks: tuple[ShownMark, ...] = ()
    names: Names = NO_NAMES
    """The fight's names, for the text of the zone's effects."""


class ZoneLink(NamedTuple):
    """A way from one zone to another."""

    destination: str
    """The other zone's name."""
    rise: int
    """How many stories the link climbs. A drop is negative."""
    restriction: str
    """Words to follow the destination if the way is closed or one-way, and otherwise empty."""


class ZoneDescription(NamedTuple):
    """All that a player can know of a zone at one moment."""

    zone: Zone
    features: list[Feature]
    links: list[ZoneLink]
    props: list[str]
    """The tricks and weapons that can be used there, each with its skill."""
    rules: list[Rule]


def features_of(zone: Zone) -> list[Feature]:
    """The zone's features, starting with those that can decide a fight."""
    features = []
    for rule, rounds in zone.marks if isinstance(zone, ShownZone) else ():
        label = (WARNING if rule.threat else MARK) + with_rounds(rule.name, rounds)
        features.append(Feature("threat" if rule.threat else "mark", label, label, rounds or None))
    if words := _EXITS.get(zone.exit):
        features.append(Feature("exit", words, words))
    if zone.edge:
        features.append(Feature("edge", f"edge: {zone.edge}", "edge"))
    if zone.hazard:
        name, damage = zone.hazard.name, zone.hazard.damage
        features.append(Feature("hazard", f"{name} {damage}", f"hazard {damage}", damage))
    if zone.cover:
        words = f"cover {zone.cover}"
        features.append(Feature("cover", words, words, zone.cover))
    flags: dict[FeatureKind, bool] = {
        "water": zone.water,
        "hiding": zone.distraction,
        "enclosed": zone.enclosed,
    }
    return features + [Feature(kind, kind, kind) for kind, present in flags.items() if present]


def _shared_effects(field: Field) -> list[Effect]:
    """Returns the effects that every zone of the fight has."""
    zones = field.scenario.zones
    effects = zones[0].effects if zones else ()
    return [effect for effect in effects if all(effect in zone.effects for zone in zones)]


def fight_rules(field: Field) -> list[Rule]:
    """Returns the rules that hold in every zone, and so are told once for the whole fight."""
    return [
        Rule(FIGHT_RULE, effect_text(effect, owner=ANYONE, names=field.rule_names))
        for effect in _shared_effects(field)
    ]


def shown_zones(field: Field, state: FightState) -> dict[str, ShownZone]:
    """Returns the zones by ID, with their marks but not the effects that `fight_rules` tells."""
    shared, zones = _shared_effects(field), {}
    for zone in field.zones(state).values():
        own = replace(zone, effects=tuple(each for each in zone.effects if each not in shared))
        marks = [_shown_mark(field, mark) for mark in state.marks_on(zone.id)]
        marks.sort(key=lambda mark: not mark.rule.threat)
        zones[zone.id] = ShownZone(**asdict(own), marks=tuple(marks), names=field.rule_names)
    return zones


def _shown_mark(field: Field, mark: GroundMark) -> ShownMark:
    """Returns a mark with its rules, which say whom it does not spare."""
    word = field.powers.words[mark.word]
    assert isinstance(word, Lay)
    affected = {None: "", "heroes": "foe", "foes": "hero"}[mark.spares]
    layer = mark.trait.other
    owner = YOU if layer is None else Person(field.name(layer))
    voice = Voice(owner, ownerless=layer is None, names=field.rule_names)
    text = word.rules(affected, voice) or word.lay.description
    return ShownMark(Rule(word.lay.name, text, word.lay.threat), mark.trait.rounds)


def describe_zones(field: Field, state: FightState) -> list[ZoneDescription]:
    """Every zone of the fight, as events have left it."""
    ground = field.ground(state)
    described = []
    for zone in shown_zones(field, state).values():
        links = [
            ZoneLink(ground.zones[to].name, rise, link_restriction(ground, zone.id, to))
            for to, rise in field.links[zone.id].items()
        ]
        usable: list[Trick | Weapon] = [*zone.tricks, *zone.weapons]
        props = [f"{prop.name} ({skill_name(prop.skill)})" for prop in usable]
        rules = [mark.rule for mark in zone.marks if mark.rule.text]
        rules += rules_of([zone, *zone.weapons], names=field.rule_names)
        described.append(ZoneDescription(zone, features_of(zone), links, props, rules))
    return described


def zone_facts(described: ZoneDescription) -> list[str]:
    """Returns a phrase for the zone's height, and one for each of its features."""
    height = described.zone.height
    facts = [f"{counted(height, 'story', 'stories')} up"] if height else []
    return [*facts, *map(feature_words, described.features)]


def feature_words(feature: Feature) -> str:
    """The feature for a listener, who lacks the map's colours and its key."""
    if feature.kind in ("threat", "mark"):
        name = feature.text.removeprefix(WARNING).removeprefix(MARK)
        return f"{'threatened by' if feature.kind == 'threat' else 'marked with'} {name}"
    if feature.kind == "hazard":
        return f"hazard: {feature.text}"
    return "somewhere to hide" if feature.kind == "hiding" else feature.text
