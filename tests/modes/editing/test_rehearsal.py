"""Counting what happens in a fight's trial games."""

from s3tui.modes.editing.edits import edited
from s3tui.modes.editing.rehearsal import Milestone, Rehearsal, milestones
from s3tui.modes.trial import try_out
from tests.modes.editing.bench import loaded, market
from tests.systems.s3.combat.staging import RAGE, YARD, next_round, owning, staged

EVENTS = """events = [
    { round = 9, text = "Later." },
    { round = 2, text = "", do = [{ lay = { name = "Silt" }, at = "pit" }] },
    { round = 2, every = 1, text = "", do = [{ table = [{ text = "Later." }, { text = "" }] }] },
    { when = "falls", who = "foe", text = "" },
]
"""


def test_rounds_events_and_gained_traits_are_read_from_a_games_history():
    foe = owning('{ when = "round", if = { every = 2 }, do = [{ gain = "rage" }] }', key="traits")
    script = staged("", foe, YARD + EVENTS, extra=RAGE)
    assert [*milestones(script.game)] == [("round", 1)]
    next_round(script).game.throw()
    assert {which for _, which in milestones(script.game)} == {1, 2, "rage", "silt"}
    assert [which for kind, which in milestones(script.game) if kind == "event"] == [1, 2]


def test_a_rehearsal_counts_what_happens_and_keeps_a_game_to_go_on_from():
    document = edited(market(), ("events", 2), {"round": 90, "text": "Too late."})
    rehearsal = Rehearsal(loaded(document), "steady")
    for _ in range(30):
        rehearsal.count(rehearsal.play())
    assert rehearsal.trial == try_out(rehearsal.fight, 0, 30, policy="steady")
    flood, angry = Milestone("event", 0), Milestone("trait", "angry")
    assert rehearsal.reached[flood] == rehearsal.reached[Milestone("round", 2)] > 0
    assert rehearsal.share(Milestone("event", 2)) == 0 < rehearsal.share(angry) < 1
    game, steps = rehearsal.examples[flood]
    assert [entry.after.state.round for entry in game.history[steps - 2 : steps]] == [1, 2]
