"""The companion systems: their list, their boards and their lessons."""

import io
import re
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from s3tui.cli import main
from s3tui.packs.library import Library
from s3tui.play.forecast import Forecaster
from s3tui.ui.comparison import lines_of
from s3tui.ui.screens.companions import CompanionsScreen
from s3tui.ui.screens.picker import SkirmishScreen
from s3tui.ui.widgets.coins import CoinTray
from tests.content.test_shipped import LIBRARY
from tests.packing import examples, faults_in, written
from tests.systems.rehearsal import Rehearsal
from tests.ui.driving import (
    SIZES,
    OnlyGiven,
    drive,
    playing,
    press,
    quiet_app,
    shown,
    staged,
    until,
)

TESTS = Path(__file__).parents[1]
SCENARIOS = {
    "shock": ("systems/shock/drill.toml", "duel"),
    "steamfunk": ("systems/steamfunk/drill.toml", "brawl"),
    "d10": ("ui/companions/d10.toml", "safe"),
    "water-margin": ("ui/companions/water-margin.toml", "lane"),
}


@pytest.mark.parametrize("size", SIZES, ids=["small", "large"])
@pytest.mark.parametrize("system", SCENARIOS)
def test_scenario_snapshot(snap_compare, system, size):
    path, name = SCENARIOS[system]
    assert snap_compare(staged(name, TESTS / path), press=["enter", "enter"], terminal_size=size)


def test_the_rules_key_opens_the_rules_of_the_system_in_play():
    async def script(pilot):
        await press(pilot, "question_mark")
        await until(pilot, "Infinity Gaming")

    path, name = SCENARIOS["shock"]
    drive(playing(OnlyGiven([TESTS / path]).find(name)), script)


def test_hot_and_cold_are_named_wherever_they_fall(capsys):
    async def script(pilot):
        await press(pilot, "enter")
        tray = pilot.app.screen.query_one(CoinTray)
        return [row.plain for row in tray.lines(32, 7)]

    _, faces, total = drive(playing(LIBRARY.find("ferry-toll")), script)
    assert re.fullmatch(r"Hot \[\d+] Cold \[\d+]", faces) and " against " in total
    assert main(["roll", "--system", "shock", "5", "7"]) == 0
    assert re.search(r"Hot \d+ Cold \d+", capsys.readouterr().out)


def odds_rows(position):
    """The label and the chance of each row of the odds, for the plain choices from a position."""
    lines = lines_of({position: Forecaster("heroes")(position)})
    return {line.label: str(line.cells[position]) for line in lines if line.grade}


def test_the_headline_of_a_plain_roll_is_its_whole_chance_of_success():
    rows = odds_rows(Rehearsal(LIBRARY.find("widows-goose")).position)
    assert next(iter(rows.items())) == ("Success", "83%") and rows["Failure"] == "17%"


@pytest.mark.parametrize(
    ("dc", "labels"),
    [(1, ["Done", "No gain", "All lost"]), (7, ["Done or gain 3+", "Done", "Gain 3+", "Gain 1-2"])],
)
def test_the_odds_of_an_extended_task_have_only_what_can_happen(dc, labels):
    lighthouse = LIBRARY.find("dark-lighthouse")
    lamp = replace(lighthouse.acts[0].tasks["lamp"], dc=dc, after=())
    act = replace(lighthouse.acts[0], tasks={"lamp": lamp})
    rows = odds_rows(Rehearsal(replace(lighthouse, acts=(act,))).position)
    assert list(rows)[:4] == labels


def test_a_long_label_loses_some_of_its_name_and_keeps_what_happens():
    scene = LIBRARY.find("stop-the-press")
    foe = replace(scene.foes[0], character=replace(scene.foes[0].character, name="Under-Sheriff"))

    async def script(pilot):
        await press(pilot, "enter")
        await until(pilot, "Under-Sheri… is out")

    drive(playing(replace(scene, foes=(foe,), ploys=())), script)


(SPARRING,) = examples("authors/companions.md", "toml")


def plain(monkeypatch, capsys, arguments, *lines):
    if "--pack" not in arguments:
        monkeypatch.setattr("s3tui.cli.play._library", lambda args: LIBRARY)
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    assert main(["play", "--plain", "--opponent", "steady", *arguments]) == 0
    return capsys.readouterr().out


def lessons_in(out):
    return list(dict.fromkeys(re.findall(r"(?m)^Lesson (\d) of \d: ([^.]+)\.", out)))


def test_other_games_lists_a_pack_and_teaches_with_its_text_as_text(tmp_path):
    hostile = "[/b] [@click=app.quit]x 水 <script>"
    text = SPARRING.replace("Both of you roll", hostile).replace('"Mat"', '"[/b]"')
    library = Library([written(tmp_path / "school.toml", text)])

    async def script(pilot):
        assert {row.system for row in pilot.app.screen.scenarios()} == {"s3"}
        await pilot.app.push_screen(screen := CompanionsScreen())
        await until(pilot, "An unofficial rendering")
        names = [row if isinstance(row, str) else row.id for row in screen.rows]
        first = names.index("Steamfunkateers") + 1
        assert names[first : first + 3] == ["stop-the-press", "sparring", "boarding"]
        screen.choices.highlighted = first + 1
        await press(pilot, "enter")
        assert "Goal: Put out 1 foe" in shown(pilot.app) and "╭ [/b] " in shown(pilot.app)
        assert f"Lesson 1 of 2  Sixes. {hostile}" in shown(pilot.app)
        await press(pilot, "g")
        await until(pilot, "Esc: back")

    drive(quiet_app(lambda app: app.push_screen(SkirmishScreen()), library, ask="never"), script)


def test_plain_play_reaches_a_first_scenario_and_enter_finishes_it(monkeypatch, capsys):
    menu = plain(monkeypatch, capsys, [])
    assert "Steamfunkateers" not in menu
    (place,) = re.findall(r"(\d+)\. Other games", menu)
    out = plain(monkeypatch, capsys, ["--seed", "1"], place, "3", "1", *[""] * 80)
    assert "Balogun Ojetade" in out and "1. Stop the Press. Start here" in out
    assert [number for number, _ in lessons_in(out)] == list("1234567")
    assert "\nWon. " in out and "did not come up" not in out


def test_a_reopened_game_goes_on_with_its_lessons(monkeypatch, capsys):
    start = ["stop-the-press", "--seed", "4"]
    whole = lessons_in(plain(monkeypatch, capsys, start, *[""] * 80))
    before = lessons_in(plain(monkeypatch, capsys, start, *[""] * 4))
    after = lessons_in(plain(monkeypatch, capsys, ["--continue"], *[""] * 80))
    assert 2 < len(before) < 7 and list(dict.fromkeys(before + after)) == whole
    assert before[0] not in after


def test_lessons_that_did_not_come_up_close_the_story(monkeypatch, capsys, tmp_path):
    pack = written(tmp_path / "school.toml", SPARRING)
    out = plain(monkeypatch, capsys, ["sparring", "--pack", str(pack)], "3", "")
    assert "Adaeze concedes" in out and lessons_in(out) == [("1", "Sixes")]
    assert "Lessons that did not come up\nVigor. That went badly." in out


def test_a_word_is_introduced_once_for_each_system(monkeypatch, capsys):
    def new_words(scenario):
        out = plain(monkeypatch, capsys, [scenario, "--seed", "1"], *[""] * 10)
        return set(re.findall(r"(?m)^New: ([^.]+)\.", out))

    assert "Opposed" in new_words("salt-wharf")
    assert "Opposed" not in new_words("salt-wharf")
    assert "Opposed" in new_words("glass-vault")


@pytest.mark.parametrize(
    ("lesson", "fault"),
    [
        ('vigour = "x"', "did you mean `vigor`"),
        ('push = "x"', "the words are sixes, dice"),
        ('zone = " "', "write the lesson's text"),
    ],
)
def test_a_lesson_that_could_never_be_read_is_a_fault(lesson, fault):
    (found,) = faults_in(f"{SPARRING}{lesson}\n")
    assert fault in found
