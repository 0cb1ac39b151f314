"""Which options have paid, for activities that have no rules of thumb."""

from collections import defaultdict
from random import Random

from s3tui.engine.stages import Ask, Option
from s3tui.play.position import Position

WHIM = 0.2
"""How often self-play tries any option at all."""
_FEW = 12.0
"""So many tries count for as much as what was known before them."""
_PLAIN = 0.02
"""The head start of the plain choice, which is sure to move play on."""
_FADING = 0.6


class Habits:
    """An option is judged among these very options, leaning on how it does wherever it comes."""

    def __init__(self) -> None:
        self._gains: dict[object, list[float]] = defaultdict(lambda: [0.0, 0.0])
        self._best: dict[tuple[str, Ask], Option] = {}

    def note(self, phase: str, ask: Ask, option: Option, gain: float) -> None:
        """`gain` is what followed, less what was expected, for the side that chose."""
        for key in ((phase, ask.side, option), (phase, ask, option)):
            tally = self._gains[key]
            tally[0] += gain
            tally[1] += 1

    def age(self) -> None:
        """Older tries count for less, since the play around them has changed."""
        self._best = {}
        for tally in self._gains.values():
            tally[:] = _FADING * tally[0], _FADING * tally[1]

    def merit(self, phase: str, ask: Ask, option: Option) -> float:
        merit = 0.0
        for key in ((phase, ask.side, option), (phase, ask, option)):
            gain, tries = self._gains.get(key, (0.0, 0.0))
            merit = (gain + _FEW * merit) / (tries + _FEW)
        return round(merit + _PLAIN * (option == ask.options[ask.default]), 6)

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
