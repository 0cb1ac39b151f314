"""The damage figures that a player is shown, held to what the rules then do."""

from collections import Counter
from random import Random

import pytest

from s3tui import Option
from s3tui.engine.events import this_turn
from s3tui.play.forecast import recommended_option
from s3tui.play.game import Game
from s3tui.play.position import apply_option, apply_results
from s3tui.play.prospects import MOST_THROWS, Prospector
from s3tui.play.turns import land_throw, take_option
from s3tui.systems.s3.body import severity
from s3tui.systems.s3.combat.counters import stacks_against
from s3tui.systems.s3.combat.events import Attacked, Hurt
from tests.scripting import Script, fight
from tests.systems.s3.generated_effects import scenario

MAIL = 'fortitude = 9\narmor = { name = "Mail", protection = 2 }'
KITCHEN = """zones = [
    { name = "Hall", links = ["kitchen"] },
    { name = "Kitchen", hazard = { name = "Stove", damage = 3, element = "fire" } },
]"""
IN_HALL = '[{ fighter = "foe", zone = "hall" }]'


def talent(effect):
    return f'talents = [{{ name = "Knack", effects = [{{ {effect} }}] }}]'


def blows(script, side="heroes"):
    script.declare()
    return script.game.position.activity.presenter.blows(script.state, side)


def told(script, option):
    position = script.game.position
    assert option in position.ask.options
    return position.activity.presenter.consequences(position.state, position.ask, option)


def test_the_blows_that_wound_and_fell_count_armor():
    attack, counter = blows(Script(fight('weapons = ["sword"]', MAIL)))
    assert attack.text == (
        "Foe is out on a blow of 12, counting 2 armor. "
        "A blow of 3 wounds lightly, and 7 wounds heavily. Yours is 2 to 12."
    )
    assert counter.brief == "Hero is out on a counter of 11. Foe's is 0 to 10."


def test_a_blow_coming_at_you_is_worded_for_you():
    attack, counter = blows(Script(fight(scenario='first = "foes"')))
    assert attack.brief == "Hero is out on a blow of 11. Foe's is 0 to 10."
    assert counter.brief == "Foe is out on a counter of 11. Yours is 0 to 10."


@pytest.mark.parametrize(
    ("fortitude", "expected"),
    [(9, "No blow can fell Foe yet: each is capped at 4."), (3, "Foe is out on a blow of 4.")],
)
def test_a_cap_is_named_while_it_keeps_a_foe_from_falling(fortitude, expected):
    capped = talent('when = "always", do = [{ cap = 4 }]')
    attack, _ = blows(Script(fight(foe=f"fortitude = {fortitude}\n{capped}")))
    assert attack.brief == f"{expected} Yours is 0 to 10."


@pytest.mark.parametrize(
    ("foe", "expected"),
    [
        ("fortitude = 9", "Heavy wound to Foe: 2 Fortitude. A blow of 5 is at least half of 9."),
        (MAIL, "Light wound to Foe: 1 Fortitude. A blow of 5 less 2 armor is 3, under half of 9."),
        ("fortitude = 4", "Foe is out. A blow of 5 is more than 4 Fortitude."),
    ],
)
def test_damage_says_what_it_will_take_and_why(foe, expected):
    knack = talent('when = "action", uses = 1, target = "enemy", do = [{ damage = 5 }]')
    assert told(Script(fight(knack, foe)), Option("talent", "knack", 1)) == [expected]


def test_damage_to_a_crowd_is_counted():
    knack = talent('when = "action", uses = 1, do = [{ damage = 5, who = "enemies" }]')
    script = Script(fight(knack, "fortitude = 4", foes='["foe", "foe", "foe"]'))
    assert told(script, Option("talent", "knack")) == ["3 foes out."]


def test_a_throw_and_a_shove_say_where_the_foe_lands_and_what_is_there():
    landing = [
        "Foe lands in the kitchen.",
        "Light wound to Foe: 1 Fortitude. Stove deals 3, under half of 10.",
        "Foe starts to burn.",
    ]
    boxer = "skills = { hand_to_hand = 10 }\nweapons = []"
    script = Script(fight(boxer, scenario=KITCHEN, foes=IN_HALL)).throw(6, 4)
    assert told(script, Option("throw", "kitchen")) == landing
    knack = talent('when = "attack", optional = true, then = [{ shove = "other" }]')
    script = Script(fight(knack, scenario=KITCHEN, foes=IN_HALL))
    while script.decision.kind != "talent":
        script.game.choose(script.decision.default)
    shove = told(script, Option("talent", "knack"))
    assert shove == [f"If it succeeds, as things stand: {landing[0]}", *landing[1:]]


def test_the_mean_toll_of_one_coin_each():
    script = Script(fight(foe="fortitude = 9")).choose("coins", count=1).choose("coins", count=1)
    prospect = Prospector("heroes")(script.game.position)
    # A quarter of the time the hero fells the foe, and a quarter of the time is wounded heavily.
    assert prospect[:4] == (9 / 4, 2 / 4, 1 / 4, 0)


def wound_by(blow, force):
    """The wound that the figures promise for a blow of that force."""
    steps = {"knockout": blow.fell, "heavy": blow.heavy, "light": blow.light}
    return next((name for name, least in steps.items() if least and force >= least), "scratch")


def check_blows(throw, seen):
    """Each result of an attack wounds as its figures say, and lies within their range."""
    figures = throw.activity.presenter.blows(throw.state, "heroes")
    for results, _ in throw.results() if figures else ():
        log = []
        _, state = apply_results(throw, results, log)
        (attacked,) = (event for event in log if type(event) is Attacked)
        blow, force = figures[0], results[0][1]
        if attacked.grade == "critical_failure":
            blow, force = figures[1], results[1][1]
            hurt = next((event for event in log if type(event) is Hurt), None)
            victim, wound = (hurt.who, hurt.severity) if hurt else (blow.target, "scratch")
        else:
            victim = state.opening.target
            absorbed = stacks_against(throw.activity, state, victim, "damage")
            wound = severity(state.opening.blow - absorbed, state.bodies[victim].fortitude)
        assert (victim, wound) == (blow.target, wound_by(blow, force))
        assert blow.least <= max(0, force) <= blow.most
        seen[wound] += 1


def check_consequences(position, seen):
    """Each wound that an option is said to make takes that Fortitude, in that order."""
    field, ask = position.activity, position.ask
    for option in ask.options:
        text = " ".join(field.presenter.consequences(position.state, ask, option))
        if ask.kind not in ("effect", "press") or option.verb not in ("wound", "press"):
            continue
        _, after = apply_option(position, option, [])
        for who, (was, now) in enumerate(zip(position.state.bodies, after.bodies, strict=True)):
            if now.down and not was.down:
                assert f"{field.name(who)} is out." in text
            elif lost := was.fortitude - now.fortitude:
                assert f"wound to {field.name(who)}: {lost} Fortitude." in text
                seen["told"] += 1


def mean_dealt(position, throws):
    """The foes' mean loss of Fortitude, by following every result instead of one of each kind."""
    if position.ask:
        steps = [(1.0, take_option(position, recommended_option(position)))]
    elif position.dice and throws:
        steps = [(chance, land_throw(position, each)) for each, chance in position.results()]
    else:
        return 0.0
    total = 0.0
    for chance, step in steps:
        toll = position.activity.presenter.toll(position.state, this_turn(step.events), "heroes")
        later = 0.0 if step.turn_ended else mean_dealt(step.position, throws - bool(position.dice))
        total += chance * (toll.dealt + later)
    return total


def test_the_figures_hold_for_generated_effects():
    seen = Counter()
    for seed in range(16):
        game, rng, averaged = Game(scenario(seed), seed), Random(seed), False
        for _ in range(80):
            position = game.position
            if game.outcome:
                break
            if position.ask:
                check_consequences(position, seen)
                game.choose(rng.choice(position.ask.options))
                continue
            check_blows(position, seen)
            if not averaged and position.activity.presenter.blows(position.state, "heroes"):
                dealt = Prospector("heroes", recommended_option)(position).dealt
                assert dealt == pytest.approx(mean_dealt(position, MOST_THROWS))
                averaged = True
                seen["averaged"] += dealt > 0
            game.throw()
    assert all(seen[key] for key in ("scratch", "light", "heavy", "knockout", "told", "averaged"))
