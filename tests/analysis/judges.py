"""Judges whose opinions a test dictates."""

from random import Random

import msgspec

from s3tui.play.turns import take_option


class StubJudge:
    """Values positions by a function. `bonus` adds to the score of an option."""

    def __init__(self, value, bonus=lambda option: 0.0):
        self._value, self._bonus = value, bonus

    def value(self, position):
        return position.outcome.score if position.outcome else self._value(position)

    def scores(self, position, also=None):
        options = position.ask.options
        return {o: self.value(position.after(o)) + self._lead(position, o) for o in options}

    def _lead(self, position, option):
        """The largest bonus of the option and of the side's later choices in the same turn."""
        step = take_option(position, option)
        later = step.ask.options if step.ask and step.ask.side == position.ask.side else ()
        return max([self._bonus(option), *(self._lead(step.position, o) for o in later)])

    def after(self, before, position):
        return self.value(position)

    def margin(self, chance):
        return 0.05


def erratic(spread):
    """A judge whose opinion of each position is a fixed random number around a half."""

    def value(position):
        seed = msgspec.json.encode((position.phase, position.state.bodies, position.state.round))
        return 0.5 + Random(seed).uniform(-spread, spread)

    return StubJudge(value)
