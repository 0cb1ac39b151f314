"""A chase: the route, and the Lead as a gap between two running figures."""

from random import Random
from textwrap import wrap

from rich.cells import cell_len
from textual.content import Content
from textual.timer import Timer

from s3tui.engine.entries import other
from s3tui.systems.s3.chase.course import Course
from s3tui.systems.s3.chase.state import CAUGHT, ChaseState
from s3tui.systems.s3.chase.terms import finish_terms, way_terms
from s3tui.systems.s3.gear import Mount
from s3tui.systems.s3.skills import skill_name
from s3tui.ui.text import BRASS, FAINT, RULE, SIDE_STYLES, clip, fit, joined, line, plain
from s3tui.ui.widgets.drawing import Scenery
from s3tui.ui.widgets.fighters import ailments, vitals

_STEPS = 12
_SPRITE = 9
_AFOOT = (("  ─  __o ", " ──   /\\_", "  ─ _/\\  "), (" ─    _o ", "  ── </_ ", " ─    /> "))
_HORSE = ((" ─  o ,_ ", "─ ~═╩═╝' ", " ─ ╱╲ ╱╲ "), ("─   o ,_ ", " ─~═╩═╝' ", "─  ╲╱ ╲╱ "))
_WHEELS = ((" ≈  __o  ", "≈≈ ▄▄█\\▖ ", " ─(+)═(+)"), ("≈   __o  ", " ≈ ▄▄█\\▖ ", "─ (x)═(x)"))


def _sprite(mount: Mount | None, frame: int) -> tuple[str, ...]:
    poses = _AFOOT if mount is None else _HORSE if mount.skill == "animal_handling" else _WHEELS
    return poses[frame % 2]


def _skyline(name: str, width: int, offset: int) -> str:
    """Each stretch has roofs of its own, which pass by as the runners go."""
    rng = Random(name)
    roofs = "".join(rng.choice("  ▁▂▂▃▄▅") * rng.randint(2, 6) for _ in range(40))
    return "".join(roofs[(offset + x) % len(roofs)] for x in range(width))


def _wrapped(terms: str, width: int) -> list[str]:
    """Lines break between the terms, and not inside one."""
    glued = terms.replace(" ", "\N{NBSP}").replace("·\N{NBSP}", "· ")
    return [row.replace("\N{NBSP}", " ") for row in wrap(glued, width, break_on_hyphens=False)]


class LeadTrack(Scenery):
    DEFAULT_CSS = "LeadTrack { padding: 0 1; }"

    def __init__(self, course: Course, state: ChaseState) -> None:
        super().__init__()
        self.course = course
        self.state = state
        self._runner: int | None = None
        self._from = state.lead
        self._step = _STEPS
        self._timer: Timer | None = None

    def show(self, state: ChaseState, runner: int | None) -> None:
        """`runner` is the hero whom the player has in mind."""
        before = self.state
        if (before, self._runner) == (state, runner):
            return
        self.state, self._runner = state, runner
        animate = self.app.animation_level != "none"
        if animate and (before.round, before.lead) != (state.round, state.lead):
            self._from, self._step = before.lead, 0
            self._timer = self._timer or self.set_interval(0.06, self._stride)
        self.redraw()

    def _stride(self) -> None:
        self._step += 1
        if self._step >= _STEPS and self._timer:
            self._timer.stop()
            self._timer = None
        self.redraw()

    def runners(self) -> list[int]:
        """The pursuer, then the quarry."""
        course, state = self.course, self.state
        named = [declared.who for declared in state.declared]
        named += [] if self._runner is None else [self._runner]
        return [
            next(w for w in (*named, *course.runners(state, side)) if course.sheets[w].side == side)
            for side in (other(course.scenario.quarry), course.scenario.quarry)
        ]

    def lines(self, width: int, height: int) -> list[Content]:
        course, state = self.course, self.state
        stretch, pair = course.stretch(state.round), self.runners()
        indent = min(18, max(cell_len(course.sheets[who].name) for who in pair))
        status = []
        for who in sorted(pair, key=lambda who: course.sheets[who].side != "heroes"):
            body, mount = state.bodies[who], course.mount(state, who)
            marks = ailments(body) + ([mount.name] if mount else [])
            if carry := state.carry[course.sheets[who].side != course.scenario.quarry]:
                marks.append(f"this roll {carry:+}")
            status.append(vitals(course.sheets[who], body, course.rules, marks, indent))
        ways = [plain(", ".join(map(skill_name, stretch.skills)))] if stretch.skills else []
        ways += [plain(f"{stretch.mount.name} waits here", BRASS)] if stretch.mount else []
        ways += [plain(f"✦ {trick.name}", BRASS) for trick in stretch.tricks]
        scenery = _skyline(stretch.name, width, 2 * (state.round * _STEPS + self._step))
        names, *figures = self._figures(pair, width)
        here = [line(("Here ", FAINT), joined((" · ", FAINT), ways))] if ways else []
        staked = self._stakes(width)
        # Each line has the least height at which it is still drawn. The stakes come first.
        more = len(staked) + len(here) - 1
        rows = [
            (4 + len(staked), self._route(width)),
            (13 + more, Content()),
            (10 + more + 2 * bool(staked), plain(scenery, RULE)),
            (3 + len(staked), names),
            *((11 + more if staked else 7, figure) for figure in figures),
            *((1, row) for row in self._track(width)),
            (13 + more, Content()),
            *((5 + len(staked) if staked else 8, row) for row in here),
            *enumerate(staked, 3),
            *zip((7 + more, 8 + more) if staked else (9, 11), status, strict=True),
            (14 + more, Content()),
        ]
        return [row for least, row in rows if height >= least]

    def _stakes(self, width: int) -> list[Content]:
        """This stretch's ways, with a mark on each that has been taken, and the finish."""
        course, state = self.course, self.state
        rows = []
        for way in course.stretch(state.round).ways:
            name = (f"{'▶' if way.id in state.ways else '◇'} {way.name}  ", f"bold {BRASS}")
            room = max(width // 2, width - cell_len(name[0]))
            first, *rest = _wrapped(way_terms(way), room)
            rows += [line(name, plain(first)), *(plain(" " * (width - room) + s) for s in rest)]
        if course.finishes(state.round):
            rows.append(plain(f"⚑ {finish_terms(course.scenario)}", BRASS))
        return rows

    def _route(self, width: int) -> Content:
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

    def _post(self, lead: float, width: int) -> int:
        """The column of a Lead on the track."""
        return round(_SPRITE // 2 + 1 + lead * (width - _SPRITE - 2) / self.course.scenario.gone)

    def _figures(self, pair: list[int], width: int) -> list[Content]:
        course, state = self.course, self.state
        lead = self._from + (state.lead - self._from) * self._step / _STEPS
        lead = state.lead if self._step >= _STEPS else lead
        gap = max(_SPRITE, self._post(lead, width) - _SPRITE // 2 - 1)
        behind, ahead = (course.sheets[who] for who in pair)
        styles = [f"bold {SIDE_STYLES[sheet.side]}" for sheet in (behind, ahead)]
        first = clip((behind.name, styles[0]), self._post(course.scenario.gone / 3, width) - 7)
        second = clip((ahead.name, styles[1]), width // 3)
        start = max(first.cell_length + 2, min(gap + 2, width - second.cell_length))
        sprites = [_sprite(course.mount(state, w), self._step + i) for i, w in enumerate(pair)]
        dust = ("", "", "  ·  . " * width)
        rows = [
            line(
                (near, styles[0]),
                (trail[: gap - _SPRITE].ljust(gap - _SPRITE), FAINT),
                (far, styles[1]),
            )
            for near, trail, far in zip(sprites[0], dust, sprites[1], strict=True)
        ]
        return [fit(first, start) + second, *rows]

    def _track(self, width: int) -> list[Content]:
        now, chase = self.state.lead, self.course.scenario
        roomy = self._post(1, width) - self._post(0, width) > 9
        rail, signs = Content(), Content()
        for lead in range(CAUGHT, chase.gone + 1):
            post = self._post(lead, width)
            style = f"bold {BRASS}" if lead == now else FAINT
            span = ("━", BRASS) if CAUGHT < lead <= now else ("─", RULE)
            rail += line(
                (span[0] * (post - rail.cell_length), span[1]), ("●" if lead == now else "○", style)
            )
            name = f"Lead {lead}" if roomy else str(lead)
            name = {CAUGHT: "Caught", chase.gone: "Gone"}.get(lead, name)
            name += " ⚑" if lead == chase.finish else ""
            signs = fit(signs, post - len(name) // 2) + plain(name, style)
        return [rail + plain("─" * (width - rail.cell_length), RULE), signs]
