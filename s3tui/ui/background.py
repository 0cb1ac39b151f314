"""Slow work, kept off the screen's thread."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import Any, TypeVar

R = TypeVar("R")
THREAD_NAME = "s3tui background"
_AWAITED: set[asyncio.Future[Any]] = set()


def tune_interpreter() -> None:
    """Keeps the screen's thread from being held up. It is for a process that only runs the app."""
    # That thread waits this long after every system call while a policy thinks.
    sys.setswitchinterval(0.0005)
    # A repaint makes thousands of short-lived objects, and a full collection takes several frames.
    gc.set_threshold(10_000, 10, 100)


async def in_background(work: Callable[[], R], interrupt: bool = False) -> R:
    """Runs `work` on a daemon thread, which cannot keep the app from quitting.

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

    thread = Thread(target=copy_context().run, args=(run,), name=THREAD_NAME, daemon=True)
    thread.start()
    result = asyncio.wrap_future(future)
    _AWAITED.add(result)
    try:
        return await result
    finally:
        _AWAITED.discard(result)
        if interrupt and future.running():
            ident = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(SystemExit))


def awaited_work() -> list[asyncio.Future[Any]]:
    """Returns the results of `in_background` that the running event loop is still waiting for."""
    loop = asyncio.get_running_loop()
    return [result for result in _AWAITED.copy() if result.get_loop() is loop]
