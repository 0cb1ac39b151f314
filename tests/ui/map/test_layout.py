"""No layout overlaps, clips, or loses a link or a fighter."""

from itertools import combinations, pairwise, permutations
from random import Random
from string import ascii_uppercase

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rich.cells import cell_len, chop_cells
from textual.geometry import Region

from s3tui.play.game import Game
from s3tui.ui.ascii import to_ascii
from s3tui.ui.s3.widgets.map.plan import planned, shape_of
from tests.ui.driving import stage
from tests.ui.map.grounds import NAMES, drawn, ground, maps, maze, opening

ROOMS = [(80, 11), (120, 20), (200, 27)]
"""What the map has of 80×24, 120×40 and 200×50."""


def cells(row):
    return [part for glyph in row for part in [glyph, ""][: cell_len(glyph)]]


def pointed_at(picture):
    return {who for _, pick in picture.canvas.picks for who in pick.fighters}


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(1, 12), st.sampled_from([0, 0.1]), st.sampled_from(ROOMS))
@example(1, 12, 1, ROOMS[0])
@example(2, 12, 0.1, ROOMS[0])
@example(28, 11, 0, ROOMS[0])
def test_any_ground_is_drawn_whole(seed, count, extra, size):
    position = opening(maze(seed, count, extra))
    picture, rows = drawn(position, size=size)
    shape = shape_of(position.activity)
    room = size[1] - 3 - (size[1] > 11)
    plan = planned(shape, size[0], room) or planned(shape, size[0], room + 1)
    assert len(rows) <= size[1] and {*map(cell_len, rows)} == {size[0]}
    assert "?" not in to_ascii("".join(rows).replace("竹林", ""))
    grid, boxes = list(map(cells, rows[1:])), plan.boxes
    assert all(Region(0, 0, size[0], plan.height).contains_region(box) for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    for (a, high), (b, low) in permutations(zip(shape.sites, boxes, strict=True), 2):
        assert a.height <= b.height or high.bottom <= low.bottom
    for name, box in zip(NAMES, boxes, strict=False):
        assert chop_cells(name, 4)[0] in "".join(grid[box.y][box.x : box.right])
        assert grid[box.y][box.x] + grid[box.bottom - 1][box.right - 1] == "╭┙"

    assert sorted([*plan.routes, *plan.unrouted]) == list(shape.links)
    for (a, b), route in plan.routes.items():
        assert boxes[a].contains(*route[0]) and boxes[b].contains(*route[-1])
        assert not any(box.contains(*cell) for box in boxes for cell in route[1:-1])
        assert all(abs(x - p) + abs(y - q) == 1 for (x, y), (p, q) in pairwise(route))
        assert all(grid[y][x] in "═║╔╗╚╝╞╡╥╨─╫╭╮╰╯├┤┄┆┬┴╳▸◂▾▴" for x, y in route)
    steps = [frozenset(step) for route in plan.routes.values() for step in pairwise(route)]
    assert len(steps) == len({*steps})
    for here, there in (pair for link in plan.unrouted for pair in permutations(link)):
        floor = "".join(grid[boxes[here].bottom - 1][boxes[here].x : boxes[here].right])
        assert NAMES[there] in floor or ascii_uppercase[there] in floor

    for who, spot in enumerate(position.state.spots):
        box = boxes[int(spot.zone[1:])].translate((0, 1))
        areas = [area for area, pick in picture.canvas.picks if who in pick.fighters]
        assert areas and all(map(box.contains_region, areas))


@pytest.mark.parametrize("name", ["hundred", "highway", "teahouse", "pagoda"])
def test_boxes_keep_their_size_and_everyone_stays_in_view_through_random_play(name):
    scenario = (maps() if name == "pagoda" else stage()).find(name)
    game, rng, layouts = Game(scenario, 2), Random(2), set()
    while not game.outcome and len(game.history) < 90:
        if decision := game.decision:
            game.choose(rng.choice(decision.options))
            continue
        game.throw()
        picture, rows = drawn(game.position)
        assert {*picture.crowd.present} <= pointed_at(picture)
        assert len(rows) == 11 and {*map(cell_len, rows)} == {80}
        layouts.add(tuple(a for a, p in picture.canvas.picks if p.zone and not p.exit))
    assert len(layouts) == 1


@pytest.mark.parametrize("size", [(8, 1), (20, 4), (40, 8), (70, 3)])
def test_a_scrap_of_room_is_enough_not_to_fail(size):
    for scenario in (maze(0, 12), maze(0, 1), stage().find("highway")):
        _, rows = drawn(opening(scenario), size=size)
        assert 0 < len(rows) <= size[1] and max(map(cell_len, rows)) <= size[0]


def test_without_room_for_boxes_the_zones_are_listed_with_their_links():
    picture, rows = drawn(opening(maps().find("pagoda")), size=(70, 5))
    assert rows[0].startswith("E ⚑ ▲3 Bell loft") and "↔A↑D╳C" in rows[3]
    assert pointed_at(picture) == {*picture.crowd.present}


@pytest.mark.parametrize("hints", [[(3, 1), (1, 1), (2, 1)], [(1, 2), (1, 1), (2, 1)]])
def test_hints_set_the_order_of_the_boxes(hints):
    zones = [
        f'{{ name = "Z{n}", links = ["z{(n + 1) % 3}"], column = {column}, row = {row} }}'
        for n, (column, row) in enumerate(hints)
    ]
    boxes = planned(shape_of(opening(ground(zones)).activity), 120, 18).boxes
    for (a, first), (b, second) in permutations(zip(hints, boxes, strict=True), 2):
        assert (a[0] < b[0]) == (first.right <= second.x)
        assert a[1] >= b[1] or first.y < second.y
