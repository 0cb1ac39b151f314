"""The decision and what stands beside it: odds, intents, hints and standing orders."""

import threading

import pytest

from s3tui import Option
from s3tui.analysis import coach
from s3tui.play import replies
from s3tui.play.forecast import Forecaster, unknown
from s3tui.play.policies import load_policy
from s3tui.storage.saves import latest
from s3tui.ui import outlook
from s3tui.ui.comparison import columns_of, fitted, lines_of
from s3tui.ui.draft import Draft
from s3tui.ui.hints import explanation, hint, warning
from s3tui.ui.widgets.decision import DecisionPanel
from tests.packing import scenario_from
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import owning
from tests.ui.driving import HastyPilot, click_on, drive, playing, press, settle, shown, until

PAIR = '["hero", { fighter = "hero", name = "Twin" }]'
YARD = 'zones = [{ name = "Hall", links = ["yard"] }, { name = "Yard" }]'
RUNNER = "skills = { melee = 10, acrobatics = 6 }"
CUT = """talents = ["cut"]\nbreath = 2"""
EFFECTS = """
[talents.cut]
name = "Deep Cut"
effects = [{ when = "attack", breath = 1, do = [{ bonus = 2 }] }]
[traits.pole]
name = "Set Pole"
effects = [{ when = "approached", do = [{ damage = 6 }] }]
"""


def draft_of(script):
    return Draft(script.game.position, lambda position: position.ask.side == "heroes")


def row(app, label):
    text = next(line for line in shown(app).splitlines() if f"│ {label} " in line)
    return text.rpartition(label)[2].strip(" │").split()


def test_the_odds_are_against_the_opponent_in_play_and_a_click_picks_a_column():
    async def script(pilot):
        app = pilot.app
        await press(pilot, "0", "space")
        assert "reply: 1 coin of 10" in shown(app)
        assert (row(app, "Critical")[0], row(app, "Critical")[-1]) == ("25%", "50%")
        assert app.screen.odds.intents[1].target == 0
        await click_on(pilot, " 2    3 ")
        assert app.screen.draft.step.option.count == 2
        app.screen.session.set_policy("foes", "random")
        await press(pilot, "f1", "escape")
        assert "range: the reply is random" in shown(app) and "–" in row(app, "Critical")[0]

    drive(playing(scenario_from(fight()), opponent="gambler"), script)


def test_keys_work_and_the_range_is_shown_while_the_reply_is_worked_out(monkeypatch):
    release = threading.Event()

    class Slow(load_policy("gambler")):
        __module__ = "s3tui_ai.slow"

        def choose(self, decision):
            release.wait()
            return super().choose(decision)

    async def script(pilot):
        screen = pilot.app.screen
        monkeypatch.setattr(replies, "load_policy", lambda name: Slow)
        screen.session.set_policy("foes", "gambler")
        hasty = HastyPilot(pilot.app)
        await hasty.press("2", "space")
        await until(hasty, "being worked out")
        assert screen.odds.odds == Forecaster("heroes", unknown)(screen.draft.end)
        assert screen.draft.step.option.count == 2
        release.set()
        await settle(pilot)
        assert screen.odds.odds.exact and screen.odds.odds.reply == ("1 coin of 3",)

    monkeypatch.setattr(outlook, "SLOW", 0.02)
    small = "skills = { melee = 3 }"
    try:
        drive(playing(scenario_from(fight(small, small))), script)
    finally:
        release.set()


def test_standing_orders_answer_for_one_hero_and_are_saved():
    async def script(pilot):
        session = pilot.app.screen.session
        await press(pilot, "o", "enter", "escape")
        assert latest().orders == {"Hero": {"defence": "never"}}
        assert (session.asking("Hero", "block"), session.asking("Twin", "defence")) == (
            "always",
        ) * 2
        while not any(
            entry.option and entry.before.ask.kind == "defence" and entry.before.ask.actor == 0
            for entry in session.game.history
        ):
            ask = pilot.app.screen.draft.start.ask
            assert (ask.kind, ask.actor) != ("defence", 0)
            await press(pilot, "enter")
        chosen = [entry for entry in latest().game.history if entry.option]
        ordered = {(e.before.ask.kind, e.before.ask.actor) for e in chosen if e.delegated}
        assert ordered == {("defence", 0), ("coins", 0)}

    sturdy = f"fortitude = 30\n{RUNNER}"
    drive(playing(scenario_from(fight(sturdy, sturdy, heroes=PAIR))), script)


def test_a_talent_and_coins_that_rule_it_out_are_never_both_selected():
    effect = '{ when = "attack", breath = 1, if.max_coins = 3, do = [{ bonus = 2 }] }'
    draft = draft_of(Script(fight(owning(effect))))

    def pick(kind, option):
        draft.cursor = [step.ask.kind for step in draft.steps].index(kind)
        draft.pick(option)
        return draft.options[0].verb, draft.options[-1].count

    verb, coins = pick("talent", Option("talent", "knack"))
    assert verb == "talent" and coins <= 3
    assert pick("coins", Option("coins", count=4)) == ("plain", 4)
    assert pick("coins", Option("coins", count=2)) == ("talent", 2)
    pick("coins", Option("coins", count=9))
    assert pick("talent", Option("talent", "knack")) == ("talent", 3)


def test_a_forced_move_has_a_row_and_a_reaction_to_it_is_warned_of():
    text = fight(foe='traits = ["pole"]', scenario=YARD, extra=EFFECTS, heroes=PAIR)
    draft = draft_of(Script(text))
    assert [forced.label for forced in draft.forced.values()] == ["To the yard"]
    panel = DecisionPanel()
    panel.draft = draft
    assert panel.lines(36, 7)[1].plain.split() == ["Move", "To", "the", "yard", "forced"]
    assert "Set Pole. (damage 6, Fortitude 10 → 8)" in warning(draft).plain


def test_a_talent_is_explained_from_any_row():
    draft = draft_of(Script(fight(CUT, extra=EFFECTS)))
    assert explanation(draft) is None
    draft.follow([Option("talent", "cut")])
    assert draft.step.wager
    assert explanation(draft).plain.startswith("Deep Cut: ") and "+2" in explanation(draft).plain


def test_the_table_keeps_both_ends_of_the_coins_and_the_stakes_when_room_is_short():
    draft = draft_of(Script(fight("fortitude = 4", "fortitude = 4")))
    draft.number(6)
    columns = columns_of(draft, 4)
    assert [column.option.count for column in columns] == [6, 10, 1, 2]
    lines = lines_of({column.end: Forecaster("heroes")(column.end) for column in columns})
    assert [line.label for line in fitted(lines, 6)] == [
        "Hit or better", "Critical", "Countered", "foe falls", "you are hurt", "you fall",
    ]  # fmt: skip


def test_a_hint_on_a_second_effect_keeps_the_first():
    script = Script(fight(foe="fortitude = 14")).throw(9, 1)
    draft = draft_of(script)
    draft.pick(Option("injure", "leg"))
    assert not draft.confirm()
    path, _ = hint(draft.rows[0].position)
    draft.follow(path, draft.first)
    assert draft.options == [Option("injure", "leg"), *path]
    assert draft.confirm()


@pytest.mark.parametrize(
    ("gain", "reason"),
    [(0.3, "30 points better than “No talent · 1 coin of 10”"), (0.01, "than “10 coins”")],
)
def test_a_hint_calls_plain_only_what_the_rows_showed(monkeypatch, gain, reason):
    worths = {Option("talent", "cut"): gain, Option("coins", count=1): 0.1}

    class Judge:
        def scores(self, position, also=None):
            return {option: 0.5 + worths.get(option, 0) for option in position.ask.options}

        def after(self, before, position):
            return 0.5

        def margin(self, chance):
            return 0.0

    monkeypatch.setattr(coach, "coach_judges", lambda hurried: lambda position: Judge())
    assert reason in coach.advise(Script(fight(CUT, extra=EFFECTS)).game.position).reason
