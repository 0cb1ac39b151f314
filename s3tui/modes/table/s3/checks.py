"""Throws of a skill from a sheet, alone, against a number or against another throw."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.modes.table.names import Named, only_one
from s3tui.modes.table.s3.figures import Figure
from s3tui.modes.table.s3.staging import ANY_SKILL
from s3tui.storage.table_state import Change
from s3tui.systems.s3.declaration import (
    Declaration,
    coins_label,
    pay_for_stunt,
    pool_of,
    skills_thrown,
    stunt_funds,
    throw_of,
    usable_tricks,
)
from s3tui.systems.s3.skills import skill_name
from s3tui.systems.s3.throws import Effort
from s3tui.systems.s3.variants import Variants

_RULES = Variants()
_MOVEMENT = ("athletics", "acrobatics")
_MOST_WAGERS = 12


class Check(NamedTuple):
    """One character's throw, with a title for it and what its stunt costs."""

    effort: Effort
    title: str
    changes: Sequence[Change] = ()


def check_of(figure: Figure, skill: str, named: Named, actor: int) -> Check:
    """The throw of a skill, with each typed extra as a trick of a stunt. Raises `BadInput`."""
    sheet, body = figure.sheet, figure.body
    movement = skill in _MOVEMENT
    tricks = usable_tricks(sheet, ANY_SKILL, "movement" if movement else "social")
    on_offer = [(trick.name, trick.id) for trick in tricks if trick.skill != skill]
    chosen = tuple(only_one(word, on_offer, f"{figure.name}'s tricks") for word in named.extras)
    declared = Declaration(actor, skill, tricks=chosen)
    skills = skills_thrown(declared, tricks)
    if len(set(skills)) <= len(chosen):
        raise BadInput("Each trick of a stunt needs a different skill.")
    if len(chosen) > stunt_funds(body, _RULES):
        raise BadInput(f"Each trick costs 1 Breath, and {figure.name} has {body.breath}.")
    coins = coins_for(named, max(pool_of(sheet, body, one) for one in skills))
    throws = tuple(throw_of(sheet, body, _RULES, one, coins, movement) for one in skills)
    title = f"{figure.name}, {' and '.join(map(skill_name, skills))}"
    paid = replace(pay_for_stunt(body, declared, _RULES), stunts=frozenset())
    changes = [figure.with_body(paid)] if chosen else []
    return Check(with_bonus(Effort(throws, actor), named.bonus), title, changes)


def coins_for(named: Named, pool: int) -> int:
    """The typed number of coins, or else the whole pool. Raises `BadInput` if out of range."""
    most = max(1, pool)
    if named.coins is not None and not 1 <= named.coins <= most:
        name = named.character.name
        raise BadInput(f"{name}'s pool of {pool} is thrown as 1 to {most} coins.")
    return named.coins or most


def with_bonus(effort: Effort, bonus: int) -> Effort:
    """The effort with a bonus added to its total, as cover or the Narrator may give."""
    return replace(effort, throws=tuple(replace(t, bonus=t.bonus + bonus) for t in effort.throws))


def wagers_of(effort: Effort) -> list[tuple[int, str]]:
    """The whole pool and then the smaller numbers of coins, each with its label."""
    pool = max(1, *(throw.pool for throw in effort.throws))
    counts = [pool, *range(1, min(pool, _MOST_WAGERS))]
    return [(coins, coins_label(pool, coins)) for coins in counts]
