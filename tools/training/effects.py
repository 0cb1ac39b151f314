"""Talents and traits drawn at random, so that the networks learn effects and not our own."""

from random import Random
from typing import Any

from s3tui.packs.reading import read_value
from s3tui.systems.s3.effects import Trait
from s3tui.systems.s3.gear import Talent

Table = dict[str, Any]


def random_talent(rng: Random, name: str) -> Talent:
    """Returns a talent with one effect, which its owner chooses to use."""
    when = rng.choice(["attack", "attack", "defend", "hit", "action", "action", "move"])
    cost = rng.choice([{"breath": 1}] * 4 + [{"breath": 2}, {"uses": 1, "optional": True}])
    effect = {"when": when, **cost}
    if when in ("attack", "defend"):
        effect |= _declared(rng, name, when)
    elif when == "hit":
        effect["do"] = [_harm(rng, name) for _ in range(rng.randint(1, 2))]
    elif when == "move":
        effect |= {"target": "enemy", "range": "long", "do": [{"leap": "there"}]}
    else:
        target = rng.choice(["self", "ally", "enemy", "enemy"])
        whom = "self" if target == "self" else "other"
        word = _harm(rng, name) if target == "enemy" else _help(rng, name, whom)
        reach = {} if target == "self" else {"range": rng.choice(["close", "medium", "long"])}
        effect |= {"target": target, "do": [word], **reach}
    talent: Talent = read_value({"id": name, "name": name, "effects": [effect]}, Talent)
    return talent


def random_trait(rng: Random, name: str) -> Trait:
    """Returns a trait with one automatic effect."""
    moments = ["attack", "defend", "hit", "struck", "missed", "approached", "round", "bloodied"]
    when = rng.choice([*moments, "always", "falls", "turn"])
    blast = {"damage": rng.randint(2, 9), "who": "enemies", "at": "here"}
    effect: Table = {"when": when}
    if when in ("attack", "defend"):
        effect |= _declared(rng, name, when)
    elif when == "always":
        words = [{"cap": rng.randint(3, 7)}, {"armor": 2}, {"immune": ["throw"]}]
        effect["do"] = [rng.choice(words)]
    elif when == "round":
        fuse = _trait(f"{name}-fuse", {"when": "ends", "do": [blast]})
        effect |= {"if": {"every": 2}, "do": [{"gain": fuse, "rounds": 1, "who": "self"}]}
    elif when == "falls":
        effect["do"] = [rng.choice([blast, {"flee": "allies"}, {"end": "defeat"}])]
    elif when in ("bloodied", "turn"):
        effect["do"] = [_help(rng, name, "self")]
    else:
        effect["do"] = [_harm(rng, name)]
        if when != "approached" and rng.random() < 0.4:
            effect["against"] = rng.choice([{"blank": True}, {"max_coins": 1}, {"min_coins": 3}])
    trait: Trait = read_value(_trait(name, effect), Trait)
    return trait


def _declared(rng: Random, name: str, when: str) -> Table:
    """Returns the keys of an effect that joins an attack or a defence."""
    figures = ("bonus", "power", "pierce") if when == "attack" else ("bonus", "power", "armor")
    amounts = [-4, -2, 1, 1, 2, 2, 2, 3, 3, 4, 6]
    words = [{key: rng.choice(amounts)} for key in rng.sample(figures, rng.randint(1, 2))]
    coins = [{"min_coins": rng.randint(2, 5)}, {"max_coins": rng.randint(1, 3)}]
    needs = [{}, {}, {}, *coins, {"bloodied": True}, {"moved": True}, {"allies": 1}]
    keys = {"if": rng.choice(needs), "do": [word for word in words if word.get("pierce", 0) >= 0]}
    if not keys["do"] or rng.random() < 0.3:
        keys["then"] = [_harm(rng, name)]
    return keys


def _harm(rng: Random, name: str) -> Table:
    """Returns a word that harms the other fighter."""
    weakness = {"when": rng.choice(["attack", "defend"]), "do": [{"bonus": -rng.randint(1, 3)}]}
    bleeding = {"when": "turn", "do": [{"damage": rng.randint(2, 4), "who": "self"}]}
    curse = _trait(f"{name}-curse-{rng.getrandbits(20)}", rng.choice([weakness, bleeding]))
    words: list[Table] = [
        {"damage": rng.randint(2, 8), "who": "other"},
        {"damage": rng.randint(2, 6), "who": "enemies", "at": "there"},
        {"afflict": rng.choice(["stun", "stun", "blind", "fire"]), "who": "other"},
        {"gain": curse, "rounds": rng.randint(1, 3), "who": "other"},
        {"disarm": "other"},
        {"shove": "other"},
        {"breath": -1, "who": "other"},
    ]
    return rng.choice(words)


def _help(rng: Random, name: str, whom: str) -> Table:
    """Returns a word that helps a fighter."""
    figure = {rng.choice(["bonus", "power"]): rng.randint(1, 4)}
    boon = _trait(f"{name}-boon", {"when": rng.choice(["attack", "defend"]), "do": [figure]})
    words: list[Table] = [
        {"heal": rng.randint(1, 3)},
        {"adrenaline": rng.randint(1, 2)},
        {"gain": boon, "rounds": rng.randint(1, 3)},
    ]
    return {**rng.choice(words), "who": whom}


def _trait(name: str, effect: Table) -> Table:
    """Returns a trait as a pack would write it."""
    return {"id": name, "name": name, "effects": [effect]}
