"""The picture of play that a policy is given. All of it is public, and none of it can be changed.

Fighters go by their index, as in an option's `target`. All else goes by the ID that an option has
as its `what`.
"""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from s3tui.engine.entries import Side

NOTHING: Mapping[str, Any] = MappingProxyType({})


class Weapon(Struct, frozen=True, kw_only=True):
    """An attack at hand, as injuries and talents leave it."""

    id: str
    name: str
    skill: str
    pool: int
    """The fighter's pool in that skill."""
    range: str
    """`close`, `medium` or `long`."""
    offense: int = 0
    defense: int = 0
    damage: int = 0
    element: str = "plain"
    """`plain`, `fire`, `acid` or `electric`."""
    lethal: bool = True
    text: str = ""
    """Its effects in words."""


class Trick(Struct, frozen=True, kw_only=True):
    """What adds a second skill to a throw, as a stunt."""

    id: str
    name: str
    skill: str
    pool: int
    """The fighter's pool in that skill."""
    use: str
    """The throws that it joins: `any`, `attack`, `defence`, `movement` or `social`."""


class Ability(Struct, frozen=True, kw_only=True):
    """A talent, an item, a trait or whatever else has effects."""

    id: str
    name: str
    text: str = ""
    """Its effects in words."""
    when: str = ""
    """Where it can be chosen: `move`, `action`, `attack`, `defend` or `hit`. Else empty."""
    breath: int = 0
    """What choosing it costs."""
    threat: bool = False
    """It is a wind-up."""


class Fighter(Struct, frozen=True, kw_only=True):
    """Anybody in the cast."""

    index: int
    name: str
    side: Side
    status: str = "up"
    """`up`; `waiting` to arrive; `aside`, as a bystander is; `absent` unless an effect brings them
    in; or else how they left the fight."""
    fortitude: int = 0
    """What is left. A blow of more is a knockout."""
    max_fortitude: int = 0
    breath: int = 0
    adrenaline: int = 0
    armor: int = 0
    """What comes off a plain blow."""
    looming: int = 0
    """The damage, after armor, that wind-ups, the ground and events would deal them if this round
    ended now and the next began."""
    skills: Mapping[str, int] = NOTHING
    """Pools."""
    weapons: Mapping[str, Weapon] = NOTHING
    """The best first."""
    tricks: Mapping[str, Trick] = NOTHING
    """With those of the ground and the mount."""
    talents: Mapping[str, Ability] = NOTHING
    """With all else that the verb `talent` may name for them here."""
    items: Mapping[str, Ability] = NOTHING
    traits: Mapping[str, Ability] = NOTHING
    conditions: frozenset[str] = frozenset()
    """Of `hidden`, `blind`, `deaf`, `stunned`, `burning`, `poisoned`, `arm`, `leg`, `held`,
    `strangled` (and so `held`), `holding`, `guard`, `assist`, `ready` and `acted`."""
    helping: int | None = None
    """Whom they guard or assist."""
    zone: str = ""
    gap: str = ""
    """From the one who decides: `close`, `medium`, `long` or `unseen`."""
    mount: str = ""


class Zone(Struct, frozen=True, kw_only=True):
    """A place on the ground, as events have left it."""

    id: str
    name: str
    ways: Mapping[str, int]
    """The zones one move away, with the stories to climb to each. A drop is negative."""
    distances: Mapping[str, float]
    """To each zone, in plain moves. Climbs and long drops count for more, and no way is `inf`."""
    height: int = 0
    cover: int = 0
    water: bool = False
    edge: bool = False
    hazard: int = 0
    """The damage to anyone who is thrown in."""
    exit: str = "none"
    """Who can flee from it: `none`, `heroes`, `foes` or `both`."""
    text: str = ""
    """Its effects in words."""


class Objective(Struct, frozen=True, kw_only=True):
    """How the heroes can win, besides being the last ones standing."""

    kind: str = ""
    """`defeat`, `hold_out`, `escape`, `protect`, `capture`, `reach` or `escort`; in a chase,
    `catch` or `escape`."""
    rounds: int | None = None
    """The round at whose end it is won or lost."""
    zone: str = ""
    """The one to reach, or to bring the ward to."""
    fighters: tuple[int, ...] = ()
    """Those to protect, escort or capture."""


class Event(Struct, frozen=True, kw_only=True):
    """Something that the scenario has in store for a set round."""

    round: int
    text: str


class Declared(Struct, frozen=True, kw_only=True):
    """What a fighter has said so far about the throw in hand."""

    fighter: int
    skill: str
    weapon: str
    talent: str
    tricks: tuple[str, ...]
    coins: int
    """0 until they are chosen."""


class Opening(Struct, frozen=True, kw_only=True):
    """An attack that has been thrown, and waits for its `effect` or a `press`."""

    target: int
    blow: int
    """After armor."""
    counter: int
    """What pressing would cost, after armor."""


class NextTurn(Struct, frozen=True, kw_only=True):
    """The turn that the foes have announced, under the `telegraph` rule."""

    actor: int
    verb: str
    """That of its action, such as `attack`. It is `wait` for a turn that is only a move."""
    target: int | None
    """Whom the action is aimed at: the guard, if one has drawn it."""
    spoiled: bool
    """It has been stopped or spoiled, so the foes will have a weak turn in its place."""


class View(Struct, frozen=True, kw_only=True):
    """The whole picture."""

    system: str
    kind: str
    """The scenario's: `combat`, `mounted`, `chase`, `scene`, `adventure` or `campaign`."""
    actor: int
    """Who decides."""
    fighters: tuple[Fighter, ...]
    round: int = 0
    zones: Mapping[str, Zone] = NOTHING
    objective: Objective = Objective()
    events: tuple[Event, ...] = ()
    """Those still to come."""
    declared: tuple[Declared, ...] = ()
    """The attacker's or the quarry's first."""
    opening: Opening | None = None
    next_turn: NextTurn | None = None
    """The foes' announced turn, until that turn is over."""
    lead: int | None = None
    """The quarry's, in a chase."""
    score: float | None = None
    """The heroes', in an outcome that ends the scenario."""

    @property
    def me(self) -> Fighter:
        """The one who decides."""
        return self.fighters[self.actor]

    @property
    def allies(self) -> tuple[Fighter, ...]:
        """The others on that side who are up."""
        me = self.me
        return tuple(
            f for f in self.fighters if f.status == "up" and f.side == me.side and f is not me
        )

    @property
    def enemies(self) -> tuple[Fighter, ...]:
        """Those on the other side who are up."""
        side = self.me.side
        return tuple(f for f in self.fighters if f.status == "up" and f.side != side)


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=_Identified)


def by_id(things: Iterable[T]) -> Mapping[str, T]:
    """Returns a read-only mapping from each thing's ID to the thing."""
    return MappingProxyType({thing.id: thing for thing in things})
