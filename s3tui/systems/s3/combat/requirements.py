"""Whether an effect's requirements hold, and how each reads on screen."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from s3tui.engine.entries import other
from s3tui.engine.text import counted
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import Clash, FightState, Spot
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import GRADES


class Occasion(NamedTuple):
    """The circumstances in which an effect is tried or run."""

    field: Field
    me: int | None
    """Its owner. A scenario's event may have none."""
    other: int | None = None
    clash: Clash | None = None
    source: str = ""
    """The name of what has the effect."""


class Subject(NamedTuple):
    """The fighter whom a requirement is about."""

    field: Field
    state: FightState
    who: int
    other: int | None
    clash: Clash | None

    @property
    def body(self) -> Body:
        return self.state.bodies[self.who]

    @property
    def spot(self) -> Spot:
        return self.state.spots[self.who]

    @property
    def zone(self) -> Zone:
        return self.field.zone(self.state, self.who)

    @property
    def fought(self) -> Clash:
        assert self.clash
        return self.clash

    @property
    def declared(self) -> Declaration:
        return self.fought.of(self.who)

    def beside(self, allied: bool) -> int:
        field, state, who = self.field, self.state, self.who
        side = field.sheets[who].side
        near = field.standing(state, side if allied else other(side))
        return sum(one != who and field.gap(state, who, one) == CLOSE for one in near)


def bloodied(field: Field, state: FightState, who: int) -> bool:
    return 2 * state.bodies[who].fortitude <= field.sheets[who].fortitude


def _ranged(it: Subject) -> bool:
    attack = it.fought.sides[0]
    return it.field.weapon(attack.who, attack.weapon).range != "close"


def _higher(it: Subject) -> bool:
    return it.other is not None and it.zone.height > it.field.zone(it.state, it.other).height


class Key(NamedTuple):
    holds: Callable[[Subject, Any], object]
    says: Callable[[Any], str]


def _flag(fact: Callable[[Subject], object], yes: str, no: str = "") -> Key:
    return Key(
        lambda it, wanted: bool(fact(it)) == wanted, lambda so: yes if so else no or f"not {yes}"
    )


def _any_of(names: Iterable[str]) -> str:
    return " or ".join(names)


_GRADES = dict(zip(GRADES, ("a critical", "a plain hit", "a partial", "a counter"), strict=True))
KEYS = {
    # Until they are declared, the coins could still be any number.
    "min_coins": Key(lambda it, n: not 0 < it.declared.coins < n, "on {}+ coins".format),
    "max_coins": Key(
        lambda it, n: it.declared.coins <= n, lambda n: f"on 1-{n} coins" if n > 1 else "on 1 coin"
    ),
    "blank": _flag(
        lambda it: it.fought.blank[it.who != it.fought.sides[0].who], "with no heads", "with a head"
    ),
    "grade": Key(
        lambda it, grades: it.fought.grade in grades,
        lambda grades: f"on {_any_of(_GRADES[grade] for grade in grades)}",
    ),
    "skill": Key(
        lambda it, skills: it.declared.skill in skills,
        lambda skills: f"using {_any_of(map(skill_name, skills))}",
    ),
    "ranged": _flag(_ranged, "at range", "up close"),
    "hurt": _flag(
        lambda it: it.body.fortitude < it.field.sheets[it.who].fortitude, "hurt", "unhurt"
    ),
    "bloodied": _flag(lambda it: bloodied(it.field, it.state, it.who), "bloodied"),
    "down": _flag(lambda it: it.spot.status not in ("up", "aside"), "felled", "still up"),
    "hidden": _flag(lambda it: it.spot.hidden, "hidden", "in sight"),
    "held": _flag(lambda it: it.state.held(it.who), "held"),
    "holding": _flag(lambda it: it.state.holding(it.who), "holding someone", "holding nobody"),
    "burning": _flag(lambda it: it.body.burning, "burning"),
    "moved": _flag(
        lambda it: it.state.moved and it.state.actor == it.who, "after a move", "without moving"
    ),
    "has": Key(lambda it, trait: it.spot.has(trait), lambda trait: f"with {titled(trait)}"),
    "lacks": Key(lambda it, trait: not it.spot.has(trait), lambda t: f"without {titled(t)}"),
    "alone": _flag(lambda it: not it.beside(True), "with no ally near", "beside an ally"),
    "allies": Key(
        lambda it, n: it.beside(True) >= n, lambda n: f"beside {counted(n, 'ally', 'allies')}"
    ),
    "enemies": Key(
        lambda it, n: it.beside(False) >= n, lambda n: f"beside {counted(n, 'enemy', 'enemies')}"
    ),
    "side": Key(lambda it, side: it.field.sheets[it.who].side == side, "among the {}".format),
    "zone": Key(lambda it, zone: it.spot.zone == zone, lambda zone: f"in {titled(zone)}"),
    "water": _flag(lambda it: it.zone.water, "in water", "on dry ground"),
    "cover": _flag(lambda it: it.zone.cover, "in cover", "in the open"),
    "edge": _flag(lambda it: it.zone.edge, "at an edge"),
    "higher": _flag(_higher, "from above"),
    "every": Key(lambda it, n: it.state.round % n == 0, lambda n: f"every {counted(n, 'round')}"),
}


def titled(id: str) -> str:
    return id.replace("-", " ").replace("_", " ").title()


def meets(it: Subject, needs: Iterable[tuple[str, Any]]) -> bool:
    for key, value in needs:  # noqa: SIM110 - a generator would double the cost
        if not KEYS[key].holds(it, value):
            return False
    return True


def holds(
    field: Field,
    state: FightState,
    power: Power,
    who: int,
    other: int | None = None,
    clash: Clash | None = None,
) -> bool:
    """Whether the fighter has a use of the effect left, and its requirements are met."""
    uses = power.effect.uses
    if uses and (state if power.shared else state.spots[who]).used.count(power.key) >= uses:
        return False
    # A weapon's effects need it in hand, and in an attack they need it to be the one used.
    if power.weapon and (
        clash.of(who).weapon != power.weapon
        if clash
        else power.weapon not in field.arsenal(state, who)
    ):
        return False
    if power.own and not meets(Subject(field, state, who, other, clash), power.own):
        return False
    return not power.against or (
        other is not None and meets(Subject(field, state, other, who, clash), power.against)
    )
