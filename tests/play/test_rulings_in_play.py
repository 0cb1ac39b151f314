"""Rulings: what each one changes, and how the fight goes on from it."""

import msgspec
import pytest
from msgspec.structs import replace

from s3tui.analysis.account import account_of
from s3tui.analysis.review import reviews
from s3tui.engine.errors import BadInput
from s3tui.play.game import Game
from s3tui.storage.replays import read_replay, write_replay
from s3tui.systems.s3.combat.events import Foiled, Passed
from s3tui.systems.s3.combat.ruled_conditions import (
    ClearCondition,
    GiveCondition,
    GiveHold,
    GiveTrait,
)
from s3tui.systems.s3.combat.rulings import (
    AddFighter,
    KnockOut,
    MoveFighter,
    SetBreath,
    SetFortitude,
)
from s3tui.ui.review_words import account_rows, luck_or_play
from tests.packing import pack_from
from tests.ruling import ruled_playout
from tests.scripting import Script, fight
from tests.storage.playing import YARD, play, told
from tests.systems.s3 import generated_effects
from tests.systems.s3.campaign.travelling import road

ROOMS = """zones = [
    { id = "hall", name = "Hall", links = ["pond"] },
    { id = "pond", name = "Pond", water = true, hazard = { name = "Rocks", damage = 5 } },
]"""
TOGETHER = {"scenario": ROOMS, "foes": '[{ fighter = "foe", zone = "hall" }]'}
PAIR = {"scenario": ROOMS, "foes": '[{ fighter = "foe", zone = "hall", count = 2 }]'}


def stranger(text=""):
    """A fighter from another pack."""
    base = 'name = "Foe"\nfortitude = 4\nskills = { hand_to_hand = 3 }'
    return pack_from(f"[fighters.stranger]\n{base}\n{text}").entries("fighters")[0]


class Menus:
    """A library with only one small pack, whose menus are quick to build."""

    packs = (YARD.pack("yard"),)


@pytest.mark.parametrize("seed", [2, 3, 4, 6, 9, 10])
def test_random_rulings_keep_the_invariants_and_their_replay_ends_the_same(seed, tmp_path):
    scenario = road() if seed == 10 else generated_effects.scenario(seed)
    if seed % 2:
        scenario = replace(scenario, rules=replace(scenario.rules, telegraph=True))
    game, made = ruled_playout(scenario, seed, Menus(), most=12)
    assert made
    write_replay(game, tmp_path / "replay.json")
    replayed = read_replay(tmp_path / "replay.json").game
    assert (told(replayed), replayed.rulings) == (told(game), len(made))
    last = max(index for index, entry in enumerate(replayed.history) if entry.ruled)
    assert play(Game.following(scenario, 1, replayed.history[: last + 1])).outcome


def test_an_attack_that_was_forced_is_chosen_again_once_there_is_a_second_foe():
    script = Script(fight())
    assert script.decision.kind == "coins"
    script.game.rule(AddFighter(stranger(), "foes", "ground", 2))
    assert [name for name, _ in script.game.position.activity.cast[1:]] == ["Foe", "Foe 2", "Foe 3"]
    assert {option.target for option in script.decision.options} == {1, 2}


def test_felling_the_last_foe_ends_the_fight():
    script = Script(fight())
    script.game.rule(KnockOut(1))
    assert script.ending == "won"


def test_a_fallen_fighter_is_brought_back_with_no_adrenaline():
    script = Script(fight(**PAIR))
    script.game.rule(KnockOut(1))
    script.game.rule(SetFortitude(1, 3))
    body = script.body(1)
    assert (script.spot(1).status, body.fortitude, body.adrenaline) == ("up", 3, 0)


def test_a_move_ends_a_hold_and_a_fire_and_costs_nothing():
    script = Script(fight(**TOGETHER))
    for ruling in (GiveHold(0, "pin", 1), GiveCondition(0, "fire"), MoveFighter(0, "pond")):
        script.game.rule(ruling)
    assert (script.state.holds, script.body(0).burning, script.body(0).fortitude) == ((), "", 10)
    assert (script.state.actor, script.spot(0).zone) == (0, "hall")  # the forced move back


def test_a_fighter_who_is_stunned_in_their_turn_loses_it():
    script = Script(fight())
    script.game.rule(GiveCondition(0, "stun"))
    assert script.events(Passed) == [Passed(0, "stunned")]
    assert (script.state.actor, script.body(0).stunned) == (1, False)


def test_a_ruling_spoils_an_announced_turn_once():
    script = Script(fight(scenario="rules.telegraph = true", foes='["foe", "foe", "foe"]'))
    script.choose("act", target=1)
    script.game.rule(KnockOut(1))
    script.choose("wait")
    assert (script.decision.kind, script.decision.side) == ("who", "foes")
    script.game.rule(SetFortitude(2, 5))
    assert (script.decision.kind, len(script.events(Foiled))) == ("who", 1)


def test_a_trait_works_for_one_who_could_not_have_had_it():
    trait = '{ name = "Spite", effects = [{ when = "bloodied", do = [{ heal = 3 }] }] }'
    script = Script(fight(foe=f"traits = [{trait}]"))
    script.game.rule(GiveTrait(0, "spite"))
    script.game.rule(SetFortitude(0, 2))
    assert script.body(0).fortitude == 5


def test_an_added_fighter_can_summon():
    pup = '{ name = "Pup", fortitude = 1 }'
    effect = f'{{ when = "start", do = [{{ summon = {pup} }}] }}'
    script = Script(fight())
    summoner = stranger(f'traits = [{{ name = "Call", effects = [{effect}] }}]')
    script.game.rule(AddFighter(summoner, "heroes", "ground"))
    assert script.game.position.activity.cast[3] == ("Pup", "heroes")
    assert script.spot(3).status == "up"


def test_on_the_road_a_newcomer_rides_and_a_mount_is_moved():
    riders = {
        "heroes": '[{ fighter = "hero", mount = "cycle" }]',
        "foes": '[{ fighter = "foe", mount = "bike" }]',
    }
    script = Script(fight(kind="mounted", **riders))
    script.game.rule(AddFighter(stranger(), "foes", 4))
    script.game.rule(MoveFighter(2, 3))
    mount = script.game.position.activity.mount(script.state, 2)
    assert (mount.id, script.spot(2).place) == ("bike", 3)


LOCAL = 'traits = [{ name = "Flood", effects = [{ when = "start", do = [{ change = "cellar", water = true }] }] }]'  # noqa: E501


@pytest.mark.parametrize(
    ("ruling", "message"),
    [
        (lambda: SetFortitude(0, 11), "Hero's Fortitude must be from 0 to 10"),
        (lambda: SetBreath(0, -1), "Hero's Breath must be from 0 to 0"),
        (lambda: KnockOut(7), "no fighter 7"),
        (lambda: MoveFighter(0, "roof"), "no place `roof`"),
        (lambda: ClearCondition(0, "blind"), "would change nothing"),
        (lambda: GiveCondition(1, "fire"), "is in water"),
        (lambda: GiveHold(0, "pin", 1), "cannot take hold"),
        (lambda: GiveTrait(0, "rage"), "no trait `rage`"),
        (lambda: AddFighter(stranger(), "foes", "hall", 199), "room for 198 more"),
        (lambda: AddFighter(stranger(LOCAL), "foes", "hall"), "other ground: no zone `cellar`"),
    ],
)
def test_a_ruling_that_cannot_be_made_says_why_and_changes_nothing(ruling, message):
    rifleman = 'skills = { sharpshooting = 5 }\nweapons = ["rifle"]'
    game = Script(fight(rifleman, scenario=ROOMS)).game
    before = game.position
    with pytest.raises(BadInput, match=message):
        game.rule(ruling())
    assert (game.position, game.rulings) == (before, 0)


def test_no_ruling_is_made_in_a_defence():
    script = Script(fight())
    script.game.choose(script.decision.default)
    with pytest.raises(BadInput, match="must wait until this throw is over"):
        script.game.rule(KnockOut(1))


def test_a_full_fight_is_stored_and_a_fuller_one_refused(tmp_path):
    game = Script(fight()).game
    game.rule(AddFighter(stranger(), "foes", "ground", 198))
    write_replay(game, tmp_path / "replay.json")
    scenario = read_replay(tmp_path / "replay.json").game.position.activity.scenario
    twice = replace(scenario.amendments, fighters=scenario.amendments.fighters * 2)
    assert "limit is 200" in next(replace(scenario, amendments=twice).faults()).message
    assert msgspec.json.encode(scenario) == msgspec.json.encode(game.position.activity.scenario)


def test_the_review_counts_rulings_apart_from_luck_and_errors():
    small = "fortitude = 2\nskills = { melee = 2 }"
    game = Script(fight(small, small)).game
    game.rule(SetFortitude(0, 1))
    game.rule(KnockOut(1))
    (review,) = reviews(game)
    list(review.work())
    account = account_of(review)
    assert (account.luck, account.play, account.start + account.ruled) == (0, 0, 100)
    assert account_rows(review)[-1] == ("2 rulings", account.ruled)
    assert luck_or_play(review) == "Rulings outweighed both luck and play."
