"""A hero's figures as a paper sheet gives them, with no points behind them."""

from typing import Literal, Self

from msgspec.structs import replace

from s3tui.engine.entries import MOST_POOL, Amount, Pool, Spec
from s3tui.engine.errors import IllegalChoice
from s3tui.systems.s3.heroes.pairings import SKILLS, Stat
from s3tui.systems.s3.skills import Skill, skill_name

Figure = Stat | Literal["fortune"]
TRACKS: tuple[Figure, ...] = ("fortitude", "breath", "fortune")
FIGURES: tuple[Figure, ...] = (*TRACKS, *SKILLS)


class PaperSheet(Spec, frozen=True, kw_only=True):
    """The figures of a hero who was built elsewhere, before talents and gear."""

    fortitude: Pool
    breath: Amount = 0
    fortune: Amount = 0
    skills: dict[Skill, Pool] = {}
    """The pool of each skill. One that is not listed is not offered."""

    def figure(self, key: Figure) -> int:
        """Returns a track's or a skill's figure, which is 0 for a skill that is not listed."""
        figures: dict[str, int] = {**self.skills}  # type: ignore[dict-item]
        return int(getattr(self, key)) if key in TRACKS else figures.get(key, 0)

    def with_figure(self, key: Figure, value: int) -> Self:
        """Returns the sheet with one figure changed. Raises `IllegalChoice` if out of range."""
        least = 1 if key == "fortitude" else 0
        if not least <= value <= MOST_POOL:
            raise IllegalChoice(f"{skill_name(key)} is from {least} to {MOST_POOL}.")
        if key in TRACKS:
            return replace(self, **{key: value})
        pools = {skill: value if skill == key else self.figure(skill) for skill in SKILLS}
        return replace(self, skills={skill: pool for skill, pool in pools.items() if pool})
