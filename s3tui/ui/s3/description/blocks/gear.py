"""The stat blocks of gear, talents and traits, and the rows of their rules."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from s3tui.engine.blocks import Row, Section, StatBlock, facts, filled, prose_of
from s3tui.engine.text import single_spaced
from s3tui.packs.words import noun
from s3tui.systems.s3.combat.effect_text import source_text
from s3tui.systems.s3.combat.naming import names_within
from s3tui.systems.s3.combat.words.marking import Lay
from s3tui.systems.s3.combat.words.people import Summon
from s3tui.systems.s3.combat.words.traits import Gain
from s3tui.systems.s3.effects import Source, Trait, Word
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Armor, Item, Mount, Talent, Weapon
from s3tui.systems.s3.gear_text import effects, mount_text, trick_in_brief
from s3tui.systems.s3.grammar import YOU, Person
from s3tui.systems.s3.names import Names

NO_EFFECT = "It has no effect of its own."


class Mentions(NamedTuple):
    """What the effects of some sources bring into a fight."""

    own: dict[str, Trait]
    """The traits that the owner can gain, such as phases and wind-ups, by ID."""
    given: dict[str, Trait]
    """The traits that the owner can give to others, by ID."""
    summoned: dict[str, Fighter]

    @property
    def traits(self) -> set[str]:
        """The IDs of all the traits."""
        return {*self.own, *self.given}


def mentions_of(sources: Iterable[Source]) -> Mentions:
    """Finds the traits and fighters that the sources bring in, and those that they do in turn."""
    found = Mentions({}, {}, {})

    def visit(part: Word | Source, owned: bool) -> None:
        if isinstance(part, Source):
            for effect in part.effects:
                for word in (*effect.do, *effect.then):
                    visit(word, owned)
        elif isinstance(part, Summon):
            found.summoned.setdefault(part.summon.id, part.summon)
        elif isinstance(part, Gain):
            kept = owned and part.whom == "self"
            if part.gain.id not in found.traits:
                (found.own if kept else found.given)[part.gain.id] = part.gain
                visit(part.gain, kept)
        elif not isinstance(part, Lay):  # a mark's rules are told where it is laid
            for nested in part.parts():
                visit(nested, owned)

    for source in sources:
        visit(source, True)
    return found


def rules_text(
    source: Source,
    owner: Person | None = None,
    explained: Collection[str] = (),
    names: Names | None = None,
) -> str:
    """Returns all that a source does. The traits in `explained` are named without their rules."""
    if isinstance(source, Weapon | Armor | Item | Talent):
        return effects(source, owner or YOU, explained, names)
    return source_text(source, owner, explained=explained, names=names)


def rule_row(
    source: Source,
    owner: Person | None,
    explained: Collection[str] = (),
    names: Names | None = None,
) -> Row:
    """Returns a source's name and rules. One that has no rules gives its description."""
    text = rules_text(source, owner, explained, names)
    note = "" if text else single_spaced(source.description)
    return Row(source.name, text, note, warning=isinstance(source, Trait) and source.threat)


def mention_sections(
    mentions: Mentions, owner: Person | None, names: Names, shown: Collection[str] = ()
) -> Iterator[Section]:
    """Yields the sections for the traits that can be gained and given, except those `shown`."""
    explained = mentions.traits
    for title, traits, bearer in (
        ("Can gain", mentions.own, owner),
        ("Can give", mentions.given, None),
    ):
        unseen = [trait for trait in traits.values() if trait.id not in shown]
        yield Section(title, tuple(rule_row(trait, bearer, explained, names) for trait in unseen))


def source_block(source: Source) -> StatBlock:
    """Returns the block of a weapon, armor, item, talent, trait or zone."""
    mentions = mentions_of([source])
    is_trait = isinstance(source, Trait)
    cost = getattr(source, "cost", 0)
    rows = facts(
        {
            "Rules": rules_text(source, None, mentions.traits) or NO_EFFECT,
            "Needs": source.prerequisites if isinstance(source, Talent) else "",
            "Cost": f"{cost} of a hero's Resources" if cost else "",
        }
    )
    return StatBlock(
        title=source.name,
        kind="wind-up" if isinstance(source, Trait) and source.threat else noun(type(source)),
        prose=prose_of(source),
        rows=rows,
        sections=filled(
            *mention_sections(mentions, None if is_trait else YOU, names_within([source]))
        ),
    )


def mount_block(mount: Mount) -> StatBlock:
    """Returns the block of a mount."""
    tricks = ", ".join(map(trick_in_brief, mount.tricks))
    rows = facts({"Rules": mount_text(mount), "Tricks": tricks})
    return StatBlock(mount.name, "mount", prose_of(mount), rows)
