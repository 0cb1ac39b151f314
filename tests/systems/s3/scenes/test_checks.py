import pytest

from s3tui.play.preview import preview
from s3tui.systems.s3.body import Wound
from tests.systems.s3.scenes.visiting import Visit, hurt


@pytest.mark.parametrize(
    ("roll", "flag"), [(9, "vaulted"), (8, "climbed"), (5, "climbed"), (1, "fell")]
)
def test_grades_against_four(roll, flag):
    assert Visit().pick("Climb").roll(roll).state.flags == {flag}


@pytest.mark.parametrize("roll", [2, 4])
def test_a_partial_failure_offers_its_price(roll):
    visit = Visit().pick("Climb").roll(roll)
    assert visit.labels == ["Tear your hands (2 damage)", "Refuse the price"]
    at = visit.position
    assert at.activity.presenter.unavailable(at.state, at.ask) == [
        "Needs 9 Fortune: Hire a ladder."
    ]
    visit.pick("Tear")
    assert visit.state.flags == {"climbed"}
    assert visit.body.wounds == (Wound("light", 2),)


def test_the_price_may_be_refused():
    visit = Visit().pick("Climb").roll(4).pick("Refuse")
    assert (visit.state.flags, visit.body.wounds) == ({"slid"}, ())


def test_one_coin_is_all_or_nothing():
    visit = Visit().pick("Climb", "No stunt")
    assert visit.decision.default.count == 12
    visit.pick("1 coin")
    assert [chance for _, chance in preview(visit.position, "heroes").grades] == [0.5, 0, 0, 0.5]


def test_the_label_shows_the_chance_that_the_preview_does():
    visit = Visit()
    assert visit.labels[0] == "Climb (Athletics 81%)"
    grades = preview(visit.pick("Climb").position, "heroes").grades
    assert grades[0][1] + grades[1][1] == pytest.approx(3302 / 4096)


def test_a_stunt_costs_breath_and_comes_back_only_with_a_new_scene():
    visit = Visit().pick("Climb", "Spot a foothold", "12 coins")
    assert [throw.skill for throw in visit.position.dice[0].throws] == ["athletics", "awareness"]
    visit.throw([(0, 0b11111)])
    assert (visit.state.flags, visit.body.breath) == ({"climbed"}, 3)
    assert "Pedlar tries a stunt: spot a foothold." in visit.told
    assert visit.pick("Climb").decision.kind == "coins"
    visit.roll(5).pick("Go in", "Go back", "Climb")
    assert (visit.decision.kind, visit.body.breath) == ("stunt", 3)


def test_adrenaline_lasts_for_the_scene_and_the_wound_beyond_it():
    visit = Visit().pick("Climb").roll(0)
    assert (visit.body.fortitude, visit.body.adrenaline) == (10, 1)
    assert "climbed" in visit.pick("Climb").roll(4).state.flags
    visit.pick("Go in")
    assert (visit.body.fortitude, visit.body.adrenaline) == (10, 0)


def test_an_injured_leg_halves_movement():
    assert Visit(hurt(Wound("leg", 6))).pick("Climb").roll(9).decision.kind == "price"


def test_the_blind_fail_to_see_without_a_throw():
    visit = Visit().pick("Keep watch").roll(2).pick("Stare")
    assert "Keep watch (Awareness 0%)" in visit.labels
    assert visit.pick("Keep watch").state.flags == {"saw", "missed"}
