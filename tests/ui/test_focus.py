"""A click on something to read must leave the keys working."""

import pytest
from textual.containers import VerticalScroll

from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.saves import SavedGame
from s3tui.ui.screens.menu import GROUPS
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.session import Session
from s3tui.ui.widgets.log import StoryLog
from tests.ui.driving import drive, press, quiet_app, settle, stage


def finished():
    saved = SavedGame(Game(stage().find("cornered"), 1))
    saved.game.play(dict.fromkeys(("heroes", "foes"), load_policy("steady")()))
    saved.finish()
    return saved


OPENINGS = {
    item.name: lambda app, item=item: app.screen.enter(item)
    for group in GROUPS
    for item in group
    if item.screen
} | {
    "fight": lambda app: app.start(stage().find("teahouse"), 1),
    "result": lambda app: app.push_screen(ResultScreen(Session(app, finished(), None, 0))),
    "replay": lambda app: app.push_screen(ReplayScreen(finished().replay)),
}


@pytest.mark.parametrize("name", OPENINGS)
def test_a_click_on_text_leaves_the_keys_where_they_were(name):
    async def script(pilot):
        if name == "Heroes":
            await press(pilot, "enter")  # it opens on a dialog
        screen = pilot.app.screen
        assert len(pilot.app.screen_stack) == 2
        focused = screen.focused
        for widget in screen.query("*"):
            if isinstance(widget, VerticalScroll | StoryLog) and widget.region.area:
                await pilot.click(offset=widget.content_region.offset)
                await settle(pilot)
                assert screen.focused is focused, widget

    drive(quiet_app(OPENINGS[name], Library()), script, (120, 40))
