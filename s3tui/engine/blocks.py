"""The parts of a stat block, and its outline as lines. All of it is plain text, never markup."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from s3tui.engine.display import Track
from s3tui.engine.entries import Entry, Scenario, Side
from s3tui.engine.text import paragraphs

INDENT = "  "
WARNING = "⚠ "


class Row(Struct, frozen=True, omit_defaults=True):
    """One fact or rule, under a label."""

    label: str
    text: str = ""
    note: str = ""
    """Colour or explanation, which is shown less prominently."""
    rows: tuple["Row", ...] = ()
    """The rows that belong under this one."""
    warning: bool = False
    """Whether the row is a wind-up."""


class Section(Struct, frozen=True, omit_defaults=True):
    """A titled part of a block."""

    title: str
    rows: tuple[Row, ...] = ()
    blocks: tuple["StatBlock", ...] = ()


class Figure(Struct, frozen=True, omit_defaults=True):
    """One figure on the table, with the tracks that a handout gives boxes for."""

    name: str
    tracks: tuple[Track, ...]
    """Each has a box for every point of its `most`, or else a blank to write in. The boxes above
    its `value` are crossed out."""


class Place(Struct, frozen=True, omit_defaults=True):
    """A zone on a map."""

    name: str
    height: int = 0
    features: tuple[str, ...] = ()
    occupants: tuple[tuple[Side | None, str], ...] = ()
    """Who starts here, each with their side. A bystander has none."""
    column: int | None = None
    row: int | None = None


class Link(Struct, frozen=True, omit_defaults=True):
    """A way between two places, which are given by index."""

    start: int
    end: int
    label: str = ""
    one_way: bool = False
    closed: bool = False


class Map(Struct, frozen=True):
    """The ground of a fight as it starts."""

    places: tuple[Place, ...]
    links: tuple[Link, ...]
    key: tuple[str, ...] = ()
    """What the links' labels mean, where that is not plain."""


class Line(NamedTuple):
    """One unwrapped line of a block, in parts that a screen can style."""

    kind: Literal["title", "heading", "prose", "row", "warning", "map", "blank"]
    depth: int = 0
    label: str = ""
    text: str = ""
    note: str = ""

    def parts(self) -> tuple[str, str, str]:
        """Returns the label, text and note, each with the punctuation that joins it on."""
        label = WARNING + self.label if self.kind == "warning" else self.label
        if label and self.text:
            label += ": "
        return label, self.text, f" ({self.note})" if self.note else ""


class StatBlock(Struct, frozen=True, omit_defaults=True):
    """All that there is to say of one entry."""

    title: str
    kind: str
    """What the entry is, in a few words, such as "talent" or "boss"."""
    prose: tuple[str, ...] = ()
    """The paragraphs of its description and briefing."""
    rows: tuple[Row, ...] = ()
    map: Map | None = None
    sections: tuple[Section, ...] = ()
    figures: tuple[Figure, ...] = ()

    def lines(self) -> list[str]:
        """Returns the block as unwrapped plain lines, with the title first and without the map."""
        return [(INDENT * line.depth + "".join(line.parts())).rstrip() for line in self.outline()]

    def outline(self, draw: Callable[[Map], Iterable[str]] = lambda map: ()) -> Iterator[Line]:
        """Yields the block's lines. `draw` gives those of a map, which is otherwise left out."""
        yield Line("title", 0, self.title, note=self.kind)
        for number, paragraph in enumerate(self.prose, 1):
            yield Line("prose", text=paragraph)
            if self.rows or number < len(self.prose):
                yield Line("blank")
        yield from _row_lines(self.rows, 0)
        if self.map:
            yield from (Line("map", text=text) for text in draw(self.map))
        for section in self.sections:
            yield Line("blank")
            yield Line("heading", 0, section.title)
            yield from _row_lines(section.rows, 1)
            for number, block in enumerate(section.blocks):
                if number or section.rows:
                    yield Line("blank")
                title, *others = (line for line in block.outline(draw) if line.kind != "blank")
                yield title._replace(depth=1)
                yield from (line._replace(depth=line.depth + 2) for line in others)


def _row_lines(rows: tuple[Row, ...], depth: int) -> Iterator[Line]:
    """Yields a line for each row, followed by those of the rows under it."""
    for row in rows:
        yield Line("warning" if row.warning else "row", depth, row.label, row.text, row.note)
        yield from _row_lines(row.rows, depth + 1)


def prose_of(entry: Entry) -> tuple[str, ...]:
    """Returns the paragraphs of an entry's description, and of its briefing if it has one."""
    briefing = entry.briefing if isinstance(entry, Scenario) else ""
    return (*paragraphs(entry.description), *paragraphs(briefing))


def filled(*sections: Section) -> tuple[Section, ...]:
    """Returns the sections that have anything in them."""
    return tuple(section for section in sections if section.rows or section.blocks)


def facts(texts: dict[str, str]) -> tuple[Row, ...]:
    """Returns a row for each label whose text is not empty."""
    return tuple(Row(label, text) for label, text in texts.items() if text)
