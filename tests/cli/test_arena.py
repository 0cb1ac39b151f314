import json
import signal
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from s3tui.arena import store
from s3tui.arena.report import report
from s3tui.cli import arena, main
from s3tui.storage.replays import read_replay
from tests.arena.matches import arena_json, plan_of, played, rogue
from tests.packing import PROVING_GROUND

MIRROR = ["--scenario", "mirror", "--jobs", "1", "--seed", "1"]


def test_json_is_one_document_even_when_a_policy_prints():
    command = [sys.executable, "-m", "s3tui", "arena", rogue("Chatters"), "gambler", *MIRROR]
    command += ["--pack", str(PROVING_GROUND), "--games", "5", "--json"]
    done = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    document = json.loads(done.stdout)
    assert done.stderr.count("hello from") == 10
    assert {"seed", "seconds", "decisions"} <= document.keys()
    (row,) = document["pairings"]
    assert (row["scenario"], row["b"], row["forfeits"]) == ("mirror", "gambler", 0)
    assert row["wins"] + row["losses"] + row["draws"] == row["games"] == 5
    assert row["ci95"][0] <= row["score"] <= row["ci95"][1]
    assert row["mean_rounds"] > 1


def test_ctrl_c_keeps_the_results_and_resume_finishes_them(capfd, monkeypatch):
    def interrupt(progress):
        if progress.run.progress[0]:
            signal.raise_signal(signal.SIGINT)

    command = ["arena", "gambler", "steady", *MIRROR, "--games", "200"]
    with monkeypatch.context() as patch:
        patch.setattr(arena.ProgressMeter, "show", interrupt)
        assert main([*command, "--pack", str(PROVING_GROUND), "--json"]) == 130
    out, err = capfd.readouterr()
    assert 0 < json.loads(out)["pairings"][0]["games"] < 200
    assert "--resume" in err
    unbroken = report(played(plan_of("gambler", "steady", games=200)))
    resumed = arena_json(capfd, "--resume", "--jobs", "1")
    assert resumed["pairings"] == json.loads(msgspec.json.encode(unbroken.pairings))


def test_a_stored_run_is_exported_and_its_games_reopen(capfd, tmp_path):
    run = played(plan_of("gambler", "random", "steady", games=20))
    store.save_run(run)
    files = ["--csv", str(tmp_path / "run.csv"), "--html", str(tmp_path / "run.html")]
    row = arena_json(capfd, "--resume", *files)["pairings"][2]
    assert len((tmp_path / "run.csv").read_text(encoding="utf-8").splitlines()) == 4
    assert "<svg" in (tmp_path / "run.html").read_text(encoding="utf-8")
    path = arena_json(capfd, "--replay", str(row["examples"]["longest"]))["replay"]
    replay = read_replay(Path(path))
    assert replay.game.outcome.rounds == max(map(int, row["rounds"]))
    assert {replay.heroes, replay.foes} == {"random", "steady"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("steady", "at least two policies"),
        ("steady stedy --jobs 1", "did you mean `steady`"),
        ("steady steady --scenario miror", "did you mean `mirror`"),
        ("steady steady --games 0", "0 is not from 1"),
        ("steady steady --timeout nan", "`nan` is not a number"),
        ("steady steady --margin 0.1", "add --sprt"),
        ("steady steady --set first", "not KEY=VALUE"),
        ("steady steady --set rules.adrenalin=off", "did you mean `adrenaline`"),
        ("steady steady --set first=foes --sweep first=heroes,foes", "set twice"),
        ("steady steady --sweep rules.round_limit=9..1", "cannot sweep"),
        ("steady steady --csv no/such/folder.csv", "cannot write"),
        (f"steady steady --csv {'x' * 300}/a.csv", "cannot write"),
        ("steady steady --csv same --html same", "a file of its own"),
        ("steady steady --seed 1 --games 4 --replay 5", "games 1 to 4"),
        ("--resume", "no earlier run"),
        ("--resume --games 5", "cannot change --games"),
    ],
)
def test_bad_input_gets_one_line(capfd, command, cause):
    assert main(["arena", *command.split(), "--pack", str(PROVING_GROUND)]) == 2
    out, err = capfd.readouterr()
    assert (out, err.count("\n"), cause in err) == ("", 1, True)


@pytest.mark.parametrize("flag", ["--csv", "--html"])
def test_a_report_never_replaces_a_pack(flag, tmp_path, capfd):
    pack = tmp_path / "mine.toml"
    pack.write_bytes(PROVING_GROUND.read_bytes())
    assert main(["arena", "steady", "steady", *MIRROR, "--pack", str(pack), flag, str(pack)]) == 2
    assert "looks like a pack" in capfd.readouterr().err
    assert pack.read_bytes() == PROVING_GROUND.read_bytes()


def test_excel_adds_a_byte_order_mark_and_nothing_else(capfd, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    arena_json(capfd, "steady", "gambler", *MIRROR, "--games", "2", "--csv=~/plain.csv")
    arena_json(capfd, "--resume", "--csv=~/excel.csv", "--excel")
    plain = (tmp_path / "plain.csv").read_bytes()
    assert plain.startswith(b"scenario,")
    assert (tmp_path / "excel.csv").read_bytes() == b"\xef\xbb\xbf" + plain


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_a_report_never_replaces_a_pack_through_a_link(capfd, tmp_path):
    (tmp_path / "mine.toml").touch()
    (tmp_path / "out.csv").symlink_to("mine.toml")
    assert main(["arena", "steady", "steady", "--csv", str(tmp_path / "out.csv")]) == 2
    assert "looks like a pack" in capfd.readouterr().err
