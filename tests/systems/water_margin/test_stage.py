"""The chase, the map of a scene, and the screen, on a small pack of their own."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from s3tui.packs.library import Library
from s3tui.play.game import Game
from tests.packing import faults_in
from tests.systems.water_margin.staging import HIT, MISS, chances, choose, roll
from tests.ui.driving import SIZES, playing, pressing

STAGE = Path(__file__).with_name("stage.toml")


@cache
def staged(id):
    return Library([STAGE]).find(f"margin-stage/{id}")


def test_a_leg_shifts_the_separation_and_sprinting_tires():
    game = Game(staged("flight"), 1)
    assert chances(game) == [9, 10]
    game.throw([(4, 1, 6, 2)])
    state = game.position.state
    assert (state.separation, [vitals.fatigue for vitals in state.vitals]) == (2, [1, 1])
    roll(game, (*MISS, *HIT))
    assert (game.outcome.ending, game.outcome.score) == ("caught", 0)


@pytest.mark.parametrize("legs", [[(3, 3, *MISS)], [(*HIT, *HIT)] * 2])
def test_the_quarry_escapes_by_distance_or_by_lasting(legs):
    game = Game(staged("flight"), 1)
    for faces in legs:
        roll(game, faces)
    assert (game.outcome.ending, game.outcome.score) == ("escaped", 1)


def test_steeds_count_for_riding():
    game = Game(staged("flight"), 1)
    choose(game, "route", count=1)
    assert chances(game) == [6 + 1 + 4, 6 + 1 - 2]


@pytest.mark.parametrize(("shout", "after"), [((3, 1), [7 + 1 - 2, 7 + 1]), (MISS, [0, 10])])
def test_a_shout_is_combined_with_the_run(shout, after):
    game = Game(staged("flight"), 1)
    choose(game, "route")
    choose(game, "shout")
    assert roll(game, shout) == 4 + 4 - 1
    assert chances(game) == after


def test_a_closed_way_is_explained():
    position = Game(staged("road"), 1).position
    assert [option.count for option in position.ask.options] == [0, 1, 3]
    assert position.activity.presenter.unavailable(position.state, position.ask) == [
        "Needs poison of virulence 3: Drug the host."
    ]


def test_going_round_for_ever_ends():
    game = Game(staged("road"), 1)
    while game.decision:
        choose(game, "way", count=3)
    assert game.outcome.ending == "round_limit"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("running = 2", "runing = 2", "did you mean `running`"),
        ("running = 2", "will = 2", "can only be an aptitude"),
        ('then = "home"', 'then = "hom"', "did you mean `home`"),
        ('then = "home"', 'then = "inn"', "no way leads"),
        ('attempt = "gallop"', 'attempt = "shout"', "needs a `subject`"),
        ('attempt = "gallop"', 'attempt = "gallop", given = ["reins"]', "no `reins`"),
        ("rapidity = { hours = 1 }", "rapidity = {}", "give a time"),
        ("escape = 10", "escape = 4", "more than `separation`"),
    ],
)
def test_faults_in_a_pack(old, new, cause):
    faults = faults_in(STAGE.read_text(encoding="utf-8").replace(old, new))
    assert any(cause in fault for fault in faults), faults


@pytest.mark.parametrize(
    ("id", "size"), [("road", SIZES[0]), ("road", SIZES[1]), ("flight", SIZES[0])]
)
def test_snapshot(snap_compare, id, size):
    app = playing(staged(id), seed=2)
    assert snap_compare(app, terminal_size=size, run_before=pressing("enter"))


def at_the_canal(swimmers):
    wharf = Library().find("water-margin/salt-wharf")
    hero, foe = (
        runner if swims else replace(runner, character=replace(runner.character, skills={}))
        for runner, swims in zip((wharf.hero, wharf.foe), swimmers, strict=True)
    )
    return Game(replace(wharf, hero=hero, foe=foe, legs=wharf.legs[2:], shout=None), 1)


def test_a_chase_offers_no_swim_to_a_non_swimmer():
    game = at_the_canal((False, True))
    at = game.position
    assert [option.count for option in at.ask.options] == [0, 2]
    assert at.activity.presenter.unavailable(at.state, at.ask) == [
        "Needs Swimming: Into the water."
    ]
    choose(game, "route", count=2)
    assert game.position.ask.actor == 1, "only the leap is left, so the hero is not asked"


def test_a_pursuer_who_cannot_swim_loses_ground():
    game = at_the_canal((True, False))
    choose(game, "route", count=1)
    assert chances(game)[1] == 0
    assert "Constable Ma lacks the skill" in str(
        [game.position.activity.presenter.tell(h.events) for h in game.history]
    )
