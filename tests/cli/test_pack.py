import json

import pytest

from s3tui.cli import main
from s3tui.packs.library import Library
from tests.packing import PROVING_GROUND, written


def answer(capsys, *words):
    status = main(["pack", *map(str, words), "--json"])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "name", ["a.toml", "My Pack.json", "deep/folder", "燕青", "core", "!.toml"]
)
def test_a_new_pack_works_and_is_never_overwritten(tmp_path, capsys, name):
    path = tmp_path / name
    _, made = answer(capsys, "new", path)
    sound = {"path": str(path), "ok": True, "faults": [], "warnings": []}
    assert answer(capsys, "check", path) == (0, sound)
    assert Library([path]).find(made["scenario"]).pack == made["id"]
    assert main(["pack", "new", str(path)]) == 2
    assert "already exists" in capsys.readouterr().err


def test_check_tells_faults_from_bad_input(tmp_path, capsys):
    path = written(tmp_path / "a.toml", '[armor.a]\nname = 1\n[armor.b]\nname = "B"\ncost = -1')
    status, verdict = answer(capsys, "check", path)
    assert (status, verdict["ok"]) == (1, False)
    assert [(f["line"], f["key"]) for f in verdict["faults"]] == [
        (5, "armor.a.name"),
        (8, "armor.b.cost"),
    ]
    assert main(["pack", "check", str(path)]) == 1
    assert capsys.readouterr().out.endswith("\n2 faults\n")
    assert main(["pack", "check", str(tmp_path / "absent")]) == 2
    assert main(["pack", "list", "--pack", str(path)]) == 2
    assert "and 1 more fault" in capsys.readouterr().err


def test_list_shows_what_loaded_and_what_did_not(home, capsys):
    broken = written(home / "packs" / "a.toml", "format = 2")
    status, listing = answer(capsys, "list", "--pack", PROVING_GROUND)
    assert status == 0
    assert {"core", "proving-ground"} <= {pack["id"] for pack in listing["packs"]}
    mirror = {"id": "mirror", "pack": "proving-ground", "kind": "combat", "system": "s3"}
    assert mirror | {"name": "Mirror match"} in listing["scenarios"]
    assert "example" in {adventure["pack"] for adventure in listing["adventures"]}
    assert [pack["path"] for pack in listing["broken"]] == [str(broken)]


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("melee = 7", "evasion = 7", "fighters.brute.weapons.0"),
        ('["brute"]', '["brute"]\nobjective = { rounds = 101 }', "objective.rounds"),
        ('["brute"]', '["brute"]\nevents = [{ round = 101, text = "Late" }]', "events.0.round"),
    ],
)
def test_check_warns_of_what_can_never_happen(tmp_path, capsys, old, new, key):
    path = tmp_path / "a.toml"
    path.write_text(PROVING_GROUND.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    status, verdict = answer(capsys, "check", path)
    (warning,) = verdict["warnings"]
    assert status == 0 and warning["key"].endswith(key)
