from collections import Counter
from datetime import date, timedelta
from itertools import product

import pytest
from msgspec.structs import replace

from s3tui.modes.campaigns import daily_seed
from s3tui.play.seeds import coin_stream
from s3tui.systems.s3.campaign.events import OmenCast, StopReached
from s3tui.systems.s3.campaign.maps import Lots
from s3tui.systems.s3.campaign.omens import Casting, number, trigrams
from s3tui.systems.s3.scenes.events import PurseChanged
from tests.playouts import playout
from tests.systems.s3.campaign.travelling import HEAVY, LIGHT, Run, lots_with, road


def test_three_coins_give_each_hexagram_its_exact_chance():
    whole = [Casting().read((heads, 0, 0, 0, 0, 0)) for heads in range(8)]
    assert whole == [0, 1, 1, 0, 1, 0, 0, 1]  # 7 and 9 are whole lines
    casts = Counter(Casting().read(faces) for faces in product((0b011, 0b111), repeat=6))
    assert {hexagram: n / 64 for hexagram, n in casts.items()} == dict(Casting().odds())


def test_hexagrams_have_king_wens_numbers():
    by_number = {number(hexagram): hexagram for hexagram in range(64)}
    assert sorted(by_number) == list(range(1, 65))
    assert trigrams(by_number[11]) == ("heaven", "earth")
    assert trigrams(by_number[63]) == ("fire", "water")
    # Each even one is the one before it upside down or, if that is the same, inverted.
    for first in range(1, 65, 2):
        lines = by_number[first]
        turned = int(f"{lines:06b}"[::-1], 2)
        assert by_number[first + 1] == (turned if turned != lines else lines ^ 63)


def test_the_lower_trigram_changes_the_ground_and_the_upper_the_foes():
    plain, bent = (Run(omen=omen).go("Alley").position.link()[0] for omen in (0b011011, 0b111000))
    assert [zone.cover for zone in plain.zones] == [1, 0]
    assert [zone.cover for zone in bent.zones] == [3, 2]
    assert (plain.foes[0].fighter.fortitude, bent.foes[0].fighter.fortitude) == (3, 5)
    flooded = Run(omen=0b011010).go("Alley").position.link()[0]
    assert [zone.water for zone in flooded.zones] == [True, False]


def test_an_omen_can_be_cast_again_once_in_each_act():
    run = Run(omen=0)
    assert "Cast the omen again (1 left in this act)" in run.labels
    assert run.go("Cast").state.omen != 0 and len(run.labels) == 3
    run.go("Alley").fight(1).to_boss()
    run.fight(1).go("Take 1", "Recover", "Recover")
    assert run.labels[-1].startswith("Cast")


def test_a_road_shows_its_risk_and_its_reward():
    assert "Duel (named foe, high risk, keepsake)" in Run().labels


def test_the_lots_fix_the_map_and_every_place_can_be_reached():
    maps = [(run := Run(lots)).route.map(run.state) for lots in (*range(12), 0)]
    shapes = [[[(p.stop.id, p.onward) for p in leg] for leg in legs] for legs in maps]
    assert shapes[0] == shapes[-1] and len({str(shape) for shape in shapes}) > 8
    for first, second, _ in maps:
        assert {lane for place in first for lane in place.onward} == {0, 1, 2}
        assert all(len(place.onward) == 2 for place in first)
        assert all(place.onward == (0,) for place in second)


def test_no_two_days_of_ten_years_draw_the_same_lots():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(3653)]
    drawn = {Lots().cast(coin_stream(daily_seed(day))) for day in days}
    assert len(drawn) == len(days)
    odds = Lots().odds()
    assert odds[-1] == (len(odds) - 1, 1 / len(odds)) and max(drawn)[0] < len(odds)


def test_no_two_small_seeds_draw_the_same_lots():
    assert len({Lots().cast(coin_stream(seed)) for seed in range(2000)}) == 2000


def test_the_lots_of_a_stored_run_still_give_its_map():
    run = Run(40_000)
    assert [[place.stop.id for place in leg] for leg in run.route.map(run.state)] == [
        ["alley", "duel", "camp"],
        ["inn", "inn", "fair"],
        ["gate"],
    ]


def test_ranks_add_up():
    fights = [Run(rank=rank).go("Alley").position.link()[0] for rank in range(3)]
    assert [(f.foes[0].fighter.skills["melee"], f.first) for f in fights] == [
        (4, "heroes"),
        (6, "heroes"),
        (6, "foes"),
    ]


def test_a_win_pays_and_offers_three_of_which_two_are_the_roads_kind():
    run = Run().go("Duel").fight(1, duke="killed")
    kinds = [label.rpartition("(")[2] for label in run.labels]
    assert run.state.story.fortune == 8
    assert kinds[:2] == ["keepsake)"] * 2 and kinds[2] in ("talent)", "gear)")
    assert run.labels[3:] == ["Take 1 Fortune instead"]
    assert run.go("Take 1").state.story.fortune == 9


def test_a_loss_costs_fortune_and_wounds_stay_but_the_road_goes_on():
    run = Run().go("Alley").fight(0, wounds=[HEAVY])
    ann = run.state.story.party[0].body
    assert run.position.ask.kind == "road"
    assert (ann.fortune, ann.fortitude, ann.breath) == (3, 8, 1)


@pytest.mark.parametrize(("acts", "ending"), [(0, "early"), (1, "late")])
def test_losing_to_a_boss_ends_the_run(acts, ending):
    run = Run().go("Alley").fight(1)
    for _ in range(acts):
        run.to_boss()
        run.fight(1)
    run.to_boss()
    outcome = run.fight(0.5).position.outcome
    assert (outcome.score, outcome.ending) == (0, ending)


@pytest.mark.parametrize(("choice", "ending"), [("Sit", "crowned"), ("Leave", "home")])
def test_the_finale_picks_among_the_endings(choice, ending):
    run = Run().go("Alley")
    for _ in range(2):
        run.fight(1).to_boss()
    outcome = run.fight(1).go(choice).position.outcome
    assert (outcome.score, outcome.ending) == (1, ending)


def test_a_keepsake_is_everyones_and_may_hold_at_some_stops_only():
    run = Run().edit(items=("nail", "tablet")).go("Alley")
    assert [run.sheet(who).fortitude for who in (0, 1)] == [12, 12]
    assert [body.body.fortitude for body in run.position.link()[1]] == [12, 12]
    assert [item.id for item in run.position.link()[0].heroes[1].fighter.items] == ["nail"]
    boss = run.fight(0).to_boss()
    assert [item.id for item in boss.heroes[1].fighter.items] == ["nail", "tablet"]
    assert [body.body.adrenaline for body in run.position.link()[1]] == [1, 1]


def test_mending_closes_the_worst_wound_after_a_win_only():
    def after(score):
        run = Run().edit(items=("leech",)).go("Alley").fight(score, wounds=[LIGHT, HEAVY])
        return run.state.story.party[0].body.wounds

    assert (after(1), after(0)) == ((LIGHT,), (LIGHT, HEAVY))


def test_a_market_sells_what_can_be_afforded_to_those_who_can_use_it():
    run = Run(lots_with("alley", "fair")).go("Alley").fight(1, wounds=[HEAVY]).go("Take 1", "Fair")
    assert run.state.story.fortune == 9
    run.go("Axe (gear, 5 Fortune)")  # only Ann has the skill, so nobody is asked
    assert [weapon.id for weapon in run.sheet(0).weapons] == ["stick", "axe"]
    run.go("Physician for Ann (heals 1 wound, 3 Fortune)")
    assert (run.state.story.fortune, run.state.story.party[0].body.fortitude) == (1, 10)
    assert run.position.ask.kind == "road"


def test_a_market_beyond_the_companys_means_says_so():
    run = Run(lots_with("alley", "fair")).go("Alley").fight(0)
    run.edit(body=replace(run.state.story.party[0].body, fortune=0))
    run.edit(1, body=replace(run.state.story.party[1].body, fortune=0))
    assert "Nothing here is within your means." in run.go("Fair").told


def test_a_sum_from_several_pockets_is_told_as_one():
    paid = [PurseChanged(0, -2), PurseChanged(1, -1), PurseChanged(1, breath=-1)]
    told = [beat.text for beat in Run().route.presenter.tell(paid)]
    assert told == ["The company spends 3 Fortune.", "Bo spends 1 Breath."]


def test_an_omen_is_spelled_out_only_where_no_map_will_show_it():
    route, omen = Run().route, OmenCast(0b111000)
    assert len(route.presenter.tell([omen])) == 1
    assert (
        route.presenter.tell([omen, StopReached("gate")])[-1].text
        == "Heaven above: Foes have +2 Fortitude."
    )


def test_a_recruit_fights_and_has_downtime_only_after_joining():
    run = Run()
    assert run.route.roster(run.state) == ["Ann", "Bo"] and run.state.story.fortune == 6
    boss = run.go("Camp", "Hire").to_boss()
    assert [role.fighter.name for role in boss.heroes] == ["Ann", "Bo", "Cy"]
    assert run.state.story.fortune == 7
    run.fight(1).go("Take 1", "Recover", "Recover")
    assert (run.position.ask.kind, run.position.ask.actor) == ("downtime", 2)


def test_a_full_company_gets_a_reward_in_place_of_a_recruit():
    ann, bo = road().heroes
    run = Run(heroes=(ann, bo, ann, bo)).go("Camp", "Hire")
    assert run.position.ask.kind == "reward" and "no room for Cy" in run.told


def test_what_the_company_carries_goes_before_it_into_a_parley():
    run = Run().go("Camp", "Dig")
    assert (
        run.route.presenter.prompt(run.state, run.position.ask)
        == "Talking with Clerk, well disposed -2"
    )
    assert (
        "The company gains Heirloom. You have +2 in parleys. Market wares cost 1 less." in run.told
    )


def test_a_spared_rival_changes_the_map_the_rewards_and_one_boss_fight():
    run = Run().go("Duel").fight(1, duke="spared")
    assert len(run.labels) == 5
    assert any(label.startswith("Letter") for label in run.go("Take 1").labels)
    assert "Merciful: You have 1 more reward to pick from." in run.told
    assert [role.fighter.name for role in run.to_boss().heroes] == ["Ann", "Bo", "Duke"]
    assert "The Duke pays his debts." in run.told
    assert len(run.fight(1).to_boss().heroes) == 2


def test_an_enemy_waits_for_their_act_and_comes_back_changed():
    run = Run().go("Duel").fight(0)
    assert len(run.to_boss().foes) == 1
    thugs, duke = run.fight(1).to_boss().foes
    assert [trait.name for trait in duke.fighter.traits] == ["Bitter"] and duke.mercy
    assert thugs.fighter.fortitude == 4


@pytest.mark.parametrize("fate", ["fled", "out"])
def test_a_rival_who_gets_away_becomes_an_enemy(fate):
    run = Run().go("Duel").fight(1, duke=fate)
    assert run.state.story.relations == (("duke", "enemy"),)
    assert "Duke gets away, and will not forget this." in run.told


def test_a_choice_says_what_it_leads_to():
    assert Run().go("Camp").labels == ["Hire Cy → a recruit", "Dig → Heirloom"]


def test_random_runs_end_and_never_repeat_an_encounter():
    reached = set()
    for seed in range(12):
        state = playout(road(gifts=seed % 3, rank=seed % 3), seed).position.state
        fought = [key for key in state.seen if road().all_stops()[key].scenario]
        assert len(fought) == len(set(fought))
        reached.update(fought)
    assert reached == {"alley", "duel", "gate", "keep"}
