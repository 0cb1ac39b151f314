import shutil
from random import Random

import pytest

from s3tui.engine.home import home
from s3tui.modes.campaigns import daily_seed
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame
from s3tui.storage.slots import autosaves
from s3tui.ui.s3.screens.campaign import CampaignScreen
from s3tui.ui.screens.table import TableScreen
from tests.systems.s3.campaign.travelling import library, road
from tests.ui.driving import SIZES, drive, press, pressing, quiet_app, shown


def opening(screen):
    return quiet_app(lambda app: app.push_screen(screen()), library())


def at(kind, stop="", **changes):
    """An app that takes up a run at its first decision of a kind, by way of a fight and a fair."""
    game = Game(road(**changes), 1)
    game.throw([(game.streams["coins"].getrandbits(16),)])  # the lots of the map in the pictures
    while True:
        if not (decision := game.decision):
            game.throw()
        elif decision.kind == kind and (not stop or decision.state.seen[-1] == stop):
            break
        else:
            wanted = [option for option in decision.options if option.what in ("alley", "fair")]
            game.choose((*wanted, decision.default)[0])
    return quiet_app(lambda app: app.resume(SavedGame(game, "steady")), library())


LOOKS = {
    "setup": (lambda: opening(CampaignScreen), []),
    "map": (lambda: at("road", gifts=3), ["down"]),
    "reward": (lambda: at("reward"), ["enter"]),
    "market": (lambda: at("market"), ["enter", "1"]),
    "journal": (lambda: at("downtime"), ["j"]),
    "oracle": (lambda: opening(lambda: TableScreen(Random(1))), ["f3"]),
}


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
@pytest.mark.parametrize("look", LOOKS)
def test_screen(snap_compare, look, size):
    app, keys = LOOKS[look]
    assert snap_compare(app(), terminal_size=size, run_before=pressing(*keys))


def test_enter_ends_a_run_whose_win_opens_a_rank_and_leaves_a_journal():
    async def script(pilot):
        await press(pilot, "enter", "enter")
        result = shown(pilot.app)
        shutil.rmtree(home() / "replays")
        pilot.app.push_screen(CampaignScreen())
        await press(
            pilot, "end", "enter", "j", "e", "escape", "escape", "home", *["down"] * 4, "enter"
        )
        return result, shown(pilot.app)

    result, ranks = drive(at("choice", "throne", gifts=7), script)
    assert "VICTORY" in result and "You go home." in result and "Rank 1 is open" in result
    assert "1  Drilled" in ranks and "2  Watchful" not in ranks
    assert load_records()[0].kind == "campaign"
    assert "You go home." in next((home() / "journals").iterdir()).read_text()


def test_todays_run_goes_on_if_it_is_under_way():
    saved = SavedGame(Game(road(), daily_seed()), "steady")
    saved.autosave()

    async def script(pilot):
        assert "Today's run (under way)" in shown(pilot.app)
        await press(pilot, "down", "enter", "enter")
        return pilot.app.screen.session.saved.credit.attempt

    assert drive(opening(CampaignScreen), script) == 1 == len(autosaves())


def test_the_set_up_keeps_its_rank_and_company():
    won = SavedGame(Game(road(gifts=7), 1))
    won.game.play({side: load_policy("steady")() for side in ("heroes", "foes")})
    won.finish()

    async def set_up(pilot):
        await press(pilot, *["down"] * 3, "enter", "space", "enter")
        await press(pilot, "down", "enter", "down", "enter")
        return pilot.app.screen.campaign

    async def look(pilot):
        return pilot.app.screen.campaign

    chosen = drive(opening(CampaignScreen), set_up)
    assert chosen.rank == 1 and chosen.heroes != road().heroes
    assert drive(opening(CampaignScreen), look) == chosen
