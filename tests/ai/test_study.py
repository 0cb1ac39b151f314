from random import Random
from statistics import variance

import pytest
from s3tui_ai.guides import guide_for
from s3tui_ai.search import Search
from s3tui_ai.study import study
from s3tui_ai.study.features import features
from s3tui_ai.study.fitting import Fit, Sample
from s3tui_ai.study.habits import Habits
from s3tui_ai.study.selfplay import play
from s3tui_ai.study.studied import StudiedSearch

from s3tui import Lookahead, Option
from s3tui.engine.chances import logistic
from s3tui.engine.stages import Ask
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import scenario_from
from tests.scripting import fight

AMBUSH = (
    """events = [{ when = "bloodied", who = "foes", text = "Bells.", do = [{ end = "defeat" }] }]"""
)


def opened(**keys):
    return open_activity(scenario_from(fight(**keys)))


def test_the_fit_finds_the_weights_that_made_the_data():
    rng, samples, targets = Random(1), [], []
    for _ in range(400):
        health, armed, prior = rng.randint(1, 9), rng.random() < 0.5, rng.uniform(-2, 2)
        samples.append(Sample([("health", health), *[("armed", 1.0)] * armed], prior, 1.0))
        targets.append(logistic(-2 + 0.3 * health + 0.8 * armed + 0.5 * prior))
    fit = Fit(samples, 1e-6, 1e-6)
    for _ in range(12):
        fit.sweep(targets)
    bias, trust, weights = fit.model()
    assert (bias, trust) == pytest.approx((-2, 0.5), abs=0.01)
    assert weights == pytest.approx({"health": 0.3, "armed": 0.8}, abs=0.01)


def test_features_name_every_fighter_and_zone():
    fight = opened()
    found = dict(features(fight, Graph(fight).start().state))
    assert (found["bodies.1.fortitude"], found["spots.0.zone=ground"]) == (10, 1)


def test_a_study_sees_what_the_guide_cannot():
    """The foe is weak, but cannot be felled without first being bloodied, which loses."""
    foe = """skills = { melee = 2 }
traits = [{ name = "Hide", effects = [{ when = "always", do = [{ cap = 3 }] }] }]"""
    activity = opened(hero="fortitude = 20", foe=foe, scenario=AMBUSH)
    start = Graph(activity).start()
    assert Lookahead().value(start) > 0.5
    assert study.Study(activity, 12_000).value(start) < 0.2


def test_luck_averages_out():
    lucks = [stop.luck for n in range(60) for stop in play(opened(), Habits(), n, 1e9, set()).stops]
    assert abs(sum(lucks) / len(lucks)) < 0.06 < max(lucks)


def test_luck_explains_most_of_who_wins_an_even_duel():
    games = [play(opened(), Habits(), n, 1e9, set()) for n in range(60)]
    earned = [game.score - sum(stop.luck for stop in game.stops) for game in games]
    assert variance(earned) < variance(game.score for game in games) / 3


def test_a_study_is_shared_by_the_games_of_a_scenario_and_repeats():
    game = Game(scenario_from(fight()), 0)
    # Scenarios that a game leads into are made anew each time, so only their content can match.
    linked = fight(), fight(), fight(hero="fortitude = 9")
    first, second, other = (game.graph_of(scenario_from(text)).activity for text in linked)
    assert study.study_of(Game(game.scenario, 1).position.activity) is study.study_of(first)
    assert study.study_of(first) is study.study_of(second) is not study.study_of(other)
    assert study.Study(second, study.WORK).model == study.study_of(first).model


def test_a_game_longer_than_the_budget_is_cut_short():
    crowd = opened(
        heroes='[{ fighter = "hero", count = 40 }]', foes='[{ fighter = "foe", count = 40 }]'
    )
    played = play(crowd, Habits(), 0, 500, set())
    assert played.score is None and played.work < 550


def test_a_chase_costs_more_the_first_time_that_its_ladders_are_built():
    chase, met = open_activity(Library().find("canal-run")), set()
    first, again = (play(chase, Habits(), 0, 1e9, met) for _ in range(2))
    assert first.score == again.score and first.work > 1.5 * again.work


@pytest.mark.parametrize(("gain", "tries", "kept"), [(0.05, 20, 0), (0.3, 20, 1), (0.05, 2000, 1)])
def test_a_habit_forms_only_on_evidence(gain, tries, kept):
    start, habits = Graph(open_activity(Library().find("towpath-wager"))).start(), Habits()
    plain = start.ask.options[start.ask.default]
    other = next(option for option in start.ask.options if option != plain)
    for noise in (-0.3, 0.3) * (tries // 2):
        habits.note(start.phase, start.ask, plain, noise)
        habits.note(start.phase, start.ask, other, gain + noise)
    assert habits.best(start) == (plain, other)[kept]


def test_master_weighs_numbers_of_coins_that_the_guide_passes_over():
    position = Graph(opened()).start()
    while position.ask.kind != "coins":
        position = position.after(position.ask.options[position.ask.default])
    activity, four = position.activity, position.ask.options[3]
    assert four not in Search(activity, guide_for(activity), 10).candidates(position)
    assert four in StudiedSearch(activity, guide_for(activity), 10).candidates(position)


def test_an_option_is_not_blamed_for_the_positions_in_which_it_is_plain():
    run, rest = options = Option("run"), Option("rest")
    fresh, tired, habits = (
        Ask("pace", "heroes", 0, options, 0),
        Ask("pace", "heroes", 0, options, 1),
        Habits(),
    )
    for _ in range(200):
        habits.note("pace", fresh, run, 0.2)
        habits.note("pace", tired, rest, -0.2)
    assert habits.merit("pace", tired, run) < 0
