from tests.systems.water_margin.staging import HIT, MISS, chances, choose, hero_of, roll, scene

RIVAL = 'rival = { name = "Rival", skills = { chess = 1, football = 1, drinking = 1 } }'


def test_a_single_opposed_roll_is_made_again_after_a_tie():
    game = scene(f'contest = "spin", {RIVAL}')
    roll(game, (*HIT, *HIT))
    assert game.outcome is None
    roll(game, (*MISS, *HIT))
    assert game.outcome.ending == "lost"


def test_a_bout_wears_down_points_at_the_ease_that_the_mover_picks():
    game = scene(f'contest = "chess", {RIVAL}, style = "bout", handicap = 4')
    choose(game, "ease", count=8)
    assert chances(game) == [6, 9]
    game.throw([(3, 3, 1, 2)])
    assert (game.position.state.doing.points, game.decision.side) == ((16, 8), "foes")
    roll(game, (4, 4, *MISS))
    assert game.outcome.ending == "won"


def test_each_kick_sets_the_next_ease():
    game = scene(f'contest = "football", {RIVAL}, style = "football"')
    choose(game, "ease", count=6)
    assert roll(game, HIT, (3,)) == 4
    assert roll(game, (5, 1), (6,)) == 2 + 3 + 1
    assert roll(game, MISS, (1,)) == 10 - 2
    assert game.outcome.ending == "lost"


def test_drinking_gets_harder_and_snake_eyes_lose():
    game = scene(f'contest = "drinking-bout", {RIVAL}, style = "drinking"')
    assert [roll(game, faces) for faces in (HIT, HIT, HIT, (1, 1))] == [8, 11, 7, 10]
    assert (game.outcome.ending, hero_of(game).vitals.cups) == ("won", 4)
