"""The tables that the endless screens share: the best runs, and what the roads pay."""

from collections.abc import Sequence

from textual.content import Content

from s3tui.engine.text import counted, percent
from s3tui.modes import gauntlet
from s3tui.storage.progress import BEST_SHOWN, GauntletScore
from s3tui.ui.text import BRASS, FAINT, JADE, RULE, fit, line, plain
from s3tui.ui.widgets.drawing import Drawing


class BestRuns(Drawing):
    """The table of best gauntlet scores, in two columns if the panel is short."""

    BORDER_TITLE = "Best gauntlets"
    scores: Sequence[GauntletScore] = ()

    def show(self, scores: Sequence[GauntletScore]) -> None:
        """Redraws the table with these scores."""
        self.scores = scores
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the best scores in one column, or in two if `height` is too small."""
        if height >= BEST_SHOWN:
            return [self._place(place, width) for place in range(BEST_SHOWN)]
        half, rows = width // 2 - 1, BEST_SHOWN // 2
        return [
            line(fit(self._place(place, half), half), "  ", self._place(place + rows, half))
            for place in range(rows)
        ]

    def _place(self, place: int, width: int) -> Content:
        """The table's row at this index, or a placeholder if no run has filled it."""
        rank = (f"{place + 1:>2} ", FAINT)
        if place >= len(self.scores):
            first = ("No run yet. Any score tops this.", FAINT)
            return line(rank, ("·" * (width - 3), RULE) if place else first)
        best = self.scores[place]
        end = counted(best.wins, "win")
        if width >= 50:
            end = f"{'retired' if best.retired else 'fell'} after {end}"
        heroes = (", ".join(best.heroes), FAINT)
        score = (f"{best.score:>5}  ", f"bold {BRASS}")
        return line(rank, score, fit(end, 23 if width >= 50 else 8), heroes)


class RoadAhead(Drawing):
    """The table of each road's intended win rate and points in the coming bouts."""

    BORDER_TITLE = "The road ahead"
    wins = 0

    def show(self, wins: int) -> None:
        """Redraws the table, starting at the bout that follows `wins` wins."""
        self.wins = wins
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns a row for each coming bout that fits, between the headings and a note."""
        names = (fit((name, "bold"), 14) for name in gauntlet.ROADS)
        rows = [line(fit(("Bout", "bold"), 7), *names)]
        for wins in range(self.wins, self.wins + height - 3):
            aims = (gauntlet.aim_of(name, wins) for name in gauntlet.ROADS)
            cells = (
                fit(line(fit(percent(aim), 4), (f"+{gauntlet.prize_for(aim)}", JADE)), 14)
                for aim in aims
            )
            rows.append(line(fit((f"{wins + 1:>3}", FAINT), 7), *cells))
        note = "The wins aimed at for a fresh party, and the points."
        return [*rows, Content(), plain(note, FAINT)]
