"""Past results. Choosing one opens its replay."""

from collections import Counter
from functools import partial

from s3tui.engine.text import counted
from s3tui.storage.records import Record, load_records
from s3tui.storage.replays import replay_of
from s3tui.ui.opponents import policy_title
from s3tui.ui.screens.ledger import Ledger, Line
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.screens.saves import clock
from s3tui.ui.text import BRASS, CINNABAR, FAINT, JADE, Part, fit, line

_STYLES = {"Won": JADE, "Lost": CINNABAR, "Drawn": BRASS}


class RecordsScreen(Ledger):
    HELP = """
    ## Records
    Every finished game, the newest first. Choose one to step through its replay.
    Give its seed to `s3tui play ID --seed N` to face the same coins again.
    """
    TITLE = "Records"
    EMPTY = "No game has been finished yet. Each one will be listed here, with its replay."

    _records: list[Record] | None = None

    def lines(self) -> list[Line]:
        if self._records is None:
            faults: list[str] = []
            self._records = load_records(faults.append)
            if faults:
                self.s3.warn(f"{counted(len(faults), 'record')} left out. {faults[0]}")
        self.sub_title = _tally(Counter(record.result for record in self._records))
        tallies: dict[str, Counter[str]] = {}
        for record in self._records:
            tallies.setdefault(record.scenario, Counter())[record.result] += 1
        return [self._line(record, tallies[record.scenario]) for record in self._records]

    def _line(self, record: Record, tally: Counter[str]) -> Line:
        result = fit((record.result, _STYLES[record.result]), 7)
        opponent = fit(record.opponent, 13)
        text = line(result, fit(record.name, 33), " ", opponent, " ", (clock(record.when), FAINT))
        length = "" if record.kind == "adventure" else f" in {counted(record.rounds, 'round')}"
        detail: list[Part] = [
            line((record.name, "bold"), (f"  {record.scenario} · seed {record.seed}", FAINT)),
            f"{record.result}{length} against {policy_title(record.opponent)}, "
            f"with {', '.join(record.heroes)}.",
            f"Ending: {record.ending.replace('_', ' ').replace('-', ' ')}.",
            f"Your games here: {_tally(tally)}.",
        ]
        return Line(text, detail, partial(self._watch, record))

    def _watch(self, record: Record) -> None:
        self.app.push_screen(ReplayScreen(replay_of(record)))


def _tally(results: Counter[str]) -> str:
    return ", ".join(f"{results[name]} {name.lower()}" for name in _STYLES if results[name])
