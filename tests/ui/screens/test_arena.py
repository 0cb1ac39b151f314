import asyncio

import pytest

from s3tui.arena.run import ArenaRun
from s3tui.arena.store import find_run
from s3tui.ui.screens.arena import ArenaScreen
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.screens.standings import StandingsScreen
from tests.arena.matches import plan_of, played
from tests.arena.test_balance import FLOOD
from tests.packing import PROVING_GROUND, scenario_from
from tests.ui.driving import SIZES, HastyPilot, OnlyGiven, drive, quiet_app, shown


def app_on(screen):
    return quiet_app(lambda app: app.push_screen(screen), OnlyGiven([PROVING_GROUND]))


async def until(pilot, done):
    for _ in range(3000):
        if done():
            return await pilot.pause()
        await asyncio.sleep(0.02)
    raise AssertionError(shown(pilot.app))


@pytest.mark.parametrize("size", SIZES)
def test_setup(snap_compare, size):
    assert snap_compare(app_on(ArenaScreen()), terminal_size=size)


@pytest.mark.parametrize("size", SIZES)
def test_standings(snap_compare, size):
    run = played(plan_of("steady", "gambler", "random"))
    assert snap_compare(app_on(StandingsScreen(run)), terminal_size=size)


def test_a_run_shows_live_standings_and_is_kept_when_left():
    async def script(pilot):
        app = pilot.app
        pilot = HastyPilot(app)
        await pilot.press("down", "down", "down", "enter", *"9999999", "enter", "home", "enter")
        screen = app.screen
        await until(pilot, lambda: "Ratings" in shown(app))
        assert "of 29,999,997 games" in shown(app)
        await pilot.press("escape")
        await until(
            pilot, lambda: (run := find_run(pytest.fail)) and run.tallies == screen.run.tallies
        )
        assert isinstance(app.screen, ArenaScreen)

    drive(app_on(ArenaScreen()), script)


def test_a_finished_run_opens_a_replay_and_writes_its_page(home):
    async def script(pilot):
        await pilot.press("e", "r", "enter")
        await until(pilot, lambda: isinstance(pilot.app.screen, ReplayScreen))

    drive(app_on(StandingsScreen(played(plan_of("steady", "gambler", games=4)))), script)
    assert "<svg" in (home / "arena" / "report-1.html").read_text(encoding="utf-8")


def test_a_policy_that_will_not_load_is_named_as_typed():
    async def script(pilot):
        await until(pilot, lambda: "no policy `[/b]`" in shown(pilot.app))
        assert "Stopped" in shown(pilot.app)

    drive(app_on(StandingsScreen(ArenaRun.of(plan_of("steady", "[/b]", games=2)))), script)


def test_balance_report(snap_compare):
    scenario = scenario_from(FLOOD.replace("Risen", "[/b] Risen"))
    run = played(plan_of("steady", "steady", scenario=scenario, balance=True))
    assert snap_compare(app_on(StandingsScreen(run)), terminal_size=(80, 48))
