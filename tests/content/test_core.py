"""Shipped content uses the whole vocabulary. The core pack lends only what can stand alone."""

from typing import get_args, get_type_hints

import pytest

from s3tui.modes.bands import roster_of
from s3tui.modes.custom import skirmish
from s3tui.packs.library import Library
from s3tui.systems.s3.combat.spec import Skirmish, Twist
from s3tui.systems.s3.effects import Trait, Word, walk_parts
from tests.content.test_campaign import CAMPAIGN

CORE = next(pack for pack in Library().packs if pack.id == "core")
FIGHTS = [scenario for scenario in CORE.scenarios if type(scenario) is Skirmish]
FIGHTERS = CORE.entries("fighters")
ROSTER = roster_of(CORE)


def is_move(talent):
    return any(effect.chosen for effect in talent.effects)


def test_the_skirmishes_and_the_campaigns_rewards_and_fights_use_every_word():
    stops = [stop for act in CAMPAIGN.acts for stop in act.stops]
    fights = [*FIGHTS, *(stop.scenario for stop in stops if type(stop.scenario) is Skirmish)]
    parts = [part for fight in fights for _, part in fight.parts()]
    parts += walk_parts(CAMPAIGN.rewards())
    assert {type(part) for part in parts if isinstance(part, Word)} == set(Word.members)


def test_the_skirmishes_use_every_kind_of_event():
    events = {twist.when for fight in FIGHTS for twist in fight.events}
    assert events == set(get_args(get_type_hints(Twist)["when"]))


def test_every_move_has_a_prerequisite_and_a_hero_to_use_it():
    moves = [talent for talent in CORE.entries("talents") if is_move(talent)]
    known = {talent.id for hero in ROSTER.heroes for talent in hero.talents}
    known |= {talent.id for fight in FIGHTS for talent in fight.untrained}
    assert len(moves) >= 32
    assert [talent.id for talent in moves if not (talent.needs and talent.id in known)] == []


def test_every_ready_hero_and_build_has_moves():
    heroes = [*ROSTER.heroes, *(build.fighter() for build in CORE.entries("builds"))]
    assert [hero.id for hero in heroes if sum(map(is_move, hero.talents)) < 3] == []


@pytest.mark.parametrize("boss", [f for f in FIGHTERS if f.boss], ids=lambda boss: boss.id)
def test_a_boss_has_a_wind_up_and_a_second_phase_and_is_never_drawn(boss):
    traits = [part for part in walk_parts(boss.traits) if isinstance(part, Trait)]
    assert any(trait.threat for trait in traits)
    assert any(effect.when == "bloodied" for trait in traits for effect in trait.effects)
    assert boss not in ROSTER.foes


def test_any_fighter_can_be_met_on_any_lent_ground():
    foes = [fighter for fighter in FIGHTERS if not fighter.hero]
    for ground in ROSTER.grounds:
        assert not list(skirmish(ROSTER.heroes, foes, ground).faults())


def test_ground_that_could_keep_two_sides_apart_is_not_lent():
    unlent = {fight.id for fight in FIGHTS} - {ground.id for ground in ROSTER.grounds}
    assert unlent == {"dry-dock", "tea-chutes"}
