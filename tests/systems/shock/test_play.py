"""Shock's fights and races."""

from itertools import product
from pathlib import Path

import pytest
from msgspec.structs import replace

from s3tui.packs.library import Library
from s3tui.play.preview import preview
from s3tui.systems.shock.events import ShockEvent
from s3tui.systems.shock.fight.events import Crawled
from s3tui.systems.shock.race.events import Lunged
from s3tui.systems.shock.race.spec import Hurdle
from tests.systems.rehearsal import Rehearsal, play_out

DRILL = Library([Path(__file__).with_name("drill.toml")])
HIT, MISS = (0, False), (-1, False)


def drill(name, **changes):
    return Rehearsal(replace(DRILL.find(name), **changes))


def punch(fight, rating, verb="knockout"):
    if fight.position.ask.kind == "action":
        fight.take("attack")
    return fight.take(verb, what="fists").land(HIT).land((rating, False))


def test_bare_hands_suffer_against_a_blade_both_ways():
    fight = drill("duel").take("attack").take("wound", what="fists")
    assert [(die.value, die.target) for die in fight.position.dice] == [(8 - 3, 5)]
    assert [(die.value, die.target) for die in fight.land(MISS).position.dice] == [(6, 7 - 3)]


def test_the_impaired_attack_and_defend_worse():
    fight = punch(drill("duel"), 1)
    assert fight.position.dice[0].value == 6 - 3
    assert fight.land(MISS).take("attack").take("wound").position.dice[0].target == 5 - 3


def test_the_board_shows_the_defence_that_an_attack_must_meet():
    fight = punch(drill("duel"), 1)
    foes = fight.activity.presenter.board(fight.state).panels[1]
    assert f"Defence {5 - 3}" in foes.cards[0].sheet


def test_the_surprised_have_no_defence_and_no_turn_for_a_round():
    fight = drill("duel", surprised="foes").take("attack").take("wound")
    assert fight.position.dice[0].target == 0
    fight.land(MISS).take("attack").take("wound")
    assert (fight.state.round, fight.position.dice[0].target) == (2, 5)


def test_spells_and_mishaps_cost_shock_and_dropping_the_load_eases_it():
    fight = drill("duel", stymied=("spell",)).take("attack").take("wound", what="spark")
    die = fight.position.dice[0]
    assert (die.value, die.stymied, die.wild) == (6, True, False)
    assert fight.land(MISS).state.body(0).shock == 2
    assert fight.land((0, True)).land(MISS).state.body(1).shock == 2
    fight.take("drop").land(MISS).take("wound", what="spark").land(MISS)
    assert fight.state.body(0).shock == 3


def test_a_bleeder_ticks_as_the_round_ends():
    fight = drill("duel").take("drop").land(HIT).land((1, False))
    body = fight.state.body(0)
    assert (body.wounds, body.shock, body.bleeding) == (0, 2, True)


def test_the_incapacitated_crawl_until_they_are_unconscious():
    fight = punch(drill("duel", alarm=50), 2)
    assert fight.events(Crawled) == [Crawled(1, 25)]
    assert punch(fight, 0).position.outcome.ending == "alarm"
    fight = punch(drill("duel", alarm=50), 2).take("attack").take("knockout")
    assert fight.position.dice[0].target == 0
    assert fight.land(HIT).land((2, False)).position.outcome.score == 1


def test_a_death_loses_a_fight_to_take_them_alive():
    fight = drill("duel", alive=True).take("attack").take("wound", what="spark")
    assert fight.land(HIT).land((4, False)).position.outcome.ending == "killed"


def test_shock_clears_between_fights_and_wounds_stay():
    fight = drill("duel", later=DRILL.find("duel").foes).take("drop").land(HIT).land((2, False))
    body = punch(fight, 3).state.body(0)
    assert (body.shock, body.wounds, body.bleeding, fight.state.second) == (0, 1, False, True)
    assert punch(fight, 3).position.outcome.score == 1


def test_the_preview_of_both_rolls_matches_brute_force():
    odds = preview(drill("duel").take("attack").take("wound").position, "heroes")
    bonuses = [a - b for a, b in product(range(10), repeat=2)]
    margins = [9 + b - 8 if 5 + a >= 5 else -1 for a, b in product(bonuses, repeat=2)]
    spans = [(9, 99), (3, 9), (0, 3), (-99, 0)]
    expected = [sum(low <= m < high for m in margins) / 10_000 for low, high in spans]
    assert [chance for _, chance in odds.grades] == pytest.approx(expected)
    assert dict(odds.effects)["Mishap"] == pytest.approx(0.1)


def test_only_the_trained_push_unrolled():
    race = drill("race").take("push")
    assert (race.state.runners[0].at, race.state.runners[0].body.shock) == (75, 3)
    assert race.verbs == ["run", "roll"]


@pytest.mark.parametrize(("level", "metres", "shock"), [(2, 100, 3), (1, 75, 2)])
def test_a_lesser_rating_may_be_taken(level, metres, shock):
    runner = drill("race").take("roll").land((2, False)).take("take", count=level).state.runners[0]
    assert (runner.at, runner.body.shock) == (metres, shock)


def test_a_race_preview_counts_encumbrance():
    assert preview(drill("race").position, "heroes").grades[0] == (
        "×2, 2 Shock",
        pytest.approx(0.28),
    )


def at_the_gate():
    return drill("race").take("push").take("run").take("push").take("run")


def test_a_heavy_hurdle_is_lifted_by_a_push_or_gone_round():
    def unladen():
        return at_the_gate().take("drop").take("run")

    assert at_the_gate().verbs == ["detour", "drop"]
    assert unladen().take("roll").land((1, False)).state.runners[0].at == 120
    assert unladen().take("roll").land((3, False)).state.runners[0].at == 170
    assert at_the_gate().take("detour").take("run").state.runners[0].at == 130


@pytest.mark.parametrize(("load", "weight", "at"), [(0, 16, 50), (5, 11, 50), (5, 12, 10)])
def test_what_is_carried_counts_toward_a_lift(load, weight, at):
    stile = Hurdle(name="a stile", at=10, weight=weight, detour=40)
    ada = replace(DRILL.find("race").heroes[0], load=load)
    race = drill("race", heroes=(ada,), hurdles=(stile,)).take("run")
    assert race.state.runners[0].at == at
    if at == 10:
        assert race.take("run").take("drop").state.runners[0].cleared == 1


def test_a_mount_takes_the_shock_and_can_be_left():
    race = drill("ride").take("push").take("run")
    runner = race.state.runners[0]
    assert (runner.at, runner.mount.shock, runner.body.shock) == (90, 2, 0)
    assert race.take("roll").position.dice[0].value == 6 - 3
    assert race.land(MISS).take("run").verbs == ["run", "dismount"]
    assert race.take("run").state.runners[0].at == 90 + 60 + 30
    assert race.take("run").take("dismount").take("run").state.runners[0].at == 230


@pytest.mark.parametrize(("rival", "score"), [(5, 1), (6, 0.5), (7, 0)])
def test_the_highest_total_wins_a_close_finish(rival, score):
    race = drill("race", distance=50, hurdles=()).take("run").take("run").land(6).land(rival)
    assert (race.position.outcome.score, len(race.events(Lunged))) == (score, 2)
    assert race.state.runners[0].body.shock == 3


def test_hurdles_must_lie_on_the_course():
    assert [fault.path for fault in replace(DRILL.find("race"), distance=100).faults()] == [
        ("hurdles", 0, "at")
    ]


def test_the_shipped_scenarios_play_out_and_use_every_event():
    scenarios = Library().pack("shock").scenarios
    games = [play_out(scenario, seed) for scenario in scenarios for seed in range(5)]
    seen = {type(event) for game in games for step in game.history for event in step.events}
    assert seen >= set(ShockEvent.__subclasses__())
