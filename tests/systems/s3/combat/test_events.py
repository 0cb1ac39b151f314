"""A scenario's events, its unusual ground and casts, and random tables."""

import asyncio
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from s3tui.play.preview import preview
from s3tui.storage.saves import SavedGame, latest
from s3tui.systems.s3.combat.draws import Lot
from s3tui.systems.s3.combat.events import Attacked, Hurt
from s3tui.systems.s3.combat.stakes import FOE_FALLS, YOU_FALL
from s3tui.ui.screens.game_dialogs import real_coins
from tests.systems.s3.combat.staging import (
    YARD,
    acting,
    fortitudes,
    hurts,
    next_round,
    owning,
    staged,
    statuses,
    told,
)

CREW = '[{ fighter = "foe", name = "Captain" }, { fighter = "foe", count = 2 }]'
ROWS = '{ text = "A.", weight = 3 }, { text = "B.", do = [{ damage = 4, who = "foes" }] }'
TABLE = f"{{ table = [{ROWS}] }}"


def event(keys):
    return f'events = [{{ text = "Now.", {keys} }}]\n'


def test_when_the_captain_falls_the_rest_flee():
    rout = event('when = "falls", who = "Captain", do = [{ flee = "allies" }]')
    assert acting("{ damage = 1 }", scenario=rout, foes=CREW).ending is None
    script = acting("{ damage = 11 }", scenario=rout, foes=CREW)
    assert (script.ending, statuses(script)) == ("routed", ["up", "down", "fled", "fled"])


@pytest.mark.parametrize(("count", "times"), [(1, 1), (2, 0)])
def test_an_event_can_wait_for_several(count, times):
    keys = event(f'when = "falls", who = "foes", count = {count}')
    assert len(told(next_round(acting("{ damage = 11 }", scenario=keys, foes=CREW)))) == times


def test_bloodied_brings_allies_once():
    keys = event('when = "bloodied", who = "heroes", allies = ["foe"], do = [{ heal = 1 }]')
    script = acting(
        '{ damage = 5, who = "self" }', scenario=keys, heroes='[{ fighter = "hero", wounded = 3 }]'
    )
    assert (told(next_round(script)), statuses(script), fortitudes(script)[0]) == (
        ["Now."],
        ["up"] * 3,
        6,
    )


def test_the_last_one_standing_surrenders():
    keys = event('when = "alone", who = "foes", do = [{ surrender = "self" }]')
    assert acting("{ damage = 11 }", scenario=keys, foes=CREW).ending is None
    assert acting("{ damage = 11 }", scenario=keys, foes='["foe", "foe"]').ending == "surrendered"


def test_entering_a_zone_tells_at_the_end_of_that_turn():
    keys = YARD + event(
        'when = "enters", who = "heroes", at = "hall", do = [{ damage = 2, who = "self" }]'
    )
    script = staged(scenario=keys).choose("go", "hall")
    assert told(script) == []
    assert (told(script.miss()), hurts(script)) == (["Now."], [(0, 2)])


@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ("round = 2, every = 2", [1, 1, 2]),
        ('round = 3, when = "falls", who = "foes"', [0, 1, 1]),
        ('round = 2, who = "foes", if.hurt = true', [0, 0, 0]),
        ('round = 2, who = "foes", if.hurt = false', [1, 1, 1]),
    ],
)
def test_events_by_round(keys, counts):
    script = staged(scenario=event(keys))
    assert [len(told(next_round(script))) for _ in counts] == counts


@pytest.mark.parametrize(
    ("keys", "ending"),
    [("", "won"), (", awaited = true", None), (", awaited = true, every = 2", None)],
)
def test_a_fight_waits_for_an_arrival_only_if_told_to(keys, ending):
    script = acting("{ damage = 11 }", scenario=event(f'round = 5, foes = ["foe"]{keys}'))
    assert (script.ending, statuses(script)[2]) == (ending, "waiting" if ending else "up")


def test_a_table_that_waits_at_the_rounds_end_does_not_cheat_an_awaited_arrival():
    blast = f'{{ when = "ends", do = [{{ damage = 11 }}, {TABLE}] }}'
    fuse = f'{{ name = "Fuse", effects = [{blast}] }}'
    keys = event('round = 5, foes = ["foe"], awaited = true')
    script = acting(f"{{ gain = {fuse}, rounds = 1 }}", scenario=keys).miss()
    assert (script.ending, statuses(script)) == (None, ["up", "down", "up"])


def test_a_one_way_link_has_no_way_back_even_for_a_shove():
    zones = (
        'zones = [{ name = "Top", links = [{ to = "foot", one_way = true }] }, { name = "Foot" }]'
    )
    script = staged(
        owning('{ when = "action", uses = 1, do = [{ shove = "enemies" }] }'), "", zones
    )
    script.choose("go", "foot").choose("talent")
    assert [spot.zone for spot in script.state.spots] == ["foot", "foot"]
    assert script.game.position.activity.ways(script.state, 0) == {}


@pytest.mark.parametrize(("everyone", "ending"), [("false", "reached"), ("true", None)])
def test_reaching_a_goal(everyone, ending):
    goal = f'objective = {{ kind = "reach", zone = "hall", everyone = {everyone} }}'
    script = staged(scenario=YARD + goal, heroes='["hero", "foe"]').choose("go", "hall")
    assert (script.ending, script.miss().ending) == (None, ending)


def test_bystanders_never_act_cannot_be_attacked_and_keep_no_fight_going():
    script = next_round(staged('weapons = ["sword"]', scenario='bystanders = ["foe"]'))
    assert {(e.who, e.target) for e in script.events(Attacked)} == {(0, 1), (1, 0)}
    assert acting("{ damage = 11 }", scenario='bystanders = ["foe"]').ending == "won"


def test_a_bystander_is_on_neither_side_and_their_fall_can_lose_the_fight():
    fumes = '{ when = "round", if.side = "foes", do = [{ damage = 1, who = "self" }] }'
    zone = f'zones = [{{ name = "Yard", effects = [{fumes}] }}]'
    keys = 'bystanders = ["foe"]\n' + event(
        'when = "falls", who = "bystanders", do = [{ end = "defeat" }]'
    )
    assert hurts(staged(scenario=keys + zone)) == [(1, 1)]
    assert acting('{ damage = 11, who = "everyone" }', scenario=keys).ending == "thwarted"


def test_hidden_and_wounded_starts():
    foes = '[{ fighter = "foe", hidden = true }, { fighter = "foe", wounded = 3 }]'
    script = staged(foes=foes).miss()
    assert (fortitudes(script), script.events(Attacked)[0].target) == ([10, 10, 7], 2)
    assert [body.adrenaline for body in script.state.bodies] == [0, 0, 0]


def test_a_lot_is_cast_with_the_odds_that_it_states():
    lot, rng = Lot((3, 1, 4)), Random(1)
    seen = Counter(lot.read(lot.cast(rng)) for _ in range(4000))
    assert [(row, pytest.approx(seen[row] / 4000, abs=0.03)) for row in (1, 2, 3)] == lot.odds()


def test_an_event_can_throw_on_a_table():
    script = staged(scenario=event(f"round = 1, do = [{TABLE}]"))
    assert script.game.position.phase == "draw"
    script.game.throw([(2,)])
    assert (told(script), hurts(script)) == (["Now.", "B."], [(1, 4)])


def test_a_game_saved_at_a_table_goes_on_as_it_would_have():
    game = staged(scenario=event(f"round = 1, do = [{TABLE}, {TABLE}]")).game
    game.throw()
    SavedGame(game).autosave()
    again = latest().game
    assert again.position.dice == game.position.dice == (Lot((3, 1)),)
    for each in (game, again):
        each.throw()
    assert again.history[-1].events == game.history[-1].events


def test_with_real_coins_the_game_still_throws_on_a_table():
    game, twin = (staged(scenario=event(f"round = 1, do = [{TABLE}]")).game for _ in range(2))
    game.throw(asyncio.run(real_coins(SimpleNamespace(game=game), game.position)))
    twin.throw()
    assert game.history[-1].events == twin.history[-1].events


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (
            '{ when = "attack", do = [{ bonus = -1 }, { power = 3 }] }',
            '{ when = "always", do = [{ cap = 3 }] }',
        ),
        (
            '{ when = "hit", if.min_coins = 3, do = [{ damage = 3 }] }',
            '{ when = "defend", do = [{ bonus = 1 }] }',
        ),
        (
            '{ when = "attack", then = [{ damage = 2 }] }',
            '{ when = "missed", against.blank = true, do = [{ damage = 5 }] }',
        ),
    ],
)
def test_a_preview_agrees_with_playing_every_fall_of_the_coins(hero, foe):
    small = "fortitude = 3\nskills = { melee = 3 }\n"
    script = staged(owning(hero) + small, owning(foe) + small, "rules.injuries = false")
    script.declare()
    game, hits, falls = script.game, 0, [0, 0]
    throw = game.position
    for faces in range(64):
        game.position, game.history = throw, []
        game.throw([(faces >> 3,), (faces & 7,)])
        while game.decision and game.position.state.opening:
            game.choose(game.decision.default)
        hits += any(e.total > e.against for e in script.events(Attacked))
        for knockout in (e for e in script.events(Hurt) if e.severity == "knockout"):
            falls[knockout.who] += 1
    odds = preview(throw, "heroes")
    effects = dict(odds.effects)
    assert sum(chance for _, chance in odds.grades[:2]) == pytest.approx(hits / 64)
    assert [effects.get(YOU_FALL, 0), effects.get(FOE_FALLS, 0)] == pytest.approx(
        [n / 64 for n in falls]
    )
