from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.database import writing
from s3tui.storage.records import Record, put_record
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.settings import Settings
from s3tui.ui.base_session import BaseSession
from s3tui.ui.levels import highest_beaten, progress
from s3tui.ui.screens.picker import SkirmishScreen
from tests.ui.driving import drive, press, quiet_app, shown, stage


def record(opponent="veteran", **changes):
    usual = {"scenario": "a/b", "name": "B", "kind": "combat", "heroes": (), "seed": "1"}
    usual |= {"score": 1.0, "ending": "won", "rounds": 1, "when": datetime.now(UTC)}
    return Record(opponent=opponent, **usual | changes)


def test_only_the_players_own_wins_count_and_levels_rank_highest():
    records = [record("tactician"), record("steady"), record("gambler")]
    records += [record("master", watched=True), record("adept", score=0.5)]
    assert highest_beaten(records) == {"a/b": "tactician"}


@pytest.mark.parametrize(
    ("beaten", "words"),
    [("tactician", "Try Expert"), ("adept", "Try Master"), ("master", "none"), ("x", "Try Normal")],
)
def test_the_next_level_is_suggested(beaten, words):
    assert words in progress(beaten)


def test_an_ending_is_told_in_words():
    assert record(ending="out_of_time_1").how == "Ending: out of time in act 1."
    assert record(ending="out_of_time_1", epilogue="Dawn\ncomes.").how == "Dawn comes."


def test_the_picker_shows_what_is_beaten_and_takes_a_seed():
    first = next(each for each in stage().scenarios if each.kind == "combat")
    with writing() as db:
        put_record(db, "a", record("tactician", scenario=f"{first.pack}/{first.id}"))

    async def script(pilot):
        await press(pilot, "s", "x", "enter")
        assert "not a whole number" in shown(pilot.app)
        await press(pilot, "backspace", "7", "enter")
        text = shown(pilot.app)
        assert "seed 7" in text and "Try Expert next" in text and text.count("Hard") == 2
        await press(pilot, "enter")
        return pilot.app.screen.session.game.seed

    assert drive(quiet_app(lambda app: app.push_screen(SkirmishScreen())), script) == 7


def test_the_next_game_holds_back_the_last_ones_sentences_and_reopens_the_same():
    front = SimpleNamespace(settings=Settings(), heard=())
    game = Game(stage().find("cornered"), 1)
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    keys = {
        b.keys[-1]
        for e in game.history
        for b in e.after.activity.presenter.tell(e.events)
        if b.keys
    }
    narration = {key: tuple(f"{key} {n}." for n in range(60)) for key in keys}
    heard = []
    for _ in "12":
        session = BaseSession(front, SavedGame(game, narration=narration), 0)
        while session.untold:
            session.tell()
        heard.append(set(front.heard))
    assert heard[0] and heard[0].isdisjoint(heard[1])
    session.saved.autosave()
    assert BaseSession(front, latest(), len(game.history)).beats == session.beats
