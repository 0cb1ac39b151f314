import pytest

from s3tui.arena.balance import facts_of
from s3tui.arena.report import report
from s3tui.arena.statistics import Proportion
from s3tui.arena.views.chapters import chapters
from s3tui.packs.library import Library
from s3tui.play.game import Game
from tests.arena.matches import plan_of, played
from tests.packing import PROVING_GROUND, scenario_from
from tests.systems.s3.combat.staging import YARD, at, next_round, owning, staged

# One coin each, and nothing to add: heads is 4 and tails is 0.
DUEL = """
[weapons.rod]
name = "Rod"
skill = "melee"
range = "close"
damage = 1

[tricks.flip]
name = "Flip (backward)"
skill = "acrobatics"

[fighters.monk]
name = "Monk"
fortitude = 10
skills = { melee = 4 }
weapons = ["rod"]

[fighters.thief]
extends = "monk"
name = "Thief"
fortitude = 6

[scenarios.duel]
name = "Duel"
kind = "combat"
heroes = ["monk"]
foes = ["thief"]
rules = { grapples = false, injuries = false, adrenaline = "off" }
"""


def scripted(*throws):
    """Both stake everything on one coin. Each throw is the attacker's face and the defender's."""
    game, throws = Game(scenario_from(DUEL), 0), list(throws)
    while game.outcome is None:
        if decision := game.decision:
            game.choose(decision.options[0] if decision.kind == "coins" else decision.default)
        else:
            game.throw([(face,) for face in throws.pop(0)])
    assert not throws
    return game


def test_a_comeback_is_read_from_the_events():
    # The monk is countered, which costs a fifth of his Fortitude, parries, and lands a critical.
    facts = facts_of(scripted((0, 1), (1, 1), (1, 0)))
    assert facts["comebacks"] == {"Wounded first": (2, 2), "all": (2, 2)}
    assert facts["falls"] == {"Heroes: Monk": (0, 2), "Foes: Thief": (2, 2)}
    assert facts["weapons"] == {"Heroes: Rod": (2, 4), "Foes: Rod": (0, 2)}
    assert facts["risk"]["Foes defend: one coin"] == (2, 4)
    assert set(facts["deciders"]) == {"all", "Cause: blow", "Weapon: Rod", "Risk: one coin"}


def test_a_side_that_leads_throughout_makes_no_comeback():
    facts = facts_of(scripted((1, 0)))
    assert "comebacks" not in facts


def balance_of(scenario, *policies, games=60):
    run = played(plan_of(*policies, scenario=scenario, games=games, balance=True))
    return report(run).pairings[0]


@pytest.mark.parametrize("first", ["heroes", "foes"])
def test_the_first_move_decides_a_fight_in_which_nobody_can_miss(first):
    text = DUEL.replace("damage = 1", "damage = 50\noffense = 50") + f'first = "{first}"'
    row = balance_of(scenario_from(text), "steady", "steady", games=10)
    assert row.heroes.value == (first == "heroes")
    assert row.balance["first_move"]["all"].value == 1


def test_shares_of_the_last_knockout_add_up():
    row = balance_of("uneven", "random", "gambler")
    deciders = row.balance["deciders"]
    for group in ("Cause", "Weapon", "Risk"):
        shares = [share for label, share in deciders.items() if label.startswith(group)]
        assert len(shares) > 1
        assert sum(share.value for share in shares) == pytest.approx(1)
        assert {share.sample for share in shares} == {row.wins + row.losses}
    fallen = row.endings["beaten"] + row.endings.get("both_down", 0)
    assert row.balance["falls"]["Heroes: Fencer"].value == pytest.approx(fallen / 60)


def test_tricks_are_reported_by_name():
    text = DUEL.replace("melee = 4 }", 'melee = 4, acrobatics = 9 }\ntricks = ["flip"]\nbreath = 2')
    tricks = balance_of(scenario_from(text), "random", "random", games=20).balance["tricks"]
    assert {"Heroes attack: Flip (backward)", "Heroes attack: no stunt"} <= tricks.keys()


def test_an_adventure_reports_its_endings_and_scenes():
    adventure = Library([PROVING_GROUND]).find("example/night-ferry")
    row = balance_of(adventure, "random", "random", games=20)
    assert sum(row.endings.values()) == 20
    assert row.balance["scenes"].keys() == adventure.scenes.keys()
    for ending, games in row.endings.items():
        assert row.balance["scenes"][ending].value == games / 20


def test_talents_zones_and_breath_are_counted():
    knack = owning('{ when = "attack", breath = 1, do = [{ power = 9 }] }')
    script = staged(knack, "", YARD + 'bystanders = ["foe"]', foes=f"[{at('yard')}]")
    next_round(script).choose("talent").throw(5, 3).declare()
    facts = facts_of(script.game)
    assert facts["talents"] == {"Heroes: Knack": (2, 4)}
    assert {zone: hits for zone, (hits, _) in facts["zones"].items()} == {
        "Yard": 6,
        "Pit": 0,
        "Hall": 0,
        "all": 6,
    }
    assert facts["breath"] == {
        "Heroes: on stunts": (0, 6),
        "Heroes: on talents": (2, 6),
        "Heroes: left at the end": (4, 6),
    }
    assert facts["falls"]["Bystanders: Foe"] == (0, 2)


def test_what_stands_out_is_named_only_on_enough_games():
    run = played(plan_of("steady", "steady", games=2, balance=True))
    rates = {
        ("talents", "Heroes: Knack"): 0,
        ("talents", "Heroes: Lunge"): 1,
        ("breath", "Foes: on stunts"): 2,
        ("breath", "Heroes: left at the end"): 2,
    }
    remarks = []
    for games in (2, 200):
        for (topic, label), hits in rates.items():
            rate = run.tallies[0].balance.setdefault(topic, {})[label] = Proportion()
            for _ in range(games):
                rate.add(hits, 2)
        remarks += [t.notes for t in chapters(report(run)) if t.title == "What stands out"]
    assert remarks == [
        ("Nothing, in this many games.",),
        (
            "Heroes: Knack is hardly ever used: 0.0%.",
            "Heroes leave most of their Breath unspent: 100.0%.",
        ),
    ]
