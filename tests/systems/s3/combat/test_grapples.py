from s3tui.systems.s3.body import Body, Survivor, Wound
from s3tui.systems.s3.combat.events import Hurt, Left
from tests.scripting import Script, fight

BOXER = "skills = { hand_to_hand = 10 }\nweapons = []"
TOGETHER = '[{ fighter = "foe", zone = "top" }]'
BALCONY = """zones = [
    { name = "Top", height = 2, links = ["pit", "roof"] },
    { name = "Pit", hazard = { name = "Coals", damage = 2, element = "fire" } },
    { name = "Roof", height = 3 },
]"""


def test_the_airship_throw():
    deck = 'zones = [{ name = "Deck", edge = "the rail" }]'
    script = Script(fight(BOXER, BOXER, deck)).throw(7, 6).choose("edge")
    assert (script.ending, script.events(Left)[0].how) == ("won", "edge")


def test_a_throw_off_a_balcony_takes_the_fall_and_the_hazard():
    foe = BOXER + '\narmor = { name = "Coat", protection = 2 }'
    script = Script(fight(BOXER, foe, BALCONY, foes=TOGETHER)).throw(5, 4)
    assert [option.what for option in script.decision.options if option.verb == "throw"] == ["pit"]
    script.choose("throw", "pit")
    script.throw(0)
    assert [(h.cause, h.damage) for h in script.events(Hurt)[:2]] == [("fall", 6), ("hazard", 2)]
    assert script.body(1).burning == "fire"


def test_a_rigid_weapon_cannot_grapple_and_the_option_turns_grapples_off():
    assert Script(fight()).throw(6, 4).verbs == ["wound", "injure", "injure"]
    script = Script(fight(BOXER, scenario="rules = { grapples = false, injuries = false }"))
    assert script.throw(6, 4).body(1).fortitude == 8


def test_the_chokehold():
    """The guard's throw of Fortitude opposes the finish; the text's example reads it as damage."""
    doctor = BOXER + "\nfortitude = 7"
    script = Script(fight(doctor, "fortitude = 3")).throw(5, 4).choose("strangle")
    assert script.verbs == ["attack", "break"]
    script.throw(3, 2)
    assert (script.events(Hurt)[0].severity, script.state.holding(0).kind) == ("light", "strangle")
    _, resistance = script.choose("finish").declare()
    assert (resistance.throws[0].skill, resistance.throws[0].pool) == ("fortitude", 3)
    assert script.throw(4, 3).ending == "won"


def test_a_choke_that_is_not_won_is_lost():
    script = Script(fight(BOXER)).throw(5, 4).choose("strangle").miss()
    assert script.choose("finish").throw(4, 4).state.holds == ()


def test_a_choke_cannot_be_finished_in_the_round_it_began():
    script = Script(fight(foe=BOXER, scenario='first = "foes"', heroes='["hero", "hero"]'))
    script.throw(5, 4).choose("strangle").miss()
    assert script.decision.default.verb == "hold"


def test_a_choke_is_broken_by_force_or_an_injured_arm():
    def choked():
        return (
            Script(fight(BOXER, "skills = { melee = 10, athletics = 10 }"))
            .throw(5, 4)
            .choose("strangle")
        )

    assert choked().choose("break").throw(5, 4).state.holds == ()
    assert choked().choose("break").throw(3, 4).state.holds
    assert choked().throw(6, 4).choose("injure", "arm").state.holds == ()


def test_a_pin_allows_a_free_escape_and_then_only_the_holder_as_target():
    foe = "skills = { melee = 10, athletics = 10 }"
    zones = 'zones = [{ name = "Top", links = ["b"] }, { name = "B" }]'

    def pinned():
        script = Script(fight(BOXER, foe, zones, heroes='["hero", "hero"]', foes=TOGETHER))
        return script.throw(5, 4).choose("pin")

    held = pinned().throw(3, 4)
    assert (held.decision.kind, held.state.contest.second.who) == ("coins", 0)
    free = pinned().throw(5, 4)
    assert (free.state.holds, free.verbs) == ((), ["stay", "go"])


def test_a_pinned_foe_who_gets_no_turn_still_tries_to_escape():
    script = Script(fight(BOXER, foes='["foe", "foe"]')).throw(5, 4).choose("pin")
    script.choose("act", target=2).miss()
    assert (script.state.actor, script.state.contest.purpose) == (1, "escape")
    assert script.throw(2, 0).state.round == 2


def test_a_choke_is_not_finished_before_its_victim_could_act():
    script = Script(fight(foe=BOXER, scenario='first = "foes"', heroes='["hero", "hero"]'))
    script.miss().choose("act", target=0).miss().choose("attack", target=0).throw(5, 4)
    script.choose("strangle").miss()
    assert (script.state.round, script.decision.default.verb) == (2, "hold")
    assert script.choose("hold").choose("act", target=1).miss().decision.default.verb == "finish"


def test_a_reopened_arm_ends_a_hold():
    patched = Body(10, wounds=(Wound("arm", 5, patched=True),))
    script = Script(fight('weapons = ["chain"]'), carried=(Survivor("heroes", "hero", patched),))
    script.throw(5, 4).choose("strangle").throw(3, 2)
    assert (script.body(0).arms, script.state.holds) == (1, ())
