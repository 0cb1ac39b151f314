"""Fighters as packs describe them, and the sheet worked out from that."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from s3tui.engine.caches import Caches
from s3tui.engine.entries import MOST_FIGHTERS, MOST_POOL, Amount, Entry, Fault, Pool, Side, Spec
from s3tui.systems.s3.effects import Source, Trait
from s3tui.systems.s3.gear import (
    BARE_HANDS,
    Armor,
    Element,
    Item,
    Mount,
    Perk,
    Talent,
    Trick,
    Weapon,
)
from s3tui.systems.s3.mentions import ZoneId
from s3tui.systems.s3.skills import HAMPERED_SKILLS, UNTRAINED_POOL, Skill
from s3tui.systems.s3.temperament import Temperament

E = TypeVar("E", bound=Entry)


class Fighter(Entry, frozen=True, kw_only=True):
    fortitude: Pool
    """Damage is measured against it, and wounds lower it."""
    breath: Amount = 0
    """Spent on stunts."""
    fortune: Amount = 0
    """Spent on bribes and prices."""
    skills: dict[Skill, Pool] = {}
    """The pool of each skill. One that is not listed is not offered."""
    weapons: tuple[Weapon, ...] = ()
    """Each needs its skill. Bare hands have no bonuses, and come with `hand_to_hand`."""
    armor: Armor | None = None
    items: tuple[Item, ...] = ()
    talents: tuple[Talent, ...] = ()
    tricks: tuple[Trick, ...] = ()
    """The fighter's own tricks, besides those of gear and ground."""
    traits: tuple[Trait, ...] = ()
    """The traits that the fighter starts a fight with."""
    temperament: Temperament | None = None
    """How the default opponent plays this fighter."""
    hero: bool = False
    """Offered to the player as a ready hero."""
    boss: bool = False
    """Has a fight built around them, so generated fights never draw them."""
    thing: bool = False
    """An object, to be a ward or a bystander. It never counters or gains Adrenaline, and cannot
    be injured, stunned, poisoned, held or thrown."""
    outside_budgets: bool = False
    """Came from a paper sheet. Games with this fighter open no rank or deed, and set no score."""

    def doubts(self) -> Iterator[Fault]:
        """Yields a warning for each weapon, trick or talent that the skills cannot use."""
        owned: dict[str, Sequence[Weapon | Trick]] = {
            "weapons": self.weapons,
            "tricks": self.tricks,
        }
        for key, pieces in owned.items():
            for index, piece in enumerate(pieces):
                if piece.skill not in self.skills:
                    fix = f"add `{piece.skill}` to the fighter's `skills`, or remove this"
                    yield Fault((key, index), f"`{piece.id}` can never be used; {fix}")
        for index, talent in enumerate(self.talents):
            if not talent.suits(self.skills):
                needs = " and ".join(f"`{skill} = {pool}`" for skill, pool in talent.needs.items())
                yield Fault(("talents", index), f"`{talent.id}` does nothing without {needs}")

    @property
    def usable_talents(self) -> tuple[Talent, ...]:
        """The talents whose needs are met.

        The others are ignored, not refused, so that every stored fighter still loads.
        """
        return tuple(talent for talent in self.talents if talent.suits(self.skills))


class Role(Spec, frozen=True, kw_only=True):
    """A fighter's part in a scenario."""

    shorthand: ClassVar[str] = "fighter"

    fighter: Fighter
    name: str = ""
    """A name in place of the fighter's own."""
    count: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)] = 1
    """How many copies of the fighter take part."""
    zone: ZoneId = ""
    """Where they start. By default, heroes in the first zone and foes in the last."""
    mount: Mount | None = None
    """What they ride in a mounted fight or a chase."""
    place: Annotated[int, Meta(ge=0, le=4)] = 0
    """How far up the road they start a mounted fight."""
    temperament: Temperament | None = None
    """A temperament in place of the fighter's own."""
    ward: bool = False
    """The one to protect or escort. A ward defends, but takes no turns."""
    wanted: bool = False
    """The one to capture."""
    mercy: bool = False
    """If this foe is beaten, the player chooses whether they live."""
    hidden: bool = False
    """Starts a fight hidden."""
    wounded: Amount = 0
    """Starts a fight with this much Fortitude lost."""
    traits: tuple[Trait, ...] = ()
    """Traits added to the fighter's own."""


class Sheet:
    """One member of a cast, with gear and talents added up."""

    def __init__(self, role: Role, side: Side, name: str) -> None:
        fighter = role.fighter
        talents = fighter.usable_talents
        perks: tuple[Perk, ...] = (*fighter.items, *talents)
        armor = fighter.armor or Armor(name="")
        self.role = role
        self.caches = Caches()
        self.fighter = fighter
        self.side: Side = side
        self.name = name
        self.temperament = role.temperament or fighter.temperament
        self.skills: dict[str, int] = {**fighter.skills}  # type: ignore[dict-item]
        self.fortitude = fighter.fortitude + sum(perk.fortitude for perk in perks)
        self.breath = fighter.breath + sum(perk.breath for perk in perks)
        self.adrenaline = sum(perk.adrenaline for perk in perks)
        self.safe_fall = sum(perk.safe_fall for perk in perks)
        self.hides = any(talent.hides for talent in talents)
        self.distracts = any(item.distracts for item in fighter.items)
        self.bonus: Counter[str] = Counter()
        self.knack: Counter[str] = Counter()
        """The part of `bonus` that owes nothing to gear."""
        for talent in talents:
            self.knack.update(talent.bonus)
        damage: Counter[str] = Counter()
        for perk in perks:
            self.bonus.update(perk.bonus)
            damage.update(perk.damage)
        self.penalty: dict[str, int] = dict.fromkeys(HAMPERED_SKILLS, armor.penalty)
        self._protection = armor.protection + sum(perk.protection for perk in perks)
        self._wards = armor.wards
        carried = [*fighter.weapons, *(weapon for perk in perks for weapon in perk.weapons)]
        if "hand_to_hand" in self.skills and not any(weapon.unarmed for weapon in carried):
            carried.append(BARE_HANDS)
        self.weapons = tuple(
            weapon
            if weapon.improvised
            else replace(weapon, damage=weapon.damage + damage[weapon.skill])
            for weapon in unique(carried)
            if weapon.skill in self.skills
        )
        given = {weapon.id for talent in talents for weapon in talent.weapons}
        self.handless = tuple(
            w for w in self.weapons if w.unarmed or (w.improvised and w.id in given)
        )
        """The attacks that two injured arms leave."""
        sources: tuple[Fighter | Perk | Weapon, ...] = (fighter, *perks, *self.weapons)
        self.tricks = unique(trick for source in sources for trick in source.tricks)

    def pool(self, skill: str) -> int:
        """Returns the fighter's pool in a skill, or the untrained pool if they lack it."""
        return self.skills.get(skill, UNTRAINED_POOL)

    @property
    def best_skill(self) -> str:
        """The weapon skill with the largest pool, or empty for a fighter with no weapon."""
        return max((weapon.skill for weapon in self.weapons), key=self.pool, default="")

    def shift(self, skill: str, geared: bool = True) -> int:
        """What talents, gear and armor add to a roll. Without `geared`, items add nothing."""
        return (self.bonus if geared else self.knack).get(skill, 0) - self.penalty.get(skill, 0)

    def protection(self, element: Element = "plain") -> int:
        """The armor that counts against damage of this element."""
        return 0 if element in ("fire", "acid") and element not in self._wards else self._protection


def sources_of(role: Role) -> list[Source]:
    """All that a fighter brings that can have effects."""
    fighter = role.fighter
    perks: tuple[Perk, ...] = (*fighter.usable_talents, *fighter.items)
    weapons = [*fighter.weapons, *(weapon for perk in perks for weapon in perk.weapons)]
    return [*perks, *weapons, *filter(None, [fighter.armor]), *fighter.traits, *role.traits]


def adjust_fighter(fighter: Fighter, skill: int = 0, fortitude: int = 0) -> Fighter:
    """The fighter with `skill` added to every pool, and `fortitude` to Fortitude."""
    skills = {name: _shift_pool(pool, skill) for name, pool in fighter.skills.items()}
    return replace(fighter, fortitude=_shift_pool(fighter.fortitude, fortitude), skills=skills)


def _shift_pool(pool: int, by: int) -> int:
    """A pool with `by` added, kept within the limits. A positive pool stays at least 1."""
    return max(min(pool, 1), min(MOST_POOL, pool + by))


def unique(entries: Iterable[E]) -> tuple[E, ...]:
    """The entries with one for each ID. Of those that share an ID, the last is kept."""
    return tuple({entry.id: entry for entry in entries}.values())


def muster(roles: Iterable[tuple[Role, Side]]) -> tuple[Sheet, ...]:
    """A sheet for everyone in the roles. Those who would share a name are numbered."""
    members = [
        (role, side, role.name or role.fighter.name)
        for role, side in roles
        for _ in range(role.count)
    ]
    shared = Counter(name for _, _, name in members)
    seen: Counter[str] = Counter()
    sheets = []
    for role, side, name in members:
        seen[name] += 1
        sheets.append(Sheet(role, side, f"{name} {seen[name]}" if shared[name] > 1 else name))
    return tuple(sheets)


def recast(roles: Sequence[Role], fighters: Sequence[Fighter]) -> tuple[Role, ...]:
    """The roles with other fighters in them. Wards keep their parts."""
    places = [role for role in roles if not role.ward for _ in range(role.count)]
    return (
        *(
            replace(places[min(index, len(places) - 1)], fighter=fighter, name="", count=1)
            for index, fighter in enumerate(fighters)
        ),
        *(role for role in roles if role.ward),
    )
