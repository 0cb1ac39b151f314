import pytest
from msgspec.structs import replace

from s3tui import Option
from s3tui.analysis import coach, contrast
from s3tui.analysis.coach import advise
from s3tui.analysis.review import reviews
from s3tui.analysis.solver import Solver
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.text import estimate
from s3tui.play.forecast import Forecaster, default_option
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.replies import reply_of
from tests.analysis.duels import reviewed, scenario, start
from tests.packing import PROVING_GROUND, RIDDLES, library_of
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import owning


def played(name, heroes, foes, seed=3):
    game = Game(scenario(name), seed)
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy(foes)()})
    return game


def test_a_small_duel_is_advised_exactly():
    advice = advise(start(library_of(PROVING_GROUND).find("uneven")))
    assert (advice.path, advice.exact) == ((Option("coins", count=3),), True)
    assert round(advice.chance, 6) == 0.286383
    assert "better than the plain choice, “10 coins”" in advice.reason


def test_the_chance_is_that_of_the_side_to_choose():
    position = start(scenario("dash"))
    assert position.ask.side == "foes"
    heroes = Solver(position.activity, 10_000).value(position)
    assert advise(position).chance == pytest.approx(1 - heroes)


def test_a_skirmish_gets_a_whole_declaration_and_an_estimate():
    position = start(scenario("brawl"))
    advice = advise(position)
    assert not advice.exact
    assert 0 < advice.margin < 0.5
    assert 0 < advice.chance < 1
    assert advice.path[0].verb == "act"
    for option in advice.path:
        assert position.ask.side == "heroes"
        position = position.after(option)
    assert position.ask is None or position.ask.side == "foes"


def test_there_is_no_advice_without_a_choice():
    with pytest.raises(OutOfPhase):
        advise(played("duel", "steady", "steady").position)


@pytest.mark.parametrize("name", ["duel", "dash", "cornered"])
@pytest.mark.parametrize("seed", range(3))
def test_exact_luck_and_errors_add_up_to_the_result(name, seed):
    game = played(name, "random", "steady", seed)
    review = reviewed(game)
    assert review.exact
    assert review.curve[-1].chance == game.outcome.score
    assert review.revisions == pytest.approx(0, abs=1e-8)


def test_perfect_play_makes_no_errors_and_habits_do():
    perfect, habit = (reviewed(played("duel", hero, "master")) for hero in ("master", "steady"))
    assert perfect.errors == {"heroes": [], "foes": []}
    assert perfect.small == pytest.approx(0, abs=1e-8)
    assert not perfect.slips
    assert sorted(habit.errors["heroes"]) == sorted(-slip.change for slip in habit.slips) != []
    assert habit.slips == sorted(habit.slips, key=lambda slip: slip.change)
    assert all(slip.chosen != slip.other for slip in habit.slips)


def test_a_larger_fight_is_reviewed_by_estimate():
    review = reviewed(played("road", "random", "steady"))
    assert not review.exact
    assert all(0 <= point.chance <= 1 + 1e-9 for point in review.curve)
    assert review.curve[0].margin > 0 == review.curve[-1].margin


def test_the_curve_comes_before_any_decision_is_weighed():
    (review,) = reviews(played("duel", "steady", "steady"))
    work = review.work()
    for throws in range(1, review.throws + 1):
        next(work)
        assert (len(review.curve), review.progress) == (throws + 1, 0)


def test_a_best_move_is_praised_for_what_it_gains_over_the_plain_choice():
    game = Game(library_of(RIDDLES).find("riddles/wall"), 3)
    game.play({side: load_policy("master")() for side in ("heroes", "foes")})
    climb, coins = reviewed(game).finds[:2]
    assert (climb.other, coins.briefs) == ("To the street", ("1 coin of 6", "6 coins"))
    assert coins.change == pytest.approx(1 / 2 - 1 / 64)
    assert climb.step == coins.step == 1
    assert not reviewed(played("duel", "steady", "steady")).finds


@pytest.mark.parametrize("seed", range(3))
def test_the_turning_point_is_the_largest_swing_toward_the_result(seed):
    game = played("duel", "steady", "steady", seed)
    review = reviewed(game)
    way = 1 if game.outcome.score > 0.5 else -1
    solver = Solver(game.position.activity, 100_000)
    throws = [entry for entry in game.history if entry.before and entry.before.dice]
    swings = [way * (solver.value(entry.after) - solver.value(entry.before)) for entry in throws]
    swing = review.turning_point()
    assert swings[swing.throw - 1] == pytest.approx(max(swings))
    assert swing.before == pytest.approx(solver.value(throws[swing.throw - 1].before))
    assert swing.story


def charted(script):
    (review,) = reviews(script.game)
    list(review.work())
    return review


def test_the_story_of_a_throw_names_it_and_no_later_choice():
    duellist = "fortitude = 2\nskills.melee = 3"
    script = Script(fight(duellist, duellist))
    script.throw(2, 2).choose("press").throw(3, 0).declare()
    review = charted(script)
    attack = next(e for e in script.game.history if e.before and e.before.dice)
    assert review.story(1) == attack.after.activity.presenter.tell(attack.events)[0].text
    assert review.story(2).startswith("Foe ") and review.story(2).count(".") == 2


def test_what_was_chosen_for_the_player_is_not_among_their_errors():
    game = played("duel", "random", "steady")
    own = reviewed(game)
    game.history = [
        replace(entry, delegated=bool(entry.option and entry.before.ask.side == "heroes"))
        for entry in game.history
    ]
    review = reviewed(game)
    assert review.delegated >= sum(own.errors["heroes"]) - 1e-9 > 0
    assert not (review.slips or review.finds or review.errors["heroes"])
    assert review.revisions == pytest.approx(0, abs=1e-8)


SMALL = "fortitude = 1\nskills.melee = 3\n"
ONE_COIN = owning('{ when = "attack", breath = 1, if.max_coins = 1, do = [{ bonus = 5 }] }')


@pytest.mark.parametrize(("coins", "praised"), [(1, True), (3, False)])
def test_a_talent_is_praised_only_if_the_coins_let_it_work(coins, praised):
    script = Script(fight(SMALL + ONE_COIN.replace("breath = 3", "breath = 1"), SMALL))
    script.choose("talent").choose("coins", count=coins).throw(coins, 0).declare()
    assert any("Knack" in move.chosen for move in charted(script).finds) == praised


@pytest.mark.parametrize(
    ("coins", "name"),
    [(3, "the plain choice, “No talent · 3 coins”"), (1, "“No talent · 1 coin of 3”")],
)
def test_a_hint_names_the_coins_whose_figures_it_quotes(coins, name):
    fork = Script(fight(SMALL + ONE_COIN, SMALL)).game.position
    plain, talent = fork.ask.options

    def stage(position, best, rival=None):
        return coach._Stage(position, None, best, 0.5, rival, 0.1)

    advice = [stage(fork, talent, plain), stage(fork.after(talent), Option("coins", count=1))]
    rest = [stage(fork.after(plain), Option("coins", count=coins))]
    assert coach._rival_name(advice, 0, rest) == name


def test_an_estimate_shows_its_margin_and_never_a_certainty():
    assert [estimate(*pair) for pair in ((0.62, 0.071), (1, 0), (1, 0.001))] == [
        "62% ±7",
        "100%",
        ">99% ±1",
    ]


def test_the_odds_in_a_hint_are_against_the_reply_that_is_given():
    position = start(library_of(PROVING_GROUND).find("uneven"))
    plain, staked, ranged = (
        advise(position, reply_of(name)).reason for name in ("steady", "gambler", "random")
    )
    assert plain == advise(position).reason != staked
    assert "depending on the reply" in ranged and "depending" not in plain + staked


def test_a_hint_leaves_out_odds_that_would_take_too_long(monkeypatch):
    position = start(scenario("duel"))
    whole = contrast.quick_forecast(position, "heroes", default_option)
    assert whole == Forecaster("heroes")(position) and whole.grades
    monkeypatch.setattr(contrast, "MOST_RESULTS", 1)
    assert contrast.quick_forecast(position, "heroes", default_option) is None
    assert advise(position).reason
