"""Fights of every kind that an author might write, drawn at random to train on."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from s3tui.packs.library import Library
from s3tui.packs.reading import read_value
from s3tui.systems.s3.combat.objective import Objective
from s3tui.systems.s3.combat.spec import Hazard, Path, Ride, Skirmish, Twist, Zone
from s3tui.systems.s3.fighters import Fighter, Role, adjust_fighter, unique
from s3tui.systems.s3.skills import DODGE_SKILLS
from s3tui.systems.s3.variants import Variants

from .effects import random_talent, random_trait

PACKS = ("core", "late-governor")
_OBJECTIVES: Any = {"defeat": 9, "hold_out": 2, "escape": 3, "protect": 3, "capture": 3, "reach": 3}
_ROUND_LIMIT = 20


@cache
def _built_in_entries(table: str) -> list[Any]:
    """The entries of one table, from all the built-in packs in `PACKS`."""
    library = Library()
    return [entry for pack in PACKS for entry in library.pack(pack).entries(table)]


@cache
def _built_in_fights() -> list[Skirmish]:
    """Every fight in the built-in packs that has fewer than 16 fighters."""

    def within(value: object) -> Iterator[Skirmish]:
        if isinstance(value, Skirmish):
            yield value
        elif isinstance(value, Struct | tuple) and not isinstance(value, Fighter):
            for part in astuple(value) if isinstance(value, Struct) else value:
                yield from within(part)

    found = within((*_built_in_entries("scenarios"), *_built_in_entries("stops")))
    return [fight for fight in found if sum(role.count for _, role, _ in fight.roles()) < 16]


def random_fight(rng: Random) -> Skirmish:
    """Returns a valid fight, which may be far from even."""
    while True:
        drawn = _recast(rng) if rng.random() < 0.2 else _invented(rng)
        if rng.random() < 0.2:
            drawn = _resized(drawn, rng.choice([-4, -3, -2, 2]))
        if not any(drawn.faults()):
            return drawn


def _resized(drawn: Skirmish, by: int) -> Skirmish:
    """The fight with everyone's pools and Fortitude changed by the same amount."""
    heroes = [replace(role, fighter=adjust_fighter(role.fighter, by, by)) for role in drawn.heroes]
    return harder(replace(drawn, heroes=tuple(heroes)), by)


def harder(drawn: Skirmish, by: int) -> Skirmish:
    """The fight with every foe strengthened by `by`, or weakened if that is negative."""
    foes = [replace(role, fighter=adjust_fighter(role.fighter, by, by)) for role in drawn.foes]
    return replace(drawn, foes=tuple(foes))


def _recast(rng: Random) -> Skirmish:
    """A random built-in fight, with random heroes in place of its own."""
    drawn = rng.choice(_built_in_fights())
    heroes = [_random_fighter(rng, f"hero-{n}", "hero") for n in range(rng.randint(1, 3))]
    rules = replace(drawn.rules, round_limit=_ROUND_LIMIT, telegraph=rng.random() < 0.7)
    return replace(drawn.starring(heroes), rules=rules, chase=None)


def _random_fighter(rng: Random, name: str, rank: str) -> Fighter:
    """A random fighter of a rank: "hero", "boss", "foe" or "mob"."""
    if rng.random() < 0.3:
        like = [
            f
            for f in _built_in_entries("fighters")
            if (f.hero, f.boss) == (rank == "hero", rank == "boss")
        ]
        return adjust_fighter(rng.choice(like), rng.randint(-1, 1), rng.randint(-1, 1))
    pool, fortitude, breath, talents, traits = {
        "hero": ((7, 10), (9, 15), (1, 5), (0, 4), 0.2),
        "boss": ((7, 12), (9, 20), (0, 4), (0, 2), 0.9),
        "foe": ((5, 9), (6, 13), (0, 2), (0, 1), 0.5),
        "mob": ((4, 8), (3, 9), (0, 0), (0, 0), 0.4),
    }[rank]
    close = [weapon for weapon in _built_in_entries("weapons") if weapon.range == "close"]
    weapons = [rng.choice(close if rng.random() < 0.5 else _built_in_entries("weapons"))]
    weapons += _maybe_one(rng, "weapons", 0.25)
    best = rng.randint(*pool)
    others = [*rng.sample(DODGE_SKILLS, 2), "athletics", "acrobatics", "hand_to_hand", "stealth"]
    skills = {s: max(1, best - rng.randint(1, 4)) for s in others if rng.random() < 0.55}
    skills |= {weapon.skill: best - n for n, weapon in enumerate(weapons)}
    skills |= {skill: rng.randint(4, 9) for skill in ("piloting", "animal_handling")}
    suited = [talent for talent in _built_in_entries("talents") if talent.suits(skills)]
    own_talents = [
        rng.choice(suited) if rng.random() < 0.6 else random_talent(rng, f"{name}-talent-{n}")
        for n in range(rng.randint(*talents))
    ]
    own_traits = _maybe_one(rng, "traits", 0.6 * traits)
    if rng.random() < 0.6 * traits:
        own_traits += (random_trait(rng, f"{name}-trait"),)
    return Fighter(
        id=name,
        name=name,
        fortitude=rng.randint(*fortitude),
        breath=rng.randint(*breath),
        skills=skills,
        weapons=tuple(w if rng.random() < 0.5 else replace(w, tricks=()) for w in weapons),
        armor=rng.choice(_built_in_entries("armor")) if rng.random() < 0.35 else None,
        items=_maybe_one(rng, "items", 0.15),
        talents=unique(own_talents),
        traits=own_traits,
    )


def _maybe_one(rng: Random, table: str, chance: float) -> tuple[Any, ...]:
    """One random built-in entry of a table, with this chance, and otherwise none."""
    entry = rng.choice(_built_in_entries(table))
    return (entry,) if rng.random() < chance else ()


def _random_zones(rng: Random) -> list[Zone]:
    """One to six connected zones, with random terrain."""
    zones: list[Zone] = []
    for n in range(rng.choice([1, 2, 3, 3, 3, 4, 4, 5, 6])):
        joined = {n - 1 if rng.random() < 0.75 else rng.randrange(n) for _ in range(2 if n else 0)}
        zones.append(
            Zone(
                id=f"z{n}",
                name=f"z{n}",
                area=rng.choice("aaab"),
                links=tuple(Path(to=f"z{to}", stairs=rng.random() < 0.6) for to in sorted(joined)),
                cover=rng.choice([0, 0, 0, 1, 2]),
                height=rng.choice([0, 0, 0, 0, 1, 2]),
                water=rng.random() < 0.1,
                hazard=Hazard(name="h", damage=rng.randint(2, 6)) if rng.random() < 0.15 else None,
                edge="the edge" if rng.random() < 0.12 else "",
                distraction=rng.random() < 0.15,
                enclosed=rng.random() < 0.1,
            )
        )
    return zones


def _invented(rng: Random) -> Skirmish:
    """A fight with random zones, fighters, objective and events. It may be invalid."""
    zones = _random_zones(rng)
    ids = [zone.id for zone in zones]
    kind = rng.choices(list(_OBJECTIVES), list(_OBJECTIVES.values()))[0]
    if kind in ("escape", "reach") and len(ids) < 3:
        return _invented(rng)
    count = rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 3, 4])
    heroes = [
        Role(fighter=_random_fighter(rng, f"hero-{n}", "hero"), zone=ids[0]) for n in range(count)
    ]
    foes = [_random_foe(rng, n, ids) for n in range(rng.randint(1, min(4, count + 1)))]
    timed = kind == "hold_out" or rng.random() < (0.1 if kind == "defeat" else 0.6)
    objective = Objective(kind=kind, rounds=rng.randint(4, 8) if timed else None)
    if kind in ("escape", "reach"):
        # Somebody must bar the way, or it is no fight.
        foes[0] = replace(foes[0], zone=ids[1])
    if kind == "escape":
        zones[-1] = replace(zones[-1], exit="heroes")
    elif kind == "reach":
        objective = replace(objective, zone=ids[-1], everyone=rng.random() < 0.5)
    elif kind == "protect":
        ward = _random_fighter(rng, "ward", rng.choice(["foe", "mob"]))
        heroes.append(Role(fighter=ward, zone=ids[0], ward=True))
    elif kind == "capture":
        foes[0] = replace(foes[0], wanted=True, count=1)
        if len(zones) > 2 and rng.random() < 0.6:
            foes[0], zones[-1] = replace(foes[0], zone=ids[0]), replace(zones[-1], exit="foes")
    drawn = Skirmish(
        id="drawn",
        name="Drawn",
        heroes=tuple(heroes),
        foes=tuple(foes),
        zones=tuple(zones),
        events=tuple(_random_event(rng, n, foes[0], ids) for n in range(rng.choice([0, 1, 1, 2]))),
        objective=objective,
        first="foes" if rng.random() < 0.2 else "heroes",
        rules=_random_rules(rng),
    )
    return _mounted(rng, drawn) if kind != "reach" and rng.random() < 0.12 else drawn


def _random_rules(rng: Random) -> Variants:
    """Rule options, which are mostly the usual ones."""
    teamwork: Any = rng.sample(("guard", "assist", "ready"), rng.choice([0, 0, 0, 0, 0, 1, 2, 3]))
    return Variants(
        adrenaline=rng.choice([*["bonus"] * 20, "off", "penalty"]),
        foe_turns="rotate" if rng.random() < 0.15 else "any",
        grapples=rng.random() < 0.9,
        injuries=rng.random() < 0.9,
        fast=rng.choice([*["off"] * 50, "exchange", "fight", "only"]),
        teamwork=tuple(teamwork),
        telegraph=rng.random() < 0.4,
        round_limit=_ROUND_LIMIT,
    )


def _mounted(rng: Random, drawn: Skirmish) -> Ride:
    """The same fighters and objective, on a road."""

    def riders(roles: tuple[Role, ...]) -> tuple[Role, ...]:
        mounts = _built_in_entries("mounts")
        return tuple(
            replace(role, zone="", mount=rng.choice(mounts), place=rng.randint(0, 3))
            for role in roles
        )

    return Ride(
        id="drawn",
        name="Drawn",
        heroes=riders(drawn.heroes),
        foes=riders(drawn.foes),
        zones=(Zone(id="road", name="Road", cover=rng.choice([0, 1]), exit=drawn.zones[-1].exit),),
        objective=drawn.objective,
        first=drawn.first,
        rules=drawn.rules,
    )


def _random_foe(rng: Random, number: int, zones: list[str]) -> Role:
    """A random foe or group of foes, placed in one of `zones`."""
    rank = rng.choice(["foe", "foe", "mob", "mob" if number else "boss"])
    if rank == "mob":
        count = rng.choice([2, 2, 3, 3, 4, 5, 7])
    elif rank == "foe":
        count = rng.choice([1, 1, 2])
    else:
        count = 1
    fighter = _random_fighter(rng, f"foe-{number}", rank)
    return Role(fighter=fighter, count=count, zone=rng.choice(zones), hidden=rng.random() < 0.04)


def _random_event(rng: Random, number: int, leader: Role, zones: list[str]) -> Twist:
    """A random event for a fight: reinforcements, damage, or a turn in the foes' morale."""
    zone, who, due = rng.choice(zones), leader.fighter.id, rng.randint(2, 4)
    blast = {"damage": rng.randint(2, 5), "who": "everyone", "at": zone}
    keys = rng.choice(
        [
            {"round": due},
            {"round": due},
            {"when": "bloodied", "who": who},
            {"round": due, "do": [blast]},
            {"round": due, "every": rng.randint(1, 2), "do": [blast]},
            {"round": due, "do": [{"change": zone, "hazard": {"name": "h", "damage": 3}}]},
            {"when": "falls", "who": who, "do": [{"flee": "allies"}]},
            {"when": "falls", "who": who, "do": [{"end": rng.choice(["victory", "defeat"])}]},
            {"when": "alone", "who": "foes", "do": [{"surrender": "self"}]},
            {"when": "bloodied", "who": who, "do": [{"adrenaline": 2}, {"breath": 1}]},
            {"when": "enters", "who": "heroes", "at": zone, "do": [{"damage": 3, "who": "self"}]},
        ]
    )
    twist: Twist = read_value({"text": "It happens.", **keys}, Twist)
    if twist.do:
        return twist
    return replace(twist, foes=(_random_foe(rng, 9 + number, zones),), awaited=rng.random() < 0.3)
