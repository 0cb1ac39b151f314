import pytest

from s3tui.systems.d10.characters import Character, Check, Feat
from s3tui.systems.d10.dice import DicePool
from s3tui.systems.d10.training import level_cost, pool, training_of


def trained(**sheet):
    return training_of(Character(name="A", **sheet))


def rolls(skill, fitting=("fit",), **sheet):
    character = Character(name="A", **sheet)
    check = Check(attribute="resolve", skill=skill, specialties=fitting if skill else ())
    return pool(character, training_of(character), check)


def test_a_specialty_adds_one_die_and_never_stacks():
    sheet = {"skills": {"blade": 3}, "specialties": {"blade": ("axes", "swords")}}
    assert rolls("blade", ("axes",), **sheet) == DicePool(2 + 3 + 1)
    assert rolls("blade", ("axes", "swords"), **sheet) == DicePool(2 + 3 + 1)


def test_without_a_specialty_the_skill_and_its_extras_are_halved_but_it_is_trained():
    assert rolls("science", skills={"science": 1}) == DicePool(2)
    assert rolls("science", skills={"science": 11}) == DicePool(2 + 5, extra=1)


def test_level_zero():
    assert rolls("stealth") == DicePool(2, lost=1)
    assert rolls("empathy") == DicePool(2, lost=2)
    assert rolls("occult") is None
    piano = Check(
        attribute="presence", skill="expression", specialties=("piano",), trained_only=True
    )
    assert pool(Character(name="A"), trained(), piano) is None


def test_extra_successes():
    fit = {"blade": ("fit",)}
    extras = [rolls("blade", skills={"blade": n}, specialties=fit).extra for n in range(1, 16)]
    assert extras == [0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 3, 3, 4, 4, 5]
    beyond = rolls("blade", skills={"blade": 15}, granted={"blade": 5}, specialties=fit)
    assert beyond == DicePool(2 + 20 + 1, extra=5)
    by_attribute = [rolls(None, attributes={"resolve": n}).extra for n in (5, 6, 10, 11, 16)]
    assert by_attribute == [0, 1, 1, 2, 3]


def test_sub_skills_level_separately_and_count_as_specialties():
    skills = {"crafts/armor": 3, "crafts/weapons": 5}
    assert rolls("crafts", ("armor",), skills=skills) == DicePool(2 + 3 + 1)
    assert rolls("crafts", ("weapons",), skills=skills) == DicePool(2 + 5 + 1, extra=1)
    assert rolls("crafts", ("cooking",), skills=skills) is None
    assert trained(skills=skills).rank("crafts/weapons").specialty_price is None


def test_feats_add_dice_and_lower_the_again():
    feat = Feat(name="F", skill="blade", cost=1, dice=2, again=8)
    assert rolls("blade", skills={"blade": 2}, feats=(feat,)) == DicePool(2 + 1 + 2, again=8)


def test_level_costs():
    assert [level_cost(level) for level in (0, 1, 2, 3, 4, 14)] == [3, 1, 2, 4, 6, 26]
    assert trained(skills={"blade": 15}).rank("blade").price is None


def test_specialties_cost_one_but_are_free_at_levels_3_and_5():
    training, prices = trained(skills={"blade": 2}, xp=50), []
    for step in "ab+cd++ef":
        before = training.xp
        training = (
            training.with_next_level("blade")
            if step == "+"
            else training.with_specialty("blade", step)
        )
        prices += [before - training.xp] * (step != "+")
    assert prices == [1, 1, 0, 1, 0, 1]
    assert trained().rank("blade").specialty_price is None


def test_skill_12_stacks_84_xp_of_discounts_on_an_ability_costing_70():
    feat, training = Feat(name="A", skill="blade", cost=70), trained(skills={"blade": 12})
    assert sum(training.discounts("blade")) == 84
    assert training.with_feat(feat, 84).xp == 0
    assert training.with_feat(feat, 84).discounts("blade") == ()
    # 28 and 44 are enough, so the offer keeps the 12.
    assert list(training.offers(feat)) == [72]
    assert training.with_feat(feat, 72).discounts("blade") == (12,)


@pytest.mark.parametrize(
    ("sheet", "discounts"),
    [
        ({"skills": {"crafts/a": 6, "crafts/b": 9}}, (12, 28)),
        ({"skills": {"crafts/a": 5}, "granted": {"crafts/a": 4}}, ()),
        ({"skills": {"crafts/a": 15}}, (12, 28, 44, 66)),
    ],
)
def test_discounts_are_shared_by_sub_skills_and_need_permanent_levels(sheet, discounts):
    assert trained(**sheet).discounts("crafts") == discounts


def test_level_2_granted_3_buys_4_and_resets():
    bought = trained(skills={"blade": 2}, granted={"blade": 1}, xp=6).with_next_level("blade")
    assert (bought.rank("blade").level, bought.xp) == (4, 2)
    reset = bought.without_grants()
    rank = reset.rank("blade")
    assert (rank.level, rank.banked, rank.price) == (3, 2, 2)
    assert (
        reset.with_next_level("blade").rank("blade").level,
        reset.with_next_level("blade").xp,
    ) == (4, 0)
