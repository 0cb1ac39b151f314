"""Files as format 2 wrote them. Never write the samples again: players have files like these."""

import json
import lzma
from pathlib import Path

import pytest

from s3tui.arena.store import read_run
from s3tui.storage.replays import read_replay
from s3tui.systems.s3.combat.events import Used
from tests.storage.playing import open_old_save, play


def unpacked(name, folder):
    data = lzma.decompress((Path(__file__).with_name("format-2") / f"{name}.json.xz").read_bytes())
    assert json.loads(data)["format"] == 2
    (folder / "sample.json").write_bytes(data)
    return folder / "sample.json"


@pytest.mark.parametrize(("name", "decisions"), [("boss", 40), ("chase", 6), ("campaign", 12)])
def test_a_save_opens_and_plays_on(name, decisions, tmp_path):
    game = open_old_save(unpacked(name, tmp_path).read_bytes()).game
    assert (game.decisions, game.outcome) == (decisions, None)
    assert play(game).outcome


def test_a_replay_keeps_its_effects(tmp_path):
    game = read_replay(unpacked("replay", tmp_path)).game
    assert game.outcome
    assert any(type(event) is Used for entry in game.history for event in entry.events)


def test_an_arena_run(tmp_path):
    assert read_run(unpacked("run", tmp_path)).plan.games == 4
