"""Characters and their gear, as a pack describes them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from s3tui.engine.entries import MOST_FIGHTERS, Amount, Entry, Fault, Pool, Rounds
from s3tui.engine.teaching import TaughtScenario
from s3tui.systems.shock.body import Body

Style = Literal["unarmed", "melee", "ranged", "spell"]
Metres = Annotated[int, Meta(ge=1, le=100_000)]
Kilograms = Annotated[int, Meta(ge=0, le=10_000)]
SKILLS = ("melee", "ranged", "magic", "defence", "athletics", "riding")
CASUAL_CARRY = dict(enumerate((1, 1.5, 2.3, 3.5, 5.3, 8, 12, 17, 25, 37, 55), start=5))


class Weapon(Entry, frozen=True, kw_only=True):
    damage: Amount
    """The weapon's Damage Value."""
    style: Style = "melee"
    """Decides the Skill: `melee` for the first two, then `ranged` and `magic`."""
    harm: Literal["wounds", "knockout", "either"] = "wounds"
    """Whether it wounds, knocks out, or leaves the choice to its wielder."""
    penalty: Amount = 0
    """A Skill Penalty to hit."""
    blade: bool = False
    """The unarmed take −3 against it, in attack and in defence."""
    bleeder: bool = False
    """The first Wound that it would deal a victim is a bleeder instead."""

    @property
    def close(self) -> bool:
        """Whether the weapon is for close combat: unarmed or melee."""
        return self.style in ("unarmed", "melee")

    @property
    def skill(self) -> str:
        """The skill that attacks with the weapon: `melee`, `magic` or `ranged`."""
        if self.close:
            return "melee"
        return "magic" if self.style == "spell" else "ranged"


class Armor(Entry, frozen=True, kw_only=True):
    protection: Amount
    """Added to Endurance to make Toughness."""
    cumbersome: bool = False
    """Makes its wearer Encumbered."""


class Mount(Entry, frozen=True, kw_only=True):
    """A beast or a vehicle. It takes the Shock of its rider's Pushes."""

    speed: Metres
    """The metres that it covers in a round."""
    endurance: Pool
    """Shock above it Impairs the mount."""


class Character(Entry, frozen=True, kw_only=True):
    endurance: Pool = 10
    """Shock is measured against it. With armor, it is Toughness."""
    strength: Annotated[int, Meta(ge=5, le=15)] = 10
    """Sets Casual Carry and Max Carry."""
    melee: Amount = 0
    """The Skill to hit with hands and hand weapons."""
    ranged: Amount = 0
    """The Skill to hit with missiles."""
    magic: Amount = 0
    """The Skill to hit with spells."""
    defence: Amount = 0
    """The Skill that attacks must meet."""
    athletics: Amount = 0
    """The Skill to Push on foot. 0 is untrained."""
    riding: Amount = 0
    """The Skill to Push a mount or a vehicle. 0 is untrained."""
    speed: Metres = 50
    """The metres that the character covers in a round."""
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    mount: Mount | None = None
    """Used in races."""
    load: Kilograms = 0
    """Kilograms of baggage, which take a turn to drop."""

    @property
    def toughness(self) -> int:
        """The target of damage rolls against the character: Endurance plus armor."""
        return self.endurance + (self.armor.protection if self.armor else 0)

    @property
    def max_carry(self) -> float:
        """The most kilograms that the character can carry: twice their Casual Carry."""
        return 2 * CASUAL_CARRY[self.strength]

    @property
    def cumbered(self) -> bool:
        """Whether the character is Encumbered even without the load."""
        return bool(self.armor and self.armor.cumbersome)

    def body(self) -> Body:
        """Returns the character's unharmed body, Encumbered if their gear or load makes it so."""
        return Body(self.endurance, self.cumbered or self.load > CASUAL_CARRY[self.strength])

    def skill_with(self, weapon: Weapon) -> int:
        """Returns the character's level in the skill that this weapon uses."""
        skill: int = getattr(self, weapon.skill)
        return skill

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the load is more than the character's Max Carry."""
        if self.load > self.max_carry:
            most = f"{self.max_carry:g} kg"
            yield Fault(("load",), f"the Max Carry of Strength {self.strength} is {most}")


Party = Annotated[tuple[Character, ...], Meta(min_length=1)]


class Encounter(TaughtScenario, frozen=True, kw_only=True):
    heroes: Party
    foes: Party
    rounds: Rounds = 30
    """After this many rounds it is a draw."""

    @property
    def opposition(self) -> tuple[Character, ...]:
        """Everyone who opposes the heroes, which by default is the `foes`."""
        return self.foes

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the scenario has more characters than the limit."""
        yield from super().faults()
        count = len(self.heroes) + len(self.opposition)
        if count > MOST_FIGHTERS:
            yield Fault((), f"{count} characters; the limit is {MOST_FIGHTERS} in a scenario")
