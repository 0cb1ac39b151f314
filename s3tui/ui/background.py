"""Slow work, kept off the screen's thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

R = TypeVar("R")


async def in_background(work: Callable[[], R]) -> R:
    """Unlike a pool's thread, this one cannot keep the app from quitting if it never ends."""
    future: Future[R] = Future()

    def run() -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            future.set_result(work())
        except (SystemExit, KeyboardInterrupt, StopIteration) as error:
            # The event loop would take these as meant for itself.
            future.set_exception(RuntimeError(repr(error)))
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
