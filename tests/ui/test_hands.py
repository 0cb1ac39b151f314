"""Slips of the mouse and the keyboard."""

import pytest
from textual import events

from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame
from s3tui.ui.screens.dialogs import Question, Tick
from s3tui.ui.screens.list_page import ListLine, ListPage
from s3tui.ui.screens.records import RecordsScreen
from tests.storage.playing import play
from tests.ui.driving import (
    click_on,
    drive,
    place_of,
    playing,
    press,
    quiet_app,
    settle,
    shown,
    stage,
)


def mouse(kind, x, y):
    return kind(None, x, y, 0, 0, 1, False, False, False)


def test_the_wheel_the_key_bar_the_border_and_a_double_click():
    async def script(pilot):
        screen = pilot.app.screen
        game, panel = screen.session.game, screen.panel
        await press(pilot, "8", "space")
        screen._forward_event(mouse(events.MouseScrollDown, *place_of(pilot.app, "◀ 8")))
        await settle(pilot)
        assert screen.draft.step.option.count == 9
        await click_on(pilot, "←→↑↓")
        assert screen.draft.step.option.count == 8
        cursor = screen.draft.cursor
        await click_on(pilot, "↑↓ change")
        assert screen.draft.cursor == cursor - 1
        await pilot.click(offset=(3, panel.region.bottom - 1))
        assert game.decisions == 0
        await click_on(pilot, "Throw ")
        unseen = screen.draft
        button = mouse(events.Click, panel.outer_size.width - 5, panel.outer_size.height - 1)
        button.chain = 2
        panel.on_click(button)
        await settle(pilot)
        assert game.decisions and screen.draft is unseen

    drive(playing("teahouse"), script)


def test_a_double_click_stops_at_the_screen_that_it_opens():
    async def script(pilot):
        app, place = pilot.app, place_of(pilot.app, "Rules")
        first, second = (mouse(events.MouseDown, *place) for _ in range(2))
        await app.on_event(first)
        await app.push_screen(Tick("Pick", ["A"], []))
        await app.on_event(second)
        assert first.is_forwarded and not second.is_forwarded

    drive(quiet_app(real_time=True), script)


def test_a_row_acts_on_its_second_click():
    chosen = []

    class Rows(ListPage):
        def lines(self):
            return [ListLine("Retire", ["For good."], lambda: chosen.append(1))]

    async def script(pilot):
        await click_on(pilot, "Retire")
        assert not chosen
        await click_on(pilot, "Retire")
        assert chosen == [1]

    drive(quiet_app(lambda app: app.push_screen(Rows())), script)


def test_a_question_keeps_its_text_has_help_and_takes_the_mouse():
    async def script(pilot):
        answers = []
        await pilot.app.push_screen(Question("Name", str, start="Heron"), answers.append)
        await press(pilot, "ctrl+v", "end", "H", "ш", "f1")
        assert "Type your answer" in shown(pilot.app)
        await press(pilot, "escape")
        await click_on(pilot, "Confirm")
        assert answers == ["HeronHш"]

    drive(quiet_app(), script)


def test_a_tick_list_stays_put_and_keeps_to_its_limit():
    async def script(pilot):
        dialog = Tick("Pick", [f"Hero {n}" for n in range(40)], [], most=2)
        await pilot.app.push_screen(dialog)
        await press(pilot, "end", "enter")
        for name in ("Hero 38", "Hero 37", "Hero 39"):
            await click_on(pilot, name)
        assert dialog.ticked == [38] and dialog.is_active
        assert "No more than 2" in str(list(pilot.app._notifications))

    drive(quiet_app(), script)


@pytest.mark.parametrize("key", ["I", "Ш"])
def test_letter_keys_work_under_caps_lock_and_a_russian_layout(key):
    async def script(pilot):
        await press(pilot, "λ", key)
        assert pilot.app.screen.title == "Inspect"
        assert "keyboard layout" in str(list(pilot.app._notifications))

    drive(playing("cornered"), script)


def test_enter_twice_in_the_palette_is_one_command():
    async def script(pilot):
        app, game = pilot.app, pilot.app.screen.session.game
        await pilot.press("ctrl+p", *"ascii")
        assert "ASCII only: turn on" in shown(app)
        app.real_time = True
        for key in [events.Key("enter", None) for _ in range(2)]:
            app.post_message(key)
            await pilot.pause()
        assert app.settings.ascii and len(app.screen_stack) == 2 and game.decisions == 0

    drive(playing("cornered"), script)


def test_a_watched_game_is_not_the_players_result():
    game = play(Game(stage().find("cornered"), 1))
    SavedGame(game, delegated={name for name, _ in game.position.activity.cast}).finish()
    assert load_records()[0].watched

    async def script(pilot):
        assert "Watched" in shown(pilot.app) and "Your games here: none" in shown(pilot.app)

    drive(quiet_app(lambda app: app.push_screen(RecordsScreen())), script)
