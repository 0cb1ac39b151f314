from pathlib import Path

import pytest

from s3tui.ui.screens.packs import PacksScreen
from tests.packing import FORMAT_ONE, PROVING_GROUND, library_of, written
from tests.ui.driving import SIZES, drive, press, pressing, quiet_app, shown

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
