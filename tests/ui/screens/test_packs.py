import asyncio
from pathlib import Path

import pytest

from s3tui.packs.lookup import look_up
from s3tui.ui.screens.entries import EntriesScreen, EntryScreen
from s3tui.ui.screens.packs import PacksScreen
from tests.packing import FORMAT_ONE, PROVING_GROUND, SLUICE, library_of, written
from tests.ui.driving import (
    SIZES,
    click_on,
    drive,
    place_of,
    press,
    pressing,
    quiet_app,
    settle,
    shown,
)

GROUND = PROVING_GROUND.read_text(encoding="utf-8")
BROKEN = Path("home", "packs", "ground.toml")


@pytest.fixture
def app(tmp_path, monkeypatch):
    # A relative folder, so that the paths on screen are the same in every run.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("S3TUI_HOME", "home")
    written(BROKEN, GROUND.replace('["maul"]', '["[/b]maul"]').replace("melee = 8", "melee = 800"))
    written(BROKEN.with_name("one.toml"), FORMAT_ONE.read_text(encoding="utf-8"))
    return quiet_app(lambda app: app.push_screen(PacksScreen()), library_of())


@pytest.mark.parametrize(("size", "keys"), [(SIZES[0], ()), (SIZES[1], ("down",))])
def test_snapshot(snap_compare, app, size, keys):
    assert snap_compare(app, terminal_size=size, run_before=pressing(*keys))


def test_a_mended_pack_loads_on_reload(app):
    async def script(pilot):
        assert "1 loaded, 1 broken" in shown(app) and "`[/b]maul`" in shown(app)
        written(BROKEN, GROUND)
        await press(pilot, "r")
        assert "broken" not in shown(app)
        assert app.library.find("mirror").pack == "proving-ground"

    drive(app, script)


def browsing():
    library = library_of(SLUICE)
    return quiet_app(lambda app: app.push_screen(EntriesScreen(library.pack("sluice"))), library)


def test_snapshot_of_entries(snap_compare):
    async def without_cursor(pilot):
        pilot.app.screen.query_one("Input").cursor_blink = False
        await press(pilot, "tab", "down", "down")

    assert snap_compare(browsing(), terminal_size=SIZES[0], run_before=without_cursor)


def test_an_entry_is_found_read_and_printed(home):
    app = browsing()

    async def script(pilot):
        await press(pilot, *"tr su")
        assert "1 of 8 entries" in shown(app) and "takes 8 damage" in shown(app)
        await press(pilot, "z", "enter", "tab", "down")
        assert "No entry matches" in shown(app)
        await press(pilot, "ctrl+u")
        row = place_of(app, "=1+1")
        await pilot.click(offset=row)
        await settle(pilot)
        assert "Fortitude 3" in shown(app)
        await pilot.click(offset=row)
        await settle(pilot)
        assert isinstance(app.screen, EntryScreen)
        assert [app.screen.found] == look_up(app.library, "eel")
        await press(pilot, "e")

    drive(app, script)
    assert "<h1>=1+1</h1>" in (home / "handouts" / "sluice-fighters-eel.html").read_text("utf-8")


def test_a_notice_leaves_the_top_of_the_pane_and_the_buttons_clear(app):
    async def run():
        async with app.run_test(notifications=True) as pilot:
            before = shown(app).splitlines()
            app.warn("One notice")
            app.warn("Another notice")
            await settle(pilot)
            return before, shown(app).splitlines()

    before, after = asyncio.run(run())
    assert "Another notice" in "".join(after)
    assert (after[:12], after[-4:]) == (before[:12], before[-4:])


def test_a_pack_is_added_replaced_disabled_and_removed(home, monkeypatch):
    monkeypatch.setattr("s3tui.packs.library.Library._built_in", ())
    app = quiet_app(lambda app: app.push_screen(PacksScreen()), library_of())

    async def add(pilot, path):
        await press(pilot, "a")
        app.screen.query_one("Input").value = f"'{path}' "
        await press(pilot, "enter")

    async def script(pilot):
        await add(pilot, "absent.toml")
        assert "no file or folder `absent.toml`" in shown(app)
        await press(pilot, "escape")
        await add(pilot, SLUICE)
        assert app.library.find("keeper").pack == "sluice"
        await press(pilot, "e", "space")
        assert "○ [/b]Sluice" in shown(app) and not app.library.packs
        await click_on(pilot, "Enable")
        await press(pilot, "x", "enter")
        assert "✓ [/b]Sluice" in shown(app)
        await add(pilot, SLUICE)
        assert not (home / "removed").exists()
        await press(pilot, "down", "enter", "x", "down", "enter")
        assert not app.library.packs and len(list((home / "removed").iterdir())) == 2

    drive(app, script)
    assert (home / "handouts" / "sluice.html").is_file()
