import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

import s3tui
from s3tui import Option
from s3tui.cli import main
from s3tui.modes import mistakes
from s3tui.modes.puzzles import right_steps
from s3tui.play.game import Game
from s3tui.storage import mistakes as stored
from s3tui.storage.database import database_path
from s3tui.storage.saves import SavedGame
from tests.analysis.duels import botched_climb, reviewed
from tests.analysis.judges import StubJudge
from tests.packing import RIDDLES, library_of


def kept():
    return mistakes.playable_mistakes(pytest.fail)


@pytest.fixture
def puzzle():
    assert sum(mistakes.collect_mistakes(reviewed(botched_climb()))) == 1
    (puzzle,) = kept().values()
    return puzzle


def test_a_solved_mistake_is_kept_once_and_asks_the_same_decision(puzzle):
    assert (puzzle.name, puzzle.best) == ("48 points lost in round 1", 50)
    assert right_steps(puzzle, [Option("coins", count=1)]) is None
    assert right_steps(puzzle, [Option("coins", count=6)]) == 0
    assert not any(mistakes.collect_mistakes(reviewed(botched_climb()))) and len(kept()) == 1


@pytest.mark.parametrize("agrees", [True, False])
def test_an_estimated_mistake_needs_the_second_look_to_agree(monkeypatch, agrees):
    review = reviewed(botched_climb())
    judge = StubJudge(lambda _: 0.3, bonus=lambda option: 0.2 * (option.count == 1))
    second = StubJudge(lambda at: 0.5 if agrees and at.dice[0].throws[0].coins == 1 else 0.3)
    monkeypatch.setattr(mistakes, "coach_judges", lambda: lambda _: judge)
    monkeypatch.setattr(s3tui, "Lookahead", lambda effort: second, raising=False)
    assert sum(mistakes.collect_mistakes(review)) == len(kept()) == agrees


def test_only_the_heroes_own_real_games_yield_mistakes():
    game = Game(library_of(RIDDLES).find("riddles/wall"), 3)
    assert mistakes.yields_mistakes(SavedGame(game))
    for other in ({"practice": True}, {"side": "foes"}, {"opponent": "human"}):
        assert not mistakes.yields_mistakes(SavedGame(game, **other))


def test_a_full_list_drops_the_settled_and_then_the_cheapest(puzzle, monkeypatch):
    monkeypatch.setattr(stored, "MOST_MISTAKES", 2)
    a, b, c = (replace(puzzle, name=n, scenario=replace(puzzle.scenario, name=n)) for n in "abc")
    assert stored.keep_mistake(a, 20) and not stored.keep_mistake(b, 10)
    assert stored.settle_mistake(stored.mistake_id(puzzle), True)
    assert stored.keep_mistake(c, 10)
    assert [each.name for each in kept().values()] == ["a", "c"]


def test_records_count_mistakes_apart_from_the_packs_puzzles(puzzle, capsys):
    stored.settle_mistake(stored.mistake_id(puzzle), True)
    assert main(["records", "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    assert (document["puzzles"], document["mistakes"]) == ([], {"kept": 1, "solved": 1})


def test_one_that_is_damaged_or_no_longer_fits_is_removed_with_a_warning(puzzle):
    with closing(sqlite3.connect(database_path())) as db, db:
        db.execute("UPDATE mistakes SET id = 'old', puzzle = x'00'")
    stored.keep_mistake(replace(puzzle, answers=(("coins 99",),)), 10)
    warnings = []
    assert mistakes.playable_mistakes(warnings.append) == {}
    assert len(warnings) == 2 and stored.mistake_counts() == (0, 0)
