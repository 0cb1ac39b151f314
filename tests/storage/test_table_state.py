from copy import deepcopy

from s3tui.storage.table_state import Party, Seat, Table, load_table, save_table


def copies(*names):
    before = Table(parties={"s3": Party(seats=[Seat(name) for name in names])})
    save_table(before)
    return before, deepcopy(before), deepcopy(before)


def seats():
    return [(seat.name, seat.tallies) for seat in load_table(print).parties["s3"].seats]


def test_two_copies_each_add_and_remove_characters():
    before, first, second = copies("Wren", "Ox")
    first.parties["s3"].seats += [Seat("Heron")]
    second.parties["s3"].seats[1:] = [Seat("Crane"), Seat("Crane")]
    assert save_table(first, before) is save_table(second, before) is None
    assert [name for name, _ in seats()] == ["Wren", "Heron", "Crane", "Crane"]


def test_one_copy_renames_a_character_whose_track_the_other_moves():
    before, first, second = copies("Wren", "Ox")
    first.parties["s3"].seats[0].name = "Lark"
    second.parties["s3"].seats[0].tallies["breath"] = 1
    save_table(first, before)
    save_table(second, before)
    assert seats() == [("Lark", {"breath": 1}), ("Ox", {})]
