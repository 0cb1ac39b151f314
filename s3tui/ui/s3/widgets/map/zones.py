"""Painting the ground: a box for each zone, with its terrain and those who stand in it."""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase

from textual.content import Content
from textual.geometry import Region

from s3tui.systems.s3.combat.spec import Zone
from s3tui.ui.layout.routes import LinkRoute
from s3tui.ui.s3.description.zones import features_of
from s3tui.ui.s3.omens import Omen
from s3tui.ui.s3.widgets.crowd import Crowd
from s3tui.ui.s3.widgets.map import art
from s3tui.ui.s3.widgets.map.links import DrawnLink
from s3tui.ui.s3.widgets.map.plan import MapLayout
from s3tui.ui.s3.widgets.map.roster import Roster, paint_banner
from s3tui.ui.s3.widgets.terrain import feature_signs, features, heading, link_sign
from s3tui.ui.s3.words import WARNING
from s3tui.ui.text import BRASS, EMBER, FAINT, JADE, RULE, STEAM, clip, joined, line, plain, wrapped
from s3tui.ui.widgets.canvas import Canvas, Hotspot
from s3tui.ui.widgets.frames import packed

_INSIDE = "on $surface"


class Map:
    """Paints one state of a fight on foot."""

    def __init__(self, crowd: Crowd, omens: Sequence[Omen], canvas: Canvas, top: int) -> None:
        self.crowd, self.omens, self.canvas, self.top = crowd, omens, canvas, top
        self.zones = list(crowd.zones.values())
        self.ids = [zone.id for zone in self.zones]
        self.way: LinkRoute = ()
        """The painted link that the announced move follows, if there is one."""
        self.members: dict[str, list[int]] = {zone: [] for zone in self.ids}
        for who in crowd.present:
            self.members[crowd.state.spots[who].zone].append(who)

    def paint(self, plan: MapLayout) -> None:
        """Paints the zones, their occupants and the links between them, where `plan` puts them."""
        canvas, down = self.canvas, self.top
        boxes = [box.translate((0, down)) for box in plan.boxes]
        links = [
            DrawnLink(self.crowd, self.ids[a], self.ids[b], tuple((x, y + down) for x, y in route))
            for (a, b), route in plan.routes.items()
        ]
        self.way = tuple((x, y + down) for x, y in self._announced_way(plan))
        doors = {end for link in links for end in (link.route[0], link.route[-1])}
        for zone, box in zip(self.zones, boxes, strict=True):
            # Until the words go in, nothing outside may take the box for empty ground.
            for y in box.line_range:
                canvas.put(box.x, y, "\N{NBSP}" * box.width)
            self._paint_walls(zone, box, doors)
        for link in links:
            link.paint(canvas)
        for link in links:
            link.label(canvas)
        self._paint_surroundings(boxes, down + plan.height)
        for number, (zone, box) in enumerate(zip(self.zones, boxes, strict=True)):
            far = [self.ids[b if a == number else a] for a, b in plan.unrouted if number in (a, b)]
            top, floor = (_left_of_doors(box, y, doors) for y in (box.y, box.bottom - 1))
            self._paint_title(zone, top, bool(plan.unrouted))
            told = self._paint_inside(zone, box.shrink((1, 1, 1, 1)))
            self._paint_floor(zone, floor, far, told)
            lintel = Region(box.x + 1, box.bottom - 1, box.width - 2, 1)
            above = lintel.translate((0, -art.STAGE - 1))
            paint_banner(canvas, self.crowd, self.members[zone.id], above if told else lintel)

    def _announced_way(self, plan: MapLayout) -> LinkRoute:
        """Returns the route of the link that the announced move follows, from its start."""
        crowd, turn = self.crowd, self.crowd.next_turn
        if turn is None or turn.actor is None or turn.destination not in self.ids:
            return ()
        a, b = map(self.ids.index, (crowd.state.spots[turn.actor].zone, turn.destination))
        return plan.routes.get((a, b)) or plan.routes.get((b, a), ())[::-1]

    def _paint_surroundings(self, boxes: Sequence[Region], bottom: int) -> None:
        """Paints the roofs, the stilts and the ground line outside the boxes."""
        canvas, ground = self.canvas, max(box.bottom for box in boxes)
        lowest = min(zone.height for zone in self.zones)
        for zone, box in zip(self.zones, boxes, strict=True):
            if zone.enclosed and box.y > self.top:
                art.roof(canvas, box)
            if zone.height > lowest:
                art.stilts(canvas, box, ground)
        if ground < bottom and canvas.blank(0, ground, canvas.width):
            canvas.put(0, ground, "▀" * canvas.width, f"{RULE} 60%")

    def _paint_walls(self, zone: Zone, box: Region, doors: set[tuple[int, int]]) -> None:
        """Paints the box's border, with the zone's edge, exit, water and hazard."""
        canvas, crowd, focus = self.canvas, self.crowd, self.crowd.focus
        lit = zone.id == (focus.goal if focus.goal in self.ids else crowd.here)
        style = FAINT if zone.id in focus.ways else RULE
        if any(feature.kind == "threat" for feature in features_of(zone)):
            style = EMBER
        elif lit:
            style = BRASS
        if any(crowd.moments[w].weight for w in self.members[zone.id] if w in crowd.moments):
            style = f"bold {EMBER}"
        left, right, floor, inner = box.x, box.right - 1, box.bottom - 1, box.width - 2
        canvas.picks.append((box, Hotspot(zone.id)))
        canvas.put(left, box.y, f"╭{'─' * inner}╮", style)
        canvas.put(left, floor, f"┕{'━' * inner}┙", style)
        if zone.water or zone.hazard:
            texture = ("≈" if zone.water else "") + ("▴" if zone.hazard else "")
            canvas.put(left + 1, floor, (texture * inner)[:inner], STEAM if zone.water else EMBER)
        # An edge and an exit go on the side that has fewer doors, or else on the outer one.
        sides = [right, left] if box.center[0] >= canvas.width / 2 else [left, right]
        sides.sort(key=lambda x: sum((x, y) in doors for y in box.line_range))
        for y in range(box.y + 1, floor):
            canvas.put(sides[0], y, *(("┊", f"bold {EMBER}") if zone.edge else ("│", style)))
            canvas.put(sides[1], y, "│", style)
        spots = ((x, y) for x in sides for y in range(floor - 1, box.y, -1) if (x, y) not in doors)
        if zone.exit != "none" and (spot := next(spots, None)):
            canvas.put(*spot, "←" if spot[0] == left else "→", f"bold reverse {JADE}")
            canvas.picks.append((Region(*spot, 1, 1), Hotspot(zone.id, exit=True)))

    def _heading(self, zone: Zone, lettered: bool) -> Content:
        """The zone's name and signs, after its letter if `lettered`."""
        letter = ascii_uppercase[self.ids.index(zone.id)]
        signs = "» " if self.crowd.focus.goal == zone.id else ""
        if self.crowd.ground.objective.zone == zone.id:
            signs += "⚑ "
        return line(
            (f"{letter} " if lettered else "", "bold"), (signs, f"bold {BRASS}"), heading(zone)
        )

    def _paint_title(self, zone: Zone, room: Region, lettered: bool) -> None:
        """Writes the zone's heading on its top border, with its area or its next event."""
        title = self._heading(zone, lettered)
        omen = next((omen for omen in self.omens if omen.round and zone.id in omen.zones), None)
        notes = [plain(f" {zone.area} ", FAINT)] if zone.area else []
        if omen:
            due, what = omen.round, omen.zones[zone.id]
            full = f"round {due}: {what}"
            words = (f" {WARNING}{full} ", f" {WARNING}round {due} ", f"{WARNING.strip()}{due}")
            notes = [plain(each, f"bold {EMBER}") for each in words]
            title = clip(title, room.width - notes[-1].cell_length)
        least = notes[-1].cell_length if omen else 0
        end = self.canvas.write(room.x, room.y, _padded(title, room.width - least), room.width)
        spare = room.right - end
        if note := next((each for each in notes if each.cell_length <= spare), None):
            self.canvas.write(room.right - note.cell_length, room.y, note)

    def _link_labels(self, zone: Zone, far: Sequence[str]) -> list[Content]:
        """Three labels for the links to `far`: by name, by letter, and by letter with no sign."""
        ground = self.crowd.ground
        groups: dict[str, list[str]] = {}
        for to in far:
            sign = link_sign(ground.links[zone.id][to]) if to in ground.ways[zone.id] else "╳"
            groups.setdefault(sign, []).append(to)
        letters = {to: ascii_uppercase[self.ids.index(to)] for to in far}
        forms = (
            " ".join(sign + ground.zones[to].name for sign in groups for to in groups[sign]),
            "".join(sign + "".join(map(letters.__getitem__, groups[sign])) for sign in groups),
            "".join(letters.values()),
        )
        return [plain(form, FAINT) for form in forms]

    def _paint_floor(self, zone: Zone, room: Region, far: Sequence[str], told: bool) -> None:
        """Writes undrawn links on the bottom border, and the features unless already `told`."""
        traits = [joined(" ", features(zone, terse)) for terse in (False, True)]
        traits = [Content()] if told else [*traits, feature_signs(zone)]
        ways = self._link_labels(zone, far)
        labels = [joined(" ", filter(None, (way, each))) for way in ways[:2] for each in traits]
        bare = ways[1] if ways[1].cell_length <= room.width else ways[2]
        label = next((each for each in labels if each.cell_length <= room.width), None)
        if label is None:
            spare = room.width - bare.cell_length - bool(bare)
            label = joined(" ", filter(None, (bare, clip(traits[-1], spare))))
        if label:
            self.canvas.write(room.x, room.y, _padded(label, room.width), room.width)

    def _paint_inside(self, zone: Zone, room: Region) -> bool:
        """Paints a box's contents, and returns whether both its sprites and its features fitted."""
        canvas, crowd, members = self.canvas, self.crowd, self.members[zone.id]
        for y in room.line_range:
            canvas.put(room.x, y, " " * room.width)
        canvas.tint(room, _INSIDE)
        roster = Roster(crowd, members)
        page = room.shrink((0, 1, 0, 1)) if room.width > 26 else room
        if page == room and roster.featured:
            page = room.shrink((0, 1, 0, 0))  # for the arrow's head
        parts = [row for word, style in features(zone) for row in wrapped(word, page.width, style)]
        words = packed(parts, page.width)
        spare = room.height - roster.need(page.width)
        staged = spare >= art.STAGE and room.height > art.STAGE + 1
        if staged:
            floor = Region(room.x, room.bottom - art.STAGE, room.width, art.STAGE)
            art.stage(canvas, crowd, zone, members, floor)
            page, spare = page.shrink((0, 0, art.STAGE, 0)), spare - art.STAGE
        told = staged and spare > len(words)
        y = page.y + roster.paint(canvas, page.shrink((0, 0, len(words) + 1 if told else 0, 0)))
        rows = list(words) if told else []
        if crowd.focus.goal == zone.id and crowd.focus.mover is not None:
            name = crowd.short(crowd.field.name(crowd.focus.mover))
            rows.insert(0, plain(f"» {name}", f"bold italic {BRASS}"))
        prose = wrapped(" ".join(zone.description.split()), page.width, f"italic {FAINT}")
        if zone.description and len(rows) + len(prose) < page.bottom - y:
            rows += prose
        if members and rows and len(rows) + 1 < page.bottom - y:
            y += 1
        for row in rows[: page.bottom - y]:
            canvas.write(page.x, y, row, page.width)
            y += 1
        if staged and not roster.featured:
            art.backdrop(canvas, zone, Region(room.x, y, room.width, page.bottom - y))
        return told

    def paint_list(self, height: int) -> None:
        """Paints a line for each zone, the highest first, for when boxes do not fit."""
        canvas, columns = self.canvas, ceil(len(self.zones) / height)
        wide, tall = canvas.width // columns, ceil(len(self.zones) / columns)
        for number, zone in enumerate(sorted(self.zones, key=lambda zone: -zone.height)):
            x, y = number // tall * wide, self.top + number % tall
            canvas.picks.append((Region(x, y, wide, 1), Hotspot(zone.id)))
            ways = self._link_labels(zone, list(self.crowd.ground.links[zone.id]))[
                2 if wide < 40 else 1
            ]
            named = min(22, max(2, min(wide // 3, wide - ways.cell_length - 9)))
            canvas.write(x, y, self._heading(zone, lettered=True), named)
            start = canvas.write(x + named + 1, y, ways, wide - named - 2) + 1
            if wide >= 60:
                start = canvas.write(start, y, feature_signs(zone), 12) + 1
            if (room := x + wide - start - 1) > 0:
                Roster(self.crowd, self.members[zone.id]).paint(canvas, Region(start, y, room, 1))


def _left_of_doors(box: Region, y: int, doors: set[tuple[int, int]]) -> Region:
    """The part of the box's border on line `y` that lies left of its first door."""
    end = min((x for x in box.column_range if (x, y) in doors), default=box.right - 1)
    return Region(box.x + 1, y, end - box.x - 1, 1)


def _padded(label: Content, width: int) -> Content:
    """The label with a space on each side, if that fits the width."""
    return label.pad(1, 1) if label.cell_length + 2 <= width else label
