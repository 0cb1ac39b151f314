import pytest

from s3tui.systems.s3.chase.lead import lead_after
from tests.scripting import Script, fight

RUNNER = """breath = 2
skills = { melee = 10, acrobatics = 10, athletics = 9, engineering = 8, stealth = 6 }
tricks = [{ name = "Duck", skill = "stealth" }]"""
NIGHT = """route = [
    { name = "Halls", skills = ["acrobatics"] },
    { name = "Street", skills = ["acrobatics", "engineering"], mount = "bike", mount_for = "foes" },
    { name = "Stairs", skills = ["athletics"] },
]"""


def chase(scenario=""):
    return Script(fight(RUNNER, RUNNER, f"{NIGHT}\n{scenario}", kind="chase"))


@pytest.mark.parametrize(("heads", "lead"), [(5, 3), (6, 2), (7, 1)])
def test_the_night_chase(heads, lead):
    script = chase()
    assert script.decision.side == "foes"
    assert script.throw(5, 4).state.lead == 2
    assert script.choose("mount").throw(3, heads).state.lead == lead


@pytest.mark.parametrize(
    ("lead", "quarry", "pursuer", "after"),
    [
        (1, 4, 4, 1),
        (1, 4, 2, 2),
        (1, 5, 2, 3),
        (2, 2, 4, 1),
        (2, 2, 5, 0),
        (2, 9, 0, 3),
        (1, 0, 9, 0),
    ],
)
def test_lead(lead, quarry, pursuer, after):
    assert lead_after(lead, quarry, pursuer) == after


def test_a_mount_is_left_where_it_cannot_go_and_the_last_stretch_goes_on():
    script = chase().throw(4, 4).choose("mount").throw(2, 4).throw(4, 4)
    quarry, _ = script.declare()
    assert (script.state.mounts, quarry.throws[0].skill) == (("", ""), "athletics")


@pytest.mark.parametrize(("quarry", "score"), [("heroes", 1), ("foes", 0)])
def test_either_side_can_be_the_quarry(quarry, score):
    outcome = chase(f'quarry = "{quarry}"').throw(9, 1).game.outcome
    assert (outcome.ending, outcome.score) == ("gone", score)


def test_a_fight_becomes_a_chase_and_a_catch_a_fight_with_everything_carried():
    extra = f"""
[scenarios.run]
name = "Run"
kind = "chase"
heroes = ["foe"]
foes = ["foe"]
{NIGHT}
fight = {{ name = "Corner", kind = "combat", heroes = ["foe"], foes = ["foe"] }}"""
    scenario = 'zones = [{ name = "Door", exit = "foes" }]\nchase = "run"'
    script = Script(fight(RUNNER, RUNNER, scenario, extra), "test")
    script.choose("trick").throw((5, 0), 3).choose("wound").choose("flee").choose("allow")
    assert script.game.position.activity.flow.name == "chase"
    script.choose("trick").throw((0, 0), 5)
    assert script.game.position.activity.scenario.name == "Corner"
    hero, foe = script.state.bodies
    assert (hero.breath, foe.breath, foe.fortitude, foe.adrenaline) == (1, 1, 8, 1)
    assert script.decision.kind == "coins"  # the one stunt has been used
    script.throw(10, 5)
    outcome = script.game.outcome
    assert (outcome.score, outcome.rounds, outcome.carried[1].fate) == (1, 3, "down")


def test_a_caught_quarry_is_spared_or_killed():
    extra = f"""[scenarios.run]
name = "Run"
kind = "chase"
heroes = ["hero"]
foes = ["foe"]
{NIGHT}"""
    scenario = 'zones = [{ name = "Door", exit = "foes" }]\nchase = "run"\nfirst = "foes"'
    foes = '[{ fighter = "foe", mercy = true }]'
    script = Script(fight(RUNNER, RUNNER, scenario, extra, foes=foes), "test")
    script.choose("flee").choose("allow").throw(0, 5)
    assert script.verbs == ["spare", "kill"]
    assert script.choose("kill").game.outcome.carried[1].fate == "killed"


@pytest.mark.parametrize(
    ("heads", "tail"),
    [
        ((4, 3), "(Foe 4, Hero 3: Lead goes from 1 to 2)"),
        ((4, 4), "(Foe 4, Hero 4: Lead stays at 1)"),
        ((3, 4), "(Foe 3, Hero 4: Lead goes from 1 to 0)"),
    ],
)
def test_the_figures_say_whose_they_are_and_how_lead_moved(heads, tail):
    history = chase().throw(*heads).game.history
    beats = [
        beat for entry in history for beat in entry.after.activity.presenter.tell(entry.events)
    ]
    assert [beat.tail for beat in beats if beat.tail] == [tail]
