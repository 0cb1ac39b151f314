"""A mounted fight: who rides where on the road. Ahead is to the right."""

from itertools import chain

from textual.geometry import Region

from s3tui.systems.s3.combat.road import DIRECTIONS, ROAD_LENGTH
from s3tui.ui.s3.widgets.crowd import Crowd
from s3tui.ui.s3.widgets.map import art
from s3tui.ui.s3.widgets.map.roster import Roster, paint_banner
from s3tui.ui.s3.widgets.terrain import features, heading
from s3tui.ui.text import BRASS, EMBER, FAINT, RULE, SIDE_STYLES, centred, joined, line, plain
from s3tui.ui.widgets.canvas import Canvas, Hotspot
from s3tui.ui.widgets.frames import edge

_RANGES = ("alongside", "medium", "long")
_TALLEST, _MOUNT = 24, 8
"""The most lines that a road takes, and the width of a mount."""
_SEATS = 4
"""The cells on a mount's back."""


class Road:
    """Paints one state of a mounted fight."""

    def __init__(self, crowd: Crowd, canvas: Canvas, room: Region) -> None:
        self.crowd, self.canvas, self.room = crowd, canvas, room
        spots = crowd.state.spots
        self.places = [
            [who for who in crowd.present if spots[who].place == place]
            for place in range(ROAD_LENGTH)
        ]
        self.pitch = (room.width - 1) // ROAD_LENGTH
        self.stride = crowd.state.round + len(crowd.state.acted)
        """The animation frame, which advances each turn so that the scenery slides by."""

    @staticmethod
    def height(room: int) -> int:
        """How many of the `room` lines available the road takes."""
        return min(room, _TALLEST)

    def paint(self) -> None:
        """Paints the title, skyline and road, and the riders and mounts at each place on it."""
        canvas, room = self.canvas, self.room
        zone = next(iter(self.crowd.zones.values()))
        title = edge("══", heading(zone), joined((" · ", FAINT), features(zone)), room.width)
        canvas.write(0, room.y, title)
        canvas.picks.append((Region(0, room.y, room.width, 1), Hotspot(zone.id, exit=True)))
        lanes = 2 if room.height >= 17 else int(room.height >= 8)
        hills = min(7, max(0, room.height - 8 - 4 * lanes))
        road = Region(0, room.bottom - 4 * lanes - (not lanes), room.width, max(0, 4 * lanes - 1))
        for y, row in enumerate(art.skyline(zone.name, hills) if hills else (), road.y - hills):
            canvas.put(0, y, (row * 3)[self.stride * 3 % len(row) :], art.DISTANT)
        canvas.tint(road, f"on {art.DISTANT}")
        if lanes > 1:
            canvas.put(0, road.y + 3, ("━━━━     " * room.width)[self.stride * 2 % 9 :], RULE)
        self._paint_ranges()
        for place, here in enumerate(self.places):
            names = self._span(place, room.y + 1, max(1, road.y - hills - room.y - 1))
            Roster(self.crowd, here).paint(canvas, names)
            if lanes:
                self._paint_mounts(
                    here, Region(place * self.pitch, road.y, self.pitch, road.height)
                )
            paint_banner(canvas, self.crowd, here, names._replace(y=room.bottom - 1))

    def _span(self, place: int, top: int, height: int) -> Region:
        """The room for a place's names. It takes half of an empty place beside it."""
        before, after = (
            self.pitch // 2 if 0 <= near < ROAD_LENGTH and not self.places[near] else 0
            for near in (place - 1, place + 1)
        )
        before = min(before, max(0, 34 - self.pitch - after, (34 - self.pitch) // 2))
        after = min(after, max(0, 34 - self.pitch - before))
        return Region(place * self.pitch - before + 1, top, self.pitch + before + after - 2, height)

    def _paint_ranges(self) -> None:
        """Paints each place's range from the actor, and arrows where the actor can ride."""
        crowd, canvas, room, focus = self.crowd, self.canvas, self.room, self.crowd.focus
        y = room.bottom - 1
        canvas.put(0, y, "─" * room.width, RULE)
        canvas.put(room.width - 1, y, "▶", BRASS)
        for place, here in enumerate(self.places):
            x, words = place * self.pitch, plain("┴", RULE)
            if focus.actor is not None:
                ahead = place - crowd.state.spots[focus.actor].place
                way = next((w for w, step in DIRECTIONS.items() if step * ahead > 0), "")
                canvas.picks.append((Region(x, room.y + 1, self.pitch, y - room.y), Hotspot(way)))
                if here:
                    gap = crowd.field.gap(crowd.state, focus.actor, here[0])
                    words = plain(f" {_RANGES[gap]} ", FAINT)
                if way in focus.ways and abs(ahead) == 1:
                    style = f"bold reverse {BRASS}" if way == focus.goal else BRASS
                    words = line((" »» " if ahead > 0 else " «« ", style), words if here else "")
            indent = len(centred(words, self.pitch).plain.split(words.plain)[0])
            canvas.write(x + indent, y, words, self.pitch)
        self._paint_end_arrows()

    def _paint_end_arrows(self) -> None:
        """Paints an arrow at an end of the road if the actor can ride on past it."""
        focus, y = self.crowd.focus, self.room.bottom - 1
        place = None if focus.actor is None else self.crowd.state.spots[focus.actor].place
        for way, step in DIRECTIONS.items():
            if place is not None and way in focus.ways and not 0 <= place + step < ROAD_LENGTH:
                x = self.room.width - 2 if step > 0 else 0
                style = f"bold reverse {BRASS}" if way == focus.goal else f"bold {BRASS}"
                self.canvas.put(x, y, "»»" if step > 0 else "««", style)
                self.canvas.picks.append((Region(x, y, 2, 1), Hotspot(way)))

    def _paint_mounts(self, here: list[int], room: Region) -> None:
        """Paints one place's mounts, the heroes' in the near lane. Any surplus share a sprite."""
        crowd, canvas = self.crowd, self.canvas
        mounts: dict[int, list[int]] = {}
        for who in sorted(here, key=crowd.drawing_order):
            owner = crowd.state.spots[who].mount
            mounts.setdefault(-1 - who if owner is None else owner, []).append(who)
        teams, lanes = list(mounts.values()), (room.height + 1) // 4
        abreast = max(1, (room.width + 1) // _MOUNT)
        if len(teams) > lanes * abreast:
            teams[lanes * abreast - 1 :] = [list(chain(*teams[lanes * abreast - 1 :]))]
        near = sum(crowd.side(team[0]) == "heroes" for team in teams)
        near = len(teams) if lanes == 1 else min(abreast, max(near, len(teams) - abreast))
        for y, lane in ((room.bottom - 3, teams[:near]), (room.y, teams[near:])):
            pitch = min(_MOUNT + 2, room.width // max(1, len(lane)))
            for number, team in enumerate(lane):
                x = room.x + max(0, room.width - pitch * len(lane)) // 2 + number * pitch
                mount = crowd.field.mount(crowd.state, team[0])
                style = SIDE_STYLES[crowd.side(team[0])] if mount else EMBER
                style = f"bold {BRASS}" if crowd.focus.actor in team else style
                canvas.stamp(x, y, art.steed(mount, self.stride + number), style)
                canvas.picks.append((Region(x, y, _MOUNT - 1, 3), Hotspot(fighters=tuple(team))))
                self._paint_riders(team, x, y)

    def _paint_riders(self, team: list[int], x: int, y: int) -> None:
        """Paints the riders' letters on the mount at (x, y), with a plus for any who do not fit."""
        end = max(x, 1) + _SEATS
        for who in team:
            letter, style = art.sign(self.crowd, who)
            spare = 0 if who == team[-1] else 2
            if end - len(letter) - spare < x - 1:
                self.canvas.put(end - 1, y, "+", FAINT)
                return
            end -= len(letter)
            self.canvas.put(end, y, letter, style)
            self.canvas.picks.append((Region(end, y, len(letter), 1), Hotspot(fighters=(who,))))
            end -= 1  # or riders 3 and 2 would read as rider 32
