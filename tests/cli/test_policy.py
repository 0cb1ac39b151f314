import json

import pytest

from s3tui.cli import main
from tests.ai.test_ladder import score
from tests.analysis.duels import PACK, scenario
from tests.packing import OnlyGiven, examples, faults_in, written


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, with a small pack in place of the shipped ones."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("s3tui.packs.library.Library", OnlyGiven)
    pack = written(tmp_path / "pack.toml", PACK)

    def run(*words):
        status = main([*words, "--pack", str(pack)])
        return status, *capsys.readouterr()

    return run


def policy(body):
    with open("mine.py", "w", encoding="utf-8") as file:
        file.write(
            f"import random, time\nclass Mine:\n    def choose(self, decision):\n        {body}"
        )
    return "mine.py:Mine"


def test_list_names_each_policy_with_its_summary(run):
    listing = json.loads(run("policy", "list", "--json")[1])
    summaries = {entry["name"]: entry["summary"] for entry in listing["policies"]}
    assert (
        summaries["tactician"] == "Settles close choices by searching them to the end of the turn."
    )
    assert listing["default"] in summaries
    assert "(default)" in run("policy", "list")[1]


def test_the_starter_passes_the_suite_and_beats_random(run):
    assert run("policy", "new", "bots/mine.py")[0] == 0
    assert run("policy", "check", "bots/mine.py:Starter")[0] == 0
    assert score("bots/mine.py:Starter", "random", scenario("brawl"), 60) > 0.6


def test_new_overwrites_nothing(run, tmp_path):
    (tmp_path / "mine.py").write_text("precious", encoding="utf-8")
    assert run("policy", "new", "mine.py") == (
        2,
        "",
        "s3tui: `mine.py` already exists; choose another name\n",
    )
    assert (tmp_path / "mine.py").read_text(encoding="utf-8") == "precious"
    assert run("policy", "new", "mine.py/inner.py")[0] == 2
    assert run("policy", "new", "notes.txt")[0] == 2


@pytest.mark.parametrize(
    ("body", "failed", "cause"),
    [
        ("return 3", "legal", "chose 3"),
        ("raise SystemExit", "legal", "raised SystemExit"),
        ("return random.choice(decision.options)", "repeatable", "in two ways"),
        (
            "return {'block': 0}.get(decision.kind, decision.default)",
            "complete",
            "not on offer for `block`",
        ),
        ("print('hm'); time.sleep(1.3); return decision.default", "legal", "took over 1 s"),
    ],
)
def test_check_names_what_is_wrong(run, body, failed, cause):
    status, out, _ = run("policy", "check", policy(body), "--json", "--timeout", "1")
    report = json.loads(out)
    details = {check["name"]: check["detail"] for check in report["checks"] if not check["passed"]}
    assert (status, report["passed"]) == (1, False)
    assert cause in details[failed]


def test_the_guide_s_policies_pass_the_suite(run, tmp_path):
    blocks = examples("authors/policies.md", "python")
    assert blocks
    for number, code in enumerate(blocks):
        (tmp_path / f"guide{number}.py").write_text(code, encoding="utf-8")
        name = code.split("class ")[1].split(":")[0]
        assert run("policy", "check", f"guide{number}.py:{name}")[0] == 0


def test_the_guide_s_temperament_loads():
    (text,) = examples("authors/policies.md", "toml")[:1]
    assert "moods" in text
    assert faults_in(text) == []


def test_solve_reports_the_value_the_opening_and_a_policy_s_loss(run):
    report = json.loads(run("solve", "duel", "--policy", "steady", "--json")[1])
    seat = report["policy"]["heroes"]
    assert seat["score"] + seat["gives_away"] == pytest.approx(report["score"])
    assert report["opening"]["side"] == "heroes"
    text = run("solve", "duel")[1]
    assert f"{report['score']:.6f}" in text
    assert report["opening"]["choices"][0] in text


def test_solve_refuses_a_skirmish_and_points_to_the_arena(run):
    status, out, error = run("solve", "brawl")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert "s3tui arena" in error


def test_solve_reports_a_faulty_policy_in_one_line(run):
    status, _, error = run("solve", "duel", "--policy", policy("return 1 / 0"))
    assert (status, error.count("\n")) == (2, 1)
    assert "ZeroDivisionError" in error
