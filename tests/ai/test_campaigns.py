"""The evaluator of campaigns, on the decisions of runs in which `steady` plays."""

import pytest
from msgspec.structs import replace
from s3tui_ai.campaigns.evaluator import CampaignEvaluator

from s3tui import Option
from s3tui.analysis.judge import best_of
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph, TurnEnd
from s3tui.systems.s3.campaign.activity import Journey
from tests.systems.s3.campaign.travelling import road


@pytest.fixture(scope="module")
def decisions():
    """The positions of a few runs at which the campaign itself asks something."""
    campaign, steady, found = Library().find("late-governor"), load_policy("steady")(), []
    for seed in range(4):
        game = Game(campaign, seed)
        journey = game.position.activity
        game.play({"heroes": steady, "foes": steady})
        found += [e.after for e in game.history if e.after.ask and e.after.activity is journey]
    return found


def favourite(position):
    priors = CampaignEvaluator(position.activity).priors(position, None)
    return position.ask.options[priors.index(max(priors))]


def of_kind(decisions, *kinds):
    found = [position for position in decisions if position.ask.kind in kinds]
    assert found
    return found


def test_the_best_score_is_the_value_and_goes_to_the_highest_prior(decisions):
    for position in of_kind(decisions, "road", "reward", "market", "choice", "coins"):
        judge = CampaignEvaluator(position.activity)
        scores = judge.scores(position)
        assert set(scores) == set(position.ask.options)
        assert scores[favourite(position)] == max(scores.values()) == judge.value(position)


def test_a_decision_without_prices_goes_to_the_default(decisions):
    for position in of_kind(decisions, "who", "skill"):
        assert favourite(position) == position.ask.options[position.ask.default]


def test_an_unhurt_hero_trains():
    winter = road().acts[1]
    position = Graph(Journey(road(acts=(winter,)))).start().landed((0,), [])
    while position.ask.kind != "downtime":
        position = position.after(position.ask.options[position.ask.default])
    scores = CampaignEvaluator(position.activity).scores(position)
    assert favourite(position) == best_of(position.ask, scores) == Option("rebalance")


def test_a_richer_company_has_the_better_chance(decisions):
    phase, state = decisions[0].phase, decisions[0].state
    body = state.story.party[0].body
    story = state.story.with_member(0, body=replace(body, fortune=body.fortune + 5))
    leaves = [TurnEnd(phase, state), TurnEnd(phase, replace(state, story=story))]
    poorer, richer = CampaignEvaluator(decisions[0].activity).values(leaves)
    assert 0 < poorer < richer < 1
