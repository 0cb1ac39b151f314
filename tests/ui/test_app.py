"""The menu, the picker, the settings and the palette."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from s3tui.packs.library import Library
from s3tui.storage.settings import load_settings
from s3tui.ui.keys import KEYS, keymap
from s3tui.ui.screens.dialogs import Pick
from s3tui.ui.screens.result import ResultScreen
from s3tui.ui.text import line
from tests.ui.driving import drive, playing, press, quiet_app, shown, stage
from tests.ui.monkey import games, menu_items, rampage


def test_the_menu_loads_no_packs_and_no_rules():
    code = "import sys, s3tui.cli.play, s3tui.ui.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "s3tui.ui.screens.menu" in loaded
    assert "s3tui.packs.library" not in loaded
    assert not [name for name in loaded if name.startswith("s3tui.systems.")]


def test_first_launch_reaches_a_throw_in_three_keys_and_then_offers_continue():
    async def script(pilot):
        await press(pilot, "enter")
        screen = pilot.app.screen
        assert screen.session.game.scenario.pack == "tutorial"
        for _ in range(2):
            if not screen.tray.thrown:
                await press(pilot, "enter")
        assert screen.tray.thrown
        await press(pilot, "escape", "down", "enter")
        assert "Take up your last game" in shown(pilot.app)

    drive(quiet_app(library=Library()), script)
    assert load_settings().tutorial_seen


@pytest.mark.parametrize("way_in", ["first launch", "second visit", "command line"])
def test_the_tutorial_leads_to_the_campaign(way_in, monkeypatch):
    library = Library()
    last_page = replace(library.find("tutorial/tutorial"), start="passed")
    monkeypatch.setattr(library, "find", lambda name: last_page)
    opening = (lambda app: app.start(last_page)) if way_in == "command line" else None
    keys = {"first launch": ["enter"], "second visit": ["up", "enter"], "command line": []}

    async def script(pilot):
        await press(pilot, *keys[way_in])
        assert "Campaign" in shown(pilot.app) and "Skirmish" not in shown(pilot.app)
        await press(pilot, "enter", "escape")
        menu = pilot.app.screen
        return menu.items[menu.choices.highlighted].name

    app = quiet_app(opening, library, tutorial_seen=way_in == "second visit")
    assert drive(app, script) == "Campaign"


def test_a_missing_tutorial_is_a_message():
    async def script(pilot):
        await press(pilot, "enter")
        return [notice.message for notice in pilot.app._notifications]

    assert "no pack `tutorial`" in drive(quiet_app(), script)[0]


def test_the_picker_casts_a_ready_hero_and_sets_the_difficulty():
    async def script(pilot):
        await press(pilot, "down", "enter", "right", "c", "down", "enter", "enter")
        assert "Heroes Copper Sparrow" in shown(pilot.app)
        await press(pilot, "enter")
        screen = pilot.app.screen
        assert [name for name, side in screen.activity.cast if side == "heroes"] == [
            "Copper Sparrow"
        ]
        assert screen.saved.opponent == "veteran"

    drive(quiet_app(tutorial_seen=True), script)


def test_coloured_text_takes_the_colour_of_the_highlight():
    async def script(pilot):
        await pilot.app.push_screen(Pick("Pick", [line("a", ("b", "$error"))] * 2))
        await pilot.pause()
        strips = [pilot.app.screen.choices.render_line(y) for y in range(2)]
        return [len({part.style.color for part in strip if part.text.strip()}) for strip in strips]

    assert drive(quiet_app(), script) == [1, 2]


@pytest.mark.usefixtures("no_review")
def test_the_picker_starts_a_game_to_watch():
    async def script(pilot):
        await press(pilot, "down", "enter", "w", "enter")
        assert isinstance(pilot.app.screen, ResultScreen)

    drive(quiet_app(tutorial_seen=True), script)


def test_a_rebound_key_works_at_once_is_kept_and_swaps_with_its_holder():
    async def script(pilot):
        app = pilot.app
        app.action_settings()
        await press(pilot)
        app.screen.choices.highlighted = app.screen.names.index("survey")
        await press(pilot, "enter", "l", "escape")
        assert "i log" in shown(app)
        await press(pilot, "l")
        assert "Inspect" in shown(app)

    drive(playing("cornered"), script)
    assert load_settings().keys == {"survey": "l", "log": "i"}


def test_a_hand_edited_file_never_gives_two_actions_one_key():
    defaults = {name: key.default for name, key in KEYS.items()}
    assert keymap({"up": "w"}) == defaults | {"up": "w", "watch": "up"}
    assert keymap({"up": "tab", "down": "j,k", "fly": "f"}) == defaults
    assert len(set(keymap({"up": "z", "down": "z"}).values())) == len(KEYS)


def test_ascii_only_applies_at_once_to_every_screen():
    async def script(pilot):
        assert not shown(pilot.app).isascii()
        await press(pilot, "ctrl+p", *"asci")
        while "ASCII only" not in shown(pilot.app):
            await pilot.pause(0.05)
        await press(pilot, "enter")
        while not pilot.app.settings.ascii:
            await pilot.pause(0.05)
        for key in ("x", "f1", "escape", "question_mark", "escape", "escape", "down", "enter"):
            await press(pilot, key)
            text = shown(pilot.app)
            assert text.isascii()
            assert {len(row) for row in text.splitlines()} == {80}

    drive(playing("names"), script)


def test_a_seeded_monkey_breaks_nothing():
    openings = [*games(stage().scenarios), *menu_items("Arena", "Endless")]
    visited = set()
    for seed, opening in enumerate(openings):
        visited |= set(rampage(stage(), opening, seed, steps=15))
    assert len(visited) > 10
