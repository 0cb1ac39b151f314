from collections import defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from s3tui import Option
from s3tui.engine.events import Turn
from s3tui.play.decision import decision_at
from s3tui.play.forecast import Forecaster, default_option, unknown
from s3tui.play.game import Game
from s3tui.play.policies import load_policy, registered
from s3tui.play.preview import preview
from s3tui.play.replies import Replies
from tests.packing import scenario_from
from tests.scripting import Script, fight
from tests.systems.steamfunk.test_conflict import BRAWL, Conflict

BUILT_IN = [name for name, point in registered().items() if point.module.startswith("s3tui_ai.")]
HERO = 'fortitude = 2\nskills = { melee = 3 }\nweapons = ["sword"]'
FOE = 'fortitude = 2\nskills = { melee = 3, acrobatics = 2 }\nweapons = ["sword"]'
RULES = "rules = { grapples = false }"
CLIFF = 'zones = [{ id = "top", name = "Top", edge = "the cliff" }]'
WRESTLER = "skills = { hand_to_hand = 4 }\nweapons = []"
ARMORED = "fortitude = 30\nskills = { melee = 4 }"


def enumerated(position, foe, log=None, reach=1.0, chances=None):
    """Plays out every fall of the coins, with one instance of the policy for the foes."""
    chances = defaultdict(float) if chances is None else chances
    while position.ask and not (log and any(type(event) is Turn for event in log)):
        decision = decision_at(position, position.ask, Random(0))
        option = foe.choose(decision) if decision.side == "foes" else decision.default
        position = position.after(option, log)
    if log is None:
        for results, chance in position.results():
            events = []
            enumerated(position.landed(results, events), foe, events, reach * chance, chances)
    else:
        for stake in set(position.activity.presenter.stakes(log, "heroes")):
            chances[stake.label] += reach
    return chances


def shown(odds, end="low"):
    spans = (*odds.grades, *odds.effects)
    return {label: getattr(span, end) for label, span in spans if getattr(span, end)}


@pytest.fixture(scope="module")
def exchanges():
    """The hero's attack, and the hero's defence, after which the foe may press or pick a wound."""
    attack = Script(fight(HERO, FOE, RULES)).choose("coins", count=2)
    defence = Script(fight(HERO, FOE, f'first = "foes"\n{RULES}')).choose("coins", count=2)
    return attack.game.position, defence.choose("coins", count=1).game.position


@pytest.mark.parametrize("name", [name for name in BUILT_IN if name != "random"])
def test_the_odds_are_those_of_playing_it_out(name, exchanges):
    policy = load_policy(name)
    for position in exchanges:
        odds = Forecaster("heroes", Replies(policy))(position)
        assert odds.exact
        assert shown(odds) == pytest.approx(enumerated(position, policy()))


def test_the_reply_is_named_and_changes_the_odds():
    position = Script(fight()).choose("coins", count=10).game.position
    odds = Forecaster("heroes", Replies(load_policy("gambler")))(position)
    assert odds.reply == ("1 coin of 10",)
    assert dict(odds.grades)["Critical"].low == pytest.approx(0.5, abs=0.001)
    assert dict(preview(position, "heroes").grades)["Critical"] == pytest.approx(0.06, abs=0.001)


class Stranger:
    def __init__(self):
        raise AssertionError("it may keep state, so it is not asked")


@pytest.mark.parametrize("policy", [load_policy("random"), Stranger])
def test_a_random_or_unknown_reply_gives_the_range_over_all_of_them(policy, exchanges):
    position = exchanges[0]
    odds = Forecaster("heroes", Replies(policy))(position)
    each = [
        enumerated(position.after(defence).after(coins), None)
        for defence in position.ask.options
        for coins in position.after(defence).ask.options
    ]
    assert (odds.exact, odds.reply, len(each)) == (False, (), 5)
    for label, span in (*odds.grades, *odds.effects):
        chances = [chances[label] for chances in each]
        assert span == pytest.approx((min(chances), max(chances)))
    hits = [chances["Critical"] + chances["Hit"] for chances in each]
    assert odds.success == pytest.approx((min(hits), max(hits)))


def test_an_unknown_foe_may_or_may_not_press(exchanges):
    odds = Forecaster("heroes", unknown)(exchanges[1])
    assert all(span.low == span.high for _, span in odds.grades)
    low, high = dict(odds.effects)["you are hurt"]
    assert low < high


def test_looking_leaves_the_game_alone():
    scenario = scenario_from(fight(HERO, FOE))
    histories = []
    for looking in (False, True):
        game, policy = Game(scenario, 5), load_policy("random")
        while not game.outcome:
            if looking:
                Forecaster("heroes", Replies(policy))(game.position)
            game.choose(policy().choose(game.decision)) if game.decision else game.throw()
        histories.append([(entry.option, entry.events) for entry in game.history])
    assert histories[0] == histories[1]


def test_a_throw_over_the_edge_is_a_fall():
    position = Script(fight(WRESTLER, ARMORED, CLIFF)).choose("coins", count=4).game.position
    odds = Forecaster("heroes")(position)
    assert dict(odds.effects)["foe falls"] == odds.success
    assert odds.success.low > 0
    assert "foe falls" not in dict(Forecaster("heroes", own=default_option)(position).effects)


def test_a_foe_who_will_let_you_pass_leaves_nothing_to_throw():
    ground = 'zones = [{ id = "a", name = "A", links = ["b"] }, { id = "b", name = "B" }]'
    cast = {
        side: f'[{{ fighter = "{who}", zone = "a" }}]'
        for side, who in [("heroes", "hero"), ("foes", "foe")]
    }
    position = Script(fight(scenario=ground, **cast)).choose("go").game.position
    odds = Forecaster("heroes", lambda _: Option("allow"))(position)
    assert (odds.grades, odds.reply) == ((), ("Let them go",))
    assert [label for label, _ in Forecaster("heroes", unknown)(position).grades] == [
        "Gets away",
        "Blocked",
    ]


@pytest.mark.parametrize("name", ["gambler", "veteran"])
def test_a_chase_is_weighed_against_the_reply_too(name):
    runner = "skills = { athletics = 4 }"
    route = 'quarry = "heroes"\nroute = [{ name = "Lane", skills = ["athletics"] }]'
    game, policy = Script(fight(runner, runner, route, kind="chase")).game, load_policy(name)
    assert game.decision.side == "heroes"
    odds = Forecaster("heroes", Replies(policy))(game.position)
    assert odds.reply and shown(odds) == pytest.approx(enumerated(game.position, policy()))


def test_a_foe_that_rerolls_is_followed_to_the_last_die():
    def rerolling(position):
        return next(
            (o for o in position.ask.options if o.verb == "reroll"), default_option(position)
        )

    foe = replace(BRAWL.foes[0], character=replace(BRAWL.foes[0].character, vigor=1))
    position = Conflict(foes=(foe,)).act("attack").position
    plain, odds = (Forecaster("heroes", reply)(position) for reply in (default_option, rerolling))
    assert sum(span.low for _, span in odds.grades) == pytest.approx(1)
    assert odds.success.low < plain.success.low
