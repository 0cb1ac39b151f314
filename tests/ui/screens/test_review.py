import asyncio

import pytest

from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.ui.screens.review import Chart, ReviewScreen
from tests.analysis.duels import scenario
from tests.ui.driving import SIZES, drive, quiet_app, shown


def reviewing(scenario, seed=4):
    game = Game(scenario, seed)
    game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    return quiet_app(lambda app: app.push_screen(ReviewScreen(game)))


async def thought(pilot):
    await pilot.pause()
    screen = pilot.app.screen
    while screen.ready < len(screen.reviews):
        await asyncio.sleep(0.01)
    await pilot.pause()


@pytest.mark.parametrize("size", SIZES)
def test_the_review_of_a_duel(snap_compare, size):
    assert snap_compare(reviewing(scenario("duel")), terminal_size=size, run_before=thought)


def test_the_chart_marks_the_highlighted_decision():
    async def script(pilot):
        await thought(pilot)
        await pilot.press("down")
        screen = pilot.app.screen
        return screen.query_one(Chart).mark, screen.reviews[0].slips[1].throw, shown(pilot.app)

    mark, throw, text = drive(reviewing(scenario("duel")), script)
    assert mark == throw
    assert "(exact)" in text


def test_leaving_does_not_wait_for_the_thinking():
    async def script(pilot):
        screen = pilot.app.screen
        await pilot.press("escape")
        return screen is not pilot.app.screen

    assert drive(reviewing(scenario("brawl")), script)
