import pytest

from s3tui.engine.events import Round, Turn, ends_turn, this_turn
from s3tui.packs.library import Library
from s3tui.play.forecast import default_option
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.turns import follow_turn, options_of, start_at, take_option, walk_turn


def choices_of(name, seed=4):
    """The history entries of a seeded game in which an option was chosen."""
    game, policy = Game(Library().find(name), seed), load_policy("random")()
    game.play({"heroes": policy, "foes": policy})
    return [entry for entry in game.history if entry.option]


@pytest.mark.parametrize("first", [Turn(0), Round(2)])
def test_a_new_turn_or_round_ends_the_turn(first):
    assert ends_turn([first])
    assert this_turn([first, Turn(1)]) == []
    assert not ends_turn([])


@pytest.mark.parametrize("name", ["night-market", "auction-vault"])
def test_a_step_agrees_with_the_game_and_reports_the_turns_end(name):
    seen = set()
    for entry in choices_of(name):
        step = take_option(entry.before, entry.option)
        assert step.turn_ended == ends_turn(entry.events)
        assert this_turn(step.events) == this_turn(entry.events)
        assert (step.position.phase, step.position.state) == (entry.after.phase, entry.after.state)
        assert not (step.turn_ended and (step.ask or step.throw))
        seen.add(step.turn_ended)
    assert seen == {True, False}


def test_a_walk_follows_each_option_that_it_is_given_and_stops_when_given_none():
    position = choices_of("night-market")[0].before
    paths = walk_turn(start_at(position), lambda path: () if path[1:] else path[-1].ask.options)
    assert [options_of(path) for path in paths] == [[option] for option in position.ask.options]


def test_a_walk_goes_on_until_a_throw_or_the_turns_end():
    for entry in choices_of("night-market")[:40]:
        path = follow_turn(start_at(entry.before), lambda path: default_option(path[-1].position))
        *earlier, last = path
        assert all(step.ask for step in earlier)
        assert last.throw or last.turn_ended or last.position.outcome


def test_outcomes_after_a_rounds_last_turn_take_in_the_next_rounds_table():
    def opens_a_table(entry):
        return take_option(entry.before, entry.option).between_turns and entry.after.dice

    entries = (entry for seed in range(20) for entry in choices_of("night-market", seed))
    entry = next(filter(opens_a_table, entries))
    game = Game(entry.before.activity.scenario, 0)
    game.position = entry.before
    outcomes = game.decision.odds(entry.option, then="steady").outcomes
    assert [chance for chance, _ in outcomes] == pytest.approx([1 / 3] * 3)
