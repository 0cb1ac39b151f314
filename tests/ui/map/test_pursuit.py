"""The picture of a chase."""

from random import Random

import pytest
from rich.cells import cell_len

from s3tui.engine.stages import Option
from s3tui.play.game import Game
from s3tui.ui.draft import Draft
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
