"""All that changes in a fight."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.spec import Hazard, Objective
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.throws import Score

Status = Literal[
    "up", "waiting", "down", "out", "fled", "dragged", "spared", "killed", "yielded", "aside"
]
"""`waiting` has yet to arrive. `out` went over an edge or was left behind on the road.
A bystander stands `aside`."""
PURPOSES: list[str] = []
Purpose = Annotated[str, Meta(extra={"registered": PURPOSES})]
"""The name of a contest's rule."""


class Hold(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Literal["pin", "strangle", "drag"]
    holder: int
    victim: int
    weapon: str
    ripe: bool = False
    """A round has ended since it was taken."""
    answered: bool = False
    """The victim's side has had a turn that it could have given to the victim."""
    blow: int = 0
    """What a drag deals each turn: the blow that caught the rider."""

    @property
    def finishable(self) -> bool:
        return self.ripe and self.answered


class Mark(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """A trait that a fighter has, or a weapon that they are without."""

    id: str
    """A trait that shares its ID with a different one in the fight has a `#` and a number added."""
    rounds: int = 0
    """The round ends left to it. With none, it stays."""
    other: int | None = None
    """The other fighter in the effect that applied this trait."""

    @property
    def pack_id(self) -> str:
        """The ID by which `has`, `lacks` and `lose` know the trait."""
        return self.id.partition("#")[0]

    def outlasts(self, other: "Mark") -> bool:
        return other.rounds > 0 and (self.rounds == 0 or self.rounds > other.rounds)


class Stance(Struct, frozen=True, omit_defaults=True, gc=False):
    """A fighter's teamwork. Once over it is `spent`, and for one more turn `resting`."""

    kind: Literal["guard", "assist", "ready", "spent", "resting"]
    ally: int | None = None
    rounds: int = 2


class Spot(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """Where and how a fighter stands."""

    zone: str
    status: Status = "up"
    hidden: bool = False
    distracted: bool = False
    """Has used up a distracting item."""
    felt: frozenset[int] = frozenset()
    """Those who have blinded this fighter, or attacked since."""
    place: int = 0
    """How far up the road."""
    mount: int | None = None
    """The index of the fighter whose mount this one is on."""
    stranded: int = 0
    """Round ends left to a rider whose mount is wrecked."""
    traits: tuple[Mark, ...] = ()
    dropped: tuple[Mark, ...] = ()
    used: tuple[str, ...] = ()
    """The key of each limited effect, once for each use."""
    stance: Stance | None = None

    def has(self, trait: str) -> bool:
        return trait in [mark.pack_id for mark in self.traits]


class Contest(Struct, frozen=True, omit_defaults=True, gc=False):
    """A throw in the making. Without a `second`, it is made against a number."""

    purpose: Purpose
    first: Declaration
    second: Declaration | None = None
    goal: str = ""
    """The zone, or the direction on the road, that it is about. Empty for an exit."""
    patient: int | None = None
    """The ally whose burn is being treated."""
    blocked: bool = False
    """The rival has chosen to contest a departure."""
    tied: tuple[Score, ...] = ()
    """The two scores, while a coin settles the tie."""

    @property
    def rival(self) -> int:
        assert self.second is not None
        return self.second.who


class Opening(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack that has been thrown and has yet to take effect."""

    target: int
    weapon: str
    blow: int
    """After armor."""
    effects: int = 1
    tricks: tuple[str, ...] = ()
    counter: int = 0
    """What pressing a partial failure would cost, after armor."""
    counter_weapon: str = ""


class Clash(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack, as far as effects ask about it. Each pair is the attacker's and the defender's."""

    sides: tuple[Declaration, Declaration]
    grade: str = ""
    blank: tuple[bool, bool] = (False, False)
    force: int = 0
    """Of the blow before armor, where an effect spreads it."""
    armor: tuple[int, int] | None = None
    """What the other's blow or counter met."""
    riders: tuple[tuple[int, str], ...] = ()
    """The owner and key of each declared effect that has more to do."""
    pierce: int = 0
    """Of the blow, where an effect spreads it."""

    def of(self, who: int) -> Declaration:
        return self.sides[who != self.sides[0].who]


class Change(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """What an effect has done to the ground or the objective."""

    zone: str = ""
    cover: int | None = None
    water: bool | None = None
    hazard: Hazard | None = None
    edge: str | None = None
    exit: str | None = None
    distraction: bool | None = None
    link: str = ""
    open: bool = True
    objective: Objective | None = None


class Draw(Struct, frozen=True):
    """A random table that waits to be thrown on."""

    table: int
    me: int | None
    other: int | None
    source: str


class FightState(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    bodies: tuple[Body, ...]
    spots: tuple[Spot, ...]
    round: int = 0
    holds: tuple[Hold, ...] = ()
    acted: frozenset[int] = frozenset()
    """Those who have had a turn this round."""
    rested: frozenset[int] = frozenset()
    """Under `rotate`, the foes who must wait for the others."""
    owed: bool = False
    """The side that goes second is owed a turn."""
    actor: int | None = None
    idle: bool = False
    """The actor had no turn this round, and gets only an upkeep."""
    moved: bool = False
    """The actor has changed zone, place or mount this turn."""
    heard: bool | None = None
    """How a blind fighter's listening went this turn."""
    contest: Contest | None = None
    opening: Opening | None = None
    ending: str = ""
    score: float = 0.5
    clash: Clash | None = None
    """The attack of this turn, until effects have answered it."""
    interrupted: int | None = None
    """Whose turn goes on after the readied attack in hand."""
    changes: tuple[Change, ...] = ()
    used: tuple[str, ...] = ()
    """The keys of events that have happened, and of uses that everyone shares."""
    draws: tuple[Draw, ...] = ()
    teamed: frozenset[Side] = frozenset()
    """The sides that have had their teamwork this round."""
    set_off: bool = False
    """The actor has tried to walk or ride this turn, whether or not they got anywhere."""

    def with_body(self, who: int, body: Body) -> "FightState":
        bodies = [*self.bodies]
        bodies[who] = body
        return replace(self, bodies=tuple(bodies))

    def with_spot(self, who: int, **changes: object) -> "FightState":
        spots = [*self.spots]
        spots[who] = replace(spots[who], **changes)
        return replace(self, spots=tuple(spots))

    def held(self, victim: int) -> Hold | None:
        for hold in self.holds:
            if hold.victim == victim:
                return hold
        return None

    def holding(self, holder: int) -> Hold | None:
        for hold in self.holds:
            if hold.holder == holder:
                return hold
        return None

    @property
    def acting(self) -> int:
        assert self.actor is not None
        return self.actor

    @property
    def pending(self) -> Contest:
        assert self.contest is not None
        return self.contest

    @property
    def opened(self) -> Opening:
        assert self.opening is not None
        return self.opening


Scores = tuple[Score, ...]
Step = tuple[str, FightState]
"""A trigger, and the state that it carries on with."""


def contest(state: FightState, purpose: Purpose, rival: int | None, goal: str = "") -> FightState:
    """The actor sets about a throw."""
    second = None if rival is None else Declaration(rival)
    return replace(state, contest=Contest(purpose, Declaration(state.acting), second, goal))


def after_effect(state: FightState) -> Step:
    """On to the second effect of a critical, if there is anyone left to take it."""
    opening = state.opened
    if opening.effects > 1 and state.spots[opening.target].status == "up":
        return "hit", replace(state, opening=replace(opening, effects=1))
    return "done", replace(state, opening=None)
