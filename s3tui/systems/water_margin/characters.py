"""The abilities, and characters as packs describe them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from s3tui.engine.entries import Amount, Entry, Fault, Pool
from s3tui.engine.text import suggestion

_GROUPS = {
    "physical": """acrobatics ambidexterity climbing coordination dancing drinking endurance
        fast_draw fighting football grace health leaping martial_arts missiles night_vision
        pillow_arts riding rowing running shipcraft singing size sneaking soldiery strength
        surgery swimming thievery""",
    "mental": """administration agriculture alchemy animal_treatment chess commerce composition
        crafts diligence evaluation fishing forgery gambling intuition languages medicine
        navigation perception reasoning rhetoric strategy tracking trapping wit""",
    "spiritual": """acting animals art calligraphy chanting deception disguise divination
        elementalism empathy illusion intimidation intrigue magic meditation music occultism
        painting presence puppetry storytelling will""",
    "knowledge": """animal_lore astrology ceremony chinese classics dialect first_aid folk_lore
        foreign_language goods_lore history law learning literacy manners plant_lore routes_lore
        rumours spells talismans taste theology wilderness_lore""",
}
GROUP_OF = {ability: group for group, names in _GROUPS.items() for ability in names.split()}
BASIC = (
    "ambidexterity", "coordination", "endurance", "fighting", "grace", "health", "strength",
    "perception", "reasoning",
)  # fmt: skip
APTITUDE_ONLY = (
    "night_vision", "size", "diligence", "intuition", "languages", "wit", "animals", "art",
    "empathy", "magic", "presence", "will",
)  # fmt: skip
SKILL_ONLY = (
    "fast_draw", "martial_arts", "riding", "surgery", "animal_treatment", "chess", "calligraphy",
    "painting",
)  # fmt: skip

ModifierValue = Annotated[int, Meta(ge=-20, le=20)]
Points = Annotated[int, Meta(ge=0, le=20)]


def family(ability: str) -> str:
    """The ability that a variety belongs to: `crafts` for `crafts/pottery`."""
    return ability.partition("/")[0]


def titled(ability: str) -> str:
    """Returns an ability's ID for display: "Crafts (pottery)" for `crafts/pottery`."""
    name, _, variety = ability.replace("_", " ").partition("/")
    return f"{name.title()} ({variety})" if variety else name.title()


def ability_faults(key: str, names: Iterable[str], barred: Iterable[str] = ()) -> Iterator[Fault]:
    """A fault at `key` for each name that is no ability, or is among the `barred`."""
    for name in map(family, names):
        if name not in GROUP_OF:
            yield Fault((key,), f"no ability `{name}`{suggestion(name, GROUP_OF)}")
        elif name in barred:
            only = "a skill" if name in SKILL_ONLY else "an aptitude"
            yield Fault((key,), f"`{name}` can only be {only}")


class Character(Entry, frozen=True, kw_only=True):
    body: Pool = 10
    """What harm wears down. At 0 they die."""
    energy: Pool = 10
    """Caps the positive bonuses of everything done at once."""
    aptitudes: dict[str, ModifierValue] = {}
    """Inborn bonuses, by ability."""
    skills: dict[str, Points] = {}
    """Learnt bonuses, by ability. Write a variety as `"crafts/pottery"`."""
    occupation: tuple[str, ...] = ()
    """The bonus skills of their trade. Any other is a hobby."""
    motivation: Amount = 0
    """Spent on all-out effort and study."""
    bad_joss: Amount = 0
    """Strengthens disease."""
    respect: ModifierValue = 0
    """Added to another's chance at a task with `fame`."""
    hero: bool = False
    """Heroes leap and fall by the power level, and have heard of each other."""
    talismans: dict[str, Points] = {}
    """Points of Talismans given over to one purpose, such as `poison` or `disease`."""

    def faults(self) -> Iterator[Fault]:
        """Yields faults for unknown or misplaced abilities, and for overspent Talismans points."""
        yield from ability_faults("aptitudes", self.aptitudes, SKILL_ONLY)
        yield from ability_faults("skills", self.skills, APTITUDE_ONLY)
        yield from ability_faults("occupation", self.occupation, APTITUDE_ONLY)
        bonus = self.aptitudes.get("talismans", 0) + self.skills.get("talismans", 0)
        if sum(self.talismans.values()) > max(0, bonus):
            yield Fault(("talismans",), f"there are only {bonus} points of Talismans to give over")
