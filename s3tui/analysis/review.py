"""A finished game looked over: the chance to win through it, its errors, and its luck."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from s3tui.analysis.judge import Judge, best_of, coach_judges
from s3tui.analysis.solver import Solver
from s3tui.engine.events import Round
from s3tui.play.game import Game, HistoryEntry

NOTICEABLE = 0.005
"""An error that costs less is counted, but not listed."""


class Slip(Struct, frozen=True):
    """One of the heroes' decisions that gave something away."""

    cost: float
    round: int
    throw: int
    """How many throws came before it."""
    prompt: str
    chosen: str
    better: str


class Review:
    """Every figure is the heroes' chance to win, or a change in it.

    As in GNU Backgammon, a throw's luck is the chance after it less the mean over all the ways that
    it could have landed, and an error is the chance after the best option less that after the one
    taken. With exact values, the start, the luck and both sides' errors add up to the result.
    """

    def __init__(self, entries: Sequence[HistoryEntry]) -> None:
        self.name = entries[0].after.activity.scenario.name
        self.entries = entries
        self.chances: list[float] = []
        """At the start, after each throw, and at the end."""
        self.luck = 0.0
        self.errors = {"heroes": 0.0, "foes": 0.0}
        self.lapses = {"heroes": 0, "foes": 0}
        """How many of each side's errors were noticeable."""
        self.throws = 0
        self.slips: list[Slip] = []
        """The costliest first."""
        self.exact = True
        self._judges = coach_judges()
        self._round = 0

    @property
    def unexplained(self) -> float:
        """What estimates that changed their mind leave over."""
        play = self.errors["foes"] - self.errors["heroes"]
        return self.chances[-1] - self.chances[0] - self.luck - play

    def work(self) -> Iterator[int]:
        """Fills the review in, yielding how many entries are done, so that it can be stopped."""
        for done, entry in enumerate(self.entries, 1):
            before = entry.before
            if before and (before.ask or before.dice):
                judge = self._judges(before)
                self.exact &= isinstance(judge, Solver)
                if not self.chances:
                    self.chances.append(judge.value(before))
                if before.dice:
                    self.chances.append(judge.after(before, entry.after))
                    self.throws += 1
                    self.luck += self.chances[-1] - judge.value(before)
                else:
                    self._weigh(entry, judge)
            self._round += sum(type(event) is Round for event in entry.events)
            yield done
        last = self.entries[-1].after
        if last.outcome and self.chances[-1:] != [last.outcome.score]:
            self.chances.append(last.outcome.score)
        self.slips.sort(key=lambda slip: -slip.cost)

    def _weigh(self, entry: HistoryEntry, judge: Judge) -> None:
        position, chosen = entry.before, entry.option
        assert position and position.ask and chosen
        ask, activity, state = position.ask, position.activity, position.state
        scores = judge.scores(position, chosen)
        best = best_of(ask, scores)
        cost = abs(scores[best] - scores[chosen])
        self.errors[ask.side] += cost
        self.lapses[ask.side] += cost >= NOTICEABLE
        if ask.side == "heroes" and cost >= NOTICEABLE:
            taken, better = (activity.label(state, ask, option) for option in (chosen, best))
            self.slips.append(
                Slip(cost, self._round, self.throws, activity.prompt(state, ask), taken, better)
            )


def reviews(game: Game) -> list[Review]:
    """One for the game, or one for each fight and chase of an adventure. None is filled in yet."""
    if not game.position.activity.episodic and not any(p.activity.episodic for p in game.waiting):
        return [Review(game.history)] if game.history else []
    chapters: list[list[HistoryEntry]] = [[]]
    for entry in game.history:
        if not entry.after.activity.episodic:
            chapters[-1].append(entry)
        elif chapters[-1]:
            chapters.append([])
    return [Review(chapter) for chapter in chapters if chapter]
