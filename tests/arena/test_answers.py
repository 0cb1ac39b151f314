"""Paired differences, tuning, the challenger's field, and policies' arguments."""

from random import Random

import pytest
from msgspec.structs import replace

from s3tui.arena import tally
from s3tui.arena.plan import entrants
from s3tui.arena.report import report
from s3tui.arena.request import Request, TuningRange, span_of, swept_values
from s3tui.arena.run import ArenaRun
from s3tui.arena.statistics import Paired, paired_difference
from s3tui.arena.tuning import tune
from s3tui.arena.views.page import html_text
from s3tui.arena.views.terminal import text
from s3tui.engine.errors import BadInput
from s3tui.packs.library import Library
from s3tui.play.arguments import split_call
from s3tui.play.policies import load_policy
from tests.arena.matches import plan_of, played, rogue
from tests.packing import PROVING_GROUND

FORTITUDE = "heroes.0.fortitude"


def swept(key, *values, policies=("steady", "steady"), **more):
    return report(played(plan_of(*policies, settings=[(key, values)], **more)))


def test_a_sweep_says_which_changes_are_real():
    figures = swept(FORTITUDE, "10", "3", "30", games=60)
    base, weak, strong = (row.heroes.value for row in figures.pairings)
    assert [(d.settings[FORTITUDE], d.verdict) for d in figures.differences] == [
        ("3", "lower"),
        ("30", "higher"),
    ]
    assert [d.difference for d in figures.differences] == pytest.approx(
        [weak - base, strong - base]
    )
    for drawn in (text(figures), html_text(figures)):
        assert f"Change from {FORTITUDE}=10" in drawn and "higher" in drawn


def test_pairing_takes_the_shared_luck_out_of_a_difference():
    figures = swept("heroes.0.fortune", "0", "5", games=200)
    (difference,), row = figures.differences, figures.pairings[0]
    assert (difference.difference, difference.verdict) == (0, "unclear")
    assert 0 < difference.ci95[1] < (row.heroes.ci95[1] - row.heroes.value) / 2


def test_a_long_sweep_counts_every_game_but_traces_only_the_first(monkeypatch):
    whole = swept(FORTITUDE, "9", "11", games=60).differences[0]
    monkeypatch.setattr(tally, "MOST_TRACED", 10)
    run = played(plan_of("steady", "steady", settings=[(FORTITUDE, ["9", "11"])], games=60))
    assert [len(each.trace) for each in run.tallies] == [10, 10]
    assert report(run).differences[0].difference == whole.difference


@pytest.mark.parametrize(("units", "up", "down"), [(20, 0.05, 0.0), (100, 0.15, 0.1)])
def test_a_differences_interval_holds_the_truth(units, up, down):
    rng, held = Random(1), 0
    for _ in range(400):
        gaps = rng.choices((1.0, -1.0, 0.0), (up, down, 1 - up - down), k=units)
        low, high = paired_difference([Paired(units, sum(gaps) / units, gaps)])[1]
        held += low <= up - down <= high
    assert held >= 372


def test_a_challenger_meets_the_field_and_gets_one_score():
    figures = report(played(plan_of("gambler", "steady", "random", challenger=True, games=20)))
    assert [(row.a, row.b) for row in figures.pairings] == [
        ("gambler", "steady"),
        ("gambler", "random"),
    ]
    assert figures.overall[0].score == pytest.approx(sum(r.score for r in figures.pairings) / 2)


def test_a_policys_argument_is_swept_as_if_it_were_typed():
    figures = swept("a.coins", "1", "99", policies=(rogue("Stakes"), "steady"))
    for row, twin in zip(figures.pairings, (rogue("Stakes(coins=1)"), "steady"), strict=True):
        (alone,) = report(played(plan_of(twin, rogue("Honest")))).pairings
        assert (row.wins, row.rounds) == (alone.wins, alone.rounds)
    assert figures.differences[0].verdict == "lower"


def request(span, aim):
    library = Library([PROVING_GROUND])
    return Request(
        entrants=entrants([rogue("Stakes"), "steady"]),
        scenarios=[library.find("mirror")],
        library=library,
        games=1000,
        seed=7,
        tune=span,
        aim=aim,
    )


@pytest.mark.parametrize(
    ("score", "span", "aim", "value", "reached"),
    [
        (lambda x: x / 100, TuningRange("a.x", 0, 100), 0.37, 37, True),
        (
            lambda x: 1 - x * x,
            TuningRange("a.x", 0.0, 1.0),
            0.5,
            pytest.approx(0.707, abs=0.01),
            True,
        ),
        (lambda x: {58: 0.5}.get(x, float(x > 58)), TuningRange("a.x", 0, 100), 0.5, 58, True),
        (lambda x: 0.8 - abs(x - 31) / 100, TuningRange("a.x", 0, 100), 1, 31, False),
    ],
    ids=["rising", "falling", "a cliff", "a hill"],
)
def test_tuning_finds_the_nearest_value_and_confirms_it_on_other_seeds(
    score, span, aim, value, reached
):
    seeds = []

    def play(plan, last):
        seeds.append((plan.seed, last))
        run = ArenaRun.of(plan)
        for setup, counted in zip(plan.setups, run.tallies, strict=True):
            wins = round(500 * score(float(setup.settings["a.x"])))
            counted.games = 1000
            for unit in range(500):
                counted.score.add(4 * (unit < wins), 4)
        return run

    _, tuned = tune(request(span, aim), play)
    assert (tuned.value, tuned.reached) == (value, reached)
    assert seeds[-1] == (7, True) and 7 not in dict(seeds[:-1])
    assert len(tuned.tried) <= 16


def test_a_tuned_value_repeats_with_set():
    run, tuned = tune(
        replace(request(TuningRange("a.coins", 1, 3), 1), games=20), lambda p, _: played(p)
    )
    settings = [("a.coins", [str(tuned.value)])]
    again = played(plan_of(rogue("Stakes"), "steady", settings=settings, games=20, seed=7))
    assert report(again).pairings[0].score == tuned.score
    assert f"{tuned.value} (nearest)" in text(report(run, tuned))


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ('["a", "b"],["c"]', ['["a", "b"]', '["c"]']),
        ("{melee=8,evasion=3}, 1..2", ["{melee=8,evasion=3}", "1", "2"]),
        ('"Wait, wait...",Moth\'s,["]"]', ['"Wait, wait..."', "Moth's", '["]"]']),
    ],
)
def test_a_sweep_splits_only_between_values(typed, values):
    assert swept_values(typed) == values


@pytest.mark.parametrize("typed", ["3", "5..5", "9..1", "a..b", "0..inf", "nan..1", "1..2..3"])
def test_a_bad_range_is_refused(typed):
    with pytest.raises(BadInput, match=r"LOW\.\.HIGH"):
        span_of([("a.x", typed)])


@pytest.mark.parametrize(
    "parts",
    [
        ("bots (old)/bot(2).py:Bot", ""),
        ("bots(old)/bot.py:Bot", "(path='a/b.py:C(d)')"),
        (r"C:\bots\bot.py:Bot", "(at=(1, 2))"),
        ("master", "()"),
    ],
)
def test_brackets_in_a_path_are_no_arguments(parts):
    assert split_call("".join(parts)) == parts


@pytest.mark.parametrize(
    ("brackets", "message"),
    [
        ("(coin=1)", "did you mean `coins`"),
        ("(1)", "by name"),
        ("(coins=len('a'))", "as a literal"),
        ("(coins=1", "cannot read"),
        ("(coins=1)(coins=2)", "cannot read"),
    ],
)
def test_bad_arguments_are_refused_on_loading(brackets, message):
    with pytest.raises(BadInput, match=message):
        load_policy(rogue("Stakes") + brackets)
