"""Long tracks, ways with a stake, and the finish of a chase."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from s3tui import instinct
from s3tui.analysis.solver import Solver
from s3tui.engine.errors import BadInput
from s3tui.engine.stages import Option
from s3tui.play.game import Game
from s3tui.play.preview import preview
from tests.playouts import playout
from tests.scripting import Script, fight
from tests.systems.s3.generated import STAKED_CHASES

RUNNER = "breath = 1\nskills = { melee = 8, athletics = 8, acrobatics = 8, piloting = 8 }"
LANE = '{ name = "Lane", skills = ["athletics"] }'


def chase(way="", keys="lead = 4\ngone = 8", stretch='skills = ["athletics"],', on="acrobatics"):
    """The hero runs, and so declares first."""
    ways = f'ways = [{{ name = "Leap", skills = ["{on}"]{way and ", "}{way} }}]'
    route = f'route = [{{ name = "Roof", {stretch} {ways} }}, {LANE}]'
    return Script(fight(RUNNER, RUNNER, f'quarry = "heroes"\n{keys}\n{route}', kind="chase"))


def story(script):
    history = script.game.history
    beats = [
        beat for entry in history for beat in entry.after.activity.presenter.tell(entry.events)
    ]
    return [f"{beat.text} {beat.tail}".strip() for beat in beats]


def test_a_long_track_ends_only_at_its_ends():
    script = chase().throw(8, 0)
    assert (script.state.lead, script.ending) == (6, None)
    assert script.throw(8, 0).ending == "gone"
    assert chase().throw(0, 8).throw(0, 8).ending == "caught"


@pytest.mark.parametrize(
    ("way", "heads", "lead"),
    [
        ("bonus = 2", (3, 4), 5),
        ("swing = 1", (5, 4), 6),
        ("swing = 1", (1, 4), 1),
        ("swing = 1", (4, 4), 4),
        ("need = 5, made = { steps = 2 }, missed = { steps = -1 }", (5, 5), 6),
        ("need = 5, made = { steps = 2 }, missed = { steps = -1 }", (4, 3), 4),
        ("need = 5, bonus = 1, made = { steps = 9 }", (4, 8), 8),
    ],
)
def test_a_way_moves_the_lead(way, heads, lead):
    assert chase(way).choose("way").throw(*heads).state.lead == lead


def test_the_pursuer_gains_by_closing():
    script = chase('open_to = "pursuer", made = { steps = 1 }')
    assert script.decision.kind == "coins"
    assert script.choose("way").throw(4, 4).state.lead == 3


def test_the_pursuer_follows_a_fork_and_cannot_pick_one():
    script = chase("fork = true, swing = 1").choose("way")
    assert [die.throws[0].skill for die in script.declare()] == ["acrobatics"] * 2
    assert script.throw(5, 4).state.lead == 6  # the swing counts once
    assert "Foe has to follow." in story(script)
    assert chase("fork = true").choose("skill").choose("coins").decision.kind == "coins"


def test_a_carry_and_an_obstacle_last_for_one_roll():
    script = chase("made = { carry = 2, hinder = 3 }").choose("way").throw(4, 4)
    assert [die.throws[0].bonus for die in script.declare()] == [2, -3]
    assert [die.throws[0].bonus for die in script.throw(2, 7).declare()] == [0, 0]


def test_a_fall_wounds_and_winds_but_never_knocks_out():
    script = chase("need = 3, missed = { damage = 50, breath = 2 }").choose("way").throw(2, 2)
    body = script.body(0)
    assert (body.fortitude, body.adrenaline, body.breath, body.down) == (8, 1, 0, False)
    assert "Hero falls short. (rolled 2, needed 3: -1 Breath, heavy wound)" in story(script)


@pytest.mark.parametrize(("heads", "ending"), [((5, 4), "gone"), ((4, 4), "caught")])
def test_the_finish_settles_it(heads, ending):
    script = chase(keys="lead = 4\ngone = 8\nfinish = 5").throw(4, 4).throw(*heads)
    assert (script.ending, script.game.outcome.rounds) == (ending, 2)


def test_a_way_needs_its_skill_unless_there_is_no_other():
    position = chase(on="stealth", stretch='skills = ["athletics", "acrobatics"],').game.position
    assert [option.verb for option in position.ask.options] == ["skill", "skill"]
    assert position.activity.presenter.unavailable(position.state, position.ask) == [
        "Leap needs Stealth."
    ]
    assert chase(on="stealth", stretch="").declare()[0].throws[0].pool == 2


def test_a_way_can_be_ridden():
    script = chase(on="piloting", stretch='skills = ["athletics"], mount = "cycle",').choose("way")
    assert script.state.mounts == ("cycle", "")


def test_the_odds_count_the_stake_and_the_finish():
    script = chase("need = 8, made = { steps = 2 }").choose("way").choose("coins", count=1)
    odds = preview(script.game.position, "heroes")
    # Heads is 8 against 0 to 8. Tails is 0, which only a 0 ties.
    leads = "Lead ≥6", "Lead 5", "Lead 4", "Lead 3", "Lead ≤2"
    assert odds.grades == tuple(zip(leads, (1 / 2, 0, 1 / 512, 0, 255 / 512), strict=True))
    assert dict(odds.effects) == {"you roll 8+": 1 / 2, "gone": 93 / 512}
    script = chase(keys="lead = 4\ngone = 8\nfinish = 5").throw(4, 4)
    grades = dict(preview(script.game.position, "heroes").grades)
    assert grades["Caught"] - grades["Gone"] == pytest.approx(12870 / 65536)  # a tie


@pytest.mark.parametrize(
    ("way", "few"),
    [("need = 8, made = { steps = 3 }", True), ("need = 2, missed = { steps = -3 }", False)],
)
def test_the_stake_sets_the_coins_for_the_guide_and_the_solver(way, few):
    position = chase(way, stretch="").game.position
    scores = Solver(position.activity, 100_000).scores(position)
    assert (max(scores, key=scores.get).count == 1) == (instinct(position).count == 1) == few


@pytest.mark.parametrize(
    ("way", "taken"),
    [
        ("bonus = -1, made = { hinder = 6 }", True),
        ("bonus = 1, made = { carry = -6 }", False),
    ],
)
def test_the_guide_weighs_the_next_stretch(way, taken):
    assert (instinct(chase(way).game.position) == Option("way", "leap")) == taken


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"keys": "lead = 3"}, "the quarry is gone at 3"),
        ({"keys": "finish = 4"}, "the track ends at 3"),
        ({"way": "missed = { steps = -1 }"}, "no roll can miss"),
        ({"way": 'fork = true, open_to = "quarry"'}, "both sides take a fork"),
        ({"way": 'open_to = "quarry"', "stretch": ""}, "the pursuer cannot get through"),
        ({"way": 'open_to = "pursuer"', "stretch": ""}, "the quarry cannot get through"),
        ({"way": 'swing = 1 }, { name = "Leap", skills = ["stealth"]'}, "leap"),
    ],
)
def test_faults(given, message):
    with pytest.raises(BadInput, match=message):
        chase(**given)


@settings(max_examples=15)
@given(STAKED_CHASES, st.integers(0, 999))
def test_any_chase_can_be_played_at_random_and_by_the_guide(scenario, seed):
    playout(scenario, seed)
    game = Game(scenario, seed)
    while game.outcome is None:
        game.choose(instinct(game.position)) if game.decision else game.throw()
    assert not scenario.finish or game.outcome.ending in ("caught", "gone")


def test_a_need_with_nothing_on_it_is_doubted():
    way = chase("need = 3").game.scenario.route[0].ways[0]
    assert [doubt.path for doubt in way.doubts()] == [("need",)]
