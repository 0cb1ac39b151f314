import pytest

from s3tui.systems.s3.combat.events import Attacked, Judged
from tests.scripting import Script, fight

BOXER = "skills = { hand_to_hand = 10 }\nweapons = []"
DOOR = 'zones = [{ name = "Door", exit = "both" }]'


def many(name, count):
    return f'[{{ fighter = "{name}", count = {count} }}]'


def attackers(script):
    return [attack.who for attack in script.events(Attacked)]


@pytest.mark.parametrize("foes", [1, 100])
@pytest.mark.parametrize("first", ["heroes", "foes"])
def test_six_heroes_face_six_foe_turns_a_round(foes, first):
    script = Script(
        fight("", "", f'first = "{first}"', heroes=many("hero", 6), foes=many("foe", foes))
    )
    while script.state.round == 1:
        script.miss()
    order = attackers(script)
    assert [who < 6 for who in order] == [first == "heroes", first == "foes"] * 6
    assert sorted(who for who in order if who < 6) == list(range(6))


def test_a_mob_is_a_short_list():
    script = Script(fight(foes=many("foe", 100))).throw(3, 2)
    assert [option.target for option in script.decision.options] == [1, 2]


def test_rotation_makes_each_foe_act_before_any_acts_again():
    script = Script(fight(scenario='rules = { foe_turns = "rotate" }', foes=many("foe", 3)))
    for _ in range(8):
        script.miss()
    assert attackers(script)[1::2] == [1, 2, 3, 1]


def test_a_hero_who_falls_before_acting_earns_the_foes_no_turn():
    script = Script(fight("fortitude = 1", heroes=many("hero", 2))).miss()
    script.choose("attack", target=1).throw(5, 4)
    assert (script.state.round, script.decision.actor) == (2, 0)


def test_the_tavern_brawl_alternates_from_whoever_starts_it():
    star = """skills = { explosives = 10, evasion = 10 }
        weapons = [{ name = "Pot", skill = "explosives", range = "medium", element = "fire" }]"""
    tiger = 'skills = { sharpshooting = 10, hand_to_hand = 9, evasion = 8 }\nweapons = ["pistol"]'
    ogre = f'[fighters.ogre]\nname = "Ogre"\nfortitude = 10\n{BOXER}'
    scenario = 'first = "foes"\nzones = [{ name = "Tavern", edge = "the windowsill" }]'
    script = Script(
        fight(star, tiger, scenario, ogre, heroes='["hero", "ogre"]', foes=many("foe", 4))
    )
    script.choose("attack", target=0).miss()
    script.choose("act", target=0).choose("attack", target=2).throw(3, 2)
    script.choose("act", target=2).choose("attack", target=1).choose("weapon", "bare-hands")
    script.throw(3, 4).choose("pin").throw(2, 5)
    script.throw(7, 2).choose("edge")
    assert (attackers(script), script.spot(2).status) == ([2, 0, 2, 1], "out")


@pytest.mark.parametrize(
    ("scenario", "ending", "score"),
    [
        ("rules = { round_limit = 2 }", "round_limit", 0.5),
        ('objective = { kind = "hold_out", rounds = 2 }', "held_out", 1),
        ("objective = { rounds = 2 }", "too_late", 0),
    ],
)
def test_time_running_out(scenario, ending, score):
    outcome = Script(fight(scenario=scenario)).miss().miss().miss().miss().game.outcome
    assert (outcome.ending, outcome.score, outcome.rounds) == (ending, score, 2)


@pytest.mark.parametrize(("objective", "ending"), [("defeat", "fled"), ("escape", "escaped")])
def test_fleeing(objective, ending):
    script = Script(fight(scenario=f'{DOOR}\nobjective = "{objective}"'))
    assert script.choose("flee").choose("allow").ending == ending


def test_the_ward_takes_no_turn_and_must_not_fall():
    heroes = '["hero", { fighter = "hero", ward = true }]'
    script = Script(fight("fortitude = 2", scenario='objective = "protect"', heroes=heroes))
    script.miss().miss().miss().choose("attack", target=1).throw(5, 4)
    assert (attackers(script), script.ending) == ([0, 2, 0, 2], "ward_fell")


def manhunt():
    foes = '[{ fighter = "foe", wanted = true, mercy = true }, "foe"]'
    scenario = 'objective = "capture"\nzones = [{ name = "Pier", edge = "the end" }]'
    return Script(fight(BOXER, "fortitude = 4", scenario, foes=foes)).choose("attack", target=1)


def test_capture_by_a_pin_that_lasts_the_round():
    script = manhunt().throw(5, 4).choose("pin").choose("act", target=1).throw(0, 5).miss()
    assert script.choose("spare").ending == "captured"


def test_capture_fails_over_an_edge():
    assert manhunt().throw(5, 4).choose("edge").ending == "slipped_away"


@pytest.mark.parametrize(("verb", "fate"), [("spare", "spared"), ("kill", "killed")])
def test_whether_a_beaten_foe_lives_is_the_players_choice(verb, fate):
    script = manhunt().throw(5, 4).choose("wound").choose(verb)
    assert script.events(Judged) == [Judged(1, verb == "kill")]
    assert [survivor.fate for survivor in script.game.outcome.carried] == ["", fate, ""]
