"""The tray where coins and dice land."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from s3tui.engine.dice import Coins, Die
from s3tui.engine.entries import Side
from s3tui.engine.events import Thrown, ThrownRow
from s3tui.ui.text import BRASS, FAINT, LIT, SIDE_STYLES, clip, joined, line, plain, spread
from s3tui.ui.widgets.drawing import Drawing

FRAMES = 9
_SPIN = "◐◓◑◒"


def faces(
    row: ThrownRow, width: int, landed: float = 1, frame: int = 0, names: Sequence[str] = ()
) -> Content:
    """A handful on one line, as large as fits. Heads show their worth, and tails nothing."""
    large, small = [], []
    for index, face in enumerate(row.faces):
        if index >= landed * len(row.faces):
            spin = _SPIN[(frame + index) % 4]
            large.append(plain(f"({spin})", BRASS))
            small.append(plain(spin, BRASS))
        elif not row.worths:
            large.append(plain(f"[{face}]", f"bold {BRASS}"))
            small.append(plain(face, f"bold {BRASS}"))
        else:
            large.append(plain(f"({row.worths[index]})", LIT) if face else plain("( )", FAINT))
            small.append(plain("●", BRASS) if face else plain("○", FAINT))
    for index, name in enumerate(names):
        large[index] = line((f"{name} ", FAINT), large[index])
        small[index] = line((name[0], FAINT), small[index])
    forms = [joined(" ", large), joined(" ", small)]
    if row.worths:
        forms.append(joined("", small))
    else:
        # Dice are left off whole: half of a 10 would read as a 1.
        kept = range(min(len(small) - 1, width), 0, -1)
        forms += [joined(" ", [*small[:count], ("…", FAINT)]) for count in kept]
    return next((form for form in forms if form.cell_length <= width), clip(forms[-1], width))


def in_hand(dice: Sequence[Die], actor: int) -> list[Content]:
    """The coins that a fighter is about to throw, and the most that each handful can come to."""
    rows = []
    for die in dice:
        if isinstance(die, Coins) and die.thrower == actor:
            for handful in die.handfuls():
                note = f" {handful.label} {handful.lowest} to {handful.highest}"
                rows.append(line((_unthrown(handful.worths), BRASS), (note, FAINT)))
    return rows


def _unthrown(worths: Sequence[int]) -> str:
    """Draws a few coins with their worths, or many as a row of dots."""
    if len(worths) < 5:
        return "".join(f"({worth})" for worth in worths)
    if len(worths) <= 12:
        return "●" * len(worths)
    return "●" * 12 + "…"


def _big_coin(face: int, worth: int, spin: int | None) -> tuple[Content, ...]:
    """Returns the three lines of a large coin: spinning, showing its worth, or on its back."""
    if spin is not None:
        turning = (("  ▄  ", "  █  ", "  ▀  "), (" ▄▄▄ ", " █ █ ", " ▀▀▀ "))[spin % 2]
        return tuple(plain(row, BRASS) for row in turning)
    if face:
        return plain("▗▄▄▄▖", BRASS), plain(f"{worth:^5}", LIT), plain("▝▀▀▀▘", BRASS)
    return tuple(plain(row, FAINT) for row in ("╭───╮", "│ □ │", "╰───╯"))


def _total(thrown: Thrown) -> Content:
    """A throw's total, with its sum where the heads alone do not explain it."""
    lead = "total "
    if len(thrown.rows) == 1 and (row := thrown.rows[0]).worths:
        heads = sum(worth for face, worth in zip(row.faces, row.worths, strict=True) if face)
        if heads != thrown.total:
            lead = f"{heads}{thrown.total - heads:+} = "
    return line((lead, FAINT), (str(thrown.total), "bold"))


class CoinTray(Drawing):
    thrown: Sequence[Thrown] = ()
    _cast: Sequence[tuple[str, Side]] = ()
    _die_names: Sequence[str] = ()
    _frame = FRAMES

    def on_mount(self) -> None:
        """Titles the tray "Last throw"."""
        self.border_title = plain("Last throw")

    def show(
        self,
        thrown: Sequence[Thrown],
        cast: Sequence[tuple[str, Side]],
        frame: int = FRAMES,
        die_names: Sequence[str] = (),
    ) -> None:
        """Shows throws. Before the last of the `FRAMES`, some coins are still in the air."""
        self.thrown, self._cast, self._frame = thrown, cast, frame
        self._die_names = die_names
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns each thrower's name, total and coins or dice, as large as they will fit."""
        if not self.thrown:
            return [plain("Nothing has been thrown yet.", FAINT)]
        landed = max(0, self._frame - 3) / (FRAMES - 3)
        rows = [row for thrown in self.thrown for row in thrown.rows]
        blocks = not getattr(self.app, "ascii", False)
        roomy = blocks and len(self.thrown) + 3 * len(rows) <= height
        drawn: list[Content] = []
        for thrown in self.thrown:
            name, side = self._cast[thrown.actor]
            total = _total(thrown) if landed == 1 else ""
            skill = f" {thrown.rows[0].label}" if len(thrown.rows) == 1 else ""
            who = line((name, f"bold {SIDE_STYLES[side]}"), (skill, FAINT))
            drawn.append(spread(who, total, width))
            if len(self.thrown) + len(rows) > height:
                share = width // len(thrown.rows) - 3
                handfuls = [self._faces(row, share, landed) for row in thrown.rows]
                drawn.append(joined((" │ ", FAINT), handfuls))
                continue
            for row in thrown.rows:
                if not (skill or row.worths):
                    drawn += self._dice(
                        row, width, landed, len(self.thrown) + 2 * len(rows) <= height
                    )
                    continue
                label = "" if skill else f" {row.label}"
                if roomy and row.worths and len(row.faces) * 6 - 1 + len(label) <= width:
                    drawn += self._big(row, landed, label)
                else:
                    handful = self._faces(row, width - len(label), landed)
                    drawn.append(line(handful, (label, FAINT)))
        if self._die_names and landed == 1 and len(drawn) + len(rows) <= height:
            # Which die counted is not plain from the faces.
            drawn += [clip((row.arithmetic, FAINT), width) for row in rows]
        return drawn

    def _faces(self, row: ThrownRow, width: int, landed: float) -> Content:
        """Draws a handful on one line, at the tray's frame."""
        return faces(row, width, landed, self._frame, self._die_names)

    def _dice(self, row: ThrownRow, width: int, landed: float, roomy: bool) -> list[Content]:
        """Draws one of a throw's several handfuls of dice, and never cuts its result."""
        point = row.arithmetic.rpartition(": ")[2] if landed == 1 else ""
        if cell_len(row.label + point) >= width:
            point = point.rpartition("= ")[2]
        if roomy:
            return [
                spread((row.label, FAINT), point, width),
                self._faces(row, width, landed),
            ]
        handful = self._faces(row, width - len(point) - 1, landed)
        return [spread(line(handful, (f" {row.label}", FAINT)), point, width)]

    def _big(self, row: ThrownRow, landed: float, label: str) -> list[Content]:
        """Returns three lines of large coins, of which the fraction `landed` have settled."""
        coins = [
            _big_coin(face, worth, None if index < landed * len(row.faces) else self._frame + index)
            for index, (face, worth) in enumerate(zip(row.faces, row.worths, strict=True))
        ]
        top, middle, bottom = (joined(" ", strip) for strip in zip(*coins, strict=True))
        return [top, line(middle, (label, FAINT)), bottom]
