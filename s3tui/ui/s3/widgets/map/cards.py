"""The text of each figure on the map, on one line or on several."""

from collections.abc import Iterator
from itertools import tee

from textual.cache import LRUCache
from textual.content import Content

from s3tui.systems.s3.combat.terms import soak
from s3tui.ui import text
from s3tui.ui.s3.widgets.crowd import Crowd, CrowdFigure
from s3tui.ui.s3.widgets.fighters import reserves
from s3tui.ui.s3.words import WARNING, innate_traits, threat_text
from s3tui.ui.text import (
    BRASS,
    CINNABAR,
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
from s3tui.ui.widgets.frames import packed

FLASH = "bold $background on $warning"
_BOSS = plain("BOSS", f"bold reverse {CINNABAR}")
_LEAST_BAR = 3
_BRIEF_MARKS = {"both arms hurt": "no arms", "both legs hurt": "no legs"}
LONGEST = 48
"""The greatest width of a card's first line."""
_known: LRUCache[object, Iterator[list[Content]]] = LRUCache(128)


def _gauge_width(width: int) -> int:
    """The most cells that a Fortitude bar takes on a line of this width."""
    if width >= 34:
        return 10
    return 6 if width >= 24 else 4


class Cards:
    """Writes the card of each figure on the map: its name, Fortitude, conditions and traits."""

    def __init__(self, crowd: Crowd) -> None:
        self.crowd = crowd

    def sizes(self, figure: CrowdFigure, width: int) -> Iterator[list[Content]]:
        """The figure's card at each size, smallest first. Cached, as a turn changes few cards."""
        crowd, state, first = self.crowd, self.crowd.state, figure.members[0]
        bodies = tuple((who, state.bodies[who]) for who in figure.members)
        shown = self.sign(figure).plain, first in crowd.moments, crowd.in_blow(first), *figure.marks
        key = crowd.field, width, bodies, state.spots[first], state.holds, shown
        _known[key], sizes = tee(_known.get(key) or self._sizes(figure, width))
        return sizes

    def _sizes(self, figure: CrowdFigure, width: int) -> Iterator[list[Content]]:
        """Builds the figure's card on one line, and then on more and more lines."""
        crowd, who = self.crowd, figure.members[0]
        briefs, marks = self._marks(figure, brief=True), self._marks(figure)
        traits = innate_traits(crowd.field, crowd.state, who) if figure.akin else []
        innate = [plain(name, STEAM) for name in traits]
        yield [self._headline(figure, briefs, width, innate)]
        if crowd.is_boss(who):
            head = self._boss_head(figure, [], width)
            yield self._boss_head(figure, briefs, width)
        else:
            head = [self._headline(figure, [], width, innate)]
        gear = [each for each in innate if each.plain not in head[0].plain] + self._gear(figure)
        terse = figure._replace(marks=[_BRIEF_MARKS.get(mark, mark) for mark in figure.marks])
        notes = joined(" ", marks), joined(" ", self._marks(terse))
        brief = self._fit_notes(briefs, width - 2)
        note = next((each for each in notes if each.cell_length <= width - 2), brief)
        yield [*head, (note or next(iter(packed(gear, width - 2)), note)).pad_left(2)]
        alone = 1 if self.crowd.winding_up(figure.members[0]) else 0
        parts = marks[:alone] + packed(marks[alone:], width - 2)
        told = [row for part in parts for row in part.wrap(width - 2)]
        if told:
            yield [*head, *(row.pad_left(2) for row in told)]
        if threats := threat_text(self.crowd.field, self.crowd.state, figure.members[0]):
            told[1:1] = text.wrapped(threats, width - 2, EMBER) if figure.marks else []
            yield [*head, *(row.pad_left(2) for row in told)]
        yield [*head, *(row.pad_left(2) for row in told + packed(gear, width - 2))]

    def _boss_head(self, figure: CrowdFigure, notes: list[Content], width: int) -> list[Content]:
        """Returns a boss's name and Fortitude, over a bar as wide as the notes leave it."""
        cells = min(width, LONGEST) - _BOSS.cell_length - 1
        if note := self._fit_notes(notes, cells - _gauge_width(width) - 1):
            note = note.pad_left(1)
        name = self._headline(figure, [], width, [], bar=False)
        return [name, line(_BOSS, " ", self._bar(figure, cells - note.cell_length), note)]

    def _gear(self, figure: CrowdFigure) -> list[Content]:
        """Labels for the figure's weapon, mount and armor, and reserves on the viewer's side."""
        crowd, who = self.crowd, figure.members[0]
        if crowd.state.spots[who].status != "up" or not figure.akin:
            return []
        sheet, body = crowd.field.sheets[who], crowd.state.bodies[who]
        own = sheet.side == crowd.viewer
        parts = reserves(sheet, body, crowd.field.rules, always=False) if own else []
        if (weapon := crowd.weapon(who).name) not in figure.name:
            parts.append(plain(weapon, FAINT))
        if mount := crowd.field.mount(crowd.state, who):
            parts.append(plain(mount.name, FAINT))
        if armor := soak(crowd.field, crowd.state, who).armor:
            parts.append(plain(f"armor {armor}", FAINT))
        return parts

    def _marks(self, figure: CrowdFigure, brief: bool = False) -> list[Content]:
        """The figure's conditions. If `brief`, the first is shortened and the rest are a plus."""
        up = self.crowd.state.spots[figure.members[0]].status == "up"
        # The sign of one who only looks on says as much as their first mark.
        marks = figure.marks[1:] if brief and not up else figure.marks
        if brief and marks:
            first = _BRIEF_MARKS.get(marks[0], marks[0])
            for hold in self.crowd.state.holds:
                for name in map(self.crowd.field.name, (hold.holder, hold.victim)):
                    first = first.replace(name, self.crowd.short(name))
            marks = [f"{first}+" if len(marks) > 1 else first]
        style = f"bold {EMBER}" if up else FAINT
        warnings = [plain(mark, FLASH) for mark in marks if mark.startswith(WARNING)]
        others = ", ".join(mark for mark in marks if not mark.startswith(WARNING))
        return [*warnings, plain(others, style)] if others else warnings

    def _fit_notes(self, notes: list[Content], width: int) -> Content:
        """As many of the notes as fit. The first may be cut to a word, or a sign."""
        for count in range(len(notes), 0, -1):
            if (row := joined(" ", notes[:count])).cell_length <= width:
                return row
        if not notes or width < 1:
            return Content()
        if (tight := notes[0][:1] + notes[0][2:]).cell_length <= width and notes[0].plain[1] == " ":
            return tight
        # A sign stands for a wind-up, and a word for a hold, but "no" or "hurt" says nothing.
        word = notes[0][: len(notes[0].plain.split()[0])]
        if 4 < word.cell_length <= width or (word.plain in WARNING and width < 5):
            return word
        return clip(notes[0], width) if width > 4 else plain("+", f"bold {EMBER}")

    def sign(self, figure: CrowdFigure) -> Content:
        """The symbol for the figure's side or its part in the decision, with a group's size."""
        crowd, who = self.crowd, figure.members[0]
        side = crowd.side(who)
        count = str(len(figure.members)) if len(figure.members) > 1 else ""
        if who == crowd.striker:
            return plain("◎!" if who == crowd.focus.target else "!", f"bold {CINNABAR}")
        if who in crowd.focus[:2]:
            return plain("▶" if who == crowd.focus.actor else "◎", f"bold {BRASS}")
        if crowd.state.spots[who].status != "up":
            return plain(f"{count}○", FAINT)
        if crowd.is_boss(who):
            return plain("★", f"bold {SIDE_STYLES[side]}")
        if not crowd.focus.reach.isdisjoint(figure.members):
            return plain(f"{count}⊗", f"bold {SIDE_STYLES[side]}")
        spent = side == "heroes" and crowd.state.acted.issuperset(figure.members)
        return plain(f"{count}{'◇' if spent else SIDE_MARKS[side]}", SIDE_STYLES[side])

    def tag(self, figure: CrowdFigure, short: bool = False) -> Content:
        """The figure's sign and name."""
        crowd, who = self.crowd, figure.members[0]
        style = SIDE_STYLES[crowd.side(who)] if crowd.state.spots[who].status == "up" else FAINT
        if who in crowd.moments:
            style = FLASH
        elif crowd.in_blow(who):
            style = f"bold reverse {style}"
        elif who in crowd.focus[:2]:
            style = f"bold {style}" if who == crowd.focus.actor else f"bold underline {style}"
        name = crowd.short(figure.name) if short else figure.name
        return line(self.sign(figure), " ", (name, style))

    def _fortitude(self, who: int) -> int:
        """Returns the Fortitude to show for a fighter: never negative, and 0 if they are down."""
        body = self.crowd.state.bodies[who]
        return 0 if body.down else max(0, body.fortitude)

    def count(self, figure: CrowdFigure) -> str:
        """The figure's Fortitude as text, which is a range if its members differ."""
        each = {*map(self._fortitude, figure.members)}
        return str(min(each)) if len(each) == 1 else f"{min(each)}-{max(each)}"

    def _headline(
        self,
        figure: CrowdFigure,
        notes: list[Content],
        width: int,
        traits: list[Content],
        bar: bool = True,
    ) -> Content:
        """A card's first line. For lack of room it drops traits, and then cuts the notes short."""
        width, count = min(width, LONGEST), self.count(figure).rjust(2)
        room, tag = width - len(count) - 1, self.tag(figure)
        # The bar gives way only to the name itself, and to a sign for the notes.
        needed = self.tag(figure, short=True).cell_length + (2 if notes else 0)
        bar = bar and needed + 1 + _LEAST_BAR <= room
        spare = room - 1 - _LEAST_BAR if bar else room
        if tag.cell_length + sum(note.cell_length + 1 for note in notes) > spare:
            # "Heron" says more than "Iro…".
            tag = self.tag(figure, short=True)
        least = 2 if notes else 0
        if tag.cell_length > spare - least > 5 and tag.plain[-1].isdigit():
            # Of two who share a name, the number is all that tells them apart.
            number = tag[tag.plain.rfind(" ") + 1 :]
            tag = clip(tag, spare - least - number.cell_length) + number
        tag = clip(tag, spare - least)
        if note := self._fit_notes(notes, spare - tag.cell_length - 1):
            tag = line(tag, " ", note)
        for index, trait in enumerate(traits):
            if tag.cell_length + trait.cell_length + 7 > room:
                break
            tag = line(tag, (", " if index else " ", FAINT), trait)
        if not bar:
            return text.spread(tag, count, width)
        cells = min(room - tag.cell_length - 1, _gauge_width(width))
        return text.spread(tag, line(self._bar(figure, cells), " ", count), width)

    def _bar(self, figure: CrowdFigure, cells: int) -> Content:
        """Returns the bar of the figure's Fortitude, this many cells wide."""
        crowd = self.crowd
        left = sum(map(self._fortitude, figure.members))
        most = sum(crowd.field.sheets[who].fortitude for who in figure.members)
        up = crowd.state.spots[figure.members[0]].status == "up"
        style = SIDE_STYLES[crowd.side(figure.members[0])] if up else FAINT
        return text.bar(left, most, cells, style)
