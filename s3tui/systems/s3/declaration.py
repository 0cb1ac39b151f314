"""Declaring a throw: skill, then stunt, then coins. Fights, chases and scenes share it."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from s3tui.engine.caches import owned_cache
from s3tui.engine.events import Event
from s3tui.engine.stages import Option
from s3tui.engine.text import counted
from s3tui.systems.s3.body import Body
from s3tui.systems.s3.fighters import Sheet, unique
from s3tui.systems.s3.gear import Trick
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import Throw, coin_worths
from s3tui.systems.s3.variants import Variants

NO_MORE = Option("plain")
_ADRENALINE = {"bonus": 1, "off": 0, "penalty": -1}


class Declaration(Struct, frozen=True, omit_defaults=True, gc=False):
    """What one fighter has said so far about a throw."""

    who: int
    skill: str = ""
    weapon: str = ""
    tricks: tuple[str, ...] = ()
    coins: int = 0
    talent: str = ""
    bonus: int = 0
    """What effects add to a throw outside a fight, once its coins are declared."""


def skill_options(sheet: Sheet, skills: Sequence[str]) -> tuple[Option, ...]:
    """An option for each listed skill that the fighter has, the best first.

    A fighter with none of them is offered the first, untrained.
    """
    return _skill_options(sheet, tuple(skills))


@owned_cache(maxsize=2048)
def _skill_options(sheet: Sheet, skills: tuple[str, ...]) -> tuple[Option, ...]:
    """Returns an option for each trained skill, best first, or else for the first skill."""
    known = sorted((s for s in skills if s in sheet.skills), key=lambda s: -mean_roll(sheet, s))
    return tuple(Option("skill", skill) for skill in known or skills[:1])


def mean_roll(sheet: Sheet, skill: str, geared: bool = True) -> float:
    """The fighter's mean roll in a skill, without Adrenaline."""
    return sheet.pool(skill) / 2 + sheet.shift(skill, geared)


def usable_tricks(sheet: Sheet, at_hand: Sequence[Trick], use: str) -> tuple[Trick, ...]:
    """The fighter's own tricks and those at hand, as far as they suit the throw and the fighter."""
    return tuple(
        trick
        for trick in unique((*sheet.tricks, *at_hand))
        if trick.use in ("any", use) and trick.skill in sheet.skills
    )


def stunt_funds(body: Body, rules: Variants) -> int:
    """How many tricks the fighter can pay for."""
    return body.breath if rules.stunt_cost == "breath" else body.fortune


def stunt_options(
    declared: Declaration, tricks: Sequence[Trick], body: Body, rules: Variants
) -> tuple[Option, ...]:
    """The options to stop or to add one more trick.

    Tricks are added in order, so each stunt can be declared in only one way.
    """
    funds = stunt_funds(body, rules)
    on_offer = tuple([(trick.id, trick.skill) for trick in tricks])
    return _stunt_options(
        declared.skill, declared.weapon, declared.tricks, on_offer, funds, body.stunts
    )


@lru_cache(maxsize=8192)
def _stunt_options(
    skill: str,
    weapon: str,
    so_far: tuple[str, ...],
    tricks: tuple[tuple[str, str], ...],
    funds: int,
    used: frozenset[str],
) -> tuple[Option, ...]:
    """The cached part of `stunt_options`. `tricks` has each trick's ID and skill."""

    def additions(chosen: tuple[str, ...]) -> list[str]:
        if len(chosen) >= funds:
            return []
        taken = [index for index, (trick, _) in enumerate(tricks) if trick in chosen]
        skills = {skill, *(tricks[index][1] for index in taken)}
        later = tricks[max(taken, default=-1) + 1 :]
        return [trick for trick, its_skill in later if its_skill not in skills]

    def is_new(chosen: tuple[str, ...]) -> bool:
        return _stunt_key(weapon, chosen) not in used

    def can_finish(chosen: tuple[str, ...]) -> bool:
        return is_new(chosen) or any(can_finish((*chosen, more)) for more in additions(chosen))

    more = [Option("trick", trick) for trick in additions(so_far) if can_finish((*so_far, trick))]
    return (NO_MORE, *more) if is_new(so_far) else tuple(more)


def with_trick(declared: Declaration, option: Option) -> Declaration:
    """Returns the declaration with the option's trick added."""
    return replace(declared, tricks=(*declared.tricks, option.what))


def pay_for_stunt(body: Body, declared: Declaration, rules: Variants) -> Body:
    """The body after the declared stunt is paid for and recorded as used."""
    if not declared.tricks:
        return body
    left = stunt_funds(body, rules) - len(declared.tricks)
    stunts = body.stunts | {_stunt_key(declared.weapon, declared.tricks)}
    return replace(body, stunts=stunts, **{rules.stunt_cost: left})


def _stunt_key(weapon: str, tricks: Sequence[str]) -> str:
    """The text that stands for a stunt in `Body.stunts`."""
    return f"{weapon}:{'+'.join(sorted(tricks))}"


def skills_thrown(declared: Declaration, tricks: Sequence[Trick]) -> list[str]:
    """The declared skill, and then the skill of each declared trick."""
    if not declared.tricks:
        return [declared.skill]
    return [declared.skill, *(trick.skill for trick in tricks if trick.id in declared.tricks)]


@lru_cache(maxsize=256)
def coin_options(pool: int) -> tuple[Option, ...]:
    """An option for each number of coins, from one to the whole pool."""
    return tuple(Option("coins", count=count) for count in range(1, max(1, pool) + 1))


def pool_of(sheet: Sheet, body: Body, skill: str) -> int:
    """The pool of a skill. For `fortitude`, it is the Fortitude that is left."""
    return body.fortitude if skill == "fortitude" else sheet.pool(skill)


def throw_of(
    sheet: Sheet, body: Body, rules: Variants, skill: str, coins: int, movement: bool = False
) -> Throw:
    """One skill's throw, before any weapon or mount."""
    pool = pool_of(sheet, body, skill)
    return Throw(
        pool,
        (coins if coins < pool else pool) or 1,
        skill,
        body.adrenaline * _ADRENALINE[rules.adrenaline],
        sheet.bonus.get(skill, 0),
        sheet.penalty.get(skill, 0),
        divisor=2**body.legs if movement else 1,
    )


def coins_label(pool: int, coins: int) -> str:
    """The label for a number of coins, such as "2 coins: 4 and 5" or "5 coins of 2"."""
    *rest, last = coin_worths(pool, max(1, min(coins, pool)))
    label = counted(coins, "coin")
    if not rest or rest[0] == last:
        return label if last == 1 else f"{label} of {last}"
    if len(rest) > 1:
        return f"{label}: {len(rest)}×{rest[0]} and {last}"
    return f"{label}: {rest[0]} and {last}"


def trick_label(
    sheet: Sheet, tricks: Sequence[Trick], declared: Declaration, option: Option
) -> str:
    """Returns the menu line for adding a trick, or for adding no more."""
    for trick in tricks:
        if trick.id == option.what:
            return f"{trick.name} ({skill_label(sheet, trick.skill)})"
    return "No more" if declared.tricks else "No stunt"


def skill_label(sheet: Sheet, skill: str, geared: bool = True) -> str:
    """A skill with its pool and its modifier from gear and armor: "Acrobatics 8-1"."""
    shift = sheet.shift(skill, geared)
    return f"{skill_name(skill)} {sheet.pool(skill)}" + (f"{shift:+}" if shift else "")


class Declared(Event, frozen=True, tag="declared"):
    """A throw was declared in full."""

    who: int
    skill: str
    weapon: str
    tricks: tuple[str, ...]
    coins: int
    pool: int
    """The largest pool thrown, which is the most coins that could have been declared."""


def declared_event(declared: Declaration, pool: int) -> Declared:
    """Returns the event that announces a finished declaration."""
    d = declared
    return Declared(d.who, d.skill, d.weapon, d.tricks, d.coins, pool)


def stunt_obstacle(
    declared: Declaration, tricks: Sequence[Trick], body: Body, rules: Variants
) -> list[str]:
    """Why no stunt was offered, if there were tricks to make one of."""
    fitting = any(trick.skill != declared.skill for trick in tricks)
    if declared.tricks or not fitting or len(stunt_options(declared, tricks, body, rules)) > 1:
        return []
    if stunt_funds(body, rules):
        return ["Every stunt here has been used in this scene."]
    return [f"No {rules.stunt_cost.title()} left for a stunt."]
