import pytest
from msgspec.structs import replace

from s3tui.systems.s3.body import Wound
from tests.systems.s3.scenes.visiting import Visit, hurt, inn


def talk(approach, mine, theirs, visit=None):
    return (visit or Visit()).pick("Talk", approach).roll(mine, theirs)


def upshot(visit):
    return set(visit.state.flags), dict(visit.state.relations).get("ostler"), visit.body.fortune


@pytest.mark.parametrize(
    ("approach", "roll", "answer", "expected"),
    [
        ("Appeal", 9, None, ({"charmed"}, "friend", 3)),
        ("Appeal", 8, "Pay (1 Fortune)", ({"agreed"}, None, 2)),
        ("Appeal", 5, "Refuse", ({"refused"}, None, 3)),
        ("Appeal", 4, "Pay handsomely (2 Fortune)", ({"agreed"}, None, 1)),
        ("Appeal", 2, "Muck out", ({"agreed", "mucking"}, None, 3)),
        ("Appeal", 1, None, ({"insulted"}, "enemy", 3)),
        ("Threaten", 9, None, ({"cowed"}, "cowed", 3)),
        ("Threaten", 5, None, ({"forced"}, "enemy", 3)),
        ("Threaten", 4, "Pay (1 Fortune)", ({"forced"}, "enemy", 2)),
        ("Threaten", 2, "Refuse", ({"provoked"}, "enemy", 3)),
        ("Threaten", 1, None, ({"provoked"}, "enemy", 3)),
    ],
)
def test_every_grade_against_four(approach, roll, answer, expected):
    visit = talk(approach, roll, 4)
    assert upshot(visit.pick(answer) if answer else visit) == expected
    assert visit.decision.kind == "choice"


def test_an_item_does_in_place_of_fortune():
    visit = talk("Appeal", 5, 4, Visit().pick("Rummage")).pick("Give the ring")
    assert upshot(visit) == ({"agreed"}, None, 3)
    assert visit.state.party[0].items == ("key",)


def test_nobody_pays_with_what_they_lack():
    assert upshot(talk("Appeal", 5, 4, Visit(hurt(fortune=0)))) == ({"refused"}, None, 0)


def test_someone_who_cannot_be_provoked_laughs_it_off():
    yard = inn().scenes["yard"]
    choice = replace(yard.choices[1], parley=replace(yard.choices[1].parley, provoked=None))
    scenes = inn().scenes | {"yard": replace(yard, choices=(choice, *yard.choices[2:]))}
    visit = Visit(adventure=replace(inn(), scenes=scenes))
    assert upshot(talk("Threaten", 1, 4, visit)) == ({"refused"}, None, 3)


def test_a_secret_is_thrown_for_against_deception_and_helps_only_its_own_approach():
    visit = Visit().pick("Talk", "Learn what they want", "12 coins")
    assert [die.throws[0].skill for die in visit.position.dice] == ["insight", "deception"]
    visit.roll(5, 4)
    assert visit.told[-1] == "He wants jade."
    assert ["+2" in label for label in visit.labels] == [False, True, False, False]
    assert "charmed" in visit.pick("Appeal").roll(7, 4).state.flags


def test_a_critical_question_learns_both():
    assert talk("Learn what they fear", 9, 4).told[-2:] == ["He wants jade.", "He fears geese."]


def test_a_clumsy_question_puts_them_on_guard_and_is_not_asked_twice():
    pried = talk("Learn what they fear", 4, 4).pick("Pry")
    assert (pried.state.secrets, pried.state.guard) == ({("ostler", "fear")}, 1)
    noticed = talk("Learn what they fear", 1, 4)
    assert not noticed.state.secrets
    assert not any("fear" in label for label in noticed.labels)
    assert noticed.pick("Appeal").roll(5, 4).labels[0].startswith("Pay handsomely")


def test_a_person_may_take_risks():
    people = inn().people | {"ostler": replace(inn().people["ostler"], coins=1)}
    visit = Visit(adventure=replace(inn(), people=people)).pick("Talk", "Appeal", "12 coins")
    assert [score[0] for score, _ in visit.position.dice[1].odds()] == [0, 8]


def test_an_enemy_comes_back():
    visit = talk("Appeal", 1, 4).pick("Go in", "Go back")
    assert visit.told[-1] == "He has not forgotten."
    assert len(visit.pick("Fight").position.activity.cast) == 3


def test_the_deaf_cannot_be_talked_to():
    visit = Visit(hurt(Wound("deaf", 1)))
    assert any("hopeless while deaf" in label for label in visit.labels)
    assert upshot(visit.pick("Talk")) == ({"refused"}, None, 3)
    assert "Without hearing, Pedlar has no chance." in visit.told


def test_a_companion_who_hears_does_the_talking():
    friend = replace(inn().heroes[0], id="friend", name="Friend")
    party = inn().starring([inn().heroes[0], friend])
    assert Visit(hurt(Wound("deaf", 1)), party).pick("Talk", "Appeal").state.actor == 1


def test_the_deaf_fail_a_social_check_without_a_throw():
    yard = inn().scenes[inn().start]
    climb = next(choice for choice in yard.choices if choice.label == "Climb")
    chat = replace(climb, label="Chat", check=replace(climb.check, use="social"))
    scenes = inn().scenes | {inn().start: replace(yard, choices=(chat, climb))}
    visit = Visit(hurt(Wound("deaf", 1)), replace(inn(), scenes=scenes)).pick("Chat")
    assert "Without hearing, Pedlar has no chance." in visit.told
