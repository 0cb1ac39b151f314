"""Stored names stay, or go through an upgrade step."""

import gc
import json

import msgspec
import pytest

from s3tui.engine.events import Event
from s3tui.storage import upgrades
from s3tui.storage.files import TooNew
from s3tui.storage.old_files import prepare_home
from s3tui.storage.replays import read_replay, write_replay
from s3tui.storage.saves import latest
from s3tui.storage.slots import autosaves
from s3tui.storage.stored_game import event_union
from s3tui.storage.upgrades import Upgrade, read_part
from s3tui.systems import load_system, system_ids
from s3tui.systems.s3.combat.state import FightState
from tests.storage.playing import duel, edit_save, reseal, told
from tools import manifest


@pytest.fixture
def steps(monkeypatch):
    steps = []
    monkeypatch.setattr(upgrades, "UPGRADES", steps)
    monkeypatch.setattr(manifest, "UPGRADES", steps)
    return steps


def test_the_manifest_holds_every_stored_name_and_none_has_gone():
    kept, names = manifest.kept_names(), manifest.stored_names()
    assert manifest.faults(kept, names) == []
    assert names - kept == set(), "run `python -m tools.manifest`"


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        ({"record b = 1", "record c = 0"}, "`record a` has gone"),
        ({"record a", "record b = 2"}, "`record b = 1` has gone or changed"),
        ({"record a", "record b = 1", "record c"}, "`record c` needs a default"),
    ],
)
def test_a_breaking_change_needs_a_step(steps, names, fault):
    kept = {"record a", "record b = 1"}
    (found,) = manifest.faults(kept, names)
    assert fault in found
    steps.append(Upgrade("record", ("a", "b", "c"), dict))
    assert manifest.faults(kept, names) == []


def test_no_step_retires_a_packs_key(steps):
    steps.append(Upgrade("pack/s3/weapons", ("reach",), dict))
    assert manifest.faults({"pack/s3/weapons reach"}, set())


def test_every_event_has_a_tag_of_its_own():
    for system in system_ids():
        load_system(system)
    msgspec.json.Decoder(event_union())  # it refuses a tag that is used twice
    with pytest.raises(TypeError, match="needs a `tag"):

        class Sneezed(Event, frozen=True):
            pass

    gc.collect()  # or the half-made class stays among the subclasses


def edited_save(*replacements):
    saved = duel(6)
    saved.autosave()

    def edit(body):
        text = json.dumps(body)
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        body.update(json.loads(text))

    edit_save(edit)
    return saved


def test_steps_rename_an_event_a_phase_and_a_field(steps):
    saved = edited_save(
        ('"event": "thrown"', '"event": "cast"'),
        ('"phase": "coins"', '"phase": "stake"'),
        ('"bodies"', '"flesh"'),
    )
    steps += [
        Upgrade("event", ("cast",), lambda e: e | {"event": e["event"].replace("cast", "thrown")}),
        Upgrade("s3/combat/phase", ("stake",), lambda phase: phase.replace("stake", "coins")),
        Upgrade(
            "s3/combat/state",
            ("flesh",),
            lambda state: {key.replace("flesh", "bodies"): item for key, item in state.items()},
        ),
    ]
    assert told(latest().game) == told(saved.game)


@pytest.mark.parametrize("beside", ["faces", "bodies", "verb", "briefing"])
def test_an_unknown_field_in_a_save_is_named_and_the_save_is_left(beside):
    edited_save((f'"{beside}": ', f'"luck": 1, "{beside}": '))
    with pytest.raises(TooNew, match="luck`"):
        latest()
    assert len(autosaves()) == 1


def test_an_unknown_field_in_a_replay_is_named(tmp_path):
    write_replay(duel().game, path := tmp_path / "replay.json")
    reseal(path, lambda body: body.update(luck=1))
    with pytest.raises(TooNew, match="luck`"):
        read_replay(path)


def test_an_old_file_with_an_unknown_field_is_named_and_left(home):
    home.mkdir()
    text = '{"format": 1, "parties": {"s3": {"luck": 1}}}'
    (home / "table.json").write_text(text, encoding="utf-8")
    warnings = []
    prepare_home(warnings.append)
    assert "parties.s3.luck" in warnings[0]
    assert (home / "table.json").read_text(encoding="utf-8") == text


def test_a_fight_stored_in_the_middle_of_a_move_has_not_moved_yet():
    contest = {"purpose": "leave", "first": {"who": 0}, "second": {"who": 1}, "floors": [0, 0]}
    stored = {"bodies": [], "spots": [], "moved": True, "contest": contest}
    state = read_part("s3/combat/state", stored, FightState)
    assert (state.moved, state.set_off) == (False, True)
