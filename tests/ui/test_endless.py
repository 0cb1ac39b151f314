from functools import partial

import pytest
from msgspec.structs import replace

from s3tui.modes import gauntlet, generate, trial
from s3tui.play.game import Game
from s3tui.storage.progress import best_scores, post_score
from s3tui.storage.records import load_records
from s3tui.storage.saves import SavedGame, latest
from s3tui.storage.slots import autosaves
from s3tui.ui.s3.screens import roster
from s3tui.ui.s3.screens.endless import camp, generated
from s3tui.ui.s3.screens.endless.menu import EndlessScreen
from s3tui.ui.s3.screens.scene import SceneScreen
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.screens.records import RecordsScreen
from tests.modes.test_endless import HERON, STEADY, STOCK, after_a_bout, bouts
from tests.storage.playing import YARD, duel
from tests.ui.driving import SIZES, OnlyGiven, drive, press, quiet_app, shown


@pytest.fixture(autouse=True)
def small_trials(monkeypatch):
    """A few plain games in the yard, so that nothing rests on shipped content or policies."""
    monkeypatch.setattr(roster, "CORE", "yard")
    monkeypatch.setattr(generated, "generate", partial(generate.generate, policy="steady"))
    monkeypatch.setattr(camp, "try_out", partial(trial.try_out, policy="steady"))
    for module in (camp, generate):
        monkeypatch.setattr(module, "GAMES", 4)
    for module in (gauntlet, generate):
        monkeypatch.setattr(module, "PROBE_GAMES", 4)
    monkeypatch.setattr(gauntlet, "handicap_for", partial(gauntlet.handicap_for, policy="steady"))


def in_the_yard(opening):
    return quiet_app(opening, OnlyGiven(YARD.extra))


def continued():
    """As after a restart."""
    return in_the_yard(lambda app: app.resume(latest()))


def saved_at_camp():
    saved = duel(10_000, extra=gauntlet.as_extra(after_a_bout()))
    saved.finish()


async def measured(pilot):
    await pilot.pause()
    # Each job starts the next and so cancels itself, which waiting on it would raise.
    while any(worker.group == "trial" for worker in pilot.app.workers):
        await pilot.pause(0.02)
    await pilot.pause()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["menu", "generated", "camp", "first-camp", "no-records"])
def test_looks(snap_compare, name, size):
    screens = {
        "menu": lambda app: EndlessScreen(),
        "generated": lambda app: generated.GeneratedScreen(STOCK, 4),
        "camp": lambda app: camp.CampScreen(after_a_bout(), STOCK),
        "first-camp": lambda app: camp.CampScreen(gauntlet.begin([HERON], 1), STOCK),
        "no-records": lambda app: RecordsScreen(),
    }
    app = in_the_yard(lambda app: app.push_screen(screens[name](app)))
    assert snap_compare(app, terminal_size=size, run_before=measured)


def test_a_gauntlet_with_a_paper_hero_keeps_no_score():
    run = after_a_bout()
    heroes = tuple(replace(hero, outside_budgets=True) for hero in run.heroes)
    duel(10_000, extra=gauntlet.as_extra(replace(run, heroes=heroes, stage="retired"))).finish()
    drive(continued(), measured)
    assert (best_scores(), autosaves()) == ([], [])


def test_the_menu_and_the_records_show_what_has_been_won():
    run = gauntlet.begin([replace(HERON, name="[/b]Heron")], 1)
    post_score(gauntlet.score_of(gauntlet.retire(replace(run, wins=2, score=77))))
    for scenario in (STOCK.grounds[0], bouts(run)[0].scenario):
        games = (Game(scenario, seed) for seed in range(50))
        SavedGame(next(game for game in games if game.play(STEADY).score == 1)).finish()

    async def script(pilot):
        await press(pilot, "end")
        menu = shown(pilot.app)
        await pilot.app.push_screen(RecordsScreen())
        await press(pilot)
        return menu, shown(pilot.app)

    menu, records = drive(in_the_yard(lambda app: app.push_screen(EndlessScreen())), script)
    assert "77  2 wins  [/b]Heron" in menu and "won 1 of 1 fight" in menu
    assert "✓ Market" in records and "· Errand" in records


def test_a_typed_seed_gives_that_seeds_fight():
    async def script(pilot):
        await press(pilot, "enter", "end", "enter", "7", "enter")
        await measured(pilot)
        await press(pilot, "enter")
        return pilot.app.screen.session.game

    game = drive(in_the_yard(lambda app: app.push_screen(EndlessScreen())), script)
    assert (game.seed, game.scenario) == (7, generate.generate(STOCK, 7, policy="steady").scenario)


def test_a_gauntlet_goes_on_after_a_restart_in_a_bout_and_at_camp():
    async def set_out(pilot):
        await press(pilot, "down", "down", "enter", "enter", "enter", "enter")
        await measured(pilot)
        assert isinstance(pilot.app.screen, PlayScreen)

    async def look(pilot):
        return type(pilot.app.screen), shown(pilot.app)

    async def retire(pilot):
        await press(pilot, "end", "enter")
        assert "You retire after 1 win" in shown(pilot.app)

    app = in_the_yard(lambda app: app.push_screen(EndlessScreen()))
    app.seed = 1
    drive(app, set_out)
    assert drive(continued(), look)[0] is PlayScreen
    saved = latest()
    assert saved.game.play(STEADY).score == 1
    saved.autosave()
    assert "1 win · score" in drive(continued(), look)[1]
    drive(continued(), retire)
    (best,) = best_scores()
    assert (best.wins, best.heroes, len(load_records()), autosaves()) == (1, ("Heron",), 1, [])


def test_treatment_is_a_scene_that_leads_back_to_camp():
    saved_at_camp()

    async def script(pilot):
        screen = pilot.app.screen
        await press(pilot, "enter")
        assert isinstance(pilot.app.screen, SceneScreen)
        for _ in range(10):
            if pilot.app.screen is not screen:
                await press(pilot, "enter")
        assert pilot.app.screen is screen and "respite" not in shown(pilot.app)
        return screen.run

    run = drive(continued(), script)
    assert gauntlet.from_extra(latest().extra) == run
    assert (run.stage, len(autosaves()), len(load_records())) == ("camp", 1, 1)


def test_a_lost_bout_ends_the_run():
    run = gauntlet.begin([HERON], 1)
    bout = bouts(run)[2]
    games = (Game(bout.scenario.starring([STOCK.foes[1]]), seed) for seed in range(50))
    lost = next(game for game in games if game.play(STEADY).score == 0)
    SavedGame(lost, extra=gauntlet.as_extra(gauntlet.enter_bout(run, bout))).autosave()

    async def look(pilot):
        return shown(pilot.app)

    assert "has beaten you" in drive(continued(), look)
    assert not best_scores()[0].retired and not autosaves()
