"""Handing over, and what the record then says of who played."""

import asyncio
from types import SimpleNamespace

from s3tui.modes.campaigns import open_rank
from s3tui.play.game import Game
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.settings import Settings
from s3tui.ui.base_session import BaseSession
from s3tui.ui.levels import highest_beaten, record_notes
from tests.storage.playing import MIRROR
from tests.systems.s3.campaign.travelling import library, road
from tests.ui.driving import drive, press, quiet_app, shown


def session_of(saved):
    app = SimpleNamespace(settings=Settings(ally="steady"), heard=(), autosave=SavedGame.autosave)
    return BaseSession(app, saved, len(saved.game.history) if saved.on_disk else 0)


def play_until(session, done=lambda: False):
    """Plays as a front end does, with the player taking plain choices and a fight where offered."""
    game = session.game
    while True:
        session.save()
        if session.untold:
            session.tell()
        elif game.outcome or done():
            return
        elif not (decision := game.decision):
            game.throw()
        elif session.person_decides(game.position):
            game.choose(next((o for o in decision.options if o.what == "alley"), decision.default))
        else:
            option = asyncio.run(session.consult(decision))
            game.choose(option, delegated=decision.side == "heroes")


def test_a_win_counts_against_the_lowest_level_that_played_even_after_a_reload():
    session = session_of(SavedGame(Game(MIRROR, 1), "steady"))
    play_until(session, lambda: session.game.decisions >= 2)
    session.set_policy("foes", "veteran")
    session = session_of(latest())
    play_until(session)
    session.saved.finish()
    assert session.saved.credit.opponents == ["steady", "veteran"]
    assert load_records()[0].opponent == "steady"
    assert "Easy (steady), the lowest" in record_notes(session.saved)[-1]


def test_taking_a_hero_back_for_the_last_throw_does_not_make_the_win_the_players():
    whole = session_of(SavedGame(Game(MIRROR, 2), "steady"))
    play_until(whole)
    session = session_of(SavedGame(Game(MIRROR, 2), "steady"))
    session.hand_over(set(session.fighters), until_fight_ends=False)
    play_until(session, lambda: session.game.decisions >= whole.game.decisions - 1)
    session.hand_over(set(), until_fight_ends=False)
    play_until(session)
    session.saved.finish()
    assert load_records()[0].watched and not highest_beaten(load_records())


def in_a_fight():
    session = session_of(SavedGame(Game(road(gifts=7), 1), "steady"))
    play_until(
        session, lambda: session.in_linked_fight and session.person_decides(session.game.position)
    )
    return session


def test_control_returns_when_the_fight_ends_even_after_a_reload():
    session = in_a_fight()
    session.hand_over(set(session.fighters), until_fight_ends=True)
    session = session_of(latest())
    play_until(session, lambda: session.person_decides(session.game.position))
    assert session.game.decision.kind == "reward" and not latest().delegated
    play_until(session)
    session.saved.finish()
    assert record_notes(session.saved) == [
        "A policy played some of your turns.",
        "Rank 1 is open.",
    ]
    assert open_rank(road(), load_records()) == 1


def test_a_run_handed_over_for_good_plays_itself_and_promises_no_rank():
    session = in_a_fight()
    session.hand_over(set(session.fighters), until_fight_ends=False)
    play_until(session, lambda: session.person_decides(session.game.position))
    session.saved.finish()
    (record,) = load_records()
    assert (record.result, open_rank(road(), [record])) == ("Won", 0)
    assert record_notes(session.saved)[-1] == "No rank opens." and "Rank 1" not in record.how


def test_the_dialog_asks_for_how_long_and_then_gives_the_reward_to_the_player():
    saved = in_a_fight().saved

    async def script(pilot):
        await press(pilot, "d", "a", "enter", "enter")
        assert "Until this fight ends" in shown(pilot.app)
        await press(pilot, "enter", "enter")
        assert saved.game.decision.kind == "reward" and not saved.delegated
        await press(pilot, "d")
        return shown(pilot.app)

    assert drive(quiet_app(lambda app: app.resume(saved), library()), script).count("[ ]") == 2
