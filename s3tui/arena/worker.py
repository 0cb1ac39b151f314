"""A worker process. It reads a plan and then batches, a line each, and answers every line.

Policies are loaded only here, so nothing that one does can harm the run.
"""

import faulthandler
import gc
import mmap
import os
import sys
import time
from threading import Thread
from typing import BinaryIO

import msgspec

from s3tui.arena.games import GameRunner
from s3tui.arena.plan import Plan
from s3tui.arena.results import HEARTBEAT_BYTES, ArenaError, Batch, Reply
from s3tui.engine.errors import BadInput
from s3tui.engine.text import printable


def main(heartbeat_path: str) -> None:
    orders, replies = _take_pipes()

    def answer(reply: Reply) -> None:
        replies.write(msgspec.json.encode(reply) + b"\n")
        replies.flush()

    with open(heartbeat_path, "r+b") as file:
        heartbeat = memoryview(mmap.mmap(file.fileno(), HEARTBEAT_BYTES)).cast("d")
    plan = msgspec.json.decode(orders.readline(), type=Plan)
    Thread(target=_die_with_parent, args=(os.getppid(), plan.timeout), daemon=True).start()
    try:
        runner = GameRunner(plan, heartbeat)
        # The graph's memory is many small objects, which the collector would walk over and over.
        gc.freeze()
        gc.set_threshold(5000)
        answer(Reply())
        for line in orders:
            answer(Reply(runner.play(msgspec.json.decode(line, type=Batch))))
    except BadInput as error:
        answer(Reply(bad_input=printable(str(error))))
    except ArenaError as error:
        answer(Reply(failure=str(error)))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """From here on, what a policy prints goes to standard error, and it has nothing to read."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return orders, replies


def _die_with_parent(parent: int, timeout: float) -> None:
    """Leaves no hung policy behind when the run itself is killed."""
    with open(os.devnull, "wb") as nowhere:
        while os.getppid() == parent:
            # This timer needs no interpreter, so it fires even if C code starves this thread.
            faulthandler.dump_traceback_later(timeout + 60, exit=True, file=nowhere)
            time.sleep(1)
    os._exit(1)


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except BrokenPipeError:
        os._exit(1)  # the run has gone
