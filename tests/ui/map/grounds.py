"""Fights to draw: the test pack's, and mazes made from a seed."""

from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

from s3tui.play.game import Game
from s3tui.ui.s3.widgets.crowd import Crowd, Focus
from s3tui.ui.s3.widgets.ground import FightPicture
from tests.packing import scenario_from
from tests.ui.driving import OnlyGiven

NAMES = ["Gate", "Moon court", "Bell", "Canal", "Kitchen", "Roof", "Hall of the ancestors", "Vault"]
NAMES += ["Sluice", "竹林", "Gallery", "Boiler"]
_FEATURES = ["", ", water = true", ", cover = 2", ', edge = "the rail"', ', exit = "both"']
_FEATURES += [", enclosed = true", ', hazard = { name = "Coals", damage = 3, element = "fire" }']
_KINDS = ["", "", "", ", stairs = true", ", one_way = true", ", closed = true"]


@cache
def maps():
    return OnlyGiven([Path(__file__).with_name("maps.toml")])


def ground(zones, heroes='["monk"]', foes='["monk"]'):
    return scenario_from(f"""
        [fighters.monk]
        name = "Monk"
        fortitude = 8
        [scenarios.maze]
        name = "Maze"
        kind = "combat"
        heroes = {heroes}
        foes = {foes}
        zones = [{", ".join(zones)}]
    """)


def maze(seed, count, extra=0.05):
    """`extra` is the share of pairs that are linked beyond what joins the zones."""
    rng = Random(seed)
    pairs = {(rng.randrange(max(0, n - 3), n), n) for n in range(1, count)}
    pairs |= {pair for pair in combinations(range(count), 2) if rng.random() < extra}
    zones = []
    for n, name in enumerate(NAMES[:count]):
        links = ", ".join(
            f'{{ to = "z{b}"{rng.choice(_KINDS)} }}' for a, b in sorted(pairs) if a == n
        )
        facts = f"height = {rng.choice([0, 0, 0, 1, 1, 2, 5])}{rng.choice(_FEATURES)}"
        zones.append(f'{{ id = "z{n}", name = "{name}", links = [{links}], {facts} }}')

    def band(*names, most):
        roles = (
            f'{{ fighter = "monk", name = "{name}", count = {rng.randint(1, most)}, '
            f'zone = "z{rng.randrange(min(count, 3))}" }}'
            for name in names
        )
        return f"[{', '.join(roles)}]"

    return ground(zones, band("Moth", "Iron Heron", most=3), band("Imp", "Constable", most=30))


def drawn(position, state=None, size=(80, 11), focus=None, **more):
    """The picture, and its lines."""
    picture = FightPicture(position.activity)
    picture.crowd = Crowd(position.activity, state or position.state, focus or Focus(), **more)
    return picture, [row.plain for row in picture.lines(*size)]


def opening(scenario):
    return Game(scenario, 1).position
