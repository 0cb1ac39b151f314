"""The solver and search follow one result of each kind, so a kind must hide nothing."""

from hypothesis import given, settings
from hypothesis import strategies as st

from s3tui.engine.events import Turn
from s3tui.play.game import Game
from s3tui.play.position import kinds_of
from tests.systems.s3.generated import PLAIN, STAKED_CHASES


def futures(position, log):
    """All that any choices and tie-breaks can make of the rest of the turn."""
    turned = any(type(event) is Turn for event in log) or position.outcome
    if turned or not (position.phase == "tie_break" or getattr(position.state, "opening", None)):
        return position.phase, position.state
    if position.dice:
        return [futures(position.landed(way, log := []), log) for way, _ in position.results()]
    options = position.ask.options[: 1 if position.state.contest else None]
    return [(o, futures(position.after(o, log := []), log)) for o in options]


def check_kinds(throw):
    kind_of, seen = kinds_of(throw), {}
    for results, _ in throw.results():
        future = futures(throw.landed(results, log := []), log)
        assert seen.setdefault(kind_of(*results), future) == future, results


def check_game(scenario, seed):
    game, throws = Game(scenario, seed), 0
    while game.outcome is None and throws < 6:
        if decision := game.decision:
            many = decision.kind == "coins" and decision.rng.random() < 0.7
            game.choose(decision.default if many else decision.rng.choice(decision.options))
        else:
            check_kinds(game.position)
            game.throw()
            throws += 1


@settings(max_examples=80)
@given(PLAIN, st.integers(0, 999))
def test_results_of_one_kind_have_one_future(scenario, seed):
    check_game(scenario, seed)


@settings(max_examples=25)
@given(STAKED_CHASES, st.integers(0, 999))
def test_a_kind_hides_no_stake_of_a_chase(scenario, seed):
    check_game(scenario, seed)
