import pytest

from s3tui.engine.events import Thrown, ThrownRow
from s3tui.ui.widgets.coins import CoinTray, faces
from tests.ui.driving import drive, playing

PICKING = ThrownRow("Pick his pocket", (8, 10, 8, 8, 10, 7, 2, 7, 5), "5 successes + 1 extra = 6")
WATCHING = ThrownRow("Corvin", (3, 9, 8), "2 successes")


def test_dice_that_do_not_fit_are_left_off_whole():
    assert faces(PICKING, 11).plain == "8 10 8 8 …"


@pytest.mark.parametrize("height", [3, 5])
def test_opposed_dice_show_every_face_and_what_each_side_came_to(height):
    async def script(pilot):
        tray = pilot.app.screen.query_one(CoinTray)
        tray.show([Thrown(0, (PICKING, WATCHING), 6)], [("Ines", "heroes")])
        return [row.plain for row in tray.lines(32, height)]

    rows = drive(playing("teahouse"), script)
    assert len(rows) == height
    assert "8 10 8 8 10 7 2 7 5" in "".join(rows)
    assert rows[1].endswith(" 6") and rows[height // 2 + 1].endswith("2 successes")
