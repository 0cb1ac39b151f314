import pytest

from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.scene.events import Poisoned
from s3tui.systems.water_margin.scene.spec import Gait
from s3tui.systems.water_margin.vitals import CharacterState, Illness, healing_cost, severity
from tests.systems.water_margin.staging import (
    HIT,
    MISS,
    chances,
    choose,
    hero_of,
    last,
    roll,
    scene,
)

DISEASE_TABLE = """
    5 1 2 3-4 5+
    6 1 2-3 4-5 6+
    7 1 2-3 4-6 7+
    8 1-2 3-4 5-7 8+
    9 1-2 3-4 5-8 9+
    10 1-2 3-5 6-9 10+
    11 1-2 3-5 6-10 11+
    12 1-2 3-6 7-11 12+
    13 1-3 4-6 7-12 13+
    14 1-3 4-7 8-13 14+
    15 1-3 4-7 8-14 15+
    16 1-3 4-8 9-15 16+
    17 1-3 4-8 9-16 17+
    18 1-4 5-9 10-17 18+
    19 1-4 5-9 10-18 19+
    20 1-4 5-10 11-19 20+
"""
FEVER = 'disease = { name = "Fever", virulence = 5, duration = 6 }'
DOCTOR = 'doctor = { name = "Doctor", skills = { medicine = 3, plant_lore = 1 } }'


def poison(virulence):
    return f'poison = {{ name = "Root", virulence = {virulence}, rapidity = {{ hours = 1 }} }}'


@pytest.mark.parametrize("row", DISEASE_TABLE.strip().splitlines())
def test_the_disease_table(row):
    body, *spans = row.replace("+", "-30").split()
    expected = [
        kind
        for kind, span in zip(("light", "bad", "serious", "fatal"), spans, strict=True)
        for _ in range(int(span.split("-")[0]), int(span.split("-")[-1]) + 1)
    ]
    assert [severity(damage, int(body)) for damage in range(1, 31)] == expected


def test_2_damage_is_light_for_body_8():
    assert severity(2, 8) == "light"


def test_what_disease_costs():
    assert [Illness(*damage).drain for damage in ((2, 0, 0), (0, 3, 0), (0, 0, 6))] == [1, 3, 12]
    assert [healing_cost(kind, 3) for kind in Illness._fields] == [3, 1 + 2 + 3, 2 + 4 + 6]


def test_a_degree_is_split_between_blocking_healing_and_shortening():
    game = scene(FEVER, "wait.days = 3", hero="energy = 9, bad_joss = 2", way="exposure = 1")
    assert chances(game) == [9, 8]
    game.throw([(3, 1), (5, 1)])
    choose(game, "block", count=1)
    assert hero_of(game).vitals.illness == Illness(bad=4)
    assert game.position.state.affairs.sickness.duration == 4
    assert roll(game, (4, 1), MISS) == 9 - 4
    choose(game, "heal", "bad", 2)
    assert hero_of(game).vitals.illness == Illness(bad=2)
    assert game.position.state.affairs.sickness.duration == 3


def test_a_spent_disease_no_longer_rolls_but_its_damage_must_heal():
    game = scene(FEVER, "wait.days = 3")
    roll(game, (5, 1), HIT)
    choose(game, "block", count=0)
    roll(game, HIT, MISS)
    choose(game, "block", count=0)
    assert chances(game) == [9]
    game.throw([HIT])
    choose(game, "heal", "light", 2)
    assert game.position.state.affairs.sickness is None


@pytest.mark.parametrize(("faces", "aid"), [((5, 1), 3), (MISS, -1)])
def test_a_doctor_helps_or_harms(faces, aid):
    game = scene(FEVER, "wait.days = 1", hero="energy = 6", way=DOCTOR)
    assert roll(game, faces) == 10 - 5 + 4
    assert chances(game)[0] == 6 + aid


def test_the_comatose_roll_only_with_a_doctor():
    game = scene(FEVER, "wait.days = 1", hero="energy = 3, aptitudes.health = 3")
    roll(game, MISS, (4, 1))
    assert (hero_of(game).condition, chances(game)) == ("in a coma", [0, 5])


def test_fatal_damage_kills_at_once():
    game = scene(FEVER, "wait.days = 1", hero="body = 4")
    roll(game, MISS, (4, 1))
    assert game.outcome.ending == "dead"


@pytest.mark.parametrize(
    ("linger", "final", "lives"), [(HIT, HIT, True), (HIT, MISS, False), (MISS, None, False)]
)
def test_deaths_door(linger, final, lives):
    game = scene(FEVER, "wait.days = 2", hero="body = 8, energy = 14, skills.grace = 1")
    for _ in range(2):
        roll(game, MISS, (4, 1))
    assert roll(game, linger) == 11
    if final:
        roll(game, final)
    if decision := game.decision:
        game.choose(decision.default)
    assert game.outcome.ending == ("won" if lives else "dead")


def test_poison_drains_energy_then_body_and_the_paralysed_wait():
    game = scene(poison(2), "wait.hours = 1", hero="energy = 5, aptitudes.health = -1")
    assert chances(game) == [9, 9]
    game.throw([HIT, (4, 4)])
    hero = hero_of(game)
    assert (hero.energy, hero.body, hero.condition, game.outcome) == (0, 8, "paralysed", None)
    roll(game, (5, 1), MISS)
    assert (hero_of(game).energy, hero_of(game).body, game.outcome.ending) == (1, 10, "won")


def test_poison_weakens_once_its_victim_is_unharmed_and_leaves_resistance():
    game = scene(poison(-3), "wait.hours = 3", poison(0), "wait.hours = 1", hero="body = 9")
    roll(game, MISS, HIT)
    roll(game, (5, 1), MISS)
    assert last(game, Poisoned) == Poisoned("Root", 0, 3, 1, 0)
    roll(game, (4, 1), MISS)
    assert chances(game) == [9 + 1, 7]


def test_a_strong_poison_makes_bonus_rolls():
    game = scene(poison(6), "wait.hours = 1")
    roll(game, MISS, HIT)
    assert last(game, Poisoned).attack == 2 + 3


def test_an_antidote_is_found_and_refined_once():
    refine = 'attempt = "refine-antidote", optional = true'
    deeds = ('attempt = "find-antidote"', refine, refine, poison(0), "wait.hours = 1")
    game = scene(*deeds, hero="skills = { plant_lore = 2, wilderness_lore = 1, alchemy = 1 }")
    assert [roll(game, (3, 1)), roll(game, (4, 1))] == [2 + 3, 4 + 3]
    assert chances(game) == [10 + 3 + 4, 7]


def test_talismans_4_half_specialised():
    person = CharacterState(Character(name="A", skills={"talismans": 4}, talismans={"poison": 2}))
    assert (person.talisman(), person.talisman("disease"), person.talisman("poison")) == (2, 2, 6)


def test_speeds():
    assert [Gait(name="", mph=mph).yards_per_round for mph in (4, 16, 24)] == [2, 8, 12]


def test_fatigue_adds_up_hardships_and_rest_removes_it():
    night = "rest = 4, asleep = true, rough = true, interrupted = true"
    walk = 'travel = "walk", miles = 28, hunger = 1'
    game = scene(night, walk, "rest = 3, asleep = true", hero="skills.endurance = 1", way=DOCTOR)
    assert roll(game, (3, 1)) == 7 + 2 + (2 + 1 + 1) + 1 - 1
    assert hero_of(game).energy == 10 - 3
    assert roll(game, (3, 1)) == 3 + 1 + 3 + 2
    assert hero_of(game).energy == 10 - 1


def test_four_hours_walking_or_one_running_is_free():
    assert scene('travel = "walk", miles = 16', 'travel = "run", miles = 8').outcome
    assert scene('travel = "cart", miles = 99').outcome
    assert chances(scene('travel = "run", miles = 16')) == [7 + 2]


def fatigue_rolls(game, faces=HIT):
    """The chance of each, when every roll shows these faces."""
    found = []
    while game.outcome is None:
        chances(game)
        found += [die.chance for die in game.position.dice if die.label == "Fatigue"]
        roll(game, faces)
    return found


@pytest.mark.parametrize(
    ("deed", "faces", "rolls"),
    [
        ('travel = "sampan", miles = 9', HIT, []),
        ('attempt = "row", takes.hours = 3', (1, 1), []),
        ('attempt = "row"', (5, 1), [7]),
        ('attempt = "row", takes.minutes = 59', (5, 1), []),
        ('attempt = "run", takes.hours = 2', (5, 1), [7 + 2]),
    ],
)
def test_a_rolled_run_and_rowing_above_1_mph_tire(deed, faces, rolls):
    assert fatigue_rolls(scene(deed, hero="skills.rowing = 1"), faces) == rolls


def test_one_fatigue_roll_covers_a_day():
    leg, stop = 'travel = "walk", miles = 20', "wait.minutes = 5"
    assert fatigue_rolls(scene(leg, stop, leg, 'attempt = "run"')) == [7 + 1]
    assert fatigue_rolls(scene(f"{leg}, hunger = 1", leg)) == [7 + 6 + 1]
    assert fatigue_rolls(scene(leg, "rest = 8, asleep = true", leg)) == [8, 8]
    assert len(fatigue_rolls(scene(leg, "wait.days = 1", leg))) == 2
