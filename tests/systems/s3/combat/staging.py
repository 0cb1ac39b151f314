"""Fights with effects, for scripts. Fighter 0 is the hero, and fighter 1 the first foe."""

from s3tui.systems.s3.combat.events import Hurt, Twisted, Used
from tests.scripting import Script, fight

YARD = """zones = [
    { name = "Yard", links = ["pit", "hall"], exit = "both" },
    { name = "Pit", hazard = { name = "Spikes", damage = 6 } },
    { name = "Hall", exit = "both" },
]
"""
RAGE = '[traits.rage]\nname = "Rage"\neffects = [{ when = "always", do = [{ power = 2 }] }]\n'


def owning(*effects, key="talents"):
    """A fighter's keys, with Breath 3 and a talent or trait called Knack."""
    return f'breath = 3\n{key} = [{{ name = "Knack", effects = [{", ".join(effects)}] }}]\n'


def at(zone, fighter="foe", more=""):
    return f'{{ fighter = "{fighter}", zone = "{zone}"{more} }}'


def staged(hero="", foe="", scenario="", **keys):
    return Script(fight(hero, foe, scenario, **keys))


def acting(do, target="enemy", more="", hero="", **keys):
    """The hero has just taken an action that does this."""
    effect = f'{{ when = "action", breath = 1, target = "{target}", do = [{do}]{more} }}'
    return staged(owning(effect) + hero, **keys).choose("talent")


def hurts(script):
    return [(hurt.who, hurt.damage) for hurt in script.events(Hurt)]


def told(script):
    return [event.text for event in script.events(Twisted)]


def users(script):
    return [event.who for event in script.events(Used)]


def fortitudes(script):
    return [body.fortitude for body in script.state.bodies]


def statuses(script):
    return [spot.status for spot in script.state.spots]


def next_round(script):
    """Every attack left in this round comes to nothing."""
    now = script.state.round
    while script.state.round == now and not script.ending:
        if decision := script.decision:
            script.game.choose(decision.default)
        else:
            script.miss()
    return script
