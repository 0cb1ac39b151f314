"""Games for the storage tests."""

import json
import zlib

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame
from tests.packing import PROVING_GROUND

MIRROR = Library([PROVING_GROUND]).find("proving-ground/mirror")
YARD = Library([PROVING_GROUND.with_name("yard.toml")])


def play(game, decisions=10_000):
    """Random choices from the game's own streams, so that a save must bring those back too."""
    goal = game.decisions + decisions
    while not game.outcome and game.decisions < goal:
        if decision := game.decision:
            game.choose(decision.rng.choice(decision.options))
        else:
            game.throw()
    return game


def duel(decisions=3, seed=1, **details):
    return SavedGame(play(Game(MIRROR, seed), decisions), **details)


def told(game):
    """All of a history that can be compared."""
    return [
        (step.before and step.before.state, step.option, step.events, place(step.after))
        for step in game.history
    ]


def place(position):
    return position.activity.scenario.id, position.phase, position.state, position.ask


def reseal(path, edit):
    """Changes a save or a replay, and mends its checksum."""
    document = json.loads(path.read_bytes())
    edit(document["body"])
    compact = {"separators": (",", ":")}
    document["checksum"] = zlib.crc32(json.dumps(document["body"], **compact).encode())
    path.write_text(json.dumps(document, **compact), encoding="utf-8")
