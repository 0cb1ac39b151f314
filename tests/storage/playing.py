"""Games for the storage tests."""

import json
from base64 import b64decode

import msgspec
import pytest

from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.database import writing
from s3tui.storage.files import decompress, seal
from s3tui.storage.old_files import prepare_home
from s3tui.storage.save_rows import Save, read_save, write_save
from s3tui.storage.saves import SavedGame, reopen
from s3tui.storage.slots import delete_save, slots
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


def named(name):
    return next(slot for slot in slots() if slot.label.name == name)


def open_old_save(data):
    """Puts a save's file where formats 1 and 2 kept it, and opens it as a player would."""
    (home() / "saves").mkdir(parents=True, exist_ok=True)
    (home() / "saves" / "auto-0.json").write_bytes(data)
    prepare_home(pytest.fail)
    return reopen(slots()[0])


def edit_save(edit):
    """Changes the newest save as plain JSON, without any check."""
    key = slots()[0].id
    with writing() as db:
        body = json.loads(msgspec.json.encode(read_save(db, key)[0]))
        edit(body)
        save = msgspec.json.decode(json.dumps(body), type=Save)
        delete_save(db, key)
        write_save(db, key, save)


def reseal(path, edit):
    """Changes a replay as plain JSON, and mends its checksum."""
    document = json.loads(path.read_bytes())
    body = json.loads(decompress(b64decode(document["body"])))
    edit(body)
    path.write_bytes(seal(document["kind"], body))
