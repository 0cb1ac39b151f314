"""What bends the rules of a run. Keepsakes, omens, ranks and grudges are all written this way."""

from collections.abc import Iterable, Iterator
from typing import Literal

from s3tui.engine.entries import Amount, Bonus, Fault, Pool, Side
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.effects import Effects, Trait, Word, walk_parts
from s3tui.systems.s3.gear import Item, Perk
from s3tui.systems.s3.mentions import GROUPS, PLACES
from s3tui.systems.s3.scenes.script import Condition, Relation

Kind = Literal["fight", "elite", "chase", "ride", "parley", "scene", "market", "rest", "boss"]


class Influence(Perk, frozen=True, kw_only=True):
    """A change to the rules of a run. What it has in common with an item goes to every hero."""

    only: tuple[Kind, ...] = ()
    """The kinds of stop at which it holds. By default, all."""
    foes: tuple[Trait, ...] = ()
    """Traits for every foe."""
    leader: tuple[Trait, ...] = ()
    """Traits for the first foe listed."""
    foe_skill: Bonus = 0
    """Added to each of the foes' pools in a fight. A chase has `lead` instead."""
    foe_fortitude: Bonus = 0
    """Added to each foe's Fortitude."""
    first: Side | None = None
    """Who starts a fight. An omen overrules a keepsake, and a keepsake overrules a rank."""
    cover: Bonus = 0
    """Added to every zone's cover."""
    water: bool = False
    """Every zone at ground level is flooded."""
    distraction: bool = False
    """Anyone on foot may try to hide, anywhere."""
    ground: Effects = ()
    """Effects for every zone."""
    events: tuple[Twist, ...] = ()
    """Added to every fight. They cannot name a zone or a fighter, or bring anyone in."""
    lead: Bonus = 0
    """Steps of Lead in the company's favour as a chase starts."""
    parley: Bonus = 0
    """Taken off the other party's throws in a parley."""
    spoils: Bonus = 0
    """Fortune for each encounter won."""
    forfeit: Bonus = 0
    """Fortune that each lost encounter costs."""
    prices: Bonus = 0
    """Added to every price at a market."""
    choices: Bonus = 0
    """Added to the three rewards on offer."""
    second_wind: Bonus = 0
    """Breath that each hero regains after each stop."""
    mending: Bonus = 0
    """Wounds that close after each encounter won, those of the worst hurt first."""
    recasts: Bonus = 0
    """Times in each act that an omen may be cast again."""

    def perk(self) -> Item:
        """The part of the influence that every hero gets, as an item."""
        return Item(cost=0, **{key: getattr(self, key) for key in Perk.__struct_fields__})

    @property
    def arms_heroes(self) -> bool:
        """Whether the influence's `perk` gives the heroes anything."""
        return self.perk() != Item(id=self.id, name=self.name, description=self.description, cost=0)

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for whatever would not suit every fight, such as a named zone."""
        yield from super().faults()
        anywhere = "it must suit every fight"
        for index, effect in enumerate(self.ground):
            if effect.chosen:
                yield Fault(("ground", index), f"this cannot be a chosen effect: {anywhere}")
        for index, twist in enumerate(self.events):
            if twist.zone or twist.at or twist.foes or twist.allies:
                yield Fault(("events", index), f"this cannot have a zone or newcomers: {anywhere}")
        names = {twist.who for twist in self.events}
        for part in walk_parts([self, *self.foes, *self.leader, *self.words()]):
            if isinstance(part, Word):
                names |= {*part.fighters(), *part.zones()}
        for name in sorted(names.difference(GROUPS, PLACES)):
            yield Fault((), f"this cannot name `{name}`: {anywhere}")
        if (self.fortitude or self.breath) and (self.only or not isinstance(self, Keepsake)):
            yield Fault((), "only a keepsake that holds everywhere can add `fortitude` or `breath`")

    def words(self) -> Iterator[Word]:
        """The words of the influence's events and ground effects."""
        yield from (word for twist in self.events for word in twist.do)
        yield from (word for effect in self.ground for word in (*effect.do, *effect.then))


class Keepsake(Influence, frozen=True, kw_only=True):
    """An influence that the company carries. Scenes can give, take and ask about it as an item."""

    price: Amount = 5
    """In Fortune. One with no price is never a reward or for sale: only a scene can give it."""


class Consequence(Influence, frozen=True, kw_only=True):
    """An influence that holds while the story so far allows it."""

    when: tuple[Condition, ...] = ()
    """All of these must be true."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""
    ties: dict[Relation, Pool] = {}
    """At least this many people must be in each relation, such as `{ dead = 2 }`."""
    alarm: Amount = 0
    """The alarm must be at least this."""
    alike: Amount = 0
    """At least this many heroes must fight best with the same skill."""
    armored: Amount = 0
    """The heroes' armor must average at least this."""


def total(influences: Iterable[Influence], key: str) -> int:
    """The sum of one numeric field over the influences."""
    return sum(getattr(influence, key) for influence in influences)


def first_strike(influences: Iterable[Influence]) -> Influence | None:
    """The influence that decides who starts a fight: the last of those that say."""
    deciding = [influence for influence in influences if influence.first]
    return deciding[-1] if deciding else None
