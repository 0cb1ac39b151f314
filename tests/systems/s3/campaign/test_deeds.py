"""A run's summary and score, its deeds, and the starts and rewards that they open."""

from random import Random

import pytest
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.packs.overrides import override
from s3tui.play.game import Game
from s3tui.storage.journals import summary_of
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.dealing import shuffled_deck
from s3tui.systems.s3.campaign.deed_text import describe_deed
from s3tui.systems.s3.campaign.deeds import Deed
from s3tui.systems.s3.campaign.tally import Tally
from tests.packing import library_of
from tests.systems.s3.campaign.finished import DEEDS, campaign, ended
from tests.systems.s3.campaign.travelling import ROAD, HardRun


def test_a_won_run_is_summed_up_and_scored():
    summary = summary_of(ended(True).game)
    assert [stop.result for stop in summary.road[0].stops] == ["won"] * 3
    assert summary.points == 3 * 10 + 2 * 20 + 100 + 2 * 15 + 200
    assert summary.cause[0] == "Won at Last, after 3 stops." and "felled Thug" in summary.cause[1]
    assert summary.build[0].text.startswith("Jab · Guard")
    assert (summary.finds.foes, summary.finds.deeds) == ({"thug": True}, ("unbowed",))
    assert summary.finds.rewards == {"lungs": True, "torch": False}


def test_a_run_that_the_alarm_ended_says_what_raised_it():
    summary = summary_of(ended(False).game)
    assert summary.cause[0] == "The alarm reached 3 in act 1."
    assert summary.cause[1].count("a defeat at Brawl") == 2
    assert summary.cause[2] == "Thug 2 felled Bo and Dee (Club)."
    assert (summary.ending, summary.closing[-1]) == ("Caught", "They were waiting.")
    assert (summary.points, summary.finds.deeds) == (0, ("bruised",))


def test_each_rank_adds_a_tenth():
    rank = campaign().influences[0]
    assert summary_of(ended(True, ranks=(rank, rank), rank=2).game).points == 480


def test_a_deed_needs_all_that_it_asks():
    run = HardRun().go("Brawl").end_fight("retreated").go("School", "Pay up")
    tally = Tally(run.route, run.state, run.log)
    assert tally.fulfils(campaign().deeds[2]) and tally.fulfils(Deed(name="", most_retreats=1))
    unmet = [{"most_retreats": 0}, {"losses": 1}, {"beat": ("first-brawl",)}, {"scars": 1}]
    unmet += [{"act": 2}, {"rank": 1}, {"family": 1}, {"ties": {"friend": 1}}, {"matters": 2}]
    assert not [asks for asks in unmet if tally.fulfils(Deed(name="", **asks))]


def test_a_deed_is_worded_from_its_keys():
    words = [describe_deed(campaign(), deed) for deed in campaign().deeds[1:]]
    assert words[0] == "Win a run in which you win at Last and never retreat."
    assert words[1] == "In one run, settle 1 matter. Pay up."


def test_a_reward_waits_for_its_deed_and_leaves_the_order_of_the_rest():
    def deck(scenario):
        route = Journey(scenario)
        return [one.id for one in shuffled_deck(route, route.start().story, "boss", Random(1))]

    opened = deck(campaign().after_deeds({"bruised"}))
    assert "fan" in opened and opened == deck(override(campaign(), {"all_open": "true"}))
    assert deck(campaign()) == [key for key in opened if key != "fan"]


def test_a_start_has_its_gains_and_its_costs():
    game = Game(override(campaign(), {"start": "alone"}), 1)
    game.throw()
    route, state = game.position.activity, game.position.state
    assert (route.roster(state), state.story.fortune) == (["Dee"], 5 + 4)
    assert state.story.party[0].kit == ("lungs",)
    assert {"Lonely", "Torch"} <= {one.name for one in route.standing(state)}


def test_a_start_is_kept_only_while_it_is_open():
    alone = campaign(start="alone")
    assert (alone.after_deeds({"bruised"}).start, alone.after_deeds(()).start) == ("alone", "")
    assert replace(alone, deeds=()).after_deeds(()).start == "alone"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('starts = ["alone"]', 'starts = ["alon"]', "no start `alon`; did you mean"),
        ('rewards = ["fan"]', 'rewards = ["fun"]', "no reward `fun`"),
        ('"torch", "lungs"', '"sword"', "no reward `sword`"),
        ('beat = ["last"]', 'beat = ["school"]', "no encounter `school`"),
        ('when = ["paid"]', 'when = ["payed"]', "in the deed `square`: the flag `payed`"),
        (', hint = "Pay up."', "", "needs a `hint`"),
        ("losses = 1, ", "", "this deed asks nothing"),
        ("losses = 1", "act = 2", "the highest act is 1"),
    ],
)
def test_a_fault_is_found_and_named(tmp_path, old, new, fault):
    path = tmp_path / "deeds.toml"
    path.write_text(DEEDS.read_text().replace(old, new))
    with pytest.raises(BadInput, match=fault):
        library_of(ROAD, ROAD.with_name("hard-road.toml"), path).find("deeds/deeds")
