"""Random scenarios that use the whole vocabulary of effects. Faulty effects are drawn again."""

from random import Random
from typing import get_args

from s3tui.engine.errors import BadInput
from s3tui.packs.reading import read_scenario, read_value
from s3tui.packs.shapes import Either, Fixed, Flag, Many, Number, OneOf, Table, keys_of
from s3tui.systems import load_system
from s3tui.systems.s3.combat.spec import Twist
from s3tui.systems.s3.counts import Count, Counted
from s3tui.systems.s3.effects import (
    DECLARED,
    OUTSIDE,
    PAIRED,
    Effect,
    Moment,
    Requirement,
    Trait,
    Word,
    first_key,
)
from s3tui.systems.s3.fighters import Fighter
from s3tui.systems.s3.mentions import GROUPS
from tests.systems.s3.generated import SKILLS

load_system("s3")
ZONES = ("a", "b", "c")
PLACES = ("here", "there", *ZONES)
WHOM = (*GROUPS, "self", "other", "other", "hero-0", "foe-0")
TEXTS = {
    **dict.fromkeys(["who", "disarm", "hide", "reveal", "shove", "flee", "surrender"], WHOM),
    **dict.fromkeys(["convert", "grant"], WHOM),
    **dict.fromkeys(["at", "to", "change"], PLACES),
    **dict.fromkeys(
        ["has", "lacks", "lose", "grow", "clear", "ground", "trait"],
        ("trait-1", "trait-2", "trait-3"),
    ),
    "leap": ("away", *PLACES),
    "zone": ZONES,
}


class Maker:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.traits = self.minions = self.depth = 0
        self.exit = seed % 3 == 0

    def value(self, shape, key):
        rng = self.rng
        match shape:
            case Flag():
                return rng.random() < 0.5
            case Number(_, least, most):
                return rng.randint(max(least, -3), min(most, 4))
            case OneOf(values):
                barred = ["escort", "protect", "capture"] + ["escape"] * (not self.exit)
                values = [value for value in values if value not in barred]
                return rng.choice(SKILLS if "melee" in values else values)
            case Many(item, least, _):
                return [self.value(item, key) for _ in range(max(least, rng.randint(1, 2)))]
            case Fixed():
                return rng.choice([["a", "b"], ["c", "b"]])
            case Either(options):
                return self.value(rng.choice(options), key)
            case Table(spec):
                special = {Trait: self.trait, Fighter: self.minion, Count: self.count}
                return special[spec]() if spec in special else self.table(spec)
        return rng.choice(TEXTS.get(key, ("Something",)))

    def table(self, spec, share=0.3):
        self.depth += 1
        share *= self.depth < 4
        keys = [key for key in keys_of(spec).values() if key.required or self.rng.random() < share]
        made = {key.name: self.value(key.shape, key.name) for key in keys}
        self.depth -= 1
        return made

    def words(self, when="round"):
        fit = [w for w in Word.members if (when in w.moments if w.moments else when != "always")]
        # Words that end a fight are rare, so that the others have time to meet.
        weights = [0.2 if first_key(w) in ("end", "flee", "surrender") else 1 for w in fit]
        return [self.table(w) for w in self.rng.choices(fit, weights, k=self.rng.randint(1, 2))]

    def sound(self, spec, draw):
        for _ in range(30):
            try:
                read_value(data := draw(), spec)
                return [data]
            except BadInput:
                pass
        return []

    def effect(self):
        rng = self.rng
        moments = [moment for moment in get_args(Moment) if moment not in OUTSIDE]
        when = rng.choice([*moments, *["attack", "defend", "hit"] * 3])

        aimed, declared = when in ("move", "action"), when in DECLARED

        def draw():
            # Only keys that the moment allows are drawn, or most effects would be drawn in vain.
            extras = {"per": lambda: "round", "if": lambda: self.table(Requirement, 0.06)}
            if when != "always":
                extras["uses"] = lambda: 2
            if aimed or declared or when == "hit":
                extras |= {"breath": lambda: 1, "optional": lambda: True}
            if aimed or when in PAIRED:
                extras["against"] = extras["if"]
            if declared:
                extras["then"] = lambda: self.words("hit" if when == "attack" else "missed")
            given = {key: make() for key, make in extras.items() if rng.random() < 0.35}
            if aimed:
                given |= {"target": rng.choice(["self", "ally", "enemy"]), "breath": 1}
                given |= {"range": rng.choice(["close", "long"])}
            return {"when": when, "do": self.words(when), **given}

        return self.sound(Effect, draw)

    def source(self, name):
        return {
            "id": name,
            "name": name.title(),
            "effects": self.effect() if self.depth < 2 else [],
        }

    def trait(self):
        self.traits += 1
        trait = self.source(f"trait-{self.traits}")
        if self.rng.random() < 0.4:
            trait |= {"most": 5, "stops": self.rng.choice(["nothing", "damage", "affliction"])}
        return trait

    def count(self):
        count = {"of": self.rng.choice(get_args(Counted)), "most": self.rng.choice([None, 3])}
        count |= {"who": self.rng.choice(["self", "self", "other", "target"])}
        return count | ({"trait": self.value(None, "trait")} if count["of"] == "stacks" else {})

    def minion(self):
        self.minions += 1
        name = f"minion-{self.minions}"
        figures = {"fortitude": 3, "skills": {"hand_to_hand": 3}, "traits": [self.trait()]}
        return {"id": name, "name": name, **figures}

    def role(self, name, mounted):
        rng = self.rng
        weapon = {**self.source(f"{name}-arm"), "skill": rng.choice(SKILLS[:4]), "damage": 1}
        weapon |= {"range": rng.choice(["close", "close", "long"]), "flexible": rng.random() < 0.5}
        fighter = {"id": name, "name": name, "fortitude": rng.randint(4, 10), "breath": 3}
        fighter |= {"skills": {skill: rng.randint(2, 6) for skill in SKILLS}, "weapons": [weapon]}
        fighter |= {"tricks": [{"name": "Feint", "id": "feint", "skill": rng.choice(SKILLS)}]}
        fighter |= {"talents": [self.source(f"{name}-{n}") for n in "xy"], "traits": [self.trait()]}
        if rng.random() < 0.3:
            del fighter["skills"]["hand_to_hand"]
        role = {"fighter": fighter, "count": rng.randint(1, 2), "hidden": rng.random() < 0.2}
        role |= {"mount": {"id": "cycle", "name": "Cycle"}} if mounted else {}
        return role | {"wounded": rng.randint(0, 2), "zone": rng.choice(ZONES)}

    def event(self, name, mounted):
        rng = self.rng
        when = rng.choice(["round", "falls", "bloodied", "enters", "alone"])
        event = {"when": when, "text": "It happens.", "who": rng.choice(["heroes", "foes"])}
        event |= {"round": rng.randint(1, 3), "every": 2} if when == "round" else {}
        event |= {"at": rng.choice(ZONES)} if when == "enters" else {}
        if rng.random() < 0.5:
            side = rng.choice(["foes", "allies"])
            event |= {side: [self.role(name, mounted)], "awaited": rng.random() < 0.5}
        return self.sound(Twist, lambda: event | {"do": self.words()})


def scenario(seed):
    maker = Maker(seed)
    rng, mounted = maker.rng, seed % 8 == 7
    ways = [{"to": to, "one_way": rng.random() < 0.2, "closed": rng.random() < 0.1} for to in "bc"]
    zones = [
        {**maker.source(name), "links": ways[n : n + 1], "height": rng.choice([0, 0, 0, 1])}
        for n, name in enumerate(ZONES)
    ]
    zones[0]["hazard"], zones[2]["edge"] = {"name": "Spikes", "damage": 3}, "the rail"
    zones[0]["exit"] = "heroes" if maker.exit else "none"
    data = {
        "id": "test",
        "name": "Test",
        "kind": "mounted" if mounted else "combat",
        "zones": zones,
    }
    data |= {"heroes": [maker.role("hero-0", mounted)], "foes": [maker.role("foe-0", mounted)]}
    data |= {"bystanders": [maker.role("passer", False)] * (seed % 2)}
    data |= {"events": maker.event("late-0", mounted) + maker.event("late-1", mounted)}
    data |= {"rules": {"teamwork": ["guard", "assist", "ready"][: seed % 4], "round_limit": 12}}
    data["rules"]["telegraph"] = seed % 3 == 1
    data |= {"objective": {"kind": "reach", "zone": "c", "everyone": True}} if seed % 5 == 0 else {}
    return read_scenario(_on_the_road(data) if mounted else data)


def _on_the_road(data):
    """With one zone for all three, and no links to open."""
    if isinstance(data, list):
        return [_on_the_road(v) for v in data if not (isinstance(v, dict) and "link" in v)] or (
            [{"reveal": "everyone"}] * bool(data)
        )
    if not isinstance(data, dict):
        return "a" if data in ZONES else data
    data = data | {"zones": [data["zones"][0] | {"links": []}]} if "zones" in data else data
    return {key: _on_the_road(value) for key, value in data.items()}
