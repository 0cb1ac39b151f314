"""What a decision shows a policy: the view, labels and odds."""

import pytest

import s3tui
from s3tui.packs.library import Library
from tests.packing import PROVING_GROUND, written

YARD = """
format = 1
id = "yard"

[talents.lunge]
name = "Lunge"
effects = [{ when = "attack", breath = 1, do = [{ bonus = 2 }] }]

[traits.coiled]
name = "Coiled"
threat = true
effects = [{ when = "always", do = [{ armor = 2 }] }]

[fighters.fencer]
name = "Fencer"
fortitude = 9
breath = 2
skills = { melee = 10, athletics = 6 }
weapons = [{ id = "jian", name = "Jian", skill = "melee", offense = 1, damage = 3 }]
talents = ["lunge"]

[scenarios.yard]
name = "Yard"
kind = "combat"
heroes = [{ fighter = "fencer", zone = "court" }]
foes = [{ fighter = "fencer", zone = "court", traits = ["coiled"], wounded = 2 }]
objective = { kind = "hold_out", rounds = 5 }
events = [{ round = 3, text = "Rain.", zone = "roof", cover = 0 }]
zones = [
    { id = "court", name = "Court", links = ["roof"] },
    { id = "roof", name = "Roof", height = 1, cover = 2 },
]
"""


def at(kind, scenario, side="heroes"):
    game = s3tui.Game(scenario, seed=1)
    while not (decision := game.decision) or (decision.kind, decision.side) != (kind, side):
        game.choose(decision.default) if decision else game.throw()
    return decision


@pytest.fixture
def yard(tmp_path):
    return s3tui.load("yard", written(tmp_path / "yard.toml", YARD))


def test_the_view_of_a_fight(yard):
    decision = at("talent", yard)
    view = decision.view
    me, (foe,) = view.me, view.enemies
    assert (me.weapons["jian"].damage, me.weapons["jian"].pool, view.allies) == (3, 10, ())
    assert (me.talents["lunge"].when, me.talents["lunge"].breath) == ("attack", 1)
    assert (foe.fortitude, foe.max_fortitude, foe.armor, foe.gap) == (7, 9, 2, "close")
    assert foe.traits["coiled"].threat
    assert (view.zones["court"].ways, view.zones["roof"].cover) == ({"roof": 1}, 2)
    assert (view.objective.kind, view.objective.rounds, view.events[0].round) == ("hold_out", 5, 3)
    assert [said.weapon for said in view.declared] == ["jian", ""]
    assert decision.label(decision.options[1]) == "Lunge (1 Breath)"
    with pytest.raises(s3tui.IllegalChoice):
        decision.label(s3tui.Option("dance"))


def test_nothing_in_a_view_can_be_changed(yard):
    view = at("talent", yard).view
    for table in (view.me.skills, view.me.weapons, view.zones, view.zones["court"].ways):
        with pytest.raises(TypeError):
            table["x"] = 1
    with pytest.raises(AttributeError):
        view.me.fortitude = 99


def test_every_kind_of_scenario_has_a_view_and_odds():
    library = Library()
    for scenario in {
        (s.system, s.kind): s for s in library.scenarios + library.adventures
    }.values():
        game = s3tui.Game(scenario, seed=1)
        while not (decision := game.decision):
            game.throw()
        assert decision.view.me.side == decision.side
        assert (decision.view.lead is not None) == (
            (scenario.system, scenario.kind) == ("s3", "chase")
        )
        if odds := decision.odds(decision.default):
            assert sum(odds.grades.values()) == pytest.approx(1)


def test_odds_are_the_commands_and_follow_the_named_opponent():
    duel = s3tui.load(
        "mirror",
        PROVING_GROUND,
        {"heroes.0.skills.melee": 10, "weapons.sword.offense": 1, "weapons.sword.defense": 1},
    )
    decision = at("coins", duel)
    two = decision.options[1]
    odds = decision.odds(two)  # 10/2+1 against 8+1
    assert list(odds.grades.values()) == [0.1767578125, 0.3916015625, 0.1904296875, 0.2412109375]
    assert odds.exact and odds.reply[-1] == "8 coins"
    assert decision.odds(two, against="gambler").reply[-1] == "1 coin of 8"
    unsure = decision.odds(two, against="random")
    low, high = unsure.shown["Hit"]
    assert not unsure.exact and low == unsure.grades["success"] < 0.3916015625 <= high


def test_a_defenders_odds_are_the_attackers_reversed():
    duel = s3tui.load("mirror", PROVING_GROUND)
    attack, defence = at("coins", duel), at("coins", duel, "foes")
    ours, theirs = (list(each.odds(each.default).grades.values()) for each in (attack, defence))
    assert ours == theirs[::-1] != theirs


def test_an_option_that_ends_the_turn_has_no_odds():
    decision = at("press", s3tui.load("mirror", PROVING_GROUND, {"fighters.guard.fortitude": 30}))
    assert decision.view.opening.target == 1
    assert decision.odds(decision.default) is None
