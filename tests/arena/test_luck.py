import csv
from io import StringIO
from math import fsum
from random import Random

import pytest
from msgspec.structs import replace

import s3tui
from s3tui.analysis import luck
from s3tui.analysis.luck import LuckMeter, meter_for
from s3tui.arena import games
from s3tui.arena.report import report
from s3tui.arena.results import GameResult
from s3tui.arena.run import ArenaRun
from s3tui.arena.statistics import AdjustedScore
from s3tui.arena.store import find_run, save_run
from s3tui.arena.views.page import html_text
from s3tui.arena.views.spreadsheet import csv_text
from s3tui.arena.views.terminal import text
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.arena.estimators import noise, noisy_estimator, steady_estimator
from tests.arena.matches import arena_json, own_backend, plan_of, played, played_by_workers, rogue
from tests.packing import PROVING_GROUND

STEADY_MIRROR = 0.492472
"""The heroes' exact score in the mirror duel between steady players."""


@pytest.fixture
def estimated_by(monkeypatch):
    return lambda find_estimator: monkeypatch.setattr(
        games, "luck_estimators", lambda: find_estimator
    )


def throws_of(game):
    """Plays a game at random, and pauses before each throw."""
    rng = Random(1)
    while not game.outcome:
        if decision := game.decision:
            game.choose(rng.choice(decision.options))
        else:
            yield game.position
            game.throw()


def run_of(plan, results):
    run = ArenaRun.of(plan)
    for pairing, tally, own in zip(plan.pairings(), run.tallies, results, strict=True):
        tally.count(plan, pairing, own)
    return run


def result(points, luck):
    return GameResult(points, "knockout", 1, 1, luck=luck, throws=1)


@pytest.mark.parametrize("most_kinds", [2, luck.MOST_KINDS])
@pytest.mark.parametrize("scenario", ["teahouse", "canal-run"])
def test_luck_averages_exactly_zero_by_any_estimates(scenario, most_kinds, monkeypatch):
    monkeypatch.setattr(luck, "MOST_KINDS", most_kinds)
    meter, largest = LuckMeter(noise), 0.0
    game = Game(Library().find(scenario), 1)
    for _, throw in zip(range(3), throws_of(game), strict=False):
        ways = [(meter.luck(throw, results), chance) for results, chance in throw.results()]
        assert fsum(each * chance for each, chance in ways) == pytest.approx(0, abs=1e-12)
        largest = max(largest, *(abs(each) for each, _ in ways))
    assert largest > 0.01


def test_a_throw_with_too_many_results_is_not_measured(monkeypatch):
    monkeypatch.setattr(luck, "MOST_RESULTS", 1)
    throw = next(throws_of(Game(Library().find("teahouse"), 1)))
    assert LuckMeter(noise).luck(throw, next(throw.results())[0]) is None


def test_measuring_adds_nothing_to_the_memory_of_the_games_graph():
    scenario = Library().find("teahouse")
    graph = Graph(open_activity(scenario), memory=1000)
    throw = next(throws_of(Game(scenario, 1, graph=graph)))
    learned = graph.learned
    assert LuckMeter(noise).luck(throw, next(throw.results())[0])
    assert graph.learned == learned


def test_a_linked_fight_is_measured_only_if_what_led_to_it_can_be():
    def only_fights(activity):
        return noise if activity.scenario.kind == "combat" else None

    game = Game(Library().find("seventeenth-tael"), 1)
    next(throw for throw in throws_of(game) if throw.activity.scenario.kind == "combat")
    assert meter_for(game, only_fights) is None
    assert meter_for(game, noisy_estimator) is not None


@pytest.mark.parametrize("fixed_seats", [True, False])
def test_exact_values_leave_the_exact_score_and_an_interval_that_is_not_empty(
    estimated_by, fixed_seats
):
    estimated_by(steady_estimator)
    plan = plan_of("steady", "steady", games=100, fixed_seats=fixed_seats, adjust_luck=True)
    figures = report(played(plan))
    (row,), (overall,) = figures.pairings, figures.overall
    assert overall.adjusted == row.adjusted_heroes
    assert overall.adjusted.score == pytest.approx(STEADY_MIRROR, abs=1e-5)
    assert row.adjusted.score == pytest.approx(STEADY_MIRROR if fixed_seats else 0.5, abs=1e-5)
    low, high = overall.adjusted.ci95
    assert overall.ci95[0] < low < STEADY_MIRROR - 0.01
    assert STEADY_MIRROR + 0.01 < high < overall.ci95[1]


@pytest.mark.parametrize("balance", [False, True])
def test_the_flag_changes_no_game_and_a_balance_report_no_luck(balance):
    plan = plan_of("random", "gambler", games=7, balance=balance)
    (plain,) = report(played(plan)).pairings
    (row,) = report(played(replace(plan, adjust_luck=True))).pairings
    assert replace(row, adjusted=None, adjusted_heroes=None) == plain
    (unbalanced,) = report(played(replace(plan, adjust_luck=True, balance=False))).pairings
    assert row.adjusted == unbalanced.adjusted
    assert row.adjusted.score != row.score


def test_a_game_that_kills_its_worker_keeps_its_luck():
    here = played(plan_of(rogue("Raises"), "steady", games=8, adjust_luck=True)).tallies[0]
    plan = plan_of(rogue("Vanishes"), "steady", games=8, adjust_luck=True)
    there = played_by_workers(plan).tallies[0]
    assert here.forfeited == there.forfeited > 0
    assert (here.adjusted_score, here.throws) == (there.adjusted_score, there.throws)


@pytest.mark.parametrize(("truth", "noise"), [(0.97, 0.2), (0.5, 2.0), (0.9, 0.0)])
@pytest.mark.parametrize("units", [4, 40])
def test_intervals_hold_with_wild_estimates_and_with_rare_blunders(truth, noise, units):
    rng, held = Random(1), 0
    for _ in range(400):
        score = AdjustedScore()
        for _ in range(units):
            score.add_games(rng.gauss(truth, noise) if noise else rng.random() < truth, 1)
        low, high = score.ci95
        held += low <= truth <= high
    assert held >= 0.93 * 400


def test_a_score_beyond_one_is_not_clipped_and_can_be_drawn():
    plan = plan_of("gambler", "steady", games=1, adjust_luck=True)
    figures = report(run_of(plan, [[result(2, -0.25)]]))
    adjusted = figures.pairings[0].adjusted
    assert adjusted.score == adjusted.ci95[1] == 1.25
    assert "125.0%" in text(figures)
    assert 'cx="125' not in html_text(figures)


def test_the_sequential_test_reads_the_adjusted_score():
    plan = plan_of("gambler", "steady", games=400, sprt=0.03, fixed_seats=True, adjust_luck=True)
    run = run_of(plan, [[result(2, 0.3), result(0, -0.7)] * 200])
    assert run.tallies[0].verdict == "a"
    assert run.tallies[0].games < 50
    assert "SPRT: gambler is better" in text(report(run))


def test_a_sweep_compares_adjusted_scores_seed_by_seed():
    settings = [("first", ["heroes", "foes"])]
    plan = plan_of("gambler", "steady", settings=settings, games=200, adjust_luck=True)
    before = [result(2, 0.5), result(0, -0.5), result(0, -0.5), result(2, 0.5)] * 50
    after = [result(0, -0.6), result(2, 0.6), result(2, 0.4), result(0, -0.4)] * 50
    (change,) = report(run_of(plan, [before, after])).differences
    assert change.difference == pytest.approx(0.1)
    assert change.ci95 == pytest.approx((0.071, 0.125), abs=0.001)


def test_tuning_reports_the_adjusted_score():
    found = s3tui.match(
        ["steady", "steady"],
        "mirror",
        packs=[PROVING_GROUND],
        games=6,
        seed=1,
        jobs=1,
        adjust_luck=True,
        tune={"heroes.0.fortitude": (8, 9)},
        aim=0.5,
    )
    (overall,) = found["overall"]
    assert found["tuned"]["score"] == overall["adjusted"]["score"] != overall["score"]
    assert "Tuning for 50.0%: Heroes (adjusted for luck)" in str(found)


def test_the_report_says_where_nothing_could_be_adjusted():
    scenario = next(each for each in Library().scenarios if each.system != "s3")
    figures = report(
        played(plan_of("steady", "random", scenario=scenario, games=4, adjust_luck=True))
    )
    (row,) = figures.pairings
    assert (row.adjusted.score, row.adjusted.ci95, row.adjusted.throws) == (row.score, row.ci95, 0)
    assert f"Nothing could be adjusted in {scenario.name}" in text(figures)


def test_a_resumed_run_has_the_same_figures_in_every_format(capfd):
    plan = plan_of("gambler", "steady", adjust_luck=True)
    run = ArenaRun.of(plan)
    assert "Adjusted for luck" in text(report(run))
    for _ in run.play(own_backend(plan)):
        if run.progress[0]:
            break
    save_run(run)
    assert not find_run(pytest.fail).finished
    whole = report(played(plan))
    adjusted = whole.pairings[0].adjusted
    document = arena_json(capfd, "--resume", "--jobs", "1")
    expected = {"score": adjusted.score, "ci95": list(adjusted.ci95), "throws": adjusted.throws}
    assert document["pairings"][0]["adjusted"] == document["overall"][0]["adjusted"] == expected
    (line,) = csv.DictReader(StringIO(csv_text(whole)))
    assert float(line["adjusted_score"]) == adjusted.score
    assert f"{adjusted.score:.1%}" in html_text(whole)
