"""Words that change a throw, or the harm that their owner takes."""

from typing import Literal

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL, Amount, Bonus, Pool
from s3tui.systems.s3.combat.word import Adjustments, Each, Modifier, word
from s3tui.systems.s3.effects import DECLARED, OUTSIDE, Moment
from s3tui.systems.s3.grammar import Clause, Voice, join_phrases
from s3tui.systems.s3.skills import Skill, skill_name

_ANY: tuple[Moment, ...] = ("attack", "defend", "always")
_ILLS = {
    "electric": "electricity",
    "stun": "stuns",
    "blind": "blinding",
    "deaf": "deafening",
    "arm": "arm injuries",
    "leg": "leg injuries",
    "throw": "throws",
    "pin": "pins",
    "strangle": "strangling",
    "disarm": "disarming",
    "edge": "being thrown over an edge",
    "convert": "changing sides",
}


@word
class AddBonus(Modifier, frozen=True, kw_only=True):
    """Adds to the total of a throw, as Offense or Defense does."""

    moments = _ANY
    outside = OUTSIDE
    bonus: Bonus
    """The amount added, which may be negative."""
    each: Each = None
    """What the amount is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "your attacks have +2 to hit"."""
        throw = {"attack": "hit", "defend": "defend"}.get(voice.when, "hit and defend")
        if voice.when in OUTSIDE:
            throw = "the roll"
        return Clause(voice.attack or voice.owner, f"have {self.bonus:+} to {throw}")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with `bonus` added to the throw's total."""
        return replace(terms, bonus=terms.bonus + self.bonus)


@word
class AddPower(Modifier, frozen=True, kw_only=True):
    """Adds to the blow or the counter, as Damage does."""

    moments = _ANY
    per_head = True
    power: Bonus
    """The amount added, which may be negative."""
    each: Each = None
    """What the amount is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "your attacks have +2 Damage"."""
        counter = " on the counter" if voice.when == "defend" else ""
        return Clause(voice.attack or voice.owner, f"have {self.power:+} Damage{counter}")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with `power` added to the damage."""
        return replace(terms, power=terms.power + self.power)


@word
class Pierce(Modifier, frozen=True, kw_only=True):
    """The blow or the counter ignores some armor."""

    moments = _ANY
    pierce: Pool
    """How much armor is ignored. 10 or more reads as all of it."""
    each: Each = None
    """What the amount is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "your attacks ignore 2 armor"."""
        armor = "armor" if self.pierce >= 10 else f"{self.pierce} armor"
        counter = " on the counter" if voice.when == "defend" else ""
        return Clause(voice.attack or voice.owner, f"ignore {armor}{counter}")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with `pierce` more armor ignored, or all for 10 or more."""
        return replace(
            terms, pierce=terms.pierce + (MOST_POOL if self.pierce >= 10 else self.pierce)
        )


@word
class AddArmor(Modifier, frozen=True, kw_only=True):
    """Adds to its owner's armor, even against fire and acid."""

    moments = _ANY
    armor: Bonus
    """The amount added. It may be negative, though armor never falls below 0."""
    each: Each = None
    """What the amount is multiplied by."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you have +2 armor"."""
        return Clause(voice.owner, f"have {self.armor:+} armor")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with `armor` added to the owner's armor."""
        return replace(terms, armor=terms.armor + self.armor)


@word
class Brace(Modifier, frozen=True, kw_only=True):
    """Counts the Damage of the weapon that parries as armor."""

    moments = ("defend",)
    brace: Pool
    """How many times the weapon's Damage is counted."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you add the parrying weapon's Damage to your armor"."""
        times = {1: "", 2: "twice "}.get(self.brace, f"{self.brace} times ")
        owner = voice.owner
        return Clause(owner, f"add {times}the parrying weapon's Damage to {owner.their} armor")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with the parrying weapon counted `brace` more times."""
        return replace(terms, brace=terms.brace + self.brace)


@word
class Cap(Modifier, frozen=True, kw_only=True):
    """Limits the damage that its owner takes at once. Falls and burns are not limited."""

    moments = _ANY
    cap: Amount
    """The most damage taken, after armor."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you take at most 3 damage from a blow"."""
        most = f"at most {self.cap}" if self.cap else "no"
        blow = {"attack": "the counter", "defend": "the blow"}.get(voice.when, "a blow")
        return Clause(voice.owner, f"take {most} damage from {blow}")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with the limit on damage lowered to `cap`, if it is higher."""
        return replace(terms, cap=min(terms.cap, self.cap))


@word
class Immune(Modifier, frozen=True, kw_only=True):
    """The effect's owner cannot suffer these. An element then does no damage either."""

    moments = ("always",)
    immune: tuple[
        Literal[
            "fire",
            "acid",
            "electric",
            "poison",
            "stun",
            "blind",
            "deaf",
            "arm",
            "leg",
            "throw",
            "pin",
            "strangle",
            "disarm",
            "edge",
            "convert",
        ],
        ...,
    ]
    """`throw` covers shoves, edges and dismounting. `edge` covers edges alone."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you are immune to fire and stuns"."""
        ills = join_phrases([_ILLS.get(what, what) for what in self.immune])
        return Clause(voice.owner, f"be immune to {ills or 'nothing'}")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with this word's immunities added."""
        return replace(terms, immune=terms.immune.union(self.immune))


@word
class Substitute(Modifier, frozen=True, kw_only=True):
    """Throws another skill, with the same weapon."""

    moments = DECLARED
    chosen_only = True
    skill: Skill
    """The skill thrown in place of the weapon's or the defence's own."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "you throw Athletics instead"."""
        return Clause(voice.owner, f"throw {skill_name(self.skill)} instead")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with `skill` as the skill to throw."""
        return replace(terms, skill=self.skill)


@word
class Sleep(Modifier, frozen=True, kw_only=True):
    """The effect's owner takes no turns and blocks nobody. They still defend."""

    moments = ("always",)
    sleep: bool
    """Always `true`. Put it in a trait that the sleeper loses on waking."""

    def says(self, voice: Voice) -> Clause:
        """Returns a clause such as "this foe is asleep"."""
        return Clause(voice.owner, "be asleep" if self.sleep else "be awake")

    def modify(self, terms: Adjustments) -> Adjustments:
        """Returns the adjustments with the owner asleep."""
        return replace(terms, asleep=terms.asleep or self.sleep)
