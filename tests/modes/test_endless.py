from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Outcome
from s3tui.modes import gauntlet
from s3tui.modes.bands import draw_bands, roster_of
from s3tui.modes.briefing import ground_name
from s3tui.modes.camp import camp_actions, infirmary
from s3tui.modes.custom import skirmish
from s3tui.modes.generate import LEVELS, generate, level_of, read_seed, seed_for
from s3tui.modes.handicap import handicap_label, with_handicap
from s3tui.modes.trial import try_out
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.seeds import derive
from s3tui.storage.progress import best_scores, post_score
from s3tui.storage.saves import SavedGame, latest
from s3tui.systems.s3.body import Survivor, Wound, add_wound
from tests.storage.playing import MIRROR, YARD, play

STOCK = roster_of(YARD.pack("yard"))
HERON, OX = STOCK.heroes
BUTCHER, URCHIN = STOCK.foes
(MARKET,) = STOCK.grounds
STEADY = dict.fromkeys(("heroes", "foes"), load_policy("steady")())


def bouts(run, roster=STOCK):
    return [
        gauntlet.bout_on(run, road, gauntlet.handicap_for(run, road, policy="steady"), roster)
        for road in gauntlet.roads(run, roster)
    ]


def after_a_bout(result=1.0, **changes):
    """A run whose first bout, against the butcher, left a wound and no Breath."""
    run = replace(gauntlet.begin([HERON], 1), **changes)
    run = replace(run, stage="bout", foes=(BUTCHER,), prize=30)
    body = add_wound(replace(run.bodies[0], breath=0), Wound("heavy", 3))
    body = add_wound(body, Wound("light", 1, lethal=False))
    return gauntlet.apply_outcome(run, Outcome(result, "", 3, (Survivor("heroes", "heron", body),)))


def test_borrowed_ground_brings_its_zones_but_not_its_story():
    fight = skirmish([URCHIN, URCHIN], [OX], MARKET, "foes")
    assert (fight.zones, fight.objective.kind, fight.first) == (MARKET.zones, "defeat", "foes")
    assert [(role.fighter, role.zone) for role in fight.foes] == [(OX, "stalls")]
    assert not any(role.ward for role in fight.heroes)
    SavedGame(play(Game(fight, 1), 2)).autosave()
    assert latest().game.scenario == fight


@pytest.mark.parametrize(("foes", "cause"), [([], "at least one"), ([OX] * 200, "limit is 200")])
def test_impossible_sides(foes, cause):
    with pytest.raises(BadInput, match=cause):
        skirmish([HERON], foes)


def test_a_trial_finds_the_mirror_duels_exact_value():
    low, high = try_out(MIRROR, 0, 300, policy="steady").interval
    assert low < 0.4925 < high < low + 0.12


def test_a_seed_fixes_the_fight_and_its_figure(monkeypatch):
    monkeypatch.setattr("s3tui.modes.generate.GAMES", 20)
    monkeypatch.setattr("s3tui.modes.generate.PROBE_GAMES", 16)
    roster = replace(STOCK, heroes=(HERON,))
    easy, again, hard = (generate(roster, seed, policy="steady") for seed in (3, 3, 5))
    assert easy == again
    assert easy.trial == try_out(
        easy.scenario, derive(3, easy.handicap, easy.scenario.first), 20, policy="steady"
    )
    assert easy.trial.rate > 0.6 > hard.trial.rate


CHAMPION = replace(HERON, fortitude=16, skills={"melee": 14})
WEAKLING = replace(HERON, fortitude=4, breath=0, skills={"melee": 3})


@pytest.mark.parametrize("hero", [CHAMPION, WEAKLING], ids=["strong", "weak"])
def test_the_roads_meet_their_aims_for_a_party_beyond_any_band(hero):
    camps = [bouts(gauntlet.begin([hero], seed)) for seed in range(3)]
    rates = [
        mean(try_out(bout.scenario, n, 30, policy="steady").rate for n, bout in enumerate(road))
        for road in zip(*camps, strict=True)
    ]
    # A step is coarse at small pools, so this allows half the gap between the upper roads.
    assert rates == pytest.approx([0.95, 0.72, 0.38], abs=0.17)
    assert rates[0] > rates[1] > rates[2]
    assert [bout.prize for bout in camps[0]] == [5, 39, 163]


def test_each_level_lands_in_its_band_for_a_hero_beyond_any_band():
    roster = replace(STOCK, heroes=(CHAMPION,))
    words = [generate(roster, seed, policy="steady").difficulty for seed in range(3)]
    assert words == ["Easy", "Even", "Hard"]


def test_an_edge_goes_to_skills_and_fortitude_in_turn_within_a_pools_limits():
    foes = [with_handicap([BUTCHER], handicap)[0] for handicap in (-99, -1, 0, 1, 3, 999)]
    figures = [(foe.skills["melee"], foe.fortitude) for foe in foes]
    assert figures == [(1, 1), (6, 6), (6, 7), (7, 7), (8, 8), (100, 100)]
    assert [handicap_label(handicap) for handicap in (-1, 0, 3)] == [
        "Fortitude -1",
        "",
        "skills +2, Fortitude +1",
    ]


@pytest.mark.parametrize("where", ['objective = "protect"', 'clash = { scenario = "market"'])
def test_only_those_whom_the_pack_fields_in_numbers_come_in_numbers(tmp_path, where):
    twins = 'kind = "combat", heroes = ["ox"], foes = [{ fighter = "urchin", count = 2 }]'
    crowded = (
        f'clash = {{ scenario = {{ name = "Mob", {twins} }}'
        if "clash" in where
        else f'{where}\nevents = [{{ round = 2, text = "More.", foes = ["urchin", "urchin"] }}]'
    )
    path = tmp_path / "yard.toml"
    path.write_text(YARD.extra[0].read_text("utf-8").replace(where, crowded), "utf-8")
    roster = roster_of(Library([path]).pack("yard"))
    assert (STOCK.common, roster.common) == (set(), {"urchin"})
    bands = draw_bands(roster, Random(0), 5, count=200)
    assert [max(band.count(foe) for band in bands) for foe in (BUTCHER, URCHIN)] == [1, 5]


def test_a_briefing_tells_who_and_where_in_sentences():
    ambush = skirmish([HERON, OX], [BUTCHER, *[URCHIN] * 3], MARKET, "foes", handicap=2)
    assert ambush.briefing == (
        "Heron and Ox get as far as the gate. "
        "Butcher and three Urchins wait at the stalls, in rare form, and do not stop to talk."
    )
    assert skirmish([OX], [URCHIN], common={"urchin"}).briefing == (
        "Ox gets as far as an empty yard. An Urchin waits there, but is slow to draw."
    )
    assert ground_name(MARKET) == "Gate, stalls and well"


@pytest.mark.parametrize(
    ("name", "two"),
    [("Poleman", "Polemen"), ("Navvy", "Navvies"), ("Wolf", "Wolves"), ("Knife", "Knives")],
)
def test_plurals(name, two):
    assert f"Two {two} wait" in skirmish([OX], [replace(URCHIN, name=name)] * 2).briefing


def test_seeds():
    assert [level_of(seed_for(level)) for level in LEVELS] == list(LEVELS)
    assert read_seed(f" {2**64 - 1} ") == 2**64 - 1
    for text in ("", "-1", "x", "²", str(2**64), "9" * 5000):
        with pytest.raises(BadInput, match="whole number"):
            read_seed(text)


def test_lethal_wounds_and_spent_breath_carry_into_the_next_bout():
    run = after_a_bout()
    assert (run.stage, run.wins, run.score) == ("camp", 1, 30)
    game = Game(bouts(run)[0].scenario, 0, carried=run.carried)
    body = game.position.state.bodies[0]
    assert (body.fortitude, body.breath, body.adrenaline, len(body.wounds)) == (8, 0, 0, 1)


@pytest.mark.parametrize("score", [0, 0.5])
def test_short_of_a_win_the_run_ends_with_half(score):
    run = after_a_bout(score, score=51, wins=2)
    assert (run.over, run.score, run.wins) == (True, 25, 2)


def test_a_camp_has_one_respite_and_pays_for_going_without():
    run = after_a_bout()
    care, breath, weapon, armor = (respite.after for respite in camp_actions(run))
    assert breath.bodies[0].breath == 2
    assert weapon.heroes[0].weapons[-1].name == "Cleaver"
    assert armor.heroes[0].armor.name == "Apron"
    assert not any(camp_actions(after) for after in (care, breath, weapon, armor))
    for hasty, rested in zip(bouts(run), bouts(armor), strict=True):
        assert hasty.foes == rested.foes
        assert hasty.prize == pytest.approx(1.5 * rested.prize, abs=1.5)


def test_the_bonesetter_heals_patches_and_botches():
    run = camp_actions(after_a_bout())[0].after
    left = set()
    for seed in range(60):
        outcome = play(Game(infirmary(run), seed, carried=run.carried)).outcome
        after = gauntlet.apply_outcome(run, outcome)
        assert (after.stage, after.wins, after.score) == ("camp", 1, 30)
        left.add(tuple(wound.patched for wound in after.bodies[0].wounds))
    assert left == {(), (True,), (False,), (False, False)}


def test_a_whole_run_gets_harder_ends_and_survives_storage():
    run, prizes = gauntlet.begin([HERON, OX], 7), []
    while not run.over:
        roads = bouts(run)
        assert [road.prize for road in roads] == sorted(road.prize for road in roads)
        prizes.append(roads[1].prize)
        run = gauntlet.enter_bout(run, roads[0])
        game = Game(roads[0].scenario, run.game_seed, carried=run.carried)
        run = gauntlet.apply_outcome(run, game.play(STEADY))
        SavedGame(game, extra=gauntlet.as_extra(run)).autosave()
        assert gauntlet.from_extra(latest().extra) == run
    assert run.wins > 1 and prizes == sorted(set(prizes))


def test_a_run_reopens_with_any_of_the_core_fighters_and_their_effects():
    roster = roster_of(Library().pack("core"))
    run = replace(gauntlet.begin(roster.heroes[:3], 1), foes=(*roster.foes, *roster.heroes))
    SavedGame(Game(skirmish([HERON], [OX]), 1), extra=gauntlet.as_extra(run)).autosave()
    assert gauntlet.from_extra(latest().extra) == run


def test_a_run_that_cannot_be_read():
    with pytest.raises(BadInput, match="gauntlet cannot be read"):
        gauntlet.from_extra({"gauntlet": {"seed": "x"}})


def test_the_ten_best_scores_are_kept_once_each():
    for points in (*range(12), 11):
        post_score(gauntlet.score_of(gauntlet.retire(after_a_bout(score=points))))
    assert [best.score for best in best_scores()] == list(range(41, 31, -1))
