"""The workshop and the fight editor, by keys and by mouse."""

import pytest
from msgspec.structs import replace
from textual.events import Key

from s3tui.modes.editing import shortcuts
from s3tui.modes.editing.edits import edited
from s3tui.modes.editing.session import Editing
from s3tui.modes.trial import try_out
from s3tui.storage.records import load_records
from s3tui.ui.s3.screens.editor import screen
from s3tui.ui.s3.screens.editor.screen import EditorScreen
from s3tui.ui.s3.screens.editor.workshop import WorkshopScreen
from s3tui.ui.s3.screens.endless.menu import EndlessScreen
from s3tui.ui.screens.dialogs import Question
from tests.modes.editing.bench import library, market
from tests.ui.driving import SIZES, click_on, drive, pressing, quiet_app, settle, shown

HOSTILE = "[/b][@click=app.quit]燕\\"


@pytest.fixture(autouse=True)
def few_plain_games(monkeypatch):
    monkeypatch.setattr(screen, "GAMES", 5)
    monkeypatch.setattr(screen, "POLICY", "steady")


def editor(document=None):
    def opening(app):
        app.push_screen(EditorScreen(Editing(app.library, document or market())))

    return quiet_app(opening, library())


def workshop():
    return quiet_app(lambda app: app.push_screen(WorkshopScreen()), library())


async def choose(pilot, *rows):
    """Chooses rows by their text with the mouse. A row with details takes a second click."""
    for row in rows:
        screen = pilot.app.screen
        choices = screen.choices
        lines = getattr(screen, "_lines", None)
        if lines:  # the row may be out of view
            texts = [one.text().plain if callable(one.text) else str(one.text) for one in lines]
            at = next(index for index, text in enumerate(texts) if row in text)
            choices.scroll_to(y=at, animate=False, immediate=True)
            await pilot.pause()
        else:
            at = next(i for i, one in enumerate(choices.options) if row in one.prompt.plain)
        spot = 6, at - int(choices.scroll_y) + choices.gutter.top
        await pilot.click(choices, offset=spot)
        if pilot.app.screen is screen:
            await pilot.click(choices, offset=spot)


async def answer(pilot, *texts):
    """Types each text and confirms it."""
    for text in texts:
        await pilot.press(*text, "enter")


@pytest.mark.parametrize("size", SIZES)
def test_the_fight(snap_compare, size):
    assert snap_compare(editor(), terminal_size=size, run_before=pressing(*["down"] * 14))


def test_a_fault_inside_a_boss(snap_compare):
    path = "foes", 0, "fighter", "traits", 0, "effects", 0, "when"
    app = editor(edited(market(), path, "always"))
    assert snap_compare(app, run_before=pressing("down", "enter", "enter"))


def test_picking_a_talent_shows_its_text(snap_compare):
    keys = *["down"] * 7, "enter", *["down"] * 11, "enter", *"hea"
    assert snap_compare(editor(), run_before=pressing(*keys))


def test_a_boss_with_a_second_phase_is_built_by_keys_and_is_there_after_a_restart():
    async def build(pilot):
        await pilot.press("enter", *["down"] * 3, "enter", "ctrl+u")
        await answer(pilot, "Flood")
        await pilot.press(*["down"] * 5, "enter")
        await answer(pilot, "Crypt")
        await pilot.press("down", "down", "right", "right", "left", "escape", "down", "enter")
        await answer(pilot, "blood", "but", "Roar", "", "gain", "new", "Fury", "self")
        await answer(pilot, "", "always", "", "power", "3")

    drive(workshop(), build)
    fight = library().find("flood")
    assert [(zone.name, zone.cover) for zone in fight.zones] == [("Crypt", 1)]
    (event,) = fight.events
    assert (event.when, event.who, event.do[0].gain.name) == ("bloodied", "butcher", "Fury")
    assert event.do[0].gain.effects[0].do[0].power == 3

    async def reopen(pilot):
        await pilot.press("end", "enter")
        return pilot.app.screen.editing.checked.fight

    assert drive(workshop(), reopen) == fight


def test_the_mouse_opens_what_is_on_the_map_and_edits_it():
    async def script(pilot):
        await click_on(pilot, "★ Bull")
        assert pilot.app.screen.form == ("foes", 0)
        await choose(pilot, "Zone", "Gate", "Talents", "Heavy Hand")
        await click_on(pilot, "Well ─")
        await choose(pilot, "Water")
        await click_on(pilot, "Esc back")
        return pilot.app.screen.editing.checked.fight

    fight = drive(editor(), script, (120, 40))
    assert (fight.foes[0].zone, fight.foes[0].fighter.talents[0].id) == ("gate", "heavy-hand")
    assert fight.zones[2].water


def test_undo_goes_back_to_the_edit_and_a_cancelled_question_changes_nothing():
    async def script(pilot):
        page = pilot.app.screen
        await choose(pilot, "Events", "bloodied")
        await pilot.press("escape")
        assert (page.editing.path, page.editing.can_undo) == (None, False)
        await choose(pilot, "Bull", "Fortitude")
        await answer(pilot, "0")
        assert "outside the limits of 1 to 100" in shown(pilot.app)
        await pilot.press("ctrl+u")
        await answer(pilot, "20")
        await pilot.press("escape", "u")
        undone = page.node.path, page.node.raw
        await pilot.press("r")
        return undone, page.node.raw

    assert drive(editor(), script) == ((("foes", 0, "fighter", "fortitude"), 14), 20)


def test_play_works_from_any_form_and_goes_to_a_fault_if_there_is_one():
    async def script(pilot):
        page = pilot.app.screen
        await choose(pilot, "Heron")
        await pilot.press("escape", "x", "end", "p")
        assert pilot.app.screen is page and page.node.path == ("heroes",)
        await pilot.press("u", "enter", "p")
        return pilot.app.screen.session.game.scenario, page.editing.checked.fight

    played, edited_fight = drive(editor(), script)
    assert played == edited_fight


def test_a_game_can_begin_where_a_phase_does_and_leaves_no_record():
    async def script(pilot):
        await choose(pilot, "What happens", "Angry is gained")
        saved = pilot.app.screen.session.saved
        before = saved.game.history[saved.practice_from - 1].events
        return saved.practice, [getattr(event, "trait", "") for event in before]

    strong = edited(market(), ("heroes", 0, "fighter", "fortitude"), 40)
    is_practice, traits = drive(editor(strong), script)
    assert is_practice and "angry" in traits and load_records() == []


def test_a_hostile_name_stays_text_on_every_screen(home):
    document = market()
    for path in (), ("zones", 0), ("foes", 0, "fighter"), ("foes", 0, "fighter", "traits", 0):
        document = edited(document, (*path, "name"), HOSTILE)

    async def script(pilot):
        for rows in ["Share"], [HOSTILE + " · Fish"], ["Foes"], ["What happens"]:
            await choose(pilot, *rows)
            assert HOSTILE in shown(pilot.app)
            await pilot.press("escape")

    drive(editor(document), script, (120, 40))

    async def listed(pilot):
        await pilot.press("end")
        assert shown(pilot.app).count(HOSTILE) > 1
        await pilot.press("x", "down", "enter")

    drive(workshop(), listed, (120, 40))
    assert not [*(home / "packs").iterdir()] and len([*home.glob("removed/**/*.toml")]) == 1


def test_a_copy_leaves_the_hand_written_pack_alone(home):
    text = 'format=1\nid="mine"\nname="Mine"\ndepends=["core"]\n'
    text += '[scenarios.rush]\nextends="market"\nname="Rush"'
    (home / "packs").mkdir(parents=True)
    (home / "packs" / "mine.toml").write_text(text)

    async def script(pilot):
        await pilot.press("down", "enter")
        await answer(pilot, "rush")
        await choose(pilot, "Butcher", "Count")
        await answer(pilot, "3")
        await pilot.press("escape", "escape")
        return pilot.app.library.find("rush-copy").foes[1].count

    assert drive(workshop(), script) == 3
    assert (home / "packs" / "mine.toml").read_text() == text


def test_a_fight_that_was_changed_by_hand_is_listed_and_opens_as_a_copy():
    editing = Editing(library(), market())
    editing.save()
    by_hand = editing.path.read_text().replace("The well overflows.", "Mine.")
    editing.path.write_text(by_hand)

    async def script(pilot):
        assert "changed by hand" in shown(pilot.app)
        await pilot.press("end", "enter")
        return pilot.app.screen.editing

    copy = drive(workshop(), script)
    assert (copy.path, copy.checked.fight.events[0].text) == (None, "Mine.")


def test_a_wind_up_is_made_from_a_name_even_after_a_search_that_finds_nothing():
    async def script(pilot):
        await choose(pilot, "Butcher", "Traits")
        await pilot.press(*"zz", "down", "down", "enter")
        await answer(pilot, "Chop")
        return pilot.app.screen.editing.checked

    checked = drive(editor(), script)
    threat = checked.fight.foes[1].fighter.traits[0].effects[0].do[0].gain
    assert (threat.name, threat.threat, checked.warnings) == ("Chop", True, [])


def test_text_that_comes_in_one_burst_with_enter_is_not_taken_as_edits():
    async def script(pilot):
        page = pilot.app.screen
        await choose(pilot, "Gate", "Count")
        await answer(pilot, "2")
        for key in "enter", "u", "x", "p":
            pilot.app.post_message(Key(key, None))
        await settle(pilot)
        return page.editing.checked.fight.heroes[0].count, type(pilot.app.screen)

    assert drive(editor(), script) == (2, Question)


def test_a_custom_skirmish_opens_matched_to_a_strong_hero_and_unsaved(home, monkeypatch):
    heron = library().pack("core").entries("fighters")[0]
    champion = replace(heron, id="champion", name="Champion", fortitude=16, skills={"melee": 14})
    monkeypatch.setattr(screen, "GAMES", 100)
    monkeypatch.setattr("s3tui.ui.s3.campaign_setup.saved_heroes", lambda: [champion])

    async def script(pilot):
        await pilot.press("down", "enter", "enter")
        return pilot.app.screen.session.game.scenario

    fight = drive(quiet_app(lambda app: app.push_screen(EndlessScreen()), library()), script)
    assert try_out(fight, 1, 80, policy="steady").rate == pytest.approx(shortcuts.AIM, abs=0.17)
    assert not (home / "packs").exists()
