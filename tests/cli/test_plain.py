import io
import re
import subprocess
import sys
from functools import cache

import pytest
from msgspec.structs import replace

from s3tui.cli import main
from s3tui.engine.events import Thrown
from s3tui.modes import gauntlet
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.settings import Settings, save_settings
from tests.packing import PROVING_GROUND

MIRROR = ("mirror", "--pack", str(PROVING_GROUND), "--seed", "2")
ENTERS = [""] * 600


@cache
def library():
    return Library([PROVING_GROUND])


@pytest.fixture
def play(monkeypatch, capsys):
    monkeypatch.setattr("s3tui.cli.play._library", lambda args: library())

    def typing(arguments, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", "--plain", *arguments]) == 0
        return capsys.readouterr().out

    return typing


def test_every_kind_of_game_opens_in_words(play):
    games = [*library().scenarios, *library().adventures, *library().campaigns]
    for game in {(each.system, each.kind): each for each in reversed(games)}.values():
        name = f"{game.pack}/{game.id}"
        out = play([name, "--seed", "1", "--opponent", "steady"], "look", "map", "inspect")
        assert "\n1. " in out and "Not done" not in out, name
        assert not re.search("[\x1b\u2190-\u2bff]", out), name


def test_enter_alone_goes_through_a_story_and_its_fights_to_a_record(play):
    out = play(["tutorial", "--seed", "1", "--opponent", "steady"], *ENTERS)
    (record,) = load_records()
    assert "Tip: " in out and not record.watched
    assert out.endswith(f"Won. {record.how}\n") and record.how.startswith("School's Out")


def test_leaving_and_continuing_changes_nothing(play):
    whole = play(MIRROR, *ENTERS)
    assert "--continue" in play(MIRROR, "", "q")
    rest = play(["--continue"], *ENTERS)
    first, second = load_records()
    assert replace(first, id=second.id, when=second.when, replay=second.replay, attempt=1) == second
    assert rest.splitlines()[-4:] == [*whole.splitlines()[-3:], "It was attempt 2 on this seed."]


def test_the_odds_are_against_the_opponent_in_play(play):
    assert "Critical 48%" in play([*MIRROR, "--opponent", "gambler"], "odds")
    assert "the reply is random" in play([*MIRROR, "--opponent", "random"], "odds")


@pytest.mark.parametrize("typed", [["1", "3"], ["1 3"], [" 1. ", "３"], ["1 2", "B", "1  3"]])
def test_numbers_change_a_part_of_the_turn(play, typed):
    play(MIRROR, *typed, "")
    assert next(entry.option for entry in latest().game.history if entry.option).count == 3


def test_a_mistake_is_named_and_decides_nothing(play):
    out = play(MIRROR, "0", "9", "1 99", "hnit", "odds 2", "save " + "x" * 99)
    assert out.count("Not done") == 6 and "did you mean `hint`" in out
    assert latest().game.decisions == 0


def test_a_hint_sets_the_turn(play):
    out = play(MIRROR, "1 4", "hint")
    advised = re.search(r"Hint: (\d+) coin", out)[1]
    assert re.findall(r"Coins: (\d+)", out)[-2:] == ["4", advised] and advised != "4"


def test_intents_and_the_ground_are_told(play):
    out = play(["teahouse", "--opponent", "steady"], "map")
    assert re.search(r"Intent of Hatchet 1.*: Attack .*% hurt", out)
    assert re.search(r"Balcony: 1 story up.*leads to Common room \(drop 1\)", out)


def test_the_menu_reopens_a_named_save_and_lists_the_result(play):
    play(MIRROR, "save Before the Bridge")
    menu = play([])
    saves, records = (re.search(rf"(\d+)\. {name}", menu)[1] for name in ("Saves", "Records"))
    save = re.search(r"(\d+)\. Before the Bridge", play([], saves))[1]
    play([], saves, save, *ENTERS)
    assert "against Normal (veteran), seed 2" in play([], records)


def test_a_game_handed_over_is_watched(play):
    play(MIRROR, "delegate", "1")
    assert load_records()[0].watched


def test_real_coins_are_typed(play):
    save_settings(Settings(real_coins=True))
    out = play(MIRROR, "1 1", "", "maybe", "H", "0")
    thrown = [e for entry in latest().game.history for e in entry.events if isinstance(e, Thrown)]
    assert out.count("Not done") == 1 and sum(thrown[0].rows[0].faces) == 1
    assert sum(thrown[1].rows[0].faces) == 0


def test_a_policy_can_neither_read_the_answers_nor_stop_the_game(play, tmp_path):
    path = tmp_path / "nosy.py"
    path.write_text("class Nosy:\n    def choose(self, decision):\n        input('psst')\n")
    out = play([*MIRROR, "--opponent", f"{path}:Nosy"], *ENTERS)
    assert "asked for typed input" in out and "psst" not in out and load_records()


def test_a_bout_of_a_gauntlet_is_finished_and_kept_for_its_camp(play):
    scenario = library().find("mirror")
    extra = gauntlet.as_extra(gauntlet.begin([scenario.heroes[0].fighter], 1))
    SavedGame(Game(scenario, 1), extra=extra).autosave()
    assert "camp needs the full screen" in play(["--continue"], *ENTERS)
    assert latest().game.outcome and latest().extra


def test_textual_is_never_loaded_and_stray_bytes_are_only_a_mistake():
    code = "import sys, s3tui.cli as c; c.main(sys.argv[1:]); print('textual' in sys.modules)"
    command = [sys.executable, "-c", code, "play", "--plain", *MIRROR]
    out = subprocess.run(command, input=b"\xff\r\nodds\r\n", capture_output=True, check=True).stdout
    assert b"Not done" in out and b"Critical" in out and out.split()[-1] == b"False"
