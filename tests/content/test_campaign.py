"""The shipped campaign. The `campaign` benchmark plays it whole."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from s3tui.packs.reading import read_scenario
from s3tui.systems.s3.campaign import encounters
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.dealing import bearers
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.stops import ENCOUNTERS
from s3tui.systems.s3.scenes import approaches
from tests.content.test_shipped import LIBRARY
from tests.playouts import playout

CAMPAIGN = LIBRARY.find("late-governor")


def test_it_is_as_large_as_promised():
    kinds = Counter(stop.kind for act in CAMPAIGN.acts for stop in act.stops)
    assert sum(kinds[kind] for kind in ENCOUNTERS) >= 40 and kinds["boss"] >= 6
    assert kinds["scene"] + kinds["parley"] >= 30
    assert len(CAMPAIGN.keepsakes) >= 30 and len(CAMPAIGN.rivals) >= 8
    assert len(CAMPAIGN.ranks) == 10
    assert len({reading.text for reading in CAMPAIGN.omens.readings}) == 64


def test_every_reward_omen_and_rank_does_something():
    omens = [*CAMPAIGN.omens.ground.values(), *CAMPAIGN.omens.foes.values()]
    rules = [describe_piece(one) for one in (*CAMPAIGN.rewards(), *omens, *CAMPAIGN.ranks)]
    assert all(rules)


def test_a_reward_is_offered_only_for_a_weapon_that_its_taker_is_good_with():
    route = Journey(CAMPAIGN)
    story = route.start().story

    def takers(key):
        return [route.cast[who][0] for who in bearers(route, story, route.rewards[key])]

    assert takers("pluck-the-reed") == ["Iron Heron"]
    assert takers("lead-cuffs") == ["Iron Heron", "Brother Anvil"]
    assert takers("walk-the-shots") == takers("best-powder") == ["Madam Quill"]


def test_no_zone_is_told_as_the_your_boat():
    fights = [stop.scenario for stop in CAMPAIGN.all_stops().values()]
    names = [zone.name for fight in fights for zone in getattr(fight, "zones", ())]
    assert names and not [n for n in names if n.split()[0] in ("Your", "Their", "His", "Her")]


def test_a_boss_fight_under_everything_at_once_can_be_saved():
    route = Journey(CAMPAIGN.at_rank(10))
    state = route.start()
    story = state.story.with_member(0, items=tuple(k.id for k in CAMPAIGN.keepsakes))
    story = replace(story, relations=tuple((rival.id, "enemy") for rival in CAMPAIGN.rivals))
    state = replace(state, story=story, act=2, omen=0b101001, seen=("perpetual-governor",))
    fight, _ = encounters.enter(route, state)
    assert len(fight.foes) > 8
    assert read_scenario(msgspec.to_builtins(fight)) == fight


def test_both_campaigns_play_to_an_end():
    assert [playout(campaign, 1).outcome.rounds > 2 for campaign in LIBRARY.campaigns] == [True] * 2


def test_no_two_parleys_offer_the_same_options():
    route = Journey(CAMPAIGN)
    company, story = route.company, route.start().story
    menus = []
    for key, scene in company.scenario.scenes.items():
        for index, choice in enumerate(scene.choices):
            if choice.parley:
                talk = replace(story, scene=key, choice=index)
                assert approaches.person_of(company, talk).manner
                options = approaches.offer_approach(company, talk).options[:-1]
                attempts = map(approaches.attempt_of, options)
                menus.append(tuple(approaches.move_of(company, talk, a).label for a in attempts))
    assert len(set(menus)) == len(menus) >= 18


def test_most_fights_of_the_first_act_have_an_objective():
    fights = [stop.scenario for stop in CAMPAIGN.acts[0].stops if stop.kind in ("fight", "elite")]
    kinds = Counter(fight.objective.kind for fight in fights)
    assert len(kinds) == 7 and kinds["defeat"] <= 0.35 * len(fights)


def test_each_named_foe_of_the_first_act_is_a_rival_who_can_be_spared():
    rivals = {rival.fighter.id for rival in CAMPAIGN.rivals}
    leaders = [stop.scenario.foes[0] for stop in CAMPAIGN.acts[0].stops if stop.kind == "elite"]
    assert leaders and all(role.mercy and role.fighter.id in rivals for role in leaders)
