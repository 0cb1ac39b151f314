"""Effects of one moment are settled together, and traits keep their own time and effects."""

import pytest
from msgspec.structs import replace

from s3tui.play.game import Game
from s3tui.systems.s3.combat.events import Used
from tests.packing import scenario_from
from tests.scripting import fight
from tests.systems.s3.combat.staging import (
    RAGE,
    YARD,
    acting,
    at,
    hurts,
    next_round,
    owning,
    staged,
    told,
    users,
)

BLAST = '{ damage = 99, who = "enemies" }'
ROW = f'{{ text = "Bang.", do = [{BLAST}] }}'
BLAST_BY_TABLE = f"{{ table = [{ROW}, {ROW}] }}"
ROUSE = "do = [{ adrenaline = 1 }]"


def thrown_on_tables(script):
    while not script.ending and "draw" in script.game.position.phase:
        script.game.throw()
    return script


def lit(do, who):
    """An event that gives a wind-up for the first round."""
    fuse = f'{{ name = "Fuse", effects = [{{ when = "ends", do = [{do}] }}] }}'
    gain = f'{{ gain = {fuse}, who = "{who}", rounds = 1 }}'
    return f'events = [{{ round = 1, text = "Lit.", do = [{gain}] }}]\n'


@pytest.mark.parametrize("do", [BLAST, BLAST_BY_TABLE])
@pytest.mark.parametrize("when", ["start", "round", "bloodied"])
def test_equal_effects_of_one_moment_fell_both_sides(when, do):
    knack = owning(f'{{ when = "{when}", do = [{do}] }}')
    heroes, foes = (f'[{{ fighter = "{who}", wounded = 5 }}]' for who in ("hero", "foe"))
    script = staged(knack, knack, heroes=heroes, foes=foes)
    assert thrown_on_tables(script).ending == "both_down"


@pytest.mark.parametrize("do", [BLAST, BLAST_BY_TABLE])
def test_equal_wind_ups_fell_both_sides(do):
    script = staged(scenario=lit(do, "everyone")).miss().miss()
    assert thrown_on_tables(script).ending == "both_down"


@pytest.mark.parametrize(
    ("heros", "foes"),
    [
        (f'{{ when = "miss", do = [{BLAST}] }}', f'{{ when = "missed", do = [{BLAST}] }}'),
        (f'{{ when = "attack", do = [{BLAST}] }}', f'{{ when = "defend", do = [{BLAST}] }}'),
    ],
)
def test_both_parties_to_an_attack_have_their_effects(heros, foes):
    assert staged(owning(heros), owning(foes)).miss().ending == "both_down"


def test_everyone_who_is_approached_answers_even_if_the_first_fells_the_newcomer():
    foe = owning('{ when = "approached", do = [{ damage = 99 }] }')
    script = staged("", foe, YARD, foes=f"[{at('hall')}, {at('hall')}]")
    assert users(script.choose("go", "hall")) == [1]  # the second finds nobody left to hurt
    foe = owning('{ when = "approached", do = [{ damage = 99 }, { adrenaline = 1 }] }')
    script = staged("", foe, YARD, foes=f"[{at('hall')}, {at('hall')}]")
    assert users(script.choose("go", "hall")) == [1, 2]


@pytest.mark.parametrize(
    "limit", ["objective = { kind = 'hold_out', rounds = 1 }", "rules.round_limit = 1"]
)
def test_a_table_at_the_end_of_the_last_round_is_thrown_on(limit):
    script = staged(scenario=lit(BLAST_BY_TABLE, "foes") + limit).miss().miss()
    assert thrown_on_tables(script).ending == "beaten"


def test_a_table_is_thrown_on_although_a_word_has_ended_the_fight():
    script = thrown_on_tables(acting(f'{{ end = "victory" }}, {BLAST_BY_TABLE}'))
    assert (script.ending, hurts(script)) == ("achieved", [(1, 99)])


@pytest.mark.parametrize("step", [1, -1])
def test_an_effect_does_not_see_what_another_of_its_moment_did(step):
    effects = [
        '{ when = "round", if.lacks = "rage", text = "On.", do = [{ gain = "rage" }] }',
        '{ when = "round", if.has = "rage", text = "Off.", do = [{ lose = "rage" }] }',
    ]
    script = next_round(next_round(staged(owning(*effects[::step]), extra=RAGE)))
    assert [used.text for used in script.events(Used)] == ["On.", "Off.", "On."]


def test_a_zones_last_use_goes_to_one_fighter():
    zone = f'zones = [{{ name = "Yard", effects = [{{ when = "round", uses = 1, {ROUSE} }}] }}]'
    assert users(staged(scenario=zone)) == [0]


@pytest.mark.parametrize(("first", "second", "left"), [(0, 2, 0), (2, 0, 0), (3, 2, 3), (2, 3, 3)])
def test_gaining_a_trait_again_keeps_the_longer_time(first, second, left):
    gains = [
        f'{{ gain = "rage", rounds = {rounds} }}' if rounds else '{ gain = "rage" }'
        for rounds in (first, second)
    ]
    (mark,) = acting(", ".join(gains), extra=RAGE).spot(0).traits
    assert mark.rounds == left


def test_a_trait_had_by_nature_never_runs_out():
    script = acting('{ gain = "rage", rounds = 1 }', hero='traits = ["rage"]', extra=RAGE)
    assert next_round(script).spot(0).has("rage")


def test_two_traits_with_one_id_each_keep_their_effects():
    """The two were checked in separate scenarios, as a campaign's or a custom fight's are."""
    gain = f'{{ gain = {{ name = "Knack", effects = [{{ when = "round", {ROUSE} }}] }} }}'
    hero = scenario_from(fight(owning(f'{{ when = "start", do = [{gain}] }}'))).heroes
    harm = owning('{ when = "round", do = [{ damage = 1, who = "self" }] }', key="traits")
    state = Game(replace(scenario_from(fight(foe=harm)), heroes=hero), 0).position.state
    assert [(body.fortitude, body.adrenaline) for body in state.bodies] == [(10, 1), (9, 1)]
    assert all(spot.has("knack") for spot in state.spots)


@pytest.mark.parametrize(("wet", "times"), [("true", 0), ("false", 1)])
def test_an_events_if_must_hold_at_its_deadline(wet, times):
    keys = f'when = "bloodied", who = "hero", round = 2, if.water = {wet}, {ROUSE}'
    script = next_round(staged(scenario=f'events = [{{ text = "Now.", {keys} }}]'))
    assert (len(told(script)), script.body(0).adrenaline) == (times, times)


def test_an_event_whose_deadline_has_passed_never_comes():
    keys = 'when = "bloodied", who = "foe", round = 1, if.hurt = true'
    wounds = ", ".join(["{ damage = 5 }"] * 3)
    script = acting(wounds, scenario=f'events = [{{ text = "Now.", {keys} }}]')
    assert (script.body(1).fortitude, told(script)) == (4, [])


@pytest.mark.parametrize(("hurt", "ending"), [("true", "won"), ("false", None)])
def test_an_awaited_event_needs_its_if(hurt, ending):
    keys = f'round = 5, who = "hero", if.hurt = {hurt}, foes = ["foe"], awaited = true'
    script = acting("{ damage = 11 }", scenario=f'events = [{{ text = "Now.", {keys} }}]')
    assert script.ending == ending
