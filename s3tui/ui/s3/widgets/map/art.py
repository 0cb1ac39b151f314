"""The drawings that make a box a place: its people, its props and what lies behind them."""

from functools import lru_cache
from random import Random

from textual.geometry import Region

from s3tui.systems.s3.combat.spec import Zone
from s3tui.systems.s3.gear import Mount
from s3tui.ui.s3.widgets.crowd import Crowd
from s3tui.ui.text import BRASS, EMBER, FAINT, JADE, RULE, SIDE_STYLES, STEAM
from s3tui.ui.widgets.canvas import Canvas, Hotspot

Sprite = tuple[str, ...]
STAGE = 3
"""The height of a fighter's sprite, in lines."""
DISTANT = "$haze"

_POSES = {
    "blade": (" o /", "/#┘ ", "/ \\ "),
    "gun": (" o  ", "/#╤─", "/ \\ "),
    "fists": (" o, ", "└#─ ", "/ > "),
    "raised": ("\\o/ ", " #  ", "/ \\ "),
    "holding": (" o_ ", " #─ ", "/ \\ "),
    "held": ("    ", " o  ", "_#\\_"),
    "thing": ("    ", "╭#─╮", "╰──╯"),
    "idle": (" o  ", "/#\\ ", " ║  "),
}
_MIRROR = str.maketrans("/\\┘└><", "\\/└┘<>")
_HORSE = (("     ▗▖", "╭▟███▛▘", " ╱╲ ╱╲ "), ("     ▗▖", "~▟███▛▘", " ╲╱ ╲╱ "))
_ENGINE = (("     ╻ ", "≈▟███▙▖", " ⊕══⊕  "), ("     ╻ ", "~▟███▙▖", " ◍══◍  "))
_RUNNING = (("  ─  o ", " ──╭#╯ ", "  _/ \\ "), (" ─   o ", "  ─<#─ ", " ─ /> "))
_LYING = ("", "", "  o#─< ")
_AFOOT = ("       ", "  /|\\  ", " ╳/ \\╳ ")
_FALLEN = "o─<"
_CRATES = ("     ", " ┌─┐ ", "┌┴┬┴┐")
_FLAMES = (" )  ", "( ) ", ")▲(▲")
_SPIKES = ("    ", "    ", "▲▴▲▴")
_REEDS = (" ░░ ", "░▒▒░", "░▒▒░")
_GATE = ("╾┬─┬╼", " ├─┤ ", " │ │ ")
_RAIL = ("   ", "┬┬┐", "│││")
_FLAG = ("│▶", "│ ", "│ ")


@lru_cache(maxsize=64)
def skyline(name: str, lines: int) -> tuple[str, ...]:
    """Rows that draw far hills, seeded by the name. Each row can be repeated end to end."""
    rng, tops = Random(name), list[int]()
    while len(tops) < 240:
        peak, wide = rng.randint(3, 8 * lines), rng.randint(2, 5)
        slope = list(range(1, peak, rng.choice((2, 3))))
        tops += [*slope, *[peak] * wide, *reversed(slope), *[1] * rng.randint(0, 6)]
    return silhouette(tops, lines)


@lru_cache(maxsize=64)
def town(name: str, lines: int) -> tuple[str, ...]:
    """Rows that draw houses and towers, seeded by the name. Each can be repeated end to end."""
    rng, tops = Random(name), list[int]()
    while len(tops) < 240:
        wall, half = rng.randint(0, max(1, 8 * lines - 8)), rng.randint(2, 6)
        roof = [wall + 3, *(wall + 1 + 6 * step // half for step in range(half))]
        tops += [*roof, wall + 8, *reversed(roof), *[rng.randint(0, wall // 2)] * rng.randint(1, 7)]
    return silhouette(tops, lines)


def silhouette(tops: list[int], lines: int) -> tuple[str, ...]:
    """Rows of blocks that draw a column for each height in `tops`, given in eighths of a line."""
    return tuple(
        "".join(" ▁▂▃▄▅▆▇█"[min(8, max(0, top - 8 * level))] for top in tops)
        for level in reversed(range(lines))
    )


def backdrop(canvas: Canvas, zone: Zone, room: Region) -> None:
    """Paints lanterns indoors or hills outdoors, in the room above the figures."""
    canvas.tint(Region(room.x, room.bottom, room.width, STAGE), f"on {DISTANT}")
    if room.height < 1 + zone.enclosed:
        return
    if zone.enclosed:
        for x in range(room.x + room.width % 12 // 2 + 5, room.right - 3, 12):
            canvas.stamp(x, room.bottom - min(3, room.height), ("╷", "◍"), f"{EMBER} 60%")
        return
    rows = skyline(zone.name, min(8, max(1, room.height - 1)))
    for y, row in enumerate(rows, room.bottom - len(rows)):
        canvas.put(room.x, y, row[: room.width], DISTANT)


def roof(canvas: Canvas, box: Region) -> None:
    """Paints a roof over the box, if the line above it is blank."""
    if canvas.blank(box.x, box.y - 1, box.width):
        canvas.put(box.x, box.y - 1, f"╰▄{'▆' * (box.width - 4)}▄╯", RULE)


def stilts(canvas: Canvas, box: Region, ground: int) -> None:
    """Paints posts from a raised box down to the line `ground`."""
    for x in range(box.x + 1 + (box.width - 5) % 8 // 2, box.right - 3, 8):
        for y in range(box.bottom, ground):
            if not canvas.blank(x, y, 3):
                break
            canvas.put(x, y, "│╳│", f"{RULE} 70%")


def sign(crowd: Crowd, who: int) -> tuple[str, str]:
    """The letter that stands for a fighter in a drawing, and its style."""
    sheet = crowd.field.sheets[who]
    colour = SIDE_STYLES[sheet.side] if crowd.state.spots[who].status == "up" else FAINT
    return crowd.names.letters[who], f"bold reverse {colour}"


def steed(mount: Mount | None, stride: int) -> Sprite:
    """The sprite of a mount at this stride. Its first line has room for the riders' letters."""
    if mount is None:
        return _AFOOT
    return (_HORSE if mount.skill == "animal_handling" else _ENGINE)[stride % 2]


def runner(mount: Mount | None, stride: int, down: bool) -> Sprite:
    """The sprite of a runner in a chase: on foot, mounted or lying down."""
    if down or mount is None:
        return _LYING if down else _RUNNING[stride % 2]
    top, *rest = steed(mount, stride)
    return f"{top[:3]}#{top[4:]}", *rest


def paint_lettered(
    canvas: Canvas, x: int, y: int, rows: Sprite, style: str, sign: tuple[str, str]
) -> None:
    """Paints a sprite, with the fighter's letter in place of its `#`."""
    canvas.stamp(x, y, rows, style)
    down = next(down for down, row in enumerate(rows) if "#" in row)
    canvas.put(x + rows[down].index("#") - (len(sign[0]) - 1) // 2, y + down, *sign)


def stage(canvas: Canvas, crowd: Crowd, zone: Zone, members: list[int], room: Region) -> None:
    """Paints a zone's props and fighters. Those who do not fit are heads in the background."""
    left, right = room.x + 1, room.right - 1
    places = (right - left) // 4
    featured = {*crowd.focus[:2], crowd.striker, crowd.struck}
    shown = sorted(members, key=lambda who: who not in featured)
    shown.sort(key=lambda who: who not in featured and crowd.side(who) != "heroes")
    shown = sorted(shown[:places], key=lambda who: crowd.drawing_order(who))
    if zone.water:
        canvas.put(room.x, room.bottom - 1, ("≈~ " * room.width)[: room.width], STEAM)
    for number, (sprite, style) in enumerate(_props(crowd, zone)):
        wide = len(sprite[0])
        if right - left - wide - 1 >= 4 * len(shown):
            canvas.stamp(right - wide if number % 2 else left, room.y, sprite, style)
            left, right = (left, right - wide - 1) if number % 2 else (left + wide + 1, right)
    pitch = max(4, min(6, (right - left) // max(1, len(shown))))
    x = (left + right - pitch * len(shown) + pitch - 4) // 2
    lying = [who for who in crowd.fallen if crowd.state.spots[who].zone == zone.id]
    free = [*range(x + pitch * len(shown), right - 2, 4), *range(x - 4, left - 1, -4)]
    for at, _ in zip(free, lying, strict=False):
        canvas.put(at, room.bottom - 1, _FALLEN, FAINT)
    for at in range(room.x + 1, room.right - 1, 2)[: len(members) - len(shown)]:
        canvas.put(at, room.y, "o", RULE)
    for number, who in enumerate(shown):
        _paint_fighter(canvas, crowd, who, x + number * pitch, room.y)


def _props(crowd: Crowd, zone: Zone) -> list[tuple[Sprite, str]]:
    """The sprite and style of each of the zone's features."""
    fire = zone.hazard and zone.hazard.element == "fire"
    props = [
        (_FLAG, BRASS, crowd.ground.objective.zone == zone.id),
        (_FLAMES if fire else _SPIKES, EMBER, zone.hazard),
        (_GATE, JADE, zone.exit != "none"),
        (_CRATES, STEAM, zone.cover),
        (_RAIL, EMBER, zone.edge),
        (_REEDS, RULE, zone.distraction),
    ]
    return [(sprite, style) for sprite, style, present in props if present]


def _paint_fighter(canvas: Canvas, crowd: Crowd, who: int, x: int, y: int) -> None:
    """Paints a fighter's posed and lettered sprite at (x, y), and makes it clickable."""
    state, side = crowd.state, crowd.side(who)
    rows: Sprite = _POSES[_pose(crowd, who)]
    if crowd.field.sheets[who].fighter.boss:
        rows = tuple(row.replace("o", "★") for row in rows)
    if side == "foes" and not crowd.field.sheets[who].fighter.thing:
        rows = tuple(row[::-1].translate(_MIRROR) for row in rows)
    faded = state.spots[who].hidden or state.spots[who].status != "up"
    style = FAINT if faded else SIDE_STYLES[side]
    if who == crowd.focus.target:
        rows, style = tuple(row.replace("o", "◎") for row in rows), f"bold {style}"
    if who == crowd.focus.actor or who in crowd.moments:
        style = f"bold {EMBER if who in crowd.moments else BRASS}"
    paint_lettered(canvas, x, y, rows, style, sign(crowd, who))
    canvas.picks.append((Region(x, y, 4, STAGE), Hotspot(fighters=(who,))))


def _pose(crowd: Crowd, who: int) -> str:
    """The key in `_POSES` that suits what the fighter is doing."""
    state = crowd.state
    if crowd.field.sheets[who].fighter.thing:
        return "thing"
    if state.spots[who].status == "yielded" or state.held(who) or state.bodies[who].stunned:
        return "held"
    if state.spots[who].status == "aside" or who in crowd.field.wards:
        return "idle"
    if crowd.winding_up(who):
        return "raised"
    if state.holding(who):
        return "holding"
    weapon = crowd.weapon(who)
    if weapon.range != "close":
        return "gun"
    return "blade" if weapon.skill == "melee" else "fists"
