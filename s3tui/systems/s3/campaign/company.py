"""A campaign's scenes as one adventure, whose party grows."""

from msgspec.structs import replace

from s3tui.systems.s3.campaign.influences import Keepsake
from s3tui.systems.s3.campaign.spec import Campaign, Reward
from s3tui.systems.s3.fighters import Fighter, Role, Sheet, unique
from s3tui.systems.s3.gear import Armor, Item, Talent, Weapon
from s3tui.systems.s3.scenes.activity import Story
from s3tui.systems.s3.scenes.spec import Adventure
from s3tui.systems.s3.scenes.state import StoryState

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
        super().__init__(
            Adventure(
                name=campaign.name,
                heroes=(*campaign.heroes, *unique(self.recruits.values())),
                start="",
                scenes=scenes,
                people=campaign.people(),
                items=campaign.story_items(),
                rules=campaign.rules,
            )
        )
        self.rewards = {reward.id: reward for reward in campaign.rewards()}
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
        key = plain, (*state.party[who].kit, *shared)
        if key not in self._outfitted:
            if len(self._outfitted) > _MOST_SHEETS:
                self._outfitted.clear()
            own = (item for item in plain.fighter.items if item.id not in self._keepsakes)
            fighter = replace(plain.fighter, items=tuple(own))
            for piece in map(self.rewards.__getitem__, key[1]):
                if not isinstance(piece, Keepsake) or piece.arms_heroes:
                    fighter = equip(fighter, piece)
            self._outfitted[key] = Sheet(Role(fighter=fighter), "heroes", plain.name)
        return self._outfitted[key]

    def place_of(self, recruit: Fighter) -> int:
        """A recruit's index in the party."""
        return max(who for who, hero in enumerate(self.scenario.heroes) if hero.id == recruit.id)
