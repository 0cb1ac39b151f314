"""The evaluator for activities that have no other: it plays each option out many times."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from math import exp, sqrt
from random import Random
from statistics import fmean

from s3tui.analysis.links import LinkCrosser
from s3tui.analysis.playout import Playout
from s3tui.analysis.priority import give_way
from s3tui.analysis.solver import DRAW
from s3tui.engine.caches import owned_cache
from s3tui.engine.chances import add_up
from s3tui.engine.entries import Scenario
from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Graph, Position
from s3tui.systems import open_activity

STEPS = 400
"""The steps of the rules that one evaluation may take, for each unit of effort."""
TRAINING_STEPS = 30_000
"""The steps of self-play that train a scenario's rollout policy."""
LONGEST_ROLLOUT = 1000
"""The steps after which a rollout is called a draw."""
CROWD = 25
"""A step counts once more for every so many fighters and options, since they slow it."""
MOST_OPTIONS = 10
"""The options that are played out: those that the rollout policy likes best."""
DEFAULT_LOGIT = 2.0
"""The head start of the default option in a rollout policy."""
LEARNING_RATE = 0.4
PRIOR_GAIN = 0.025
"""The score that an option is expected to gain for each logit, before any rollout."""
PRIOR_VARIANCE = 0.07**2
"""The variance of an option's true gain about that expectation."""


class _Weight:
    """One feature's share of a logit, which AdaGrad moves."""

    value = 0.0
    _squares = 4.0  # starting above 0 keeps one game from moving a rare feature far

    def learn(self, gradient: float) -> None:
        self._squares += gradient * gradient
        self.value += LEARNING_RATE * gradient / sqrt(self._squares)


class RolloutPolicy:
    """A softmax policy for both sides, which sees the question and never the state."""

    def __init__(self, start: Position) -> None:
        """Learns from self-play by REINFORCE, with the mean of recent scores as its baseline."""
        self._by_feature: dict[Hashable, _Weight] = defaultdict(_Weight)
        self._by_ask: dict[Ask, list[list[_Weight]]] = {}
        self._favourites: dict[Ask, Option] = {}
        rng, scores, steps = Random(0), [DRAW], TRAINING_STEPS
        while steps > 0:
            slopes: dict[_Weight, float] = defaultdict(float)
            score, length = _rollout(start, partial(self._sample, rng, slopes), rng)
            advantage = score - fmean(scores[-40:])
            for weight, slope in slopes.items():
                weight.learn(advantage * slope)
            scores.append(score)
            steps -= length

    def logits(self, ask: Ask) -> list[float]:
        """Returns how much the policy likes each option."""
        logits = [verb.value + own.value + exact.value for verb, own, exact in self._weights(ask)]
        logits[ask.default] += DEFAULT_LOGIT
        return logits

    def favourite(self, ask: Ask) -> Option:
        """Returns the option that the policy likes best."""
        if (option := self._favourites.get(ask)) is None:
            logits = self.logits(ask)
            option = self._favourites[ask] = ask.options[logits.index(max(logits))]
        return option

    def _weights(self, ask: Ask) -> list[list[_Weight]]:
        """Returns the weights of each option: for its verb, itself, and itself in this question."""
        if (weights := self._by_ask.get(ask)) is None:
            kind = ask.side, ask.kind
            features = [((kind, o.verb), (kind, o), (ask, o)) for o in ask.options]
            weights = self._by_ask[ask] = [[self._by_feature[f] for f in row] for row in features]
        return weights

    def _sample(self, rng: Random, slopes: dict[_Weight, float], ask: Ask) -> Option:
        """Draws an option, and adds the gradient of its log chance, negated for the foes."""
        odds = [exp(logit) for logit in self.logits(ask)]
        chosen, total, sign = rng.choices(ask.options, odds)[0], add_up(odds), _sign(ask)
        for option, share, weights in zip(ask.options, odds, self._weights(ask), strict=True):
            slope = sign * (float(option is chosen) - share / total)
            for weight in weights:
                slopes[weight] += slope
        return chosen


class RolloutEvaluator:
    """A `Judge` for any activity. Each figure depends only on the position and the effort."""

    def __init__(self, effort: int) -> None:
        self._steps = STEPS * effort
        self._fewest_rollouts = effort

    def value(self, position: Position) -> float:
        """Returns the heroes' mean score when both sides follow the rollout policy."""
        return fmean(_results([position], self._steps, self._fewest_rollouts)[0])

    def after(self, before: Position, position: Position) -> float:
        """Returns the value of `position`, which does not depend on `before`."""
        return self.value(position)

    def margin(self, chance: float) -> float:
        """Returns the standard error of the fewest rollouts that a value may rest on."""
        count = self._fewest_rollouts + 2  # a win and a loss are added, so that it is never 0
        chance = (chance * self._fewest_rollouts + 1) / count
        return sqrt(chance * (1 - chance) / count)

    def scores(self, position: Position, also: Option | None = None) -> dict[Option, float]:
        """Compares each option with the policy's favourite, under common random numbers."""
        ask = position.ask
        assert ask is not None
        policy, sign = _policy(position.activity.scenario), _sign(ask)
        logits = dict(zip(ask.options, policy.logits(ask), strict=True))
        options = sorted(logits, key=lambda option: -logits[option])[:MOST_OPTIONS]
        if also and also not in options:
            options.append(also)
        starts = [position.after(option) for option in options]
        results = _results(starts, self._steps, 1)
        gains = [0.0]
        for option, scores in zip(options[1:], results[1:], strict=True):
            differences = [own - usual for own, usual in zip(scores, results[0], strict=True)]
            prior = sign * PRIOR_GAIN * (logits[option] - logits[options[0]])
            gains.append(_posterior_mean(differences, prior))
        if len(results[0]) < self._fewest_rollouts:
            results = _results(starts[:1], 0, self._fewest_rollouts)
        # Clipping each score to 0 and 1 would tie options, so their common level gives way.
        level = max(-min(gains), min(1 - max(gains), fmean(results[0])))
        return {option: min(1.0, level + gain) for option, gain in zip(options, gains, strict=True)}


@owned_cache()
def _policy(scenario: Scenario) -> RolloutPolicy:
    return RolloutPolicy(Graph(open_activity(scenario)).start())


def _results(starts: list[Position], steps: int, fewest: int) -> list[list[float]]:
    """Returns the scores of rollouts from each start. The nth of each has the same seed."""
    policy = _policy(starts[0].activity.scenario)
    results: list[list[float]] = [[] for _ in starts]
    while steps > 0 or len(results[0]) < fewest:
        for start, scores in zip(starts, results, strict=True):
            score, length = _rollout(start, policy.favourite, Random(len(scores)))
            scores.append(score)
            steps -= length
    return results


def _rollout(start: Position, choose: Callable[[Ask], Option], rng: Random) -> tuple[float, int]:
    """Returns the heroes' score and the steps taken. Linked scenarios get default choices."""
    graph = Graph(start.activity)  # the game's own graph may be slower, or remember every step

    def decide(position: Position) -> Option:
        ask = position.ask
        assert ask is not None
        return choose(ask) if position.graph is graph else ask.options[ask.default]

    playout = Playout(graph.at(start.phase, start.state), decide, rng, LinkCrosser())
    steps = 1  # starting counts, so that a budget runs out even when play is already over
    while not playout.over and steps < LONGEST_ROLLOUT:
        give_way()
        ask, cast = playout.position.ask, playout.position.activity.cast
        steps += 1 + (len(cast) + (len(ask.options) if ask else 0)) // CROWD
        playout.step()
    outcome = playout.position.outcome
    return outcome.score if outcome else DRAW, steps


def _sign(ask: Ask) -> int:
    return 1 if ask.side == "heroes" else -1


def _posterior_mean(differences: list[float], prior: float) -> float:
    """Returns the expected gain, given paired differences in score and a normal prior."""
    count, mean = len(differences), fmean(differences)
    # The added half keeps a few equal results from passing for certainty.
    squares = add_up([(each - mean) * (each - mean) for each in differences]) + 0.5
    error_variance = squares / (count * count)
    return prior + (mean - prior) * PRIOR_VARIANCE / (PRIOR_VARIANCE + error_variance)
