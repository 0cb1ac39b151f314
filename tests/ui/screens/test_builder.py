import pytest

from s3tui.engine.home import home
from s3tui.packs.library import Library
from s3tui.packs.writing import write_pack
from s3tui.storage import heroes
from s3tui.ui.s3.builder_offers import pieces_on_offer
from s3tui.ui.s3.screens.builder import BuilderScreen
from tests.building import OLD_PINE
from tests.packing import library_of
from tests.ui.driving import SIZES, drive, press, pressing, quiet_app, shown


@pytest.fixture
def app(tmp_path):
    path = tmp_path / "builds.toml"
    path.write_bytes(write_pack("builds", "Builds", [OLD_PINE]))
    return quiet_app(lambda app: app.push_screen(BuilderScreen()), library_of(path))


def exported_fighters(app, name):
    path = home() / "exports" / f"{name}.toml"
    return library_of(*app.library.extra, path).entries("fighters")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("keys", [(), ("tab",) * 4], ids=["attributes", "gear"])
def test_snapshot(snap_compare, app, size, keys):
    assert snap_compare(app, terminal_size=size, run_before=pressing("enter", *keys))


def test_building_saving_exporting_and_deleting(app):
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
        (exported,) = exported_fighters(app, "hero-b")
        assert [exported] == heroes.saved_heroes()
        assert exported.weapons == hero.weapons[1:]
        await press(pilot, "o", "end", "enter", "down", "enter")
        assert heroes.saved_heroes() == []

    drive(app, script)


def test_a_paper_sheet_is_typed_in_saved_reopened_and_exported(app):
    async def script(pilot):
        await press(pilot, "end", "enter", "0")
        assert "Fortitude is from 1 to 100" in shown(app)
        await press(pilot, *"14", "enter", *"1010", "enter", "0")
        assert "Breath is from 0 to 100. It is 10, not 1010." in shown(app)
        await press(pilot, "up", *"20")
        assert "It is" not in shown(app)
        await press(pilot, "enter", "enter", *"1009", "enter")
        await press(pilot, *"57", "backspace", "s", "enter", "escape")
        app.push_screen(BuilderScreen())
        await press(pilot)
        assert "outside the budgets" in shown(app)
        await press(pilot, "enter", "o", "down", "down", "enter")

    drive(app, script)
    (hero,) = heroes.saved_heroes()
    assert (hero.fortitude, hero.breath, hero.fortune, hero.outside_budgets) == (14, 20, 0, True)
    assert hero.skills == {"acrobatics": 100, "alchemistry": 5}
    assert exported_fighters(app, "hero-paper-sheet") == [hero]


def test_what_a_campaign_keeps_for_its_rewards_is_not_offered():
    library, tables = Library(), ("talents", "weapons", "armor", "items")
    offered = pieces_on_offer(library, tables)
    for table in tables:
        assert all(piece in offered for piece in library.pack("core").entries(table))
        assert not any(piece in offered for piece in library.pack("late-governor").entries(table))


def test_leaving_without_a_hero_or_without_saving(app):
    async def script(pilot):
        await press(pilot, "escape")
        assert len(app.screen_stack) == 1
        app.push_screen(BuilderScreen())
        await press(pilot, "enter", "left", "escape", "down", "enter")
        assert len(app.screen_stack) == 1

    drive(app, script)
    assert heroes.saved_heroes() == []


def test_the_draft_comes_back_until_it_is_discarded(app):
    drive(app, lambda pilot: press(pilot, "enter", "left"))
    again = quiet_app(lambda app: app.push_screen(BuilderScreen()), app.library)

    async def script(pilot):
        assert "Attributes 15/16" in shown(again) and "not saved" in shown(again)
        await press(pilot, "escape", "down", "enter")

    drive(again, script)
    assert list((home() / "drafts").iterdir()) == []
