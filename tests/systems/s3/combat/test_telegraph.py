"""The `telegraph` rule: the foes announce each turn, and are held to it."""

from collections import Counter

import pytest
from msgspec.structs import replace

from s3tui import Option
from s3tui.engine.view import NextTurn
from s3tui.systems.s3.combat.announced_text import plan_text
from s3tui.systems.s3.combat.events import Announced, Attacked, Drawn, Foiled, HeldBack
from s3tui.systems.s3.combat.state import Announcement
from s3tui.systems.s3.combat.telegraph import (
    announced_turn,
    announcement_status,
    offer_action,
    turn_order,
)
from tests.announcements import fell_before_a_turn, turn_fates
from tests.playouts import playout
from tests.scripting import Script, fight
from tests.systems.s3.generated_effects import scenario

BONUS, PENALTY = 4, 3
BLOCK = 60
RULE = "rules = { telegraph = true }"
YARD = """zones = [{ name = "Yard", links = ["hall"] }, { name = "Hall" }]"""
TWO_HEROES = '[{ fighter = "hero", count = 2, zone = "yard" }]'
ONE_HERO = '[{ fighter = "hero", zone = "yard" }]'


def foes(count, zone="yard"):
    return f'[{{ fighter = "foe", count = {count}, zone = "{zone}" }}]'


def yard(hero="", foe="", rules=RULE, heroes=ONE_HERO, against=None):
    return Script(fight(hero, foe, f"{rules}\n{YARD}", heroes=heroes, foes=against or foes(1)))


def announce(script, target=0):
    """Has the foes announce an attack on the target from where they stand."""
    while script.decision.side == "foes":
        wanted = [Option("stay"), Option("attack", target=target)]
        offered = [option for option in wanted if option in script.decision.options]
        script.game.choose(offered[0] if offered else script.decision.default)
    return script


def status(script):
    return announcement_status(script.game.position.activity, script.state)


def attack_terms(script):
    """Returns what is added to the total and to the blow of the attack that comes next."""
    throw = script.declare()[0].throws[0]
    return throw.bonus, throw.damage


def test_the_foes_announce_with_the_usual_kinds_of_decision_before_a_hero_acts():
    script = yard(heroes=TWO_HEROES)
    assert (script.decision.side, script.decision.kind) == ("foes", "move")
    assert script.decision.view.next_turn is None
    announce(script)
    assert script.events(Announced) == [Announced(2, None, Option("attack", target=0))]
    assert script.decision.view.next_turn == NextTurn(
        actor=2, verb="attack", target=0, spoiled=False
    )
    assert status(script) == ("stands", 0, "")


def test_an_announced_attack_is_made_unasked_and_is_stronger():
    script = announce(yard()).choose("wait")
    assert script.events(HeldBack) == [HeldBack(0)]
    assert (script.state.pending.first.who, script.state.pending.rival) == (1, 0)
    assert attack_terms(script) == (BONUS, BONUS)


def test_a_heros_attack_is_unchanged():
    assert attack_terms(announce(yard())) == (0, 0)


def test_foes_who_go_first_have_a_stronger_first_round_instead():
    script = announce(yard(rules=f'{RULE}\nfirst = "foes"'))
    assert script.decision.side == "heroes"
    assert attack_terms(script.choose("wait")) == (BONUS + 2, BONUS + 2)
    announce(script.miss()).choose("wait")
    assert (script.state.round, attack_terms(script)) == (2, (BONUS, BONUS))


def test_felling_the_announced_foe_stops_it_and_leaves_the_foes_a_weak_turn():
    script = announce(yard(foe="fortitude = 1", against=foes(3)))
    script.choose("stay")
    assert [o.target for o in script.decision.options if o.verb == "attack"] == [1, 2]
    script.choose("attack", target=1).throw(5, 4)
    assert script.events(Foiled) == [Foiled(1, 0, "down", True)]
    assert status(script) == ("stopped", None, "Foe 1 is out of the fight")
    assert script.decision.view.next_turn.spoiled
    assert attack_terms(script) == (-PENALTY, -PENALTY)


def test_stepping_out_of_reach_spoils_the_blow():
    script = announce(yard()).choose("go", "hall").choose("allow")
    assert script.events(Foiled) == [Foiled(1, 0, "out_of_reach", False)]
    assert attack_terms(script) == (-PENALTY, -PENALTY)


def test_a_hero_with_no_foe_in_reach_can_step_away_from_a_blow_aimed_at_them():
    line = """zones = [
        { name = "Gate", links = ["yard"] }, { name = "Yard", links = ["hall"] }, { name = "Hall" },
    ]"""
    script = Script(fight("", "", f"{RULE}\n{line}", heroes=TWO_HEROES, foes=foes(1, "hall")))
    assert script.events(Announced) == [Announced(2, Option("go", "yard"), Option("attack", "", 0))]
    assert script.decision.options == (Option("go", "hall"), Option("go", "gate"), Option("wait"))
    assert script.decision.default == Option("go", "hall")
    script.choose("go", "gate")
    assert script.events(Foiled) == [Foiled(2, 0, "out_of_reach", False)]


@pytest.mark.parametrize(("heard", "verb"), [(True, "attack"), (False, "wait")])
def test_a_blind_foe_who_listens_attacks_if_it_hears_and_does_nothing_else(heard, verb):
    rules = 'rules = { telegraph = true, teamwork = ["guard", "ready"] }'
    script = yard(foe="skills = { melee = 10, awareness = 10 }", rules=rules, heroes=TWO_HEROES)
    start = script.game.position
    blinded = start.state.with_body(2, replace(start.state.bodies[2], blind=True))
    listening = Announcement(2, None, Option("listen"), "free")
    state = replace(blinded, announcing=None, announced=listening, actor=2, heard=heard)
    offered = offer_action(start.activity, state).options
    assert [option.verb for option in offered] == [verb]
    assert "and attack if one is heard" in plan_text(start.activity, None, listening.action)


def test_a_wound_spoils_the_blow_and_a_miss_leaves_it():
    script = announce(yard()).choose("attack").throw(3, 2)
    assert script.events(Foiled) == [Foiled(1, 0, "wounded", False)]
    assert attack_terms(script) == (-PENALTY, -PENALTY)
    assert attack_terms(announce(yard()).choose("attack").miss()) == (BONUS, BONUS)


def test_a_pin_spoils_the_blow():
    boxer = "skills = { hand_to_hand = 10 }\nweapons = []"
    script = announce(yard(boxer)).choose("attack").throw(5, 4).choose("pin")
    assert script.events(Foiled) == [Foiled(1, 0, "held", False)]


def test_a_guard_draws_the_blow():
    rules = 'rules = { telegraph = true, teamwork = ["guard"] }'
    script = announce(yard(rules=rules, heroes=TWO_HEROES)).choose("wait").miss()
    announce(script).choose("guard", target=0)
    assert script.events(Drawn) == [Drawn(2, 0, 1)]
    assert status(script) == ("drawn", 1, "Hero 2 guards Hero 1")
    assert (script.state.pending.rival, attack_terms(script)) == (1, (BONUS, BONUS))


@pytest.mark.parametrize(("heads", "foiled"), [(2, []), (0, [Foiled(2, 1, "out_of_reach", False)])])
def test_a_contested_move_spoils_the_turn_only_if_it_fails(heads, foiled):
    apart = '[{ fighter = "hero", zone = "yard" }, { fighter = "foe", zone = "hall" }]'
    script = yard(heroes=apart).choose("go", "hall")
    assert script.events(Announced) == [Announced(2, Option("go", "hall"), Option("attack", "", 1))]
    assert status(script.choose("wait")).kind == "stands"
    assert status(script.choose("block")).kind == "stands"
    script.throw(heads, 1)
    assert script.events(Foiled) == foiled
    assert script.spot(2).zone == ("yard" if foiled else "hall")


def test_in_the_first_round_the_foes_go_only_for_heroes_who_have_had_a_turn():
    script = yard(
        heroes='[{ fighter = "hero", zone = "yard" }, { fighter = "foe", zone = "yard" }]'
    )
    announce(script, target=1)
    assert script.decision.actor == 1
    script.choose("wait").miss().choose("stay")
    assert script.events(Announced)[-1].action == Option("attack", target=1)
    script.choose("wait").miss()
    announce(script, target=0)
    assert (script.state.round, script.decision.kind) == (2, "who")


@pytest.mark.parametrize(("rotation", "attackers"), [("any", [1, 1, 1]), ("rotate", [1, 2, 3])])
def test_rotation_holds_for_announced_turns(rotation, attackers):
    rules = f'rules = {{ telegraph = true, foe_turns = "{rotation}" }}'
    script = yard(rules=rules, against=foes(3))
    for _ in range(3):
        announce(script).choose("wait").miss()
    assert [attack.who for attack in script.events(Attacked)] == attackers


def test_holding_back_comes_after_the_other_options_and_only_for_heroes_under_the_rule():
    assert announce(yard()).choose("stay").verbs == ["attack", "wait"]
    assert yard(against=foes(1, "hall")).verbs == ["go", "wait"]
    assert yard(heroes=TWO_HEROES).choose("stay").state.announced.action.verb == "attack"
    assert yard(rules="", against=foes(1, "hall")).state.pending.purpose == "attack"


def test_the_odds_of_an_announcement_are_those_of_carrying_it_out():
    script = yard()
    foreseen = script.decision.odds(Option("stay"))
    announce(script).choose("wait")
    assert foreseen.grades["success"] > 0
    assert foreseen.grades == script.decision.odds(script.decision.default).grades


def test_the_announced_turn_and_the_order_after_it():
    script = announce(yard(heroes=TWO_HEROES))
    field = script.game.position.activity
    phase, state = announced_turn(field, script.state)
    assert (phase, state.actor) == ("upkeep", 2)
    assert turn_order(field, script.state) == [("heroes", (1,)), ("foes", (2,))]
    assert announced_turn(field, script.state.with_spot(0, zone="hall")) is None


def test_the_solver_tells_the_first_round_from_later_ones():
    script = yard()
    assert script.game.position.activity.timeless(replace(script.state, round=9)).round == 2


@pytest.mark.parametrize("block", range(2))
def test_with_any_effects_each_turn_is_as_announced_or_shown_as_foiled(block):
    fates = Counter()
    for seed in range(BLOCK * block, BLOCK * (block + 1)):
        plain = scenario(seed)
        fates += turn_fates(
            playout(replace(plain, rules=replace(plain.rules, telegraph=True)), seed)
        )
    assert fates["Broken"] == 0
    assert fates["As announced"] and fates["Stopped"] and fates["Spoiled"]


@pytest.mark.parametrize(("rules", "falls"), [("", True), (RULE, False)])
def test_the_rule_keeps_frail_heroes_up_until_their_first_turn(rules, falls):
    text = fight(
        "fortitude = 1", "", f'{rules}\nfirst = "foes"', heroes='[{ fighter = "hero", count = 3 }]'
    )
    games = [playout(Script(text).game.scenario, seed) for seed in range(8)]
    assert any(map(fell_before_a_turn, games)) == falls
