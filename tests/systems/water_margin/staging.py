"""One-way scenes for tests, written in place. They use the shipped table of tasks."""

from functools import cache
from tomllib import loads

from msgspec import to_builtins

from s3tui.engine.stages import Option
from s3tui.packs.library import Library
from s3tui.packs.reading import read_scenario
from s3tui.play.game import Game

TABLES = {"attempt": "tasks", "task": "tasks", "contest": "tasks", "travel": "gaits"}
MISS, HIT = (6, 6), (1, 2)


@cache
def entry(table, id):
    return next(to_builtins(one) for one in shipped().entries(table) if one.id == id)


@cache
def shipped():
    return Library().pack("water-margin")


def _linked(value, key=""):
    if isinstance(value, dict):
        return {name: _linked(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_linked(item) for item in value]
    return entry(TABLES[key], value) if key in TABLES else value


def scene(*deeds, hero="", way="", power=1):
    """A game that has taken a way with these deeds. It ends at `won` or `lost`."""
    text = f"""
        name = "Test"
        system = "water-margin"
        kind = "scene"
        power = {power}
        deadline = {{ days = 1000 }}
        hero = {{ name = "Hero"{", " * bool(hero)}{hero} }}
        steps.start.name = "Start"
        steps.won = {{ name = "Won", score = 1 }}
        steps.lost = {{ name = "Lost", score = 0 }}
        [[steps.start.ways]]
        name = "Go"
        does = [{", ".join(f"{{ {deed} }}" for deed in deeds)}]
        then = "won"
        otherwise = "lost"
        {way}
    """
    return Game(read_scenario(_linked(loads(text))), 1)


def chances(game):
    """Of each pair of dice that is about to be rolled, after the plain choices."""
    while decision := game.decision:
        game.choose(decision.default)
    dice = game.position.dice
    pairs = [dice[0].first, dice[0].second] if hasattr(dice[0], "first") else dice
    return [pair.chance for pair in pairs if hasattr(pair, "chance")]


def roll(game, *faces):
    """Makes the plain choices, throws these faces, and gives the first chance."""
    first = chances(game)[:1]
    game.throw(faces)
    return first[0] if first else None


def hero_of(game):
    return game.position.activity.person(game.position.state)


def last(game, kind):
    return [e for entry in game.history for e in entry.events if isinstance(e, kind)][-1]


def modes(game):
    return [(option.verb, option.count) for option in game.decision.options]


def choose(game, verb, what="", count=0):
    game.choose(Option(verb, what, count=count))
