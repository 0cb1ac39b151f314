"""Any number of fighters in a fixed space: the less room there is, the less is said of each."""

from math import ceil

from textual.content import Content
from textual.geometry import Region

from s3tui.ui.s3.widgets.crowd import Crowd, CrowdFigure, Detail
from s3tui.ui.s3.widgets.map.cards import FLASH, LONGEST, Cards
from s3tui.ui.s3.words import WARNING
from s3tui.ui.text import (
    EMBER,
    line,
    plain,
)
from s3tui.ui.widgets.canvas import Canvas, Hotspot

_COLUMN, _CARD = 21, 31
"""The narrowest column, and the narrowest with full cards."""


class Roster:
    """The list of the fighters in one zone, or at one place on the road."""

    def __init__(self, crowd: Crowd, members: list[int]) -> None:
        self.crowd, self.members = crowd, members
        self.cards = Cards(crowd)
        self.each = crowd.figures(members, Detail.EACH)
        self.featured = [each for each in self.each if crowd.in_blow(each.members[0])]
        """The figures at the ends of the announced turn's arrow."""

    def paint(self, canvas: Canvas, room: Region) -> int:
        """Paints the fighters in as much detail as fits, and returns the number of lines used."""
        if not self.members:
            return 0
        for detail in (Detail.EACH, Detail.KINDS, Detail.MOB):
            figures = self.crowd.figures(self.members, detail)
            columns = max(ceil(len(figures) / room.height), self._columns_for_cards(figures, room))
            if columns == 1 or columns * _COLUMN <= room.width + 1:
                return self._paint_columns(canvas, room, figures, columns)
            if (
                detail < Detail.EACH
                and not self.featured
                and self._paint_heroes_as_tags(canvas, room, figures)
            ):
                return room.height
        if self._paint_blow_first(canvas, room):
            return room.height
        for detail, length in ((Detail.MOB, 2), (Detail.MOB, 1), (Detail.SIDES, 1)):
            if self._paint_tags(canvas, room, self.crowd.figures(self.members, detail), length):
                return room.height
        self._paint_tags(canvas, room, self.crowd.figures(self.members, Detail.SIDES), 0)
        return room.height

    def _paint_blow_first(self, canvas: Canvas, room: Region) -> bool:
        """Gives each end of the arrow a line, over everyone else. Returns whether there is room."""
        if not 0 < len(self.featured) < room.height:
            return False
        top, rest = room.split_horizontal(len(self.featured))
        self._paint_columns(canvas, top, self.featured, 1)
        others = [who for who in self.members if not self.crowd.in_blow(who)]
        Roster(self.crowd, others).paint(canvas, rest)
        return True

    def _columns_for_cards(self, figures: list[CrowdFigure], room: Region) -> int:
        """The number of columns that gives everyone a full card, as far as the width allows."""
        return max(1, min(room.width // _CARD, len(figures), ceil(3 * len(figures) / room.height)))

    def need(self, width: int) -> int:
        """The number of lines that gives each figure two, and each wind-up and boss one more."""
        warnings = sum(self.crowd.winding_up(figure.members[0]) for figure in self.each)
        bosses = sum(map(self.crowd.is_boss, self.members))
        return 2 * ceil(len(self.each) / max(1, width // _CARD)) + warnings + bosses

    def _paint_columns(
        self, canvas: Canvas, room: Region, figures: list[CrowdFigure], count: int
    ) -> int:
        """Paints the figures' cards in `count` columns, and returns the number of lines used."""
        tall, wide, used = ceil(len(figures) / count), (room.width + 1) // count - 1, 0
        for column in range(count):
            x, y = room.x + column * (wide + 1), room.y
            part = figures[column * tall : (column + 1) * tall]
            for figure, rows in zip(part, self._cards(part, wide, room.height), strict=True):
                area = Region(x, y, min(wide, LONGEST), len(rows))
                canvas.picks.append((area, Hotspot(fighters=tuple(figure.members))))
                canvas.captions[figure.members[0]] = area._replace(height=1)
                for row in rows:
                    canvas.write(x, y, row, wide)
                    y += 1
            used = max(used, y - room.y)
        return used

    def _paint_heroes_as_tags(
        self, canvas: Canvas, room: Region, figures: list[CrowdFigure]
    ) -> bool:
        """Paints the heroes several to a line and each foe on its own. Returns whether they fit."""
        heroes = [each for each in figures if self.crowd.side(each.members[0]) == "heroes"]
        foes = figures[len(heroes) :]
        if not heroes or not 0 < len(foes) < room.height:
            return False
        ours, theirs = room.split_horizontal(room.height - len(foes))
        fitted = self._paint_tags(canvas, ours, heroes, 2)
        return fitted and bool(self._paint_columns(canvas, theirs, foes, 1))

    def _cards(self, figures: list[CrowdFigure], width: int, height: int) -> list[list[Content]]:
        """A card for each figure, within `height` lines in all. The most urgent grow first."""
        sizes = [self.cards.sizes(figure, width) for figure in figures]
        cards = [next(size) for size in sizes]
        order = sorted(range(len(figures)), key=lambda index: self._urgency(figures[index]))
        for index in order * 5:
            if (spare := height - sum(map(len, cards))) <= 0:
                break
            larger = next(sizes[index], cards[index])
            if len(larger) - len(cards[index]) <= spare:
                cards[index] = larger
        return cards

    def _urgency(self, figure: CrowdFigure) -> tuple[bool, ...]:
        """A sort key that puts bosses first, then wind-ups, conditions and foes."""
        who, crowd = figure.members[0], self.crowd
        urgent = crowd.is_boss(who), crowd.winding_up(who), figure.marks, crowd.side(who) == "foes"
        return tuple(not reason for reason in urgent)

    def _paint_tags(
        self, canvas: Canvas, room: Region, figures: list[CrowdFigure], length: int
    ) -> bool:
        """Paints the figures several to a line, and returns whether they fit.

        A `length` of 0 shows only signs, as many as fit. 1 adds names, and 2 adds Fortitude.
        """
        x, y, placed = room.x, room.y, []
        for figure in figures:
            tag = self.cards.tag(figure, short=True) if length else self.cards.sign(figure)
            if length and figure.marks:
                warned = self.crowd.winding_up(figure.members[0])
                tag += plain(WARNING.strip(), FLASH) if warned else plain("+", f"bold {EMBER}")
            tag = line(tag, f" {self.cards.count(figure)}") if length > 1 else tag
            if x > room.x and x + tag.cell_length > room.right:
                x, y = room.x, y + 1
            if y == room.bottom or tag.cell_length > room.width:
                if length:
                    return False
                break
            placed.append((Region(x, y, tag.cell_length, 1), tag, figure))
            x += tag.cell_length + (length > 0 or room.width * room.height > 17)
        for area, tag, figure in placed:
            canvas.write(area.x, area.y, tag)
            canvas.captions[figure.members[0]] = area
            canvas.picks.append((area, Hotspot(fighters=tuple(figure.members))))
        return True


def paint_banner(canvas: Canvas, crowd: Crowd, members: list[int], room: Region) -> None:
    """Paints the weightiest moment among these fighters across the first line of `room`."""
    moments = [(crowd.moments[who], who) for who in members if who in crowd.moments]
    if not moments:
        return
    (weight, words), who = max(moments)
    name = crowd.short(crowd.field.name(who))
    words = f"✸ {words.upper()} ✸" if weight else words
    choices = [plain(each, FLASH) for each in (f" {name}: {words} ", f" {words} ")]
    bare = plain(words.strip("✸ "), FLASH)
    banner = next((each for each in choices if each.cell_length <= room.width), bare)
    x = room.x + max(0, room.width - banner.cell_length) // 2
    canvas.write(x, room.y, banner, room.width)
