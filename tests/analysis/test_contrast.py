import re

from s3tui import Option
from s3tui.analysis import priority
from s3tui.analysis.coach import advise
from s3tui.analysis.contrast import LineOfPlay, in_the_throw, in_the_turns_after
from s3tui.modes.puzzles import opening
from s3tui.play.forecast import default_option
from tests.analysis.duels import staged, start
from tests.packing import RIDDLES, library_of

PLAIN_RULES = "rules = { grapples = false, injuries = false }\n"


def test_a_reason_gives_the_exact_stakes_of_both_throws():
    # Against two coins, heads always hits and tails does one time in four: 62%.
    position = start(staged(f'heroes = ["cadet"]\nfoes = ["clerk"]\n{PLAIN_RULES}'))
    one, three = (LineOfPlay(position, [Option("coins", count=count)]) for count in (1, 3))
    assert in_the_throw(three, one, default_option).words == "“Hit” or better 81% instead of 62%"
    assert not in_the_throw(one, three, default_option).words


def test_a_hint_says_what_its_line_gains():
    position = opening(library_of(RIDDLES).pack("riddles").entries("puzzles")[0])
    assert re.fullmatch(
        "50 points better than the plain choice, “To the street · 3 coins”. In 4 turns of plain "
        r"play, roughly: you (win (45|50|55)% instead of 1%|lose (45|50|55)% instead of 99%).*",
        advise(position).reason,
    )
    climbing = position.after(Option("go", "roof"))
    assert advise(climbing).reason.endswith("“6 coins”: “Reaches it” 50% instead of 2%.")
    line = LineOfPlay(climbing, [Option("coins", count=1)])
    assert not in_the_turns_after(line, line).words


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
