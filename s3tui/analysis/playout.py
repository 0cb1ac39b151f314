"""Playing on from a position with sampled throws, for any estimate that is made by trial."""

from collections.abc import Callable
from random import Random

from s3tui.analysis.links import LinkCrosser
from s3tui.engine.dice import sample_results
from s3tui.engine.stages import Log, Option
from s3tui.play.position import Position


class Playout:
    """One imagined continuation of a game.

    `choose` makes every decision, and `rng` throws the dice. With `links`, play goes on through
    linked scenarios, and without, it stops at one. Events are added to `log`, if one is given.
    """

    def __init__(
        self,
        start: Position,
        choose: Callable[[Position], Option],
        rng: Random,
        links: LinkCrosser | None = None,
        log: Log | None = None,
    ) -> None:
        self._choose, self._rng, self._links, self._log = choose, rng, links, log
        self.position = links.cross(start) if links else start
        self.steps = 0

    @property
    def over(self) -> bool:
        """Whether there is nothing more to choose or throw."""
        return self.position.ask is None and not self.position.dice

    def step(self) -> Position:
        """Makes the next choice or throw, and returns where it led before any link is crossed."""
        position = self.position
        if position.ask:
            after = position.after(self._choose(position), self._log)
        else:
            after = position.landed(sample_results(position.dice, self._rng), self._log)
        self.position = self._links.cross(after) if self._links else after
        self.steps += 1
        return after
