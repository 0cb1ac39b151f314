"""Driving the app in tests."""

import asyncio
from functools import cache
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from s3tui import testing
from s3tui.packs.library import Library
from s3tui.ui.headless.app import PLAIN_SETTINGS, SettlingApp
from s3tui.ui.headless.pilot import SettlingPilot
from s3tui.ui.headless.settling import handle_messages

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


def quiet_app(opening=None, library=None, real_time=False, **settings):
    """The app of `s3tui.testing`, but on the test's own data folder, and with any opening."""
    app = SettlingApp(library or stage(), opening, settings=replace(PLAIN_SETTINGS, **settings))
    app.real_time = real_time
    return app


def playing(scenario, seed=1, **settings):
    """An app that opens on a scenario, or on the stage's scenario of that ID."""
    scenario = stage().find(scenario) if isinstance(scenario, str) else scenario
    return quiet_app(lambda app: app.start(scenario, seed), **settings)


def staged(name, pack=STAGE):
    """`s3tui.testing.app` without the shipped packs, whose narration would change snapshots."""
    with patch("s3tui.api.arguments.Library", OnlyGiven):
        return testing.app(name, [pack], seed=1)


class HastyPilot(SettlingPilot):
    """A Pilot that does not wait for background work, to test what happens in the meantime."""

    async def settle(self):
        await self._wait_for_screen()  # a widget may be parsing Markdown on a thread
        await handle_messages(self.app)


async def settle(pilot):
    """Waits until the app is at rest, even if the Pilot is hasty."""
    await SettlingPilot(pilot.app).settle()


async def press(pilot, *keys):
    """Presses the keys, once the app has dealt with whatever the test did to it directly."""
    await settle(pilot)
    await SettlingPilot(pilot.app).press(*keys)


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
