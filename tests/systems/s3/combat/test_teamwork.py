"""Guard, assist and ready."""

from s3tui.systems.s3.combat.events import Attacked, Teamed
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
