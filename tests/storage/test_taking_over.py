import pytest

from s3tui.engine.errors import BadInput
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest
from tests.analysis.duels import scenario

PLAIN = {side: load_policy("steady")() for side in ("heroes", "foes")}


def test_every_position_of_a_linked_game_can_be_taken_over():

    for seed in range(20):
        game, waiting = Game(scenario("cornered"), seed), {}
        while not game.outcome:
            waiting[len(game.history)] = game.position, [*game.waiting]
            game.choose(game.decision.default) if game.decision else game.throw()
        if any(outer for _, outer in waiting.values()):
            break
    assert any(outer for _, outer in waiting.values())
    saved, whole = SavedGame(game), [*game.history]
    for steps in range(1, len(whole) - 1):
        taken = saved.taken_over(steps, seed=steps).game
        if steps in waiting:
            assert (taken.position, taken.waiting) == waiting[steps]
        taken.play(PLAIN)
        assert taken.position.activity is game.position.activity
    assert game.history == whole
    with pytest.raises(BadInput, match="over there"):
        saved.taken_over(len(whole), seed=1)


def test_a_practice_game_is_saved_as_one_and_leaves_a_replay_but_no_record():
    game = Game(scenario("duel"), 1)
    game.play(PLAIN)
    SavedGame(game).taken_over(2, seed=5).autosave()
    saved = latest()
    saved.game.play(PLAIN)
    assert saved.finish() is None
    assert saved.practice and saved.replay.exists()
    assert load_records() == []
