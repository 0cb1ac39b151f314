"""A character in play: energy and body, what wears them down, and what has been learnt."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from s3tui.systems.water_margin.characters import BASIC, Character, family

Severity = Literal["light", "bad", "serious", "fatal"]


class Illness(NamedTuple):
    """Disease damage, by the severity of the days that dealt it."""

    light: int = 0
    bad: int = 0
    serious: int = 0

    @property
    def drain(self) -> int:
        """The energy that the disease damage takes away."""
        return min(1, self.light) + self.bad + 2 * self.serious


def severity(damage: int, body: int) -> Severity:
    """How grave one day's disease damage is."""
    if damage >= body:
        return "fatal"
    if damage <= (2 * body + 5) // 10:
        return "light"
    return "bad" if damage <= body // 2 else "serious"


def healing_cost(kind: str, points: int) -> int:
    """The degree that heals so many points of one severity in one day."""
    if kind == "light":
        return points
    return points * (points + 1) // (2 if kind == "bad" else 1)


def bonus_cost(skill: str, bonus: int) -> int:
    """The experience that raises a skill to this bonus from the one below."""
    return bonus * (3 if skill in BASIC else 1)


class Vitals(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    motivation: int = 0
    bad_joss: int = 0
    fatigue: int = 0
    shock: int = 0
    wounds: int = 0
    poisoned_energy: int = 0
    poisoned_body: int = 0
    illness: Illness = Illness()
    calm: int = 0
    """Energy lent by meditation."""
    sprinted: int = 0
    """Seconds of sprinting that have not yet cost any fatigue."""
    cups: int = 0
    sobriety: int = 0
    inspiration: int = 0
    learnt: tuple[tuple[str, int, int], ...] = ()
    """Each skill studied, with the bonus that it has reached and the experience left over."""

    @property
    def poison(self) -> int:
        """The total poison damage, to energy and body together."""
        return self.poisoned_energy + self.poisoned_body

    @property
    def tipsiness(self) -> int:
        """The penalty to rolls for the wine drunk."""
        return 0 if self.inspiration else max(0, self.cups // 2 - self.sobriety)

    def after_roll(self, snake_eyes: bool) -> "Vitals":
        """The vitals after a roll: snake-eyes add 1 fatigue."""
        return replace(self, fatigue=self.fatigue + 1) if snake_eyes else self


class CharacterState(Struct, frozen=True):
    """A character's sheet together with their present state."""

    character: Character
    vitals: Vitals = Vitals()

    @classmethod
    def fresh(cls, character: Character) -> "CharacterState":
        """Returns the character unharmed, with the motivation and bad joss on their sheet."""
        return cls(character, Vitals(character.motivation, character.bad_joss))

    def skill(self, name: str) -> int:
        """Returns the bonus in a skill, including what has been learnt but not the aptitude."""
        for studied, bonus, _ in self.vitals.learnt:
            if studied == name:
                return bonus
        return self.character.skills.get(name, 0)

    def bonus(self, ability: str) -> int:
        """Aptitude and skill together. An aptitude serves every variety of its ability."""
        aptitudes = self.character.aptitudes
        return aptitudes.get(ability, aptitudes.get(family(ability), 0)) + self.skill(ability)

    def talisman(self, purpose: str = "") -> int:
        """The bonus from Talismans, in which points given over to this purpose count double."""
        given = self.character.talismans
        return max(0, self.bonus("talismans") - sum(given.values())) + 2 * given.get(purpose, 0)

    @property
    def energy(self) -> int:
        """The energy left, with calm added, after fatigue, shock, poison and disease."""
        now = self.vitals
        lost = now.fatigue + now.shock + now.poisoned_energy + now.illness.drain
        return max(0, self.character.energy + now.calm - lost)

    @property
    def body(self) -> int:
        """The body points left after wounds, poison and disease, which may be below zero."""
        now = self.vitals
        return self.character.body - now.wounds - now.poisoned_body - sum(now.illness)

    @property
    def condition(self) -> str:
        """The word for what disables the person, or "" while they have energy and body."""
        if self.body <= 0:
            return "at death's door" if any(self.vitals.illness) else "dead"
        if self.energy:
            return ""
        if self.vitals.poisoned_energy:
            return "paralysed"
        return "in a coma" if any(self.vitals.illness) else "exhausted"

    def after_shock(self, amount: int) -> Vitals:
        """The vitals after shock, which takes energy. Losing the last of it adds 1 fatigue."""
        taken, now = min(amount, self.energy), self.vitals
        return replace(
            now, shock=now.shock + taken, fatigue=now.fatigue + (0 < taken == self.energy)
        )

    def after_damage(self, damage: int, soak: int) -> Vitals:
        """The vitals after damage. Up to `soak` is taken as shock, and the rest as wounds."""
        soaked = min(damage, soak, self.energy)
        return replace(self.after_shock(soaked), wounds=self.vitals.wounds + damage - soaked)

    def after_poison(self, change: int) -> Vitals:
        """The vitals after poison, which drains energy and then body. A negative change heals the
        poison's damage, to the body first.
        """
        now = self.vitals
        if change >= 0:
            body = max(0, change - self.energy)
        else:
            change, body = max(change, -now.poison), max(change, -now.poisoned_body)
        energy = now.poisoned_energy + change - body
        return replace(now, poisoned_energy=energy, poisoned_body=now.poisoned_body + body)

    def after_sprint(self, seconds: int) -> Vitals:
        """Returns the vitals after a sprint, with 1 fatigue for every 6 + Endurance seconds."""
        tired, left = divmod(self.vitals.sprinted + seconds, max(1, 6 + self.bonus("endurance")))
        return replace(self.vitals, fatigue=self.vitals.fatigue + tired, sprinted=left)

    def with_experience(self, skill: str, experience: int) -> Vitals:
        """Returns the vitals with experience added to a skill, and spent on raising its bonus."""
        others = [entry for entry in self.vitals.learnt if entry[0] != skill]
        experience += sum(left for name, _, left in self.vitals.learnt if name == skill)
        bonus = self.skill(skill)
        while experience >= (cost := bonus_cost(skill, bonus + 1)):
            bonus, experience = bonus + 1, experience - cost
        return replace(self.vitals, learnt=tuple(sorted([*others, (skill, bonus, experience)])))
