"""A worker process. It reads a plan and then batches, a line each, and answers every line.

Policies are loaded only here, so nothing that one does can harm the run.
"""

import faulthandler
import os
import signal
import sys
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

import msgspec

from s3tui.arena.games import GameRunner, collect_seldom
from s3tui.arena.heartbeat import open_heartbeat, unlink_heartbeat
from s3tui.arena.plan import Plan
from s3tui.arena.results import LEAST_LOADING_TIME, ArenaError, Batch, Classes, Reply
from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable
from s3tui.play.preload import preload_numpy


def main(heartbeat_name: str) -> None:
    """Loads the plan and plays batches, until an error or until the run closes the pipe."""
    orders, replies = _take_pipes()
    preload_numpy()

    def answer(reply: Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")
        replies.flush()

    heartbeat = open_heartbeat(heartbeat_name)
    unlink_heartbeat(heartbeat_name)  # both ends have it open, and a kill would leave it behind
    lines: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(orders, lines), daemon=True).start()
    plan, classes = msgspec.json.decode(lines.get(), type=tuple[Plan, Classes])
    Thread(target=_die_if_starved, args=(plan.timeout,), daemon=True).start()
    try:
        runner = GameRunner(plan, heartbeat, classes=classes)
        collect_seldom()
        answer(Reply())
        while True:
            answer(Reply(runner.play(msgspec.json.decode(lines.get(), type=Batch))))
    except BadInput as error:
        answer(Reply(bad_input=printable(str(error))))
    except ArenaError as error:
        answer(Reply(failure=str(error)))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Takes standard input and output for orders and replies, and returns them.

    From then on, what a policy prints goes to standard error, and it has nothing to read.
    """
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return orders, replies


def _listen(orders: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    """Queues each order, and ends this process when the pipe closes.

    The pipe closes however the run ends, on any platform, so a hung policy cannot outlive it.
    """
    with suppress(OSError):
        for line in orders:
            lines.put(line)
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)  # with whatever a policy started
    os._exit(1)


def _die_if_starved(timeout: float) -> None:
    """Ends this process if its Python threads stop running for too long.

    C code can keep `_listen` from ever running, and this timer needs no interpreter.
    """
    patience = max(timeout, LEAST_LOADING_TIME) + 5
    with open(os.devnull, "wb") as nowhere:
        while True:
            faulthandler.dump_traceback_later(patience, exit=True, file=nowhere)
            time.sleep(1)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except BrokenPipeError:
        os._exit(1)  # the run has gone
