"""The companion systems' words, as a newcomer meets them."""

import pytest

from s3tui.engine.stages import Option
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.systems import load_system, system_ids
from s3tui.systems.water_margin.effort import describe
from s3tui.systems.water_margin.tasks import Chance

LIBRARY = Library()


@pytest.mark.parametrize("pack", ["d10", "shock", "steamfunk", "water-margin"])
def test_a_reason_makes_its_point_on_the_first_line(pack):
    for scenario in LIBRARY.pack(pack).scenarios:
        game = Game(scenario, 1)
        while game.outcome is None:
            at = game.position
            if decision := game.decision:
                for reason in at.activity.presenter.unavailable(at.state, at.ask):
                    assert len(reason.partition(": ")[0]) <= 38
                game.choose(decision.rng.choice(decision.options))
            else:
                game.throw()


@pytest.mark.parametrize("system", system_ids())
def test_the_help_for_a_roll_fits_one_line_and_shows_its_example(system):
    for argument in load_system(system).arguments:
        assert len(argument.help) <= 78
        assert argument.example in argument.help


@pytest.mark.parametrize(
    ("value", "option", "words"),
    [
        (5, Option("roll"), "Roll 5 or under"),
        (11, Option("bonus", count=1), "Roll with +2 degree (1 motivation)"),
        (12, Option("doubles"), "Roll, adding doubles"),
        (12, Option("automatic"), "Take a sure degree 4"),
    ],
)
def test_an_effort_says_what_it_does(value, option, words):
    assert describe(Chance(label="Run", value=value), option) == words


def test_a_d10_task_counts_down_the_ones_that_would_undo_it():
    at = Game(LIBRARY.find("glass-vault"), 4).position
    cards = {card.title: card for card in at.activity.presenter.board(at.state).panels[0].cards}
    card = cards["Copy the floor plans"]
    assert card.tracks[0].most == 9 and "lost if 10 more dice show 1" in card.sheet


def test_a_discounted_price_says_that_it_is_what_is_left_to_pay():
    game = Game(LIBRARY.find("glass-vault"), 4)
    while not (game.decision and game.decision.kind == "spend"):
        game.choose(game.decision.default) if game.decision else game.throw()
    at = game.position
    labels = [at.activity.presenter.label(at.state, at.ask, option) for option in at.ask.options]
    assert "Ear for Tumblers (Larceny, 8+ adds a die): 2 XP with a 12 XP discount" in labels
