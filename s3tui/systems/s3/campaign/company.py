"""A campaign's scenes as one adventure, whose party grows."""

from collections.abc import Sequence

from msgspec.structs import replace

from s3tui.systems.s3.campaign.growth import Family
from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.spec import Campaign, Reward
from s3tui.systems.s3.campaign.voices import cast_voices
from s3tui.systems.s3.effects import Source
from s3tui.systems.s3.fighters import Fighter, Role, Sheet, unique
from s3tui.systems.s3.gear import Armor, Item, Talent, Weapon
from s3tui.systems.s3.scenes.activity import Story
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.systems.s3.scenes.state import Member, StoryState

_MOST_SHEETS = 2000


def scene_key(stop: str, scene: str) -> str:
    """Returns the key of a stop's scene among all the campaign's scenes: `stop/scene`."""
    return f"{stop}/{scene}"


def equip(fighter: Fighter, piece: Reward) -> Fighter:
    """The fighter with a reward added. Armor replaces what was worn."""
    match piece:
        case Talent():
            return replace(fighter, talents=unique((*fighter.talents, piece)))
        case Weapon():
            return replace(fighter, weapons=unique((*fighter.weapons, piece)))
        case Armor():
            return replace(fighter, armor=piece)
    item = piece if isinstance(piece, Item) else piece.perk()
    return replace(fighter, items=unique((*fighter.items, item)))


class Company(Story):
    """The adventure made of a campaign's scenes.

    Its party is the founders, and then everyone who could be recruited.
    """

    def __init__(self, campaign: Campaign) -> None:
        stops = campaign.all_stops()
        self.recruits = {key: stop.recruit for key, stop in stops.items() if stop.recruit}
        scenes = {
            scene_key(key, name): scene
            for key, stop in stops.items()
            for name, scene in stop.script().items()
        }
        founders = [campaign.setting_out(hero) for hero in campaign.founders]
        heroes = (*founders, *unique(self.recruits.values()))
        super().__init__(
            Adventure(
                name=campaign.name,
                heroes=heroes,
                start="",
                scenes=scenes,
                people=campaign.people(),
                items=campaign.story_items(),
                rules=campaign.rules,
            )
        )
        self.voices = cast_voices(campaign.voices, heroes, len(founders))
        """The ID of each hero's voice."""
        self.styles: list[dict[str, Talent]] = [{} for _ in heroes]
        """For each hero, their own talents that they have yet to grow into, by ID."""
        for style, hero, founder in zip(self.styles, campaign.heroes, founders, strict=False):
            style.update((t.id, t) for t in hero.usable_talents if t not in founder.talents)
        self.pool = {reward.id: reward for reward in campaign.rewards()}
        """The rewards that are open to every hero."""
        self.rewards = dict(self.pool)
        for style in self.styles:
            self.rewards.update((key, style[key]) for key in style if key not in self.pool)
        self.improvements = {one.id: one for one in campaign.improvements}
        self.scars = {scar.id: scar for scar in campaign.scars}
        self.families = campaign.families
        self._keepsakes = {keepsake.id: keepsake for keepsake in campaign.keepsakes}
        self._outfitted: dict[object, Sheet] = {}

    def keepsakes(self, state: StoryState) -> list[Keepsake]:
        """The keepsakes that the company holds."""
        held = (item for member in state.party for item in member.items)
        return [self._keepsakes[item] for item in held if item in self._keepsakes]

    def sheet(self, state: StoryState, who: int) -> Sheet:
        """A hero's sheet with their rewards, and the keepsakes that hold at every stop."""
        plain = super().sheet(state, who)
        if who >= len(self.heroes):
            return plain
        shared = [k.id for k in self.keepsakes(state) if not k.only]
        member = state.party[who]
        key = plain, member.kit, member.dropped, member.improved, member.scars, tuple(shared)
        if key not in self._outfitted:
            if len(self._outfitted) > _MOST_SHEETS:
                self._outfitted.clear()
            fighter = self._outfit(plain.fighter, member, shared)
            self._outfitted[key] = Sheet(Role(fighter=fighter), "heroes", plain.name)
        return self._outfitted[key]

    def _outfit(self, fighter: Fighter, member: Member, keepsakes: list[str]) -> Fighter:
        """Returns the fighter with their rewards, lessons and scars, and with the keepsakes."""
        items = [item for item in fighter.items if item.id not in self._keepsakes]
        items += [self.scars[key].as_item() for key in member.scars]
        fighter = replace(fighter, items=tuple(items))
        for key in (*member.kit, *keepsakes):
            piece = self.rewards[key]
            if not isinstance(piece, Keepsake) or piece.arms_heroes:
                fighter = equip(fighter, piece)
        improved, talents = dict(member.improved), []
        for talent in fighter.talents:
            if talent.id in improved:
                talents.append(self.improvements[improved[talent.id]].applied_to(talent))
            elif talent.id not in member.dropped:
                talents.append(talent)
        return replace(fighter, talents=tuple(talents))

    def held(self, state: StoryState, heroes: Sequence[int] = ()) -> dict[str, Source]:
        """Returns the keepsakes, and the talents, gear and improvements of these or all heroes."""
        held: dict[str, Source] = {}
        for who in heroes or state.present:
            fighter = self.sheet(state, who).fighter
            pieces = (*fighter.talents, *fighter.weapons, *fighter.items, fighter.armor)
            held.update((piece.id, piece) for piece in pieces if piece)
            held.update((key, self.improvements[key]) for _, key in state.party[who].improved)
        return held | {keepsake.id: keepsake for keepsake in self.keepsakes(state)}

    def gained(self, state: StoryState) -> set[str]:
        """Returns the IDs of the rewards and improvements that were gained on the road and kept."""
        gained = {keepsake.id for keepsake in self.keepsakes(state)}
        for member in state.party:
            gained.update(key for key in member.kit if key not in member.dropped)
            gained.update(key for _, key in member.improved)
        return gained

    def held_families(self, state: StoryState) -> list[Family]:
        """Returns the families of which the company has gained a member on the road."""
        gained = self.gained(state)
        return [family for family in self.families if not gained.isdisjoint(family.rewards)]

    def place_of(self, recruit: Fighter) -> int:
        """A recruit's index in the party."""
        return max(who for who, hero in enumerate(self.scenario.heroes) if hero.id == recruit.id)
