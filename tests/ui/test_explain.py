"""Explaining the words of a screen, by key, by mouse and in plain play."""

import io

import pytest

from s3tui.engine.errors import BadInput
from s3tui.engine.teaching import Term
from s3tui.ui.glossary import Glossary
from s3tui.ui.plain.position import PositionReport
from s3tui.ui.reader import reader_for
from s3tui.ui.s3.words import conditions
from s3tui.ui.screens.explain import ExplainScreen
from s3tui.ui.screens.play import PlayScreen
from s3tui.ui.screens.replay import ReplayScreen
from tests.ui.driving import (
    SIZES,
    click_on,
    drive,
    place_of,
    playing,
    press,
    quiet_app,
    shown,
    stage,
)
from tests.ui.map.grounds import maps, opening
from tests.ui.map.test_next_turn import yards
from tests.ui.test_stored import SAMPLES

SULKY = 'traits = [{ name = "Sulky", effects = [{ when = "attack", do = [{ bonus = 2 }] }] }]'


def test_the_longest_spelling_wins_and_namesakes_are_explained_together():
    terms = [Term("Wound", "a"), Term("Light wound", "b"), Term("wound", "c", ("cut",))]
    found = Glossary(terms).mentions("LIGHT WOUNDS, a cut, a cutlass, unwound")
    assert [(m.start, m.end, m.term.text) for m in found] == [(0, 12, "b"), (16, 19, "a\nc")]


def test_every_fighter_zone_trait_and_condition_of_a_fight_has_a_term():
    position = opening(maps().find("pagoda"))
    field, state = position.activity, position.state
    glossary = Glossary(reader_for(position).terms())
    words = [name for name, _ in field.cast] + [zone.name for zone in field.scenario.zones]
    words += [trait.name for trait in field.powers.traits.values()]
    for word in words:
        assert [m.term.name for m in glossary.mentions(word)] == [word]
    marks = [mark for who in range(len(field.cast)) for mark in conditions(field, state, who)]
    assert marks and all(list(glossary.mentions(mark)) for mark in marks)


@pytest.mark.parametrize("size", SIZES)
def test_the_key_explains_the_target_and_then_any_word_without_changing_the_turn(size):
    async def script(pilot):
        screen = pilot.app.screen
        before = shown(pilot.app), screen.draft.options
        await press(pilot, "g")
        assert isinstance(pilot.app.screen, ExplainScreen)
        assert "Sulky: " in shown(pilot.app) and "Fortitude 7 of 7" in shown(pilot.app)
        marked = pilot.app.screen.marked
        first = marked.chosen
        await press(pilot, "right")
        assert marked.chosen != first
        await press(pilot, "left", "up")
        assert marked.chosen.area.y < first.area.y
        # The last term on the screen is in the decision panel.
        last = marked.terms[-1]
        assert screen.lower.region.contains_region(last.area)
        await pilot.click(offset=last.area.offset)
        assert marked.chosen == last and last.term.text[:20] in shown(pilot.app)
        await press(pilot, "escape")
        assert (shown(pilot.app), screen.draft.options) == before

    drive(playing(yards(foe=SULKY)), script, size)


def test_the_mouse_explains_the_word_under_it_and_opens_the_rest_from_the_key_bar():
    async def script(pilot):
        screen = pilot.app.screen
        await pilot.hover(offset=place_of(pilot.app, "Fortitude"))
        assert "What a fighter can take" in screen.tooltip.plain
        await pilot.hover(offset=place_of(pilot.app, "Defeat"))
        assert screen.tooltip is None
        await click_on(pilot, "g words")
        assert isinstance(pilot.app.screen, ExplainScreen)
        await pilot.resize_terminal(100, 30)
        await pilot.pause()
        assert isinstance(pilot.app.screen, PlayScreen)

    drive(playing(yards()), script)


def test_a_replay_explains_its_words_too():
    async def script(pilot):
        await press(pilot, "right", "g")
        assert pilot.app.screen.marked.chosen.term.text[:12] in shown(pilot.app)

    replay = ReplayScreen(SAMPLES / "replay.json")
    drive(quiet_app(lambda app: app.push_screen(replay)), script)


class Listener:
    """A console that keeps what is said."""

    def __init__(self):
        self.heard = io.StringIO()

    def say(self, *lines):
        print(*lines, sep="\n", file=self.heard)


def test_plain_play_explains_a_word_and_suggests_one_for_a_slip():
    console = Listener()
    explain = PositionReport(console, opening(stage().find("teahouse")), {}).commands["explain"]
    explain.run("heavy wounds")
    assert console.heard.getvalue().startswith("Heavy wound. A blow of half")
    with pytest.raises(BadInput, match="Fortitude"):
        explain.run("Fortitde")
