"""The parts of an adventure as a pack describes them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from s3tui.engine.entries import Amount, Bonus, Fault, Pool, Prose, Scenario, Side, Spec
from s3tui.systems.s3.body import Injury
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.skills import Skill

MOST_CHOICES = 12
MOST_APPROACHES = 6
Relation = Literal["friend", "enemy", "cowed", "spared", "dead"]
RELATIONS: tuple[Relation, ...] = ("friend", "enemy", "cowed", "spared", "dead")
Skills = Annotated[tuple[Skill, ...], Meta(min_length=1)]


class Condition(Spec, frozen=True, kw_only=True):
    """One thing that may be true of the story so far. A bare string is a flag."""

    shorthand: ClassVar[str] = "flag"

    flag: str = ""
    """This flag is set."""
    item: str = ""
    """The party holds this item."""
    friend: str = ""
    """This person is a friend."""
    enemy: str = ""
    """This person is an enemy."""
    cowed: str = ""
    """This person is too frightened for revenge."""
    spared: str = ""
    """This person was beaten and left alive."""
    dead: str = ""
    """This person is dead."""
    hero: str = ""
    """In a campaign, the hero with this voice is in the company."""
    fortune: Amount = 0
    """The party has at least this much Fortune."""
    wounds: Amount = 0
    """The party has at least this many open wounds."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault unless exactly one key is set."""
        keys = self.__struct_fields__
        if sum(bool(getattr(self, key)) for key in keys) != 1:
            yield Fault((), f"a condition has exactly one of {', '.join(keys)}")


class Gated(Spec, frozen=True, kw_only=True):
    when: tuple[Condition, ...] = ()
    """All of these must be true."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""


class Aside(Gated, frozen=True, kw_only=True):
    """A paragraph that only some readers get."""

    text: Prose


class Detour(Gated, frozen=True, kw_only=True):
    """Another scene that is played in place of this one."""

    to: str
    """The scene that is played instead."""


class Result(Spec, frozen=True, kw_only=True):
    """What is told, what changes, and where the story goes. A bare string is a scene."""

    shorthand: ClassVar[str] = "to"

    text: Prose = ""
    """What is told."""
    to: str = ""
    """The next scene. By default the choice's own `to`, and failing that the scene goes on."""
    set: tuple[str, ...] = ()
    """Flags to set."""
    clear: tuple[str, ...] = ()
    """Flags to clear."""
    gain: tuple[str, ...] = ()
    """Keys of the adventure's `items`."""
    lose: tuple[str, ...] = ()
    """Keys of the adventure's `items`."""
    fortune: Bonus = 0
    """Gained, or lost if negative."""
    breath: Bonus = 0
    """Regained, or lost if negative."""
    damage: Amount = 0
    """Lethal damage to the hero who acted, past any armor."""
    injury: Injury | None = None
    """What the damage does in place of costing Fortitude."""
    rest: bool = False
    """Everyone's Breath returns."""
    relations: dict[str, Relation] = {}
    """What people become, by their keys in the adventure's `people`."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for an `injury` without `damage`."""
        if self.injury and not self.damage:
            yield Fault(("injury",), "an injury needs `damage`: how hard it is to treat")


class Offer(Result, frozen=True, kw_only=True):
    """A result that the player picks. It is closed to a party that cannot pay what it takes."""

    shorthand: ClassVar[str] = ""

    label: str
    """What the player picks, in a few words."""


class Check(Spec, frozen=True, kw_only=True):
    """A throw against a target number."""

    skills: Skills
    """The player picks one. A hero with none of them throws the first untrained."""
    target: Amount
    """A higher roll succeeds."""
    use: Literal["any", "movement", "social"] = "any"
    """Which tricks can join. Injured legs slow `movement`, and the deaf fail `social`."""
    sense: Literal["sight", "hearing"] | None = None
    """A hero who has lost this sense fails without a throw."""
    tricks: tuple[Trick, ...] = ()
    """What the place offers for a stunt."""
    success: Result
    """The roll beat the target, or a price was paid."""
    critical_success: Result | None = None
    """In place of `success`."""
    prices: Annotated[tuple[Offer, ...], Meta(min_length=1)]
    """A partial failure offers these. Paying one leads on to `success`."""
    failure: Result
    """The price was refused."""
    critical_failure: Result | None = None
    """In place of `failure`."""


class Approach(Offer, frozen=True, kw_only=True):
    """A way to win one parley, besides an appeal or a threat. Its result follows a success."""

    when: tuple[Condition, ...] = ()
    """All of these must be true."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""
    needs: str = ""
    """What the player is told is missing while the conditions fail. By default, nothing is told."""
    skills: tuple[Skill, ...] = ()
    """The player picks one. With none, the approach works without a throw."""
    against: Skill | None = None
    """The skill that the other party throws."""
    plays_on: Literal["desire", "fear"] | None = None
    """The secret that adds 2 once it is known. Playing on a fear makes an enemy, like a threat."""
    failure: Result | None = None
    """Ends the parley after a miss. Without it, a miss costs 1 patience and the talk goes on."""

    def faults(self) -> Iterator[Fault]:
        """Adds faults for a throw with one side missing, and for keys that would do nothing."""
        yield from super().faults()
        if self.skills and not self.against:
            yield Fault(("skills",), "a throw needs `against`: the skill that the other party uses")
        for key in ("against", "plays_on", "failure"):
            if getattr(self, key) and not self.skills:
                yield Fault((key,), f"nothing is thrown; give `skills`, or remove `{key}`")
        if self.needs and not (self.when or self.unless):
            yield Fault(("needs",), "the approach is always open; give `when`, or remove `needs`")


class Parley(Spec, frozen=True, kw_only=True):
    """A negotiation."""

    person: str
    """A key of the adventure's `people`."""
    tricks: tuple[Trick, ...] = ()
    """What the place offers for a stunt."""
    approaches: Annotated[tuple[Approach, ...], Meta(max_length=MOST_APPROACHES)] = ()
    """What else may work on this person here. Each can be tried once."""
    prices: tuple[Offer, ...] = ()
    """Items or services that do in place of 1 Fortune."""
    steep_prices: tuple[Offer, ...] = ()
    """Items or services that do in place of 2 Fortune."""
    agreed: Result
    """They help, for a price."""
    charmed: Result | None = None
    """They help for nothing, and become a friend. By default `agreed`."""
    forced: Result | None = None
    """They give in, and become an enemy. By default `agreed`."""
    cowed: Result | None = None
    """They give in, too frightened for revenge. By default `forced`."""
    refused: Result
    """The player walks away, or will not pay."""
    insulted: Result | None = None
    """An appeal fails critically, and they become an enemy. By default `refused`."""
    provoked: Result | None = None
    """A threat fails: they strike back, and become an enemy. Without it they laugh: `refused`."""


class Joiner(Gated, frozen=True, kw_only=True):
    """Someone whom the story so far may add to a fight."""

    fighter: Fighter
    side: Side = "foes"
    """The side that they fight on."""
    mercy: bool = False
    """If this foe is beaten, the player chooses whether they live."""


class Clash(Spec, frozen=True, kw_only=True):
    """A fight, a mounted fight or a chase. The party takes the places of its heroes."""

    scenario: Scenario
    """By ID or inline. An inline one stays out of the skirmish list."""
    joining: tuple[Joiner, ...] = ()
    """Friends and enemies who take part if their conditions hold."""
    won: Result
    """What follows if the party wins."""
    lost: Result
    """What follows if the party loses."""
    drawn: Result | None = None
    """By default `lost`."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the scenario is no S3 fight or chase, or somebody joins a chase."""
        if not isinstance(self.scenario, Encounter):
            yield Fault(("scenario",), f"`{self.scenario.id}` is not an S3 fight or chase")
        elif self.joining and self.scenario.kind == "chase":
            yield Fault(("joining",), "nobody can join a chase")


class Care(Spec, frozen=True, kw_only=True):
    """A chance to treat each open wound once."""

    healer: str = ""
    """A key of the adventure's `people`. The heroes may try for themselves too."""
    automatic: bool = False
    """The `healer` alone treats each wound that is worth it, with every coin and no questions."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault if the care is `automatic` and has nobody to give it."""
        if self.automatic and not self.healer:
            yield Fault(("automatic",), "this needs a `healer`")


class Recipe(Spec, frozen=True, kw_only=True):
    item: str
    """A key of the adventure's `items`."""
    skills: Skills = ("craftsmanship",)
    """The player picks one."""
    target: Amount
    """A higher roll makes it."""


class Downtime(Spec, frozen=True, kw_only=True):
    """Days to spare. Breath returns, and each hero recovers, crafts or Rebalances."""

    recipes: tuple[Recipe, ...] = ()
    """What can be crafted."""


class Branch(Offer, frozen=True, kw_only=True):
    """A choice. Its own result comes first, then its check, parley, clash, care or downtime."""

    when: tuple[Condition, ...] = ()
    """All of these must be true."""
    unless: tuple[Condition, ...] = ()
    """None of these may be true."""
    once: bool = False
    """The choice closes once it is taken."""
    check: Check | None = None
    """A throw against a target number."""
    parley: Parley | None = None
    """A negotiation."""
    clash: Clash | None = None
    """A fight, a mounted fight or a chase."""
    care: Care | None = None
    """A chance to treat wounds."""
    downtime: Downtime | None = None
    """Days to recover, craft or Rebalance."""

    @property
    def business(self) -> dict[str, Spec]:
        """The check, parley, clash, care or downtime that the choice leads into, by key."""
        keys = ("check", "parley", "clash", "care", "downtime")
        return {key: part for key in keys if (part := getattr(self, key)) is not None}

    def faults(self) -> Iterator[Fault]:
        """Adds a fault if the choice starts more than one thing, such as a check and a clash."""
        yield from super().faults()
        if len(self.business) > 1:
            yield Fault((), f"a choice cannot have both `{'` and `'.join(self.business)}`")


class Scene(Spec, frozen=True, kw_only=True):
    title: str
    text: Prose
    """A blank line starts a new paragraph."""
    asides: tuple[Aside, ...] = ()
    """Conditional paragraphs that follow the text."""
    detours: tuple[Detour, ...] = ()
    """Scenes to play instead. The first that applies is taken, before anything is told."""
    choices: Annotated[tuple[Branch, ...], Meta(max_length=MOST_CHOICES)] = ()
    """What the player can do. Every scene but an ending needs some."""
    score: Annotated[float, Meta(ge=0, le=1)] | None = None
    """Makes this scene an ending: 1 for a triumph, 0 for a disaster."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault unless the scene has either `choices` or a `score`, and not both."""
        if self.score is None and not self.choices:
            yield Fault((), "dead end: give this scene `choices`, or a `score` to end on it")
        if self.score is not None and self.choices:
            yield Fault(("choices",), "a scene with a `score` is an ending, and has no choices")


class Manner(Spec, frozen=True, kw_only=True):
    """How someone behaves in a parley. A bare string is the `text`."""

    shorthand: ClassVar[str] = "text"

    text: Prose = ""
    """Told as the parley opens, so that the player knows who they are dealing with."""
    closed: dict[Literal["desire", "fear", "appeal", "threaten"], str] = {}
    """The usual questions and approaches that do not work, each with the reason as a sentence."""
    patience: Amount | None = None
    """How many questions and missed approaches they put up with. By default, all."""
    takes_fortune: bool = True
    """Whether Fortune is among their prices."""

    def faults(self) -> Iterator[Fault]:
        """Yields a fault for each approach that is closed without a reason."""
        for key, reason in self.closed.items():
            if not reason.strip():
                yield Fault(("closed", key), "give the reason that the player is shown")


class Person(Spec, frozen=True, kw_only=True):
    """Someone to bargain with, be treated by, or remember."""

    name: str
    fighter: Fighter | None = None
    """Who they are in a fight. Sparing or killing that fighter changes the relation."""
    skills: dict[Skill, Pool] = {}
    """Pools added to the fighter's. A parley throws Persuasion, Bravado and Deception."""
    coins: Pool | None = None
    """How many coins they throw in a parley. By default, all."""
    desire: str = ""
    """What they want, as a sentence."""
    fear: str = ""
    """What they dread, as a sentence."""
    manner: Manner | None = None
    """How they behave in a parley. With one, prices that leave no real choice are not asked."""
