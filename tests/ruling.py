"""Random rulings, picked from the menus that a person is offered."""

from random import Random

from s3tui.engine.errors import BadInput
from s3tui.engine.ruling import Ruling
from s3tui.play.game import Game
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui.ruling_menu import first_menu
from tests.playouts import check_bounds, check_fight, check_words


def random_ruling(game, library, rng):
    menu = first_menu(game, library)
    while not isinstance(step := rng.choice(menu.rows).leads_to, Ruling):
        menu = step()
    return step


def ruled_playout(scenario, seed, library, most=25):
    """Plays at random with up to `most` rulings, and checks every position. Returns both."""
    game, rng, made = Game(scenario, seed), Random(seed), []
    while game.outcome is None:
        before, steps = game.position, len(game.history)
        if not (decision := game.decision):
            game.throw()
        elif len(made) < most and rng.random() < 0.6:
            try:
                ruling = random_ruling(game, library, rng)
                game.rule(ruling)
                made.append(ruling)
            except BadInput:
                assert (game.position, len(game.history)) == (before, steps)
            else:
                after = game.history[steps].after.activity
                assert after.cast[: len(before.activity.cast)] == before.activity.cast
                assert after.presenter.tell(game.history[steps].events)[0].text[:8] == "Ruling: "
        else:
            check_words(before, decision)
            game.choose(rng.choice(decision.options))
        field, state = game.position.activity, game.position.state
        if type(state) is FightState:
            check_fight(field, state)
            check_bounds(field.sheets, state.bodies)
    return game, made
