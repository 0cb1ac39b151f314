"""Running an app until nothing more will happen without a key or a click.

Textual's own way is to sleep until the process seems idle, which is slow, and which a busy machine
fools. This asks the event loop, the workers and the timers instead. It reads private parts of
Textual, whose version is pinned.
"""

import asyncio
from collections.abc import Iterator
from typing import Any
from weakref import WeakValueDictionary

from textual.app import App
from textual.command import CommandPalette
from textual.timer import Timer
from textual.widgets import Markdown

from s3tui.ui.background import awaited_work
from s3tui.ui.headless.painting import paint

_POLL_SECONDS = 0.002
_BRIEF_SECONDS = 1
"""A timer of up to this length is part of the response to a key. A longer one is left to run."""
_TURNS: WeakValueDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakValueDictionary()


async def settle(app: App[Any]) -> None:
    """Returns once the app has finished all that it can do alone, and has drawn the result."""
    polled = False
    while True:
        await handle_messages(app)
        if not app.is_running:
            return
        if jobs := awaited_work():
            await asyncio.wait(jobs)
            polled = False
        elif _is_busy(app):
            await asyncio.sleep(_POLL_SECONDS)
            polled = False
        elif delays := list(_brief_timers(app, repeating=False)):
            delay = min(delays, key=lambda timer: timer._interval)
            delay.stop()
            await _fire(app, delay)
        elif not polled:
            # Screens poll for the results of their background work.
            for poll in list(_brief_timers(app, repeating=True)):
                await _fire(app, poll)
            polled = True
        else:
            paint(app)
            return


async def handle_messages(app: App[Any]) -> None:
    """Returns once every message is handled and every frame drawn. Background work may go on."""
    loop = asyncio.get_running_loop()
    # Two callers that watched one loop together would each take the other for work.
    async with _TURNS.setdefault(loop, asyncio.Lock()):
        while True:
            await asyncio.sleep(0)
            has_callbacks = bool(loop._ready)  # type: ignore[attr-defined]
            if not has_callbacks and not _draw_frames(app):
                return


def _draw_frames(app: App[Any]) -> bool:
    """Draws the frames that are due, without waiting for their turn. Returns whether any were."""
    if not app.is_running:
        return False
    with app._context():
        if app._resize_timer:
            app._check_resize()
            return True
        running = (screen for screen in app.screen_stack if screen.is_running)
        due = [screen for screen in running if screen._update_timer._active.is_set()]
        for screen in due:
            screen._on_timer_update()
        return bool(due)


def _is_busy(app: App[Any]) -> bool:
    """Whether Textual has work of its own: a thread, the palette's search, or Markdown to parse."""
    for worker in app.workers:
        if worker._thread_worker or isinstance(worker.node, CommandPalette):
            return True
    return any(isinstance(node, Markdown) and node.lock.is_locked for node in app._registry)


def _brief_timers(app: App[Any], repeating: bool) -> Iterator[Timer]:
    """Yields the running timers of one kind that will soon fire."""
    for node in (app, *app._registry):
        for timer in node._timers:
            running = timer._task and not timer._task.done() and timer._active.is_set()
            if running and timer._interval <= _BRIEF_SECONDS and (timer._repeat != 0) == repeating:
                yield timer


async def _fire(app: App[Any], timer: Timer) -> None:
    """Does what the timer would do when its time came."""
    with app._context():
        await timer._tick(next_timer=0, count=0)
