from s3tui.packs.library import Library
from s3tui.play.game import Game
from tests.scripting import Script
from tests.systems.s3.combat.staging import hurts, next_round


def last_lesson():
    script = Script.__new__(Script)
    script.game = Game(Library().find("tutorial").scenes["bell"].choices[0].clash.scenario, 0)
    return script


def test_the_talent_of_the_last_lesson_answers_its_wind_up():
    assert hurts(next_round(last_lesson())) == [(0, 5)]
    script = last_lesson().choose("talent").throw(1, 3)
    assert (hurts(next_round(script)), script.body(0).breath) == ([(1, 1)], 2)


def test_the_lesson_on_the_map_opens_on_a_choice_of_moves_with_a_tip():
    scenario = Library().find("tutorial").scenes["pond"].choices[0].clash.scenario
    ask = Game(scenario, 0).position.ask
    assert ask.kind == "move" and "Move row" in scenario.tips["move"]
    assert ask.options[ask.default].what == "jetty"
