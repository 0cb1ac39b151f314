"""What the app keeps when disks fill, copies race and people edit files."""

import pytest

from s3tui.storage.settings import load_settings
from s3tui.storage.slots import RECENT, autosaves
from s3tui.ui.key_spelling import read_key, read_keys
from s3tui.ui.keys import KEYS
from s3tui.ui.screens.saves import SavesScreen
from s3tui.ui.screens.settings import SettingsScreen
from tests.storage.playing import duel
from tests.ui.driving import drive, press, quiet_app, shown


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Enter", "enter"),
        ("H", "h"),
        ("esc", "escape"),
        ("?", "question_mark"),
        ("Control - P", "ctrl+p"),
        ("Left Arrow", "left"),
        ("-", "minus"),
        ("ctrl++", "ctrl+plus"),
        ("é", "é"),
        ("entr", None),
        *((key.default, key.default) for key in KEYS.values() if len(key.default) > 1),
    ],
)
def test_keys_as_people_write_them(typed, key):
    assert read_key(typed) == key


def test_only_the_wrong_keys_are_refused():
    chosen = {"hint": "T", "log": "entr", "save": "Tab", "hnit": "y", "cast": "t"}
    warnings = []
    assert read_keys(chosen, warnings.append) == {"hint": "t"}
    assert [w.split("`")[1] for w in warnings] == [f"keys.{name}" for name in list(chosen)[1:]]


def test_the_title_bar_warns_for_as_long_as_saving_fails(home):
    app, saved = quiet_app(), duel()

    async def script(pilot):
        home.mkdir(exist_ok=True)
        (home / "s3tui.db").mkdir()
        app.autosave(saved)
        app.clear_notifications()
        await app.push_screen(SavesScreen())
        await press(pilot)
        assert "Not saved: " in shown(app).splitlines()[0] and "cannot be reached" in shown(app)
        (home / "s3tui.db").rmdir()
        app.autosave(saved)
        await press(pilot)
        assert "Not saved" not in shown(app)

    drive(app, script)


def test_deleting_names_the_save_and_old_autosaves_can_be_cleared():
    duel(0).save_as("[/b] Before the end")
    for _ in range(RECENT + 2):
        duel(0).autosave()
    app = quiet_app(lambda app: app.push_screen(SavesScreen()))

    async def script(pilot):
        await press(pilot, "x")
        assert "Delete “[/b] Before the end”?" in shown(app)
        await press(pilot, "escape", "end", "enter")
        assert "Clear 2 old autosaves?" in shown(app) and "These go: Mirror match" in shown(app)
        await press(pilot, "down", "enter")
        assert len(autosaves()) == RECENT and "Before the end" in shown(app)

    drive(app, script)


def test_two_copies_change_different_settings():
    first, second = quiet_app(), quiet_app()
    for app, change in ((first, {"theme": "light"}), (second, {"ascii": True})):

        async def script(pilot, change=change):
            pilot.app.change_settings(**change)

        drive(app, script)
    assert (load_settings().theme, load_settings().ascii) == ("light", True)


def test_two_copies_bind_one_key_without_a_clash_and_a_reset_clears_all():
    copies = [quiet_app(lambda app: app.push_screen(SettingsScreen())) for _ in range(3)]
    for app, row, keys in zip(
        copies,
        ("hint", "log", "reset"),
        ({"hint": "y"}, {"hint": "l", "log": "y"}, {}),
        strict=True,
    ):

        async def script(pilot, row=row):
            screen = pilot.app.screen
            screen.choices.highlighted = screen.names.index(row)
            await press(pilot, "enter", "y")

        drive(app, script)
        assert load_settings().keys == keys


def test_a_game_that_is_taken_over_is_saved_at_once():
    ended = duel(10_000)
    drive(quiet_app(lambda app: app.take_over(ended, 1)), press)
    assert [slot.label.decisions for slot in autosaves()] == [0]
