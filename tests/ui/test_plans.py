"""The list of whole plans: what it holds, its figures, and the keys and clicks that work it."""

import re

import pytest
from msgspec.structs import replace

from s3tui import Option
from s3tui.engine.text import percent
from s3tui.packs.library import Library
from s3tui.play.advice import shown_options, starting_option
from s3tui.play.forecast import Forecaster, default_option, unknown
from s3tui.play.game import Game
from s3tui.play.turns import start_at, walk_turn
from s3tui.ui.draft import Draft
from s3tui.ui.plan_ends import EndFinder
from s3tui.ui.planner import planner_for
from s3tui.ui.plans import Remark
from s3tui.ui.widgets.plan_text import remark_lines
from tests.packing import scenario_from
from tests.scripting import Script, fight
from tests.systems.s3.combat.staging import owning
from tests.ui.driving import (
    SIZES,
    click_on,
    drive,
    playing,
    press,
    quiet_app,
    settle,
    shown,
    stage,
    staged,
)

TWIN = """
[fighters.twin]
name = "Twin"
fortitude = 11
skills = { melee = 9 }
weapons = ["stick"]
"""
ZONES = 'zones = [{ name = "Hall", links = ["yard"] }, { name = "Yard" }]'
ANNOUNCING = 'rules = { telegraph = true, teamwork = ["guard"] }'
FRAIL = "fortitude = 5"


def two_heroes(scenario=ANNOUNCING, foes='["foe"]'):
    return fight(foe=FRAIL, heroes='["hero", "twin"]', foes=foes, scenario=scenario, extra=TWIN)


def planner_at(position):
    return planner_for(Draft(position, lambda here: here.ask.side == position.ask.side))


def heroes_planner(text):
    """The heroes' planner at the start, but in round 2, when any of them may act first."""
    start = Script(text).game.position
    position = start.graph.at(start.phase, replace(start.state, round=2))
    while position.ask.side != "heroes":
        position = position.after(default_option(position))
    return planner_at(position)


def table(planner, reply=default_option):
    return {
        (planner.names[plan.actor], plan.labels[0]): [
            cell.forms[0] for cell in planner.figures(index, reply).cells
        ]
        for index, plan in enumerate(planner.plans)
    }


def test_every_choice_of_who_move_action_and_weapon_is_in_a_plan_that_can_be_selected():
    planner = heroes_planner(two_heroes(f"{ZONES}\n{ANNOUNCING}"))

    def choose(path):
        ask = path[-1].ask
        wanted = ask.side == "heroes" and ask.kind in ("who", "move", "action", "weapon")
        return shown_options(path[-1].position) if wanted else ()

    reachable = {path[-1].state for path in walk_turn(start_at(planner.draft.start), choose)}
    listed = set()
    for index, plan in enumerate(planner.plans):
        planner.select(index)
        assert planner.index == index
        last = planner.draft.steps[len(plan.path) - 1]
        listed.add(planner.draft.take(last.position, last.option).state)
    assert listed == reachable and len(reachable) > 4


def test_a_plans_chance_to_put_the_foe_out_is_the_forecasts():
    planner = heroes_planner(fight(foe=FRAIL))
    planner.set_coins(2)
    odds = Forecaster("heroes", own=starting_option)(planner.draft.end)
    assert planner.heads == ("you get", "you risk")
    assert planner.figures(0, default_option).cells[0].forms == (
        f"{dict(odds.effects)['foe falls']} out",
    )


def test_figures_against_a_reply_that_cannot_be_foreseen_say_so():
    planner = heroes_planner(fight())
    assert "cannot be foreseen" in planner.figures(0, unknown).caveat
    assert not planner.figures(0, default_option).caveat


def test_each_plan_says_what_it_does_to_the_announced_blow():
    # With no Fortitude left, any wound puts the foe out.
    planner = heroes_planner(two_heroes(foes='[{ fighter = "foe", wounded = 5 }]'))
    rows = table(planner)
    out, _, fate = rows["Hero", "Attack Foe"]
    assert planner.heads[2] == "Foe's blow"
    assert fate == f"stops it, {out.removesuffix(' out')}"
    assert rows["Twin", "Guard Hero"][2].startswith("draws it to Twin: ")
    assert rows["Hero", "Hold back"][2].startswith("leaves it: ")


def test_stepping_out_of_reach_spoils_the_blow_unless_the_foe_blocks_the_way():
    foes = '[{ fighter = "foe", zone = "hall" }]'
    rows = table(heroes_planner(fight(foes=foes, scenario=f"{ZONES}\n{ANNOUNCING}")))
    arrives, risk, fate = rows["Hero", "Break away to the yard"]
    assert (risk, fate) == ("nothing", f"spoils it, {arrives.removesuffix(' to get there')}")


def test_the_answers_to_the_announced_blow_lead_and_a_second_way_to_break_away_comes_last():
    zones = ZONES.replace('["yard"] }', '["yard", "shed"] }, { name = "Shed" }')
    planner = heroes_planner(
        two_heroes(f"{zones}\n{ANNOUNCING}", '[{ fighter = "foe", zone = "hall" }]')
    )
    rows = list(table(planner))
    assert planner.index == 0
    assert rows[:4] == [
        ("Hero", "Attack Foe"),
        ("Twin", "Attack Foe"),
        ("Hero", "Break away to the yard"),
        ("Twin", "Guard Hero"),
    ]
    assert rows.index(("Hero", "Break away to the shed")) > rows.index(("Twin", "Hold back"))


def test_a_loss_of_fortitude_says_whose_it_is():
    gain, risk = table(heroes_planner(fight(foe="fortitude = 30")))["Hero", "Attack Foe"]
    assert re.fullmatch(r"foe −[\d.]+ Fortitude", gain)
    assert re.fullmatch(r"you −[\d.]+ Fortitude", risk)


def test_traits_that_do_not_fit_are_counted_beside_the_key():
    traits = tuple(Remark("It is very hard to hit.", name, vital=True) for name in "ABC")
    assert [row.plain for row in remark_lines(traits, 40, 1, "g")] == [
        "A: It is very hard to hit.  g: 2 more"
    ]


def test_a_chance_that_comes_from_an_edge_says_so():
    zones = 'zones = [{ name = "Roof", edge = "the eaves" }]'
    hook = '[weapons.hook]\nname = "Hook"\nskill = "melee"\ngrapples = ["throw"]'
    planner = heroes_planner(fight('weapons = ["hook"]', "fortitude = 60", zones, hook))
    figures = planner.figures(planner.index, default_option)
    chance, _, how = figures.cells[0].forms[0].partition(" ")
    assert how == "out over the edge"
    (remark,) = planner.describer.odds_remarks(figures)
    assert remark.text == f"Out: {chance} thrown over the edge."


def test_a_small_screen_has_the_targets_traits_whole_and_the_log_beside_a_note():
    async def script(pilot):
        screen = pilot.app.screen
        text = " ".join(shown(pilot.app).replace("│", " ").split())
        vital = [each.whole for each in screen.planner.describer.remarks() if each.vital]
        assert len(vital) == 3 and all(each in text for each in vital)
        assert f"1 of {len(screen.planner.plans)}" in text
        assert screen.advice.introducing and screen.story.size.height == 1
        await press(pilot, "down")
        assert not screen.advice.introducing and screen.story.size.height == 2

    drive(playing(Library().find("night-market"), seed=3, explain_new_words=True), script)


def test_changing_the_wager_does_not_lay_the_screen_out_again(monkeypatch):
    async def script(pilot):
        layouts = []
        monkeypatch.setattr(pilot.app.screen, "_refresh_layout", lambda **_: layouts.append(1))
        await press(pilot, "right", "left")
        assert not layouts

    drive(playing(scenario_from(two_heroes())), script)


def test_a_talent_that_needs_few_coins_sets_them():
    effect = '{ when = "attack", breath = 1, if.max_coins = 2, do = [{ bonus = 2 }] }'
    planner = heroes_planner(fight(owning(effect)))
    planner.set_coins(9)
    assert planner.cycle("talent")
    assert planner.draft.options == [Option("talent", "knack"), Option("coins", count=2)]
    assert all(option.count <= 2 for option in planner.wagers)


def test_keys_and_clicks_choose_the_fighter_the_plan_and_the_wager():
    async def script(pilot):
        screen = pilot.app.screen
        planner, opening = screen.planner, shown(pilot.app)
        await press(pilot, "tab")
        assert (planner.plan.actor, planner.plan.labels[0]) == (1, "Attack Foe")
        await press(pilot, "7", "right")
        assert planner.wager_step.option.count != 7 and len(planner.wagers) <= 3
        coins = planner.wager_step.option
        await click_on(pilot, "◀")
        assert planner.wager_step.option != coins
        await press(pilot, "escape")
        assert shown(pilot.app) == opening
        await click_on(pilot, "Guard Hero")
        assert planner.plan.labels[0] == "Guard Hero"
        await click_on(pilot, "Guard Hero")
        assert Option("guard", target=0) in [e.option for e in screen.session.game.history]

    drive(playing(scenario_from(two_heroes('rules.teamwork = ["guard"]'))), script)


def test_a_person_announces_the_foes_turn_from_a_list_of_plans():
    planner = planner_at(Script(two_heroes()).game.position)
    assert planner.describer.title() == "Announce a turn"
    assert {label for _, label in table(planner)} >= {"Attack Hero", "Attack Twin"}


def test_no_core_skirmish_opens_on_more_than_twenty_percentages():
    library = Library()
    core = next(pack for pack in library.packs if pack.id == "core")
    skirmishes = [each for each in core.entries("scenarios") if each.kind == "combat"]

    async def script(pilot):
        counts = {}
        for scenario in skirmishes:
            pilot.app.start(scenario, 1)
            await settle(pilot)
            counts[scenario.id] = shown(pilot.app).count("%")
            await pilot.app.pop_screen()
        return counts

    counts = drive(quiet_app(library=library), script, size=(120, 40))
    assert len(counts) > 20 and 5 < max(counts.values()) <= 20, counts


@pytest.mark.parametrize("side", ["heroes", "foes"])
def test_a_chase_compares_plans_by_what_they_do_to_the_lead(side):
    game = Game(Library().find("canal-run"), 1)
    while game.position.ask.side != side:
        game.choose(default_option(game.position))
    rows = table(planner_at(game.position))
    word = "pull away" if side == "foes" else "close in"
    assert len(rows) > 1 and all(word in gain for gain, _ in rows.values())


def test_falling_to_the_counter_does_not_count_as_foiling_the_blow():
    text = fight(
        foe="fortitude = 60",
        heroes='[{ fighter = "hero", wounded = 10 }]',
        scenario=ANNOUNCING,
    )
    planner = heroes_planner(text)
    position = planner.draft.start
    _, risk, fate = table(planner)["Hero", "Attack Foe"]
    wounded = fallen = 0.0
    for end, chance in (
        EndFinder(position.activity, "heroes", starting_option)
        .after(position, starting_option(position), None)
        .items()
    ):
        fallen += chance * (end.spots[0].status != "up")
        wounded += chance * (end.spots[0].status == "up" and end.bodies[1].fortitude < 60)
    assert fallen and risk.endswith("out") and fate == f"spoils it, {percent(wounded)}"


@pytest.mark.parametrize(("wounded", "target"), [(0, "first"), (10, "announcer")])
def test_enter_starts_on_an_answer_only_to_a_blow_that_is_likely_to_fell(wounded, target):
    text = fight(
        hero="fortitude = 40" if not wounded else "",
        heroes=f'[{{ fighter = "hero", wounded = {wounded} }}]',
        foes='["foe", { fighter = "foe", wounded = 1 }]',
        scenario=ANNOUNCING,
    )
    position = heroes_planner(text).draft.start
    assert position.state.announced.actor == 1 and default_option(position).target == 2
    assert starting_option(position).target == (1 if target == "announcer" else 2)


@pytest.mark.parametrize("size", SIZES, ids=["80x24", "120x40"])
def test_the_look_of_an_announced_turn(snap_compare, size):
    teahouse = stage().find("teahouse")
    announcing = replace(teahouse, rules=replace(teahouse.rules, telegraph=True))
    assert snap_compare(staged(announcing), terminal_size=size)
