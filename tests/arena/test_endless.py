import pytest
from msgspec.structs import replace

from s3tui.arena.endless import gauntlet
from s3tui.arena.endless.bands import might, stock_of
from s3tui.arena.endless.custom import skirmish
from s3tui.arena.endless.generate import LEVELS, generate, level_of, read_seed, seed_for
from s3tui.arena.endless.respites import infirmary, respites
from s3tui.arena.endless.scores import best_scores, post_score
from s3tui.arena.endless.trial import try_out
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Outcome
from s3tui.flow.game import Game
from s3tui.flow.policies import load_policy
from s3tui.rules.body import Survivor, Wound, wounded
from s3tui.storage.saves import Sitting, latest
from tests.storage.playing import MIRROR, YARD, play

STOCK = stock_of(YARD.pack("yard"))
HERON, OX = STOCK.heroes
BUTCHER, URCHIN = STOCK.foes
(MARKET,) = STOCK.grounds
STEADY = dict.fromkeys(("heroes", "foes"), load_policy("steady")())


def after_a_bout(result=1.0, **changes):
    """A run whose first bout, against the butcher, left a wound and no Breath."""
    run = replace(gauntlet.begin([HERON], 1), **changes)
    run = replace(run, stage="bout", foes=(BUTCHER,), prize=30)
    body = wounded(replace(run.bodies[0], breath=0), Wound("heavy", 3))
    body = wounded(body, Wound("light", 1, lethal=False))
    return gauntlet.returned(run, Outcome(result, "", 3, (Survivor("heroes", "heron", body),)))


def test_borrowed_ground_brings_its_zones_but_not_its_story():
    fight = skirmish([URCHIN, URCHIN], [OX], MARKET, "foes")
    assert (fight.zones, fight.objective.kind, fight.first) == (MARKET.zones, "defeat", "foes")
    assert [(role.fighter, role.zone) for role in fight.foes] == [(OX, "stalls")]
    assert not any(role.ward for role in fight.heroes)
    Sitting(play(Game(fight, 1), 2)).autosave()
    assert latest().game.scenario == fight


@pytest.mark.parametrize(("foes", "cause"), [([], "at least one"), ([OX] * 200, "limit is 200")])
def test_impossible_sides(foes, cause):
    with pytest.raises(BadInput, match=cause):
        skirmish([HERON], foes)


def test_a_trial_finds_the_mirror_duels_exact_value():
    low, high = try_out(MIRROR, 0, 300, policy="steady").interval
    assert low < 0.4925 < high < low + 0.12


def test_a_seed_fixes_the_fight_and_its_figure(monkeypatch):
    monkeypatch.setattr("s3tui.arena.endless.generate.GAMES", 20)
    monkeypatch.setattr("s3tui.arena.endless.generate.PROBE_GAMES", 5)
    stock = replace(STOCK, heroes=(HERON,))
    easy, again, hard = (generate(stock, seed, policy="steady") for seed in (3, 3, 5))
    assert easy == again
    assert easy.trial == try_out(easy.scenario, 3, 20, policy="steady")
    assert easy.trial.rate > 0.6 > hard.trial.rate


def test_seeds():
    assert [level_of(seed_for(level)) for level in LEVELS] == list(LEVELS)
    assert read_seed(f" {2**64 - 1} ") == 2**64 - 1
    for text in ("", "-1", "x", "²", str(2**64), "9" * 5000):
        with pytest.raises(BadInput, match="whole number"):
            read_seed(text)


def test_lethal_wounds_and_spent_breath_carry_into_the_next_bout():
    run = after_a_bout()
    assert (run.stage, run.wins, run.score) == ("camp", 1, 30)
    game = Game(gauntlet.bouts(run, STOCK)[0].scenario, 0, carried=run.carried)
    body = game.position.state.bodies[0]
    assert (body.fortitude, body.breath, body.adrenaline, len(body.wounds)) == (8, 0, 0, 1)


@pytest.mark.parametrize("score", [0, 0.5])
def test_short_of_a_win_the_run_ends_with_half(score):
    run = after_a_bout(score, score=51, wins=2)
    assert (run.over, run.score, run.wins) == (True, 25, 2)


def test_a_camp_has_one_respite_and_pays_for_going_without():
    run = after_a_bout()
    care, breath, weapon, armor = (respite.after for respite in respites(run))
    assert breath.bodies[0].breath == 2
    assert weapon.heroes[0].weapons[-1].name == "Cleaver"
    assert armor.heroes[0].armor.name == "Apron"
    assert not any(respites(after) for after in (care, breath, weapon, armor))
    for hasty, rested in zip(gauntlet.bouts(run, STOCK), gauntlet.bouts(armor, STOCK), strict=True):
        assert hasty.foes == rested.foes
        assert hasty.prize == pytest.approx(1.5 * rested.prize, abs=1.5)


def test_the_bonesetter_heals_patches_and_botches():
    run = respites(after_a_bout())[0].after
    left = set()
    for seed in range(60):
        outcome = play(Game(infirmary(run), seed, carried=run.carried)).outcome
        after = gauntlet.returned(run, outcome)
        assert (after.stage, after.wins, after.score) == ("camp", 1, 30)
        left.add(tuple(wound.patched for wound in after.bodies[0].wounds))
    assert left == {(), (True,), (False,), (False, False)}


def test_a_whole_run_gets_harder_ends_and_survives_storage():
    run, strengths = gauntlet.begin([HERON, OX], 2), []
    while not run.over:
        roads = gauntlet.bouts(run, STOCK)
        assert [road.prize for road in roads] == sorted(road.prize for road in roads)
        strengths.append(might(roads[1].foes))
        run = gauntlet.entered(run, roads[0])
        game = Game(roads[0].scenario, run.game_seed, carried=run.carried)
        run = gauntlet.returned(run, game.play(STEADY))
        Sitting(game, extra=gauntlet.as_extra(run)).autosave()
        assert gauntlet.from_extra(latest().extra) == run
    assert run.wins > 1 and strengths[-1] > strengths[0]


def test_a_run_that_cannot_be_read():
    with pytest.raises(BadInput, match="gauntlet cannot be read"):
        gauntlet.from_extra({"gauntlet": {"seed": "x"}})


def test_the_ten_best_scores_are_kept_once_each():
    for points in (*range(12), 11):
        assert post_score(gauntlet.retired(after_a_bout(score=points)), pytest.fail)
    assert [best.score for best in best_scores()] == list(range(41, 31, -1))
