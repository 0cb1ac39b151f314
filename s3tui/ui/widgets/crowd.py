"""Any number of fighters in a few lines: the less room there is, the more share a line."""

from enum import IntEnum
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from s3tui.systems.s3.combat.field import Field
from s3tui.systems.s3.combat.state import FightState
from s3tui.ui import text
from s3tui.ui.text import BRASS, EMBER, FAINT, SIDE_MARKS, SIDE_STYLES, clip, joined, line, plain
from s3tui.ui.widgets.fighters import ON_GROUND, conditions, reserves, vitals
from s3tui.ui.widgets.frames import packed


class Detail(IntEnum):
    SIDES = 0
    """A line for each side."""
    MOB = 1
    """A line for each hero, and one for the foes."""
    KINDS = 2
    """A line for each kind of foe."""
    EACH = 3
    """Only those whom nothing tells apart share a line."""
    CARDS = 4
    """The same, with reserves and gear."""


class Ease(IntEnum):
    """What may take a line of its own, so that a name is not clipped."""

    NONE = 0
    CONDITIONS = 1
    NAMES = 2
    """Conditions, and the rest of the name."""


class Focus(NamedTuple):
    """What the decision in hand is about."""

    actor: int | None = None
    target: int | None = None
    goal: str = ""
    """The zone, or the way on the road, that the actor means to go."""


class Figure(NamedTuple):
    members: list[int]
    name: str
    marks: list[str]


def _surname(name: str) -> str:
    """Its last word, with the number that tells it from its fellows."""
    words = name.split()
    return " ".join(words[-2:] if words[-1].isdigit() else words[-1:])


class Crowd:
    def __init__(self, field: Field, state: FightState, focus: Focus) -> None:
        self.field = field
        self.state = state
        self.focus = focus
        self.standing = [who for who, spot in enumerate(state.spots) if spot.status in ON_GROUND]
        self._marks = {who: conditions(field, state, who) for who in self.standing}

    def figures(self, members: list[int], detail: Detail) -> list[Figure]:
        groups: dict[object, list[int]] = {}
        for who in members:
            groups.setdefault(self._likeness(who, detail), []).append(who)
        return [self._figure(group) for group in groups.values()]

    def _likeness(self, who: int, detail: Detail) -> object:
        sheet, marks = self.field.sheets[who], tuple(self._marks[who])
        if who in (self.focus.actor, self.focus.target):
            return who
        if self.state.spots[who].status != "up":
            return sheet.fighter.name, marks
        if detail == Detail.SIDES:
            return sheet.side
        if sheet.side == "heroes" or sheet.role.wanted:
            return who
        if detail == Detail.MOB:
            return sheet.side
        kind = sheet.role.name or sheet.fighter.name
        return (kind, marks, self.state.bodies[who] if detail > Detail.KINDS else None)

    def _figure(self, members: list[int]) -> Figure:
        sheets = [self.field.sheets[who] for who in members]
        if len(members) == 1:
            return Figure(members, sheets[0].name, self._marks[members[0]])
        kinds = {sheet.role.name or sheet.fighter.name for sheet in sheets}
        shared = [m for m in self._marks[members[0]] if all(m in self._marks[w] for w in members)]
        return Figure(members, sheets[0].side if len(kinds) > 1 else kinds.pop(), shared)

    def _below(self, figure: Figure, detail: Detail, width: int) -> list[str]:
        """The conditions that get lines of their own."""
        marks = ", ".join(figure.marks)
        if not marks or detail < Detail.EACH or cell_len(figure.name + marks) + 20 <= width:
            return []
        return text.wrap(marks, width - 2)

    def draw(
        self, figure: Figure, detail: Detail, width: int, ease: Ease = Ease.NONE
    ) -> list[Content]:
        who = figure.members[0]
        sheet, body = self.field.sheets[who], self.state.bodies[who]
        below = self._below(figure, detail, width)
        width = min(width, 60) if figure.marks and not below else min(width, 44)
        *rows, tag = self._broken(figure, width) if ease == Ease.NAMES else [self.tag(figure)]
        if ease and figure.marks and not below:
            beside = tag.cell_length + len(figure.marks[0] + self._count(figure)) + 3 <= width
            below = [] if beside else text.wrap(", ".join(figure.marks), width - 2)
        rows.append(self._headline(figure, tag, [] if below else figure.marks, width))
        rows += [plain(f"  {row}", f"bold {EMBER}") for row in below]
        if detail == Detail.CARDS:
            parts = reserves(sheet, body, self.field.rules, always=False)
            parts.append(
                plain(next(iter(self.field.arsenal(self.state, who).values())).name, FAINT)
            )
            parts += [plain(f"armor {sheet.protection()}", FAINT)] * bool(sheet.protection())
            rows += [clip(row.pad_left(2), width) for row in packed(parts, width - 2)]
        return rows

    def tag(self, figure: Figure) -> Content:
        """The name, with a sign for its side or its part in the decision."""
        who, side = figure.members[0], self.field.sheets[figure.members[0]].side
        style = SIDE_STYLES[side]
        if who == self.focus.actor:
            return line(("▶ ", f"bold {BRASS}"), (figure.name, f"bold {style}"))
        if who == self.focus.target:
            return line(("◎ ", f"bold {BRASS}"), (figure.name, f"bold underline {style}"))
        if self.state.spots[who].status != "up":
            return plain(
                f"{len(figure.members) if figure.members[1:] else ''}○ {figure.name}", FAINT
            )
        spent = side == "heroes" and self.state.acted.issuperset(figure.members)
        count = len(figure.members) if figure.members[1:] else ""
        return plain(f"{count}{'◇' if spent else SIDE_MARKS[side]} {figure.name}", style)

    def breadth(self, figure: Figure) -> int:
        """The width that shows its name, its first condition and its Fortitude."""
        return self.tag(figure).cell_length + 3 + sum(len(mark) + 2 for mark in figure.marks[:1])

    def _count(self, figure: Figure) -> str:
        each = {self.state.bodies[who].fortitude for who in figure.members}
        return f"{min(each):>2}" if len(each) == 1 else f"{min(each)}-{max(each)}"

    def _broken(self, figure: Figure, width: int) -> list[Content]:
        """Its tag, on two lines if that is what leaves room for its Fortitude."""
        tag, fits = self.tag(figure), width - len(self._count(figure)) - 1
        start = len(tag) - len(figure.name)
        gaps = [at for at in range(start, len(tag)) if tag.plain[at] == " "]
        for at in gaps if tag.cell_length > fits else ():
            head, rest = tag[:at], tag[at + 1 :].pad_left(2)
            if head.cell_length <= width and rest.cell_length <= fits:
                return [head, rest]
        return [tag]

    def _headline(self, figure: Figure, tag: Content, marks: list[str], width: int) -> Content:
        sheets, bodies, count = self.field.sheets, self.state.bodies, self._count(figure)
        # The gauge gives way to the name, and then to conditions.
        cells = 10 if width >= 36 else 6 if width >= 26 else 4
        words = ", ".join(marks)
        if marks and tag.cell_length + len(words) + len(count) + 2 > width:
            words = marks[0] + "+" * (len(marks) > 1)
        spare = width - len(count) - 1
        if tag.cell_length > spare - len(words) - bool(words):
            # "Heron" says more than "Iro…", and a name more than a condition.
            short = self.tag(figure._replace(name=_surname(figure.name)))
            if words and short.cell_length > spare - len(words) - 1:
                words = "+"
            tag = tag if tag.cell_length <= spare - len(words) - bool(words) else short
        room = width - tag.cell_length - len(count) - 2 - len(words) - bool(words)
        left = sum(bodies[who].fortitude for who in figure.members)
        most = sum(sheets[who].fortitude for who in figure.members)
        style = SIDE_STYLES[sheets[figure.members[0]].side]
        parts = [plain(words, f"bold {EMBER}")] * bool(words)
        if room >= 3:
            parts.append(text.bar(left, most, min(cells, room), style))
        figures = joined(" ", [*parts, count])
        fits = width - figures.cell_length - 1
        if tag.cell_length > fits > 6 and tag.plain[-1].isdigit():
            # Of two who share a name, the number is all that tells them apart.
            number = tag[tag.plain.rfind(" ") + 1 :]
            tag = clip(tag, fits - number.cell_length) + number
        return text.spread(tag, figures, width)

    def spotlight(self, width: int) -> list[Content]:
        """The figures of the one who acts and of the one they face."""
        field, state = self.field, self.state
        shown = [who for who in dict.fromkeys(self.focus[:2]) if isinstance(who, int)]
        shown.sort(key=lambda who: field.sheets[who].side != "heroes")
        indent = min(18, max((cell_len(field.sheets[who].name) for who in shown), default=0))
        rows = [
            vitals(field.sheets[w], state.bodies[w], field.rules, self._marks.get(w, []), indent)
            for w in shown
        ]
        # The tint parts them from the log below.
        rows = [*rows, Content(), Content()][:2]
        return [text.fit(row.pad_left(1), width).stylize_before("on $surface") for row in rows]
