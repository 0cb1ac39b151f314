from datetime import date

from msgspec.structs import replace

import s3tui
from s3tui.analysis.coach import advise
from s3tui.modes.campaigns import daily_seed, open_rank, runs_of
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.storage.journals import export_journal, journal_of
from s3tui.storage.records import load_journal, load_records
from s3tui.storage.replays import read_replay
from s3tui.storage.saves import SavedGame, latest
from tests.systems.s3.campaign.travelling import HEAVY, Run, lots_with, road

STEADY = {"heroes": load_policy("steady")(), "foes": load_policy("steady")()}


def step(game):
    game.choose(game.decision.default) if game.decision else game.throw()


def test_a_run_reopened_at_every_kind_of_moment_goes_on_the_same():
    whole = Game(road(), 1)
    whole.play(STEADY)
    saved, met = SavedGame(Game(road(), 1)), set()
    while not saved.game.outcome:
        game = saved.game
        if (moment := "fight" if game.waiting else game.position.phase) not in met:
            met.add(moment)
            saved.autosave()
            saved = latest()
        step(saved.game)
    assert met >= {"lots", "omen", "road", "fight", "reward", "downtime"}
    assert [e.events for e in saved.game.history] == [e.events for e in whole.history]


def test_a_win_is_recorded_opens_the_next_rank_and_has_a_journal():
    saved = SavedGame(Game(road(rank=1, gifts=7), 1))
    saved.game.play(STEADY)
    saved.finish()
    (record,) = load_records()
    assert (record.rank, record.ending, record.heroes[:2]) == (1, "home", ("Ann", "Bo"))
    assert open_rank(road(), [record]) == 2
    assert open_rank(road(), [replace(record, rank=2)]) == 2
    assert open_rank(road(), [replace(record, score=0), replace(record, watched=True)]) == 0
    replay = read_replay(saved.replay)
    saved.replay.unlink()
    assert journal_of(replay) == load_journal(record)
    text = export_journal(load_journal(record)).read_text()
    assert "## Act 2: Back" in text and "Omen " in text and "You go home." in text
    assert "Thug " not in text and "spends" not in text
    assert "The company: Ann, Bo." in text and "Fortitude" not in text


def test_a_win_with_a_paper_hero_is_recorded_and_earns_nothing():
    first, *rest = road().heroes
    campaign = road(rank=1, gifts=7).starring([replace(first, outside_budgets=True), *rest])
    saved = SavedGame(Game(campaign, 1))
    saved.game.play(STEADY)
    saved.finish()
    (record,) = load_records()
    assert record.result == "Won" and "outside the budgets" in record.remarks[0]
    assert (open_rank(campaign, [record]), runs_of(record.scenario, [record])) == (0, [])


def test_the_daily_seed_is_the_date():
    assert daily_seed(date(2026, 3, 1)) == 20260301


def test_the_balance_report_says_where_runs_end_and_tries_gifts():
    report = s3tui.match(
        ["steady", "random"], [road()], games=2, seed=1, jobs=1, fixed_seats=True, balance=True
    )
    balance = report["pairings"][0]["balance"]
    assert sum(share["value"] for share in balance["run_ends"].values()) == 1
    assert sum(s["sample"] for name, s in balance["rewards"].items() if name != "all") == 2 * 4


def advised(run):
    ask = run.position.ask
    label = run.route.presenter.label(run.state, ask, s3tui.instinct(run.position))
    assert advise(run.position).path[0] == s3tui.instinct(run.position)
    return label


def test_policies_and_the_coach_rest_when_hurt_and_shop_when_sound():
    lots = lots_with("alley", "fair")
    assert advised(Run(lots).go("Alley").fight(1).go("Take 1")).startswith("Fair")
    assert advised(Run(lots).go("Alley").fight(0, wounds=[HEAVY] * 3)).startswith("Inn")


def test_policies_take_a_reward_rather_than_the_consolation():
    assert not advised(Run().go("Alley").fight(1)).startswith("Take 1")


def downtime(wounds):
    run = Run().go("Alley").fight(1)
    run.to_boss()
    return run.fight(1, wounds=wounds).go("Take 1")


def test_an_unhurt_hero_is_advised_to_train_their_weapon():
    run = downtime([])
    before = run.sheet(0).pool("melee")
    while run.position.ask.actor == 0:
        run.go(advised(run))
    assert run.sheet(0).pool("melee") == min(12, before + 4) > before


def test_only_those_who_look_ahead_bear_a_wound_in_order_to_train():
    position = downtime([HEAVY]).position
    assert s3tui.instinct(position).verb == "recover"
    assert s3tui.Lookahead().best(position).verb == advise(position).path[0].verb == "rebalance"
    assert advised(downtime([HEAVY] * 9)).startswith("Recover")
