"""Parleys with someone who has a manner, or that have approaches of their own."""

import pytest
from msgspec.structs import replace

from s3tui.systems.s3.scenes.script import Approach, Condition, Manner, Result
from tests.systems.s3.scenes.test_parley import upshot
from tests.systems.s3.scenes.visiting import Visit, hurt, inn

RACE = Approach(
    label="Race him",
    skills=("athletics",),
    against="piloting",
    set=("raced",),
    failure=Result(set=("beaten",)),
)
HONK = replace(RACE, label="Honk", plays_on="fear", failure=None)
SHOW = Approach(label="Show the ring", when=(Condition(item="jade"),), needs="jade", set=("shown",))


def inn_with(manner=None, **parley):
    yard = inn().scenes["yard"]
    talk = replace(yard.choices[1], parley=replace(yard.choices[1].parley, **parley))
    yard = replace(yard, choices=(yard.choices[0], talk, *yard.choices[2:]))
    people = inn().people | {"ostler": replace(inn().people["ostler"], manner=manner)}
    return replace(inn(), scenes=inn().scenes | {"yard": yard}, people=people)


def talking(manner=None, body=None, **parley):
    return Visit(body, inn_with(manner, **parley)).pick("Talk")


def moves(visit):
    return [label.partition(" (")[0] for label in visit.labels]


def notes(visit):
    at = visit.position
    return at.activity.presenter.unavailable(at.state, at.ask)


def test_a_closed_approach_gives_its_reason_and_takes_its_question_with_it():
    visit = talking(Manner(text="He is deaf to menace.", closed={"threaten": "he has a fork."}))
    assert visit.told[-1] == "He is deaf to menace."
    assert moves(visit) == ["Learn what they want", "Appeal to them", "Walk away"]
    assert notes(visit) == ["No threat: he has a fork."]


def test_a_secret_that_cannot_be_asked_for_still_comes_out_on_a_critical_question():
    visit = talking(Manner(closed={"fear": "he changes the subject."}))
    assert "Learn what they fear" not in moves(visit)
    assert visit.pick("Learn").roll(9, 4).told[-1] == "He fears geese."


@pytest.mark.parametrize("first", ["Learn what they want", "Honk"])
def test_questions_and_safe_misses_use_up_patience(first):
    visit = talking(Manner(patience=1), approaches=(RACE, HONK)).pick(first).roll(3, 4)
    assert moves(visit) == ["Appeal to them", "Threaten them", "Race him", "Walk away"]


@pytest.mark.parametrize(
    ("approach", "roll", "answer", "expected"),
    [
        ("Race", 9, None, ({"raced"}, "friend", 3)),
        ("Race", 5, None, ({"raced"}, None, 3)),
        ("Race", 4, "Pay handsomely", ({"raced"}, None, 1)),
        ("Race", 4, "Refuse", ({"beaten"}, None, 3)),
        ("Race", 1, None, ({"beaten"}, None, 3)),
        ("Honk", 9, None, ({"raced"}, "cowed", 3)),
        ("Honk", 5, None, ({"raced"}, "enemy", 3)),
    ],
)
def test_every_grade_of_an_own_approach_against_four(approach, roll, answer, expected):
    visit = talking(approaches=(RACE, HONK)).pick(approach).roll(roll, 4)
    assert upshot(visit.pick(answer) if answer else visit) == expected
    assert visit.decision.kind == "choice"


def test_a_safe_approach_is_tried_once_and_a_bad_miss_puts_them_on_guard():
    visit = talking(approaches=(HONK,)).pick("Honk").roll(1, 4)
    assert visit.state.guard == 1 and "Honk" not in moves(visit)


def test_the_chance_shown_is_that_of_the_throw_with_what_is_known():
    visit = talking(approaches=(replace(HONK, against="melee"),))
    visit.pick("Learn what they fear").roll(5, 4)
    label = next(label for label in visit.labels if label.startswith("Honk"))
    visit.pick("Honk")
    while visit.decision:
        visit.choose(visit.decision.default)
    mine, theirs = visit.position.dice
    assert (mine.throws[0].bonus, theirs.throws[0].skill) == (2, "melee")
    chance = sum(p * q for a, p in mine.odds() for b, q in theirs.odds() if a[0] > b[0])
    assert f"Athletics {chance:.0%}" in label


def test_what_was_earned_earlier_opens_an_approach_with_no_throw():
    assert notes(talking(approaches=(SHOW,))) == ["Needs jade: Show the ring."]
    visit = Visit(adventure=inn_with(approaches=(SHOW,))).pick("Rummage", "Talk")
    assert upshot(visit.pick("Show the ring (certain)")) == ({"shown"}, None, 3)


def test_a_price_is_not_paid_with_what_the_approach_itself_takes():
    visit = talking(approaches=(replace(RACE, fortune=-2),)).pick("Race").roll(4, 4)
    assert not any("handsomely" in label for label in visit.labels)


@pytest.mark.parametrize(("roll", "flag"), [(5, "agreed"), (4, "refused")])
def test_someone_with_no_price_is_won_or_lost_on_the_throw(roll, flag):
    visit = talking(Manner(takes_fortune=False), prices=(), steep_prices=())
    assert upshot(visit.pick("Appeal").roll(roll, 4)) == ({flag}, None, 3)


def test_a_manner_skips_the_prices_that_are_no_choice():
    visit = talking(Manner(), prices=()).pick("Learn what they want").roll(4, 4)
    assert (visit.decision.kind, visit.state.guard) == ("parley", 1)
    assert "+2 desire, 1 Fortune" in visit.labels[1]
    assert upshot(visit.pick("Appeal").roll(5, 4)) == ({"agreed"}, None, 2)
    poor = talking(Manner(), hurt(fortune=0), prices=())
    assert "you lack 1 Fortune" in poor.labels[2]
    assert upshot(poor.pick("Appeal").roll(5, 4)) == ({"refused"}, None, 0)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (replace(RACE, against=None), "needs `against`"),
        (replace(SHOW, failure=Result()), "remove `failure`"),
        (replace(SHOW, when=()), "always open"),
        (Manner(closed={"appeal": " "}), "give the reason"),
        (inn_with(approaches=(replace(RACE, to="moon"),)), "no scene `moon`"),
    ],
)
def test_a_mistake_is_named(table, cause):
    assert any(cause in fault.message for fault in table.faults())
