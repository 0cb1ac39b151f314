"""Playing a run's batches on a Dask cluster. Each Dask thread watches over one worker process."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import uuid4

import msgspec

from s3tui.arena.plan import Plan
from s3tui.arena.pool import WorkerPool
from s3tui.arena.results import ArenaError, Batch, Result
from s3tui.arena.run import Backend
from s3tui.engine.errors import BadInput
from s3tui.play.policies import describe

CONNECT_SECONDS = 10

_pools: dict[str, WorkerPool] = {}
"""On each Dask worker, by run."""


@contextmanager
def cluster_backend(plan: Plan, address: str, jobs: int | None = None) -> Iterator[Backend]:
    client = _connect(address)
    with client:
        with suppress(TimeoutError):  # they may be starting
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        threads = sum(client.nthreads().values())
        if not threads:
            raise BadInput(
                f"the cluster at `{address}` has no workers; start one with `dask worker`"
            )
        run, orders = uuid4().hex, msgspec.json.encode(plan)
        executor = client.get_executor(pure=False)
        try:
            yield Backend(lambda batch: executor.submit(_play, run, orders, batch), jobs or threads)
        except (BadInput, ArenaError):
            raise
        except Exception as error:
            lost = f"lost the cluster at `{address}` ({describe(error).rstrip(':')})"
            raise ArenaError(f"{lost}; `s3tui arena --resume` finishes the run") from error
        finally:
            with suppress(Exception):  # the cluster may be what failed
                executor.shutdown(wait=False)
                client.run(_close, run, on_error="ignore")


def _connect(address: str) -> Any:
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


def _play(run: str, orders: bytes, batch: Batch) -> list[Result]:
    if run not in _pools:
        plan = msgspec.json.decode(orders, type=Plan)
        plan.check()
        _pools.setdefault(run, WorkerPool(plan))
    return _pools[run].play(batch)


def _close(run: str) -> None:
    if pool := _pools.pop(run, None):
        pool.close()
