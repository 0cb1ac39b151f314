"""The fights of the shipped campaign's second and third acts."""

import pytest

from tests.content.test_campaign import CAMPAIGN

LATER = pytest.mark.parametrize("act", CAMPAIGN.acts[1:], ids=lambda act: act.name)


@LATER
def test_most_fights_ask_for_more_than_defeating_every_foe(act):
    fights = [stop.scenario for stop in act.stops if stop.kind in ("fight", "elite", "ride")]
    plain = [fight for fight in fights if fight.objective.kind == "defeat"]
    assert len(plain) <= 0.35 * len(fights)
    assert sum(stop.kind == "fight" for stop in act.stops) >= 10


@LATER
def test_every_named_foe_must_be_worn_down(act):
    leaders = [stop.scenario.foes[0] for stop in act.stops if stop.kind == "elite"]
    traits = [{trait.id for trait in (*role.traits, *role.fighter.traits)} for role in leaders]
    assert traits and all("a-name-to-keep-up" in each for each in traits)
