"""Drawing bands of foes, and ranking them roughly."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from s3tui.arena.endless.custom import grounds
from s3tui.engine.errors import BadInput
from s3tui.packs.pack import Pack
from s3tui.rules.combat.skirmish import Skirmish
from s3tui.rules.declaration import expected
from s3tui.rules.fighters import Fighter, Role, Sheet

Band = tuple[Fighter, ...]


class Stock(Struct, frozen=True):
    """What fights are drawn from. It is one pack's, so that a seed means the same to everyone."""

    heroes: Band
    foes: Band
    grounds: tuple[Skirmish | None, ...]


def stock_of(pack: Pack) -> Stock:
    fighters = sorted(pack.entries("fighters"), key=lambda fighter: fighter.id)
    fights = [scenario for scenario in pack.scenarios if isinstance(scenario, Skirmish)]
    wards = {role.fighter.id for fight in fights for role in fight.heroes if role.ward}
    armed = [each for each in fighters if sheet_of(each).weapons and each.id not in wards]
    heroes = tuple(fighter for fighter in armed if fighter.hero)
    foes = tuple(fighter for fighter in armed if not fighter.hero)
    if not heroes or not foes:
        raise BadInput(f"the pack `{pack.id}` needs an armed hero and an armed foe")
    return Stock(heroes, foes, tuple(sorted(grounds(fights), key=lambda g: g.id)) or (None,))


def sheet_of(fighter: Fighter) -> Sheet:
    return Sheet(Role(fighter=fighter), "heroes", fighter.name)


def might(band: Sequence[Fighter]) -> float:
    """A rule of thumb for ranking, and never shown as odds.

    Both sides get the same number of turns, so numbers add staying power but not blows.
    """
    sheets = [sheet_of(fighter) for fighter in band]
    blows = [_blow(sheet) for sheet in sheets]
    blow = (max(blows) + sum(blows) / len(blows)) / 2
    return blow * blow * sum(sheet.fortitude * 1.3 ** sheet.protection() for sheet in sheets)


def draw_bands(stock: Stock, rng: Random, largest: int, count: int = 48) -> list[Band]:
    """Different bands of a leader and like followers, the weakest first."""
    bands: dict[tuple[str, ...], Band] = {}
    for _ in range(count):
        pair = rng.choice(stock.foes), rng.choice(stock.foes)
        follower, leader = sorted(pair, key=lambda foe: might([foe]))
        band = (leader, *[follower] * rng.randrange(largest))
        bands[tuple(foe.id for foe in band)] = band
    return sorted(bands.values(), key=might)


def _blow(sheet: Sheet) -> float:
    blows = [expected(sheet, w.skill) + w.offense + w.damage / 2 for w in sheet.weapons]
    return max([1.0, *blows])
