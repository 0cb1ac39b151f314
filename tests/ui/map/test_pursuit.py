"""The picture of a chase."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from s3tui.engine.stages import Option
from s3tui.play.game import Game
from s3tui.systems.s3.chase.spec import Scenery
from s3tui.ui.ascii import to_ascii
from s3tui.ui.draft import Draft
from s3tui.ui.s3.readers.chase import ChaseReader
from s3tui.ui.views.registry import view_for
from tests.ui.map.grounds import maps


def started():
    game = Game(maps().find("alleys"), 3)
    while game.decision.side != "heroes":
        game.choose(game.decision.default)
    return game


def test_every_runner_has_a_sign_and_a_click_picks_a_runner_or_a_way():
    position = started().position
    view, draft = view_for(position), Draft(position, lambda at: at.ask.side == "heroes")
    view.draw(position, draft)
    rows = [row.plain for row in view.widget.lines(80, 11)]
    for sign, option in (
        ("G", None),
        ("K", Option("act", target=1)),
        ("M", Option("act", target=0)),
    ):
        pick = view.widget.canvas.pick_at(rows[3].index(sign), 3)
        assert not view.pick(draft, pick) and (option is None or option in draft.options)
    y = next(y for y, row in enumerate(rows) if "Jump the vats" in row)
    way = view.widget.canvas.pick_at(5, y)
    assert [view.pick(draft, way) for _ in "12"] == [False, True]
    assert Option("way", "jump-the-vats") in draft.options


@pytest.mark.parametrize("size", [(8, 1), (40, 4), (80, 9), (80, 11), (200, 28)])
def test_the_track_keeps_its_size_from_start_to_finish(size):
    game, rng, heights = started(), Random(1), set()
    view = view_for(game.position)
    while not game.outcome:
        game.choose(rng.choice(game.decision.options)) if game.decision else game.throw()
        view.draw(game.position, None)
        rows = [row.plain for row in view.widget.lines(*size)]
        assert {*map(cell_len, rows)} == {size[0]}
        heights.add(len(rows))
    assert len(heights) == 1 and heights.pop() <= size[1]


def opening(scenery, first_stretch=None):
    chase = maps().find("alleys")
    route = (replace(chase.route[0], scenery=first_stretch), *chase.route[1:])
    return Game(replace(chase, scenery=scenery, route=route), 3).position


def picture(position, size):
    view = view_for(position)
    view.draw(position, None)
    return tuple(row.plain for row in view.widget.lines(*size))


@pytest.mark.parametrize("size", [(80, 11), (120, 22)])
def test_each_scenery_has_a_picture_of_its_own_even_in_ascii(size):
    pictures = [picture(opening(scenery), size) for scenery in (None, *get_args(Scenery))]
    assert {cell_len(row) for rows in pictures for row in rows} == {size[0]}
    in_ascii = {to_ascii("".join(rows)) for rows in pictures}
    assert len(in_ascii) == len(pictures) and not any("?" in text for text in in_ascii)


def test_a_stretch_overrides_the_scenery_of_its_chase_on_screen_and_in_plain_play():
    position = opening("snow", "salt_flat")
    assert picture(position, (80, 11)) == picture(opening("salt_flat"), (80, 11))
    first, second, *_ = ChaseReader(position).map()
    assert "(salt flat)" in first and "(snow)" in second
