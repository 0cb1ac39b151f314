from s3tui.systems.water_margin.characters import Character
from s3tui.systems.water_margin.tasks import DAY
from s3tui.systems.water_margin.vitals import CharacterState
from tests.systems.water_margin.staging import HIT, MISS, choose, hero_of, roll, scene

SKILLS = ("chess", "law", "history", "taste", "music", "acting", "dancing")
STUDY = f"study = {{ {', '.join(f'{skill} = {chr(34)}motivation{chr(34)}' for skill in SKILLS)} }}"
SCHOLAR = 'occupation = ["chess", "law", "history", "taste"]'
LESSONS = 'learn = "climbing", related = "running", teacher = { name = "T", skills.climbing = 3 }'


def test_2_to_3_costs_3_experience_and_basic_skills_triple():
    character = Character(name="A", skills={"chess": 2, "grace": 2})

    def after(skill, experience):
        return CharacterState(
            character, CharacterState(character).with_experience(skill, experience)
        ).skill(skill)

    assert [after("chess", 2), after("chess", 3), after("grace", 8), after("grace", 9)] == [
        2,
        3,
    ] * 2


def test_claiming_splits_the_degree_with_bad_joss():
    game = scene('claim = "motivation"')
    assert roll(game, (5, 2)) == 7
    assert (hero_of(game).vitals.motivation, hero_of(game).vitals.bad_joss) == (3, 2)


def test_self_study():
    game = scene(f"{STUDY}, books = 1", hero=f"{SCHOLAR}, motivation = 2, aptitudes.diligence = 1")
    choose(game, "study", "chess")
    choose(game, "roll", count=2)
    assert roll(game, (6, 1)) == 4 + 1 + 1 + 1 + 2
    assert (hero_of(game).skill("chess"), hero_of(game).vitals.motivation) == (2, 2)


def studies(game):
    """Fails every roll on offer, and counts them."""
    count = 0
    while game.decision and game.decision.kind == "subject":
        roll(game, MISS)
        count += 1
    return count


def test_three_occupational_skills_and_two_hobbies_a_year():
    assert studies(scene(STUDY, STUDY, hero=SCHOLAR)) == 5
    assert studies(scene(STUDY, "wait.days = 360", STUDY, hero=SCHOLAR)) == 10


def test_lessons_limit_self_study():
    for pace, count in (("full_time", 0), ("daily", 3), ("weekly", 5)):
        game = scene(f'{LESSONS}, pace = "{pace}"', STUDY, hero=SCHOLAR)
        roll(game, MISS)
        assert studies(game) == count


def test_a_teacher_adds_twice_their_lead():
    game = scene(f"{LESSONS}, attitude = -1", hero="aptitudes.will = 1, skills.climbing = 1")
    assert roll(game, (5, 1)) == 4 + 4 + 1 - 1
    assert hero_of(game).vitals.learnt == (("climbing", 2, 1), ("running", 1, 1))
    assert game.position.state.clock == 30 * DAY


def test_special_training_cuts_the_period():
    for faces, days in ((HIT, 14), (MISS, 30)):
        game = scene(f"{LESSONS}, special_weeks = 2", hero="motivation = 4, skills.endurance = 1")
        assert roll(game, faces) == 5
        roll(game, HIT)
        assert game.position.state.clock == days * DAY
