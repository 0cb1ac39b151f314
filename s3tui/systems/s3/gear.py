"""What a fighter carries and knows, as pack data."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from s3tui.engine.entries import Amount, Bonus, Entry, Fault, Pool
from s3tui.systems.s3.effects import Range, Source
from s3tui.systems.s3.skills import WEAPON_SKILLS, Skill, skill_name

Element = Literal["plain", "fire", "acid", "electric"]
GrappleKind = Literal["throw", "pin", "strangle"]
Use = Annotated[
    Literal["any", "attack", "defence", "movement", "social"],
    Meta(extra={"aliases": {"defense": "defence"}}),
]
Affliction = Literal["blind", "deaf", "stun"]


def is_lethal(element: Element, lethal: bool) -> bool:
    """Whether damage leaves a wound to treat. Electrical damage never does."""
    return lethal and element != "electric"


class Trick(Entry, frozen=True, kw_only=True, cache_hash=True):
    """The fiction that lets one more skill join a throw as a stunt."""

    skill: Skill
    """The skill that the trick adds to the throw."""
    use: Use = "any"
    """The throws that the trick can join."""
    injuries: tuple[Affliction, ...] = ()
    """What an attack with the trick may inflict in place of a heavy wound."""


class Poison(Entry, frozen=True, kw_only=True):
    effects: tuple[Literal["blind", "deaf", "stun", "burning", "breath"], ...]
    """`breath` costs 1 Breath each time it is listed."""


class Weapon(Source, frozen=True, kw_only=True):
    """A way to attack: a weapon, a boxing style, or the fiction for a non-weapon skill."""

    skill: Skill
    """Only `melee`, `hand_to_hand`, `sharpshooting` and `explosives` take the three bonuses."""
    range: Range = "close"
    """`close` reaches the same zone, `medium` the same area, and `long` anywhere in sight."""
    offense: Bonus = 0
    """Added to the attack."""
    defense: Bonus = 0
    """Added to a parry."""
    damage: Bonus = 0
    """Added to the blow or counter."""
    lethal: bool = True
    """Nonlethal wounds clear after the scene."""
    element: Element = "plain"
    """Fire and acid burn and pass through armor. Electricity costs Breath, and is never lethal."""
    unarmed: bool = False
    """A boxing style: it allows every grapple, and survives two injured arms."""
    flexible: bool = False
    """A chain or rope: it allows every grapple, and can drag a rider."""
    grapples: tuple[Literal["throw", "pin"], ...] = ()
    """The grapples that a rigid weapon allows."""
    injuries: tuple[Affliction, ...] = ()
    """What the weapon may inflict in place of a heavy wound, besides an injured limb."""
    poison: Poison | None = None
    """Acts a round after a wound, or at once if the skill is Toxicology."""
    tricks: tuple[Trick, ...] = ()
    """The tricks that the weapon offers for stunts."""
    cost: Amount = 1
    """The cost in Resources, for the hero builder."""

    def __post_init__(self) -> None:
        force_setattr(self, "lethal", is_lethal(self.element, self.lethal))

    @property
    def improvised(self) -> bool:
        """Whether the attack uses a skill that is not a weapon skill."""
        return self.skill not in WEAPON_SKILLS

    def allows(self, grapple: GrappleKind) -> bool:
        """Whether this kind of grapple can be made with the weapon."""
        return self.unarmed or self.flexible or grapple in self.grapples

    def faults(self) -> Iterator[Fault]:
        """Adds a fault for each `offense`, `defense` or `damage` on an improvised weapon."""
        yield from super().faults()
        for key in ("offense", "defense", "damage"):
            if self.improvised and getattr(self, key):
                skills = ", ".join(WEAPON_SKILLS)
                yield Fault((key,), f"`{self.skill}` takes no {key}; only these do: {skills}")


BARE_HANDS = Weapon(
    id="bare-hands", name="Bare hands", skill="hand_to_hand", lethal=False, unarmed=True, cost=0
)


class Armor(Source, frozen=True, kw_only=True):
    protection: Amount = 0
    """Taken off every blow and counter."""
    penalty: Amount = 0
    """Taken off Athletics, Acrobatics and Stealth rolls."""
    wards: tuple[Literal["fire", "acid"], ...] = ()
    """The elements that the armor's protection also counts against."""
    cost: Amount = 1
    """The cost in Resources, for the hero builder."""


class Perk(Source, frozen=True, kw_only=True):
    """What items and talents have in common."""

    bonus: dict[Skill, Bonus] = {}
    """Successes added to rolls of a skill. An item's skip dodges and non-weapon attacks."""
    damage: dict[Skill, Bonus] = {}
    """Added to the Damage of weapons of a skill."""
    protection: Amount = 0
    """Added to armor."""
    fortitude: Amount = 0
    """Added to the fighter's Fortitude."""
    breath: Amount = 0
    """Added to the fighter's Breath."""
    adrenaline: Amount = 0
    """The Adrenaline that the fighter starts each scene with."""
    safe_fall: Amount = 0
    """Stories of any fall that do no harm."""
    tricks: tuple[Trick, ...] = ()
    """The tricks that the fighter gains for stunts."""
    weapons: tuple[Weapon, ...] = ()
    """The attacks that the fighter gains."""


class Item(Perk, frozen=True, kw_only=True):
    distracts: bool = False
    """The bearer may try to hide, once a scene."""
    cost: Amount = 1
    """The cost in Resources, for the hero builder."""


class Talent(Perk, frozen=True, kw_only=True):
    hides: bool = False
    """The owner may try to hide without a distraction."""
    needs: dict[Skill, Pool] = {}
    """The least pool in each skill that lets a fighter use it."""

    def suits(self, skills: Mapping[Skill, int]) -> bool:
        """Whether these pools meet the talent's `needs`."""
        return all(skills.get(skill, 0) >= pool for skill, pool in self.needs.items())

    @property
    def prerequisites(self) -> str:
        """The talent's `needs` in words, such as "Melee 6 and Acrobatics 4"."""
        return " and ".join(f"{skill_name(skill)} {pool}" for skill, pool in self.needs.items())


class Mount(Entry, frozen=True, kw_only=True):
    """A horse or a vehicle."""

    skill: Literal["piloting", "animal_handling", "engineering"] = "piloting"
    """The skill that rides or drives it."""
    speed: Bonus = 0
    """Added to rolls of that skill."""
    tricks: tuple[Trick, ...] = ()
    """Stunts that it offers its rider."""
