"""Any number of fighters in a fixed space: the less room there is, the less is said of each."""

from collections.abc import Iterator
from math import ceil

from textual.content import Content
from textual.geometry import Region

from s3tui.ui import text
from s3tui.ui.text import (
    BRASS,
    EMBER,
    FAINT,
    SIDE_MARKS,
    SIDE_STYLES,
    STEAM,
    clip,
    joined,
    line,
    plain,
)
from s3tui.ui.widgets.canvas import Canvas, Pick
from s3tui.ui.widgets.crowd import Crowd, Detail, Figure
from s3tui.ui.widgets.fighters import reserves
from s3tui.ui.widgets.frames import packed
from s3tui.ui.words import WARNING, nature, threat_text

FLASH = "bold $background on $warning"
_COLUMN, _CARD, _LONGEST = 21, 31, 48
"""Widths: the least of a column, the least of one with full cards, and the most of a line."""


class Roster:
    """Those in one place."""

    def __init__(self, crowd: Crowd, members: list[int]) -> None:
        self.crowd, self.members = crowd, members
        self.each = crowd.figures(members, Detail.EACH)

    def paint(self, canvas: Canvas, room: Region) -> int:
        """Gives the number of lines that it took."""
        if not self.members:
            return 0
        for detail in (Detail.EACH, Detail.KINDS, Detail.MOB):
            figures = self.crowd.figures(self.members, detail)
            columns = max(ceil(len(figures) / room.height), self._spread(figures, room))
            if columns == 1 or columns * _COLUMN <= room.width + 1:
                return self._in_columns(canvas, room, figures, columns)
            if detail < Detail.EACH and self._heroes_in_tags(canvas, room, figures):
                return room.height
        for detail, length in ((Detail.MOB, 2), (Detail.MOB, 1), (Detail.SIDES, 1)):
            if self._in_tags(canvas, room, self.crowd.figures(self.members, detail), length):
                return room.height
        self._in_tags(canvas, room, self.crowd.figures(self.members, Detail.SIDES), 0)
        return room.height

    def _spread(self, figures: list[Figure], room: Region) -> int:
        """The columns that give everyone a full card, as far as the width goes."""
        return max(1, min(room.width // _CARD, len(figures), ceil(3 * len(figures) / room.height)))

    def need(self, width: int) -> int:
        """The lines that give everyone two, and a wind-up one more."""
        warnings = sum(self.crowd.winding_up(figure.members[0]) for figure in self.each)
        return 2 * ceil(len(self.each) / max(1, width // _CARD)) + warnings

    def _in_columns(self, canvas: Canvas, room: Region, figures: list[Figure], count: int) -> int:
        tall, wide, used = ceil(len(figures) / count), (room.width + 1) // count - 1, 0
        for column in range(count):
            x, y = room.x + column * (wide + 1), room.y
            part = figures[column * tall : (column + 1) * tall]
            for figure, rows in zip(part, self._cards(part, wide, room.height), strict=True):
                area = Region(x, y, min(wide, _LONGEST), len(rows))
                canvas.picks.append((area, Pick(fighters=tuple(figure.members))))
                for row in rows:
                    canvas.write(x, y, row, wide)
                    y += 1
            used = max(used, y - room.y)
        return used

    def _heroes_in_tags(self, canvas: Canvas, room: Region, figures: list[Figure]) -> bool:
        """The heroes share lines, so that each foe still has one for its intent."""
        heroes = [each for each in figures if self.crowd.side(each.members[0]) == "heroes"]
        foes = figures[len(heroes) :]
        if not heroes or not 0 < len(foes) < room.height:
            return False
        ours, theirs = room.split_horizontal(room.height - len(foes))
        fitted = self._in_tags(canvas, ours, heroes, 2)
        return fitted and bool(self._in_columns(canvas, theirs, foes, 1))

    def _cards(self, figures: list[Figure], width: int, height: int) -> list[list[Content]]:
        """Spare lines go first to those with most to say."""
        sizes = [self._sizes(figure, width) for figure in figures]
        cards = [next(size) for size in sizes]
        order = sorted(range(len(figures)), key=lambda index: self._urgency(figures[index]))
        for index in order * 4:
            if (spare := height - sum(map(len, cards))) <= 0:
                break
            larger = next(sizes[index], cards[index])
            if len(larger) - len(cards[index]) <= spare:
                cards[index] = larger
        return cards

    def _urgency(self, figure: Figure) -> tuple[bool, ...]:
        who, crowd = figure.members[0], self.crowd
        return not crowd.winding_up(who), not figure.marks, crowd.side(who) == "heroes"

    def _sizes(self, figure: Figure, width: int) -> Iterator[list[Content]]:
        """The figure on one line, and then on more and more."""
        briefs = self._marks(figure, brief=True) + self._intent(figure, 0)
        traits = nature(self.crowd.field, self.crowd.state, figure.members[0]) * figure.akin
        innate = [plain(name, STEAM) for name in traits]
        yield [self._headline(figure, briefs, width, innate)]
        head, marks = self._headline(figure, [], width, innate), self._marks(figure)
        gear = [each for each in innate if each.plain not in head.plain] + self._gear(figure)
        notes = [joined(" ", marks + self._intent(figure, length)) for length in (4, 3, 2, 1, 0)]
        brief = self._fitting(briefs, width - 2)
        note = next((each for each in notes if each.cell_length <= width - 2), brief)
        yield [head, (note or next(iter(packed(gear, width - 2)), note)).pad_left(2)]
        intents = (self._intent(figure, length) for length in (4, 3, 2, 1))
        intent = next((i for i in intents if all(p.cell_length <= width - 2 for p in i)), None)
        parts = marks + (self._intent(figure, 0) if intent is None else intent)
        alone = self.crowd.winding_up(figure.members[0])
        parts = parts[:alone] + packed(parts[alone:], width - 2)
        told = [row for part in parts for row in part.wrap(width - 2)]
        if told:
            yield [head, *(row.pad_left(2) for row in told)]
        if threats := threat_text(self.crowd.field, self.crowd.state, figure.members[0]):
            told[1:1] = text.wrapped(threats, width - 2, EMBER) * bool(figure.marks)
            yield [head, *(row.pad_left(2) for row in told)]
        yield [head, *(row.pad_left(2) for row in told + packed(gear, width - 2))]

    def _gear(self, figure: Figure) -> list[Content]:
        crowd, who = self.crowd, figure.members[0]
        if crowd.state.spots[who].status != "up" or not figure.akin:
            return []
        sheet, body = crowd.field.sheets[who], crowd.state.bodies[who]
        parts = reserves(sheet, body, crowd.field.rules, always=False) * (sheet.side == "heroes")
        if (weapon := crowd.weapon(who).name) not in figure.name:
            parts.append(plain(weapon, FAINT))
        if mount := crowd.field.mount(crowd.state, who):
            parts.append(plain(mount.name, FAINT))
        return parts + [plain(f"armor {sheet.protection()}", FAINT)] * bool(sheet.protection())

    def _marks(self, figure: Figure, brief: bool = False) -> list[Content]:
        """In brief, a hold names the other by surname, and those past the first are a plus."""
        up = self.crowd.state.spots[figure.members[0]].status == "up"
        # The sign of one who only looks on says as much as their first mark.
        marks = figure.marks[brief and not up :]
        if brief and marks:
            first = marks[0]
            for hold in self.crowd.state.holds:
                for name in map(self.crowd.field.name, (hold.holder, hold.victim)):
                    first = first.replace(name, self.crowd.short(name))
            marks = [first + "+" * (len(marks) > 1)]
        style = f"bold {EMBER}" if up else FAINT
        warnings = [plain(mark, FLASH) for mark in marks if mark.startswith(WARNING)]
        others = ", ".join(mark for mark in marks if not mark.startswith(WARNING))
        return warnings + [plain(others, style)] * bool(others)

    def _intent(self, figure: Figure, length: int) -> list[Content]:
        """From 0 for whom it is aimed at, to 4 for the way there and all that it threatens."""
        crowd, intent = self.crowd, figure.intent
        if not intent:
            return []
        zone, target = crowd.ground.zones.get(intent.place), intent.target
        aim, deed = f"→ {intent.deed.partition(' ')[0]}", f"→ {intent.deed}"
        if target is not None and crowd.side(target) != crowd.side(intent.actor):
            aim = f"→ {crowd.short(crowd.field.name(target))}"
        if zone and intent.verb in crowd.field.destinations:
            aim = deed = f"» {zone.name}"
        elif zone and length > 3:
            deed = f"» {zone.name} {deed}"
        threat = intent.threat if length > 2 else intent.threat.split(" · ")[0] * bool(length)
        words = (deed if length > 1 else aim) + "?" * (not intent.sure)
        return [line(words, (f" {threat}" * bool(threat), EMBER))]

    def _fitting(self, notes: list[Content], width: int) -> Content:
        """As many of the notes as fit. The first may be cut to a word, or a sign."""
        for count in range(len(notes), 0, -1):
            if (row := joined(" ", notes[:count])).cell_length <= width:
                return row
        if not notes or width < 1:
            return Content()
        if (tight := notes[0][:1] + notes[0][2:]).cell_length <= width and notes[0].plain[1] == " ":
            return tight
        word = notes[0][: len(notes[0].plain.split()[0])]
        if 2 < word.cell_length <= width or (word.plain in WARNING and width < 5):
            return word
        return clip(notes[0], width) if width > 4 else plain("+", f"bold {EMBER}")

    def _sign(self, figure: Figure) -> Content:
        crowd, who = self.crowd, figure.members[0]
        side, count = crowd.side(who), str(len(figure.members)) * (len(figure.members) > 1)
        if who in crowd.focus[:2]:
            return plain("▶" if who == crowd.focus.actor else "◎", f"bold {BRASS}")
        if crowd.state.spots[who].status != "up":
            return plain(f"{count}○", FAINT)
        if not crowd.focus.reach.isdisjoint(figure.members):
            return plain(f"{count}⊗", f"bold {SIDE_STYLES[side]}")
        spent = side == "heroes" and crowd.state.acted.issuperset(figure.members)
        return plain(f"{count}{'◇' if spent else SIDE_MARKS[side]}", SIDE_STYLES[side])

    def tag(self, figure: Figure, short: bool = False) -> Content:
        """The name, with a sign for its side or its part in the decision."""
        crowd, who = self.crowd, figure.members[0]
        style = SIDE_STYLES[crowd.side(who)] if crowd.state.spots[who].status == "up" else FAINT
        if who in crowd.moments:
            style = FLASH
        elif who in crowd.focus[:2]:
            style = f"bold {'underline ' * (who != crowd.focus.actor)}{style}"
        name = crowd.short(figure.name) if short else figure.name
        return line(self._sign(figure), " ", (name, style))

    def _fortitude(self, who: int) -> int:
        body = self.crowd.state.bodies[who]
        return 0 if body.down else max(0, body.fortitude)

    def _count(self, figure: Figure) -> str:
        each = {*map(self._fortitude, figure.members)}
        return str(min(each)) if len(each) == 1 else f"{min(each)}-{max(each)}"

    def _headline(
        self, figure: Figure, notes: list[Content], width: int, traits: list[Content]
    ) -> Content:
        """Traits give way to the gauge, that to the notes, and they to the name."""
        crowd, width, count = self.crowd, min(width, _LONGEST), self._count(figure).rjust(2)
        spare, tag = width - len(count) - 1, self.tag(figure)
        if tag.cell_length + sum(note.cell_length + 1 for note in notes) > spare:
            # "Heron" says more than "Iro…".
            tag = self.tag(figure, short=True)
        least = 2 * bool(notes)
        if tag.cell_length > spare - least > 5 and tag.plain[-1].isdigit():
            # Of two who share a name, the number is all that tells them apart.
            number = tag[tag.plain.rfind(" ") + 1 :]
            tag = clip(tag, spare - least - number.cell_length) + number
        tag = clip(tag, spare - least)
        if note := self._fitting(notes, spare - tag.cell_length - 1):
            tag = line(tag, " ", note)
        cells = min(spare - tag.cell_length - 1, 10 if width >= 34 else 6 if width >= 24 else 4)
        for index, trait in enumerate(traits):
            if tag.cell_length + trait.cell_length + 7 <= spare:
                tag = line(tag, (", " if index else " ", FAINT), trait)
                cells = min(cells, spare - tag.cell_length - 1)
            else:
                break
        if cells < 3:
            return text.spread(tag, count, width)
        left = sum(map(self._fortitude, figure.members))
        most = sum(crowd.field.sheets[who].fortitude for who in figure.members)
        up = crowd.state.spots[figure.members[0]].status == "up"
        style = SIDE_STYLES[crowd.side(figure.members[0])] if up else FAINT
        return text.spread(tag, line(text.bar(left, most, cells, style), " ", count), width)

    def _in_tags(self, canvas: Canvas, room: Region, figures: list[Figure], length: int) -> bool:
        """Several to a line, if they fit: bare signs, with names, or with Fortitude too."""
        x, y, placed = room.x, room.y, []
        for figure in figures:
            tag = self.tag(figure, short=True) if length else self._sign(figure)
            if length and figure.marks:
                warned = self.crowd.winding_up(figure.members[0])
                tag += plain(WARNING.strip(), FLASH) if warned else plain("+", f"bold {EMBER}")
            tag = line(tag, f" {self._count(figure)}") if length > 1 else tag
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
            canvas.picks.append((area, Pick(fighters=tuple(figure.members))))
        return True


def banners(canvas: Canvas, crowd: Crowd, members: list[int], room: Region) -> None:
    """The weightiest moment here, across the first line of the room."""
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
