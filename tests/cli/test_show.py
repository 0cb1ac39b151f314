import json

import pytest

from s3tui.cli import main
from tests.packing import SLUICE, written


def show(*words):
    return main(["pack", "show", *map(str, words), "--pack", str(SLUICE)])


@pytest.mark.parametrize(
    ("typed", "table", "id", "others"),
    [
        ("keeper", "scenarios", "keeper", ["sluice/fighters/keeper"]),
        ("sluice/fighters/keeper", "fighters", "keeper", []),
        ("Fighters/Keeper", "fighters", "keeper", []),
        ("sluice/eel", "fighters", "eel", []),
        ("sluice/temper", None, "temper", []),
        ("sluice", None, "sluice", []),
        (SLUICE, None, "sluice", []),
    ],
)
def test_an_id_finds_the_likeliest_entry(capsys, typed, table, id, others):
    assert show(typed, "--json") == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["pack"], shown["table"], shown["id"]) == ("sluice", table, id)
    assert [other for other in shown["others"] if other.startswith("sluice")] == others
    assert shown["lines"][0].startswith(shown["name"])


def test_your_entry_comes_before_a_built_in_one(home, capsys):
    written(home / "packs" / "mine.toml", '[weapons.sword]\nname = "Mine"\nskill = "melee"')
    assert show("sword") == 0
    out, err = capsys.readouterr()
    assert out.startswith("Mine (weapon)") and "write `core/weapons/sword`" in err


def test_a_fight_is_printed_with_its_map(capsys):
    assert show("sluice/keeper") == 0
    assert "│ ▲2 Gantry" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("sluice/keper", "did you mean `keeper`?"),
        ("sluce/keeper", "did you mean `sluice`?"),
        ("sluice/fighers/keeper", "did you mean `fighters`?"),
        ("sluice/weapons/keeper", "nothing in `sluice/weapons`"),
        ("", "is not an ID"),
        ("odd-coat", "bad.toml:6"),
        ("no/such/pack.toml", "no pack `no`"),
    ],
)
def test_an_id_that_finds_nothing_says_why(home, capsys, typed, message):
    written(home / "packs" / "bad.toml", '[armor.odd-coat]\nname = "Coat"\nprotection = -1')
    assert show(typed) == 2
    assert message in capsys.readouterr().err


def test_a_handout_replaces_only_a_handout(tmp_path, capsys):
    page, notes = tmp_path / "a.html", tmp_path / "notes.html"
    assert show("sluice/eel", "--html", page) == show("sluice/hook", "--html", page) == 0
    assert "<h1>[@click=app.quit]x</h1>" in page.read_text(encoding="utf-8")
    notes.write_text("<p>Mine</p>")
    for path in (notes, tmp_path, tmp_path / "absent" / "a.html"):
        assert show("sluice/eel", "--html", path) == 2
    assert notes.read_text() == "<p>Mine</p>"
    assert "is not a handout" in capsys.readouterr().err
