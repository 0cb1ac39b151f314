"""A pack of legal content that is as hard to think about as the limits allow."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

Table = dict[str, Any]
SKILLS = (
    *("melee", "hand_to_hand", "sharpshooting", "explosives", "athletics", "acrobatics", "evasion"),
    *("insight", "stealth", "streetwise", "bravado", "deception", "awareness", "piloting"),
)
RANGES = ("close", "medium", "long")
STREET = {"name": "Street", "skills": ["athletics"]}
STICK = {"name": "Stick", "skill": "melee"}
ENDLESS = {"round_limit": 1000}
TEAMWORK = {"teamwork": ["guard", "assist", "ready"]}


def fighter(name: str, pool: int, fortitude: int = 7, **more: Any) -> Table:
    """Returns a fighter who has the same pool in every skill."""
    skills = dict.fromkeys(SKILLS, pool)
    return {"name": name, "fortitude": fortitude, "skills": skills, "weapons": [STICK], **more}


def tricks(count: int) -> list[Table]:
    """Returns tricks that are spread over the skills."""
    return [{"name": f"Trick {n}", "skill": SKILLS[n % len(SKILLS)]} for n in range(count)]


def weapons(count: int) -> list[Table]:
    """Returns weapons that differ in skill, range and figures."""
    return [
        {"name": f"Weapon {n}", "skill": SKILLS[n % 4], "range": RANGES[n % 3]}
        | {"offense": n % 7, "damage": n % 5, "flexible": n % 2 == 0}
        for n in range(count)
    ]


def talents(count: int) -> list[Table]:
    """Returns talents that reach many fighters, or that each ask for their own number of coins."""
    blast = [{"damage": 3, "who": "everyone"}]
    kinds: list[Table] = [
        {"when": "action", "target": "enemy", "range": "long", "do": blast},
        {"when": "move", "target": "enemy", "range": "long", "do": [{"damage": 4}]},
        {"when": "attack", "do": [{"bonus": 2}], "then": blast},
        {"when": "defend", "do": [{"bonus": 2}]},
        {"when": "hit", "do": [{"adrenaline": 1, "who": "allies"}]},
    ]
    found = []
    for n in range(count):
        effect = kinds[n % 5] | {"breath": 1}
        if effect["when"] in ("attack", "defend"):
            effect["if"] = {"min_coins": 1 + n // 5}
        found.append({"name": f"Talent {n}", "effects": [effect]})
    return found


def zones(count: int) -> list[Table]:
    """Returns zones that are all linked to each other."""
    return [
        {"id": f"z{n}", "name": f"Zone {n}", "cover": n % 3, "links": [f"z{m}" for m in range(n)]}
        for n in range(count)
    ]


def motley(side: str, count: int, **more: Any) -> list[Table]:
    """Returns the roles of a side on which no two fighters are alike."""
    return [
        {"fighter": fighter(f"{side} {n}", 4 + n % 9, 4 + n % 11, **more), "zone": f"z{n % 12}"}
        for n in range(count)
    ]


def duel(kind: str, one: Table, **more: Any) -> Table:
    """Returns a scenario with the same fighter on both sides."""
    return {"kind": kind, "heroes": [{"fighter": one}], "foes": [{"fighter": one}], **more}


def scenarios() -> dict[str, Table]:
    """Returns every hard case, by ID."""
    urchin = {"name": "Urchin", "fortitude": 5, "skills": {"melee": 2}, "weapons": [STICK]}
    giant = {"name": "Giant", "fortitude": 100, "skills": {"melee": 100}, "weapons": [STICK]}
    adept = fighter("Adept", 100, 100, breath=100, tricks=tricks(40), weapons=weapons(40))
    gifted = {"breath": 20, "talents": talents(40), "weapons": weapons(12)}
    riders = [{"fighter": fighter("Rider", 7), "count": 100, "mount": {"name": "Cycle"}}]
    runner = fighter("Runner", 12, breath=8, tricks=tricks(8))
    ways = [
        {"name": f"Way {n}", "skills": [SKILLS[n]], "need": 4 + n, "missed": {"damage": 2 + n}}
        for n in range(12)
    ]
    route = [STREET | {"name": f"Street {n}", "ways": ways[n % 3 :]} for n in range(300)]
    crowds = {"heroes": motley("Hero", 100), "foes": motley("Foe", 100), "zones": zones(12)}
    found = {
        "scuffle": duel("combat", urchin),
        "giants": duel("combat", giant),
        "armoury": duel("combat", adept, zones=zones(12)),
        "prodigies": duel("combat", fighter("Prodigy", 20, 20, **gifted), zones=zones(12)),
        "cavalry": {"kind": "mounted", "heroes": riders, "foes": riders},
        "riot": {"kind": "combat", **crowds, "rules": TEAMWORK},
        "war": {
            "kind": "combat",
            "heroes": [role | {"count": 4} for role in motley("Hero", 25, **gifted)],
            "foes": [role | {"count": 4} for role in motley("Foe", 25, **gifted)],
            "zones": zones(12),
            "rules": TEAMWORK,
        },
        "showoffs": duel("chase", runner, route=[STREET]),
        "acrobats": duel("chase", adept, route=[STREET] * 3),
        "marathon": duel("chase", runner, route=route, gone=12, lead=6, rules=ENDLESS),
        "stampede": {
            "kind": "chase",
            "heroes": [{"fighter": role["fighter"]} for role in crowds["heroes"]],
            "foes": [{"fighter": role["fighter"]} for role in crowds["foes"]],
            "route": route[:10],
            "fight": {"name": "Brawl", "kind": "combat", **crowds},
        },
    }
    return {id: {"name": id.title(), **scenario} for id, scenario in found.items()}


def written(folder: Path, names: Iterable[str]) -> Path:
    """Writes a pack of the named cases into the folder, and returns its path."""
    cases, path = scenarios(), folder / "hard.toml"
    chosen = {name: cases[name] for name in names}
    pack = {"format": 1, "id": "hard", "name": "Hard cases", "scenarios": chosen}
    path.write_bytes(msgspec.toml.encode(pack))
    return path
