"""`s3tui.testing.app`, used as a pack's author would, with no help from `driving`."""

import asyncio
import os
import tempfile
import time

import pytest
from textual._doc import take_svg_screenshot

import s3tui
from s3tui.engine.home import home as data_folder
from s3tui.storage.records import load_records
from s3tui.storage.settings import Settings, load_settings, save_settings
from s3tui.testing import app
from s3tui.ui import outlook
from s3tui.ui.headless import pilot as piloting
from tests.packing import written
from tests.ui.driving import STAGE, shown


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def snapshot(name, *keys):
    """What `snap_compare` would compare."""
    return take_svg_screenshot(app(name, [STAGE]), press=keys)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_screen_owes_nothing_to_the_users_data_the_environment_or_slow_threads(
    home, temporary, monkeypatch
):
    expected = snapshot("cornered", "space")
    assert expected != snapshot("cornered") and not home.exists()

    save_settings(Settings(theme="light", keys={"commit": "x"}))
    written(home / "packs" / "broken.toml", "[patches.core")
    monkeypatch.setenv("NO_COLOR", "1")
    in_background = outlook.in_background
    monkeypatch.setattr(
        outlook, "in_background", lambda work: in_background(lambda: time.sleep(0.03) or work())
    )
    files, environment = files_in(home), dict(os.environ)
    assert snapshot("cornered", "space") == expected
    assert (files_in(home), dict(os.environ), data_folder()) == (files, environment, home)
    assert not any(temporary.iterdir())


@pytest.mark.usefixtures("no_review")
def test_two_apps_at_once_share_no_data_and_agree_on_a_rematch(temporary):
    async def play(rematch):
        game = app("cornered", STAGE)
        async with game.run_test() as pilot:
            while "Rematch" not in shown(game):
                await pilot.press("enter")
            await rematch.wait()
            await pilot.press("enter")
            return len(load_records()), game.screen.session.game.seed, data_folder()

    async def both():
        rematch = asyncio.Barrier(2)
        return await asyncio.gather(play(rematch), play(rematch))

    (records, seed, folder), other = asyncio.run(both())
    assert other[:2] == (records, seed) and records == 1 and seed != 0
    assert folder != other[2] and not any(temporary.iterdir())
    assert load_records() == [] and load_settings() == Settings()


def test_a_notification_stays_until_the_next_key_and_names_no_temporary_folder():
    async def play():
        game = app("cornered", STAGE)
        async with game.run_test(notifications=True) as pilot:
            game.notify(f"Wrote {data_folder()}", timeout=0.001)
            await pilot.pause(0.01)
            assert "Wrote $S3TUI_HOME" in shown(game)
            await pilot.press("down")
            assert "Wrote" not in shown(game)

    asyncio.run(play())


def test_an_app_that_never_rests_is_given_up_on_and_cleared_away(temporary, monkeypatch):
    async def play():
        game = app("cornered", STAGE)
        async with game.run_test() as pilot:
            monkeypatch.setattr(piloting, "LONGEST_WAIT", 0.01)
            game.run_worker(lambda: time.sleep(0.1), thread=True)
            await pilot.pause()

    with pytest.raises(TimeoutError, match="still at work"):
        asyncio.run(play())
    assert not any(temporary.iterdir())


def test_bad_arguments_are_explained_and_leave_nothing_behind(home, tmp_path, temporary):
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "stage.toml").write_bytes(STAGE.read_bytes())
    needy = written(tmp_path / "needy.toml", 'depends = ["stage"]')
    for arguments, cause in [
        (["teahose"], "did you mean `teahouse`"),
        (["stage/cornered"], "installed packs are not read"),
        (["teahouse", [needy]], "needy.toml:.*installed packs are not read"),
        (["teahouse", [tmp_path / "gone"]], "no such file"),
        (["teahouse", (), -1], "argument seed"),
        (["teahouse", (), None], "argument seed"),
    ]:
        with pytest.raises(s3tui.BadInput, match=cause):
            s3tui.testing.app(*arguments)
    assert not any(temporary.iterdir())
