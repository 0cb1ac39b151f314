"""Playing a run by mouse, its cards, and its journal key."""

import pytest
from msgspec.structs import replace

from s3tui.play.game import Game
from s3tui.storage.saves import SavedGame
from s3tui.systems.s3.campaign.rewards import give_reward
from s3tui.ui.s3.widgets.wares import Wares
from s3tui.ui.screens.journal import JournalScreen
from s3tui.ui.screens.replay import ReplayScreen
from s3tui.ui.screens.result import ResultScreen
from tests.systems.s3.campaign.travelling import Run, library, lots_with, road
from tests.ui.driving import SIZES, drive, playing, press, quiet_app, settle, shown


def play_until(kind):
    """A run at its first decision of a kind, or else at its end, by way of a fight and a fair."""
    game = Game(road(), 1)
    game.throw([(lots_with("alley", "fair"),)])
    while not game.outcome:
        if not (decision := game.decision):
            game.throw()
        elif decision.kind == kind:
            break
        else:
            wanted = [option for option in decision.options if option.what in ("alley", "fair")]
            game.choose((*wanted, decision.default)[0])
    return SavedGame(game, "steady")


def at(kind):
    return quiet_app(lambda app: app.resume(play_until(kind)), library())


async def read_on(pilot):
    while "Read on" in shown(pilot.app):
        await press(pilot, "enter")
    return pilot.app.screen


async def click_in(pilot, widget, text):
    """Clicks where the widget shows the text."""
    area, rows = widget.region, shown(pilot.app).splitlines()
    y = next(y for y in area.line_range if text in rows[y][: area.right])
    await pilot.click(offset=(rows[y].index(text), y))
    await settle(pilot)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("name", "stop"), [("Fight", "alley"), ("Scene", "camp")])
def test_a_click_on_the_map_picks_a_road_and_a_second_takes_it(name, stop, size):
    async def script(pilot):
        screen = await read_on(pilot)
        await click_in(pilot, screen.view.atlas, name)
        assert screen.draft.step.option.what == stop and not screen.position.state.seen
        await click_in(pilot, screen.view.atlas, name)
        return screen.position.state.seen

    assert drive(at("road"), script, size) == (stop,)


def test_a_click_on_a_later_place_picks_a_road_that_leads_there():
    async def script(pilot):
        screen = await read_on(pilot)
        first, second, _ = screen.activity.map(screen.position.state)
        market = next(lane for lane, place in enumerate(second) if place.stop.kind == "market")
        astray = next(lane for lane, place in enumerate(first) if market not in place.onward)
        await press(pilot, str(astray + 1))
        await click_in(pilot, screen.view.atlas, "Market")
        return market in first[screen.draft.step.option.count].onward

    assert drive(at("road"), script)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", ["reward", "market"])
def test_a_click_on_a_card_picks_it_and_a_second_takes_it(kind, size):
    async def script(pilot):
        screen = await read_on(pilot)
        rewards = screen.activity.rewards
        offered = [option.what for option in screen.draft.step.ask.options if option.what]
        assert len(offered) > 1
        for key in offered:
            await click_in(pilot, screen.view.wares, rewards[key].name)
            assert screen.draft.step.option.what == key
        await click_in(pilot, screen.view.wares, rewards[key].name)
        if screen.draft and screen.draft.step.ask.kind == "bearer":
            await click_in(pilot, screen.view.wares, rewards[key].name)
            assert screen.draft.step.ask.kind == "bearer"
            await press(pilot, "enter")
        return any(key in (*hero.kit, *hero.items) for hero in screen.position.state.story.party)

    assert drive(at(kind), script, size)


def test_a_card_gives_both_weapons_the_bonuses_of_their_taker():
    run = Run().go("Alley").fight(1)
    story = give_reward(run.route, run.state.story, run.route.rewards["edge"], 0)
    wares = Wares(run.route, replace(run.state, story=story, wares=("axe",)))
    card = " ".join(row.plain for row in wares.lines(150, 20))
    assert "+5 Damage" in card and "Has Stick (+3 Damage" in card
    assert "+5 Damage" in wares.lines(150, 2)[0].plain


def test_the_journal_key_works_in_a_fight_at_the_result_and_in_the_replay():
    async def opens_journal(pilot):
        await press(pilot, "j")
        assert isinstance(pilot.app.screen, JournalScreen) and "Alley" in shown(pilot.app)
        await press(pilot, "j")

    async def script(pilot):
        session = pilot.app.screen.session
        assert session.game.waiting
        await opens_journal(pilot)
        saved = play_until(None)
        pilot.app.resume(saved)
        while not isinstance(pilot.app.screen, ResultScreen):
            await press(pilot, "enter")
        await opens_journal(pilot)
        await pilot.app.push_screen(ReplayScreen(saved.replay))
        await opens_journal(pilot)

    drive(at("coins"), script)


def test_a_skirmish_has_no_journal():
    async def script(pilot):
        await press(pilot, "j")
        return isinstance(pilot.app.screen, JournalScreen) or "journal" in shown(pilot.app)

    assert not drive(playing("teahouse"), script, (200, 40))
