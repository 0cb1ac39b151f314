"""Influences that meet in one fight."""

import pytest
from msgspec.structs import replace

from s3tui.systems import open_activity
from s3tui.systems.s3.campaign.influence_text import describe_piece
from s3tui.systems.s3.campaign.influences import Influence
from s3tui.systems.s3.combat.words.people import Summon
from s3tui.systems.s3.effects import Effect, Trait
from s3tui.systems.s3.fighters import Fighter
from s3tui.ui.s3.description.campaign import lasting_rules
from tests.systems.s3.campaign.travelling import Run

WATCHFUL = Influence(id="watchful", name="Watchful", first="foes")
EAGER = Influence(id="eager", name="Eager", first="heroes")


@pytest.mark.parametrize(
    ("ranks", "first", "claim"),
    [
        ((WATCHFUL, EAGER), "heroes", "You strike first."),
        ((EAGER, WATCHFUL), "foes", "The foes strike first."),
    ],
)
def test_of_two_opposed_first_strikes_only_the_one_that_holds_is_claimed(ranks, first, claim):
    run = Run(ranks=ranks, rank=2)
    notes = [rule.text for rule in lasting_rules(run.route, run.state) if "first" in rule.text]
    assert notes == [f"Its first strike is overruled by {ranks[1].name}.", claim]
    assert run.to_boss().first == first


def test_a_first_strike_that_is_overruled_at_some_stops_names_them():
    among = [WATCHFUL, replace(EAGER, only=("boss",))]
    assert describe_piece(WATCHFUL, among) == "The foes strike first, except at a boss (Eager)."


def test_two_influences_traits_with_one_id_both_reach_the_foe():
    furies = [Trait(id="fury", name=name) for name in ("Hot fury", "Cold fury")]
    ranks = tuple(Influence(id=fury.name, name=fury.name, foes=(fury,)) for fury in furies)
    assert list(Run(ranks=ranks, rank=2).to_boss().foes[0].traits) == furies


def test_summoned_foes_get_the_influences_and_summoned_heroes_do_not():
    hound = Fighter(id="hound", name="Hound", fortitude=4, skills={"hand_to_hand": 4})
    call = Effect(when="start", do=(Summon(summon=hound),))
    caller = Trait(id="caller", name="Caller", effects=(call,))
    rank = Influence(
        id="pack", name="Pack", foe_skill=2, foe_fortitude=3, foes=(caller,), effects=(call,)
    )
    field = open_activity(Run(ranks=(rank,), rank=1).to_boss())
    hounds = {
        sheet.side: (sheet.pool("hand_to_hand"), sheet.fortitude, sheet.role.traits)
        for sheet in field.sheets[field.billed :]
    }
    assert hounds == {"heroes": (4, 4, ()), "foes": (6, 7, (caller,))}
