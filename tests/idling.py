"""Tells Textual's Pilot when the app has come to rest.

The Pilot's own way is to sleep until a fiftieth of a second passes with little work done, twice a
key. That was half of the suite's time, and a busy machine can fool it. This asks the event loop.
"""

import asyncio
import threading
from time import monotonic, process_time, thread_time

from textual._context import active_app

from s3tui.ui.background import THREAD_NAME

LONGEST = 1
STALLED = 0.02
"""A thread that does nothing for this many seconds is waiting for the test itself."""


async def wait_for_idle(min_sleep=0):
    loop, start = asyncio.get_running_loop(), monotonic()
    progress, done = start, _work_elsewhere()
    while (now := monotonic()) < start + LONGEST:
        await asyncio.sleep(0)
        # In this order, since a thread hands its result to the loop before it ends.
        thinking = any(thread.name == THREAD_NAME for thread in threading.enumerate())
        if loop._ready or _work_elsewhere() > done + 0.001:
            progress, done = now, _work_elsewhere()
        elif thinking and now < progress + STALLED:
            await asyncio.sleep(0.001)
        elif not _painted(active_app.get()):
            return


def _work_elsewhere():
    return process_time() - thread_time()


def _painted(app):
    """Draws any frame that is due, without waiting for its turn."""
    if app._resize_timer:
        app._check_resize()
        return True
    screens = app.screen_stack
    due = [s for s in screens if s.is_running and s._update_timer._active.is_set()]
    for screen in due:
        screen._on_timer_update()
    return bool(due)
