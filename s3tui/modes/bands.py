"""Drawing bands of foes, and ranking them roughly."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from random import Random
from statistics import mean

from msgspec import Struct

from s3tui.engine.entries import Scenario
from s3tui.engine.errors import BadInput
from s3tui.modes.custom import grounds
from s3tui.packs.pack import Pack
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.declaration import mean_roll
from s3tui.systems.s3.encounter import Encounter
from s3tui.systems.s3.fighters import Fighter, Role, Sheet
from s3tui.systems.s3.scenes.spec import Adventure

Band = tuple[Fighter, ...]


class FighterPool(Struct, frozen=True):
    """What fights are drawn from. It is one pack's, so that a seed means the same to everyone."""

    heroes: Band
    foes: Band
    grounds: tuple[Skirmish | None, ...]
    common: frozenset[str]
    """The IDs of those whom the pack fields several at a time. Anyone else is one of a kind."""


def roster_of(pack: Pack) -> FighterPool:
    """Collects a pack's armed heroes, foes and grounds. Raises `BadInput` if a side has none."""
    fighters = sorted(pack.entries("fighters"), key=lambda fighter: fighter.id)
    fights = [scenario for scenario in pack.scenarios if isinstance(scenario, Skirmish)]
    wards = {role.fighter.id for fight in fights for role in fight.heroes if role.ward}
    armed = [each for each in fighters if sheet_of(each).weapons and each.id not in wards]
    heroes = tuple(fighter for fighter in armed if fighter.hero)
    foes = tuple(fighter for fighter in armed if not (fighter.hero or fighter.boss))
    if not heroes or not foes:
        raise BadInput(f"the pack `{pack.id}` needs an armed hero and an armed foe")
    maps = tuple(sorted(grounds(fights), key=lambda ground: ground.id)) or (None,)
    return FighterPool(heroes, foes, maps, frozenset(_common(pack)))


def sheet_of(fighter: Fighter) -> Sheet:
    """Returns a fighter's sheet outside any scenario."""
    return Sheet(Role(fighter=fighter), "heroes", fighter.name)


def strength(band: Sequence[Fighter]) -> float:
    """Estimates a band's strength. The gap between two sides is about the log-odds of a win.

    Both sides get the same number of turns, so numbers count for less and less.
    """
    each = [_fighter_strength(sheet_of(fighter)) for fighter in band]
    return 0.8 * mean(each) + 0.2 * max(each) + 2 * log(len(each))


def draw_bands(roster: FighterPool, rng: Random, largest: int, count: int = 32) -> list[Band]:
    """Draws distinct bands, each a leader and followers. Only common foes are repeated."""
    common = [foe for foe in roster.foes if foe.id in roster.common]
    bands: dict[tuple[str, ...], Band] = {}
    for _ in range(count):
        leader, followers = rng.choice(roster.foes), rng.randrange(largest)
        if common and rng.random() < 0.8:
            band = (leader, *[rng.choice(common)] * followers)
        else:
            others = [foe for foe in roster.foes if foe is not leader]
            band = (leader, *rng.sample(others, min(followers, len(others), 2)))
        bands[tuple(sorted(foe.id for foe in band))] = band
    # Those with a name of their own are told first.
    return [tuple(sorted(band, key=lambda foe: foe.id in roster.common)) for band in bands.values()]


def _fighter_strength(sheet: Sheet) -> float:
    """Estimates one fighter's strength, with weights fitted to random fights of the core pack."""
    blows = (1.1 * mean_roll(sheet, weapon.skill) + 0.2 * weapon.damage for weapon in sheet.weapons)
    return max(blows, default=0) + 0.5 * sheet.fortitude + 0.3 * (sheet.protection() + sheet.breath)


def _common(pack: Pack) -> Iterator[str]:
    """Yields the IDs of the fighters who appear more than once in any one encounter."""
    for scenario in _scenarios(pack):
        if isinstance(scenario, Encounter):
            cast: Counter[str] = Counter()
            for _, role, _ in scenario.roles():
                cast[role.fighter.id] += role.count
            yield from (fighter for fighter, count in cast.items() if count > 1)


def _scenarios(pack: Pack) -> Iterator[Scenario]:
    """Yields the pack's scenarios, including those inside its adventures."""
    yield from pack.scenarios
    for adventure in pack.adventures:
        if isinstance(adventure, Adventure):
            for scene in adventure.scenes.values():
                yield from (choice.clash.scenario for choice in scene.choices if choice.clash)
