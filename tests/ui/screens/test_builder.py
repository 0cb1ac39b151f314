import pytest

from s3tui.packs.writing import write_pack
from s3tui.storage import heroes
from s3tui.ui.s3.screens.builder import BuilderScreen
from tests.building import OLD_PINE
from tests.packing import library_of
from tests.ui.driving import SIZES, drive, press, pressing, quiet_app, shown


@pytest.fixture
def app(tmp_path):
    path = tmp_path / "builds.toml"
    path.write_bytes(write_pack("builds", "Builds", [OLD_PINE]))
    return quiet_app(lambda app: app.push_screen(BuilderScreen()), library_of(path))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("keys", [(), ("tab",) * 4], ids=["attributes", "gear"])
def test_snapshot(snap_compare, app, size, keys):
    assert snap_compare(app, terminal_size=size, run_before=pressing("enter", *keys))


def test_building_saving_exporting_and_deleting(app, home):
    async def script(pilot):
        await press(pilot, "enter", "end", "right")
        assert "The budget for attributes is 16" in shown(app)
        await press(pilot, "home", "left")
        assert "Attributes 15/16" in shown(app)
        await press(pilot, "escape", "enter", *"[/b]", "enter")
        assert not isinstance(app.screen, BuilderScreen)
        (hero,) = heroes.saved_heroes()
        assert (hero.name, hero.skills["melee"]) == ("[/b]", OLD_PINE.pool("melee") - 1)

        app.push_screen(BuilderScreen())
        await press(pilot, "enter", "shift+tab", "enter", "o", "down", "down", "enter")
        assert "[/b]" in shown(app) and "Exported to" in shown(app)
        (exported,) = library_of(home / "exports" / "hero-b.toml").entries("fighters")
        assert [exported] == heroes.saved_heroes()
        assert exported.weapons == hero.weapons[1:]
        await press(pilot, "o", "end", "enter", "down", "enter")
        assert heroes.saved_heroes() == []

    drive(app, script)


def test_leaving_without_a_hero_or_without_saving(app):
    async def script(pilot):
        await press(pilot, "escape")
        assert len(app.screen_stack) == 1
        app.push_screen(BuilderScreen())
        await press(pilot, "enter", "left", "escape", "down", "enter")
        assert len(app.screen_stack) == 1

    drive(app, script)
    assert heroes.saved_heroes() == []


def test_the_draft_comes_back_until_it_is_discarded(app, home):
    drive(app, lambda pilot: press(pilot, "enter", "left"))
    again = quiet_app(lambda app: app.push_screen(BuilderScreen()), app.library)

    async def script(pilot):
        assert "Attributes 15/16" in shown(again) and "not saved" in shown(again)
        await press(pilot, "escape", "down", "enter")

    drive(again, script)
    assert list((home / "drafts").iterdir()) == []
