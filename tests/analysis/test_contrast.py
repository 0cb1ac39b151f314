from s3tui import Option
from s3tui.analysis import priority
from s3tui.analysis.coach import advise
from s3tui.analysis.contrast import LineOfPlay, contrast
from s3tui.modes.puzzles import opening
from s3tui.play.forecast import default_option
from tests.analysis.judges import StubJudge
from tests.packing import RIDDLES, library_of
from tests.scripting import Script, fight

PLAIN_RULES = "rules = { grapples = false, injuries = false }\n"


def wagers():
    position = Script(
        fight("skills.melee = 3", "fortitude = 4\nskills.melee = 2", PLAIN_RULES)
    ).game.position
    return [LineOfPlay(position, [Option("coins", count=count)]) for count in (1, 3)]


def judging(value):
    return lambda _: StubJudge(value)


def test_the_reason_is_whichever_difference_the_judge_cares_about():
    one, three = wagers()
    bold = judging(lambda _: 0.5)
    timid = judging(lambda at: 0.99 if at.state.bodies[0].fortitude == 10 else 0.1)
    assert contrast(one, three, 0.1, bold, default_option).startswith("foe falls 38% instead of 9%")
    assert contrast(one, three, 0.9, bold, default_option) == ""  # too little of such a gap
    assert contrast(three, one, 0.1, timid, default_option).startswith("you are hurt 9% instead of")


def test_a_hint_says_what_its_line_gains():
    position = opening(library_of(RIDDLES).pack("riddles").entries("puzzles")[0])
    assert advise(position).reason == (
        "50 points better than the plain choice, “To the street · 3 coins”: "
        "“Reaches it” 50% instead of 0%."
    )
    climbing = position.after(Option("go", "roof"))
    assert advise(climbing).reason.endswith("“6 coins”: “Reaches it” 50% instead of 2%.")


def test_a_line_without_a_throw_is_explained_by_the_foes_next_turn():
    script = Script(fight(foe='fortitude = 14\nweapons = ["sword"]')).throw(8, 4)
    start = script.game.position
    injury = next(option for option in start.ask.options if option.what.startswith("arm"))
    lines = [LineOfPlay(start, [option]) for option in (injury, script.decision.default)]

    def value(position):
        hero, foe = position.state.bodies
        return hero.fortitude / 20 + 0.1 * foe.arms

    assert contrast(*lines, 0.02, judging(value), default_option) == (
        "in their next turn, you fall 2% instead of 13%, and you are hurt 59% instead of 75%"
    )


def test_thinking_pauses_after_a_key_and_is_not_starved_by_more(monkeypatch):
    now, slept = [100.0], []
    monkeypatch.setattr(priority, "_until", 0.0)
    monkeypatch.setattr(priority, "monotonic", lambda: now[0])
    monkeypatch.setattr(priority, "sleep", slept.append)
    for _ in range(4):
        priority.claim()
        priority.give_way()
        now[0] += 0.03
    assert [round(rest, 3) for rest in slept] == [0.05, 0.02]
