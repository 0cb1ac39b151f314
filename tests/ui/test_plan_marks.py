"""What the list of plans says of marks on the ground, stacks, and effects that need footing."""

import pytest

from s3tui.play.forecast import default_option
from s3tui.ui.s3.description.terms import fight_terms
from tests.packing import scenario_from
from tests.scripting import fight
from tests.systems.s3.combat.mechanics import with_recipes
from tests.systems.s3.combat.staging import staged
from tests.ui.driving import drive, playing, until
from tests.ui.test_plans import planner_at, table

CROSSING = """
zones = [
    { name = "Gate", links = ["line"], exit = "heroes" },
    { name = "Line", links = ["home"] },
    { name = "Home" },
]
objective = { kind = "escort", zone = "home", rounds = 7 }
events = [{ round = 1, text = "!", do = [{ lay = "train", at = "line"%s }] }]
[fighters.coffin]
name = "Coffin"
fortitude = 30
thing = true
[traits.train]
name = "Train"
threat = true
effects = [{ when = "%s", do = [%s] }]
"""
CAST = {
    "heroes": '["hero", { fighter = "coffin", ward = true }]',
    "foes": '[{ fighter = "foe", zone = "home" }]',
}
BLOW = '{ damage = 11, who = "self" }'


def crossing(when="ends", rounds=1, word=BLOW):
    return CROSSING % (f", rounds = {rounds}" if rounds else "", when, word)


def planner_of(script):
    return planner_at(script.game.position)


def onto_the_line(planner):
    index = next(i for i, plan in enumerate(planner.plans) if plan.path[0].what == "line")
    return index, planner.figures(index, default_option)


@pytest.mark.parametrize(
    ("when", "rounds", "warning"),
    [
        ("ends", 1, "Strikes Hero and Coffin in the line as this round ends, and puts out Hero."),
        ("turn", 2, "Puts out Hero in the line at their next turn."),
    ],
)
def test_a_plan_onto_a_mark_says_so_and_is_not_the_default(when, rounds, warning):
    planner = planner_of(staged(scenario=crossing(when, rounds), **CAST))
    index, figures = onto_the_line(planner)
    assert figures.cells[1].forms[0] == "Train"
    assert [each.whole for each in planner.describer.odds_remarks(figures)] == [f"Train: {warning}"]
    assert planner.index != index
    assert planner.figures(planner.index, default_option).cells[1].forms == ("nothing",)


@pytest.mark.parametrize(
    "ground",
    [crossing(rounds=2), crossing("turn"), crossing(word="{ heal = 2 }")],
    ids=["later", "gone by then", "harmless"],
)
def test_a_mark_that_will_not_strike_first_changes_nothing(ground):
    planner = planner_of(staged(scenario=ground, **CAST))
    index, figures = onto_the_line(planner)
    assert (planner.index, figures.warnings) == (index, ())


def test_a_mark_that_never_runs_out_is_named_but_not_waited_out():
    planner = planner_of(staged(scenario=crossing("turn", rounds=0), **CAST))
    index, figures = onto_the_line(planner)
    assert (planner.index, figures.cells[1].forms[0]) == (index, "Train")


def test_the_app_warns_under_the_chosen_plan():
    async def script(pilot):
        await until(pilot, "Foe could go to the line.")
        await pilot.press("down")
        await until(pilot, "Train: Strikes Hero and Coffin")

    drive(playing(scenario_from(fight(scenario=crossing(), **CAST))), script)


def test_a_blow_on_a_pool_shows_what_it_strips_and_the_rule_is_told_once():
    guard = '{ when = "round", do = [{ gain = "block", stacks = 40 }] }'
    foe = f'traits = [{{ name = "Guard", effects = [{guard}] }}]'
    block = '[traits.block]\nname = "Block"\nmost = 40\nstops = "damage"'
    planner = planner_of(staged("", foe, extra=block))
    gain = planner.figures(planner.index, default_option).cells[0]
    assert gain.forms[0].startswith("Block −") and len(gain.forms[-1]) <= 9
    assert 1 < float(gain.forms[0].removeprefix("Block −")) < 10
    assert " ".join(each.whole for each in planner.describer.remarks()).count("absorbs 1") == 1


def test_felling_a_foe_who_rises_is_shown_and_spoils_their_turn():
    jab = '{ when = "action", uses = 1, target = "enemy", do = [{ damage = 9 }] }'
    undying = '{ when = "falls", do = [{ rise = 8 }] }'
    hero = f'talents = [{{ name = "Jab", effects = [{jab}] }}]'
    foe = f'fortitude = 8\ntraits = [{{ name = "Undying", effects = [{undying}] }}]'
    script = staged(hero, foe, "rules = { telegraph = true }")
    while script.decision.side == "foes":
        script.game.choose(script.decision.default)
    (cells,) = [cells for name, cells in table(planner_of(script)).items() if "Jab" in name[1]]
    assert (cells[0], cells[2]) == ("down, but rises", "spoils it")


def test_plans_that_add_stacks_or_lay_a_mark_say_so():
    script = with_recipes("envenom mortar", "; fortitude = 20")
    gains = [cells[0] for cells in table(planner_of(script)).values()]
    assert any("Venom +" in gain for gain in gains) and "lays Shellfall" in gains


def test_an_effect_that_needs_footing_is_not_offered_on_the_road_and_says_why():
    cast = {
        "heroes": '[{ fighter = "hero", mount = "cycle" }]',
        "foes": '[{ fighter = "foe", mount = "cycle" }]',
    }
    script = with_recipes("ram whistle mortar", kind="mounted", **cast)
    planner, field = planner_of(script), script.game.position.activity
    offered = {option.what for plan in planner.plans for option in plan.path}
    assert offered & {"ram", "whistle", "mortar"} == {"mortar"}
    remarks = [each.text for each in planner.describer.remarks()]
    assert "Ram does nothing in a mounted fight." in remarks
    terms = {term.name: term.text for term in fight_terms(field, script.state)}
    assert terms["Whistle"].endswith("Nobody is summoned in a mounted fight.")
