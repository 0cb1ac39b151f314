"""Each test acts on characters as a copy of the game saw them before another changed the table."""

import pytest

from s3tui.engine.errors import BadInput
from s3tui.storage import table_state as table
from s3tui.systems import load_system

TALLY = load_system("s3").tallies[0]


def seated(*names):
    for name in names:
        table.add_character("s3", name)
    return table.characters("s3")


def seats():
    return [(seat.name, seat.tallies.get(TALLY.id)) for seat in table.characters("s3")]


def test_removing_one_who_has_gone_spares_the_newcomer():
    (guard,) = seated("Guard")
    table.remove_character(guard)
    table.add_character("s3", "Priest")
    table.remove_character(guard)
    with pytest.raises(BadInput, match="Guard was removed"):
        table.move_tally(guard, TALLY, -1)
    assert seats() == [("Priest", None)]


def test_damage_from_two_copies_adds_up_and_namesakes_stay_apart():
    first, second = seated("Guard", "Guard")
    table.set_tally(second, TALLY, 5)
    table.move_tally(second, TALLY, -1)
    table.rename_character(second, "Captain")
    table.move_tally(second, TALLY, -1)
    table.move_tally(first, TALLY, 10**4)
    assert seats() == [("Guard", table.MOST_TALLY), ("Captain", 3)]
