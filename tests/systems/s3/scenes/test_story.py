import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from s3tui.engine.events import Turn
from s3tui.packs.library import Library
from s3tui.packs.reading import read_scenario
from s3tui.play.game import Game
from s3tui.play.policies import load_policy
from s3tui.systems.s3.body import Wound
from s3tui.systems.s3.scenes.events import SceneOpened
from s3tui.systems.s3.scenes.faults import parts
from s3tui.systems.s3.scenes.script import Clash
from s3tui.systems.s3.scenes.state import StoryState
from tests.packing import scenario_from
from tests.systems.s3.scenes.visiting import Visit, hurt, inn

DOCS = (Path(__file__).parents[4] / "docs" / "authors" / "adventures.md").read_text(
    encoding="utf-8"
)


@pytest.fixture(scope="module")
def tael():
    return Library().find("seventeenth-tael")


def play(adventure, seed, policy):
    game = Game(adventure, seed)
    game.play({"heroes": load_policy(policy)(), "foes": load_policy(policy)()})
    return game


def brawl(visit, winner, verdict="spare"):
    """Fights with every coin heads for one side and tails for the other."""
    visit.pick("Fight")
    while visit.waiting:
        if decision := visit.decision:
            visit.choose(next((o for o in decision.options if o.verb == verdict), decision.default))
        else:
            cast = visit.position.activity.cast
            visit.throw(
                [
                    tuple(((1 << t.coins) - 1) * (cast[die.actor][1] == winner) for t in die.throws)
                    for die in visit.position.dice
                ]
            )
    return visit


def test_losing_a_fight_moves_the_story_on_with_the_wounds():
    visit = brawl(Visit(), "foes")
    assert visit.state.flags == {"lost"}
    assert visit.body.wounds and visit.body.fortitude < 12
    assert (visit.body.down, visit.body.adrenaline) == (False, 0)


@pytest.mark.parametrize(
    ("verdict", "relation", "scene"), [("spare", "spared", "hall"), ("kill", "dead", "gallows")]
)
def test_mercy_is_remembered(verdict, relation, scene):
    visit = brawl(Visit(), "heroes", verdict)
    assert (visit.state.flags, visit.state.relations) == ({"won"}, (("ostler", relation),))
    assert visit.pick("Go in").state.scene == scene


def test_wounds_and_crafted_items_go_into_a_fight():
    visit = Visit(hurt(Wound("heavy", 6))).pick("Stay", "Craft").roll(5).pick("Fight")
    assert visit.position.activity.sheets[0].protection() == 2
    assert visit.state.bodies[0].fortitude == 11


def test_an_ending_gives_its_id_and_score():
    outcome = Visit().pick("Go in", "Go up").outcome
    assert (outcome.ending, outcome.score) == ("bed", 1)


def test_the_plain_choice_finds_its_way_out_of_loops():
    assert play(inn(), 0, "steady").outcome.ending == "bed"


def test_a_story_that_cannot_get_out_is_called_off():
    adventure = scenario_from("""
        [adventures.maze]
        name = "Maze"
        heroes = [{ name = "Rat", fortitude = 1 }]
        start = "a"
        scenes.b = { title = "B", text = "Out.", score = 1 }
        [adventures.maze.scenes.a]
        title = "A"
        text = "In."
        choices = [{ label = "On", to = "a" }, { label = "Buy out", fortune = -1, to = "b" }]
    """)
    assert Game(adventure, 0).outcome.ending == "round_limit"


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_every_invariant(seed):
    party = inn().heroes * (1 + seed % 3)
    game, rng = Game(inn().starring(party), seed), Random(seed)
    while not game.outcome:
        at = game.position
        if not game.waiting:
            assert msgspec.json.decode(msgspec.json.encode(at.state), type=StoryState) == at.state
            assert at.activity.presenter.board(at.state).headline
            for who, member in enumerate(at.state.party):
                sheet, body = at.activity.sheet(at.state, who), member.body
                toll = sum(wound.toll for wound in body.wounds if not wound.patched)
                assert body.fortitude == max(0, sheet.fortitude - toll)
                assert 0 <= body.breath <= sheet.breath and body.fortune >= 0 and not body.down
        if at.ask:
            assert at.activity.presenter.prompt(at.state, at.ask)
            game.choose(option := rng.choice(at.ask.options))
            assert at.activity.presenter.label(at.state, at.ask, option)
        else:
            game.throw()
    assert game.outcome.ending in inn().endings


def test_every_choice_begins_a_turn_so_that_no_preview_runs_into_it():
    for entry in play(inn(), 1, "steady").history:
        if entry.after.ask and entry.after.ask.kind in ("choice", "parley", "downtime"):
            assert any(type(event) is Turn for event in entry.events)


def test_the_long_adventure_has_every_kind_of_scene(tael):
    tables = [part for scene in tael.scenes.values() for _, part in parts(scene)]
    fights = [part.scenario for part in tables if isinstance(part, Clash)]
    assert len(tael.scenes) >= 30 and len(tael.endings) >= 3
    assert {"Check", "Parley", "Care", "Recipe", "Joiner"} <= {type(t).__name__ for t in tables}
    assert {fight.kind for fight in fights} == {"combat", "chase", "mounted"}
    assert any(fight.rules.fast == "only" for fight in fights)
    assert read_scenario(msgspec.to_builtins(tael)) == tael


def test_random_playthroughs_of_the_long_adventure_end_and_see_most_of_it(tael):
    games = [play(tael, seed, "random") for seed in range(60)]
    events = [event for game in games for entry in game.history for event in entry.events]
    assert {game.outcome.ending for game in games} <= set(tael.endings)
    assert len({e.scene for e in events if isinstance(e, SceneOpened)}) >= len(tael.scenes) - 4


def test_any_hero_can_star(tael):
    games = [play(tael.starring(inn().heroes * 2), seed, "random") for seed in range(5)]
    assert {game.outcome.ending for game in games} <= set(tael.endings)


def test_the_example_has_five_scenes_and_both_endings():
    example = Library().find("night-ferry")
    assert len(example.scenes) == 5
    assert {play(example, seed, "random").outcome.score for seed in range(20)} == {0, 1}


def test_the_manual_is_true():
    gate = scenario_from(re.search(r"```toml\n(.*?)```", DOCS, re.DOTALL)[1])
    assert play(gate, 0, "steady").outcome.ending in gate.endings
