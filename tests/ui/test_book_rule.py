import io
import sys

import pytest

import s3tui
from s3tui.cli import main
from s3tui.modes import gauntlet
from s3tui.packs.book_rule import is_by_the_book
from s3tui.packs.library import Library
from s3tui.storage.records import BOOK_RULE_REMARK, load_records
from s3tui.storage.saves import latest
from s3tui.storage.settings import Settings, load_settings, save_settings
from s3tui.ui.base_session import opening_credit, with_chosen_rules
from s3tui.ui.s3.screens.endless.menu import EndlessScreen
from tests.packing import PROVING_GROUND
from tests.storage.playing import MIRROR
from tests.ui.driving import drive, playing, press, quiet_app

LIBRARY = Library()
DUEL = ["lantern-bridge", "--seed", "1", "--opponent", "steady"]


def play_plain(monkeypatch, arguments, *lines):
    monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    assert main(["play", "--plain", *arguments]) == 0


def test_the_app_starts_a_new_game_by_the_setting():
    async def rules(pilot):
        return pilot.app.screen.session.game.scenario.rules

    duel = LIBRARY.find("lantern-bridge")
    assert drive(playing(duel), rules).telegraph
    assert not drive(playing(duel, book_rule=True), rules).telegraph


@pytest.mark.usefixtures("no_plan_figures")
def test_a_game_keeps_its_rule_and_its_record_says_which(monkeypatch):
    for book_rule in (True, False):
        save_settings(Settings(book_rule=book_rule))
        play_plain(monkeypatch, DUEL, "quit")
        save_settings(Settings(book_rule=not book_rule))
        assert is_by_the_book(latest().game.scenario) == book_rule
        play_plain(monkeypatch, ["--continue"], *[""] * 300)
        assert (BOOK_RULE_REMARK in load_records()[0].remarks) == book_rule


def test_only_a_scenario_that_has_announcements_is_marked_as_played_without_them():
    settings = Settings(book_rule=True)
    library = Library([PROVING_GROUND])
    for name, marked in (("lantern-bridge", True), (f"{MIRROR.pack}/{MIRROR.id}", False)):
        played = with_chosen_rules(library.find(name), settings)
        assert is_by_the_book(played)
        assert opening_credit(played, library, settings).book_rule == marked


def test_the_plain_menu_switches_the_setting(monkeypatch, capsys):
    play_plain(monkeypatch, [], "")
    (entry,) = (row for row in capsys.readouterr().out.splitlines() if "book's rule" in row)
    play_plain(monkeypatch, [], entry.partition(".")[0], "")
    assert load_settings().book_rule


def test_the_tutorial_and_python_ignore_the_setting():
    settings = Settings(book_rule=True)
    save_settings(settings)
    assert not is_by_the_book(with_chosen_rules(LIBRARY.find("tutorial"), settings))
    assert s3tui.load("lantern-bridge").rules.telegraph


def test_a_gauntlet_takes_the_setting_as_it_begins_and_an_old_one_has_no_announcements():
    async def script(pilot):
        await press(pilot, "down", "down", "enter", "space", "enter")
        return pilot.app.screen.run

    app = quiet_app(lambda app: app.push_screen(EndlessScreen()), LIBRARY, book_rule=True)
    run = drive(app, script)
    assert not run.telegraph and gauntlet.restart(run, telegraph=True).telegraph
    extra = gauntlet.as_extra(gauntlet.begin(run.heroes, 1))
    del extra["gauntlet"]["telegraph"]
    assert not gauntlet.from_extra(extra).telegraph
