"""Fights in which the recipes of the guide to mechanics are at hand."""

import re

from tests.packing import examples
from tests.systems.s3.combat.staging import staged

RECIPES = "\n".join(examples("authors/mechanics.md", "toml")[1:])
ROW = """zones = [
    { name = "A", links = ["b"] }, { name = "B", links = ["c"] }, { name = "C", water = true },
]
"""


def with_recipes(hero="", foe="", scenario="", **keys):
    """`hero` and `foe` begin with the IDs of their talents and traits, and then a `;`."""
    return staged(_keys(hero), _keys(foe), scenario, extra=RECIPES, **keys)


def _keys(text):
    ids, _, rest = text.partition(";")
    lines = ["breath = 3", rest]
    for table in ("talents", "traits"):
        known = re.findall(rf"\[{table}\.([\w-]+)\]", RECIPES)
        lines.append(f"{table} = {[id for id in ids.split() if id in known]}")
    return "\n".join(lines)


def band(fighter, *zones):
    return "[" + ", ".join(f'{{ fighter = "{fighter}", zone = "{zone}" }}' for zone in zones) + "]"


def marks(script):
    return sorted((c.zone, c.mark.trait.id) for c in script.state.changes if c.mark)


def story(script):
    tell = script.game.position.activity.presenter.tell
    beats = [beat for entry in script.game.history for beat in tell(entry.events)]
    return [f"{beat.text} {beat.tail}".strip() for beat in beats if beat.text]
