"""The tests that `pack new` writes. `tools/check_wheel.py` also runs them under pytest."""

import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import s3tui
from s3tui import match
from s3tui.cli import main
from s3tui.packs.library import Library


def new(capsys, path):
    """Starts a pack, and returns the folder of its tests and their module's names."""
    assert main(["pack", "new", str(path), "--json"]) == 0
    folder = Path(json.loads(capsys.readouterr().out)["tests"])
    (module,) = folder.glob("test_*.py")
    return folder, SimpleNamespace(**runpy.run_path(str(module)))


def test_the_balance_test_passes_until_the_fight_is_spoiled(tmp_path, capsys, monkeypatch):
    def match_with(**changes):
        monkeypatch.setattr(s3tui, "match", lambda *args, **kw: match(*args, **kw | changes))

    match_with(jobs=1, games=50)
    _, tests = new(capsys, tmp_path / "ferry.toml")
    tests.test_balance()
    (pack,) = tests.PACKS
    pack.write_text(pack.read_text("utf-8").replace("fortitude = 10", "fortitude = 1"), "utf-8")
    match_with(jobs=1, games=4)
    with pytest.raises(AssertionError, match="the heroes score"):
        tests.test_balance()


def test_the_screen_test_says_what_to_do_and_its_report_is_ignored(tmp_path, capsys):
    folder, tests = new(capsys, tmp_path / "ferry")
    tests.test_screen(lambda app, **options: app.library.find("ferry-fight"))
    with pytest.raises(AssertionError, match="--snapshot-update"):
        tests.test_screen(lambda app, **options: False)

    config = SimpleNamespace(option=SimpleNamespace(), getoption=lambda *_: "snapshot_report.html")
    runpy.run_path(str(folder / "conftest.py"))["pytest_configure"](config)
    report = Path(config.option.snapshot_report)
    assert report.name in report.with_name(".gitignore").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", ["ferry", "ferry.json", "pack.toml", "it's $a \\燕.toml"])
def test_tests_among_the_users_packs_are_not_taken_for_packs(home, capsys, name):
    _, tests = new(capsys, home / "packs" / name)
    assert [home / "packs" / name] == tests.PACKS
    library = Library()
    assert library.find(tests.FIGHT) and library.broken == []


def test_an_existing_folder_of_tests_is_left_alone(tmp_path, capsys):
    (tmp_path / "ferry-tests").mkdir()
    assert main(["pack", "new", str(tmp_path / "ferry.toml")]) == 0
    printed = capsys.readouterr()
    assert "warning: no tests were written" in printed.err and "Install" not in printed.out
    assert not any((tmp_path / "ferry-tests").iterdir())
