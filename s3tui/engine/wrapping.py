"""Wrapping text by the cells that it fills in a terminal."""

from rich.cells import cell_len, chop_cells

from s3tui.engine.text import printable


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most `width` cells. Line feeds are kept."""
    width = max(2, width)
    lines = []
    for paragraph in printable(text).split("\n"):
        words: list[str] = []
        room = width
        for whole in paragraph.split():
            for word in chop_cells(whole, width) if cell_len(whole) > width else (whole,):
                if cell_len(word) > room:
                    lines.append(" ".join(words))
                    words, room = [], width
                words.append(word)
                room -= cell_len(word) + 1
        lines.append(" ".join(words))
    return lines


def shortened(text: str, width: int) -> str:
    """One line of text in at most `width` cells. If it is too long, it is cut and ends in "..."."""
    return text if cell_len(text) <= width else wrap(text, width - 3)[0] + "..."
