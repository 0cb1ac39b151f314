"""Snapshots of the app's own screens."""

import pytest

from s3tui.engine.display import Board, Card, Panel, Track
from s3tui.systems import rules_sections, rules_text
from s3tui.ui import registry
from tests.ui.driving import SIZES, playing, quiet_app, staged

REFERENCE = "Coins decide.\n\n## Throws\n\nCount the **heads**.\n\n## Wounds\n\nThey hurt.\n"
BOARD = Board(
    "Exchange 2",
    (
        Panel("Crew", (Card("Ada", (Track("Shock", 3, 12),), ("Impaired",), "heroes", 0),)),
        Panel("Deck", (Card("Bosun", (Track("Vigor", 2),), (), "foes", 1, out=True),)),
    ),
    "A ladder sways between the decks.",
)
LOOKS = {
    "menu": (None, []),
    "picker": (None, ["down", "down", "enter"]),
    "heroes": (None, ["down", "down", "enter", "c"]),
    "settings": (None, ["end", "up", "enter"]),
    "rules": (None, ["question_mark", "down"]),
    "combat": ("teahouse", ["2", "enter", "enter", "enter"]),
    "list": ("teahouse", ["up", "space", "down"]),
    "orders": ("teahouse", ["o", "down", "enter"]),
    "hundred": ("hundred", []),
    "road": ("highway", []),
    "chase": ("rooftops", ["enter"]),
    "names": ("names", []),
    "inspect": ("teahouse", ["i"]),
    "help": ("rooftops", ["f1"]),
}


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
@pytest.mark.parametrize("look", LOOKS)
def test_screen(snap_compare, monkeypatch, look, size):
    monkeypatch.setattr("s3tui.systems.rules_text", lambda system: REFERENCE)
    scenario, keys = LOOKS[look]
    app = staged(scenario) if scenario else quiet_app()
    assert snap_compare(app, press=keys, terminal_size=size)


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
def test_board(snap_compare, monkeypatch, size):
    monkeypatch.delitem(registry.VIEWS, "combat")
    monkeypatch.setattr(
        "s3tui.systems.s3.combat.presenter.FightPresenter.board", lambda self, state: BOARD
    )
    assert snap_compare(staged("cornered"), terminal_size=size)


@pytest.mark.parametrize("setting", [{"theme": "light"}, {"ascii": True}], ids=["light", "ascii"])
def test_setting(snap_compare, setting):
    assert snap_compare(playing("teahouse", **setting), press=["enter"])


def test_ranges(snap_compare):
    assert snap_compare(playing("cornered", opponent="random"))


def test_no_color(snap_compare, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert snap_compare(playing("teahouse"))


def test_the_reference_is_split_without_losing_a_word():
    assert len(rules_sections("s3")) > 5
    assert "".join(rules_sections("s3").values()).strip() == rules_text("s3").strip()
