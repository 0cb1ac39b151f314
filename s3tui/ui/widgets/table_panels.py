"""The Table screen's panels: a roll's odds, what was rolled, and a sheet in brief."""

from collections.abc import Sequence

from textual.content import Content

from s3tui.engine.display import Beat
from s3tui.engine.events import Thrown
from s3tui.engine.system import RollVerdict
from s3tui.engine.text import percent
from s3tui.modes.table.steps import Risk, TableRoll
from s3tui.play.rolls import RollOdds, bands, grade_name, odds_of, row_line, verdict_line
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    FAINT,
    JADE,
    STEAM,
    bar,
    fit,
    joined,
    line,
    plain,
    spread,
    wrapped,
)
from s3tui.ui.widgets.coins import faces
from s3tui.ui.widgets.drawing import Drawing

_MOST_LOGGED = 500
_MORE = "… a click shows the rest"


def _bars(lines: list[tuple[str, float]], full: float, width: int, style: str) -> list[Content]:
    """Returns a labelled bar and a percentage for each chance. A chance of `full` fills a bar."""
    indent = min(width * 3 // 5, max(len(label) for label, _ in lines) + 1)
    return [
        line(fit(label, indent), bar(chance, full, width - indent - 5, style))
        + plain(f"{percent(chance):>5}", "bold")
        for label, chance in lines
    ]


def _within(rows: list[Content], height: int, more: str) -> list[Content]:
    """Returns the rows that fit, ending with `more` if some do not."""
    return rows if len(rows) <= height else [*rows[: max(0, height - 1)], plain(more, FAINT)]


def beat_text(beat: Beat) -> str:
    """A line of the story with its figures."""
    return f"{beat.text} {beat.tail}".strip()


class RollChart(Drawing):
    """The grades of a roll, the harm that it risks, and the distribution of its total."""

    odds: RollOdds | None = None
    risks: Sequence[Risk] = ()
    note = ""
    """The name of the total, or why there are no odds."""

    def show(self, ready: TableRoll | None, fault: str = "") -> None:
        """Shows a roll's odds, or without a roll, the fault in what was typed."""
        self.odds = odds = odds_of(ready.roll) if ready else None
        self.note, self.risks = (ready.roll.total_name, ready.risks) if ready else (fault, ())
        success = odds.success if odds and "success" not in odds.grades else None
        self.border_subtitle = plain("" if success is None else f"succeeds {percent(success)}")
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns bars for the grades and totals, with the mean, or why there are no odds."""
        if self.odds is None:
            return _within(wrapped(self.note, width, CINNABAR), height, "…")
        grades = [(grade_name(grade), chance) for grade, chance in self.odds.grades.items()]
        drawn = _bars(grades, 1, width, BRASS) if grades else []
        for name, hurt, out in self.risks:
            drawn.append(spread(name, f"hurt {percent(hurt):>4} out {percent(out):>4}", width))
        drawn.append(plain(f"{grade_name(self.note)}: mean {self.odds.mean:z.2f}", FAINT))
        if (room := height - len(drawn)) > 1:
            totals = bands(self.odds.distribution, room)
            drawn += _bars(totals, max(chance for _, chance in totals), width, STEAM)
        return drawn[:height]


class Landings(Drawing):
    """The latest roll as it fell and what came of it, and as many earlier results as fit."""

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.history: list[list[Content]] = []
        """Every entry in full, the latest first."""
        self.headings: list[Content] = []
        """The result of each entry, the latest first."""
        self._throws: Sequence[Thrown] = ()
        self._die_names: Sequence[str] = ()
        self._told: Sequence[Beat] = ()

    def show_roll(self, throws: Sequence[Thrown], ready: TableRoll, verdict: RollVerdict) -> None:
        """Starts an entry with a roll's throws and its result."""
        style = {True: JADE, False: CINNABAR, None: BRASS}[verdict.success]
        self.show_heading(plain(verdict_line(ready.roll, verdict), style))
        self._throws, self._die_names = throws, ready.roll.die_names
        rows = [row_line(row, False, self._die_names) for thrown in throws for row in thrown.rows]
        self.history[0] += [plain(f" {text}", FAINT) for text in (ready.title, *rows) if text]

    def show_heading(self, heading: Content) -> None:
        """Starts an entry, above the earlier ones."""
        self._throws = self._told = ()
        self.headings = [heading, *self.headings[:_MOST_LOGGED]]
        self.history = [[heading.stylize("bold")], *self.history[:_MOST_LOGGED]]
        self.redraw()

    def tell(self, told: Sequence[Beat]) -> None:
        """Adds what came of it to the latest entry."""
        self._told = told
        for beat in told:
            self.history[0].append(plain(f" {beat_text(beat)}"))
            self.history[0] += [plain(f" {detail}", FAINT) for detail in beat.detail]
        self.redraw()

    def clear(self) -> None:
        """Forgets every entry."""
        self.headings, self.history = [], []
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the latest entry, and then the earlier results that fit.

        The arithmetic and then the faces give way to the story.
        """
        if not self.headings:
            return [plain("Enter rolls.", FAINT)]
        story = [row for beat in self._told for row in wrapped(beat_text(beat), width)]
        room = height - 1 - len(story)
        fitting = (self._thrown(width, True), self._thrown(width, False), self._thrown_in_brief())
        thrown = next((rows for rows in fitting if len(rows) <= room), [])
        drawn = _within([self.headings[0].stylize("bold"), *thrown, *story], height, _MORE)
        earlier = [line(("before: ", FAINT), heading) for heading in self.headings[1:height]]
        return (drawn + earlier)[:height]

    def _thrown(self, width: int, with_arithmetic: bool) -> list[Content]:
        """Returns the faces of the latest throws."""
        drawn = []
        for index, thrown in enumerate(self._throws):
            for number, row in enumerate(thrown.rows):
                against = "against " if index and not number else ""
                handful = faces(row, width - len(against), names=self._die_names)
                drawn.append(line((against, FAINT), handful))
                drawn += wrapped(row.arithmetic, width, FAINT) if with_arithmetic else []
        return drawn

    def _thrown_in_brief(self) -> list[Content]:
        """Returns the faces of the latest throws on one line."""
        sides = [
            " ".join(
                "".join("○●"[face] for face in row.faces)
                if row.worths
                else row.pips(self._die_names)
                for row in thrown.rows
            )
            for thrown in self._throws
        ]
        return [joined((" against ", FAINT), sides)]

    async def on_click(self) -> None:
        """Opens the whole log."""
        await self.run_action("screen.log")


class BriefSheet(Drawing):
    """What the chosen character can roll."""

    paragraphs: Sequence[str] = ()

    def show(self, name: str, paragraphs: Sequence[str]) -> None:
        """Replaces the name on the border, and the text."""
        self.border_title, self.paragraphs = plain(name), paragraphs
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns as much of the text as fits, with each ` · ` item whole on its line."""
        rows: list[Content] = []
        for paragraph in self.paragraphs:
            first, *items = paragraph.split(" · ")
            rows += wrapped(first, width)
            for item in items:
                longer = line(rows[-1], (" · ", FAINT), item)
                if longer.cell_length <= width:
                    rows[-1] = longer
                else:
                    rows += wrapped(item, width)
        return _within(rows, height, _MORE)

    async def on_click(self) -> None:
        """Opens the whole sheet."""
        await self.run_action("screen.sheet")
