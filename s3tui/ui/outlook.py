"""Looking ahead for the player, off the screen's thread: odds first, and then enemies' intents."""

import asyncio
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from time import monotonic, sleep
from typing import Any

from msgspec.structs import replace

from s3tui.engine.activity import Activity
from s3tui.engine.stages import Log, Option
from s3tui.play.forecast import Chooser, Forecast, Forecaster, unknown
from s3tui.play.intents import Intent
from s3tui.play.position import Graph, Position
from s3tui.play.replies import built_in, reply_of
from s3tui.play.seats import HUMAN
from s3tui.systems import open_activity
from s3tui.ui.background import in_background
from s3tui.ui.reader import reader_for

SLOW = 0.2
"""Seconds without the opponent's reply, after which the range over all replies is counted."""
_QUIET = 0.02
"""Seconds that counting stands still after a key, to leave the interpreter to the repaint."""
MOST_INTENTS = 12
Job = Callable[[Chooser, Callable[[], None]], object]
"""Slow work that is given the opponent's replies, and a function to call often along the way."""


class _Unwanted(Exception):
    """Raised on a worker's thread to abandon a result that is no longer needed."""


class Understudy:
    """A copy of the opponent, on a copy of the activity, so that the two share no memory."""

    def __init__(self, activity: Activity[Any, Any], name: str | None) -> None:
        self.name = name
        self.stranger = name is not None and not built_in(name)
        self.turn = asyncio.Lock()
        """The lock that lets one outlook at a time consult this copy."""
        self._scenario = activity.scenario

    @cached_property
    def _copy(self) -> tuple[Graph, Chooser]:
        """Returns a private graph of the scenario, and a predictor of the opponent's choices."""
        return Graph(open_activity(self._scenario)), reply_of(self.name)

    @property
    def why_a_range(self) -> str:
        """Why the opponent's reply cannot be foreseen, in a few words."""
        if self.name == HUMAN:
            return "the other player replies"
        return "the reply is unknown" if self.stranger else "the reply is random"

    def groups_with_intents(self, position: Position) -> list[Sequence[int]]:
        """The opponent's fighters whose intents are shown at a decision. A person's never are."""
        if self.name == HUMAN or position.ask is None:
            return []
        groups = position.activity.presenter.foes_with_intents(position.state, position.ask.side)
        return list(groups[:MOST_INTENTS])

    def __call__(self, position: Position) -> Option | None:
        graph, reply = self._copy
        return reply(graph.at(position.phase, position.state))


class Outlook:
    """What is known so far about one decision. `changed` is called as more comes in."""

    def __init__(self, start: Position, foe: Understudy, changed: Callable[[], object]) -> None:
        assert start.ask
        side = start.ask.side
        self.foe = foe
        self.odds: dict[Position, Forecast | None] = {}
        """The odds against the opponent's reply, by where a draft ends."""
        self.ranges: dict[Position, Forecast | None] = {}
        """The odds over all replies, shown while the opponent's is being worked out."""
        self.intents: dict[int, Intent] = {}
        self.results: dict[Hashable, object] = {}
        """What each job has returned, by its key."""
        self._jobs: Mapping[Hashable, Job] = {}
        self._start, self._changed = start, changed
        self._wanted: Mapping[Position, Log] = {}
        self._pending_groups = foe.groups_with_intents(start)
        self._open = True
        self._found: dict[int, Intent] = {}
        self._asked = self._told = monotonic()
        self._stirred = asyncio.Event()
        self._weighing: dict[bool, Position | None] = {}
        self._exactly = Forecaster(side, self._reply, between=partial(self._checkpoint, True))
        self._roughly = Forecaster(side, unknown, between=partial(self._checkpoint, False))

    @property
    def busy(self) -> bool:
        """Whether any odds or intents are still to be worked out."""
        return self._open and bool(self._missing or self._pending_groups or self._undone_jobs)

    @property
    def _missing(self) -> list[Position]:
        """Returns the wanted positions whose exact odds are not known yet."""
        return [end for end in self._wanted if end not in self.odds]

    @property
    def _undone_jobs(self) -> list[Hashable]:
        """Returns the keys of the wanted jobs that have no result yet."""
        return [key for key in self._jobs if key not in self.results]

    def want_jobs(self, jobs: Mapping[Hashable, Job]) -> None:
        """Asks for these jobs to be done, the most pressing first, and no others."""
        self._jobs, self._asked = jobs, monotonic()
        self._stirred.set()

    def want(self, ends: Mapping[Position, Log]) -> None:
        """Asks for the odds at these draft ends, the most pressing first, and at no others.

        Each comes with the events that lead to it.
        """
        self._wanted, self._asked = ends, monotonic()
        self._stirred.set()

    def close(self) -> None:
        """Tells the background work on odds and intents to stop."""
        self._open = False
        self._stirred.set()

    async def run(self) -> None:
        """Works until it is closed."""
        ranging = asyncio.create_task(self._range())
        try:
            async with self.foe.turn:
                while self._open:
                    self._stirred.clear()
                    with suppress(_Unwanted):
                        await self._work()
        finally:
            self.close()
            ranging.cancel()

    async def _work(self) -> None:
        """Works out the next missing odds, job or intent, or else waits for a request."""
        if missing := self._missing:
            end = self._weighing[True] = missing[0]
            self.odds[end] = await in_background(partial(self._exactly, end, self._wanted[end]))
        # A lone intent, such as an announced turn, is quick, and is read before the plans are.
        elif (undone := self._undone_jobs) and len(self._pending_groups) != 1:
            key = undone[0]
            between = partial(self._job_checkpoint, key)
            self.results[key] = await in_background(partial(self._jobs[key], self.foe, between))
        elif self._pending_groups:
            group, self._weighing[True] = self._pending_groups[0], None
            between = partial(self._checkpoint, True)
            intent = await in_background(
                partial(reader_for(self._start).intent, group[0], self._reply, between)
            )
            del self._pending_groups[0]
            self._found |= {who: replace(intent, actor=who) for who in group}
            # The map is costly to draw, so quick intents are handed over together.
            if self._pending_groups and monotonic() - self._told < SLOW:
                return
            self.intents = dict(self._found)
        else:
            await self._stirred.wait()
            return
        self._told = monotonic()
        if self._open:
            self._changed()

    async def _range(self) -> None:
        """Fills in `ranges` whenever the opponent's reply is slow to work out."""
        while not self.foe.stranger:
            missing = [end for end in self._missing if end not in self.ranges]
            if not missing or monotonic() - self._asked < SLOW:
                await asyncio.sleep(SLOW / 2)
                continue
            end = self._weighing[False] = missing[0]
            with suppress(_Unwanted):
                self.ranges[end] = await in_background(
                    partial(self._roughly, end, self._wanted[end])
                )
                self._changed()

    def _reply(self, position: Position) -> Option | None:
        """Returns the opponent's predicted choice, first abandoning the work if it is stale."""
        self._checkpoint(True)
        return self.foe(position)

    def _checkpoint(self, exactly: bool) -> None:
        """Abandons stale work, and pauses it after a key. Intents give way to any odds."""
        end = self._weighing[exactly]
        stale = self._missing if end is None else end not in self._wanted or end in self.odds
        self._yield_to_screen(bool(stale))

    def _job_checkpoint(self, key: Hashable) -> None:
        """Abandons a job that is no longer wanted, and pauses one after a key."""
        self._yield_to_screen(key not in self._jobs)

    def _yield_to_screen(self, stale: bool) -> None:
        """Raises `_Unwanted` if the work is stale, or else waits for a recent key's repaint."""
        if stale or not self._open:
            raise _Unwanted
        if (rest := self._asked + _QUIET - monotonic()) > 0:
            sleep(rest)
