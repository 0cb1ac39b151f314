"""Whole games, played through the keys and the mouse."""

import asyncio
import threading

import pytest

from s3tui.analysis.coach import advise
from s3tui.play.advice import starting_option
from s3tui.play.forecast import Forecaster
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.saves import latest, reopen
from s3tui.storage.settings import load_settings
from s3tui.storage.slots import autosaves, slots
from s3tui.ui import base_session, pace
from s3tui.ui.screens.dialogs import Tick
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.screens.result import ResultScreen
from tests.analysis.duels import scenario
from tests.packing import PROVING_GROUND
from tests.ui.driving import (
    HastyPilot,
    OnlyGiven,
    click_on,
    drive,
    playing,
    press,
    quiet_app,
    settle,
    shown,
    stage,
    until,
)

VERDICTS = {1.0: "VICTORY", 0.5: "DRAW", 0.0: "DEFEAT"}


async def play_out(pilot):
    seen = []
    while not isinstance(pilot.app.screen, ResultScreen):
        seen.append(type(pilot.app.screen.view).__name__)
        assert not any(word in shown(pilot.app) for word in VERDICTS.values())
        await press(pilot, "enter")
    return seen


def plain_game(name, seed):
    game, steady = Game(stage().find(name), seed), load_policy("steady")()
    game.play({"heroes": steady, "foes": steady})
    return game


def entered_game(name, seed):
    """The game in which the heroes take every option that they start on."""
    game = Game(stage().find(name), seed)

    class Enter:
        def choose(self, decision):
            return starting_option(game.position)

    game.play({"heroes": Enter(), "foes": load_policy("steady")()})
    return game


@pytest.mark.usefixtures("no_review")
def test_enter_alone_plays_the_same_fight_as_the_starting_options_and_a_rematch_follows():
    async def script(pilot):
        await play_out(pilot)
        game, expected = pilot.app.screen.game, entered_game("teahouse", 1)
        assert [p.events for p in game.history] == [p.events for p in expected.history]
        assert VERDICTS[expected.outcome.score] in shown(pilot.app)
        assert autosaves() == []
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, PlayScreen)
        assert pilot.app.screen.session.game.decisions == 0
        assert len(pilot.app.screen_stack) == 2

    drive(playing("teahouse"), script)


@pytest.mark.usefixtures("no_review")
def test_a_catch_passes_from_the_chase_to_a_fight():
    seed = next(s for s in range(50) if entered_game("rooftops", s).outcome.ending == "fight")
    seen = drive(playing("rooftops", seed), play_out)
    assert (seen[0], seen[-1]) == ("ChaseView", "CombatView")


def test_the_odds_follow_the_draft_and_escape_takes_it_back():
    async def script(pilot):
        screen, before = pilot.app.screen, shown(pilot.app)
        await press(pilot, "1", "space")
        assert screen.odds.odds == Forecaster("heroes")(screen.draft.end)
        assert "1 coin of 9" in shown(pilot.app)
        assert dict(screen.odds.odds.grades)["Critical"].low > 0.45
        await press(pilot, "up", "right")
        assert "Wall run" in shown(pilot.app) and "1 coin" in shown(pilot.app)
        assert screen.session.game.decisions == 0
        await press(pilot, "escape")
        assert "Stunt: Wall run" in shown(pilot.app)
        await press(pilot, "escape")
        assert shown(pilot.app) == before

    drive(playing("cornered"), script)


def test_the_mouse_changes_a_row_throws_and_opens_the_arithmetic():
    async def script(pilot):
        screen = pilot.app.screen
        await press(pilot, "9", "space")
        await click_on(pilot, "◀ 9 coins")
        assert screen.draft.step.option.count == 8
        await click_on(pilot, "No stunt")
        await click_on(pilot, "Wall run (")
        assert not screen.draft.opened
        await click_on(pilot, "Throw ")
        assert screen.session.game.position.state.bodies[0].breath == 2
        assert "successes" not in shown(pilot.app)
        await click_on(pilot, " against ")
        assert "Iron Heron, Melee" in shown(pilot.app)
        await click_on(pilot, "F1 help")
        assert "Your plan" in shown(pilot.app)

    drive(playing("teahouse"), script)


def test_the_log_opens_by_keyboard_without_deciding_anything():
    async def script(pilot):
        await press(pilot, "enter")
        game = pilot.app.screen.session.game
        decisions = game.decisions
        await press(pilot, "l", "enter")
        assert "Iron Heron, Melee" in shown(pilot.app)
        await press(pilot, "enter", "escape")
        assert "Iron Heron, Melee" not in shown(pilot.app)
        assert "Common room" in shown(pilot.app)
        assert game.decisions == decisions

    drive(playing("teahouse"), script)


def test_continue_and_a_named_save_reopen_the_same_screen():
    async def leave(pilot):
        await press(pilot, "2", "enter", "enter", "enter", "s", "x", "enter")
        return pilot.app.export_screenshot()

    async def look(pilot):
        return pilot.app.export_screenshot()

    async def from_menu(pilot):
        await press(pilot, "enter")
        return await look(pilot)

    left = drive(playing("teahouse"), leave)
    assert drive(quiet_app(), from_menu) == left
    assert (
        drive(
            quiet_app(lambda app: app.resume(reopen(next(s for s in slots() if s.title == "x")))),
            look,
        )
        == left
    )
    assert latest().game.decisions > 4


def test_odd_names_are_shown_as_written():
    async def script(pilot):
        text = shown(pilot.app)
        for written in ("[/b] [@click=app.quit]x", "燕青's turn", "[red]梁山", "Try [b]fewer[/b]"):
            assert written in text
        await press(pilot, "i")
        assert "× [/b]" in shown(pilot.app)
        await press(pilot, "escape", "s", "enter")
        assert [(n.markup, "[/b]" in n.message) for n in pilot.app._notifications] == [
            (False, True)
        ]
        await press(pilot, "d")
        assert "[ ] 燕青" in shown(pilot.app)
        await press(pilot, "escape")
        await play_out(pilot)
        assert "[/b]" in shown(pilot.app)

    drive(playing("names"), script)


def test_a_small_terminal_gets_a_message_and_decides_nothing():
    async def script(pilot):
        before = shown(pilot.app)
        await pilot.resize_terminal(50, 12)
        await press(pilot, "enter")
        assert "Too small" in shown(pilot.app) and "50×12" in shown(pilot.app)
        await pilot.resize_terminal(140, 45)
        await settle(pilot)
        assert "Low tables" in shown(pilot.app)
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert shown(pilot.app) == before

    drive(playing("teahouse"), script)


def test_auto_defence_asks_only_on_the_heroes_turns():
    async def script(pilot):
        asked = set()
        while isinstance(screen := pilot.app.screen, PlayScreen) and len(asked) < 2:
            assert not screen.activity.defending(screen.draft.start.state)
            asked.add(screen.draft.start.state.round)
            await press(pilot, "enter")
        return [p.before for p in screen.session.game.history if p.option]

    before = drive(playing("teahouse", auto_defence=True), script)
    assert any(p.ask.side == "heroes" and p.activity.defending(p.state) for p in before)


@pytest.mark.usefixtures("no_review")
def test_handing_over_every_hero_plays_the_game_out():
    async def script(pilot):
        await press(pilot, "d", "enter", "enter", "enter")
        assert isinstance(pilot.app.screen, ResultScreen)
        assert pilot.app.screen.game.outcome == plain_game("cornered", 1).outcome

    drive(playing("cornered"), script)


def test_without_animation_a_watched_game_rests_on_each_throw(monkeypatch):
    monkeypatch.setattr(pace, "LANDED", 600)
    monkeypatch.setattr(pace, "MOVE", 0)

    async def script(pilot):
        screen = pilot.app.screen
        for _ in range(2):
            while not screen.tray.thrown:
                await pilot.pause(0.01)
            thrown = screen.tray.thrown
            await pilot.pause(0.2)
            assert screen.tray.thrown is thrown and "You are watching" in shown(pilot.app)
            screen.tray.show([], screen.activity.cast)
            await pilot.press("x")

    async def run():
        heroes = ["Iron Heron", "Copper Sparrow"]
        app = quiet_app(
            lambda app: app.start(stage().find("teahouse"), 1, delegated=heroes), real_time=True
        )
        async with app.run_test() as pilot:
            await script(pilot)

    asyncio.run(run())


def test_the_ally_is_kept_with_the_settings():
    drive(playing("teahouse"), lambda pilot: press(pilot, "d", "enter", "enter", "down", "enter"))
    assert load_settings().ally == "veteran"


@pytest.mark.usefixtures("no_review")
def test_real_coins_are_typed_in_and_a_slip_is_explained():
    async def script(pilot):
        screen = pilot.app.screen
        await press(pilot, "2", "enter", "1", "enter")
        assert "Iron Heron throws" in shown(pilot.app)
        assert "last coin is worth more" in shown(pilot.app)
        await press(pilot, "backspace", "t", "h", "enter", "0", "enter")
        assert [thrown.total for thrown in screen.tray.thrown] == [6, 0]

    drive(playing("cornered", real_coins=True), script)


def test_backing_out_of_real_coins_pauses_and_throws_nothing():
    async def script(pilot):
        screen = pilot.app.screen
        await press(pilot, "2", "enter", "escape")
        await until(pilot, "Paused")
        assert not screen.tray.thrown
        await press(pilot, "enter")
        await until(pilot, "Iron Heron throws")

    drive(playing("cornered", real_coins=True), script)


def test_enter_accepts_a_row_just_ticked_and_one_key_ticks_all():
    async def script(pilot):
        answers = []
        for keys in (("space", "enter"), ("a", "enter")):
            pilot.app.push_screen(Tick("Pick", ["A", "B"], []), answers.append)
            await press(pilot, *keys)
        assert answers == [[0], [0, 1]]

    drive(quiet_app(), script)


def test_a_long_warning_is_shown_whole():
    async def run():
        async with quiet_app().run_test(size=(80, 24), notifications=True) as pilot:
            pilot.app.warn("word " * 50 + "last")
            await until(pilot, "last")

    asyncio.run(run())


def decisions_of_the_player(game):
    chosen = (entry for entry in game.history if entry.option and not entry.delegated)
    return sum(entry.before.ask.side == "heroes" for entry in chosen)


def test_a_key_skips_the_coins_without_confirming_the_next_decision(monkeypatch):
    # Without a key, the coins would spin for ever.
    monkeypatch.setattr(pace, "SPIN", 600)
    monkeypatch.setattr(pace, "MOVE", 0)

    async def script(pilot):
        screen = pilot.app.screen
        screen.action_commit()
        while "The throw" not in shown(pilot.app):
            await pilot.pause()
        assert "+1 = " not in shown(pilot.app)
        asked = decisions_of_the_player(screen.session.game)
        await pilot.press("enter")
        await settle(pilot)
        assert " against " in shown(pilot.app)
        assert decisions_of_the_player(screen.session.game) == asked

    drive(playing("teahouse", animation=True, real_time=True), script)


def test_a_slow_policy_leaves_the_screen_alive_and_early_keys_are_kept(monkeypatch):
    release = threading.Event()

    class Slow:
        def choose(self, decision):
            release.wait()
            return decision.default

    monkeypatch.setattr(base_session, "load_policy", lambda name: Slow)

    async def script(pilot):
        screen = pilot.app.screen
        hasty = HastyPilot(pilot.app)
        await hasty.press("enter")
        await until(hasty, "Tiger 1 is deciding")
        await hasty.press("3")
        release.set()
        await settle(pilot)
        assert screen.draft.touched and screen.planner.wager_step.option.count == 3

    drive(playing("teahouse"), script)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise ValueError('[/b] oops')", "ValueError: [/b] oops"),
        ("return 7", "chose 7"),
        ("raise SystemExit(3)", "SystemExit(3)"),
        ("return (", "failed to load"),
    ],
)
@pytest.mark.usefixtures("no_review")
def test_a_failing_policy_is_reported_once_and_play_goes_on(tmp_path, body, cause):
    file = tmp_path / "bad.py"
    file.write_text(f"class Bad:\n    def choose(self, d):\n        {body}\n", encoding="utf-8")

    async def script(pilot):
        await press(pilot, "enter")
        await until(pilot, "Who plays the foes now?")
        message = pilot.app.screen._note
        await press(pilot, "escape")
        await play_out(pilot)
        return message

    assert cause in drive(playing("cornered", opponent=f"{file}:Bad"), script)


def test_a_policy_that_spins_is_stopped_and_replaced(monkeypatch):
    stopped = threading.Event()

    class Spins:
        def choose(self, decision):
            try:
                while True:
                    stopped.wait(0.001)
            finally:
                stopped.set()

    monkeypatch.setattr(base_session, "PATIENCE", 0.1)
    monkeypatch.setattr(base_session, "load_policy", lambda name: Spins)

    async def script(pilot):
        await press(pilot, "enter")
        await until(pilot, "took more than")
        monkeypatch.setattr(base_session, "PATIENCE", 30)
        monkeypatch.setattr(base_session, "load_policy", load_policy)
        await press(pilot, "enter")
        assert pilot.app.screen.draft and latest().opponent == "veteran"

    drive(playing("teahouse"), script)
    assert stopped.wait(5)


def test_a_hint_fills_in_the_draft_and_says_whether_it_is_exact():
    async def script(pilot):
        screen = pilot.app.screen
        await press(pilot, "h")
        assert screen.draft.options == list(advise(screen.draft.start).path)
        assert "Chance to win 49% (exact)" in shown(pilot.app)
        await press(pilot, "escape")
        assert "Hint" not in shown(pilot.app)

    drive(playing(OnlyGiven([PROVING_GROUND]).find("mirror")), script)


@pytest.mark.usefixtures("no_review")
def test_a_sequel_takes_the_place_of_the_rematch():
    called = []

    async def script(pilot):
        await play_out(pilot)
        assert "Rematch" not in shown(pilot.app) and not called
        await press(pilot, "enter")
        assert called[0].game.outcome and len(pilot.app.screen_stack) == 1

    drive(quiet_app(lambda app: app.start(stage().find("cornered"), 1, then=called.append)), script)


def test_a_key_that_was_kept_until_the_screen_closes_draws_nothing():
    async def script(pilot):
        screen = pilot.app.screen
        before = screen.sub_title = "as it was"
        await screen.remove_children()
        screen.action_edit("move", 1)
        return screen.sub_title == before

    assert drive(playing(scenario("duel")), script)
