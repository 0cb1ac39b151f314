"""Slow work, kept off the screen's thread."""

import asyncio
import ctypes
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

R = TypeVar("R")


async def in_background(work: Callable[[], R], interrupt: bool = False) -> R:
    """Unlike a pool's thread, this one cannot keep the app from quitting if it never ends.

    With `interrupt`, work that is no longer awaited is stopped, so that a loop cannot spin on.
    """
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

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        return await asyncio.wrap_future(future)
    finally:
        if interrupt and future.running():
            ident = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))
