"""A generated skirmish is the same for a player who has patches."""

from s3tui.packs.library import user_folder
from s3tui.ui.s3.screens import roster
from s3tui.ui.s3.screens.endless import generated
from s3tui.ui.s3.screens.endless.menu import EndlessScreen
from tests.modes.test_endless import STOCK
from tests.packing import written
from tests.storage.playing import YARD
from tests.ui.driving import OnlyGiven, drive, press, quiet_app


def test_a_generated_fight_is_drawn_from_the_pack_as_it_was_written(monkeypatch):
    monkeypatch.setattr(roster, "CORE", "yard")
    monkeypatch.setattr(generated.GeneratedScreen, "simulate", lambda *_: None)
    patch = f'depends = ["yard"]\n[patches.fighters.{STOCK.foes[0].id}]\nfortitude = 33\n'
    written(user_folder() / "house.toml", patch)

    async def script(pilot):
        await press(pilot, "enter")
        return pilot.app.screen.roster, roster.core_roster(pilot.app)

    app = quiet_app(lambda app: app.push_screen(EndlessScreen()), OnlyGiven(YARD.extra))
    drawn_from, patched = drive(app, script)
    assert (drawn_from, patched.foes[0].fortitude) == (STOCK, 33)
