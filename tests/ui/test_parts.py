"""The parts of the app that need no screen."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len

from s3tui import Option
from s3tui.engine.display import Beat
from s3tui.engine.wrapping import wrap
from s3tui.play.advice import starting_option
from s3tui.play.game import Game
from s3tui.ui.ascii import to_ascii
from s3tui.ui.draft import Draft
from s3tui.ui.hints import Tips
from s3tui.ui.narration import Narrator
from s3tui.ui.screens.inspect import WrappedLines
from s3tui.ui.text import bar, plain
from s3tui.ui.widgets.folding import parted, unfolded, with_aside
from s3tui.ui.widgets.odds import reply_in_brief
from tests.scripting import Script, fight
from tests.ui.driving import OnlyGiven, stage

WORDS = st.text("ab 燕é─●[]\n", max_size=60)


def draft_of(name):
    start = Game(stage().find(name), 1).position
    return Draft(start, lambda position: position.ask.side == "heroes")


def test_a_draft_stops_where_the_other_side_must_answer():
    draft = draft_of("teahouse")
    assert [step.ask.kind for step in draft.steps] == ["who", "move", "weapon", "stunt", "coins"]
    assert draft.end.ask.side == "foes" and not draft.touched


@pytest.mark.parametrize(("wished", "kept"), [(3, True), (9, False)])
def test_later_rows_keep_their_values_while_they_are_offered(wished, kept):
    draft = draft_of("teahouse")
    draft.number(wished)
    draft.cursor = 0
    draft.shift(1)
    assert draft.step.label() == "Copper Sparrow"
    in_hand = starting_option(draft.steps[-1].position)
    assert draft.options[-1].count == (wished if kept else in_hand.count)


def test_tips_take_turns_and_then_follow_the_cursor():
    tips = Tips({"stunt": "Leap.", "coins": "Risk."})
    assert [tips.beside(draft_of("cornered")).plain[-5:] for _ in "12"] == ["Leap.", "Risk."]
    draft = draft_of("cornered")
    draft.move(-1)
    tips.beside(draft)
    draft.move(1)
    assert tips.beside(draft).plain.endswith("Risk.")


def test_narration_uses_every_sentence_before_repeating_the_specific_ones_first():
    sentences = {"hit.sword": ["a", "b"], "hit": ["c", "d", "{absent}"]}
    beat = Beat("plain", keys=("hit.sword", "hit"))
    narrator = Narrator(sentences, 5)
    told = [narrator.word(beat) for _ in range(8)]
    assert sorted(told[:2]) == ["A", "B"]
    assert sorted(told[:4]) == sorted(told[4:]) == ["A", "B", "C", "D"]
    again = Narrator(sentences, 5)
    assert [again.word(beat) for _ in range(8)] == told


def test_fights_do_not_all_open_with_the_most_specific_sentences():
    sentences = {"hit.sword": ["a", "b", "c"], "hit": ["d", "e", "f"]}
    beat = Beat("plain", keys=("hit.sword", "hit"))
    openings = [Narrator(sentences, seed).word(beat) for seed in range(90)]
    assert set(openings) == set("ABCDEF") and sum(each in "ABC" for each in openings) > 45


def test_narration_fills_blanks_literally_and_keeps_the_tail():
    narrator = Narrator({"hit": ["{who} {who.__class__} {"]}, 0)
    beat = Beat("plain", keys=("hit",), words={"who": r"{x}\1"}, tail="(4)")
    assert narrator.word(beat) == r"{x}\1 {who.__class__} { (4)"
    assert narrator.word(replace(beat, keys=("other",))) == "plain (4)"


@given(WORDS)
def test_ascii_keeps_the_width(text):
    assert to_ascii(text).isascii() and cell_len(to_ascii(text)) == cell_len(text)


@given(WORDS, st.integers(2, 20))
def test_wrapping_fits_and_loses_nothing(text, width):
    rows = wrap(text, width)
    assert all(cell_len(row) <= width for row in rows)
    assert "".join("".join(rows).split()) == "".join(text.split())


@given(st.text("ab 燕(),", max_size=60), st.integers(2, 20))
def test_folding_fits_and_loses_nothing(text, width):
    for rows in (parted(text, width), with_aside(text, width)):
        assert all(cell_len(row) <= width for row in rows)
        assert "".join("".join(rows).split()) == "".join(text.split())


def test_lines_break_between_phrases():
    assert parted("Ana attacks Bo with a long staff", 26) == ["Ana attacks Bo", "with a long staff"]
    assert with_aside("Ana hits. (5 against 3)", 20) == ["Ana hits.", "(5 against 3)"]


def test_long_labels_share_the_spare_lines_and_the_current_one_comes_first():
    labels = ["one two", "six", "ten men"]
    assert unfolded(labels, 2, 4, 4) == [["one two"], ["six"], ["ten", "men"]]
    assert unfolded(labels, 2, 4, 5) == [["one", "two"], ["six"], ["ten", "men"]]


def test_a_reply_keeps_every_choice_in_any_room():
    labels = ["Parry, staff (6)", "Leap", "2 coins of 3"]
    assert [reply_in_brief(labels, width) for width in (50, 40, 30, 15)] == [
        "reply: Parry, staff (6), Leap, 2 coins of 3",
        "reply: Parry, staff, Leap, 2 coins",
        "reply: Parry, Leap, 2 coins",
        "vs Parry, Leap, 2 coins",
    ]


def test_a_companion_scenario_opens_with_its_briefing():
    library = OnlyGiven([Path(__file__).with_name("companions") / "d10.toml"])
    game = Game(replace(library.find("safe"), briefing="Be quick."), 1)
    assert Narrator({}, 1).tell(game.history[0])[0].text == "Be quick."


def test_plain_text_loses_escapes_and_keeps_brackets():
    assert plain("\x1b[31m[/b]").plain == "[31m[/b]"


def test_a_bar_is_empty_only_at_nothing_and_full_only_at_the_most():
    assert [bar(v, 100, 4).plain for v in (0, 1, 99, 100)] == ["····", "■···", "■■■·", "■■■■"]


def test_letting_a_foe_pass_has_no_odds_and_a_move_that_may_be_blocked_is_no_throw_yet():
    runner = "skills = { melee = 10, athletics = 6 }"
    zones = 'zones = [{ name = "A", links = ["b"] }, { name = "B" }]'
    foes = '[{ fighter = "foe", zone = "a" }]'
    heroes = '["hero", { fighter = "hero", zone = "b" }]'
    script = Script(fight(runner, runner, zones, heroes=heroes, foes=foes))
    script.choose("act", target=0)
    mine = Draft(script.game.position, lambda position: position.ask.side == "heroes")
    assert mine.throw and not mine.asked_again
    mine.follow([Option("go", "b")])
    assert mine.throw and mine.asked_again
    theirs = Draft(script.miss().choose("go").game.position, mine.is_mine)
    assert theirs.throw
    theirs.pick(Option("allow"))
    assert theirs.throw is None


def opening_story(sentences):
    calm = 'effects = [{ when = "start", do = [{ adrenaline = 2 }] }]'
    game = Script(fight('traits = ["fury"]', extra=f'[traits.fury]\nname = "Fury"\n{calm}')).game
    beats = Narrator(sentences, 0).tell(game.history[0])
    return [beat for beat in beats if "Fury" in beat.text or "rage" in beat.text]


def test_an_automatic_effect_is_named_beside_its_result_and_not_on_a_line_of_its_own():
    (beat,) = opening_story({"triggered": ["{what} stirs."]})
    assert "2 Adrenaline" in beat.text and beat.text.endswith("(Fury)")
    assert beat.detail[0].startswith("Fury: ")


def test_a_pack_may_give_an_automatic_effect_a_line_of_its_own():
    first, second = opening_story({"triggered.fury": ["{who} flies into a rage."]})
    assert first.text == "Hero flies into a rage." and second.text.endswith("(Fury)")


def test_inspect_wraps_at_its_full_width_and_indents_what_runs_over():
    rows = WrappedLines([plain("  Talents " + "word " * 19 + "end")]).lines(50, 9)
    assert [row.plain.rstrip() for row in rows] == [
        "  Talents " + "word " * 7 + "word",
        " " * 10 + "word " * 7 + "word",
        " " * 10 + "word word word end",
    ]


def test_inspect_keeps_a_figure_with_its_name():
    rows = WrappedLines([plain("Melee 9, Stealth 6")]).lines(17, 9)
    assert [row.plain.rstrip() for row in rows] == ["Melee 9,", "Stealth 6"]
