"""A chase: the route, and the Lead as a gap between running figures."""

from textwrap import wrap

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region
from textual.timer import Timer

from s3tui.engine.entries import other
from s3tui.systems.s3.chase.course import ChaseCourse
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.chase.terms import finish_terms
from s3tui.ui.names import names_of
from s3tui.ui.s3.description.chase import describe_stretch, runner_notes
from s3tui.ui.s3.widgets.backdrops import BACKDROPS, Backdrop, paint_distance, paint_wayside
from s3tui.ui.s3.widgets.fighters import vitals
from s3tui.ui.s3.widgets.map import art
from s3tui.ui.text import BRASS, FAINT, RULE, SIDE_STYLES, joined, line, plain
from s3tui.ui.widgets.canvas import Canvas, Hotspot
from s3tui.ui.widgets.drawing import SteadyScenery

_STEPS = 12
_PITCH = 8
"""The width that a runner takes."""
_HILLS = 7


def _wrapped(terms: str, width: int) -> list[str]:
    """Wraps a list of terms that are separated by dots, breaking between terms."""
    glued = terms.replace(" ", "\N{NBSP}").replace("·\N{NBSP}", "· ")
    return [row.replace("\N{NBSP}", " ") for row in wrap(glued, width, break_on_hyphens=False)]


class LeadTrack(SteadyScenery):
    """The widget that draws a chase, and animates changes in the Lead."""

    def __init__(self, course: ChaseCourse, state: ChaseState) -> None:
        super().__init__()
        self.course = course
        self.state = state
        self._runner: int | None = None
        self._way = ""
        self._from = state.lead
        self._step = _STEPS
        self._timer: Timer | None = None
        self._names = names_of(tuple(sheet.name for sheet in course.sheets))
        quarry = course.scenario.quarry
        self._sides = [
            [who for who, sheet in enumerate(course.sheets) if sheet.side == side]
            for side in (other(quarry), quarry)
        ]

    def show(self, state: ChaseState, runner: int | None, way: str = "") -> None:
        """Shows the state, with the runner and the way that the player has highlighted."""
        before = self.state
        if (before, self._runner, self._way) == (state, runner, way):
            return
        self.state, self._runner, self._way = state, runner, way
        moved = (before.round, before.lead) != (state.round, state.lead)
        if moved and self.is_mounted and self.app.animation_level != "none":
            self._from, self._step = before.lead, 0
            self._timer = self._timer or self.set_interval(0.06, self._stride)
        self.redraw()

    def _stride(self) -> None:
        """Advances the animation by one frame."""
        self._step += 1
        if self._step >= _STEPS and self._timer:
            self._timer.stop()
            self._timer = None
        self.redraw()

    def _teams(self) -> list[list[int]]:
        """The pursuers and the quarry, each with the one who runs this stretch first."""
        state = self.state
        named = [*(declared.who for declared in state.declared), self._runner]
        return [
            sorted(team, key=lambda who: (who not in named, state.bodies[who].down))
            for team in self._sides
        ]

    def lines(self, width: int, height: int) -> list[Content]:
        """Paints the route, runners, Lead track and stakes as room allows, and returns the rows."""
        teams, stakes = self._teams(), self._stakes(self.state.round, width - 2)
        rounds = range(1, len(self.course.scenario.route) + 1)
        most = max(len(self._stakes(number, width - 2)) for number in rounds)
        self.canvas = canvas = Canvas(width, height := min(height, most + _HILLS + 10))
        # The track comes first, then the stakes, the route, the runners and their figures.
        stakes = stakes[: max(0, height - 2)]
        spare = height - 2 - len(stakes)
        route, spare = spare > 0, spare - 1
        stage = art.STAGE if spare >= art.STAGE else 0
        lit = min(2, max(0, spare - stage - (spare - stage > 1)))
        track = height - lit - 2 - max(len(stakes), min(most, height - lit - 7 - 3 * (height > 14)))
        if route:
            canvas.write(1, 0, self._route(width - 2))
        band = Region(0, track - stage, width, stage)
        self._paint_scenery(band, min(_HILLS, band.y - 1 - route))
        self._paint_runners(teams, band, named=band.y > route)
        self._paint_track(track)
        for y, (row, way) in enumerate(stakes, track + 2):
            canvas.write(1, y, row)
            if way:
                canvas.picks.append((Region(0, y, width, 1), Hotspot(way)))
        canvas.tint(Region(0, height - lit, width, lit), "on $surface")
        for y, row in enumerate(
            self._status([team[0] for team in teams], width)[:lit], height - lit
        ):
            canvas.write(1, y, row)
        return canvas.rows()

    def _status(self, pair: list[int], width: int) -> list[Content]:
        """A row of vitals for each of the two front runners, the hero first."""
        course, state, rows = self.course, self.state, []
        indent = min(18, max(cell_len(course.sheets[who].name) for who in pair))
        for who in sorted(pair, key=lambda who: course.sheets[who].side != "heroes"):
            notes = runner_notes(course, state, who)
            sheet, body = course.sheets[who], state.bodies[who]
            rows.append(
                vitals(sheet, body, sheet.protection(), course.rules, notes, indent, width - 2)
            )
        return rows

    def _stakes(self, number: int, width: int) -> list[tuple[Content, str]]:
        """Rows for what a round's stretch offers, each with its way's ID or an empty string."""
        course, stretch = self.course, describe_stretch(self.course, number)
        offers = [plain(", ".join(stretch.skills))] if stretch.skills else []
        offers += [plain(stretch.mount, BRASS)] if stretch.mount else []
        offers += [plain(f"✦ {trick}", BRASS) for trick, _ in stretch.tricks]
        rows = [(line(("Here ", FAINT), joined((" · ", FAINT), offers)), "")] if offers else []
        for key, way in stretch.ways.items():
            sign = "»" if key == self._way else "◇"
            if key in self.state.ways:
                sign = "▶"
            name = f"{sign} {way.name}  "
            room = max(width // 2, width - cell_len(name))
            first, *rest = _wrapped(way.text, room)
            rows.append((line((name, f"bold {BRASS}"), plain(first)), key))
            rows += [(plain(" " * (width - room) + more), key) for more in rest]
        if course.finishes(number):
            rows.append((plain(f"⚑ {finish_terms(course.scenario)}", BRASS), ""))
        return rows

    def _route(self, width: int) -> Content:
        """The stretches on one line. Those already run are dropped if the line is too long."""
        route = self.course.scenario.route
        now = min(max(self.state.round, 1), len(route)) - 1
        stops = [
            plain(
                stop.name, f"bold reverse {BRASS}" if index == now else FAINT if index < now else ""
            )
            for index, stop in enumerate(route)
        ]
        stops += [plain("⚑", BRASS)] if self.course.scenario.finish else []
        whole = joined((" › ", FAINT), stops)
        rest = joined((" › ", FAINT), stops[now:])
        return line(("Route ", FAINT), whole if whole.cell_length + 6 <= width else rest)

    def _paint_scenery(self, band: Region, lines: int) -> None:
        """Paints the stretch's backdrop, which scrolls as the runners go."""
        canvas, state = self.canvas, self.state
        stretch, run = self.course.stretch(state.round), 2 * (state.round * _STEPS + self._step)
        if scenery := self.course.scenario.scenery_of(stretch):
            backdrop = BACKDROPS[scenery]
        else:
            backdrop = Backdrop(art.skyline if all(state.mounts) else art.town, wayside=())
        distance = Region(0, band.y - 1 - lines, band.width, lines)
        paint_distance(canvas, backdrop, stretch.name, distance, run)
        paint_wayside(canvas, backdrop, stretch.name, band, run)
        canvas.tint(band.grow((int(lines >= 0), 0, 0, 0)), f"on {art.DISTANT}")

    def _followers(self, team: list[int]) -> int:
        """How many of a team are drawn beside its front runner. The rest are only named."""
        return min(len(team) - 1, self.canvas.width // 50)

    def _lead_column(self, lead: float) -> int:
        """The column of a Lead on the track."""
        left, right = (5 + _PITCH * self._followers(team) for team in self._sides)
        return round(left + lead * (self.canvas.width - left - right) / self.course.scenario.gone)

    def _paint_runners(self, teams: list[list[int]], band: Region, named: bool) -> None:
        """Paints both teams as far apart as the Lead, under their names if `named`."""
        canvas, course, state = self.canvas, self.course, self.state
        lead = self._from + (state.lead - self._from) * self._step / _STEPS
        lead = state.lead if self._step >= _STEPS else lead
        fronts = (
            self._lead_column(CAUGHT) - 3,
            max(self._lead_column(CAUGHT) + _PITCH, self._lead_column(lead)) - 3,
        )
        if band.height and not course.scenario.scenery_of(course.stretch(state.round)):
            gap = fronts[1] - fronts[0] - _PITCH
            canvas.put(fronts[0] + _PITCH, band.bottom - 1, ("  ·  . " * gap)[:gap], FAINT)
        end = 0
        for team, front, way in zip(teams, fronts, (-1, 1), strict=True):
            style = SIDE_STYLES[course.sheets[team[0]].side]
            drawn = team[: 1 + self._followers(team)] if band.height else []
            for rank, who in enumerate(drawn):
                x, down = front + way * rank * _PITCH, state.bodies[who].down
                sprite = art.runner(course.mount(state, who), self._step + rank + way, down)
                ink = style if rank else f"bold {style}"
                if down:
                    ink = FAINT
                # The wayside would make the figure hard to read.
                for y in band.line_range:
                    canvas.put(x, y, " " * _PITCH)
                sign = self._names.letters[who]
                art.paint_lettered(canvas, x, band.y, sprite, ink, (sign, f"bold reverse {ink}"))
                canvas.picks.append((Region(x, band.y, _PITCH - 1, 3), Hotspot(fighters=(who,))))
            if named:
                end = self._paint_names(team, front if way > 0 else 1, end, band.y - 1, style)

    def _paint_names(self, team: list[int], start: int, after: int, y: int, style: str) -> int:
        """Writes a team's names from about `start`, and gives the column after them."""
        canvas, sheets = self.canvas, self.course.sheets
        names = [plain(sheets[team[0]].name, f"bold {style}")]
        names += [plain(self._names.short(sheets[who].name), style) for who in team[1:]]
        room = min(canvas.width // 2 - 2, sum(name.cell_length + 2 for name in names))
        x = max(after + 1, min(start, canvas.width - room))
        end = x + room
        captions = list(zip(team, names, strict=True))
        # The pursuers' names run the way that they do, if none of them would be cut.
        for who, name in captions[:: -1 if not after and room < canvas.width // 2 - 2 else 1]:
            last = canvas.write(x, y, name, end - x)
            canvas.picks.append((Region(x, y, last - x, 1), Hotspot(fighters=(who,))))
            x = last + 2
        return end

    def _paint_track(self, y: int) -> None:
        """Paints the scale of Leads on line `y`, with its labels below."""
        canvas, now, chase = self.canvas, self.state.lead, self.course.scenario
        roomy = self._lead_column(1) - self._lead_column(0) > 9
        canvas.put(0, y, "─" * canvas.width, RULE)
        canvas.put(
            self._lead_column(CAUGHT),
            y,
            "━" * (self._lead_column(now) - self._lead_column(CAUGHT)),
            BRASS,
        )
        for lead in range(CAUGHT, chase.gone + 1):
            post, style = self._lead_column(lead), f"bold {BRASS}" if lead == now else FAINT
            canvas.put(post, y, "●" if lead == now else "○", style)
            name = f"Lead {lead}" if roomy else str(lead)
            name = {CAUGHT: "Caught", chase.gone: "Gone"}.get(lead, name)
            name += " ⚑" if lead == chase.finish else ""
            if canvas.blank(post - len(name) // 2 - 1, y + 1) or lead == now:
                canvas.put(post - len(name) // 2, y + 1, name, style)
