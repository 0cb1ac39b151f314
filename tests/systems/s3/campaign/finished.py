"""Finished runs of the small campaign in deeds.toml."""

from functools import cache

from msgspec.structs import replace

from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame
from tests.packing import library_of
from tests.systems.s3.campaign.travelling import ROAD

DEEDS = ROAD.with_name("deeds.toml")


@cache
def library():
    return library_of(ROAD, ROAD.with_name("hard-road.toml"), DEEDS)


def campaign(**changes):
    return replace(library().find("deeds/deeds"), **changes)


def ended(won, seed=1, **changes):
    """A run that takes every fight, against foes who are feeble or else far too strong."""
    plain = campaign(**changes)
    act = replace(plain.acts[0], foe_skill=-3 if won else 30, foe_fortitude=-2 if won else 30)
    game = Game(replace(plain, acts=(act,)), seed)
    while not game.outcome:
        if decision := game.decision:
            fights = [option for option in decision.options if option.what.endswith("brawl")]
            game.choose((*fights, decision.default)[0])
        else:
            game.throw()
    assert game.outcome.score == won
    return SavedGame(game, "steady")


def recorded(won, seed=1, **changes):
    saved = ended(won, seed, **changes)
    saved.finish()
    return saved
