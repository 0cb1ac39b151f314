"""A mounted fight: who rides where on the road. Ahead is to the right."""

from collections.abc import Iterator

from textual.content import Content

from s3tui.systems.s3.combat.road import DIRECTIONS, ROAD_LENGTH
from s3tui.ui.text import BRASS, EMBER, FAINT, RULE, centred, fit, joined, line, plain
from s3tui.ui.widgets.crowd import Crowd, Detail
from s3tui.ui.widgets.frames import abreast, edge, shares, shortened
from s3tui.ui.widgets.ground import FightPicture
from s3tui.ui.widgets.terrain import features, heading

_RANGES = ("alongside", "medium", "long")


def _riders(crowd: Crowd, here: list[int], detail: Detail, width: int) -> list[Content]:
    """Each mount with its riders. Without the room for that, only the riders."""
    field, state = crowd.field, crowd.state
    if detail <= Detail.MOB:
        return [row for f in crowd.figures(here, detail) for row in crowd.draw(f, detail, width)]
    mounts: dict[object, list[int]] = {}
    for who in here:
        mount, owner = field.mount(state, who), state.spots[who].mount
        shared = len(field.aboard(state, who)) > 1
        kind = (field.sheets[who].side, mount.name if mount else None)
        mounts.setdefault(owner if shared else kind, []).append(who)
    rows = []
    for riders in mounts.values():
        rows += [row for f in crowd.figures(riders, detail) for row in crowd.draw(f, detail, width)]
        if mount := field.mount(state, riders[0]):
            sprite = "~╥═╥^" if mount.skill == "animal_handling" else "≈o═o▸"
            rows.append(line("  ", (sprite, BRASS), (f" {mount.name}", FAINT)))
        else:
            rows.append(plain("  x_o wreckage", EMBER))
    return rows


class Road(FightPicture):
    def pictures(
        self, crowd: Crowd, width: int, height: int, detail: Detail
    ) -> Iterator[list[Content] | None]:
        field, state, focus = crowd.field, crowd.state, crowd.focus
        places = [
            [who for who in crowd.standing if state.spots[who].place == place]
            for place in range(ROAD_LENGTH)
        ]
        weights = [
            max(map(crowd.breadth, crowd.figures(h, detail)), default=-3) + 6 for h in places
        ]
        widths = shares(weights, width - 1)
        lanes = [_riders(crowd, h, detail, w - 2) for h, w in zip(places, widths, strict=True)]
        room = max(1, height - 3)
        cramped = detail == Detail.CARDS and height < 12
        if cramped or (max(map(len, lanes)) > room and detail > Detail.SIDES):
            return
        tall = min(room, max(3, *map(len, lanes)))
        # The road's markings slide by as turns pass.
        stripe = ("━━━━     " * width)[(state.round + len(state.acted)) * 2 % 9 :]
        blocks = []
        for lane, cells in zip(lanes, widths, strict=True):
            lane = shortened(lane, tall)
            rows = [*[Content()] * ((tall - len(lane)) // 2), *lane, *[Content()] * tall]
            blocks.append([fit(row, cells) for row in rows[:tall]])
        zone = next(iter(field.zones(state).values()))
        top = edge("══", heading(zone), joined((" · ", FAINT), features(zone)), width)
        marks, signs = [], []
        for place, (here, cells) in enumerate(zip(places, widths, strict=True)):
            marks.append(plain("┬".center(cells, "─"), RULE))
            sign = Content()
            if focus.actor is not None:
                ahead = place - state.spots[focus.actor].place
                if here:
                    sign = plain(_RANGES[field.gap(state, focus.actor, here[0])], FAINT)
                if ahead == DIRECTIONS.get(focus.goal):
                    sign = line(("»» " if ahead > 0 else "«« ", f"bold {BRASS}"), sign)
            signs.append(centred(sign, cells))
        body = [row.pad_left(1) for row in abreast(blocks, "")]
        body += [plain(stripe[:width], RULE)] * (tall < room)
        yield [top, *body, line(*marks, ("▶", BRASS)), line(*signs)]
