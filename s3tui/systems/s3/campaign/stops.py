"""A stop on a campaign's map, as a pack describes it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import asdict, replace

from s3tui.engine.entries import Entry, Fault, Prose, Scenario
from s3tui.systems.s3.campaign.influences import Consequence, Kind
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Item
from s3tui.systems.s3.scenes import faults as finding
from s3tui.systems.s3.scenes.script import (
    MOST_CHOICES,
    Aside,
    Branch,
    Condition,
    Person,
    Result,
    Scene,
)

Prize = Literal["talent", "gear", "keepsake", "any"]
START = "start"
_RESERVED = ("road", "fight", "reward", "market", "recover", "join")
EXITS = (*_RESERVED, "train", "downtime")
"""What a `to` may name besides a scene. A scene may have the name of either of the last two."""
MOST_RETRIES = 20
"""The times that a stop's fight can be begun again, so that a hopeless one cannot hold up a run."""
ENCOUNTERS: dict[Kind, tuple[str, ...]] = {
    "fight": ("combat",),
    "elite": ("combat", "mounted"),
    "boss": ("combat", "mounted"),
    "chase": ("chase",),
    "ride": ("mounted",),
}
"""The kinds of stop that need a scenario, and the kinds of scenario that suit each."""
HAVENS: tuple[Kind, ...] = ("market", "rest")
"""The kinds of stop that a run may meet more than once."""
_RISKS: dict[Kind, int] = {"fight": 2, "ride": 2, "chase": 1, "parley": 1, "elite": 3, "boss": 4}


class StopScenes(NamedTuple):
    """Scenes, in the form that an adventure's checks read."""

    scenes: Mapping[str, Scene]
    start: str = START
    endings: Collection[str] = ()
    items: Collection[str] = ()
    people: Collection[str] = ()


class Stop(Entry, frozen=True, kw_only=True):
    """One place on the map: a scene, and perhaps an encounter that it leads into."""

    kind: Kind = "scene"
    """Which places on the map it can fill. An `elite` is a harder, named foe."""
    risk: Annotated[int, Meta(ge=0, le=4)] | None = None
    """What the map shows. By default it follows from the `kind`."""
    reward: Prize | None = None
    """What `to = "reward"` mostly offers. By default the map decides."""
    when: tuple[Condition, ...] = ()
    """A stop with conditions is not dealt. While they hold, it takes the place of one that is."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""
    text: Prose
    """What is told on arriving."""
    asides: tuple[Aside, ...] = ()
    """Conditional paragraphs that follow the text."""
    choices: Annotated[tuple[Branch, ...], Meta(max_length=MOST_CHOICES)] = ()
    """One with no `to` leads back to the road, unless it is `once`. With none, the fight begins."""
    scenes: dict[str, Scene] = {}
    """Further scenes that its choices lead to."""
    scenario: Scenario | None = None
    """The fight, ride or chase that `to = "fight"` begins. The company replaces its heroes."""
    won: Result = Result()
    """What follows a win. By default it leads to the reward."""
    lost: Result = Result()
    """What follows a loss or a draw. By default it leads to the road. At a boss, the run ends."""
    influences: tuple[Consequence, ...] = ()
    """The influences that hold only here, such as an ambush that a check has earned."""
    recruit: Fighter | None = None
    """Who `to = "join"` adds to the company. A full company gets the reward instead."""
    people: dict[str, Person] = {}
    """People added to those of the whole campaign."""
    items: dict[str, Item] = {}
    """Added to what the whole campaign's scenes can give, take or ask about."""

    @property
    def gated(self) -> bool:
        """Whether the stop has conditions."""
        return bool(self.when or self.unless)

    @property
    def danger(self) -> int:
        """The risk that the map shows, from 0 to 4."""
        return _RISKS.get(self.kind, 0) if self.risk is None else self.risk

    def is_exit(self, way: str) -> bool:
        """Whether a `to` names an exit, and not one of the stop's scenes."""
        return way in EXITS and way not in self.scenes

    def script(self) -> dict[str, Scene]:
        """The stop's scenes by key, including the first, with every default filled in."""
        onward = Branch(label="Go on", to="fight" if self.scenario else "road")
        first = Scene(
            title=self.name, text=self.text, asides=self.asides, choices=self.choices or (onward,)
        )
        return {
            key: replace(scene, choices=tuple(map(_with_default_exit, scene.choices)))
            for key, scene in {**self.scenes, START: first}.items()
        }

    def sequel(self, won: bool) -> Result:
        """The result that follows a win or a loss here, with its default `to` filled in."""
        result = self.won if won else self.lost
        return replace(result, to=result.to or ("reward" if won else "road"))

    def scenes_after(self, won: bool) -> Collection[str]:
        """The scenes and exits that can follow a win or a loss, before any further fight."""
        links = {key: finding.exits(scene) for key, scene in self.script().items()}
        return finding.steps_from([self.sequel(won).to], links)

    def outline(self) -> StopScenes:
        """The stop's scenes, with a stand-in scene for each exit that they use."""
        scenes = self.script()
        if self.scenario:
            ends = (Branch(label="", **asdict(self.sequel(won))) for won in (True, False))
            scenes["fight"] = Scene(title="", text="", choices=tuple(ends))
        used = {way for scene in scenes.values() for way in finding.exits(scene)}
        exits = [way for way in EXITS if way in used and way not in scenes]
        scenes |= {way: Scene(title="", text="", score=1) for way in exits}
        return StopScenes(scenes, endings=exits)

    def faults(self) -> Iterator[Fault]:
        """Yields the faults in the stop's scenes, its `scenario` and its `recruit`."""
        outline = self.outline()
        found = list(finding.broken_links(outline)) or list(finding.stranded_scenes(outline))
        yield from map(relocate_fault, (*found, *finding.closable_scenes(outline)))
        for key, scene in self.scenes.items():
            if key in (START, *_RESERVED):
                yield Fault(("scenes", key), f"`{key}` has a meaning of its own here; rename it")
            if scene.score is not None:
                yield Fault(("scenes", key, "score"), "only the campaign's `endings` end a run")
        for key, scene in self.script().items():
            for index, choice in enumerate(scene.choices):
                if choice.clash:
                    fix = 'give the stop a `scenario`, and this choice `to = "fight"`'
                    yield relocate_fault(Fault(("scenes", key, "choices", index, "clash"), fix))
        suitable = ENCOUNTERS.get(self.kind, ("combat", "mounted", "chase"))
        if self.scenario is None:
            if self.kind in ENCOUNTERS or "fight" in outline.endings:
                yield Fault((), "this stop needs a `scenario` to fight")
        elif not isinstance(self.scenario, Encounter) or self.scenario.kind not in suitable:
            yield Fault(("scenario",), f"this stop needs an S3 `{'` or `'.join(suitable)}`")
        if ("join" in outline.endings) != bool(self.recruit):
            yield Fault((), '`recruit` and `to = "join"` go together')


def relocate_fault(fault: Fault) -> Fault:
    """Moves a fault from its path in a stop's outline to the keys that the author wrote."""
    match fault.path:
        case ("scenes", "start", *rest):
            return Fault(tuple(rest), fault.message)
        case ("scenes", "fight", "choices", int(index), *rest):
            return Fault(("won" if index == 0 else "lost", *rest), fault.message)
        case ("scenes", "fight", *_):
            return Fault(("scenario",), fault.message)
    return fault


def _with_default_exit(choice: Branch) -> Branch:
    """The choice, leading to the road if it has no `to` and is not `once`."""
    return choice if choice.to or choice.once else replace(choice, to="road")
