"""A run: its games handed out in batches, and counted in the order of the plan.

Batches vary in size and finish in any order. Only the counting is ordered, and that is why the
totals are the same at any number of jobs, on a cluster, and after an interruption.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from math import ceil
from time import monotonic
from typing import NamedTuple

from msgspec import Struct

from s3tui.arena.plan import Plan
from s3tui.arena.pool import WorkerPool
from s3tui.arena.results import Batch, Classes, GameResult
from s3tui.arena.tally import Tally

BATCH_SECONDS = 0.15
MOST_IN_BATCH = 2000
MOST_AHEAD = 32
"""How many batches each job may finish while an earlier one holds up the counting."""


class Backend(NamedTuple):
    """Somewhere to play batches, and how many it can play at once."""

    submit: Callable[[Batch], Future[list[GameResult]]]
    jobs: int
    check: Callable[[], None] = lambda: None
    """A function that is called while no batch returns, and raises if none ever will."""


class ArenaRun(Struct):
    """A plan, with a tally for each of its pairings and the time spent so far."""

    plan: Plan
    tallies: list[Tally]
    seconds: float = 0.0

    @classmethod
    def of(cls, plan: Plan) -> "ArenaRun":
        """A run of the plan in which nothing has been played."""
        return cls(plan, [Tally() for _ in plan.pairings()])

    @property
    def finished(self) -> bool:
        """Whether every pairing has played all the games that it needs."""
        return all(tally.finished(self.plan) for tally in self.tallies)

    @property
    def progress(self) -> tuple[int, int]:
        """The games played, and the most that there will be."""
        most = sum(tally.games if tally.verdict else self.plan.games for tally in self.tallies)
        return sum(tally.games for tally in self.tallies), most

    def play(self, backend: Backend) -> Generator[None, None, None]:
        """Plays on to the end. Several times a second it yields, and the caller may stop there."""
        # Empty batches start the workers and load the policies, before the clock does.
        starting = {backend.submit(Batch(0, 0, 0)) for _ in range(backend.jobs)}
        while starting:
            for future in _done(starting, backend):
                starting.remove(future)
                future.result()
            yield
        began = monotonic() - self.seconds
        scheduler = Scheduler(self)
        playing: dict[Future[list[GameResult]], tuple[Batch, float]] = {}
        while not self.finished:
            while len(playing) < backend.jobs and (batch := scheduler.next_batch(backend.jobs)):
                playing[backend.submit(batch)] = batch, monotonic()
            scheduler.count()  # while the workers are busy again
            if not self.finished:
                for future in _done(playing, backend):
                    batch, since = playing.pop(future)
                    scheduler.collect(batch, future.result(), monotonic() - since)
            self.seconds = monotonic() - began
            yield


def _done(
    futures: Iterable[Future[list[GameResult]]], backend: Backend
) -> set[Future[list[GameResult]]]:
    """The futures that finish within a short wait. If none does, it checks the backend."""
    done = wait(futures, 0.1, FIRST_COMPLETED).done
    if not done:
        backend.check()
    return done


class Scheduler:
    """Decides which games go out next, and holds results until their turn to be counted."""

    def __init__(self, run: ArenaRun) -> None:
        self.plan, self.tallies = run.plan, run.tallies
        self.pairings = run.plan.pairings()
        self.sent = [tally.games for tally in run.tallies]
        self.sizes = [run.plan.unit] * len(run.tallies)
        self.held: dict[tuple[int, int], list[GameResult]] = {}

    def next_batch(self, jobs: int) -> Batch | None:
        """The next games to hand out, or None if all are out or too many await counting."""
        plan, sent = self.plan, self.sent
        waiting = [i for i, t in enumerate(self.tallies) if sent[i] < plan.games and not t.verdict]
        if not waiting or len(self.held) > MOST_AHEAD * jobs:
            return None
        # One setup at a time, with its pairings abreast, so that live standings are fair.
        index = min(waiting, key=lambda i: (self.pairings[i].setup, sent[i]))
        start = sent[index]
        sent[index] = min(plan.games, start + self.sizes[index])
        return Batch(index, start, sent[index])

    def collect(self, batch: Batch, results: list[GameResult], seconds: float) -> None:
        """Holds a batch's results, and sizes its pairing's next batch by the time taken."""
        self.held[batch.pairing, batch.start] = results
        wanted = len(results) * min(4.0, BATCH_SECONDS / max(seconds, 1e-6))
        unit = self.plan.unit
        self.sizes[batch.pairing] = max(1, int(min(wanted, MOST_IN_BATCH)) // unit) * unit

    def count(self) -> None:
        """Adds to the tallies each held batch whose earlier games have all been counted."""
        for index, start in sorted(self.held):
            tally = self.tallies[index]
            if start == tally.games or tally.verdict:
                tally.count(self.plan, self.pairings[index], self.held.pop((index, start)))


def all_cores() -> int:
    """The number of cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def local_backend(
    plan: Plan, jobs: int | None = None, quiet: bool = False, classes: Classes | None = None
) -> Iterator[Backend]:
    """A backend of processes on this machine. With `quiet`, what policies print is dropped."""
    units = ceil(plan.games / plan.unit) * len(plan.pairings())
    jobs = min(jobs or all_cores(), units)
    pool = WorkerPool(plan, quiet, classes)
    with ThreadPoolExecutor(jobs) as threads:
        try:
            yield Backend(lambda batch: threads.submit(pool.play, batch), jobs)
        finally:
            pool.close()
