"""Painting the links: paths, stairs and ladders, open, shut or one-way."""

from itertools import pairwise

from s3tui.systems.s3.combat.verbs.walking import CLIMB_PER_STORY
from s3tui.ui.layout.routes import LinkRoute, direction
from s3tui.ui.s3.widgets.crowd import Crowd
from s3tui.ui.s3.words import climb_label
from s3tui.ui.text import BRASS, EMBER, FAINT
from s3tui.ui.widgets.canvas import Canvas

_PATH, _LADDER, _SHUT = "═║╔╗╚╝╞╡╥╨", "─╫╭╮╰╯├┤╫╫", "┄┆╭╮╰╯├┤┬┴"
"""Each link style's glyphs: horizontal, vertical, four corners, and four ways out of a border."""
_CORNERS = {(1, 1): 2, (-1, 1): 3, (1, -1): 4, (-1, -1): 5}
_OUT = {(1, 0): 6, (-1, 0): 7, (0, 1): 8, (0, -1): 9}
_ARROWS = {(1, 0): "▸", (-1, 0): "◂", (0, 1): "▾", (0, -1): "▴"}


class DrawnLink:
    """The line between two zones on the map, styled for the state of the fight."""

    def __init__(self, crowd: Crowd, a: str, b: str, route: LinkRoute) -> None:
        ground, focus = crowd.ground, crowd.focus
        if b not in ground.ways[a] or (crowd.here == b and a in ground.ways[b]):
            a, b, route = b, a, route[::-1]
        self.route = route
        self.open = b in ground.ways[a]
        self.rise = ground.links[a][b]
        self.stairs = not self.rise and ground.zones[a].height != ground.zones[b].height
        self.taken = (crowd.here, focus.goal) == (a, b)
        self.arrow = self.open and (self.taken or a not in ground.ways[b])
        offered = crowd.here == a and b in focus.ways
        self.style = BRASS if offered else FAINT
        if self.taken:
            self.style = f"bold {BRASS}"

    def paint(self, canvas: Canvas) -> None:
        """Paints the link as a path, a ladder or a shut way, with its arrow if it has one."""
        route, style = self.route, self.style
        glyphs = _SHUT
        if self.open:
            glyphs = _LADDER if self.rise else _PATH
        canvas.put(*route[0], glyphs[_OUT[direction(*route[:2])]], style)
        canvas.put(*route[-1], glyphs[_OUT[direction(route[-1], route[-2])]], style)
        for (before, cell), (_, after) in pairwise(pairwise(route)):
            back, on = direction(cell, before), direction(cell, after)
            turn = back[0] + on[0], back[1] + on[1]
            canvas.put(*cell, glyphs[_CORNERS.get(turn, 0 if on[0] else 1)], style)
        if self.rise and all(x != route[0][0] and y == route[0][1] for x, y in route[1:]):
            canvas.put(*route[len(route) // 2], _LADDER[1], style)
        if self.arrow:
            canvas.put(*route[-1], _ARROWS[direction(*route[-2:])], f"bold {BRASS}")
        if not self.open:
            canvas.put(*route[len(route) // 2], "╳", f"bold {EMBER}")

    def label(self, canvas: Canvas) -> None:
        """Writes the longest label that fits beside the line, such as "climb 3" or "closed"."""
        needs = CLIMB_PER_STORY * abs(self.rise)
        words = []
        if not self.open:
            words = ["closed"]
        elif self.rise < 0 and self.arrow:
            words = ["drop", "↓"]
        elif self.rise:
            words = [climb_label(self.rise), f"↑{needs}"]
        elif self.stairs:
            words = ["stairs", "▟"]
        route = self.route
        cells = sorted(route[1:-1], key=lambda cell: abs(route.index(cell) - len(route) // 2))
        for word in words:
            for x, y in cells:
                middle = x - len(word) // 2
                for at in ((x + 1, y), (x - len(word), y), (middle, y - 1), (middle, y + 1)):
                    if canvas.blank(*at, len(word)):
                        canvas.write(*at, (word, self.style))
                        return
