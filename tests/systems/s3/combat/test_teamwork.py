"""Guard, assist and ready."""

import pytest
from msgspec.structs import replace

from s3tui.systems.s3.combat.events import Attacked, Teamed
from s3tui.systems.s3.combat.reach import attackable
from s3tui.systems.s3.combat.state import Hold
from tests.systems.s3.combat.staging import YARD, at, hurts, next_round, staged

TEAM = 'rules.teamwork = ["guard", "assist", "ready"]\n'
PAIR = '["hero", "foe"]'


def offered(script, who):
    """The verbs of the fighter's turn, up to the attack."""
    if script.decision.kind == "who":
        script.choose("act", target=who)
    assert script.state.actor == who
    return set(script.verbs)


def test_teamwork_is_off_unless_a_scenario_turns_it_on():
    assert not {"guard", "assist"} & offered(staged(heroes=PAIR), 0)
    assert {"guard", "assist"} <= offered(staged(scenario=TEAM, heroes=PAIR), 0)
    assert "assist" not in offered(staged(scenario='rules.teamwork = ["guard"]', heroes=PAIR), 0)


def test_a_guard_draws_the_attack_and_defends_better():
    script = staged(scenario=TEAM, heroes='["hero", { fighter = "foe", wounded = 5 }]')
    script.choose("act", target=0).choose("guard", target=1)
    assert script.decision.kind == "coins"  # there is no choice of target
    defence = script.declare()[1]
    assert (defence.actor, defence.throws[0].bonus) == (0, 2)


def test_a_guarded_zone_must_be_forced():
    for heads, zone in (((0, 5), "hall"), ((2, 0), "yard")):
        script = staged(scenario=YARD + TEAM).choose("guard", "yard").choose("go", "yard")
        assert script.throw(*heads).spot(1).zone == zone


def test_an_assist_adds_to_one_attack_and_its_blow():
    script = staged(scenario=TEAM, heroes=PAIR).choose("act", target=0).choose("assist").miss()
    script.throw(1, 2).declare()
    assert (script.events(Attacked)[-1].total, hurts(script)) == (4, [(2, 4)])
    next_round(script).choose("act", target=1)
    assert script.declare()[0].throws[0].bonus == 0


def test_a_readied_attack_comes_first_and_the_mover_then_acts():
    script = staged(scenario=YARD + TEAM).choose("ready").choose("go", "yard").miss()
    assert (script.events(Attacked)[0].who, script.events(Attacked)[0].total) == (0, 2)
    assert (script.events(Teamed)[-1].how, script.state.actor) == ("spring", 1)


def test_a_side_has_one_piece_of_teamwork_a_round():
    script = staged(scenario=TEAM, heroes=PAIR).choose("act", target=0).choose("assist").miss()
    assert not {"guard", "assist"} & offered(script, 1)


def test_nobody_has_two_turns_of_it_running():
    script = staged(scenario=TEAM, heroes=PAIR).choose("act", target=0).choose("guard")
    assert [("guard" in offered(next_round(script), 0)) for _ in range(2)] == [False, True]


def test_a_side_that_stalls_all_it_can_still_has_to_fight():
    script = staged(scenario=YARD + TEAM, heroes=PAIR, foes=f"[{at('yard')}]")
    while script.state.round <= 6:
        if decision := script.decision:
            stalls = [o for o in decision.options if o.verb in ("guard", "assist", "ready", "wait")]
            script.game.choose(
                stalls[0] if stalls and decision.side == "heroes" else decision.default
            )
        else:
            script.miss()
    assert (len(script.events(Teamed)), sum(e.who < 2 for e in script.events(Attacked))) == (6, 6)


def hampered(script, how):
    """The first hero is now stunned, pinned by the last foe, or left `free`."""
    state, position = script.state, script.game.position
    if how == "stunned":
        state = state.with_body(0, replace(state.bodies[0], stunned=True))
    elif how == "held":
        state = replace(state, holds=(Hold("pin", len(state.spots) - 1, 0, "stick"),))
    script.game.position = position.graph.at(position.phase, state)
    return script


FITNESS = pytest.mark.parametrize(
    ("how", "helps"), [("free", True), ("stunned", False), ("held", False)]
)


@FITNESS
def test_only_a_fit_ally_guards(how, helps):
    script = staged(scenario=TEAM, heroes=PAIR).choose("act", target=0).choose("guard", target=1)
    field = hampered(script, how).game.position.activity
    assert attackable(field, script.state, 2) == ([0] if helps else [0, 1])


@FITNESS
def test_only_a_fit_guard_defends_better(how, helps):
    script = staged(scenario=TEAM, heroes=PAIR).choose("act", target=0).choose("guard", target=1)
    defence = hampered(script, how).declare()[1]
    assert (defence.actor, defence.throws[0].bonus) == (0, 2 if helps else 0)


@FITNESS
def test_only_a_fit_ally_assists(how, helps):
    script = staged(scenario=TEAM, heroes=PAIR).choose("act", target=0).choose("assist").miss()
    attack = hampered(script, how).declare()[0]
    assert (attack.actor, attack.throws[0].bonus) == (1, 3 if helps else 0)


@FITNESS
@pytest.mark.parametrize(
    ("option", "purpose"), [(("guard", "yard"), "enter"), (("ready",), "attack")]
)
def test_only_a_fit_fighter_bars_a_zone_or_springs_an_attack(option, purpose, how, helps):
    foes = f"[{at('hall')}, {at('pit')}]"
    script = staged(scenario=YARD + TEAM, foes=foes).choose(*option)
    hampered(script, how).choose("act", target=1).declare()
    contest = script.state.pending
    answered = contest.purpose == purpose and (purpose == "enter" or contest.first.who == 0)
    assert answered == helps


def test_someone_who_is_held_is_offered_no_teamwork():
    script = hampered(staged(scenario=TEAM, heroes=PAIR), "held").choose("act", target=0)
    assert not {"guard", "assist"} & set(script.throw(0, 2).verbs)
