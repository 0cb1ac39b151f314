"""`s3tui odds` and `s3tui roll`."""

import io
import json
import sys

import pytest

from s3tui.cli import main
from s3tui.systems import load_system, system_ids


@pytest.fixture
def document(capsys):
    def run(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_the_four_grades(document):
    odds = document("odds", "10/2+1", "8+1")
    keys = ("critical_success", "success", "partial_failure", "critical_failure")
    assert [odds[key] for key in keys] == [0.1767578125, 0.3916015625, 0.1904296875, 0.2412109375]


def test_one_throw(document):
    expected = {"distribution": {"1": 0.25, "6": 0.5, "11": 0.25}, "mean": 6}
    assert document("odds", "10/2+1") == expected


def test_negative_numbers_and_flags_between_arguments(document):
    assert document("odds", "-3", "--system", "shock", "-5")["success"] == pytest.approx(0.72)


@pytest.mark.parametrize("name", system_ids())
def test_every_system_gives_odds_and_repeatable_rolls(document, capsys, name):
    words = ["--system", name, *[a.example for a in load_system(name).arguments if a.example]]
    odds = document("odds", *words)
    assert 0 < odds["success"] < 1
    rolled = document("roll", *words)
    assert str(rolled["total"]) in odds["distribution"]
    assert document("roll", *words, "--seed", str(rolled["seed"])) == rolled
    assert main(["roll", *words, "--seed", str(rolled["seed"])]) == 0
    assert f" {rolled['total']}" in capsys.readouterr().out.splitlines()[-1]


def test_the_chart_never_rounds_to_nothing_or_to_certainty(capsys):
    assert main(["odds", "20+1", "1"]) == 0
    out = capsys.readouterr().out
    assert all(text in out for text in ("<0.01%", ">99.99%", "█", "Critical success"))


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_an_ascii_terminal_gets_ascii_bars_and_coins(monkeypatch, command):
    stdout = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", stdout)
    assert main([command, "10/2-1", "8"]) == 0
    out = stdout.buffer.getvalue()
    assert b"Total" in out
    assert b"?" not in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ten"], "not a throw"),
        (["1\n0"], "not a throw"),
        (["101"], "limit of 100"),
        (["8/9"], "1 to 8 coins"),
        ([], "THROW [AGAINST]"),
        (["1", "2", "3"], "THROW [AGAINST]"),
        (["--system", "shok", "8"], "did you mean `shock`"),
        (["8", "--pack", "missing.toml"], "missing.toml"),
    ],
)
@pytest.mark.parametrize("command", ["odds", "roll"])
def test_bad_input_gets_one_line(capsys, command, words, cause):
    assert main([command, *words]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("system", "typed", "plain"),
    [
        ("s3", "10−1", "10-1"),
        ("s3", "10+-1", "10-1"),
        ("s3", "10+2-1", "10+1"),
        ("s3", "10 + 1", "10+1"),
        ("s3", "10 / 2 -1 8 +1", "10/2-1 8+1"),
        ("s3", "１０／２＋１", "10/2+1"),
        ("shock", "8 −1", "8 -1"),
        ("shock", "8 + 2 6", "10 6"),
        ("d10", "7–1 2+1", "6 3"),
        ("steamfunk", "5+1 6−2", "6 4"),
        ("water-margin", "8+2−1", "9"),
    ],
)
def test_numbers_as_people_type_them(document, system, typed, plain):
    first, second = (document("odds", "--system", system, *one.split()) for one in (typed, plain))
    assert first == second


def test_the_chart_adds_up_at_least_and_or_better(capsys):
    assert main(["odds", "8/4", "6"]) == 0
    rows = [line.replace("█", "").split() for line in capsys.readouterr().out.splitlines()]
    assert ["6", "25.00%", "31.25%"] in rows and ["Success", "41.02%", "58.20%"] in rows
