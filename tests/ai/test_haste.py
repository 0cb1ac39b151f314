"""The quick policies weigh less, and what they remember changes no game."""

import pytest
from s3tui_ai.guides import guide_for
from s3tui_ai.guides.guide import NEUTRAL, UNWEIGHED
from s3tui_ai.guides.haste import UNLIKELY, hasty, likely_ways
from s3tui_ai.guides.wagers import ways

from s3tui import Option
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import PROVING_GROUND
from tests.scripting import Script, fight
from tests.systems.s3.generated_effects import scenario

KNACK = 'talents = [{ name = "Knack", effects = [{ when = "attack", do = [{ bonus = 3 }] }] }]'


def played(fought, seed, name, graph=None):
    game = Game(fought, seed, graph=graph)
    game.play({side: load_policy(name)() for side in ("heroes", "foes")})
    return game


def test_a_plain_fight_keeps_the_thorough_guide():
    guide = guide_for(open_activity(Library([PROVING_GROUND]).find("mirror")))
    assert hasty(guide) is guide


@pytest.mark.parametrize("seed", range(4))
def test_what_haste_weighs_it_weighs_as_the_thorough_guide_does(seed):
    history, compared = played(scenario(seed), seed, "random").history, 0
    guide = guide_for(history[0].after.activity)
    for at in [e.after for e in history if e.after.ask and e.after.activity is guide.field][:60]:
        appeal = hasty(guide).appeal(at, NEUTRAL)
        weighed = {option: value for option, value in appeal.items() if value != UNWEIGHED}
        assert weighed and tuple(appeal) == at.ask.options
        if len(weighed) > 1:
            assert weighed.items() <= guide.appeal(at, NEUTRAL).items()
            compared += 1
    assert compared


@pytest.mark.parametrize(
    ("here", "keys", "weighed"),
    [
        ("", "", False),
        (', edge = "the rail"', "", True),
        ("", 'objective = { kind = "hold_out", rounds = 5 }\n', True),
    ],
)
def test_leaving_a_good_attack_is_weighed_only_for_a_reason(here, keys, weighed):
    zones = f'zones = [{{ name = "A", links = ["b"]{here} }}, {{ name = "B" }}]\n'
    text = fight(KNACK, scenario=keys + zones, foes='[{ fighter = "foe", zone = "a" }]')
    position = Script(text).game.position
    appeal = hasty(guide_for(position.activity)).appeal(position, NEUTRAL)
    assert (appeal[Option("go", "b")] != UNWEIGHED) == weighed


def test_the_likely_results_share_the_whole_chance():
    game = Script(fight(KNACK)).game
    while game.decision:
        game.choose(game.decision.default)
    every, likely = dict(ways(game.position)), dict(likely_ways(game.position))
    assert every.keys() > likely.keys() == {way for way in every if every[way] > UNLIKELY}
    assert sum(likely.values()) == pytest.approx(1)


@pytest.mark.parametrize("name", ["veteran", "tactician"])
def test_remembered_choices_change_no_game(name):
    fought = Script(fight(KNACK)).game.scenario
    graph = Graph(open_activity(fought), 10_000)
    for seed in range(6):
        shared, alone = played(fought, seed, name, graph), played(fought, seed, name)
        assert (shared.decisions, shared.position.state) == (alone.decisions, alone.position.state)
    assert graph.choices
