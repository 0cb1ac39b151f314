import io
import re
import sys
from itertools import groupby
from textwrap import wrap

import pytest

from s3tui.cli import main
from s3tui.packs.library import Library
from s3tui.play.game import Game
from s3tui.storage.settings import Settings, save_settings
from s3tui.ui.draft import Draft
from s3tui.ui.introductions import Introductions
from s3tui.ui.s3.description.words_met import words_met
from tests.ui.driving import drive, playing, press, shown

LIBRARY = Library()
RUN = ["late-governor", "--seed", "3", "--opponent", "steady"]


def new_words(monkeypatch, capsys, arguments, decisions):
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n" * decisions))
    assert main(["play", "--plain", *arguments]) == 0
    return re.findall(r"^New: ([^.]+)\.", capsys.readouterr().out, re.MULTILINE)


def drafts_of(name):
    """A draft of each of the heroes' decisions in the opening of a game of plain choices."""
    game = Game(LIBRARY.find(name), 1)
    while not game.outcome and game.decisions < 40:
        if game.decision is None:
            game.throw()
            continue
        if game.decision.side == "heroes":
            yield Draft(game.position, lambda _: True)
        game.choose(game.decision.default)


@pytest.mark.usefixtures("no_plan_figures")
def test_each_word_is_explained_once_across_games(monkeypatch, capsys):
    # A word stays on show through the steps of one decision, such as a reward and its bearer.
    *answered, unanswered = (word for word, _ in groupby(new_words(monkeypatch, capsys, RUN, 8)))
    assert {"Keepsake", "Omen", "Next"} <= set(answered) and len(set(answered)) == len(answered)
    later = new_words(monkeypatch, capsys, RUN, 8)
    assert later and not set(later) & set(answered) and unanswered not in answered


def test_the_setting_and_a_scenario_with_tips_leave_words_unexplained(monkeypatch, capsys):
    assert new_words(monkeypatch, capsys, ["tutorial", "--seed", "1"], 6) == []
    save_settings(Settings(explain_new_words=False))
    assert new_words(monkeypatch, capsys, RUN, 3) == []


def test_the_app_keeps_a_word_until_the_decision_is_answered():
    async def script(pilot):
        await press(pilot, "down", "up")
        assert "New  Next. " in shown(pilot.app)
        await press(pilot, "enter")
        assert "New  Next. " not in shown(pilot.app)

    drive(playing(LIBRARY.find("lantern-bridge"), explain_new_words=True), script)
    assert Introductions(lambda: True).beside(next(drafts_of("lantern-bridge"))).name != "Next"


def test_the_words_of_the_shipped_games_each_fit_two_lines():
    games = "teahouse bronze-abbess paper-knives wolf-road canal-run seventeenth-tael late-governor"
    met = {term for game in games.split() for draft in drafts_of(game) for term in words_met(draft)}
    expected = "Stunt Talent Cover Breath Adrenaline Guarding Wind-up Omen Keepsake Fortune Lead"
    assert {term.name for term in met} >= set(expected.split())
    for term in met:
        assert len(wrap(f"New  {term.name}. {term.text}", 78)) <= 2, term.name
