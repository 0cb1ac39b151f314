"""A run's summary, the almanac and the starts, in the app, in plain play and in `records`."""

import json
import shutil
from contextlib import nullcontext

import pytest
from msgspec.structs import replace

from s3tui.cli import main
from s3tui.engine.home import home
from s3tui.modes.campaigns import daily_seed
from s3tui.modes.set_ups import remember_set_up
from s3tui.storage.database import writing
from s3tui.storage.records import load_records, put_record
from s3tui.storage.saves import latest
from s3tui.ui.plain.app import PlainApp
from s3tui.ui.plain.console import Console
from s3tui.ui.s3.description.almanac import almanac
from s3tui.ui.s3.description.run_report import NOT_COUNTED, report_of_game
from s3tui.ui.s3.description.second_thoughts import SecondThoughts
from s3tui.ui.s3.plain_campaign import CampaignMenu
from s3tui.ui.s3.screens.almanac import AlmanacScreen
from s3tui.ui.s3.screens.campaign import CampaignScreen
from s3tui.ui.s3.screens.summary import RunResultScreen
from s3tui.ui.session import Session
from tests.systems.s3.campaign.finished import campaign, ended, library, recorded
from tests.ui.driving import SIZES, drive, press, pressing, quiet_app, shown, until


def opening(screen):
    return quiet_app(lambda app: app.push_screen(screen(app)), library())


def plainly(action, *typed):
    said, lines = [], list(typed)

    def read():
        if not lines:
            raise EOFError
        return lines.pop(0)

    PlainApp(Console(said.append, read, nullcontext), library(), action, opponent="steady").play()
    return "\n".join(said)


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
def test_the_summary(snap_compare, size):
    saved = recorded(True)
    app = opening(lambda app: RunResultScreen(Session(app, saved, None, len(saved.game.history))))
    assert snap_compare(app, terminal_size=size)


def test_the_almanac(snap_compare):
    recorded(True)
    app = opening(lambda _: AlmanacScreen(campaign()))
    assert snap_compare(app, terminal_size=(80, 24), run_before=pressing("right", "right"))


def test_a_report_has_the_bests_and_only_what_is_new():
    first = report_of_game(recorded(False, daily_seed()))
    assert first.deeds == ["Bruised. Opens the start “Alone” and the reward “Fan”."]
    assert first.news == "New in the almanac: 1 foe and 1 ending."
    second = report_of_game(recorded(True))
    assert second.bests == "Your best: this seed 400, today's run 0, overall 400 (new)."
    assert [chapter for chapter, _ in second.added] == ["Rewards", "Endings"]
    assert second.share == (
        "The Road of Deeds · seed 1 · rank 0 · Dee, Bo · against Easy (steady) · score 400"
    )
    foe = almanac(campaign(), load_records())[1].entries[0]
    assert (foe.name, foe.history) == ("Thug", "Met in 2 runs, and beaten in 1.")


def test_a_run_that_a_policy_played_opens_nothing():
    saved = ended(False)
    saved.delegated = {"Dee", "Bo"}
    saved.finish()
    assert report_of_game(saved).bests == NOT_COUNTED
    plainly(lambda app: app.start(campaign()))
    assert latest().game.scenario.done == ()


def test_only_a_run_on_a_fresh_seed_has_what_deeds_opened():
    recorded(False)
    for seed, expected in ((None, ("alone", ("bruised",))), (7, ("", ()))):
        plainly(lambda app, seed=seed: app.start(campaign(start="alone"), seed))
        scenario = latest().game.scenario
        assert (scenario.start, scenario.done) == expected


def test_the_coach_names_a_choice_on_the_road_and_says_how_sure_it_is():
    thoughts = SecondThoughts(ended(False).game)
    list(thoughts.work())
    (_, fight), (heading, road) = thoughts.sections()
    assert "Thinking…" not in fight and "rule of thumb" in heading
    assert "“School" in road[0] and "rather than “Brawl" in road[0]


def test_the_campaign_screen_offers_an_opened_start_and_reopens_past_runs():
    saved = recorded(False)
    with writing() as db:
        put_record(db, "old", replace(saved.record, summary=None, seed="9"))
    shutil.rmtree(home() / "replays")
    remember_set_up(campaign())

    async def script(pilot):
        await press(pilot, "end", "enter")
        assert "The alarm reached 3" in shown(pilot.app)
        await until(pilot, "The coach needs the run's replay")
        await press(pilot, "escape", "up")
        assert "Choose it to read the journal" in shown(pilot.app)
        await press(pilot, "home", *["down"] * 6, "enter", "down", "enter", "home", "enter")
        return pilot.app.screen.session.game.scenario

    scenario = drive(opening(lambda _: CampaignScreen()), script, (120, 40))
    assert (scenario.start, scenario.done) == ("alone", ("bruised",))


def test_plain_play_has_the_summary_the_almanac_and_the_starts():
    said = plainly(lambda app: app.resume(ended(False)), "3", "4", "2", "1")
    assert "The alarm reached 3" in said and "Deed done: Bruised" in said and "To share: " in said
    assert "rule of thumb" in said and "Foes 1 of 1" in said and "Weapons: Club" in said
    typed = ("6", "1", "", "8", "2", "1")
    said = plainly(lambda app: CampaignMenu(app, campaign()).run(), *typed)
    assert "Summary of the run: Caught." in said and "Only the first 1 of your heroes" in said
    assert latest().game.scenario.start == "alone"


def test_records_gives_the_best_scores(capsys):
    recorded(False)
    recorded(True, 20260301)
    assert main(["records", "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    best = told["records"][0]["points"]
    (standing,) = [one for one in told["campaigns"] if one["id"] == "deeds/deeds"]
    assert standing["best_score"] == best > 0 and standing["deeds"] == ["bruised", "unbowed"]
    assert standing["best_by_seed"] == {"1": 0, "20260301": best}
    assert standing["best_by_day"] == {"2026-03-01": best}
