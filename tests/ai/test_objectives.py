"""The built-in policies go after an objective where the foes are too many to beat."""

from msgspec.structs import replace

from s3tui import estimate
from s3tui.engine.stages import Option
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.combat.events import Attacked
from tests.packing import OBJECTIVES, library_of, scenario_from
from tests.scripting import fight

ESCORT = library_of(OBJECTIVES).find("escort")
PORTERS, COFFIN = ESCORT.heroes


def played(scenario, heroes, foes, seed):
    game = Game(scenario, seed)
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy(foes)()})
    return game


def test_veteran_brings_the_ward_through():
    endings = [played(ESCORT, "veteran", "steady", seed).outcome.ending for seed in range(5)]
    assert endings.count("delivered") >= 4


def test_veteran_goes_back_for_a_ward_that_lies_behind():
    game = Game(replace(ESCORT, heroes=(PORTERS, replace(COFFIN, zone="shed"))), 0)
    veteran = load_policy("veteran")()
    while (game.decision.side, game.decision.kind) != ("heroes", "move"):
        game.choose(veteran.choose(game.decision))
    assert veteran.choose(game.decision) == Option("go", "shed")


def test_a_sturdy_ward_is_not_taken_for_a_hero():
    weakling = replace(PORTERS.fighter, fortitude=1, skills={"melee": 1})
    game = Game(replace(ESCORT, heroes=(replace(PORTERS, fighter=weakling, count=1), COFFIN)), 0)
    assert estimate(game.position) < 0.5


def test_foes_waste_no_blows_on_a_thing_that_they_cannot_wreck():
    vault = replace(COFFIN, fighter=replace(COFFIN.fighter, fortitude=60))
    game = played(replace(ESCORT, heroes=(PORTERS, vault)), "steady", "veteran", 1)
    events = [event for entry in game.history for event in entry.events]
    targets = {event.target for event in events if isinstance(event, Attacked) and event.who > 3}
    assert targets and 3 not in targets


def test_veteran_leaves_an_escape_that_puts_the_goal_first():
    ground = """
    zones = [
        { name = "Road", links = ["rows"] },
        { name = "Rows", links = ["gate"] },
        { name = "Gate", exit = "heroes" },
    ]
    objective = { kind = "escape", rounds = 9 }
    rules = { goal_first = true }
    """
    heroes, foes = (
        '[{ fighter = "hero", count = 3 }]',
        '[{ fighter = "foe", count = 2, zone = "road" }]',
    )
    text = fight(
        "skills = { melee = 10 }",
        "skills = { melee = 4 }\nfortitude = 4",
        ground,
        heroes=heroes,
        foes=foes,
    )
    game, veteran = Game(scenario_from(text), 0), load_policy("veteran")()
    while (game.decision.side, game.decision.kind) != ("heroes", "move"):
        game.choose(veteran.choose(game.decision))
    assert veteran.choose(game.decision) == Option("go", "rows")
