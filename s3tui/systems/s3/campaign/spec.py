"""A campaign as a pack describes it: acts of stops, rewards, rivals, omens, ranks and endings."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from s3tui.engine.entries import Amount, Fault
from s3tui.engine.errors import BadInput
from s3tui.engine.ranked import RankedScenario
from s3tui.engine.text import suggestion
from s3tui.systems.s3.campaign.acts import MOST_ACTS, Act, Ending
from s3tui.systems.s3.campaign.base import BaseFigures
from s3tui.systems.s3.campaign.deeds import Deed, Start
from s3tui.systems.s3.campaign.growth import Family, Improvement, Scar
from s3tui.systems.s3.campaign.influences import Consequence, Influence, Keepsake
from s3tui.systems.s3.campaign.omens import Omens
from s3tui.systems.s3.campaign.rivals import Rival
from s3tui.systems.s3.campaign.stops import HAVENS, Stop, StopScenes
from s3tui.systems.s3.campaign.voices import Voice
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Armor, Item, Talent, Weapon
from s3tui.systems.s3.scenes.faults import unknown_names
from s3tui.systems.s3.scenes.script import Aside, Condition, Person, Scene
from s3tui.systems.s3.variants import Variants

MOST_FOUNDERS, MOST_COMPANY = 3, 4
Reward = Talent | Weapon | Armor | Item | Keepsake


class Campaign(RankedScenario, frozen=True, kw_only=True):
    kind: str = "campaign"
    heroes: Annotated[tuple[Fighter, ...], Meta(min_length=1, max_length=MOST_FOUNDERS)]
    """The company that sets out, unless the player picks another."""
    acts: Annotated[tuple[Act, ...], Meta(min_length=1, max_length=MOST_ACTS)]
    """The acts, in order."""
    finale: Stop | None = None
    """Played after the last boss."""
    endings: tuple[Ending, ...]
    """The endings. One for a win and one for a loss must have no conditions."""
    talents: tuple[Talent, ...] = ()
    """Talents that may be rewards, or for sale."""
    weapons: tuple[Weapon, ...] = ()
    """Weapons that may be rewards, or for sale."""
    armor: tuple[Armor, ...] = ()
    """Armor that may be a reward, or for sale."""
    items: tuple[Item, ...] = ()
    """Items that may be rewards, or for sale."""
    keepsakes: tuple[Keepsake, ...] = ()
    """Every keepsake that can be found."""
    rare: tuple[str, ...] = ()
    """The IDs of the rewards that only named foes, bosses and markets have."""
    families: tuple[Family, ...] = ()
    """The groups of rewards that feed each other."""
    improvements: tuple[Improvement, ...] = ()
    """A talent is offered the first two of these that can improve it."""
    scars: tuple[Scar, ...] = ()
    """What bad wounds can become after a fight."""
    voices: tuple[Voice, ...] = ()
    """What the heroes say, and their own matters."""
    base: BaseFigures = BaseFigures()
    """The base figures of the road."""
    rivals: tuple[Rival, ...] = ()
    """The people who may return at a boss."""
    omens: Omens | None = None
    """Without a book, no omens are cast."""
    influences: tuple[Consequence, ...] = ()
    """The influences that hold in every act, such as the company's reputation."""
    ranks: tuple[Influence, ...] = ()
    """The hardship that each rank above 0 adds to those before it."""
    rank: Amount = 0
    """The rank at which it is played."""
    deeds: tuple[Deed, ...] = ()
    """What a player can do to open starts and rewards."""
    starts: tuple[Start, ...] = ()
    """Other ways to set out. One that no deed opens is always open."""
    start: str = ""
    """The ID of the start with which it is played. By default, none."""
    done: tuple[str, ...] = ()
    """The IDs of the deeds that were done before this run. The game fills it in."""
    all_open: bool = False
    """Every reward is dealt, whatever deeds are done, to measure what they are worth."""
    gifts: Amount = 0
    """Rewards handed out at random as the run starts, to measure what they are worth."""
    rules: Variants = Variants()
    """`adrenaline` and `stunt_cost` apply to its scenes. Each fight has rules of its own."""

    def all_stops(self) -> dict[str, Stop]:
        """Returns every stop by its ID, including the acts' openings and the finale."""
        listed = [stop for act in self.acts for stop in (*act.openings, *act.stops)]
        return {stop.id: stop for stop in (*listed, self.finale) if stop}

    def consequences(self) -> list[Consequence]:
        """Returns the influences of the campaign, followed by those of each act."""
        return [*self.influences, *(one for act in self.acts for one in act.influences)]

    def rewards(self) -> list[Reward]:
        """Returns every talent, weapon, armor, item and keepsake listed as a reward."""
        return [*self.talents, *self.weapons, *self.armor, *self.items, *self.keepsakes]

    def people(self) -> dict[str, Person]:
        """Returns the people of every stop, and the rivals, by key."""
        people = {
            key: one for stop in self.all_stops().values() for key, one in stop.people.items()
        }
        return people | {rival.id: rival.person() for rival in self.rivals}

    def story_items(self) -> dict[str, Item]:
        """The items that scenes can name, by ID.

        A keepsake is an item with no effects here, since its effects belong to the whole company.
        """
        items = {key: one for stop in self.all_stops().values() for key, one in stop.items.items()}
        tokens = (Item(id=k.id, name=k.name, description=k.description) for k in self.keepsakes)
        return items | {token.id: token for token in tokens}

    def outside_budgets(self) -> bool:
        """Whether any of the company came from a paper sheet."""
        return any(hero.outside_budgets for hero in self.heroes)

    def starring(self, fighters: Sequence[Fighter]) -> Self:
        """The same campaign with another company."""
        if not 1 <= len(fighters) <= MOST_FOUNDERS:
            raise BadInput(f"a company sets out with 1 to {MOST_FOUNDERS} heroes")
        return replace(self, heroes=tuple(fighters))

    @property
    def chosen_start(self) -> Start | None:
        """The start with which the campaign is set to be played, if any."""
        return next((start for start in self.starts if start.id == self.start), None)

    @property
    def founders(self) -> tuple[Fighter, ...]:
        """The heroes who set out, of whom a start may leave some behind."""
        return self.heroes[: self.chosen_start.company] if self.chosen_start else self.heroes

    def setting_out(self, hero: Fighter) -> Fighter:
        """Returns the hero as they would set out, on the campaign's common footing."""
        return self.base.footing.applied_to(hero, {reward.id for reward in self.rewards()})

    def withheld(self) -> set[str]:
        """Returns the IDs of the rewards that wait for a deed."""
        waiting = {key for deed in self.deeds for key in deed.rewards if not self.all_open}
        return waiting - {key for one in self.deeds if one.id in self.done for key in one.rewards}

    def open_starts(self) -> list[Start]:
        """Returns the starts that wait for no deed."""
        waiting = {key for deed in self.deeds for key in deed.starts}
        waiting -= {key for deed in self.deeds if deed.id in self.done for key in deed.starts}
        return [start for start in self.starts if start.id not in waiting]

    def after_deeds(self, done: Collection[str]) -> Self:
        """Returns a copy with just these deeds done. It keeps its start only if that is open."""
        opened = replace(self, done=tuple(deed.id for deed in self.deeds if deed.id in done))
        return opened if self.chosen_start in opened.open_starts() else replace(opened, start="")

    @property
    def current_rank(self) -> int:
        """The rank of difficulty at which this campaign is set to be played."""
        return self.rank

    @property
    def highest_rank(self) -> int:
        """The hardest rank that the campaign defines, or 0 if it has no ranks."""
        return len(self.ranks)

    def at_rank(self, rank: int) -> Self:
        """Returns a copy set to a rank. Raises `BadInput` if there is no such rank."""
        if not 0 <= rank <= len(self.ranks):
            raise BadInput(f"`{self.id}` has no rank {rank}; give 0 to {len(self.ranks)}")
        return replace(self, rank=rank)

    def faults(self) -> Iterator[Fault]:
        """Yields faults in the rank, endings and rewards, and repeated or unknown IDs."""
        if self.rank > len(self.ranks):
            yield Fault(("rank",), f"the highest rank is {len(self.ranks)}")
        for won, result in ((True, "won"), (False, "lost")):
            plain = (e for e in self.endings if not (e.when or e.unless or e.act or e.caught))
            if not any(ending.won == won for ending in plain):
                fix = f"add one with `won = {str(won).lower()}` and no conditions"
                yield Fault(("endings",), f"dead end: a {result} run may have no ending; {fix}")
        if not any(getattr(reward, "price", 1) for reward in self.rewards()):
            yield Fault((), "empty pool: list some `talents`, gear or `keepsakes` as rewards")
        stops = self.all_stops().values()
        dealt = [stop for act in self.acts for stop in act.stops if stop.kind not in HAVENS]
        for what, keys in (
            ("stop", [stop.id for stop in dealt]),
            ("reward", [reward.id for reward in (*self.rewards(), *self.improvements)]),
            ("family", [family.id for family in self.families]),
            ("deed", [deed.id for deed in self.deeds]),
            ("start", [start.id for start in self.starts]),
            ("scar", [scar.id for scar in self.scars]),
            ("voice", [voice.id for voice in self.voices]),
            ("influence", [influence.id for influence in self.consequences()]),
            ("ending", [ending.id for ending in self.endings]),
            ("person", [*(k for s in stops for k in s.people), *(r.id for r in self.rivals)]),
        ):
            for key, count in Counter(keys).items():
                if count > 1:
                    yield Fault((), f"the {what} `{key}` is listed {count} times; keep one")
        yield from self._unknown_names()
        yield from self._unknown_rewards()
        yield from self._deed_faults()

    def _deed_faults(self) -> Iterator[Fault]:
        """A fault for each unknown ID in the deeds and starts, and for a deed out of reach."""
        known = {
            "reward": [reward.id for reward in self.rewards()],
            "start": [start.id for start in self.starts],
            "deed": [deed.id for deed in self.deeds],
            "encounter": [key for key, stop in self.all_stops().items() if stop.scenario],
        }
        named: list[tuple[tuple[str | int, ...], str, Sequence[str]]] = [
            (("start",), "start", [self.start] if self.start else []),
            (("done",), "deed", self.done),
        ]
        for index, start in enumerate(self.starts):
            named.append((("starts", index, "rewards"), "reward", start.rewards))
        for index, deed in enumerate(self.deeds):
            named.append((("deeds", index, "rewards"), "reward", deed.rewards))
            named.append((("deeds", index, "starts"), "start", deed.starts))
            named.append((("deeds", index, "beat"), "encounter", deed.beat))
            for key, most in (("act", len(self.acts)), ("rank", len(self.ranks))):
                if getattr(deed, key) > most:
                    yield Fault(("deeds", index, key), f"the highest {key} is {most}")
        for path, what, keys in named:
            for key in keys:
                if key not in known[what]:
                    fix = suggestion(key, known[what]) or "; list it in the campaign"
                    yield Fault(path, f"no {what} `{key}`{fix}")

    def _unknown_rewards(self) -> Iterator[Fault]:
        """A fault for each rare reward or member of a family that the campaign does not list."""
        known = {one.id for one in (*self.rewards(), *self.improvements)}
        lists: list[tuple[tuple[str | int, ...], Sequence[str]]] = [(("rare",), self.rare)]
        lists += [(("families", n, "rewards"), one.rewards) for n, one in enumerate(self.families)]
        for path, keys in lists:
            for index, key in enumerate(keys):
                if key not in known:
                    fix = suggestion(key, known) or "; list it among the campaign's rewards"
                    yield Fault((*path, index), f"no reward `{key}`{fix}")

    def _unknown_names(self) -> Iterator[Fault]:
        """A fault for each flag, item, person or voice that is named but never defined."""

        def asking(*gated: Stop | Consequence | Ending | Aside | Deed) -> Scene:
            asides = (Aside(text="", when=one.when, unless=one.unless) for one in gated)
            return Scene(title="", text="", asides=tuple(asides))

        scenes = {"the influences/": asking(*self.consequences())}
        scenes |= {f"the ending `{e.id}`/": asking(e, *e.asides) for e in self.endings}
        scenes |= {f"the deed `{deed.id}`/": asking(deed) for deed in self.deeds}
        for voice in self.voices:
            settled = (Condition(flag=voice.settled),) if voice.settled else ()
            scenes[f"the voice `{voice.id}`/"] = asking(Aside(text="", when=settled), *voice.asides)
        for key, stop in self.all_stops().items():
            script = {**stop.outline().scenes, "": asking(stop, *stop.influences)}
            scenes |= {f"the stop `{key}`/{name}": scene for name, scene in script.items()}
        outline = StopScenes(scenes, items=self.story_items(), people=self.people())
        for path, message in unknown_names(outline, [voice.id for voice in self.voices]):
            where = str(path[1]).partition("/")[0]
            yield Fault((), f"in {where}: {message.replace('this adventure', 'this campaign')}")
