import pytest
from msgspec.structs import replace

from s3tui.systems.s3.body import Wound, take_damage
from s3tui.systems.s3.gear import Talent
from s3tui.systems.s3.scenes import recovery
from tests.systems.s3.scenes.visiting import Visit, hurt, inn, pedlar

LEG = Wound("leg", 7)
PATCHED_LEG = replace(LEG, patched=True)


def operate(roll, healer="Doctor", body=None):
    return Visit(body or hurt(LEG)).pick("See the doctor", "The injured leg", healer).roll(roll)


@pytest.mark.parametrize(
    ("roll", "wounds", "legs", "fortitude"),
    [
        (3, (LEG, recovery.SLIP), 1, 11),
        (7, (PATCHED_LEG,), 0, 12),
        (13, (PATCHED_LEG,), 0, 12),
        (14, (), 0, 12),
    ],
)
def test_medicine_against_seven(roll, wounds, legs, fortitude):
    visit = operate(roll)
    assert (visit.body.wounds, visit.body.legs, visit.body.fortitude) == (wounds, legs, fortitude)
    assert visit.decision.kind == "choice", "each wound gets one try"


def test_four_against_seven_is_patched_for_three_breath():
    body = operate(4).pick("Bear it, and be patched (3 Breath)").body
    assert (body.wounds, body.breath) == ((PATCHED_LEG,), 1)
    assert operate(4).pick("Refuse").body.wounds == (LEG,)
    assert operate(4, body=hurt(LEG, breath=2)).body.wounds == (LEG,)


def test_exactly_half_is_a_botch():
    assert [recovery.treatment(roll, 8) for roll in (4, 5)] == ["botched", "short"]


def test_treating_oneself_is_one_harder():
    assert "Bear it, and be patched (1 Breath)" in operate(7, "Pedlar").labels
    assert operate(8, "Pedlar").body.wounds == (PATCHED_LEG,)


def test_healing_one_wound_leaves_the_next_to_treat():
    visit = operate(14, body=hurt(LEG, Wound("light", 2)))
    assert visit.labels[0].startswith("The light wound (2)")


def test_the_plain_choice_leaves_a_hopeless_wound_alone():
    visit = Visit(hurt(Wound("heavy", 18), LEG)).pick("See the doctor")
    assert visit.decision.default.count == 1
    assert visit.roll(8).decision.default.verb == "leave"


def test_a_new_wound_reopens_the_oldest_patch():
    visit = operate(7).pick("Keep watch").roll(2).pick("Stare")
    assert (visit.body.wounds[0], visit.body.legs) == (LEG, 1)
    assert "Pedlar takes an eye injury, and a patched wound reopens." in visit.told


def test_the_end_of_a_scene_clears_only_what_is_not_lethal():
    fallen, _ = take_damage(hurt(Wound("light", 3, lethal=False), breath=1, burning="fire"), 20)
    body = recovery.reset_after_scene(pedlar(), fallen)
    assert body == hurt(Wound("heavy", 20), adrenaline=0, breath=1)


def test_recovering_heals_everything_and_takes_the_whole_downtime():
    visit = Visit(hurt(LEG, Wound("heavy", 6), breath=0, fortune=1)).pick("Stay", "Recover")
    assert visit.body == hurt(fortune=1)
    assert visit.decision.kind == "choice"


def test_crafting_makes_an_item_and_heals_nothing():
    visit = Visit(hurt(LEG, breath=0)).pick("Stay", "Craft").roll(5)
    assert visit.state.party[0].items == ("mail",)
    assert (visit.body.wounds, visit.body.breath, visit.body.fortitude) == ((LEG,), 4, 13)


def test_crafting_fails_forward():
    def craft(roll):
        return Visit().pick("Rummage", "Stay", "Craft").roll(roll)

    assert craft(9).body.fortune == 4
    assert craft(1).body.wounds == (Wound("light", 2),)
    short = craft(4)
    assert short.labels[1:] == ["Break something up (lose Jade ring)", "Refuse the price"]
    assert short.pick("Break").state.party[0].items == ("key", "mail")


def test_rebalancing_moves_four_points_at_most_within_the_limits():
    visit = Visit().pick("Stay", "Rebalance", "Awareness 8 to 7")
    assert not any(label.startswith("Athletics") for label in visit.labels), "it is at 12"
    visit.pick("Stealth 2 to 3", "Awareness", "Melee", "Awareness", "Melee", "Awareness", "Melee")
    assert visit.decision.kind == "choice"
    skills = visit.pick("Fight").position.activity.scenario.heroes[0].fighter.skills
    assert (skills["awareness"], skills["melee"], skills["stealth"]) == (4, 11, 3)


def test_each_hero_spends_downtime_and_fortune_is_shared():
    poor = replace(inn().heroes[0], id="poor", name="Poor", fortune=1)
    visit = Visit(adventure=inn().starring([poor, inn().heroes[0]])).pick("Stay", "Recover")
    assert (visit.decision.kind, visit.decision.actor) == ("downtime", 1)
    visit.pick("Recover", "Talk", "Appeal", "Poor").roll(4, 4).pick("Pay handsomely")
    assert [member.body.fortune for member in visit.state.party] == [0, 2]


def test_rebalancing_leaves_a_talent_the_pool_that_it_needs():
    keen = Talent(id="keen", name="Keen", needs={"awareness": 7})
    visit = Visit(adventure=inn().starring([replace(inn().heroes[0], talents=(keen,))]))
    visit.pick("Stay", "Rebalance", "Awareness 8 to 7", "Melee")
    assert visit.decision.kind == "lower"
    assert not any(label.startswith("Awareness") for label in visit.labels)
