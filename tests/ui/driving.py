"""Driving the app in tests."""

import asyncio
from functools import cache
from pathlib import Path

from s3tui.packs.library import Library
from s3tui.storage.settings import Settings
from s3tui.ui.app import S3App
from s3tui.ui.screens.play import PlayScreen

STAGE = Path(__file__).with_name("stage.toml")
SIZES = [(80, 24), (120, 40)]


class OnlyGiven(Library):
    """Leaves out the shipped packs, so that no test rests on them."""

    @property
    def _built_in(self):
        return []


@cache
def stage():
    return OnlyGiven([STAGE])


def quiet_app(opening=None, library=None, **settings):
    """An app without animation, whose policies make plain choices."""
    plain = {"animation": False, "opponent": "steady", "ally": "steady", "ask": "always"}
    plain["explain_new_words"] = False
    return S3App(library or stage(), opening, settings=Settings(**plain | settings))


def playing(scenario, seed=1, **settings):
    """An app that opens on a scenario, or on the stage's scenario of that ID."""
    scenario = stage().find(scenario) if isinstance(scenario, str) else scenario
    return quiet_app(lambda app: app.start(scenario, seed), **settings)


async def settle(pilot):
    """Waits until the game needs the player, or has given way to another screen."""
    for _ in range(6000):
        screen = pilot.app.screen
        if not isinstance(screen, PlayScreen) or screen.waiting:
            await pilot.pause()
            if pilot.app.screen is screen:
                return
        await asyncio.sleep(0.01)
    raise AssertionError("the game never came to rest")


async def press(pilot, *keys):
    """Presses each key once the game is ready for it."""
    await settle(pilot)
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


def pressing(*keys):
    """For `snap_compare(run_before=...)`."""
    return lambda pilot: press(pilot, *keys)


def shown(app):
    """The text on the screen."""
    strips = app.screen._compositor.render_strips()
    return "\n".join(strip.text for strip in strips)


def drive(app, script, size=(80, 24)):
    """Runs `script(pilot)` against the app, and gives its result."""

    async def run():
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            return await script(pilot)

    return asyncio.run(run())


async def until(pilot, text):
    for _ in range(500):
        if text in shown(pilot.app):
            return
        await pilot.pause(0.01)
    raise AssertionError(f"{text!r} never appeared")


def place_of(app, text):
    rows = shown(app).splitlines()
    y = next(y for y, row in enumerate(rows) if text in row)
    return rows[y].index(text), y


async def click_on(pilot, text, times=1):
    await pilot.click(offset=place_of(pilot.app, text), times=times)
    await settle(pilot)
