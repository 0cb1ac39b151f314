"""The state of a fight: everything that changes as it is played."""

from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from s3tui.engine.entries import Side
from s3tui.engine.stages import Option
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.spec import Hazard
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.throws import Score

Status = Literal[
    "up",
    "waiting",
    "down",
    "out",
    "fled",
    "dragged",
    "spared",
    "killed",
    "yielded",
    "aside",
    "absent",
]
"""`waiting` has yet to arrive. `out` went over an edge or was left behind on the road.
A bystander stands `aside`. `absent` has not been summoned, or has split or changed sides."""
FALLEN: tuple[Status, ...] = ("down", "out", "dragged")
PURPOSES: list[str] = []
Purpose = Annotated[str, Meta(extra={"registered": PURPOSES})]
"""The name of a contest's rule."""
Setback = Literal[
    "down",
    "stunned",
    "wounded",
    "held",
    "no_way",
    "target_gone",
    "target_hidden",
    "out_of_reach",
    "unable",
    "asleep",
]
"""Why an announced turn cannot be carried out."""


class Hold(Struct, frozen=True, omit_defaults=True, gc=False):
    """One fighter's pin, strangle or drag on another."""

    kind: Literal["pin", "strangle", "drag"]
    holder: int
    victim: int
    weapon: str
    ripe: bool = False
    """Whether a round has ended since the strangle was taken."""
    answered: bool = False
    """The victim's side has had a turn that it could have given to the victim."""
    blow: int = 0
    """What a drag deals each turn: the blow that caught the rider."""

    @property
    def finishable(self) -> bool:
        """Whether the holder may now try to finish the strangle."""
        return self.ripe and self.answered


class Mark(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """A trait that a fighter has, or a weapon that they are without."""

    id: str
    """A trait that shares its ID with a different one in the fight has a `#` and a number added."""
    rounds: int = 0
    """How many round ends are left before it runs out. With 0, it never does."""
    other: int | None = None
    """The other fighter in the effect that applied this trait."""
    stacks: int = 1

    @property
    def pack_id(self) -> str:
        """The ID by which `has`, `lacks` and `lose` know the trait."""
        return self.id.partition("#")[0]

    def outlasts(self, other: "Mark") -> bool:
        """Whether this runs out later than `other` does."""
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
    """Whether the fighter has used up a distracting item."""
    felt: frozenset[int] = frozenset()
    """The enemies who have blinded this fighter or attacked since, and so can be targeted."""
    place: int = 0
    """The fighter's position on the road in a mounted fight. Higher is further ahead."""
    mount: int | None = None
    """The index of the fighter whose mount this one is on."""
    stranded: int = 0
    """The round ends that a rider whose mount is wrecked has left to board another."""
    traits: tuple[Mark, ...] = ()
    dropped: tuple[Mark, ...] = ()
    used: tuple[str, ...] = ()
    """The key of each limited effect, once for each use."""
    stance: Stance | None = None

    def has(self, trait: str) -> bool:
        """Whether the fighter has the trait with this pack ID."""
        return bool(self.traits) and trait in [mark.pack_id for mark in self.traits]

    def stacks(self, trait: str) -> int:
        """How many stacks the fighter has of the trait with this pack ID."""
        return sum([mark.stacks for mark in self.traits if mark.pack_id == trait])


class Contest(Struct, frozen=True, omit_defaults=True, gc=False):
    """A throw that is being declared. Without a `second`, it is made against a number."""

    purpose: Purpose
    first: Declaration
    second: Declaration | None = None
    goal: str = ""
    """The zone, or the direction on the road, that the actor is making for. Empty for an exit."""
    patient: int | None = None
    """The ally whose burn is being treated."""
    blocked: bool = False
    """The rival has chosen to contest a departure."""
    tied: tuple[Score, ...] = ()
    """The two scores, while a coin settles the tie."""

    if TYPE_CHECKING:

        @property
        def rival(self) -> int:
            """The fighter who opposes the throw."""

    else:
        # The rules read this all the time, and a getter written in C is several times quicker.
        rival = property(attrgetter("second.who"))


class Opening(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack that has been thrown and has yet to take effect."""

    target: int
    weapon: str
    blow: int
    """The attack's damage, after armor."""
    effects: int = 1
    """How many effects the attacker has left to choose: 2 after a critical."""
    tricks: tuple[str, ...] = ()
    counter: int = 0
    """What pressing a partial failure would cost, after armor."""
    counter_weapon: str = ""


class AttackContext(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack, as far as effects ask about it. Each pair is the attacker's and the defender's."""

    sides: tuple[Declaration, Declaration]
    grade: str = ""
    blank: tuple[bool, bool] = (False, False)
    """Whether each fighter threw no heads."""
    force: int = 0
    """The blow's damage before armor. It is kept only if an effect spreads the blow."""
    armor: tuple[int, int] | None = None
    """The armor that each fighter had against the other's blow or counter."""
    riders: tuple[tuple[int, str], ...] = ()
    """The owner and key of each declared effect that has more to do."""
    pierce: int = 0
    """The armor that the blow ignores. It is kept only if an effect spreads the blow."""
    heads: tuple[int, int] = (0, 0)
    """Each fighter's heads. They are kept only if an effect counts them."""

    def of(self, who: int) -> Declaration:
        """Returns what this fighter declared."""
        attack, defence = self.sides
        return attack if who == attack.who else defence


class GroundMark(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """A trait that is laid on a zone."""

    trait: Mark
    """Its `other` is whoever laid it."""
    word: int
    """The index in `Powers.words` of the word that laid it."""
    spares: Side | None = None


class Cue(Struct, frozen=True, gc=False):
    """A moment that has come to a fighter, and that effects have yet to answer."""

    moment: Literal["foils", "throws", "arrives"]
    who: int
    other: int | None = None


class FieldChange(Struct, frozen=True, cache_hash=True, omit_defaults=True):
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
    mark: GroundMark | None = None


class Draw(Struct, frozen=True):
    """A random table that waits to be thrown on."""

    table: int
    """The table's index in `Powers.words`."""
    me: int | None
    """The owner of the effect that called for the table."""
    other: int | None
    source: str


class Announcement(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """The turn that the foes have announced, under the `telegraph` rule."""

    actor: int
    move: Option | None
    action: Option
    stage: Literal["coming", "moving", "acting", "striking", "free", "weak", "trial"] = "coming"
    """Once the turn begins it is `moving`, `acting`, and then `striking` if its action is a blow or
    else `free`. A stopped or spoiled turn is `weak`. A `trial` is a turn that is only imagined, in
    order to choose what to announce."""
    held: bool = False
    """The foe was already in somebody's hold when it announced."""
    fortitude: int = 0
    """The foe's Fortitude when it announced. Losing any of it spoils the turn."""
    setback: Setback | None = None
    """What made the turn `weak`."""
    guard: int | None = None
    """The guard who drew the blow, once it is struck."""
    credited: bool = False
    """A hero's `foils` effects have answered its being stopped or spoiled."""


class FightState(Struct, frozen=True, cache_hash=True, omit_defaults=True, gc=False):
    """One moment of a fight. A fighter is an index into `bodies` and `spots`."""

    bodies: tuple[Body, ...]
    spots: tuple[Spot, ...]
    round: int = 0
    holds: tuple[Hold, ...] = ()
    acted: frozenset[int] = frozenset()
    """The fighters who have had a turn this round."""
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
    """Whether the blind actor heard an enemy this turn, or None if they have not listened."""
    contest: Contest | None = None
    opening: Opening | None = None
    ending: str = ""
    score: float = 0.5
    clash: AttackContext | None = None
    """The attack of this turn, until effects have answered it."""
    interrupted: int | None = None
    """The fighter whose turn resumes after the current readied attack."""
    changes: tuple[FieldChange, ...] = ()
    used: tuple[str, ...] = ()
    """The keys of events that have happened, and of uses that everyone shares."""
    draws: tuple[Draw, ...] = ()
    teamed: frozenset[Side] = frozenset()
    """The sides that have had their teamwork this round."""
    set_off: bool = False
    """The actor has tried to walk or ride this turn, whether or not they got anywhere."""
    announced: Announcement | None = None
    """The foes' next turn, from its announcement until that turn is over."""
    announcing: tuple[Option, ...] | None = None
    """While the foes choose what to announce: their move once it is chosen, and else empty."""
    cues: tuple[Cue, ...] = ()
    granted: tuple[int, ...] = ()
    """The fighters who have been granted an action, which comes when the turn is over."""
    extra: bool = False
    """The actor is taking a granted action."""
    came_in: tuple[Body, ...] = ()
    """The bodies as the fight began. They are kept only if it has optional goals."""

    def with_body(self, who: int, body: Body) -> "FightState":
        """Returns a copy of the state with one fighter's body replaced."""
        bodies = [*self.bodies]
        bodies[who] = body
        return replace(self, bodies=tuple(bodies))

    def with_spot(self, who: int, **changes: object) -> "FightState":
        """Returns a copy of the state with these fields of one fighter's `Spot` changed."""
        spots = [*self.spots]
        spots[who] = replace(spots[who], **changes)
        return replace(self, spots=tuple(spots))

    def with_use(self, who: int | None, key: str) -> "FightState":
        """Returns a copy with one more use recorded, for a fighter or else for everyone."""
        if who is None:
            return replace(self, used=tuple(sorted((*self.used, key))))
        return self.with_spot(who, used=tuple(sorted((*self.spots[who].used, key))))

    def marks_on(self, zone: str) -> list[GroundMark]:
        """Returns the traits that are laid on a zone."""
        return [change.mark for change in self.changes if change.mark and change.zone == zone]

    def held(self, victim: int) -> Hold | None:
        """Returns the hold that somebody has on this fighter, if any."""
        for hold in self.holds:
            if hold.victim == victim:
                return hold
        return None

    def holding(self, holder: int) -> Hold | None:
        """Returns the hold that this fighter has on somebody, if any."""
        for hold in self.holds:
            if hold.holder == holder:
                return hold
        return None

    if TYPE_CHECKING:

        @property
        def acting(self) -> int:
            """The `actor`, for callers that know that there is one."""

        @property
        def pending(self) -> Contest:
            """The `contest`, for callers that know that there is one."""

        @property
        def opened(self) -> Opening:
            """The `opening`, for callers that know that there is one."""


if not TYPE_CHECKING:
    # The rules read these all the time, and a second name for a field is far quicker than a getter.
    FightState.acting = FightState.actor
    FightState.pending = FightState.contest
    FightState.opened = FightState.opening

Scores = tuple[Score, ...]
Transition = tuple[str, FightState]
"""What a stage returns: the trigger to fire, and the new state."""


def start_contest(
    state: FightState, purpose: Purpose, rival: int | None, goal: str = ""
) -> FightState:
    """Starts a contest for the actor, against `rival` or, with None, against a number."""
    second = None if rival is None else Declaration(rival)
    return replace(state, contest=Contest(purpose, Declaration(state.acting), second, goal))


def after_effect(state: FightState) -> Transition:
    """Gives `hit` if a critical has a second effect and its target is still up, else `done`."""
    opening = state.opened
    if opening.effects > 1 and state.spots[opening.target].status == "up":
        return "hit", replace(state, opening=replace(opening, effects=1))
    return "done", replace(state, opening=None)
