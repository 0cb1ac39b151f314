"""Worker processes as a run sees them: started, watched, and replaced when a policy kills one.

They are plain subprocesses. `multiprocessing` cannot start one from inside a Textual app or a
Dask worker, and its pools cannot end a single task.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic

import msgspec
from msgspec.structs import replace

from s3tui.arena.heartbeat import (
    DECISIONS,
    GAME,
    SEAT,
    SINCE,
    new_heartbeat,
    open_heartbeat,
    unlink_heartbeat,
)
from s3tui.arena.plan import Plan
from s3tui.arena.results import (
    LEAST_LOADING_TIME,
    ArenaError,
    Batch,
    Classes,
    GameResult,
    Reply,
    forfeit,
    too_slow,
    with_luck,
)
from s3tui.engine.errors import BadInput
from s3tui.play.preload import ONE_THREAD
from s3tui.play.stalls import rules_time, stalled


class WorkerLost(Exception):
    """A worker died, or had to be killed. `certain` means that a policy is surely to blame."""

    def __init__(self, cause: str, heartbeat: list[float], certain: bool) -> None:
        self.cause = cause
        self.certain = certain
        self.game, self.seat = int(heartbeat[GAME]), int(heartbeat[SEAT])
        self.result = with_luck(forfeit(self.seat, int(heartbeat[DECISIONS]), cause), heartbeat)
        """The game as a forfeit. Dropping its luck would bias the adjusted score."""


class GameStalled(Exception):
    """A game has stopped reaching decisions, while no policy was thinking."""

    def __init__(self, game: int) -> None:
        self.game = game


class Worker:
    """One worker process, with the pipes to it and its heartbeat."""

    def __init__(self, quiet: bool) -> None:
        self._name = new_heartbeat()
        self._heartbeat = open_heartbeat(self._name)
        # A fixed hash seed makes even a policy that walks a set of strings repeat itself.
        # An empty entry, as a notebook has, is the working folder.
        path = os.pathsep.join(entry or os.curdir for entry in sys.path)
        settings = {"PYTHONHASHSEED": "0", "PYTHONPATH": path}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "s3tui.arena.worker", self._name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            env={**ONE_THREAD, **os.environ, **settings},
            # Ctrl-C is for the run to handle.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def ask(self, order: tuple[Plan, Classes] | Batch, timeout: float) -> list[GameResult]:
        """Sends the worker a plan to load or a batch to play, and waits for its results.

        Raises `WorkerLost` if it dies, or if a policy takes longer than `timeout` seconds.
        """
        assert self._process.stdin
        self._heartbeat[GAME] = order.start if isinstance(order, Batch) else 0
        with suppress(OSError, ValueError):  # a dead worker is found out below
            self._process.stdin.write(msgspec.json.encode(order) + b"\n")
            self._process.stdin.flush()
        line = self._await_line(timeout, playing=isinstance(order, Batch))
        reply = msgspec.json.decode(line, type=Reply)
        if reply.bad_input:
            raise BadInput(reply.bad_input)
        if reply.failure:
            raise ArenaError(reply.failure)
        return reply.results

    def end(self) -> None:
        """Kills the process, and whatever a policy started from it."""
        if self._process.returncode is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()
        unlink_heartbeat(self._name)

    def _await_line(self, timeout: float, playing: bool) -> bytes:
        """Waits for the worker's next line. Raises `WorkerLost` or `GameStalled`."""
        last_heartbeat: list[float] = []
        changed_at = monotonic()
        while True:
            with suppress(Empty):
                line = self._lines.get(timeout=0.05)
                if line.endswith(b"\n"):
                    return line
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(1)
            now, heartbeat = monotonic(), list(map(float, self._heartbeat))
            if (status := self._process.poll()) is not None:
                # Its last words may still be in the pipe.
                self._listener.join(2)
                if not self._lines.empty():
                    continue
                how = f"exit status {status}" if status >= 0 else f"signal {-status}"
                # SIGKILL and SIGTERM usually come from outside.
                certain = bool(heartbeat[SINCE]) and status not in (-9, -15)
                raise WorkerLost(f"ended its process with {how}", heartbeat, certain)
            if heartbeat[SINCE] and now - heartbeat[SINCE] > timeout:
                raise WorkerLost(too_slow(timeout), heartbeat, certain=True)
            if heartbeat[SINCE] or heartbeat != last_heartbeat:
                last_heartbeat, changed_at = heartbeat, now
            elif playing and now - changed_at > rules_time(timeout):
                raise GameStalled(int(heartbeat[GAME]))

    def _listen(self) -> None:
        """Queues each line that the worker writes, and then an empty one when it ends."""
        assert self._process.stdout
        with self._process.stdout as replies:
            for line in replies:
                self._lines.put(line)
        self._lines.put(b"")


class WorkerPool:
    """The workers of one plan on one machine: one for each thread that calls `play` at once."""

    def __init__(self, plan: Plan, quiet: bool = False, classes: Classes | None = None) -> None:
        self.plan = plan
        self.classes = classes or {}
        self.quiet = quiet
        self._idle: list[Worker] = []
        self._workers: set[Worker] = set()
        self._lock = Lock()
        self._closed = False

    def play(self, batch: Batch) -> list[GameResult]:
        """The batch's results in order. A game that costs a worker is forfeited."""
        results: list[GameResult] = []
        forfeits: dict[int, GameResult] = {}
        lost_once: set[int] = set()
        while True:
            start = batch.start + len(results)
            if start in forfeits:
                results.append(forfeits.pop(start))
            elif start < batch.stop or batch.start == batch.stop:
                try:
                    stop = min(forfeits, default=batch.stop)
                    results += self._play_on_worker(replace(batch, start=start, stop=stop))
                except WorkerLost as lost:
                    # The games before it went down with the worker, and are played again.
                    if lost.certain or lost.game in lost_once:
                        forfeits[lost.game] = lost.result
                    lost_once.add(lost.game)
                except GameStalled as stall:
                    # No policy is to blame, and the other games would probably stall too.
                    number = self.plan.number(batch.pairing, stall.game)
                    raise ArenaError(f"in game {number}, {stalled(self.plan.timeout)}") from None
            if len(results) == batch.stop - batch.start:
                return results

    def close(self) -> None:
        """Kills every worker, and refuses any further batch."""
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.end()

    def _play_on_worker(self, batch: Batch) -> list[GameResult]:
        """Plays a batch on an idle worker or a new one. A worker that fails is discarded."""
        with self._lock:
            if self._closed:
                raise ArenaError("the run has ended")
            fresh = not self._idle
            worker = Worker(self.quiet) if fresh else self._idle.pop()
            self._workers.add(worker)
        try:
            if fresh:
                self._load(worker)
            results = worker.ask(batch, self.plan.timeout)
        except BaseException:
            with self._lock:
                worker.end()
                self._workers.discard(worker)
            raise
        self._idle.append(worker)
        return results

    def _load(self, worker: Worker) -> None:
        """Has a new worker load the plan's policies. Raises `BadInput` if one kills it."""
        timeout = max(LEAST_LOADING_TIME, self.plan.timeout)
        try:
            worker.ask((self.plan, self.classes), timeout)
        except WorkerLost as lost:
            if not lost.certain:
                raise ArenaError(f"a worker {lost.cause} as it started") from None
            name = self.plan.entrants[lost.seat].name
            cause = lost.cause.removesuffix(" to decide")
            raise BadInput(f"policy `{name}` failed to load: it {cause}") from None
