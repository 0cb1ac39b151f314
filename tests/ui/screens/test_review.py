import asyncio
from threading import Event

from s3tui.analysis import coach
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.records import load_records
from s3tui.storage.replays import write_replay
from s3tui.storage.saves import SavedGame
from s3tui.ui import hints
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.screens.review import ReviewScreen
from s3tui.ui.widgets.chart import Chart
from tests.analysis.duels import scenario
from tests.ui.driving import HastyPilot, click_on, drive, press, quiet_app, shown


def finished(name, seed=4, heroes="steady"):
    game = Game(scenario(name), seed)
    game.play({"heroes": load_policy(heroes)(), "foes": load_policy("steady")()})
    return SavedGame(game, "steady")


def reviewing(name):
    return quiet_app(lambda app: app.push_screen(ReviewScreen(finished(name, 0, "random"))))


def ending(saved):
    return quiet_app(lambda app: app.resume(saved))


def without_notices(pilot):
    pilot.app.clear_notifications()


def ended(score):
    games = (finished("duel", seed, "random") for seed in range(20))
    return next(saved for saved in games if saved.game.outcome.score == score)


def test_the_review_of_a_duel(snap_compare):
    assert snap_compare(reviewing("duel"), run_before=without_notices)


def test_the_result_of_a_lost_duel(snap_compare):
    assert snap_compare(ending(ended(0)), run_before=without_notices)


def test_the_list_and_the_chart_both_lead_to_a_take_over():
    async def script(pilot):
        screen = pilot.app.screen
        (review,), history = screen.reviews, screen.saved.game.history
        move = (review.finds or review.slips)[0]
        assert screen.query_one(Chart).mark == move.throw
        await press(pilot, "enter")
        assert pilot.app.screen.session.game.history == history[: move.step]
        await press(pilot, "escape", "down", "enter")
        screen.post_message(Chart.Picked(1))
        await press(pilot, "left", "enter")
        assert pilot.app.screen.session.game.history == history[:1]

    drive(reviewing("duel"), script)


def test_leaving_does_not_wait_for_the_thinking():
    async def script(pilot):
        hasty, screen = HastyPilot(pilot.app), ReviewScreen(finished("brawl", 0, "random"))
        await pilot.app.push_screen(screen)
        await hasty.press("escape")
        return screen is not pilot.app.screen and not screen.reviews[0].done

    assert drive(quiet_app(), script)


def test_a_win_offers_the_next_level():
    async def script(pilot):
        assert "against Normal (veteran)" in shown(pilot.app)
        await click_on(pilot, "Harder")
        return pilot.app.screen.saved

    saved = drive(ending(ended(1)), script)
    assert (saved.opponent, saved.practice, len(load_records())) == ("veteran", False, 1)


def test_a_loss_offers_the_costliest_decision_again():
    saved = ended(0)

    async def script(pilot):
        step = pilot.app.screen.review.slips[0].step
        await click_on(pilot, "Retry")
        assert pilot.app.screen.saved.practice
        assert pilot.app.screen.draft.start is saved.game.history[step].before

    drive(ending(saved), script)


def test_a_replay_is_taken_over_without_running_the_policy_file_that_it_names(tmp_path):
    write_replay(finished("duel").game, tmp_path / "a.json", foes="stranger.py:Theirs")

    async def script(pilot):
        await press(pilot, "end", "d")
        assert isinstance(pilot.app.screen, ReplayScreen)
        await press(pilot, "home", "d")
        return pilot.app.screen.saved

    saved = drive(quiet_app(lambda app: app.push_screen(ReplayScreen(tmp_path / "a.json"))), script)
    assert (saved.opponent, saved.practice, saved.game.decisions) == ("steady", True, 0)


def test_the_calibration_starts_by_itself_and_play_does_not_wait_for_it(monkeypatch):
    begun, released = Event(), Event()
    monkeypatch.setattr(hints, "PREPARE_AFTER", 0)
    monkeypatch.setattr(coach, "prepare", lambda position: (begun.set(), released.wait(30)))

    async def script(pilot):
        hasty = HastyPilot(pilot.app)
        pilot.app.start(scenario("duel"), 1)
        assert await asyncio.to_thread(begun.wait, 30)
        await hasty.press("enter")
        released.set()
        return pilot.app.screen.session.game.decisions

    assert drive(quiet_app(real_time=True), script) > 0
