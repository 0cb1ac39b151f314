"""Fights of every kind that an author might write, drawn at random to train on."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace
from s3tui_ai.guides.fight import FightGuide

from s3tui.engine.chances import log_odds
from s3tui.packs.library import Library
from s3tui.packs.reading import read_value
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from s3tui.systems.s3.combat.spec import Hazard, Objective, Path, Skirmish, Twist, Zone
from s3tui.systems.s3.fighters import Fighter, Role, adjusted
from s3tui.systems.s3.skills import DODGE_SKILLS
from s3tui.systems.s3.variants import Variants

PACKS = ("core", "late-governor")
_OBJECTIVES: Any = {"defeat": 8, "hold_out": 2, "escape": 2, "protect": 2, "capture": 2, "reach": 2}
_ROUND_LIMIT = 20
_EVEN = 1.3
"""The guide's log odds beyond which the foes are made weaker or stronger."""


@cache
def _shipped(table: str) -> list[Any]:
    library = Library()
    return [entry for pack in PACKS for entry in library.pack(pack).entries(table)]


@cache
def _shipped_fights() -> list[Skirmish]:
    def within(value: object) -> Iterator[Skirmish]:
        if isinstance(value, Skirmish):
            yield value
        elif isinstance(value, Struct | tuple) and not isinstance(value, Fighter):
            for part in astuple(value) if isinstance(value, Struct) else value:
                yield from within(part)

    found = within((*_shipped("scenarios"), *_shipped("stops")))
    return [fight for fight in found if sum(role.count for _, role, _ in fight.roles()) < 16]


def fight(seed: int) -> Skirmish:
    rng = Random(seed)
    while True:
        drawn = _recast(rng) if rng.random() < 0.25 else _invented(rng)
        if not any(drawn.faults()):
            return _evened(drawn)


def _evened(drawn: Skirmish) -> Skirmish:
    for _ in range(3):
        field: Any = open_activity(drawn)
        odds = log_odds(FightGuide(field).value(Graph(field).start()))
        if abs(odds) < _EVEN:
            break
        drawn = harder(drawn, (1 if odds > 0 else -1) * (1 + (abs(odds) > 2 * _EVEN)))
    return drawn


def harder(drawn: Skirmish, by: int) -> Skirmish:
    foes = [replace(role, fighter=adjusted(role.fighter, by, by)) for role in drawn.foes]
    return replace(drawn, foes=tuple(foes))


def _recast(rng: Random) -> Skirmish:
    drawn = rng.choice(_shipped_fights())
    heroes = [_fighter(rng, f"hero-{n}", "hero") for n in range(rng.randint(1, 3))]
    rules = replace(drawn.rules, round_limit=_ROUND_LIMIT)
    return replace(drawn.starring(heroes), rules=rules, chase=None)


def _fighter(rng: Random, name: str, rank: str) -> Fighter:
    if rng.random() < 0.3:
        like = [
            f for f in _shipped("fighters") if (f.hero, f.boss) == (rank == "hero", rank == "boss")
        ]
        return adjusted(rng.choice(like), rng.randint(-1, 1), rng.randint(-1, 1))
    pool, fortitude, breath, talents, traits = {
        "hero": ((7, 10), (9, 15), (2, 5), (0, 4), 0.1),
        "boss": ((7, 10), (9, 17), (0, 4), (0, 2), 0.9),
        "foe": ((5, 9), (6, 13), (0, 2), (0, 1), 0.5),
        "mob": ((4, 8), (3, 9), (0, 0), (0, 0), 0.4),
    }[rank]
    close = [weapon for weapon in _shipped("weapons") if weapon.range == "close"]
    weapons = [rng.choice(close if rng.random() < 0.5 else _shipped("weapons"))]
    weapons += [rng.choice(_shipped("weapons"))] * (rng.random() < 0.25)
    best = rng.randint(*pool)
    others = [*rng.sample(DODGE_SKILLS, 2), "athletics", "acrobatics", "hand_to_hand", "stealth"]
    skills = {s: max(1, best - rng.randint(1, 4)) for s in others if rng.random() < 0.55}
    skills |= {weapon.skill: best - n for n, weapon in enumerate(weapons)}
    suited = [talent for talent in _shipped("talents") if talent.suits(skills)]
    return Fighter(
        id=name,
        name=name,
        fortitude=rng.randint(*fortitude),
        breath=rng.randint(*breath),
        skills=skills,
        weapons=tuple(w if rng.random() < 0.5 else replace(w, tricks=()) for w in weapons),
        armor=rng.choice(_shipped("armor")) if rng.random() < 0.35 else None,
        items=(rng.choice(_shipped("items")),) * (rng.random() < 0.15),
        talents=tuple(rng.sample(suited, min(len(suited), rng.randint(*talents)))),
        traits=(rng.choice(_shipped("traits")),) * (rng.random() < traits),
    )


def _ground(rng: Random) -> list[Zone]:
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
                edge="the edge" * (rng.random() < 0.12),
                distraction=rng.random() < 0.15,
                enclosed=rng.random() < 0.1,
            )
        )
    return zones


def _invented(rng: Random) -> Skirmish:
    zones = _ground(rng)
    ids = [zone.id for zone in zones]
    kind = rng.choices(list(_OBJECTIVES), list(_OBJECTIVES.values()))[0]
    if kind in ("escape", "reach") and len(ids) < 3:
        return _invented(rng)
    count = rng.choice([1, 1, 2, 2, 2, 3, 3, 4])
    heroes = [Role(fighter=_fighter(rng, f"hero-{n}", "hero"), zone=ids[0]) for n in range(count)]
    foes = [_foe(rng, n, ids) for n in range(rng.randint(1, min(4, count + 1)))]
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
        ward = _fighter(rng, "ward", rng.choice(["foe", "mob"]))
        heroes.append(Role(fighter=ward, zone=ids[0], ward=True))
    elif kind == "capture":
        foes[0] = replace(foes[0], wanted=True, count=1)
        if len(zones) > 2 and rng.random() < 0.6:
            foes[0], zones[-1] = replace(foes[0], zone=ids[0]), replace(zones[-1], exit="foes")
    rules = Variants(
        adrenaline=rng.choice([*["bonus"] * 18, "off", "penalty"]),
        foe_turns="rotate" if rng.random() < 0.15 else "any",
        teamwork=("guard", "assist", "ready") if rng.random() < 0.1 else (),
        round_limit=_ROUND_LIMIT,
    )
    return Skirmish(
        id="drawn",
        name="Drawn",
        heroes=tuple(heroes),
        foes=tuple(foes),
        zones=tuple(zones),
        events=tuple(_event(rng, n, foes[0], ids) for n in range(rng.choice([0, 1, 1, 2]))),
        objective=objective,
        first="foes" if rng.random() < 0.2 else "heroes",
        rules=rules,
    )


def _foe(rng: Random, number: int, zones: list[str]) -> Role:
    rank = rng.choice(["foe", "foe", "mob", "mob" if number else "boss"])
    count = rng.randint(2, 5) if rank == "mob" else rng.choice([1, 1, 2]) if rank == "foe" else 1
    return Role(fighter=_fighter(rng, f"foe-{number}", rank), count=count, zone=rng.choice(zones))


def _event(rng: Random, number: int, leader: Role, zones: list[str]) -> Twist:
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
            {"when": "alone", "who": "foes", "do": [{"surrender": "self"}]},
            {"when": "bloodied", "who": who, "do": [{"adrenaline": 2}, {"breath": 1}]},
            {"when": "enters", "who": "heroes", "at": zone, "do": [{"damage": 3, "who": "self"}]},
        ]
    )
    twist: Twist = read_value({"text": "It happens.", **keys}, Twist)
    if twist.do:
        return twist
    return replace(twist, foes=(_foe(rng, 9 + number, zones),), awaited=rng.random() < 0.3)
