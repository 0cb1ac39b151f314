import pytest

from s3tui.play.game import Game
from s3tui.play.position import Graph
from s3tui.systems.s3.combat.happenings import happenings
from tests.systems.s3.combat.staging import RAGE, YARD, next_round, owning, staged

EVENTS = """events = [
    { round = 9, text = "Later." },
    { round = 2, text = "", do = [{ lay = { name = "Silt" }, at = "pit" }] },
    { round = 2, every = 1, text = "", do = [{ table = [{ text = "Later." }, { text = "" }] }] },
    { when = "falls", who = "foe", text = "" },
]
"""


def test_events_and_gained_traits_are_read_from_a_games_history():
    foe = owning('{ when = "round", if = { every = 2 }, do = [{ gain = "rage" }] }', key="traits")
    script = staged("", foe, YARD + EVENTS, extra=RAGE)
    assert happenings(script.game) == ({}, {})
    next_round(script).game.throw()
    events, traits = happenings(script.game)
    assert ({*events}, {*traits}) == ({1, 2}, {"rage", "silt"})


def test_a_game_without_a_history_is_refused():
    game = staged().game
    with pytest.raises(ValueError, match="without a `graph`"):
        happenings(Game(game.scenario, 0, graph=Graph(game.position.activity)))
