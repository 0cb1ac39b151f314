"""Which options have paid, for activities that have no rules of thumb."""

from collections import defaultdict
from math import sqrt
from random import Random

from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position

WHIM = 0.2
"""How often self-play tries any option at all."""
_PLAIN = 0.02
"""The head start of the plain choice, which is sure to move play on."""
_DOUBT = 2.0
"""The standard errors that are taken off what an option seems to gain or lose.

A wasted action costs so little that chance would often favour it, but a habit of it loses.
"""
_NOISE = 0.25
"""A variance that keeps a few equal results from passing for certainty."""
_FADING = 0.8


class _Tally:
    def __init__(self) -> None:
        self.tries = self.gain = self.squares = 0.0

    def mean(self) -> float:
        return self.gain / self.tries

    def variance(self) -> float:
        """Of the mean."""
        return (self.squares - self.gain * self.mean() + _NOISE) / (self.tries * self.tries)


class Habits:
    """An option is judged among these very options, leaning on how it does wherever it comes."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[object, bool], _Tally] = defaultdict(_Tally)
        """Of an option when it was taken, and when it was passed over for the plain one."""
        self._best: dict[tuple[str, Ask], Option] = {}

    def note(self, phase: str, ask: Ask, option: Option, gain: float) -> None:
        """`gain` is what followed, less what was expected, for the side that chose."""
        plain = option == ask.options[ask.default]
        for rival in ask.options if plain else (option,):
            for key in _keys(phase, ask, rival):
                tally = self._tallies[key, plain]
                tally.tries += 1
                tally.gain += gain
                tally.squares += gain * gain

    def age(self) -> None:
        """Older tries count for less, since the play around them has changed."""
        self._best = {}
        for tally in self._tallies.values():
            tally.tries *= _FADING
            tally.gain *= _FADING
            tally.squares *= _FADING

    def merit(self, phase: str, ask: Ask, option: Option) -> float:
        """What it has been shown to gain over the plain choice."""
        if option == ask.options[ask.default]:
            return 0.0
        merit = -_PLAIN
        for key in _keys(phase, ask, option):
            own, usual = self._tallies.get((key, False)), self._tallies.get((key, True))
            if own and usual:
                gain = own.mean() - usual.mean()
                doubt = _DOUBT * sqrt(own.variance() + usual.variance())
                merit = max(gain - doubt, min(gain + doubt, merit))
        return round(merit, 6)

    def best(self, position: Position) -> Option:
        phase, ask = position.phase, position.ask
        assert ask is not None
        best = self._best.get((phase, ask))
        if best is None:
            best = self._best[phase, ask] = max(
                ask.options, key=lambda o: self.merit(phase, ask, o)
            )
        return best

    def explore(self, position: Position, rng: Random, whim: float = WHIM) -> Option:
        assert position.ask is not None
        luck, options = rng.random(), position.ask.options
        return options[int(luck / whim * len(options))] if luck < whim else self.best(position)


def _keys(phase: str, ask: Ask, option: Option) -> tuple[object, object]:
    """The plain choice tells something of the position, so only like is compared with like."""
    return (phase, ask.side, ask.options[ask.default].verb, option), (phase, ask, option)
