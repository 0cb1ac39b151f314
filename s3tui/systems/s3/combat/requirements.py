"""Whether an effect's requirements hold, and how each reads on screen."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from s3tui.engine.entries import other
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.combat.field import CLOSE, Field
from s3tui.systems.s3.combat.powers import Power, required_keys
from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.combat.state import AttackContext, FightState, Mark, Spot
from s3tui.systems.s3.declaration import Declaration
from s3tui.systems.s3.effects import Requirement
from s3tui.systems.s3.fighters import Sheet
from s3tui.systems.s3.gear import Weapon
from s3tui.systems.s3.grammar import VERB
from s3tui.systems.s3.names import Names
from s3tui.systems.s3.skills import Skill, skill_name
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
    trait: Mark | None = None
    """The trait that has the effect, if one has. With 0 `stacks`, they are read from the state."""
    zone: str = ""
    """What `here` means, if it is a marked zone and not the owner's."""


class Subject(Struct, frozen=True, gc=False):
    """The fighter whom a requirement is about."""

    field: Field
    state: FightState
    who: int
    other: int | None
    clash: AttackContext | None

    @property
    def sheet(self) -> Sheet:
        """The fighter's sheet."""
        return self.field.sheets[self.who]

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
    return _at_half(field.sheets[who], state.bodies[who])


def _at_half(sheet: Sheet, body: Body) -> bool:
    """Whether the body has half the sheet's Fortitude or less."""
    return 2 * body.fortitude <= sheet.fortitude


def _higher(it: Subject) -> bool:
    """Whether the subject stands higher than the other fighter."""
    return it.other is not None and it.zone.height > it.field.zone(it.state, it.other).height


class Phrases(NamedTuple):
    """The ways in which one key of a requirement reads. Either may be empty."""

    predicate: str
    """What must be true of the fighter, from a bare verb: "be hurt", "throw no heads"."""
    manner: str = ""
    """The same as a phrase after a verb such as "attack": "with no heads"."""


class RequirementKey(NamedTuple):
    """One key of a requirement: how it is tested, and how it reads."""

    holds: Callable[[Subject, Any], object]
    says: Callable[[Any], Phrases]
    named: Callable[[Names, Any], Any] = lambda names, value: value
    """Turns the key's value into what `says` takes, with names in place of IDs."""

    def phrases(self, value: Any, names: Names) -> Phrases:
        """Words the key with this value."""
        return self.says(self.named(names, value))


def _threw_no_heads(it: Subject) -> bool:
    """Whether the fighter's throw in the attack came up with no heads."""
    attacker_blank, defender_blank = it.fought.blank
    return attacker_blank if it.who == it.fought.sides[0].who else defender_blank


def _flag(fact: Callable[[Subject], object], yes: Phrases, no: Phrases) -> RequirementKey:
    """Makes a true-or-false key that reads as `yes` or `no`."""
    return RequirementKey(
        lambda it, wanted: bool(fact(it)) == wanted, lambda wanted: yes if wanted else no
    )


def _state(fact: Callable[[Subject], object], yes: str, no: str = "") -> RequirementKey:
    """Makes a true-or-false key that reads "is ...", with `yes` or `no`."""
    return _flag(fact, Phrases(f"be {yes}"), Phrases(f"be {no}" if no else f"be not {yes}"))


def _beside(count: int, one: str, many: str) -> Phrases:
    """Words a least number of neighbours, such as "is beside 2+ allies"."""
    return Phrases(f"be beside {count}+ {many}" if count > 1 else f"be beside {one}")


def _using(skills: Iterable[Skill]) -> Phrases:
    """Words the skills of which one must be thrown."""
    names = " or ".join(map(skill_name, skills))
    return Phrases(f"use {names}", f"using {names}")


def _announced(it: Subject) -> bool:
    """Whether the subject's turn is announced, or is under way as announced."""
    plan = it.state.announced
    return plan is not None and plan.stage != "weak" and plan.actor == it.who


def _targeted(it: Subject) -> bool:
    """Whether the announced turn is aimed at the subject, or has been drawn onto them."""
    plan = it.state.announced
    if plan is None or plan.stage == "weak":
        return False
    return it.who == (plan.action.target if plan.guard is None else plan.guard)


def phrases_of(need: Requirement, names: Names) -> list[Phrases]:
    """Words each key of a requirement, with its coins first and as one."""
    keys = [(key, value) for key, value in required_keys(need) if not key.endswith("_coins")]
    phrases = [KEYS[key].phrases(value, names) for key, value in keys]
    return [coin_phrases(need), *phrases] if need.counts_coins else phrases


def _any_of(worded: list[list[Phrases]]) -> Phrases:
    """Words alternatives, such as "be hurt or burning"."""
    manner = ""
    if all(each.manner for option in worded for each in option):
        manner = " or ".join(" ".join(each.manner for each in option) for option in worded)
    if not any(each.predicate for option in worded for each in option):
        return Phrases("", manner)
    ways = [[each.predicate or f"do so {each.manner}" for each in option] for option in worded]
    texts = [f" and {VERB}".join(way) for way in ways]
    if all(text.startswith("be ") and VERB not in text and " not " not in text for text in texts):
        return Phrases("be " + " or ".join(text.removeprefix("be ") for text in texts), manner)
    comma = "," if any(len(way) > 1 for way in ways) else ""
    return Phrases(f"{comma} or {VERB}".join(texts), manner)


_GRADES = dict(zip(GRADES, ("a critical", "a plain hit", "a partial", "a counter"), strict=True))
KEYS: dict[str, RequirementKey] = {
    # Until they are declared, the coins could still be any number.
    "min_coins": RequirementKey(
        lambda it, n: not 0 < it.declared.coins < n,
        lambda n: coin_phrases(Requirement(min_coins=n)),
    ),
    "max_coins": RequirementKey(
        lambda it, n: it.declared.coins <= n, lambda n: coin_phrases(Requirement(max_coins=n))
    ),
    "blank": _flag(
        _threw_no_heads,
        Phrases("throw no heads", "with no heads"),
        Phrases("throw a head", "with a head"),
    ),
    "grade": RequirementKey(
        lambda it, grades: it.fought.grade in grades,
        lambda grades: Phrases("", f"with {' or '.join(_GRADES[grade] for grade in grades)}"),
    ),
    "skill": RequirementKey(lambda it, skills: it.declared.skill in skills, _using),
    "ranged": _flag(
        lambda it: it.weapon.range != "close", Phrases("", "at range"), Phrases("", "up close")
    ),
    "lethal": _flag(
        lambda it: it.weapon.lethal,
        Phrases("", "with a lethal weapon"),
        Phrases("", "with a nonlethal weapon"),
    ),
    "hurt": _state(lambda it: it.body.fortitude < it.sheet.fortitude, "hurt", "unhurt"),
    "bloodied": _state(lambda it: _at_half(it.sheet, it.body), "bloodied"),
    "down": _state(
        lambda it: it.spot.status not in ("up", "aside"), "out of the fight", "standing"
    ),
    "hidden": _state(lambda it: it.spot.hidden, "hidden", "in sight"),
    "held": _state(lambda it: it.state.held(it.who), "held"),
    "holding": _state(lambda it: it.state.holding(it.who), "holding someone", "holding nobody"),
    "burning": _state(lambda it: it.body.burning, "burning"),
    "moved": _flag(
        lambda it: it.state.moved and it.state.actor == it.who,
        Phrases("have just moved"),
        Phrases("have not moved"),
    ),
    "has": RequirementKey(
        lambda it, trait: it.spot.has(trait), lambda trait: Phrases(f"have {trait}"), Names.trait
    ),
    "lacks": RequirementKey(
        lambda it, trait: not it.spot.has(trait),
        lambda trait: Phrases(f"lack {trait}"),
        Names.trait,
    ),
    "alone": _state(lambda it: not it.beside(True), "away from allies", "beside an ally"),
    "allies": RequirementKey(
        lambda it, n: it.beside(True) >= n, lambda n: _beside(n, "an ally", "allies")
    ),
    "enemies": RequirementKey(
        lambda it, n: it.beside(False) >= n, lambda n: _beside(n, "an enemy", "enemies")
    ),
    "side": RequirementKey(
        lambda it, side: it.who in it.field.sides[side],
        lambda side: Phrases("be a hero" if side == "heroes" else "be a foe"),
    ),
    "zone": RequirementKey(
        lambda it, zone: it.spot.zone == zone, lambda zone: Phrases(f"be in {zone}"), Names.zone
    ),
    "water": _state(lambda it: it.zone.water, "in water", "on dry ground"),
    "cover": _state(lambda it: it.zone.cover, "in cover", "in the open"),
    "edge": _state(lambda it: it.zone.edge, "at an edge"),
    "higher": _state(_higher, "on higher ground"),
    "every": RequirementKey(
        lambda it, n: it.state.round % n == 0, lambda n: Phrases("", f"in {every_round(n)}")
    ),
    # Until the coins are declared, a trick could still be added.
    "stunt": RequirementKey(
        lambda it, wanted: not it.declared.coins or bool(it.declared.tricks) == wanted,
        lambda wanted: (
            Phrases("use a stunt", "with a stunt")
            if wanted
            else Phrases("use no stunt", "with no stunt")
        ),
    ),
    "announced": _state(_announced, "next to act"),
    "targeted": _state(_targeted, "targeted by the announced turn"),
    "guarding": _state(lambda it: it.spot.stance and it.spot.stance.kind == "guard", "guarding"),
    "armor": RequirementKey(
        lambda it, n: it.field.armor(it.state, it.who) >= n,
        lambda n: Phrases(f"have {n}+ armor" if n > 1 else "have armor"),
    ),
    "stacks": RequirementKey(
        lambda it, need: it.spot.stacks(need[0]) >= need[1],
        lambda need: Phrases(f"have {need[1]}+ {need[0]}"),
        lambda names, need: (names.trait(need[0]), need[1]),
    ),
    "ground": RequirementKey(
        lambda it, trait: trait in [m.trait.pack_id for m in it.state.marks_on(it.spot.zone)],
        lambda trait: Phrases(f"be in a zone with {trait}"),
        Names.trait,
    ),
    "either": RequirementKey(
        lambda it, options: any(meets(it, required_keys(option)) for option in options),
        _any_of,
        lambda names, options: [phrases_of(option, names) for option in options],
    ),
}


def coin_phrases(need: Requirement) -> Phrases:
    """Words the coins that a requirement allows."""
    return Phrases(f"throw {need.coins}", f"with {need.coins}")


def every_round(n: int) -> str:
    """Returns "every round", "every second round" and so on."""
    endings = {} if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    nth = {1: "", 2: "second ", 3: "third "}.get(n, f"{n}{endings.get(n % 10, 'th')} ")
    return f"every {nth}round"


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
