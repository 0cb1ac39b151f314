from collections import Counter
from random import Random

import pytest

from s3tui import BadInput, IllegalChoice, Option
from s3tui.engine.errors import OutOfPhase
from s3tui.engine.text import percent
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.play.position import Graph
from s3tui.play.preview import preview
from s3tui.systems import load_system, open_activity, system_ids
from s3tui.systems.s3.combat.events import Attacked
from tests.packing import PROVING_GROUND, scenario_from
from tests.scripting import Script, fight

ACTIVITIES = [a for name in system_ids() for a in load_system(name).activities.values()]


@pytest.fixture
def mirror():
    return scenario_from(PROVING_GROUND.read_text(encoding="utf-8"), "mirror")


@pytest.mark.parametrize("activity", ACTIVITIES, ids=lambda activity: activity.flow.name)
def test_the_lookup_table_agrees_with_the_machine(activity):
    flow = activity.flow
    assert set(flow.table) == set(activity.stages)

    def attempt(step, phase, trigger):
        try:
            return step(phase, trigger)
        except OutOfPhase as refusal:
            return str(refusal)

    for phase in flow.table:
        for trigger in [*flow.machine.events, "nonsense"]:
            assert attempt(flow.go, phase, trigger) == attempt(flow.look_up, phase, trigger)


def test_a_played_game_goes_through_the_machine(mirror, monkeypatch):
    game = Game(mirror, 1)
    monkeypatch.delitem(game.position.activity.flow.machine.events, "oppose")
    with pytest.raises(OutOfPhase, match="`oppose` is not allowed in the `coins` phase"):
        game.choose(game.decision.default)


def test_anything_out_of_phase_is_refused_and_changes_nothing(mirror):
    game = Game(mirror, 1)

    def refused(error, action):
        before = game.position, len(game.history), game.streams["coins"].getstate()
        with pytest.raises(error):
            action()
        assert (game.position, len(game.history), game.streams["coins"].getstate()) == before

    refused(OutOfPhase, game.throw)
    for option in (Option("press"), Option("coins", count=9), "coins", None, []):
        refused(IllegalChoice, lambda option=option: game.choose(option))
    game.choose(game.decision.default)
    game.choose(game.decision.default)
    refused(OutOfPhase, lambda: game.choose(Option("coins", count=1)))


def test_remembered_steps_give_the_same_games(mirror):
    graph = Graph(open_activity(mirror), memory=300)  # small, so that it also forgets
    policies = dict.fromkeys(("heroes", "foes"), load_policy("random")())
    for seed in range(40):
        assert Game(mirror, seed, graph=graph).play(policies) == Game(mirror, seed).play(policies)


def test_a_policys_draws_do_not_move_the_coins(mirror):
    class Fidget:
        def choose(self, decision):
            decision.rng.random()
            return decision.default

    outcomes = [
        Game(mirror, 7).play({"heroes": policy(), "foes": policy()})
        for policy in (Fidget, load_policy("steady"))
    ]
    assert outcomes[0] == outcomes[1]


def test_the_preview_of_an_attack_is_exact():
    script = Script(fight('weapons = ["sword"]', 'skills = { melee = 8 }\nweapons = ["sword"]'))
    odds = preview(script.choose("coins", count=2).game.position, "heroes")
    assert odds.grades == (
        ("Critical", 0.1767578125),
        ("Hit", 0.3916015625),
        ("Partial", 0.1904296875),
        ("Countered", 0.2412109375),
    )
    assert dict(odds.effects)["foe falls"] == 0.25
    assert odds.assumed == ("8 coins",)


def test_the_preview_matches_play_in_a_stunt():
    hero = """breath = 1\nskills = { melee = 7, stealth = 9 }
        tricks = [{ name = "Hide", skill = "stealth" }]"""
    script = Script(fight(hero)).choose("trick").choose("coins", count=2)
    dice, position = script.declare(), script.game.position
    rng, seen = Random(0), Counter()
    for _ in range(3000):
        log = []
        position.landed(tuple(die.read(die.cast(rng)) for die in dice), log)
        seen[next(event.grade for event in log if type(event) is Attacked)] += 1 / 3000
    grades = ("critical_success", "success", "partial_failure", "critical_failure")
    shown = [chance for _, chance in preview(position, "heroes").grades]
    assert shown == pytest.approx([seen[grade] for grade in grades], abs=0.03)


def test_the_preview_counts_the_coin_that_breaks_a_tie():
    position = Script(fight(scenario='rules = { fast = "only" }')).game.position
    assert dict(preview(position, "heroes").grades) == {"You win": 0.5, "You lose": 0.5}


def test_only_the_impossible_and_the_certain_are_shown_so():
    shown = [percent(chance) for chance in (0, 2**-100, 0.005, 0.5, 0.995, 1 - 2**-30, 1)]
    assert shown == ["0%", "<1%", "<1%", "50%", ">99%", ">99%", "100%"]


def test_a_policy_loads_from_a_file(tmp_path, mirror):
    path = tmp_path / "first.py"
    path.write_text("class First:\n    def choose(self, d):\n        return d.options[0]\n")
    first = load_policy(f"{path}:First")
    assert Game(mirror, 1).play({"heroes": first(), "foes": first()}).rounds >= 1


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("", "stedy", "did you mean `steady`"),
        ("", "{}", "name the policy's class"),
        ("", "{}x.py:A", "no policy file"),
        ("class Alpha: pass", "{}:Alpa", "no class `Alpa`"),
        ("class A: pass", "{}:A", "not a policy"),
        ("raise SystemExit(3)", "{}:A", "failed to load: SystemExit"),
        ("def (", "{}:A", "failed to load: SyntaxError"),
    ],
)
def test_a_bad_policy_names_its_cause(tmp_path, source, name, cause):
    path = tmp_path / "bad.py"
    path.write_text(source)
    with pytest.raises(BadInput, match=cause):
        load_policy(name.format(path))
