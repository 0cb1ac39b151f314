import pytest

from s3tui.play.game import Game
from s3tui.play.preview import preview
from s3tui.systems.water_margin.events import Rolled
from s3tui.systems.water_margin.scene.poison import venom_rapidity
from s3tui.systems.water_margin.tasks import HOUR, leap_rounds
from tests.systems.water_margin.staging import (
    HIT,
    MISS,
    chances,
    choose,
    hero_of,
    last,
    modes,
    roll,
    scene,
    shipped,
)

LEAPER = "hero = true, aptitudes = { coordination = 1, strength = 1 }, skills = { leaping = 3 }"
GUARD = 'subject = { name = "Guard", hero = true, respect = 2, aptitudes = { will = 1 }, skills = { perception = 1, fighting = 2 } }'  # fmt: skip  # noqa: E501


@pytest.mark.parametrize(("task", "ways"), [("cartwheel", 15), ("vault", 21)])
def test_ease_8_and_9_unskilled(task, ways):
    grades = dict(preview(scene(f'attempt = "{task}"').position, "heroes").grades)
    assert 1 - grades["Failure"] == pytest.approx(ways / 36)


def test_the_bluff():
    game = scene('attempt = "bluff"', hero="aptitudes.wit = 1, skills.deception = 1")
    assert roll(game, (5, 1)) == 8
    assert (last(game, Rolled).degree, game.outcome.ending) == (5, "won")


def test_the_fast_draw_leaves_3_energy_for_the_yell():
    game = scene(
        'attempt = "fast-draw", also = '
        '[{ task = "sword-stroke", given = ["surprise"] }, { task = "war-cry" }]',
        hero="aptitudes.coordination = 1, skills = "
        '{ fast_draw = 1, "martial_arts/sword" = 3, fighting = 2, intimidation = 2 }',
    )
    assert [roll(game, HIT) for _ in range(3)] == [9, 7 + 5 + 2 - 2, 4 + 3 - 2]


def test_a_primary_action_is_never_automatic_and_its_failure_is_everyones():
    game = scene('attempt = "roll", also = [{ task = "spin" }]', hero="skills.acrobatics = 2")
    assert modes(game) == [("bonus", 0), ("doubles", 0)]
    roll(game, MISS)
    assert game.outcome.ending == "lost"


def test_energy_caps_positive_bonuses_only():
    hero = "energy = 2, aptitudes.grace = -1, skills.acrobatics = 4"
    assert chances(scene('attempt = "spin"', hero=hero)) == [7 + 2 - 1]


def test_all_out_effort_costs_1_3_6_and_needs_energy():
    game = scene('attempt = "back-flip"', hero="motivation = 9, skills.acrobatics = 1")
    assert modes(game) == [("roll", boost) for boost in range(4)]
    choose(game, "roll", count=3)
    assert (chances(game), hero_of(game).vitals.motivation) == ([9], 3)
    tired = scene('attempt = "back-flip"', hero="energy = 2, motivation = 9, skills.acrobatics = 1")
    assert modes(tired) == [("roll", 0), ("roll", 1)]


def test_the_leap_and_the_landing():
    game = scene('attempt = "leap", need = 15', 'attempt = "land"', hero=LEAPER, power=3)
    choose(game, "automatic")
    assert roll(game, (4, 3)) == 11
    assert last(game, Rolled).result.startswith("15 yards")
    assert chances(game) == [11]


def test_a_leap_of_10_takes_2_rounds():
    assert [leap_rounds(result) for result in (1, 10, 11, 15, 16)] == [2, 2, 3, 3, 4]


def test_anyone_sits_a_still_horse_with_the_reins():
    game = scene('attempt = "sit-horse", given = ["reins"]')
    assert game.position.dice[0].mode == "automatic"
    assert chances(scene('attempt = "sit-horse", given = ["reins", "startled"]')) == [8]


@pytest.mark.parametrize(
    ("deed", "hero", "chance"),
    [
        ('attempt = "spot", darkness = 3', "aptitudes = { night_vision = 2, perception = 1 }", 7),
        ('attempt = "spot", darkness = 1', "aptitudes = { night_vision = -1, perception = 1 }", 6),
        ('attempt = "spot", off_hand = true', "skills = { ambidexterity = 1, perception = 1 }", 7),
        ('attempt = "dialect", routes = 2', "", 9 - 2 - 2),
        ('attempt = "dialect", routes = 2', "skills.dialect = 1", 10),
        ('attempt = "sub-dialect"', "skills.dialect = 1", 4),
        (f'attempt = "recognise", routes = 1, {GUARD}', "hero = true, skills.rumours = 1", 7),
        (f'attempt = "war-shout", {GUARD}', "skills.intimidation = 1", 4),
        (f'attempt = "evaluate", watched = 1, {GUARD}', "skills.evaluation = 1", 2),
        (f'attempt = "evaluate", watched = 20, {GUARD}', "skills.evaluation = 1", 7),
        (f'attempt = "evaluate", watched = 25, {GUARD}', "skills.evaluation = 1", 9),
        (f'attempt = "evaluate", watched = 99, {GUARD}', "skills.evaluation = 1", 11),
        ('attempt = "climb"', "aptitudes.grace = 1", 7 + 1),
        ('attempt = "climb"', "aptitudes.grace = -1", 7 - 1 - 2),
        ('attempt = "move-in-combat"', "", 8 - 2),
        ('attempt = "dialect"', "aptitudes.languages = 1", 9 + 1 - 2),
        ('attempt = "forge-calligraphy"', "skills = { literacy = 1, calligraphy = 2 }", 7 + 2),
        ('attempt = "forge"', "skills = { literacy = 1, calligraphy = 2 }", 7 - 2),
        ('attempt = "heed-motive"', "motivation = 5", 5),
    ],
)
def test_circumstances(deed, hero, chance):
    assert chances(scene(deed, hero=hero)) == [chance]


@pytest.mark.parametrize(
    ("task", "faces", "result"),
    [
        ("sprint", (3, 1), "6 yards a round"),
        ("sprint", (4, 4), "10 yards a round"),
        ("run", (5, 1), "5 mph"),
        ("row", (3, 2), "2 mph"),
        ("sail-upwind", (2, 2), "1 mph"),
        ("sail-abeam", (5, 1), "2.5 mph"),
        ("fish", (3, 1), "3 fish"),
        ("craft", (2, 2), "average"),
        ("craft", (3, 2), "poor"),
    ],
)
def test_what_a_degree_comes_to(task, faces, result):
    game = scene(f'attempt = "{task}"')
    roll(game, faces)
    assert last(game, Rolled).result == result


def test_snake_eyes_succeed_but_tire():
    game = scene('attempt = "fish"')
    roll(game, (1, 1))
    assert (game.outcome.ending, hero_of(game).vitals.fatigue) == ("won", 1)


def test_sprinting_and_pushing_tire():
    game = scene('attempt = "sprint", takes = { seconds = 15 }', hero="skills.endurance = 1")
    roll(game, HIT)
    assert hero_of(game).vitals.fatigue == 2
    game = scene('attempt = "run", push = 9, takes = { minutes = 90 }')
    roll(game, (4, 1))
    assert (last(game, Rolled).result, hero_of(game).vitals.fatigue) == ("8 mph", 2 * 3)


def test_a_theft_is_noticed_at_10_less_its_degree_or_at_a_bungled_total():
    game = scene(f'attempt = "steal", {GUARD}')
    roll(game, (3, 3))
    assert roll(game, MISS) == 6 + 1
    roll(game, (4, 1))
    assert roll(game, HIT) == 10 - 4 + 1
    assert game.outcome.ending == "lost"


def test_sneaking_takes_its_degree_off_perception():
    game = scene(f'attempt = "sneak", {GUARD}')
    roll(game, (3, 1))
    assert roll(game, MISS) == 10 - 3 + 1
    assert game.outcome.ending == "won"


def test_a_spotted_flaw_is_a_bonus_used_once():
    stroke = f'attempt = "sword-stroke", {GUARD}'
    game = scene(f'attempt = "evaluate", {GUARD}', stroke, stroke)
    roll(game, (4, 1))
    assert [roll(game, HIT), roll(game, HIT)] == [5 + 2, 5]


def test_a_war_shout_drains_energy():
    game = scene(f'attempt = "war-shout", {GUARD}', hero="skills.intimidation = 4")
    roll(game, (5, 1))
    assert game.position.activity.person(game.position.state, 1).energy == 5


def test_meditation_lends_energy_for_as_long_as_it_took():
    game = scene(
        'attempt = "meditate"', 'attempt = "fish"', "wait.minutes = 6", hero="skills.meditation = 2"
    )
    roll(game, (5, 1))
    assert hero_of(game).energy == 13
    roll(game, HIT)
    assert hero_of(game).energy == 10


def test_wine_sobriety_and_drunken_inspiration():
    spin, hold = 'attempt = "spin"', 'attempt = "hold-drink", optional = true'
    deeds = ["cups = 6", spin, hold, spin, hold, hold, 'attempt = "drunken-inspiration"', spin]
    game = scene(
        *deeds, "wait.minutes = 11", spin, hero="skills = { drinking = 2, acrobatics = 1 }"
    )
    faces = [HIT, HIT, HIT, MISS, (3, 1), HIT, HIT]
    assert [roll(game, pair) for pair in faces] == [8 - 3, 6, 8 - 1, 6, 4, 8 + 3, 8 - 1]


def test_a_task_that_requires_an_ability_is_closed():
    assert scene('attempt = "forge"').outcome.score == 0
    assert chances(scene('attempt = "forge"', hero="skills.literacy = 1")) == [5]


def test_a_climber_falls_as_far_as_they_had_climbed():
    game = scene('attempt = "climb", need = 12, surface = "stone"', hero="skills.climbing = 1")
    assert [roll(game, pair) for pair in ((5, 1), MISS, HIT, MISS, MISS)] == [8, 8, 4, 8, 4]
    assert roll(game, (4, 1)) == 6
    assert game.position.dice[0].count == (15 - 4) // 3
    game.throw([(3, 3, 1)])
    assert (hero_of(game).energy, hero_of(game).body, game.outcome.ending) == (6, 7, "lost")


@pytest.mark.parametrize(("surface", "dice"), [("stone", 8), ("earth", 4), ("water", 2)])
def test_falls(surface, dice):
    game = scene(f'fall = 30, surface = "{surface}"', hero=LEAPER, power=2)
    choose(game, "doubles")
    roll(game, (3, 1))
    assert game.position.dice[0].count == dice


def test_energy_soaks_2_of_fire_and_emptying_it_is_tiring():
    game = scene("burn = 1", hero="energy = 2")
    game.throw([(5,)])
    vitals = hero_of(game).vitals
    assert (vitals.shock, vitals.wounds, vitals.fatigue) == (2, 3, 1)


def test_a_thrown_rider_takes_one_die():
    game = scene('attempt = "gallop", given = ["reins"]', hero="skills.riding = 1")
    assert [roll(game, MISS), roll(game, MISS)] == [9, 5]
    game.throw([(6,)])
    assert hero_of(game).body == 8


def test_sinking_breath_and_drowning():
    game = scene('attempt = "swim-stream", need = 9', hero="energy = 3, skills.swimming = 1")
    assert [roll(game, pair) for pair in (MISS, MISS, HIT, MISS, MISS)] == [8, 4, 11, 4, 10]
    for _ in range(2):
        game.throw([(6,)])
        roll(game, MISS)
    assert hero_of(game).body == 1
    game.throw([(1,)])
    assert game.outcome.ending == "dead"


def test_all_out_effort_goes_on_past_3():
    game = scene('attempt = "back-flip"', hero="motivation = 15, skills.acrobatics = 1")
    choose(game, "roll", count=4)
    assert (chances(game), hero_of(game).vitals.motivation) == ([10], 5)


def test_a_failed_landing_leaves_the_next_roll_at_minus_2():
    deeds = 'attempt = "land", optional = true', 'attempt = "spin"', 'attempt = "spin"'
    game = scene(*deeds, hero="skills.acrobatics = 1")
    assert [roll(game, faces) for faces in (MISS, HIT, HIT)] == [6, 8 - 2, 8]


def test_a_non_swimmer_only_rolls_to_stay_afloat():
    game = scene("wait.seconds = 1", 'attempt = "swim-still"', hero="aptitudes.strength = 1")
    assert roll(game, HIT) == 10 + 1 - 4
    assert game.outcome.ending == "lost"


def test_a_contest_needs_what_its_task_requires():
    game = scene("wait.seconds = 1", 'contest = "swim-still", rival = { name = "Otter" }')
    assert game.outcome.ending == "lost"


def lantern_night(*steps):
    """Takes each way by the start of its name, and throws the faces that follow it."""
    game = Game(shipped().scenarios[[s.id for s in shipped().scenarios].index("lantern-night")], 1)
    for start, *throws in steps:
        game.choose(next(o for o, label in labels(game).items() if label.startswith(start)))
        for faces in throws:
            roll(game, faces)
    return game


def labels(game):
    at = game.position
    return {
        option: at.activity.presenter.label(at.state, at.ask, option) for option in at.ask.options
    }


@pytest.mark.parametrize(
    ("refining", "seconds"), [(MISS, 30 * 60), ((3, 1), 30 * 60 // 4)], ids=["raw", "refined"]
)
def test_refined_poison_acts_sooner(refining, seconds):
    game = lantern_night(("Hunt", (5, 1), refining), ("Drug",))
    assert game.position.state.clock == HOUR + seconds


def test_an_exceptional_refining_acts_in_seconds():
    assert [venom_rapidity(degree) for degree in (8, 9)] == [200, 5]


def test_a_war_cry_freezes_for_its_degree_in_rounds():
    caught = ("Cut the key", MISS, HIT)
    game = lantern_night(caught)
    assert "Lift the key while he gapes" not in labels(game).values()
    game = lantern_night(caught, ("Stop him", (3, 1)))
    assert "foe frozen for 3 rounds" in str(
        game.position.activity.presenter.board(game.position.state)
    )
    assert lantern_night(caught, ("Stop him", (3, 1)), ("Lift",)).position.state.step == "wall"


@pytest.mark.parametrize(("hero", "ending"), [("", "lost"), ("skills.swimming = 1", "won")])
def test_only_a_swimmer_can_travel_by_swimming(hero, ending):
    game = scene("wait.seconds = 1", 'travel = "swim", yards = 50', hero=hero)
    assert game.outcome.ending == ending


def test_a_way_that_begins_with_a_swim_is_closed_to_a_non_swimmer():
    assert scene('travel = "swim", yards = 50').outcome.ending == "out_of_time"


@pytest.mark.parametrize(("skill", "chance"), [(0, 7 + 1 - 2), (1, 7 + 1 + 1)])
def test_grace_does_not_spare_an_untrained_acrobat_the_penalty(skill, chance):
    game = scene('attempt = "spin"', hero=f"aptitudes.grace = 1, skills.acrobatics = {skill}")
    assert chances(game) == [chance]
