"""Plays a fight many times, to learn how often it is won and how often each part of it happens."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from s3tui.engine.events import Event, Round
from s3tui.modes.trial import DifficultyTrial
from s3tui.play.game import Game
from s3tui.play.policies import DEFAULT_POLICY, load_policy
from s3tui.play.seeds import derive
from s3tui.systems.s3.combat.events import Twisted
from s3tui.systems.s3.combat.plot.record import trait_gained
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.state import Mark


class Milestone(NamedTuple):
    """Something that a game may come to: a round's number, an event's index or a trait's ID."""

    kind: Literal["round", "event", "trait"]
    which: Any


class Rehearsal:
    """The games of one fight so far, with one policy on both sides."""

    def __init__(self, fight: Skirmish, policy: str = DEFAULT_POLICY) -> None:
        self.fight = fight
        self.trial = DifficultyTrial(0, 0, policy)
        self.rounds = 0
        """The rounds of all the games together."""
        self.reached: Counter[Milestone] = Counter()
        """How many games came to each milestone."""
        self.examples: dict[Milestone, tuple[Game, int]] = {}
        """A game that went on after each milestone, and the length of its history there."""

    def play(self, check: Callable[[], None] = lambda: None) -> Game:
        """Plays the next game without counting it. `check` may raise to stop it part of the way."""
        game = Game(self.fight, derive(0, "trial", self.trial.games))
        policy = load_policy(self.trial.policy)
        players = {"heroes": policy(), "foes": policy()}
        while game.outcome is None:
            check()
            if decision := game.decision:
                game.choose(players[decision.side].choose(decision))
            else:
                game.throw()
        return game

    def count(self, game: Game) -> None:
        """Adds a finished game to the figures."""
        assert game.outcome
        self.trial = self.trial.after(game.outcome.score)
        self.rounds += game.outcome.rounds
        for milestone, steps in milestones(game).items():
            self.reached[milestone] += 1
            if game.history[steps - 1].after.outcome is None:
                self.examples.setdefault(milestone, (game, steps))

    def share(self, milestone: Milestone) -> float:
        """The share of the games that came to a milestone."""
        return self.reached[milestone] / self.trial.games


def milestones(game: Game) -> dict[Milestone, int]:
    """The length of a game's history when its own fight first came to each milestone."""
    fight = game.history[0].after.activity
    found: dict[Milestone, int] = {}
    for steps, entry in enumerate(game.history, 1):
        for event in entry.events if entry.after.activity is fight else ():
            if milestone := _milestone_of(event):
                found.setdefault(milestone, steps)
    return found


def _milestone_of(event: Event) -> Milestone | None:
    """The milestone that an event of the log stands for, if any."""
    if isinstance(event, Round):
        return Milestone("round", event.number)
    if isinstance(event, Twisted) and event.number is not None:
        return Milestone("event", event.number)
    trait = trait_gained(event)
    return Milestone("trait", Mark(trait).pack_id) if trait else None
