"""The backdrop of each kind of scenery in a chase: a sky, a far outline and the wayside."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple
from zlib import crc32

from textual.geometry import Region

from s3tui.systems.s3.chase.spec import Scenery
from s3tui.ui.s3.widgets.map import art
from s3tui.ui.s3.widgets.map.art import Sprite
from s3tui.ui.text import EMBER, FAINT, JADE, RULE, STEAM
from s3tui.ui.widgets.canvas import Canvas

_OUTLINE_WIDTH = 240
_INKS = {
    "◍": f"{EMBER} 60%",
    **dict.fromkeys("≈~", f"{STEAM} 55%"),
    **dict.fromkeys('",▲', f"{JADE} 35%"),
    **dict.fromkeys("*·", f"{FAINT} 70%"),
}
"""The few glyphs that have a colour: lanterns, water, plants, and snow or stars."""


class Backdrop(NamedTuple):
    """Three layers, each repeated end to end. A small terminal has room only for the wayside."""

    outline: Callable[[str, int], Sprite]
    """Gives the far silhouette, from a stretch's name and a number of lines."""
    wayside: Sprite
    """What stands right behind the runners."""
    sky: Sprite = ()


def _horizon(name: str, lines: int) -> Sprite:
    """Rows that draw low hills under an open sky."""
    return art.skyline(name, min(2, lines))


def _low_town(name: str, lines: int) -> Sprite:
    """Rows that draw a town that is seen from above, or across water."""
    return art.town(name, min(3, lines))


@lru_cache(maxsize=16)
def _pines(name: str, lines: int) -> Sprite:
    """Rows that draw a wood of pointed trees."""
    rng, tops = Random(name), list[int]()
    while len(tops) < _OUTLINE_WIDTH:
        peak = rng.randint(4 * lines, 8 * lines)
        slope = list(range(peak // 4, peak, 7))
        tops += [*slope, peak, *reversed(slope)]
    return art.silhouette(tops, lines)


@lru_cache(maxsize=16)
def _terraces(name: str, lines: int) -> Sprite:
    """Rows that draw a hill that is cut into steps."""
    tread = Random(name).randint(4, 6)
    flight = [top for top in range(4, 8 * lines + 1, 4) for _ in range(tread)]
    return art.silhouette([*flight, *reversed(flight)], lines)


def _pillars(name: str, lines: int) -> Sprite:
    """Rows that draw a ceiling on pillars."""
    rows = ("█" * 22, "███▀" + " " * 17 + "▀", *["▐█▌" + " " * 19] * lines)
    return rows[:lines]


def _rock(name: str, lines: int) -> Sprite:
    """Rows that shut out the sky."""
    return ("█",) * lines


_CLOUDS = (
    "           ▁▂▃▂▁                                                     ",
    "",
    "                                          ▁▁▂▂▃▃▂▁▁  ▁▁",
)
_STARS = (
    "     ·                       ·                      ·        ",
    "                 ·                       ·",
    "  ·                                 ·                    ·",
)
_FLAKES = (
    "   *           ·         *       ·   ",
    "         ·          *",
    " ·            *              ·     *",
    "       *               ·",
)
_BIRDS = (
    "                v                                                         ",
    "             v     v                                  v",
)

BACKDROPS: dict[Scenery, Backdrop] = {
    "streets": Backdrop(
        art.town,
        (
            "╰▄▄▄▄▄▄▄▄▄▄▄╯    ┌╴     ╰▄▄▄▄▄▄▄╯            ",
            " │ ╫ ┌─┐ ╫ │     │◍      │ ┌─┐ │     ┌─┐",
            " │   │ │   │     │       │ │ │ │    ┌┴┬┴┐",
        ),
    ),
    "market": Backdrop(
        art.town,
        (
            "╭┬┬┬┬┬┬┬╮╌╌◍╌╌╌◍╌╌╌◍╌╌╭┬┬┬┬┬╮╌╌╌◍╌╌╌◍╌╌╌",
            "│ °° °° │             │ ◇ ◇ │",
            "├───────┤    ╰─╯╰─╯   ├─────┤     ┌┬┐",
        ),
    ),
    "rooftops": Backdrop(
        _low_town,
        (
            "           ▄              ┌╌┬┬╌╌┬┬╌┐      ",
            " ╰─────────█───╯        ╰─┴────────┴─╯",
            "╱╱╱╱╱╱╱╱╱╱╱╱╱╱╱╱╲      ╱╱╱╱╱╱╱╱╱╱╱╱╱╱╱╲",
        ),
        _STARS,
    ),
    "temple": Backdrop(
        art.skyline,
        (
            "    ╰▄▄▄▄▄▄▄╯                  )          ",
            "╰▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄╯      ╷      (       ╷",
            "  ║   ║   ║   ║        ◍     ╰┬╯      ◍",
        ),
        _BIRDS,
    ),
    "wall": Backdrop(
        _low_town,
        (
            "                        │▶              ",
            "┌──┐    ┌──┐    ┌──┐    ├──┐    ┌──┐",
            "┘  └────┘  └────┘  └────┘  └────┘  └────",
        ),
        _BIRDS,
    ),
    "indoors": Backdrop(
        _pillars,
        (
            "║   ┌┬┬┬┐    ╷    ┌┬┬┬┐   ║      ╷      ",
            "║   ├┼┼┼┤    ◍    ├┼┼┼┤   ║      ◍",
            "║   └┴┴┴┘         └┴┴┴┘   ║    ┬───┬",
        ),
    ),
    "stairs": Backdrop(
        _terraces,
        (
            "                ┌───◍───┐                  ",
            "        ┌───┬───┘       └───┬───┐",
            "┌───┬───┘                       └───┬───┐",
        ),
    ),
    "canal": Backdrop(
        _low_town,
        (
            "  ╭─┬─┬─┬─┬─╮                │╲               ",
            "╭─╯ ╭─────╮ ╰─╮     ╷     ╲▁▁│▁╲▁▁╱       ╷",
            "┴───┘ ≈~  └───┴ ~≈  │ ≈~   ~≈≈~≈≈~   ≈~   │ ~≈",
        ),
        _CLOUDS,
    ),
    "river": Backdrop(
        _horizon,
        (
            "  ╷╷                                  ",
            " ╷││╷      ~≈        ≈~       ~≈",
            '"││││"  ≈~    ▄▆▄ ~≈     ≈~≈     ▄▄ ~',
        ),
        _BIRDS,
    ),
    "grass": Backdrop(
        _horizon,
        (
            "                                     ",
            "    ,            ,,          ,",
            ' "╲│╱"  ,,  "  "╲││╱"   ,  "╲│╱  ," ',
        ),
        _CLOUDS,
    ),
    "salt_flat": Backdrop(
        _horizon,
        (
            "╌╌╌╌┬╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌╌",
            "    │              ╱╲",
            " ·  │   ─ ·  ─    ╱··╲╱╲    ·  ──  ·",
        ),
    ),
    "mountain": Backdrop(
        art.skyline,
        (
            "    ╱╲                      ╱╲╱╲          ",
            "   ╱  ╲╱╲                  ╱ ╱  ╲",
            "  ╱   ╱  ╲    ▄▆▄   ▂     ╱      ╲    ▂▄",
        ),
        _BIRDS,
    ),
    "forest": Backdrop(
        _pines,
        (
            "   ▲              ▲            ",
            "  ▲▲▲     ▲      ▲▲▲      ▲",
            ' ▲▲┃▲▲   ▲┃▲  , ▲▲┃▲▲    ▲┃▲ "',
        ),
    ),
    "snow": Backdrop(
        art.skyline,
        (
            "  *        ·        *     ▲      ·    ",
            "       *       ·         ▲▲▲  *",
            "▁▂▃▃▂▁     ▁▁▂▂▁▁   ·     ┃     ▁▂▂▁",
        ),
        _FLAKES,
    ),
    "railway": Backdrop(
        _horizon,
        (
            " ├─◍     ┌───────┐ ╲▁▁▁▁▁▁▁╱           ",
            " │       └─○───○─┴─┴─○───○─┘",
            "═╪══╪══╪══╪══╪══╪══╪══╪══╪══╪══╪══╪══╪═",
        ),
        _CLOUDS,
    ),
    "train": Backdrop(
        art.skyline,
        (
            "   ░░▒░░          ░▒▒░░░       ",
            "╭──────╥─────────╥──────────╮",
            "│ ◍ □ □ ◍ □ □ □ ◍ □ □ ◍ □ □ ╞══",
        ),
        _STARS,
    ),
    "tunnel": Backdrop(
        _rock,
        (
            "▀██▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
            " ▐▌        ◍",
            " ▐▌",
        ),
    ),
    "sky": Backdrop(
        _horizon,
        (
            " ╭────────╮╱     ╌┬╌                      ",
            " ╰──┬──┬──╯╲╌╌╌╌╌│╳│",
            "    ╰──╯         │╳│      ▁▁▂▃▃▂▁  ▁▂▁",
        ),
        _CLOUDS,
    ),
}


def paint_distance(canvas: Canvas, backdrop: Backdrop, name: str, room: Region, run: int) -> None:
    """Paints the sky and the far outline in `room`, when the runners have gone `run` cells."""
    if room.height < 1:
        return
    rows = backdrop.outline(name, room.height)
    for y, row in enumerate(rows, room.bottom - len(rows)):
        canvas.put(0, y, _repeated(row, len(row), run, room.width), art.DISTANT)
    _paint_layer(canvas, backdrop.sky[: room.height], room, run // 2)


def paint_wayside(canvas: Canvas, backdrop: Backdrop, name: str, band: Region, run: int) -> None:
    """Paints the wayside in the runners' band. It passes faster than the distance does."""
    # The name keeps two stretches of one scenery from looking alike.
    start = crc32(name.encode())
    _paint_layer(canvas, backdrop.wayside[: band.height], band, start + 3 * run // 2)


def _paint_layer(canvas: Canvas, rows: Sprite, room: Region, offset: int) -> None:
    """Repeats a drawing across the top of `room`, on the cells that are still blank."""
    period = max(map(len, rows), default=0)
    for y, row in enumerate(rows, room.y):
        for x, glyph in enumerate(_repeated(row, period, offset, room.width)):
            if glyph != " " and canvas.blank(x, y):
                canvas.put(x, y, glyph, _INKS.get(glyph, RULE))


def _repeated(row: str, period: int, offset: int, width: int) -> str:
    """Returns `width` cells, from `offset` on, of a row that repeats every `period` cells."""
    return (row.ljust(period) * (2 + width // period))[offset % period :][:width]
