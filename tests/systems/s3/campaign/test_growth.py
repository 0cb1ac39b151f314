"""How a company sets out, what it is dealt, and its lessons."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from s3tui.systems.s3.campaign import dealing
from s3tui.systems.s3.campaign.synergy import synergy
from s3tui.ui.s3.description.wares import describe_ware
from tests.systems.s3.campaign.travelling import HEAVY, HardRun, hard_road, library


def talents(run, who=0):
    return [talent.name for talent in run.sheet(who).fighter.talents]


def test_a_hero_sets_out_on_the_common_footing():
    run = HardRun()
    sheet = run.sheet(0)
    assert (sheet.pool("melee"), sheet.fortitude, run.state.story.fortune) == (10, 12, 5)
    assert talents(run) == ["Jab", "Guard"]


def test_gear_that_is_a_reward_takes_a_talents_place():
    assert talents(HardRun(weapons=hard_road().heroes[0].weapons)) == ["Jab"]


def test_the_talents_left_behind_are_rewards_for_their_hero_alone():
    ann = library().find("road").heroes[0]
    run = HardRun(heroes=(ann, hard_road().heroes[0]))
    assert dealing.bearers(run.route, run.state.story, run.route.rewards["kick"]) == [1]
    assert dealing.bearers(run.route, run.state.story, run.route.rewards["lungs"]) == [0, 1]


def leading_keepsakes(run, kind):
    deals = (
        dealing.deal_rewards(run.route, run.state.story, ["keepsake"], kind, Random(seed))
        for seed in range(300)
    )
    return Counter(key for (key,) in deals)


def test_rare_rewards_wait_for_named_foes_and_bosses():
    assert leading_keepsakes(HardRun(), "fight")["crown"] == 0
    assert leading_keepsakes(HardRun(), "boss")["crown"] > 240


def test_a_family_that_is_held_comes_up_more_often():
    without = leading_keepsakes(HardRun(families=()).edit(items=("torch",)), "market")
    with_it = leading_keepsakes(HardRun().edit(items=("torch",)), "market")
    assert 120 < without["fan"] < 180 and with_it["fan"] > 225


def test_a_card_says_what_it_lacks_and_what_it_combines_with():
    run = HardRun()
    assert describe_ware(run.route, run.state, "fan").all_notes == [
        "Needs a burn, and you have no source",
        "Fire family",
    ]
    run.edit(items=("torch",))
    assert describe_ware(run.route, run.state, "fan").all_notes == ["With Torch", "Fire family"]
    hot = run.route.company.improvements["hot"]
    assert synergy(run.route.company, run.state.story, hot) == ([], ["Torch"], [])


def test_a_lesson_offers_two_improvements_and_a_swap():
    run = HardRun().go("School", "Train")
    assert run.labels == ["Dee: Jab", "Dee: Guard", "Move on"]
    assert run.go("Dee: Jab").labels[:2] == ["Improve it: Easy", "Improve it: Hot"]
    assert run.labels[2] in ("Swap it for Kick", "Swap it for Lungs")
    assert [describe_ware(run.route, run.state, key).rule for key in ("easy", "hot")] == [
        "It costs no Breath. It no longer asks for 3+ coins.",
        "It has 3 uses a fight. If it hits, the target catches fire.",
    ]


def test_an_improved_talent_is_changed_once_and_is_still_chosen():
    run = HardRun().go("School", "Train", "Dee: Jab", "Improve it: Easy")
    (effect,) = run.sheet(0).fighter.talents[0].effects
    assert (effect.breath, effect.own.min_coins, effect.chosen) == (0, None, True)
    assert talents(run) == ["Jab, Easy", "Guard"]
    assert run.position.ask.kind == "road"
    assert not any("Jab" in label for label in run.go("School", "Train").labels)


def test_a_swapped_talent_is_gone():
    run = HardRun().go("School", "Train", "Dee: Guard")
    assert talents(run) in (["Jab", "Kick"], ["Jab", "Lungs"])


@pytest.mark.parametrize(("choices", "wounds"), [(["Move on"], 0), (["Dee: Jab", "Improve"], 1)])
def test_in_downtime_a_hero_has_a_lesson_or_recovers(choices, wounds):
    run = HardRun().go("School")
    run.edit(body=replace(run.state.story.party[0].body, wounds=(HEAVY,))).go("Winter")
    assert run.labels[0] == "Dee: Jab (keeps 1 wound)"
    assert run.labels[run.position.ask.default] == "Move on (Dee will recover)"
    assert len(run.go(*choices).state.story.party[0].body.wounds) == wounds


def test_an_unhurt_heros_downtime_is_a_lesson_by_default():
    run = HardRun().go("School", "Winter")
    assert run.labels[run.position.ask.default] == "Dee: Jab"
