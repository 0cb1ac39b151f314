"""Each weight and condition changes what `veteran` does, and each character has its mark."""

from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from s3tui import Option, Temperament, instinct
from s3tui.play.policies import load_policy
from s3tui.systems.s3.temperament import Mood
from tests.analysis.duels import decisions, scenario, staged, start

ROOMS = """
zones = [
    { id = "hall", name = "Hall", links = ["door", "nook"] },
    { id = "nook", name = "Nook", cover = 1 },
    { id = "door", name = "Door", exit = "foes" },
]
first = "foes"
"""


def tempered(keys, heroes='"wrestler"', zone="hall", friends=""):
    foe = f'{{ fighter = "ace", zone = "{zone}", temperament = {{ name = "T", {keys} }} }}'
    return start(staged(f"heroes = [{heroes}]\nfoes = [{foe}{friends}]\n{ROOMS}"))


def reached(position, kind):
    while position.ask.kind != kind:
        position = position.after(position.ask.options[position.ask.default])
    return position


def hit(position, attack, defence):
    while ask := position.ask:
        position = position.after(ask.options[ask.default])
    return position.landed((attack, defence))


@pytest.mark.parametrize(
    ("keys", "kind", "option"),
    [
        ("risk = 1.0", "coins", Option("coins", count=1)),
        ("risk = 0.0", "coins", Option("coins", count=6)),
        ("thrift = 0.0", "stunt", Option("trick", "vault")),
        ("thrift = 1.0", "stunt", Option("plain")),
        ("distance = 1.0", "move", Option("go", "nook")),
        ("distance = 0.0", "move", Option("stay")),
        ("flee = true", "move", Option("go", "door")),
    ],
)
def test_a_weight_shows_in_the_choice(keys, kind, option):
    assert instinct(reached(tempered(keys), kind)) == option


@pytest.mark.parametrize(("aggression", "verb"), [(1.0, "press"), (0.0, "disengage")])
def test_aggression_decides_an_even_trade(aggression, verb):
    assert instinct(hit(tempered(f"aggression = {aggression}"), (5, 6), (6, 6))).verb == verb


@pytest.mark.parametrize(("guile", "plain"), [(0.0, True), (1.0, False)])
def test_guile_decides_what_a_hit_does(guile, plain):
    assert (instinct(hit(tempered(f"guile = {guile}"), (6, 6), (4, 4))).verb == "wound") == plain


@pytest.mark.parametrize(("target", "index"), [("weakest", 1), ("strongest", 0)])
def test_the_choice_of_target(target, index):
    position = tempered(f'target = "{target}", guile = 0.0', '"ace", "runner"')
    assert instinct(reached(position, "action")) == Option("attack", target=index)


def test_a_mood_holds_only_while_its_condition_does():
    position = tempered('moods = [{ when = "bloodied", flee = true }]', zone="door")
    assert instinct(position).verb != "flee"
    state = position.state
    hurt = state.with_body(1, replace(state.bodies[1], fortitude=4))
    assert instinct(position.graph.at(position.phase, hurt)).verb == "flee"


def test_later_moods_win_and_the_rest_stays():
    moods = (Mood(when="hurt", risk=0.1, guile=0.9), Mood(when="alone", risk=1.0))
    temperament = Temperament(name="T", thrift=0.2, moods=moods).given(["hurt", "alone"])
    assert (temperament.risk, temperament.guile, temperament.thrift) == (1.0, 0.9, 0.2)


def test_a_policy_may_bring_a_temperament_of_its_own():
    position = reached(tempered("risk = 0.0"), "coins")
    assert instinct(position, Temperament(name="Mine", risk=1)).count == 1


@cache
def habits(name):
    """The share of each kind of decision in which each verb, or one coin, was chosen."""
    offered, taken = Counter(), Counter()
    for seed in range(5):
        for decision, option in decisions(scenario("brawl"), load_policy(name)(), seed):
            words = {o: "one coin" if o.count == 1 else o.what or o.verb for o in decision.options}
            offered.update(set(words.values()))
            taken[words[option]] += 1
    return {word: taken[word] / count for word, count in offered.items()}


@pytest.mark.parametrize(
    ("name", "mark"),
    [
        ("berserker", "press"),
        ("berserker", "one coin"),
        ("trickster", "vault"),
        ("marksman", "loft"),
    ],
)
def test_each_character_has_its_mark(name, mark):
    assert habits(name)[mark] > habits("guardian")[mark] + 0.15


def test_the_guardian_strikes_whoever_is_beside_the_ward():
    fight = staged("""
        objective = "protect"
        heroes = [{ fighter = "ace", zone = "a" }, { fighter = "clerk", ward = true, zone = "b" }]
        foes = [{ fighter = "cadet", zone = "a" }, { fighter = "wrestler", zone = "b" }]
        zones = [{ id = "a", name = "A", links = ["b"] }, { id = "b", name = "B" }]
    """)
    chosen = (option for _, option in decisions(fight, load_policy("guardian")(), 1))
    assert next(chosen) == Option("go", "b")
    assert next(o for o in chosen if o.verb == "attack") == Option("attack", target=3)


@pytest.mark.parametrize("slip", [{"risk": 9}, {"target": "weekest"}])
def test_a_temperament_built_in_python_is_checked(slip):
    with pytest.raises(ValueError, match=next(iter(slip))):
        Temperament(name="Slip", **slip)
