"""The shipped campaign's voices, matters and scars."""

from textwrap import wrap
from typing import get_args

import pytest
from msgspec.structs import replace

from s3tui.play.position import Graph
from s3tui.systems.s3.campaign import roads
from s3tui.systems.s3.campaign.activity import Journey
from s3tui.systems.s3.campaign.growth import ScarCause
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.voices import Cue
from s3tui.systems.s3.scenes.results import applies, apply_result
from tests.content.test_campaign import CAMPAIGN
from tests.content.test_shipped import LIBRARY

MATTERS = [voice for voice in CAMPAIGN.voices if voice.matter]


def test_every_ready_hero_has_a_matter_and_every_recruit_a_voice():
    ready = {hero.id for hero in LIBRARY.entries("fighters") if hero.hero}
    assert len(ready) >= 9 and ready <= {voice.hero.id for voice in MATTERS if voice.hero}
    assert sum(not voice.hero for voice in MATTERS) == 3
    assert all(Journey(CAMPAIGN).company.voices)
    for voice in CAMPAIGN.voices:
        assert set(voice.lines) == set(get_args(Cue)) and len(voice.lines["act"]) == 3


@pytest.mark.parametrize("voice", MATTERS, ids=lambda voice: voice.id)
def test_however_a_matter_begins_it_can_be_settled_two_ways_and_the_ending_says_so(voice):
    hero = voice.hero or CAMPAIGN.heroes[0]
    route = Journey(replace(CAMPAIGN, heroes=(hero,), voices=(replace(voice, hero=hero),)))
    start = Graph(route).start().state
    (early, first), (late, second) = [
        (number, stop)
        for number, act in enumerate(CAMPAIGN.acts)
        for stop in act.stops
        if voice.id in [condition.hero for condition in stop.when]
    ]
    assert early < late and applies(start.story, first) and not applies(start.story, second)
    for beginning in first.choices:
        begun = apply_result(route.company, start.story, beginning, [])
        ways = [way for way in second.choices if applies(begun, way)]
        assert applies(begun, second) and len(ways) >= 2
        for way in ways:
            settled = replace(start, story=apply_result(route.company, begun, way, []))
            assert voice.settled in settled.story.flags
            assert asides_told(route, settled, voice) == 1
            assert asides_told(route, replace(settled, fallen=True), voice) == 0
    assert asides_told(route, start, voice) == 0


def asides_told(route, state, voice):
    log = []
    roads.close(route, state, log)
    told = [getattr(event, "text", "") for event in log]
    return sum(aside.text in told for aside in voice.asides)


def test_every_kind_of_bad_wound_has_scars_whose_rules_fit_two_lines():
    for cause in get_args(ScarCause):
        assert sum(cause in scar.after for scar in CAMPAIGN.scars) >= 2
    for scar in CAMPAIGN.scars:
        rule = f"For the rest of the run: {describe_piece(scar.as_item())}"
        assert len(wrap(rule, 78)) <= 2, rule
