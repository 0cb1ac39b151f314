"""An act's map, above the omen for the leg that is about to be travelled."""

from textual.content import Content
from textual.geometry import Region

from s3tui.systems.s3.campaign.influence_text import KIND_NAMES
from s3tui.systems.s3.campaign.influences import Kind
from s3tui.systems.s3.campaign.maps import ActMap
from s3tui.systems.s3.campaign.route import CampaignActivity
from s3tui.systems.s3.campaign.state import RunState
from s3tui.ui.s3.description.campaign import (
    Coordinates,
    MapPlace,
    describe_map,
    reachable,
    waiting_rivals,
)
from s3tui.ui.s3.widgets import hexagram
from s3tui.ui.s3.widgets.party import fit_on_line
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
    EMBER,
    FAINT,
    JADE,
    LIT,
    RULE,
    SIDE_MARKS,
    STEAM,
    centred,
    fit,
    joined,
    line,
    plain,
)
from s3tui.ui.widgets.canvas import Hotspot, topmost
from s3tui.ui.widgets.drawing import Clickable

_STYLES: dict[Kind, str] = {
    "elite": CINNABAR,
    "boss": CINNABAR,
    "fight": EMBER,
    "ride": EMBER,
    "chase": EMBER,
    "market": BRASS,
    "rest": JADE,
}
_BRIEFLY = {"goods for sale": "goods", "the unknown": "unknown", "any reward": "any"}
_SIDE_STYLES = {"heroes": JADE, "foes": CINNABAR, None: EMBER}
_LINK, _BOXED = 3, 22


class Atlas(Clickable):
    """An act's map. The highlighted road, and all that it leads to, are in colour."""

    def __init__(self, route: CampaignActivity, state: RunState) -> None:
        super().__init__()
        self.route = route
        self.state = state
        self.picks: list[tuple[Region, Hotspot]] = []
        self.lane: int | None = None
        self.cast = 6
        """The lines of the omen that have fallen."""

    def show(self, state: RunState, lane: int | None) -> None:
        """Redraws the map for this state, with the road in `lane` highlighted."""
        self.state, self.lane = state, lane
        self.redraw()

    def pick_at(self, x: int, y: int) -> Hotspot | None:
        """Returns the hotspot of the place that is drawn at this cell, or None."""
        return topmost(self.picks, x, y)

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the map, followed by as much about the boss and the omen as fits."""
        boxed = height >= _BOXED
        chart, omen = self.chart(width, boxed), self._omen(width)
        spare = height - len(chart) - len(omen)
        if omen and spare < 1:
            return [*chart, *self._omen(width, crowded=True)]
        waiting = self._boss_rows(width, max(0, spare))
        gap = [Content()] if spare - len(waiting) > 1 else []
        return [*chart, *gap, *waiting, *gap, *omen]

    def chart(self, width: int, boxed: bool) -> list[Content]:
        """The map's rows, with each place in a box if `boxed`. Also records the click areas."""
        state, legs = self.state, self.route.map(self.state)
        roads, now = self.route.roads(state), len(state.path)
        lit = [(now, lane) for lane in roads if self.lane in (lane, None)]
        ahead = reachable(legs, lit)
        cell = min(14, (width + _LINK) // len(legs) - _LINK)
        lanes, tall = len(legs[0]), 5 if boxed else 2
        rows: list[list[Content]] = [[] for _ in range(lanes * tall - boxed)]
        self.picks = []
        for leg, places in enumerate(describe_map(self.route, state)):
            column = [fit("", cell)] * len(rows)
            for lane, place in enumerate(places):
                top = tall * (lane if len(places) > 1 else lanes // 2)
                block = self._place(place, (leg, lane), ahead, cell, boxed)
                column[top : top + len(block)] = block
                area = Region(leg * (cell + _LINK), top, cell, len(block))
                self.picks.append((area, Hotspot(place=(leg, lane))))
            links = self._links(legs, leg, ahead, tall, len(rows))
            for row, text, link in zip(rows, column, links, strict=True):
                row += [text, link]
        return [line(*row[:-1]) for row in rows]

    def _place(
        self, place: MapPlace, at: Coordinates, ahead: set[Coordinates], cell: int, boxed: bool
    ) -> list[Content]:
        """The rows that draw one place, `cell` wide. The places in `ahead` are in colour."""
        path = self.state.path
        style = _STYLES.get(place.kind, STEAM) if at in ahead else RULE
        name = "Foe" if place.kind == "elite" and not boxed else KIND_NAMES[place.kind]
        note, risk = _BRIEFLY.get(place.gain, place.gain), "!" * min(3, place.danger)
        if at[0] < len(path):
            taken = path[at[0]] == at[1]
            style, note, risk = "bold" if taken else RULE, "✓" if taken else "", ""
        elif at[0] == len(path) and at[1] in self.route.roads(self.state):
            style = _STYLES.get(place.kind, STEAM)
        chosen = at == (len(path), self.lane)
        soft = FAINT if style != RULE else RULE
        if not boxed:
            title = centred(f"{name} {risk}".strip(), cell).stylize(LIT if chosen else style)
            return [title, centred((note, soft), cell)]
        edge, inner = BRASS if chosen else style, cell - 2
        title = centred(name, inner).stylize(LIT if chosen else style)
        foot = f" {risk} " if risk else ""
        return [
            plain(f"╭{'─' * inner}╮", edge),
            line(("│", edge), title, ("│", edge)),
            line(("│", edge), centred((note, soft), inner), ("│", edge)),
            plain(f"╰{foot:─^{inner}}╯", edge),
        ]

    def _links(
        self, legs: ActMap, leg: int, ahead: set[Coordinates], tall: int, height: int
    ) -> list[Content]:
        """The column of lines that join a leg's places to those of the next leg."""
        marks: dict[int, tuple[str, bool]] = {}
        path, middle = self.state.path, len(legs[0]) // 2
        for lane, place in enumerate(legs[leg]):
            for to in place.onward:
                walked = path[leg : leg + 2] == (lane, to)
                open_ = (leg + 1, to) in ahead and ((leg, lane) in ahead or path[leg:] == (lane,))
                end = middle if len(legs[leg + 1]) == 1 else to
                row = tall * lane + (tall > 2) if end == lane else tall * max(lane, end) - 1
                mark = "───" if end == lane else " ╲ " if end > lane else " ╱ "
                other, bright = marks.get(row, ("", False))
                if other and bright == (walked or open_):
                    marks[row] = " ╳ ", bright
                elif not bright:
                    marks[row] = mark, walked or open_
        drawn = (marks.get(row, ("   ", False)) for row in range(height))
        return [plain(mark, f"bold {BRASS}" if bright else RULE) for mark, bright in drawn]

    def _omen(self, width: int, crowded: bool = False) -> list[Content]:
        """The hexagram and its reading. If `crowded`, the boss's row may replace the verse."""
        omens, omen = self.route.scenario.omens, self.state.omen
        if omens is None or omen is None:
            return []
        room = width - hexagram.INDENT
        reading, rules = hexagram.reading(omens, omen, room), hexagram.rules(omens, omen, room)
        if crowded:
            rules += self._boss_rows(room, 1)
            reading = reading if len(reading) + len(rules) <= 6 else reading[:1]
        words = reading + rules
        return hexagram.beside(hexagram.strokes(omen, self.cast), words if self.cast == 6 else [])

    def _boss_rows(self, width: int, height: int) -> list[Content]:
        """Rows that name the act's boss and the rivals who wait there."""
        route, state = self.route, self.state
        boss = plain(route.map(state)[-1][0].stop.name, f"bold {CINNABAR}")
        full, brief = [line(("At the end: ", FAINT), boss)], [boss]
        for rival in waiting_rivals(route, state):
            style = _SIDE_STYLES[rival.side]
            full.append(plain(rival.summary, style))
            brief.append(plain(f"{SIDE_MARKS[rival.side].strip() or '?'} {rival.name}", style))
        rows = joined((" · ", FAINT), full).wrap(width)
        return rows if len(rows) <= height else [fit_on_line(brief, width)][:height]
