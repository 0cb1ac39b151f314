"""The balance facts about events, phases, wind-ups and traits, in fights with known answers."""

import pytest

from s3tui.arena.balance import facts_in
from tests.systems.s3.combat.staging import RAGE, YARD, at, next_round, owning, staged

TRAITS = """
[traits.shell]
name = "Shell"
effects = [{ when = "bloodied", do = [{ lose = "shell" }, { gain = "fury" }] }]

[traits.fury]
name = "Fury"
effects = [{ when = "round", do = [{ gain = "hammer", rounds = 1 }] }]

[traits.hammer]
name = "Hammer"
threat = true
effects = [
    { when = "ends", if = { every = 2 }, do = [{ breath = -1, who = "enemies" }] },
    { when = "struck", do = [{ lose = "hammer" }] },
]

[traits.shadow]
name = "Shadow"
threat = true
effects = [{ when = "ends", do = [{ breath = -1 }] }]

[traits.venom]
name = "Venom"
most = 9
effects = [{ when = "always", do = [{ power = 1, each = "stacks" }] }]

[traits.ward]
name = "Ward"
most = 9
stops = "damage"
"""


def lasting(rounds, hero="breath = 9", foe="", scenario="", **keys):
    """A fight that is drawn after some rounds."""
    rules = f"rules = {{ round_limit = {rounds} }}\n"
    return staged(hero, foe, rules + scenario, extra=TRAITS + RAGE, **keys)


def events(*tables):
    return f"events = [{', '.join(tables)}]\n"


def found(script, topic):
    """Lets every attack left miss. Gives each label's round, else its reason, else its score."""
    while not script.ending:
        next_round(script)
    results = {}
    for fact in facts_in(script.game):
        if fact.topic.key == topic:
            results.setdefault(fact.label, []).append(fact.round or fact.reason or int(fact.score))
    return {label: each[0] if len(each) == 1 else each for label, each in results.items()}


def test_events_are_told_apart_whatever_their_text():
    script = lasting(
        3,
        scenario=events(
            '{ round = 2, every = 1, text = """Water\n  rises.""" }',
            '{ round = 1, text = "A bell." }',
            '{ round = 4, text = "A bell." }',
            '{ round = 3, text = "", do = [{ heal = 1, who = "foes" }] }',
            '{ when = "falls", who = "foe", text = "" }',
            '{ round = 1, who = "hero", if = { hurt = true }, text = "Blood." }',
        ),
    )
    assert found(script, "events") == {
        "Water rises.": 2,
        "Event 2: A bell.": 1,
        "Event 3: A bell.": "the fight is over before round 4",
        "Event 4: every foe regains 1 Fortitude": 3,
        "Event 5: no text": "the fight ends first",
        "Blood.": "its `if` does not hold",
    }


def test_a_boss_who_falls_at_once_has_no_second_phase():
    boss = '[{ fighter = "foe", name = "Warden", traits = ["shell"] }]'
    cracks = events('{ when = "bloodied", who = "foe", text = "Crack." }')
    script = lasting(3, scenario=cracks, foes=boss).choose("coins", count=1).throw(1, 0)
    assert found(script, "phases") == {"Fury": "Warden falls first"}
    assert found(script, "events") == {"Crack.": "Warden falls first"}
    assert found(script, "wind_ups") == {"Hammer: begun": "it needs Fury, which does not come"}
    assert found(script, "falls") == {"Heroes: Hero": 0, "Foes: Warden": 1}


def test_a_phase_and_its_wind_ups_are_counted():
    script = lasting(4, foes='[{ fighter = "foe", wounded = 5, traits = ["shell"] }]')
    next_round(next_round(script))  # the hammer misses in round 1, and lands in round 2
    script.throw(5, 4)  # a hit stops it in round 3
    assert found(script, "phases") == {"Fury": 1}
    assert found(script, "wind_ups") == {
        "Hammer: begun": 1,
        "Hammer: landed": [1, 1, 0, 0],
        "Hammer: missed": [1, 0, 0, 0],
        "Hammer: stopped": [1, 0, 0, 0],
    }
    assert found(script, "traits") == {
        "Shell: at start": 1,
        "Shell: acts": 1,
        "Shell: lost": 1,
        "Fury: gained": 1,
        "Fury: acts": 1,
        "Hammer: gained": 1,
        "Hammer: acts": 1,
        "Hammer: runs out": 1,
        "Hammer: lost": 1,
    }


def test_felling_its_bearer_stops_a_wind_up():
    raises = owning('{ when = "round", do = [{ gain = "shadow", rounds = 1 }] }', key="traits")
    script = lasting(3, foe=raises).choose("coins", count=1).throw(1, 0)
    assert found(script, "wind_ups")["Shadow: stopped"] == 1
    assert found(script, "traits")["Shadow: runs out"] == 0


@pytest.mark.parametrize("cleared", [False, True])
def test_marks_on_zones_land_miss_or_are_cleared(cleared):
    lays = ", ".join(f'{{ lay = "shadow", at = "{z}", rounds = 2 }}' for z in ("yard", "pit"))
    clears = (
        f'{{ round = {2 if cleared else 3}, text = "", do = [{{ clear = "shadow", at = "" }}] }}'
    )
    scenario = YARD + events(f'{{ round = 1, text = "", do = [{lays}] }}', clears)
    script = lasting(3, foe="breath = 9", scenario=scenario, foes=f"[{at('yard')}]")
    assert found(script, "wind_ups") == {
        "Shadow: begun": 1,
        "Shadow: landed": [not cleared, 0],  # on two fighters, but once
        "Shadow: missed": [not cleared, 0],
        "Shadow: stopped": [cleared, cleared],
    }
    traits = found(script, "traits")
    assert (traits["Shadow: runs out"], traits["Shadow: lost"]) == (not cleared, cleared)


@pytest.mark.parametrize(("rounds", "lost"), [(3, 0), (4, 1)])
def test_a_trait_is_lost_only_with_its_last_stack(rounds, lost):
    script = lasting(
        rounds,
        scenario=events(
            '{ round = 2, text = "", do = [{ gain = "venom", who = "foes", stacks = 2 }] }',
            '{ round = 3, every = 1, text = "", do = ['
            '{ lose = "venom", who = "foes", stacks = 1 }] }',
        ),
    )
    assert found(script, "traits") == {"Venom: gained": 2, "Venom: lost": lost}
    assert found(script, "phases") == {}


def test_a_trait_acts_when_it_absorbs_damage():
    sting = events('{ round = 2, text = "", do = [{ damage = 1, who = "foes" }] }')
    for rounds, spent in ((1, 0), (2, 1)):
        script = lasting(rounds, foe='traits = ["ward"]', scenario=sting)
        expected = {"Ward: at start": 1, "Ward: acts": spent, "Ward: lost": spent}
        assert found(script, "traits") == expected


def test_a_talent_is_not_taken_for_the_trait_that_shares_its_id():
    talent = owning('{ when = "round", do = [{ gain = "rage", rounds = 1 }] }')
    trait = owning('{ when = "falls", do = [{ heal = 1, who = "foes" }] }', key="traits")
    idle = owning('{ when = "fells", do = [{ heal = 1 }] }')
    script = lasting(1, hero=talent, foe=trait + idle.removeprefix("breath = 3\n"))
    assert found(script, "traits") == {
        "Knack: at start": 1,
        "Knack: acts": 0,
        "Rage: gained": 1,
        "Rage: runs out": 1,
    }
    assert found(script, "talent_chances") == {"Heroes: Knack": 1, "Foes: Knack": 0}


def test_a_reinforcement_that_never_comes_brings_no_trait():
    wave = events('{ round = 2, text = "More.", foes = [{ fighter = "foe", traits = ["rage"] }] }')
    for rounds, came in ((1, 0), (2, 1)):
        assert found(lasting(rounds, scenario=wave), "traits") == {"Rage: at start": came}


@pytest.mark.parametrize(("who", "phases"), [("foe", {"Rage": 2}), ("heroes", {})])
def test_only_a_foe_has_phases(who, phases):
    rouses = events(f'{{ round = 2, text = "", do = [{{ gain = "rage", who = "{who}" }}] }}')
    assert found(lasting(2, scenario=rouses), "phases") == phases
