"""The study of a scenario. It rests on the content alone, so everyone who plays it shares one."""

from collections.abc import Hashable
from math import sqrt
from threading import Lock
from typing import Any

import msgspec

from s3tui.engine.activity import Activity
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import log_odds, logistic
from s3tui.engine.entries import Scenario
from s3tui.play.position import Position

from ..guides import guide_for
from ..prior.blend import prior_of
from .features import features
from .fitting import Fit, Model, Sample
from .habits import Habits
from .selfplay import Played, play

WORK = 40_000
"""The steps of self-play."""
_GUIDED = 1.25
"""A guide's work is counted as if little were remembered, so it is allowed this much more."""
MOST_GAMES = 400
ROUNDS = 5
"""Without a guide, play improves so many times."""
_SAMPLES = 2500
"""The most positions in one fit."""
_SWEEPS = 5
_TRACE = 0.6
"""TD(λ): how much of a position's target is the later result, and how little the next value."""
_DOUBT, _STIFFNESS, _GUIDED_STIFFNESS = 1.0, 80.0, 25.0
"""A guide takes most of the luck out of the results, so they are believed sooner."""
_SURE = 4.0
"""A prior's log odds count up to this."""
_BLUR = 0.4
"""The log odds by which a value errs, however many games are played."""
_BOLDNESS = 0.6
"""How much of a cautious value is the full model's. The rest only recalibrates the prior."""
_CARRY = 0.75
"""How much of what a guide's own play shows holds for better play too."""
_LEAST_TRUST = 0.5
_KEPT = 32


class Study:
    def __init__(self, activity: Activity[Any, Any], work: float) -> None:
        self.habits = Habits()
        self.model = self._plain = Model()
        self.games = 0
        """Those that the model was fitted to."""
        self._guided = guide_for(activity) is not None
        rounds, seed = 1 if self._guided else ROUNDS, 0
        work *= _GUIDED if self._guided else 1
        played, met = list[Played](), set[Hashable]()
        for _ in range(rounds):
            left, games = work / rounds, list[Played]()
            while left > 0 and len(games) < MOST_GAMES:
                games.append(play(activity, self.habits, seed, work / rounds, met))
                left -= games[-1].work + 1
                seed += 1
            played += games
            self._learn(played, len(games))

    def value(self, position: Position, cautious: bool = False) -> float:
        """The heroes' chance as a turn begins, or without a guide, after a throw."""
        prior = prior_of(position)
        if prior in (0.0, 1.0):
            return prior
        odds = self.model.odds(features(position.activity, position.state), _bounded(prior))
        if cautious:
            odds = _BOLDNESS * odds + (1 - _BOLDNESS) * self._plain.odds((), log_odds(prior))
        elif self._guided:
            odds = _CARRY * odds + (1 - _CARRY) * log_odds(prior)
        return logistic(odds)

    def margin(self, chance: float) -> float:
        """About one standard error of a value."""
        return chance * (1 - chance) * sqrt(_BLUR**2 + 3 / max(1, self.games))

    def _learn(self, played: list[Played], latest: int) -> None:
        games, count = list[Played](), 0
        for game in reversed(played):
            if count < _SAMPLES and game.stops:
                games.append(game)
                count += len(game.stops)
        samples = [
            # The positions of one game share one result, so a long game counts for little more.
            Sample(
                features(at.position.activity, at.position.state),
                _bounded(prior_of(at.position)),
                6 / (3 + len(game.stops)),
            )
            for game in games
            for at in game.stops
        ]
        if not samples:
            return
        fit = Fit(samples, _DOUBT, _GUIDED_STIFFNESS if self._guided else _STIFFNESS)
        for sweep in range(_SWEEPS):
            fit.sweep(_returns(games, fit.odds, _TRACE if sweep > 1 else 1.0))
        self.model, self.games = fit.model(), len(games)
        if self._guided:
            self._plain = _recalibration(samples, fit)
            return
        self.habits.age()
        returns, row = _returns(games, fit.odds, 0.8), 0
        for game in games[:latest]:
            for stop in game.stops:
                gain = returns[row] - logistic(fit.odds[row])
                for phase, ask, option in stop.choices:
                    self.habits.note(phase, ask, option, gain if ask.side == "heroes" else -gain)
                row += 1


def _recalibration(samples: list[Sample], fit: Fit) -> Model:
    """The nearest that the prior comes to the fit with only a bias and a trust."""
    bare = Fit([sample._replace(features=()) for sample in samples], _DOUBT, _STIFFNESS)
    for _ in range(_SWEEPS):
        bare.sweep([logistic(odds) for odds in fit.odds])
    plain = bare.model()
    return plain._replace(trust=max(_LEAST_TRUST, plain.trust))


def _returns(games: list[Played], odds: list[float], trace: float) -> list[float]:
    """What each position came to, with the luck taken out."""
    found, row = [], len(odds)
    for game in reversed(games):
        result = following = logistic(odds[row - 1]) if game.score is None else game.score
        for stop in reversed(game.stops):
            row -= 1
            result = trace * result + (1 - trace) * following - stop.luck
            following = logistic(odds[row])
            found.append(result)
    return found[::-1]


def _bounded(chance: float) -> float:
    return round(max(-_SURE, min(_SURE, log_odds(chance))), 6)


_ONE_AT_A_TIME = Lock()
"""The coach and the opponent think on different threads, and the second waits for the first."""


@owned_cache()
def study_of(activity: Activity[Any, Any]) -> Study:
    content = msgspec.json.encode(activity.scenario)
    with _ONE_AT_A_TIME:
        studies = _studies(activity.origin)
        if content not in studies:
            if len(studies) >= _KEPT:
                del studies[next(iter(studies))]
            studies[content] = Study(activity, WORK)
        return studies[content]


@owned_cache()
def _studies(origin: Scenario) -> dict[bytes, Study]:
    """The studies of a scenario and of those that it leads into, by their content.

    Each game opens its activities anew, and would otherwise have to study them again.
    """
    return {}
