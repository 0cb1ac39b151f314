"""Things that happen in the same instant."""

import asyncio

import pytest
from textual.events import Key
from textual.widgets import OptionList

from s3tui.ui.pace import Pace
from s3tui.ui.screens.rules import RulesScreen
from tests.packing import scenario_from
from tests.scripting import fight
from tests.ui.driving import drive, playing, quiet_app


def test_a_pause_that_is_skipped_as_it_is_cancelled_stays_cancelled(monkeypatch):
    monkeypatch.setattr("s3tui.ui.pace.LANDED", 60)

    async def run():
        pace = Pace(lambda: True, lambda: False)
        pause = asyncio.create_task(pace.land())
        for _ in range(3):
            await asyncio.sleep(0)
        pace.hurry()
        pause.cancel()
        await asyncio.wait([pause])
        return pause.cancelled()

    assert asyncio.run(run())


def test_the_palette_is_not_opened_twice():
    async def script(pilot):
        await pilot.press("ctrl+p")
        pilot.app.action_rules()
        await pilot.pause()
        await pilot.press("ctrl+p")
        assert isinstance(pilot.app.screen, RulesScreen)

    drive(quiet_app(), script)


@pytest.mark.parametrize("redraw", ["show", "action_survey"])
def test_a_screen_keeps_to_its_own_activity_once_the_game_has_moved_on(redraw):
    chase = 'route = [{ name = "Lane", skills = ["athletics"] }]\nfight = "corner"'
    corner = '[scenarios.corner]\nname = "C"\nkind = "combat"\nheroes = ["hero"]\nfoes = ["foe"]'
    scenario = scenario_from(fight(scenario=chase, extra=corner, kind="chase"), "test")

    async def script(pilot):
        screen = pilot.app.screen
        game = screen.session.game
        game.choose(game.decision.default)
        game.throw([(0,), (3,)])
        while screen.session.untold:
            screen.session.tell()
        assert game.position.activity is not screen.activity
        getattr(screen, redraw)()
        assert screen.position.activity is screen.activity

    drive(playing(scenario), script)


@pytest.mark.parametrize("opening", [(), ("ctrl+p",)], ids=["menu", "palette"])
def test_a_list_with_no_room_ignores_the_page_keys(opening):
    async def script(pilot):
        await pilot.press(*opening)
        options = pilot.app.screen.query_one(OptionList)
        while not options.option_count:
            await pilot.pause(0.01)
        options.styles.max_height = options.styles.min_height = 0
        await pilot.pause()
        options.clear_options().add_options(["a", "b"]).highlighted = 0
        await pilot.press("pagedown")
        assert options.highlighted == 0

    drive(quiet_app(), script)


def test_a_key_that_arrives_as_the_app_closes_is_dropped():
    async def run():
        app = quiet_app()
        async with app.run_test():
            pass
        assert not app.screen_stack
        await app.on_event(Key("a", "a"))

    asyncio.run(run())
