import json
from xml.etree import ElementTree

import pytest

from s3tui.cli import main
from s3tui.engine.errors import BadInput
from s3tui.testing import app
from tests.packing import written
from tests.scripting import fight


def test_a_picture_repeats_fetches_nothing_and_keeps_names_as_text(tmp_path, home, capsys):
    name = "<script>[/b]@font-face{燕}\uffff\\"
    pack = written(tmp_path / "a.toml", fight().replace('"Test"', f"'{name}'"))

    def shoot(*flags):
        out = tmp_path / "new" / "a.svg"
        assert main(["screenshot", "test", "--pack", str(pack), "--out", str(out), *flags]) == 0
        return out.read_text(encoding="utf-8")

    svg = shoot("--json", "--size", "90X30", "--keys", "Right", "Return")
    answer = json.loads(capsys.readouterr().out)
    assert (answer["columns"], answer["rows"], answer["seed"]) == (90, 30, 0)
    assert svg == shoot("--size", "90x30", "--keys", "right", "enter")
    assert svg != shoot("--size", "90x30")
    assert name.replace("\uffff", "\ufffd") in "".join(ElementTree.fromstring(svg).itertext())
    assert "https:" not in svg and not home.exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--size 80", "not a size"),
        ("--size 24x80", "the least is 70x20"),
        ("--size 80x9999", "the most is 500x200"),
        ("--keys entr", "`entr` is not a key"),
        ("--keys down,enter", "spaces between"),
        ("--keys ctrl+q", "key 1, `ctrl+q`, quits"),
        ("--out a.png", "must end in `.svg`"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["screenshot", "lantern-bridge", "--out", "a.svg", *flags.split()]) == 2
    assert cause in capsys.readouterr().err and not any(tmp_path.iterdir())


def test_the_command_finds_an_installed_pack_but_the_app_for_tests_does_not(tmp_path, home):
    written(home / "packs" / "base.toml", 'id = "base"\n' + fight())
    sequel = (
        'id = "more"\ndepends = ["base"]\n[scenarios.lock-gate]\nextends = "test"\nname = "Weir"'
    )
    written(home / "packs" / "more.toml", sequel)
    assert main(["screenshot", "lock-gate", "--out", str(tmp_path / "a.svg")]) == 0
    assert "Weir" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    with pytest.raises(BadInput, match=r"installed packs are not read.*did you mean `toll-gate`"):
        app("lock-gate")


def test_only_the_patches_of_the_packs_that_a_picture_needs_apply(tmp_path, home):
    def picture_of(scenario):
        assert main(["screenshot", scenario, "--out", str(tmp_path / "a.svg")]) == 0
        return (tmp_path / "a.svg").read_text(encoding="utf-8")

    written(home / "packs" / "base.toml", 'id = "base"\n' + fight())
    alone = picture_of("test")
    sequel = 'id = "more"\ndepends = ["base"]\n[scenarios.again]\nextends = "test"\n'
    patch = '[patches.scenarios.test]\nfoes = [{ fighter = { name = "Eel", fortitude = 5 } }]'
    written(home / "packs" / "more.toml", sequel + patch)
    assert "Eel" in picture_of("again")
    assert picture_of("test") == alone
