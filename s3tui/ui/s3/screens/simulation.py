"""Simulation behind a screen: one job at a time, given up once nobody wants its answer."""

from collections.abc import Callable
from functools import partial
from time import sleep
from typing import TypeVar

from textual.worker import WorkType, get_current_worker

from s3tui.engine.text import percent
from s3tui.modes.trial import Abandoned, AfterGame, DifficultyTrial
from s3tui.play.policies import describe
from s3tui.ui.background import in_background
from s3tui.ui.screens.list_page import ListPage

R = TypeVar("R")


class SimulationPage(ListPage):
    """A list page that plays games in the background, one job at a time."""

    played = 0
    """The games that the current job has got through."""

    def simulate(self, job: Callable[[AfterGame], R], done: Callable[[R], object]) -> None:
        """Runs `job` in a thread, in place of any current job, and gives `done` its result."""
        self.played = 0
        # Not a coroutine yet: a job that is replaced before it starts would never be awaited.
        work: WorkType[None] = partial(self._simulate, job, done)
        self.run_worker(work, group="trial", exclusive=True)

    def stop_simulating(self) -> None:
        """Cancels the background job that is playing games, if there is one."""
        self.workers.cancel_group(self, "trial")

    async def _simulate(self, job: Callable[[AfterGame], R], done: Callable[[R], object]) -> None:
        """Runs `job` in the background and gives its result to `done`, or warns if it fails."""
        worker = get_current_worker()

        def tick() -> None:
            if worker.is_cancelled:
                raise Abandoned
            self.played += 1
            sleep(0.001)  # lets the screen's thread in

        try:
            result = await in_background(partial(job, tick))
        except Abandoned:
            return
        except Exception as error:
            self.s3.warn(f"The simulation failed: {describe(error)}")
        else:
            done(result)


def describe_trial(trial: DifficultyTrial) -> str:
    """A sentence that reports the heroes' wins in a trial, with a 95% interval."""
    low, high = trial.interval
    return (
        f"With {trial.policy} on both sides, the heroes won {trial.wins} of {trial.games} games "
        f"(95% interval {percent(max(low, 1e-9))} to {percent(min(high, 1 - 1e-9))})."
    )
