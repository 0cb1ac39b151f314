"""Small scenarios for the tests of the solver, the search and the policies."""

from functools import cache

from s3tui import Option
from s3tui.analysis.review import reviews
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.packing import RIDDLES, library_of, pack_from

PACK = """
[weapons.sword]
name = "Sword"
skill = "melee"
offense = 1
defense = 1
damage = 1

[weapons.pistol]
name = "Pistol"
skill = "sharpshooting"
range = "medium"
damage = 1

[tricks.vault]
name = "Vault"
skill = "acrobatics"

[mounts.horse]
name = "Horse"
skill = "animal_handling"

[fighters.cadet]
name = "Cadet"
fortitude = 4
skills = { melee = 3 }
weapons = ["sword"]
armor = { name = "Coat", protection = 1 }

[fighters.runner]
name = "Runner"
fortitude = 4
breath = 1
skills = { athletics = 4, acrobatics = 3, melee = 2 }
weapons = ["sword"]
tricks = ["vault"]

[fighters.ace]
name = "Ace"
fortitude = 9
breath = 2
weapons = ["sword", "pistol"]
tricks = ["vault"]
talents = [{ name = "Shadow", hides = true }]
[fighters.ace.skills]
melee = 6
sharpshooting = 6
hand_to_hand = 5
acrobatics = 6
athletics = 5
stealth = 5
animal_handling = 5

[fighters.wrestler]
name = "Wrestler"
fortitude = 9
skills = { hand_to_hand = 6, athletics = 5, animal_handling = 4 }

[fighters.clerk]
name = "Clerk"
fortitude = 2

[scenarios.duel]
name = "Duel"
kind = "combat"
heroes = ["cadet"]
foes = ["cadet"]
rules = { grapples = false, injuries = false }

[scenarios.announced]
name = "Announced duel"
kind = "combat"
heroes = ["cadet"]
foes = ["cadet"]
first = "foes"
rules = { telegraph = true, grapples = false, injuries = false }

[scenarios.dash]
name = "Dash"
kind = "chase"
heroes = ["runner"]
foes = ["runner"]
route = [{ name = "Lane", skills = ["athletics"] }, { name = "Roof", skills = ["acrobatics"] }]

[scenarios.cornered]
name = "Cornered"
kind = "chase"
heroes = ["cadet"]
foes = ["cadet"]
route = [{ name = "Lane", skills = ["athletics"] }]
fight = "duel"

[scenarios.brawl]
name = "Brawl"
kind = "combat"
heroes = ["ace", "wrestler"]
foes = [{ fighter = "cadet", count = 2 }, { fighter = "wrestler", mercy = true }]
zones = [
    { id = "hall", name = "Hall", links = ["loft", "pier"] },
    { id = "loft", name = "Loft", height = 1, cover = 2 },
    { id = "pier", name = "Pier", edge = "the side" },
]

[scenarios.road]
name = "Road"
kind = "mounted"
heroes = [{ fighter = "ace", mount = "horse" }]
foes = [{ fighter = "wrestler", mount = "horse", place = 2 }]
"""


@cache
def scenario(name):
    return pack_from(PACK).playable(name)


def staged(text):
    """The scenario `it`, from the keys that follow its heading."""
    heading = '\n[scenarios.it]\nname = "It"\nkind = "combat"\n'
    return pack_from(PACK + heading + text).playable("it")


def start(scenario):
    return Graph(open_activity(scenario)).start()


def decisions(scenario, policy, seed):
    """Each decision of a game that one policy plays for both sides, with what it chose."""
    game = Game(scenario, seed)
    while game.outcome is None:
        if decision := game.decision:
            option = policy.choose(decision)
            yield decision, option
            game.choose(option)
        else:
            game.throw()


def botched_climb():
    """A finished game whose climb needed one coin, and was made with six."""
    game = Game(library_of(RIDDLES).find("riddles/wall"), 3)
    game.choose(Option("go", "roof"))
    game.choose(Option("coins", count=6))
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    return game


def reviewed(game):
    """The finished review of a game of one fight or chase."""
    (review,) = reviews(game)
    list(review.work())
    assert review.done
    return review
