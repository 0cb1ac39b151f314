"""A campaign's base figures: what the road pays and costs before any influence."""

from collections.abc import Container

from msgspec.structs import replace

from s3tui.engine.entries import Amount, Pool, Spec
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Talent

DEFEAT_ALARM, RETREAT_ALARM = 2, 1
"""What a lost encounter and a retreat add to the alarm."""


class Footing(Spec, frozen=True, kw_only=True):
    """The most that a hero sets out with, so that built heroes and ready ones start level."""

    talents: Amount | None = None
    """A hero keeps this many of their first talents, but none that only adds to a figure, and one
    fewer for each piece of gear that is among the rewards. The rest come to them as rewards."""
    pool: Pool | None = None
    """The largest pool in any skill."""
    fortitude: Pool | None = None
    """The most Fortitude, before talents and gear."""
    breath: Amount | None = None
    """The most Breath, before talents and gear."""
    fortune: Amount | None = None
    """The most Fortune."""

    def applied_to(self, hero: Fighter, rewards: Container[str]) -> Fighter:
        """Returns the hero as they set out on a campaign whose rewards have these IDs."""
        talents = hero.talents
        if self.talents is not None:
            gear = (*hero.weapons, *hero.items, *filter(None, [hero.armor]))
            room = max(0, self.talents - sum(piece.id in rewards for piece in gear))
            talents = tuple(one for one in hero.usable_talents if not _only_adds(one))[:room]
        return replace(
            hero,
            talents=talents,
            skills={skill: _at_most(pool, self.pool) for skill, pool in hero.skills.items()},
            fortitude=_at_most(hero.fortitude, self.fortitude),
            breath=_at_most(hero.breath, self.breath),
            fortune=_at_most(hero.fortune, self.fortune),
        )


class BaseFigures(Spec, frozen=True, kw_only=True):
    """The figures that influences add to, and the rules of the road that a campaign turns on."""

    spoils: Amount = 0
    """Fortune for each encounter won."""
    bounty: Amount = 0
    """Further Fortune for beating a named foe."""
    forfeit: Amount = 0
    """Fortune that each lost encounter costs."""
    second_wind: Amount = 0
    """Breath that each hero regains after each stop."""
    recasts: Amount = 0
    """Times in each act that an omen may be cast again."""
    talent_price: Pool = 4
    """What a talent costs at a market."""
    gear_markup: Amount = 2
    """Added to the `cost` of gear at a market."""
    physician: Pool = 3
    """What a market's physician charges to heal one hero."""
    least_price: Pool = 1
    """No discount takes a price below this."""
    footing: Footing = Footing()
    """The most that a hero sets out with."""
    alarm: Amount = 0
    """The alarm that ends a run. A loss adds 2 and a retreat 1, until the act is over."""
    retreat: Amount | None = None
    """The Fortune that a retreat costs. Without it, the company cannot retreat."""
    first_aid: bool = False
    """After a fight that leaves a wound worth it, the company has one Medicine throw."""
    helper: Influence | None = None
    """What a maimed hero does for the others by sitting out a fight. Without it, nobody may."""

    def influences(self) -> tuple[Influence, ...]:
        """Returns the figures that influences add to, as influences that are never listed."""
        everywhere = Influence(
            name="",
            spoils=self.spoils,
            forfeit=self.forfeit,
            second_wind=self.second_wind,
            recasts=self.recasts,
        )
        return everywhere, Influence(name="", only=("elite",), spoils=self.bounty)


def _only_adds(talent: Talent) -> bool:
    """Whether all that the talent does is add to figures. Such talents cost no Breath."""
    return not (talent.effects or talent.tricks or talent.weapons or talent.hides)


def _at_most(figure: int, most: int | None) -> int:
    """Returns the figure, lowered to `most` if there is one."""
    return figure if most is None else min(figure, most)
