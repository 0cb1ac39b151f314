"""The wagers and options that a player is offered, and the ones that they start on."""

import pytest
from msgspec.structs import replace

from s3tui import Option
from s3tui.packs.library import Library
from s3tui.play.advice import shown_options, starting_option
from s3tui.play.game import Game
from s3tui.play.orders import standing_answer
from s3tui.play.preview import preview
from s3tui.play.wagers import wagers_at
from s3tui.systems.s3.combat.rulings import MoveFighter
from tests.scripting import Script, fight

HOOK = """
[talents.hook]
name = "Hook"
[[talents.hook.effects]]
when = "attack"
optional = true
if = { min_coins = 2, max_coins = 3 }
do = [{ bonus = 1 }]
"""
RIDERS = {
    "heroes": '[{ fighter = "hero", mount = "cycle" }]',
    "foes": '[{ fighter = "foe", mount = "cycle" }]',
}


def offered(script):
    return [(w.name, w.option.count, w.in_hand) for w in wagers_at(script.game.position)]


def in_hand(script):
    (wager,) = (wager for wager in wagers_at(script.game.position) if wager.in_hand)
    assert starting_option(script.game.position) == wager.option
    return wager.name


def test_the_stronger_fighter_starts_steady_and_the_weaker_takes_a_risk():
    assert in_hand(Script(fight(foe="fortitude = 2\nskills = { melee = 3 }"))) == "Steady"
    outclassed = fight("skills = { melee = 7 }", "skills = { melee = 16 }", 'first = "foes"')
    defence = Script(outclassed.replace("fortitude = 10", "fortitude = 3"))
    assert in_hand(defence.choose("coins", count=16)) != "Steady"


@pytest.mark.parametrize("kind", ["combat", "mounted", "chase"])
@pytest.mark.parametrize("pool", [2, 5, 12])
def test_at_most_three_wagers_are_offered_and_their_odds_differ(kind, pool):
    skills = f"skills = {{ melee = {pool}, athletics = {pool}, piloting = {pool} }}"
    route = 'route = [{ name = "Lane", skills = ["athletics"] }]' if kind == "chase" else ""
    roles = RIDERS if kind == "mounted" else {}
    script = Script(fight(skills, skills, route, kind=kind, **roles))
    while script.decision.kind != "coins":
        assert offered(script) == []
        script.game.choose(script.decision.default)
    position, wagers = script.game.position, offered(script)
    assert 1 <= len(wagers) <= 3 and sum(held for *_, held in wagers) == 1
    assert len({name for name, *_ in wagers}) == len(wagers)
    odds = {preview(position.after(Option("coins", count=n)), "heroes") for _, n, _ in wagers}
    assert len({each.grades for each in odds}) == len(wagers)
    assert script.decision.default == Option("coins", count=pool)


def test_an_even_match_has_a_choice_of_wagers_and_a_sure_thing_has_one():
    assert len(offered(Script(fight()))) > 1
    club = 'weapons = [{ name = "Club", skill = "melee", offense = 9, damage = 9 }]'
    sure = fight(club, "fortitude = 1\nskills = { melee = 2 }")
    assert offered(Script(sure)) == [("Steady", 10, True)]


def test_a_talent_that_needs_certain_coins_restricts_the_wagers():
    script = Script(fight('talents = ["hook"]', extra=HOOK)).choose("talent")
    assert [(name, count in (2, 3)) for name, count, _ in offered(script)] == [("Bold", True)]


def with_broken_arms(script):
    position = script.game.position
    state = position.state.with_body(0, replace(script.body(0), arms=2))
    return position.graph.at(position.phase, state)


@pytest.mark.parametrize(
    ("rules", "instead"), [('teamwork = ["guard"]', "guard"), ("telegraph = true", "wait")]
)
def test_enter_does_not_start_on_a_hopeless_attack(rules, instead):
    foe = 'weapons = [{ name = "Shield", skill = "melee", defense = 3 }]'
    script = Script(fight("", foe, f"rules = {{ {rules} }}", heroes='["hero", "hero"]'))
    while (script.decision.side, script.decision.kind) != ("heroes", "action"):
        script.game.choose(script.decision.default)
    assert starting_option(script.game.position).verb == "attack"
    maimed = with_broken_arms(script)
    assert maimed.ask.options[maimed.ask.default].verb == "attack"
    assert starting_option(maimed).verb == instead


@pytest.mark.parametrize(
    ("other", "shown"),
    [
        ('"stick"', ["sword"]),
        ('"chain"', ["sword", "chain"]),
        ('{ name = "Axe", skill = "melee", damage = 3 }', ["sword", "axe"]),
        ('{ name = "Torch", skill = "melee", element = "fire" }', ["sword", "torch"]),
        ('{ name = "Pin", skill = "melee", injuries = ["blind"] }', ["sword", "pin"]),
        ('{ name = "Twin", skill = "melee", offense = 1, damage = 2 }', ["sword"]),
    ],
)
def test_a_weapon_is_left_out_only_if_another_is_as_good_in_every_respect(other, shown):
    script = Script(fight(f'weapons = ["sword", {other}]'))
    assert len(script.decision.options) == 2
    assert [option.what for option in shown_options(script.game.position)] == shown


def test_an_outdone_parry_is_left_out():
    script = Script(fight('weapons = ["stick", "sword"]', scenario='first = "foes"'))
    position = script.choose("coins").game.position
    assert Option("parry", "stick") in position.ask.options
    assert shown_options(position) == (Option("parry", "sword"),)


def test_a_hopeless_climb_is_not_announced_by_enter_and_its_coins_are_not_asked_for():
    game, climb = Game(Library().find("teahouse"), 1), Option("go", "balcony")
    game.rule(MoveFighter(0, "balcony"))
    assert game.position.state.spots[starting_option(game.position).target].zone == "door"
    game.choose(game.decision.default)
    assert game.position.state.announced.move == climb
    game.choose(Option("wait"))
    assert game.decision.kind == "coins" and not game.decision.view.next_turn.spoiled
    assert standing_answer(game.position, lambda _: "always") == [game.decision.default]
