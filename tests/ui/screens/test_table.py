"""The Table screen, and the file that it keeps."""

from pathlib import Path
from random import Random

import pytest
from textual.events import Key

from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.storage.remembered import recall
from s3tui.storage.table_state import characters, last_roll
from s3tui.systems import load_system, system_ids
from s3tui.ui.screens.table import TableScreen
from tests.modes.seating import LIBRARY, seat
from tests.ui.driving import SIZES, click_on, drive, press, pressing, quiet_app, shown, until

SAMPLE = (Path(__file__).parents[2] / "data" / "table-1.json").read_text(encoding="utf-8")


def table_app(stored=None, library=None):
    if stored:
        home().mkdir(exist_ok=True)
        (home() / "table.json").write_text(stored, encoding="utf-8")
    return quiet_app(lambda app: app.push_screen(TableScreen(Random(1))), library)


def after(app, *keys):
    async def script(pilot):
        await press(pilot, *keys)
        return shown(app)

    return drive(app, script)


@pytest.mark.parametrize("size", SIZES)
def test_table_snapshot(snap_compare, size):
    app = table_app(SAMPLE.replace('"system": "shock"', '"system": "s3"'))
    assert snap_compare(app, terminal_size=size, run_before=pressing("enter", "enter", "up"))


def test_a_fight_snapshot(snap_compare):
    seat("Quill", "Anvil", *["Bandit"] * 5, "[/b]燕青" + "x" * 90)
    keys = pressing(*"q v b2", "enter")
    assert snap_compare(table_app(library=LIBRARY), terminal_size=(80, 24), run_before=keys)


def test_a_known_name_brings_its_sheet_and_any_other_is_plainly_blank():
    async def script(pilot):
        await press(pilot, "f4")
        for key in [*"quill", "enter", *"2 ban", "enter", *"[/b]", "enter"]:  # all at once
            pilot.app.post_message(Key(key, key if len(key) == 1 else None))
        await until(pilot, "Added [/b]")
        await press(pilot, "escape", "up")
        return shown(pilot.app)

    text = drive(table_app(library=LIBRARY), script)
    assert "Sword (Melee 10+1, damage +2)" in text
    assert "blank" in next(row for row in text.splitlines() if "#4 [/b]" in row)
    seated = [(one.name, one.tallies.get("fortitude")) for one in characters("s3")]
    assert seated == [("Quill", 12), ("Bandit 1", 9), ("Bandit 2", 9), ("[/b]", None)]


def test_an_attack_is_set_up_by_mouse_thrown_and_taken_back():
    seat("Quill", "Bandit")

    async def script(pilot):
        for text in (
            "#1 Quill",
            "Roll from the sheet",
            "Melee 10  ",
            "Bandit  ",
            "Parry",
            "2 coins",
        ):
            await click_on(pilot, text)
        assert "quill melee/2 vs bandit club" in shown(pilot.app)
        await press(pilot, "enter")
        assert "Total 1: critical failure" in shown(pilot.app)
        assert characters("s3")[0].tallies["adrenaline"] == 1
        await press(pilot, "f8")

    before = characters("s3")
    drive(table_app(library=LIBRARY), script)
    assert characters("s3") == before


def test_every_system_can_be_rolled():
    async def script(pilot):
        for name in system_ids():
            assert "Enter rolls" in shown(pilot.app)
            await press(pilot, "enter")
            text = shown(pilot.app)
            assert load_system(name).name in text
            assert "mean" in text
            assert "Enter rolls" not in text
            await press(pilot, "pagedown")

    drive(table_app(), script)


def test_it_opens_ready_for_typing_and_says_how():
    text = after(table_app(), "1", "4")
    assert "Total: mean 7.00" in text
    assert "10/2+1 is a pool of 10 as 2 coins, plus 1." in text
    assert all(key in text for key in ("Enter roll", "↑↓ edit", "PgUp/PgDn system"))
    assert "Esc back" in text


@pytest.mark.parametrize(
    ("keys", "field"), [(["tab"], 1), (["tab"] * 2, None), (["tab"] * 3, 0), (["up"], None)]
)
def test_the_focus_goes_round_the_fields_and_the_characters(keys, field):
    async def script(pilot):
        await press(pilot, *keys)
        screen = pilot.app.screen
        assert screen.focused is (screen.seats if field is None else screen.setup.fields[field])

    drive(table_app(), script)


def test_typing_replaces_the_roll_after_a_change_of_system_from_any_part():
    after(table_app(), "up", "pagedown", "4", "down", "pageup", "1", "2")
    first, second = system_ids()[:2]
    assert [recall(last_roll(system), list)[0] for system in (first, second)] == ["12", "4"]


def test_tracks_and_the_roll_are_kept_between_runs():
    after(table_app(SAMPLE), "9", "up", "right", "right", "enter", "1", "0", "enter")
    assert "Odile: blank, Incapacitated" in after(table_app(), "up", "right", "right", "plus")
    assert recall(last_roll("shock"), list) == ["9", "6"]
    assert characters("shock")[0].tallies["shock"] == 11
    assert characters("uninstalled")[0].tallies == {"luck": 2}


def test_characters_are_added_and_removed_only_when_sure():
    keys = ["up", "a", "enter", "B", "enter", "escape", "x", "enter", "x", "down", "enter"]
    after(table_app(SAMPLE), *keys)
    assert [seat.name for seat in characters("shock")] == ["B"]


def test_a_bad_roll_says_why_and_cannot_be_made():
    text = after(table_app(), "7", "x", "enter")
    assert "`7x` is not a throw" in text
    assert "Enter rolls" in text


def test_a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone():
    after(table_app("{"))
    assert (home() / "table.json.damaged-1").read_text(encoding="utf-8") == "{"
    after(table_app('{"format": 2}'), "up", "a", "B", "enter")
    assert (home() / "table.json").read_text(encoding="utf-8") == '{"format": 2}'


def test_every_water_margin_task_is_on_offer():
    async def script(pilot):
        pilot.app.library = Library()
        await press(pilot, "pageup", "f2")
        assert (
            pilot.app.screen.choices.option_count
            == len(pilot.app.library.entries("tasks", "water-margin"))
            >= 74
        )
        await press(pilot, "down", "enter", "+", "2")
        return shown(pilot.app)

    screen = drive(table_app(), script)
    assert "Back flip, ease 5. Add Acrobatics, Grace and Coordination" in screen
    assert "5+2" in screen and "succeeds 58%" in screen
    assert "F2 tasks" in screen
