"""Stored names stay, or go through an upgrade step."""

import gc
import json

import msgspec
import pytest

from s3tui.engine.events import Event
from s3tui.storage import upgrades
from s3tui.storage.files import TooNew
from s3tui.storage.saves import latest
from s3tui.storage.slots import autosaves
from s3tui.storage.stored_game import event_union
from s3tui.storage.table_state import Table, load_table, save_table, table_path
from s3tui.storage.upgrades import Upgrade
from s3tui.systems import load_system, system_ids
from tests.storage.playing import duel, reseal, told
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

    reseal(autosaves()[0].path, edit)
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


@pytest.mark.parametrize("beside", ["delegated", "title", "faces", "bodies", "verb", "briefing"])
def test_an_unknown_field_in_a_save_is_named_and_the_file_is_left(beside):
    edited_save((f'"{beside}": ', f'"luck": 1, "{beside}": '))
    with pytest.raises(TooNew, match="luck`"):
        latest()
    assert autosaves()[0].path.exists()


def test_a_file_with_an_unknown_field_is_not_overwritten(home):
    home.mkdir()
    text = '{"format": 1, "parties": {"s3": {"luck": 1}}}'
    table_path().write_text(text, encoding="utf-8")
    warnings = []
    load_table(warnings.append)
    assert "parties.s3.luck" in warnings[0]
    assert "luck" in save_table(Table())
    assert table_path().read_text(encoding="utf-8") == text
