"""A fight's picture: its goal, its map and the figures of those in the spotlight."""

from typing import cast

from rich.cells import cell_len
from textual.content import Content
from textual.events import MouseMove
from textual.geometry import Region

from s3tui.play.game import Game
from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.spec import Skirmish
from s3tui.systems.s3.combat.terms import soak
from s3tui.ui.layout.routes import LinkRoute
from s3tui.ui.s3.description.zones import fight_rules
from s3tui.ui.s3.omens import omens
from s3tui.ui.s3.widgets.bonuses import bonus_row
from s3tui.ui.s3.widgets.crowd import Crowd, Focus
from s3tui.ui.s3.widgets.fighters import vitals
from s3tui.ui.s3.widgets.map.blow import paint_blow
from s3tui.ui.s3.widgets.map.plan import planned, shape_of
from s3tui.ui.s3.widgets.map.road import Road
from s3tui.ui.s3.widgets.map.zones import Map
from s3tui.ui.s3.widgets.next_line import next_line
from s3tui.ui.s3.widgets.terrain import features, heading, standings
from s3tui.ui.s3.words import WARNING, innate_traits, threat_text
from s3tui.ui.text import BRASS, EMBER, FAINT, clip, joined, line, plain
from s3tui.ui.widgets.canvas import Canvas, Hotspot
from s3tui.ui.widgets.drawing import Clickable, SteadyScenery

_WITH_GOAL = 7
"""The height from which the goal has a line."""
_ROOMY = 16
"""The height from which the events, the fight's rules and the second fighter each get a line."""


class Picture:
    """Paints one fight, in any state and at any size."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self._shape = shape_of(field)
        self._rules = [line((f"✦ {r.name}: ", f"bold {BRASS}"), r.text) for r in fight_rules(field)]

    def has_boxes(self, width: int, room: int) -> bool:
        """Whether the ground can be drawn, and not only listed, in `room` lines."""
        return self.field.mounted or planned(self._shape, width, room) is not None

    def paint(self, crowd: Crowd, width: int, height: int, footer: int = 0) -> Canvas:
        """Paints the fight at a height that no state changes, above `footer` blank lines."""
        coming = omens(self.field, crowd.state)
        forecast = height >= _ROOMY and bool(self.field.scenario.events)
        rules_line = height >= _ROOMY and bool(self._rules)
        bonus_line = height >= _WITH_GOAL and bool(self.field.scenario.goals)
        top = (height >= _WITH_GOAL) + bonus_line + forecast + rules_line
        way: LinkRoute = ()
        room = max(1, height - top - footer)
        if self.field.mounted:
            canvas = Canvas(width, top + Road.height(room) + footer)
            Road(crowd, canvas, Region(0, top, width, Road.height(room))).paint()
        elif plan := planned(self._shape, width, room):
            canvas = Canvas(width, top + plan.height + footer)
            zones = Map(crowd, coming, canvas, top)
            zones.paint(plan)
            way = zones.way
        else:
            canvas = Canvas(width, top + min(room, len(self._shape.sites)) + footer)
            Map(crowd, coming, canvas, top).paint_list(room)
        notes = [line((f"{WARNING}{o.when}: ", f"bold {EMBER}"), o.what) for o in coming]
        if top:
            soonest = notes[0] if notes and not forecast else None
            ruled = bool(self._rules) and not rules_line
            goal = standings(self.field, crowd.state, width, soonest, crowd.viewer, ruled)
            canvas.write(0, 0, goal)
        if coming and top:
            note = f"{coming[0].when}: {coming[0].what}"
            canvas.picks.append((Region(0, 0, width, top - rules_line), Hotspot(note=note)))
        if bonus_line:
            canvas.write(0, 1, bonus_row(self.field, crowd.state, width))
        if forecast:
            canvas.write(1, 1 + bonus_line, _forecast(notes, width - 2))
        if rules_line:
            canvas.write(1, top - 1, _forecast(self._rules, width - 2))
        if crowd.next_turn:
            # The arrow keeps off the lines above and below the map.
            canvas.written += [
                Region(0, 0, width, top),
                Region(0, canvas.height - footer, width, footer),
            ]
            paint_blow(canvas, crowd.next_turn, way)
        return canvas


def _forecast(notes: list[Content], width: int) -> Content:
    """The notes that fit on a line, and how many more there are."""
    for count in range(len(notes), 0, -1):
        more = plain(f"  +{len(notes) - count} more" if count < len(notes) else "", FAINT)
        row = joined("   ", notes[:count])
        if count == 1 or row.cell_length + more.cell_length <= width:
            return clip(row, width - more.cell_length) + more
    return Content()


class FightPicture(SteadyScenery):
    """The widget that shows a fight's map, above the next turn and the figures of two fighters."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.picture = Picture(field)
        self.crowd: Crowd | None = None
        self._hovered: Hotspot | None = None

    def share(self, screen: int) -> int:
        """Returns the map's share of the screen's lines, less two for tips on a short screen."""
        # Tips stay on screen, and on a short one they would leave the log nothing.
        tip_lines = 2 if screen < 28 and self.picture.field.scenario.tips else 0
        # From 34 lines the decision grows, and the log would be left with too little.
        return super().share(screen) - tip_lines - (1 if screen >= 34 else 0)

    def show(self, crowd: Crowd) -> None:
        """Redraws the map for this state of the fight."""
        self.crowd = crowd
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Paints the map over the next turn and the fighters' figures, and returns its rows."""
        if (crowd := self.crowd) is None:
            return []
        lit = (height > 9) + (height >= _ROOMY)
        # The figures give up their line if the zones need it for their boxes.
        if lit == 1 and not self.picture.has_boxes(width, height - 3):
            lit = 0
        footer = lit + (height > 5)
        self.canvas = canvas = self.picture.paint(crowd, width, height, footer)
        # The tint parts them from the log below.
        canvas.tint(Region(0, canvas.height - footer, width, footer), "on $surface")
        if crowd.next_turn and footer:
            canvas.write(0, canvas.height - footer, next_line(crowd.next_turn, width))
        for y, row in enumerate(self._spotlight(crowd, lit, width - 2), canvas.height - lit):
            canvas.write(1, y, row)
        return canvas.rows()

    def _spotlight(self, crowd: Crowd, lines: int, width: int) -> list[Content]:
        """Rows for the actor and the target. Whatever the mouse is over takes the last row."""
        field, state, pick = crowd.field, crowd.state, self._hovered
        shown = [who for who in dict.fromkeys(crowd.focus[:2]) if isinstance(who, int)]
        shown = sorted(shown, key=lambda who: crowd.side(who) != "heroes")[:lines]
        zone = crowd.ground.zones.get(pick.zone) if pick else None
        if pick and pick.fighters and pick.fighters[0] not in shown:
            shown[lines - 1 :] = pick.fighters[:1]
        indent = min(18, max((cell_len(field.name(who)) for who in shown), default=0))
        rows = []
        for who in shown:
            marks = crowd.marks.get(who, []) + innate_traits(field, state, who)
            sheet, body = field.sheets[who], state.bodies[who]
            armor = soak(field, state, who).armor
            rows.append(vitals(sheet, body, armor, field.rules, marks, indent, width))
        if pick and pick.fighters and (threat := threat_text(field, state, pick.fighters[0])):
            warning = plain(crowd.marks.get(pick.fighters[0], [""])[0], f"bold {EMBER}")
            rows[lines - 1 :] = [line(warning, " ", threat)]
        elif pick and pick.note:
            rows[lines - 1 :] = [plain(pick.note, EMBER)]
        elif zone:
            rows[lines - 1 :] = [line(heading(zone), "  ", joined((" · ", FAINT), features(zone)))]
        return rows[:lines]

    def on_mouse_move(self, event: MouseMove) -> None:
        """Notes what the pointer is over on the map."""
        self._hover(self.canvas.pick_at(event.x, event.y))

    def on_leave(self) -> None:
        """Clears the hover when the pointer leaves the map."""
        self._hover(None)

    def _hover(self, pick: Hotspot | None) -> None:
        """Remembers the hotspot under the pointer, and redraws if it has changed."""
        if pick != self._hovered:
            self._hovered = pick
            self.redraw()


class GroundPreview(Clickable):
    """A fight's ground and sides before play. It fills the size that it is given."""

    _crowd: Crowd | None = None
    _canvas = Canvas(0, 0)
    _with_goal = True

    def show(self, scenario: Skirmish | None, with_goal: bool = True) -> None:
        """Shows the skirmish's starting positions, or nothing if it is None."""
        self._crowd, self._with_goal = None, with_goal
        if scenario:
            field = cast(Field, Game(scenario, 0).position.activity)
            self._crowd = Crowd(field, field.start(), Focus())
        self.redraw()

    def lines(self, width: int, height: int) -> list[Content]:
        """Returns the rows of the starting map, or none if no skirmish is shown."""
        crowd = self._crowd
        self._canvas = Picture(crowd.field).paint(crowd, width, height) if crowd else Canvas(0, 0)
        rows = self._canvas.rows()
        if rows and height >= _WITH_GOAL and not self._with_goal:
            rows[0] = Content()
        return rows

    def pick_at(self, x: int, y: int) -> Hotspot | None:
        """Returns the zone or the fighter that is drawn at a cell, if any."""
        return self._canvas.pick_at(x, y)
