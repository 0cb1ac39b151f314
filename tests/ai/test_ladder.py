import pytest

from s3tui import Lookahead, Option, instinct
from s3tui.analysis.conformance import Suite
from s3tui.analysis.solver import Solver
from s3tui.play.game import Game
from s3tui.play.policies import load_policy, registered
from s3tui.play.position import Graph
from s3tui.systems import open_activity
from tests.analysis.duels import decisions, scenario, staged, start

BUILT_IN = [name for name, point in registered().items() if point.module.startswith("s3tui_ai.")]
SENSIBLE = ["veteran", "tactician", "master"]
WAY_OUT = """
zones = [
    { id = "cell", name = "Cell", links = ["pit", "yard"] },
    { id = "pit", name = "Pit" },
    { id = "yard", name = "Yard", links = ["gate"] },
    { id = "gate", name = "Gate", exit = "both" },
]
"""


def score(policy, rival, scenario, games):
    graph, total = Graph(open_activity(scenario)), 0.0
    for game in range(games):
        first, second = ("heroes", "foes")[:: 1 if game % 2 else -1]
        players = {first: load_policy(policy)(), second: load_policy(rival)()}
        result = Game(scenario, game // 2, graph=graph).play(players).score
        total += result if first == "heroes" else 1 - result
    return total / games


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_passes_the_conformance_suite(name):
    scenarios = [scenario(name) for name in ("duel", "dash", "road", "brawl")]
    checks = Suite(load_policy(name), scenarios, timeout=600).run()
    assert [check for check in checks if not check.passed] == []


@pytest.mark.parametrize("name", ["veteran", "berserker", "trickster", "marksman", "guardian"])
def test_instinct_beats_random(name):
    assert score(name, "random", scenario("brawl"), 24) > 0.55


def test_what_a_search_remembers_changes_no_choice():
    for decision, option in decisions(scenario("brawl"), load_policy("tactician")(), 2):
        decision.activity.caches.clear()
        assert load_policy("tactician")().choose(decision) == option


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_hit_at_an_edge_is_a_throw_over_it(name):
    fight = staged("""
        heroes = ["wrestler"]
        foes = ["wrestler"]
        zones = [{ name = "Pier", edge = "the side" }]
    """)
    game = Game(fight, 0)
    while game.decision:
        game.choose(game.decision.default)
    game.throw([(0b111,), (0b11,)])
    assert load_policy(name)().choose(game.decision) == Option("edge")


@pytest.mark.parametrize("name", SENSIBLE)
def test_an_escape_makes_for_the_exit(name):
    heroes = 'objective = "escape"\nheroes = ["runner"]\n'
    fight = staged(heroes + 'foes = [{ fighter = "wrestler", zone = "pit", count = 3 }]' + WAY_OUT)
    assert next(decisions(fight, load_policy(name)(), 0))[1] == Option("go", "yard")


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_wanted_foe_runs_and_others_stand(name):
    def choice(keys, wanted):
        foes = f'foes = [{{ fighter = "cadet", wanted = {wanted} }}]'
        fight = staged(f'{keys}first = "foes"\nheroes = ["ace"]\n{foes}{WAY_OUT}')
        return next(decisions(fight, load_policy(name)(), 0))[1]

    assert choice('objective = "capture"\n', "true") == Option("flee")
    assert choice("", "false") != Option("flee")


def test_the_public_look_ahead_solves_only_when_asked():
    position = start(scenario("duel"))
    exact = Solver(position.activity, 10_000).value(position)
    assert Lookahead(solving=True).value(position) == pytest.approx(exact)
    assert Lookahead().value(position) != pytest.approx(exact)
    assert instinct(position) in position.ask.options
