"""Playing a run's batches on a Dask cluster. Each Dask thread watches over one worker process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from threading import Lock, Timer
from time import monotonic, sleep
from typing import Any
from uuid import uuid4

import msgspec

from s3tui.arena.plan import Plan
from s3tui.arena.pool import WorkerPool
from s3tui.arena.results import ArenaError, Batch, GameResult
from s3tui.arena.run import Backend
from s3tui.engine.errors import BadInput
from s3tui.play.policies import describe

CONNECT_SECONDS = 10.0
IDLE_SECONDS = 10.0
"""A run that sends a Dask worker nothing for this long may have been killed."""

_pools: dict[str, WorkerPool] = {}
"""The pool of worker processes that this Dask worker keeps for each run, by run ID."""
_playing: Counter[str] = Counter()
_timers: dict[str, Timer] = {}
_lock = Lock()


@contextmanager
def cluster_backend(plan: Plan, address: str, jobs: int | None = None) -> Iterator[Backend]:
    """A backend that plays the plan's batches on the Dask cluster at `address`."""
    client = _connect(address)
    with client:
        threads = _thread_count(client)
        if not threads:
            raise BadInput(
                f"the cluster at `{address}` has no workers; start one with `dask worker`"
            )
        run, orders = uuid4().hex, msgspec.json.encode(plan)
        executor = client.get_executor(pure=False)

        def submit(batch: Batch) -> Any:
            return executor.submit(_play, run, orders, batch, build())

        def check() -> None:
            if not _thread_count(client):
                raise ConnectionError("its last worker has gone")

        try:
            for worker, theirs in client.run(build, on_error="return").items():
                _check_build(f"the Dask worker at `{worker}`", theirs, build())
            yield Backend(submit, jobs or threads, check)
        except (BadInput, ArenaError):
            raise
        except Exception as error:
            lost = f"lost the cluster at `{address}` ({describe(error).rstrip(':')})"
            raise ArenaError(f"{lost}; `s3tui arena --resume` finishes the run") from error
        finally:
            with suppress(Exception):  # the cluster may be what failed
                executor.shutdown(wait=False)
                client.run(_close, run, on_error="ignore")


def _thread_count(client: Any) -> int:
    """The number of threads in the cluster.

    If there are none it waits a while, since a worker may be starting or restarting.
    """
    deadline = monotonic() + CONNECT_SECONDS
    while not (threads := sum(client.nthreads().values())) and monotonic() < deadline:
        sleep(0.1)
    return int(threads)


def _connect(address: str) -> Any:
    """A Dask client for the scheduler at `address`. Raises `BadInput` if none answers."""
    try:
        import distributed
    except ImportError:
        raise BadInput(
            '--cluster needs Dask: pip install "dask[distributed]", or the `cluster` extra'
        ) from None
    connect: Any = distributed.Client
    try:
        return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise BadInput(f"no Dask scheduler answers at `{address}`: {describe(error)}") from None


@cache
def build() -> str:
    """This s3tui's version with a digest of its source, since two checkouts can share a version."""
    digest = blake2b(digest_size=4)
    for package in ("s3tui", "s3tui_ai"):
        sources = Path(str(files(package))).rglob("*.py")
        for text in sorted(path.read_text(encoding="utf-8") for path in sources):
            digest.update(text.encode())
    return f"{version('silk-steam-steel')} ({digest.hexdigest()})"


def _check_build(worker: str, theirs: object, ours: str) -> None:
    """Raises `BadInput` unless a worker runs the same s3tui as the run does."""
    if theirs != ours:
        found = f"s3tui {theirs}" if isinstance(theirs, str) else "another s3tui, or none"
        raise BadInput(f"{worker} has {found}; install {ours} there too, and restart it")


def _play(run: str, orders: bytes, batch: Batch, wanted: str) -> list[GameResult]:
    """Plays a batch on a Dask worker, in the run's own pool of processes.

    `orders` is the plan as JSON, and `wanted` the build that this worker must have.
    """
    _check_build("a Dask worker", build(), wanted)  # it may have joined since the run began
    with _lock:
        if timer := _timers.pop(run, None):
            timer.cancel()
        if run not in _pools:
            plan = msgspec.json.decode(orders, type=Plan)
            plan.check()
            _pools[run] = WorkerPool(plan)
        pool = _pools[run]
        _playing[run] += 1
    try:
        return pool.play(batch)
    finally:
        with _lock:
            _playing[run] -= 1
            if not _playing[run]:
                del _playing[run]
                _timers[run] = timer = Timer(IDLE_SECONDS, _close, (run, True))
                timer.daemon = True
                timer.start()


def _close(run: str, if_idle: bool = False) -> None:
    """Ends a run's processes on this Dask worker. With `if_idle`, a busy run is left alone."""
    with _lock:
        if not (if_idle and _playing[run]):
            _timers.pop(run, None)
            if pool := _pools.pop(run, None):
                pool.close()
