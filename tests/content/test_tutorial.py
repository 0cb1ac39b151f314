import re

from msgspec.structs import replace

from s3tui.engine.entries import Scenario
from s3tui.packs.library import Library
from s3tui.packs.shapes import tables_within
from s3tui.play.game import Game
from tests.scripting import Script
from tests.systems.s3.combat.staging import hurts, next_round


def bell_lesson():
    script = Script.__new__(Script)
    script.game = Game(Library().find("tutorial").scenes["bell"].choices[0].clash.scenario, 0)
    return script


def test_the_talent_of_the_bell_lesson_answers_its_wind_up():
    assert hurts(next_round(bell_lesson())) == [(0, 3)]
    script = bell_lesson().choose("talent").throw(1, 3)
    assert (hurts(next_round(script)), script.body(0).breath) == ([(1, 1)], 2)


def test_the_lesson_on_the_map_opens_on_a_choice_of_moves_with_a_tip():
    scenario = Library().find("tutorial").scenes["pond"].choices[0].clash.scenario
    ask = Game(scenario, 0).position.ask
    assert ask.kind == "move" and "jetty" in scenario.tips["move"]
    assert ask.options[ask.default].what == "jetty"


def test_the_team_lesson_has_two_heroes_and_an_announced_blow():
    game = Game(replace(Library().find("tutorial"), start="drill"), 0)
    while game.position.activity.episodic:
        game.choose(game.decision.default)
    while game.decision.side == "foes":
        game.choose(game.decision.default)
    fight, state = game.position.activity, game.position.state
    assert fight.roster(state) == ["Pupil", "Senior Sister"] and state.announced


def test_a_tip_that_speaks_of_the_screen_has_a_plain_one():
    lessons = [p for p in tables_within(Library().find("tutorial")) if isinstance(p, Scenario)]
    for lesson in lessons:
        for tip in (lesson.tips | lesson.plain_tips).values():
            assert not re.search(r"[←↑»]|column|panel|Press \w |Tab|NEXT", tip), tip


def test_every_lost_lesson_offers_a_rested_retry_first():
    scenes = Library().find("tutorial").scenes
    fights = {name: c for name, scene in scenes.items() for c in scene.choices if c.clash}
    assert len(fights) == 4
    for name, choice in fights.items():
        retry, onward = scenes[choice.clash.lost.to].choices
        assert (retry.to, onward.to) == (name, choice.clash.won.to)
        assert choice.rest


def test_the_throw_to_stop_the_teacher_leaving_has_its_own_tip():
    tips = Library().find("tutorial").scenes["pond"].choices[0].clash.scenario.tips
    # That throw can take a stunt too, so a stunt's tip would be shown beside it.
    assert "block" in tips and "stunt" not in tips
