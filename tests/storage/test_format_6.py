"""A data folder as format 6 wrote it. Never write the sample again: players have such folders."""

import shutil
from pathlib import Path

import pytest

from s3tui.modes.editing.files import editors_files
from s3tui.modes.editing.session import Editing
from s3tui.modes.table.s3.rules import S3Rules
from s3tui.packs.library import Library
from s3tui.storage.heroes import saved_heroes
from s3tui.storage.old_files import prepare_home
from s3tui.storage.records import load_records
from s3tui.storage.replays import read_replay, replay_of
from s3tui.storage.saves import latest
from s3tui.storage.table_state import characters
from s3tui.systems import load_system
from tests.storage.playing import play


@pytest.fixture(autouse=True)
def old_home(home):
    shutil.unpack_archive(Path(__file__).with_name("format-6") / "home.tar.xz", home, filter="data")
    prepare_home(pytest.fail)


def test_a_game_keeps_the_fighters_that_a_ruling_added_and_plays_on():
    game = latest().game
    assert [name for name, _ in game.position.activity.cast][2:] == [
        "Hatchet 1",
        "Hatchet 2",
    ]
    assert play(game).outcome


def test_a_record_and_its_replay_keep_their_ruling():
    (record,) = load_records(pytest.fail)
    assert record.rulings == read_replay(replay_of(record)).game.rulings == 1


def test_a_fight_of_the_editors_still_opens_in_it_and_a_disabled_pack_stays_so():
    library = Library()
    (path,) = editors_files()
    fight = Editing.reopen(library, library.pack("core"), path).checked.fight
    assert fight.events[1].do[0].gain.name == "Drowned Fury"
    assert [pack.id for pack in library.disabled] == ["house"]


def test_a_paper_hero_keeps_their_pools_and_their_wound_at_the_table():
    (hero,) = saved_heroes()
    figure = S3Rules(load_system("s3"), Library()).figure(characters("s3")[0])
    assert (hero.skills["melee"], hero.outside_budgets) == (17, True)
    assert (figure.sheet.fighter, len(figure.body.wounds)) == (hero, 1)
