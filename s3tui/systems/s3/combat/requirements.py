"""Whether an effect's requirements hold, and how each reads on screen."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from s3tui.engine.entries import other
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.powers import Power
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import AttackContext, FightState, Spot
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import GRADES


class Occasion(Struct, frozen=True, gc=False):
    """The circumstances in which an effect is tried or run."""

    field: Field
    me: int | None
    """The effect's owner. A scenario's event may have none."""
    other: int | None = None
    clash: AttackContext | None = None
    source: str = ""
    """The name of what has the effect."""


class Subject(Struct, frozen=True, gc=False):
    """The fighter whom a requirement is about."""

    field: Field
    state: FightState
    who: int
    other: int | None
    clash: AttackContext | None

    @property
    def body(self) -> Body:
        """The fighter's current body, with its Fortitude, Breath and injuries."""
        return self.state.bodies[self.who]

    @property
    def spot(self) -> Spot:
        """The fighter's current position and status in the fight."""
        return self.state.spots[self.who]

    @property
    def zone(self) -> Zone:
        """The zone that the fighter is in."""
        return self.field.zone(self.state, self.who)

    @property
    def fought(self) -> AttackContext:
        """The `clash`, for requirements that are only tested in an attack."""
        assert self.clash
        return self.clash

    @property
    def declared(self) -> Declaration:
        """What the fighter declared for the attack being tested, as attacker or defender."""
        return self.fought.of(self.who)

    @property
    def weapon(self) -> Weapon:
        """The attacker's weapon, whichever side the subject is on."""
        attack = self.fought.sides[0]
        return self.field.weapon(attack.who, attack.weapon)

    def beside(self, allied: bool) -> int:
        """Counts the other allies, or else the enemies, who are at close range."""
        field, state, who = self.field, self.state, self.who
        side = field.sheets[who].side
        near = field.within(
            state, who, field.standing(state, side if allied else other(side)), CLOSE
        )
        return len(near) - (who in near)


def bloodied(field: Field, state: FightState, who: int) -> bool:
    """Whether the fighter is down to half their Fortitude or less."""
    return 2 * state.bodies[who].fortitude <= field.sheets[who].fortitude


def _higher(it: Subject) -> bool:
    """Whether the subject stands higher than the other fighter."""
    return it.other is not None and it.zone.height > it.field.zone(it.state, it.other).height


class RequirementKey(NamedTuple):
    """One key of a requirement: how it is tested, and how it reads."""

    holds: Callable[[Subject, Any], object]
    says: Callable[[Any], str]
    """Words the key for the effect's owner: "with 3+ coins", "while hurt"."""
    tells: Callable[[Any], str] | None = None
    """Words the key for the other fighter: "is hurt". None if it is not about one fighter."""


def _by_truth(yes: str, no: str) -> Callable[[bool], str]:
    """Returns a function that words true as `yes`, and false as `no`."""
    return lambda value: yes if value else no


def _threw_no_heads(it: Subject) -> bool:
    """Whether the fighter's throw in the attack came up with no heads."""
    attacker_blank, defender_blank = it.fought.blank
    return attacker_blank if it.who == it.fought.sides[0].who else defender_blank


def _flag(
    fact: Callable[[Subject], object], says: tuple[str, str], tells: tuple[str, ...] = ()
) -> RequirementKey:
    """Makes a true-or-false key. Each pair has the words for true, and then for false."""
    return RequirementKey(
        lambda it, wanted: bool(fact(it)) == wanted,
        _by_truth(*says),
        _by_truth(*tells) if tells else None,
    )


def _being(holds: Callable[[Subject, Any], object], state: Callable[[Any], str]) -> RequirementKey:
    """Makes a key that reads "while ..." for the owner, and "is ..." for the other fighter."""
    return RequirementKey(
        holds, lambda value: f"while {state(value)}", lambda value: f"is {state(value)}"
    )


def _state(fact: Callable[[Subject], object], yes: str, no: str = "") -> RequirementKey:
    """Makes a true-or-false key that reads "while ..." or "is ...", with `yes` or `no`."""
    return _being(lambda it, wanted: bool(fact(it)) == wanted, _by_truth(yes, no or f"not {yes}"))


def _manner(
    holds: Callable[[Subject, Any], object], what: Callable[[Any], str], says: str, tells: str = ""
) -> RequirementKey:
    """Makes a key that reads as `says` or `tells`, followed by its value as `what` words it."""
    return RequirementKey(
        holds,
        lambda value: f"{says} {what(value)}",
        (lambda value: f"{tells} {what(value)}") if tells else None,
    )


_GRADES = dict(zip(GRADES, ("a critical", "a plain hit", "a partial", "a counter"), strict=True))
KEYS = {
    # Until they are declared, the coins could still be any number.
    "min_coins": _manner(
        lambda it, n: not 0 < it.declared.coins < n, "{}+ coins".format, "on", "throws"
    ),
    "max_coins": _manner(
        lambda it, n: it.declared.coins <= n,
        lambda n: f"1-{n} coins" if n > 1 else "1 coin",
        "on",
        "throws",
    ),
    "blank": _flag(
        _threw_no_heads,
        ("with no heads", "with a head"),
        ("throws no heads", "throws a head"),
    ),
    "grade": _manner(
        lambda it, grades: it.fought.grade in grades,
        lambda grades: " or ".join(_GRADES[grade] for grade in grades),
        "on",
    ),
    "skill": _manner(
        lambda it, skills: it.declared.skill in skills,
        lambda skills: " or ".join(map(skill_name, skills)),
        "using",
        "uses",
    ),
    "ranged": _flag(
        lambda it: it.weapon.range != "close",
        ("at range", "up close"),
    ),
    "lethal": _flag(
        lambda it: it.weapon.lethal,
        ("in a lethal attack", "in a nonlethal attack"),
    ),
    "hurt": _state(
        lambda it: it.body.fortitude < it.field.sheets[it.who].fortitude, "hurt", "unhurt"
    ),
    "bloodied": _state(lambda it: bloodied(it.field, it.state, it.who), "bloodied"),
    "down": _state(lambda it: it.spot.status not in ("up", "aside"), "down", "still up"),
    "hidden": _state(lambda it: it.spot.hidden, "hidden", "in sight"),
    "held": _state(lambda it: it.state.held(it.who), "held"),
    "holding": _state(lambda it: it.state.holding(it.who), "holding someone", "holding nobody"),
    "burning": _state(lambda it: it.body.burning, "burning"),
    "moved": _flag(
        lambda it: it.state.moved and it.state.actor == it.who,
        ("after moving", "without moving"),
        ("has just moved", "has not moved"),
    ),
    "has": _manner(lambda it, trait: it.spot.has(trait), lambda id: titled(id), "with", "has"),
    "lacks": _manner(lambda it, id: not it.spot.has(id), lambda id: titled(id), "without", "lacks"),
    "alone": _state(lambda it: not it.beside(True), "away from allies", "beside an ally"),
    "allies": _being(
        lambda it, n: it.beside(True) >= n,
        lambda n: f"beside {n}+ allies" if n > 1 else "beside an ally",
    ),
    "enemies": _being(
        lambda it, n: it.beside(False) >= n,
        lambda n: f"beside {n}+ enemies" if n > 1 else "beside an enemy",
    ),
    "side": _manner(
        lambda it, side: it.who in it.field.sides[side],
        {"heroes": "a hero", "foes": "a foe"}.__getitem__,
        "for",
        "is",
    ),
    "zone": _being(lambda it, zone: it.spot.zone == zone, lambda zone: f"in {place_name(zone)}"),
    "water": _state(lambda it: it.zone.water, "in water", "on dry ground"),
    "cover": _state(lambda it: it.zone.cover, "in cover", "in the open"),
    "edge": _state(lambda it: it.zone.edge, "at an edge"),
    "higher": _state(_higher, "on higher ground"),
    "every": RequirementKey(
        lambda it, n: it.state.round % n == 0, lambda n: f"every {_nth(n)}round"
    ),
}


def _nth(n: int) -> str:
    """Returns the ordinal for "every ... round", with its space: "" for 1, "second " for 2."""
    endings = {} if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return {1: "", 2: "second ", 3: "third "}.get(n, f"{n}{endings.get(n % 10, 'th')} ")


def place_name(zone: str) -> str:
    """Turns a zone's ID into a phrase for mid-sentence, such as "the timber yard"."""
    return f"the {titled(zone).lower().removeprefix('the ')}"


_SMALL = ("a", "an", "and", "in", "of", "on", "the", "to", "with")


def titled(id: str) -> str:
    """Turns an ID into a name in title case."""
    first, *rest = id.replace("-", " ").replace("_", " ").split() or [id]
    return " ".join([first.title(), *(word if word in _SMALL else word.title() for word in rest)])


def meets(it: Subject, needs: Iterable[tuple[str, Any]]) -> bool:
    """Whether every key and value in `needs` is true of the subject."""
    for key, value in needs:  # noqa: SIM110 - a generator would double the cost
        if not KEYS[key].holds(it, value):
            return False
    return True


def has_uses(state: FightState, power: Power, who: int) -> bool:
    """Whether the effect is unlimited, or the fighter has a use of it left."""
    uses = power.effect.uses
    return not uses or (state if power.shared else state.spots[who]).used.count(power.key) < uses


def holds(
    field: Field,
    state: FightState,
    power: Power,
    who: int,
    other: int | None = None,
    clash: AttackContext | None = None,
) -> bool:
    """Whether the fighter has a use of the effect left, and its requirements are met."""
    if power.effect.uses and not has_uses(state, power, who):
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
