"""What a character has learnt, the pools that it gives, and what more of it costs."""

from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL
from s3tui.systems.d10.characters import (
    AVERAGE_ATTRIBUTE,
    TOP_LEVEL,
    UNTRAINED_LOSS,
    WITH_SUB_SKILLS,
    Character,
    Check,
    Feat,
    family,
)
from s3tui.systems.d10.dice import DicePool

EXTRA_SUCCESS_LEVELS = (5, 10, 11, 13, 15)
FREE_SPECIALTY_LEVELS = (3, 5)
DISCOUNTS = {6: 12, 9: 28, 12: 44, 15: 66}
SPECIALTY_COST = 1


def level_cost(level: int) -> int:
    """The XP that takes a skill from this level to the next."""
    return max(1, 2 * (level - 1)) if level else 3


class SkillRank(Struct, frozen=True, omit_defaults=True):
    """One skill or sub-skill."""

    skill: str
    level: int = 0
    granted: int = 0
    """How many of those levels are only lent."""
    invested: int = 0
    banked: int = 0
    """XP left over from a refund, which counts toward the next level."""
    peak: int = 0
    """The highest level ever held, so that a level regained earns no second free specialty."""
    specialties: tuple[str, ...] = ()
    paid_specialties: int = 0

    @property
    def price(self) -> int | None:
        """The XP that the next level costs, or None at the top level."""
        return level_cost(self.level) - self.banked if self.level < TOP_LEVEL else None

    @property
    def specialty_price(self) -> int | None:
        """The XP for another specialty: 0 if one is earned, or None if the skill takes none."""
        if not self.level or family(self.skill) in WITH_SUB_SKILLS:
            return None
        earned = sum(self.peak >= level for level in FREE_SPECIALTY_LEVELS)
        return 0 if len(self.specialties) - self.paid_specialties < earned else SPECIALTY_COST

    def without_grant(self) -> "SkillRank":
        """The rank with no lent levels, and its invested XP spent again from level 0."""
        level, left = 0, self.invested
        while level < TOP_LEVEL and left >= level_cost(level):
            level, left = level + 1, left - level_cost(level)
        return replace(self, level=level, granted=0, banked=left)


class Training(Struct, frozen=True, cache_hash=True):
    ranks: tuple[SkillRank, ...]
    feats: tuple[Feat, ...] = ()
    xp: int = 0
    used_discounts: tuple[tuple[str, int], ...] = ()

    def rank(self, skill: str) -> SkillRank:
        """Returns the character's rank in a skill, at level 0 if it is untrained."""
        return next((rank for rank in self.ranks if rank.skill == skill), None) or SkillRank(skill)

    def with_next_level(self, skill: str) -> "Training":
        """Returns the training with the skill one level higher, and the XP for it spent."""
        rank = self.rank(skill)
        price, level = rank.price or 0, rank.level + 1
        invested, peak = rank.invested + price, max(rank.peak, level)
        return self._with_rank(
            replace(rank, level=level, invested=invested, banked=0, peak=peak), price
        )

    def with_specialty(self, skill: str, specialty: str) -> "Training":
        """Returns the training with a specialty added to the skill, and any XP for it spent."""
        rank = self.rank(skill)
        price = rank.specialty_price or 0
        known, paid = tuple(sorted((*rank.specialties, specialty))), rank.paid_specialties + price
        return self._with_rank(replace(rank, specialties=known, paid_specialties=paid), price)

    def without_grants(self) -> "Training":
        """Returns the training with every lent skill level removed."""
        ranks = tuple(rank.without_grant() if rank.granted else rank for rank in self.ranks)
        return replace(self, ranks=ranks)

    def discounts(self, skill: str) -> tuple[int, ...]:
        """The skill's earned, unused discounts. Sub-skills share one set, and lent levels earn
        none.
        """
        best = max((r.level - r.granted for r in self.ranks if family(r.skill) == skill), default=0)
        earned = [worth for level, worth in DISCOUNTS.items() if best >= level]
        return tuple(worth for worth in earned if (skill, worth) not in self.used_discounts)

    def offers(self, feat: Feat) -> Iterator[int]:
        """Each total of discounts that puts a feat within reach, with none of them wasted."""
        levels = [rank.level for rank in self.ranks if family(rank.skill) == feat.skill]
        if feat in self.feats or max(levels, default=0) < feat.level:
            return
        for total, stack in self._stacks(feat.skill).items():
            if feat.cost - total <= self.xp and all(total - one < feat.cost for one in stack):
                yield total

    def with_feat(self, feat: Feat, discount: int) -> "Training":
        """Returns the training with the feat bought, using discounts that total `discount`."""
        used = [(feat.skill, worth) for worth in self._stacks(feat.skill)[discount]]
        xp = self.xp - max(0, feat.cost - discount)
        return Training(self.ranks, (*self.feats, feat), xp, (*self.used_discounts, *used))

    def _stacks(self, skill: str) -> dict[int, tuple[int, ...]]:
        """Every combination of the skill's unused discounts, by its total."""
        # No two sets of discounts have the same total, so a total names its set.
        held = self.discounts(skill)
        return {sum(s): s for size in range(len(held) + 1) for s in combinations(held, size)}

    def _with_rank(self, rank: SkillRank, price: int) -> "Training":
        """Returns the training with this rank added or replaced, and `price` XP spent."""
        ranks = {known.skill: known for known in self.ranks} | {rank.skill: rank}
        return replace(self, ranks=tuple(ranks[key] for key in sorted(ranks)), xp=self.xp - price)


def training_of(character: Character) -> Training:
    """Returns the starting skill ranks, feats and XP that a character's sheet gives."""
    specialties: dict[str, tuple[str, ...]] = dict(character.specialties.items())
    ranks = []
    for skill in sorted({*character.skills, *character.granted}):
        own, granted = character.skills.get(skill, 0), character.granted.get(skill, 0)
        level, known = own + granted, specialties.get(skill, ())
        free = sum(level >= earned_at for earned_at in FREE_SPECIALTY_LEVELS)
        invested = sum(map(level_cost, range(own)))
        ranks.append(
            SkillRank(skill, level, granted, invested, 0, level, known, max(0, len(known) - free))
        )
    return Training(tuple(ranks), character.feats, character.xp)


def best_rank(training: Training, check: Check) -> SkillRank:
    """The highest of the skills or sub-skills that a check with a skill could roll."""
    return max(map(training.rank, check.skills), key=lambda rank: rank.level)


def specialty_fits(rank: SkillRank, check: Check) -> bool:
    """Whether the rank is a sub-skill, or has one of the specialties that fit the check."""
    return check.skill in WITH_SUB_SKILLS or not set(rank.specialties).isdisjoint(check.specialties)


def pool(character: Character, training: Training, check: Check, dice: int = 0) -> DicePool | None:
    """What the character rolls, with any further `dice`. None if the roll would fail by itself."""
    attribute = character.attributes.get(check.attribute, AVERAGE_ATTRIBUTE)
    dice = min(MOST_POOL, dice + attribute + check.dice)
    extra = (attribute - 1) // 5
    if check.skill is None:
        return DicePool(dice, extra=extra)
    rank = best_rank(training, check)
    if not rank.level:
        if check.trained_only or check.skill not in UNTRAINED_LOSS:
            return None
        return DicePool(dice, lost=UNTRAINED_LOSS[check.skill], extra=extra)
    fits = specialty_fits(rank, check)
    level = rank.level if fits else rank.level // 2
    feats = [feat for feat in training.feats if feat.skill == check.skill]
    return DicePool(
        min(MOST_POOL, dice + level + fits + sum(feat.dice for feat in feats)),
        again=min((feat.again for feat in feats), default=10),
        extra=extra + sum(level >= step for step in EXTRA_SUCCESS_LEVELS),
    )
