"""Styled text that is never read as markup, and the small drawings made of it."""

from collections.abc import Iterable

from textual.content import Content, Span

from s3tui.engine.entries import Side
from s3tui.engine.text import paragraphs, printable
from s3tui.engine.wrapping import wrap

BRASS = "$primary"
JADE = "$success"
CINNABAR = "$error"
EMBER = "$warning"
STEAM = "$secondary"
FAINT = "$text-muted"
RULE = "$border-blurred"
LIT = "bold $background on $primary"

SIDE_STYLES: dict[Side | None, str] = {"heroes": JADE, "foes": CINNABAR, None: ""}
SIDE_MARKS: dict[Side | None, str] = {"heroes": "◆", "foes": "×", None: " "}
"""Colour is never the only sign of a side."""

Part = str | Content | tuple[str, str]


def plain(text: object, style: str = "") -> Content:
    """Anybody's text, safe for a widget, a table cell, an option or a border title."""
    safe = printable(str(text))
    return Content.styled(safe, style) if style else Content(safe)


def line(*parts: Part) -> Content:
    """Strings, `(string, style)` pairs and other content, end to end."""
    # Every drawing is made of these, and `Content.join` would build each part first.
    text, spans = "", list[Span]()
    for part in parts:
        start = len(text)
        if isinstance(part, Content):
            text += part.plain
            spans += [Span(start + a, start + b, style) for a, b, style in part.spans]
        else:
            words, style = (part, "") if isinstance(part, str) else part
            text += printable(words)
            if style and len(text) > start:
                spans.append(Span(start, len(text), style))
    return Content(text, spans)


def joined(between: Part, parts: Iterable[Part]) -> Content:
    """Returns the parts as one piece of styled text, with `between` separating them."""
    return _content(between).join([_content(part) for part in parts])


def _content(part: Part) -> Content:
    """Returns a string, a (text, style) pair or a `Content` as a `Content`."""
    if isinstance(part, Content):
        return part
    return plain(part) if isinstance(part, str) else plain(*part)


def clip(part: Part, width: int) -> Content:
    """Cuts a part to at most `width` cells, with an ellipsis if anything was cut."""
    content = _content(part)
    if content.cell_length <= width:
        return content
    return content.truncate(width, ellipsis=True) if width > 0 else Content()


def fit(part: Part, width: int) -> Content:
    """Cuts or pads a part to exactly `width` cells."""
    content = clip(part, width)
    return content.pad_right(max(0, width - content.cell_length))


def spread(left: Part, right: Part, width: int) -> Content:
    """One part at each end of a line. The left one gives way."""
    tail = clip(right, width)
    return fit(clip(left, width - tail.cell_length - bool(tail)), width - tail.cell_length) + tail


def centred(part: Part, width: int) -> Content:
    """Returns the part centred in exactly `width` cells, cut short if it is too long."""
    content = clip(part, width)
    return fit(content.pad_left((width - content.cell_length) // 2), width)


def reflowed(prose: str) -> str:
    """Prose without the line breaks of its file. Blank lines still part its paragraphs."""
    return "\n\n".join(paragraphs(prose))


def wrapped(text: str, width: int, style: str = "") -> list[Content]:
    """Returns the text wrapped into lines of at most `width` cells, all in one style."""
    return [plain(row, style) for row in wrap(text, width)]


def bar(value: float, most: float, width: int, style: str = BRASS) -> Content:
    """A gauge of `width` cells. It is empty only at zero, and full only at `most`."""
    filled = round(width * value / most) if most > 0 else 0
    fewest = 1 if value > 0 else 0
    fullest = width - 1 if value < most - 1e-9 else width
    filled = max(fewest, min(filled, fullest))
    return line(("■" * filled, style), ("·" * (width - filled), FAINT))


def pips(value: int, most: int, style: str = STEAM) -> Content:
    """A small count as beads, and a large one in figures."""
    if not 0 < max(value, most) <= 8 or value < 0:
        return plain(f"{value}/{most}" if most else value, style)
    return line(("●" * value, style), ("○" * (most - value), FAINT))
